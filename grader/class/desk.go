package class

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"stepcheck/grader/decision"
	"stepcheck/grader/intake"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

// Desk is a folder of results, open for review. It follows what other markers and other runs do there.
// It is not safe for concurrent use.
type Desk struct {
	Sitting
	Set     *problems.Set
	Results []Result

	job     Job
	folder  *folder
	class   *intake.Class
	marker  marker
	work    map[intake.StudentID]*Work
	rulings *rulings
	journal decision.Journal
	// runStamp and rulingsStamp tell whether the files are as they were when they were read.
	runStamp, rulingsStamp string
}

// Sitting says who reviews what.
type Sitting struct {
	Folder, Marker, Version string
	// Download and Problem, where they are set, say where the run's inputs are now.
	Download, Problem string
}

// OpenDesk usually marks nobody, as the last run has left its marking in the folder.
func OpenDesk(ctx context.Context, sitting Sitting) (*Desk, error) {
	d := &Desk{Sitting: sitting, journal: decision.Journal{Results: sitting.Folder, Marker: sitting.Marker}}
	if exists(filepath.Join(d.Folder, stagingName)) {
		f, err := lockFolder(Job{Out: d.Folder})
		if err != nil {
			return nil, err
		}
		if err := f.unlock(); err != nil {
			return nil, err
		}
	}
	if err := d.Refresh(ctx); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// Close lets go of the download.
func (d *Desk) Close() error {
	if d.class == nil {
		return nil
	}
	return d.class.Close()
}

func stampOf(paths ...string) string {
	var stamp []byte
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			stamp = fmt.Appendln(stamp, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return string(stamp)
}

// Refresh brings the results up to date with the folder.
func (d *Desk) Refresh(ctx context.Context) error {
	recordPath := filepath.Join(d.Folder, intake.RecordName)
	if d.class == nil || stampOf(recordPath, d.job.Source) != d.runStamp {
		if err := d.readRun(); err != nil {
			return err
		}
		d.runStamp = stampOf(recordPath, d.job.Source)
		d.rulings = nil
	}
	journals, err := decision.Files(d.Folder)
	if err != nil {
		return err
	}
	stamp := stampOf(slices.Concat(journals, d.folder.overrideFiles(d.job.Overrides))...)
	if d.rulings != nil && stamp == d.rulingsStamp {
		return nil
	}
	rulings, err := readRulings(d.folder, d.job, d.class.Students)
	if err != nil {
		return err
	}
	if err := d.markClassIfNew(ctx, rulings); err != nil {
		return err
	}
	results := make([]Result, len(d.class.Students))
	err = inParallel(ctx, len(results), func(i int) error {
		student := d.class.Students[i]
		work, readings := d.work[student.ID], rulings.readings(student.ID)
		if work.Readings != digestOfReadings(readings) {
			work = d.markAgain(student, readings).work
		}
		results[i] = rulings.settle(work)
		return nil
	})
	if err != nil {
		return err
	}
	for _, r := range results {
		d.work[r.ID] = r.Work
	}
	d.Results = results
	d.rulings = rulings
	d.rulingsStamp = stamp
	return nil
}

// markClassIfNew marks everyone if there is anyone whom the last run left no marking of, since work is compared.
func (d *Desk) markClassIfNew(ctx context.Context, rulings *rulings) error {
	if !slices.ContainsFunc(d.class.Students, func(s intake.Student) bool { return d.work[s.ID] == nil }) {
		return nil
	}
	works, _, err := d.job.markClass(ctx, d.class, rulings, func(int, marking) error { return nil })
	for _, w := range works {
		d.work[w.ID] = w
	}
	return err
}

func (d *Desk) markAgain(student intake.Student, readings []decision.Standing) marking {
	earlier := d.work[student.ID]
	marked := d.marker.mark(student, earlier.Identity, readings)
	marked.work.keepComparison(earlier)
	return marked
}

func (d *Desk) readRun() error {
	f := &folder{root: d.Folder}
	f.readEarlier()
	job := Job{Settings: f.earlier.Settings, Out: d.Folder, Version: d.Version}
	if job.Source == "" {
		return fmt.Errorf("%s holds no results; give the folder that `stepcheck grade` wrote", d.Folder)
	}
	if d.Download != "" {
		job.Source = d.Download
	}
	if d.Problem != "" {
		job.Problem = d.Problem
	}
	set, err := problems.Load(job.Problem)
	if err != nil {
		return fmt.Errorf("%w; if the problem file has moved, give it with --problem", err)
	}
	if job.Set, err = set.With(job.Options); err != nil {
		return err
	}
	if err := f.earlier.checkSameAssignment(job.Set, job.Out); err != nil {
		return err
	}
	class, err := job.openDownload()
	if err != nil {
		return fmt.Errorf("%w; if the download has moved, give it with --download", err)
	}
	_ = d.Close() // it was only read
	d.job = job
	d.Set = job.Set
	d.folder = f
	d.class = class
	d.marker = newMarker(job.Set, true)
	d.work = job.readKeptWork(f)
	return nil
}

// Find returns a student's place in Results, or -1.
func (d *Desk) Find(id intake.StudentID) int {
	return slices.IndexFunc(d.Results, func(r Result) bool { return r.ID == id })
}

// Student returns the files of the student at a place in Results.
func (d *Desk) Student(at int) intake.Student { return d.class.Students[at] }

// Mark returns the program's own report on a student, with the expected values, from their files as they now are.
func (d *Desk) Mark(at int) *report.Report {
	student := d.Student(at)
	marked := d.markAgain(student, d.rulings.readings(student.ID))
	d.work[student.ID] = marked.work
	d.Results[at] = d.rulings.settle(marked.work)
	return marked.report
}

// Decide saves some decisions as one action.
func (d *Desk) Decide(ctx context.Context, decisions []decision.Decision) error {
	return d.add(ctx, decision.Action{Decisions: decisions})
}

// Undo takes an action back.
func (d *Desk) Undo(ctx context.Context, id decision.ID) error {
	return d.add(ctx, decision.Action{Undoes: id})
}

func (d *Desk) add(ctx context.Context, action decision.Action) error {
	if err := d.journal.Add(action); err != nil {
		return err
	}
	return d.Refresh(ctx)
}

// OwnActions returns what this marker has done and not undone, in this sitting or earlier ones, the earliest first.
func (d *Desk) OwnActions() []decision.Action {
	isAnothers := func(a decision.Action) bool { return a.By != d.Marker }
	return slices.DeleteFunc(decision.InForce(d.rulings.actions), isAnothers)
}

// IsWritten reports whether the files in the folder take in every decision.
func (d *Desk) IsWritten() bool { return d.rulings.digest() == d.folder.earlier.Rulings }

// Write grades the class again as the last run did, with all the decisions.
func (d *Desk) Write(ctx context.Context) (*Outcome, error) {
	if err := d.Refresh(ctx); err != nil {
		return nil, err
	}
	outcome, err := Run(ctx, d.job)
	if err != nil {
		return nil, err
	}
	return outcome, d.Refresh(ctx)
}

// Current returns the name under which the last run wrote one of its files, or "" if it wrote none.
func (d *Desk) Current(usual string) string {
	const mostBeside = 100
	name := usual
	for n := 1; n <= mostBeside; n++ {
		if d.folder.ledger[name] != nil {
			return name
		}
		name = besideName(usual, n)
	}
	return ""
}

// Wrote reports whether a name is that of one of the last run's files.
func (d *Desk) Wrote(name string) bool { return d.folder.ledger[name] != nil }
