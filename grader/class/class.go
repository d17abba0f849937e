// Package class grades everyone in a download, and writes the marks, the feedback and the list of what needs a person.
package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"stepcheck/grader"
	"stepcheck/grader/gradebook"
	"stepcheck/grader/intake"
	"stepcheck/problems"
)

// Job is one run over a class.
type Job struct {
	Settings
	Set     *problems.Set
	Out     string
	Version string
	// Progress, if it is set, is called from any goroutine as each student is done.
	Progress func(done, all int)
}

// Settings are all that can change the results, and are recorded with them.
type Settings struct {
	Source    string           `json:"source"`
	Problem   string           `json:"problem"`
	Options   problems.Options `json:"options"`
	MarksOnly bool             `json:"marks_only"`
	// Overrides is the TA's own sheet. Once given, it is used by every later run.
	Overrides       string `json:"overrides,omitempty"`
	Gradebook       string `json:"gradebook,omitempty"`
	GradebookColumn string `json:"gradebook_column,omitempty"`
	// ProgramMarks uploads the program's marks alone, without waiting for a person's.
	ProgramMarks bool `json:"program_marks,omitempty"`
}

// Outcome is what a run found.
type Outcome struct {
	Set       *problems.Set
	System    intake.System
	Results   []Result
	MarksOnly bool
	Changes   []string
	Gradebook *gradebook.Filled
	// Kept lists the files that a person has edited or put there, and what was written in their place.
	Kept    []string
	movedTo map[string]string
}

// Name returns the name that one of the run's files was written under.
func (o *Outcome) Name(usual string) string { return cmp.Or(o.movedTo[usual], usual) }

// Run grades the class. It changes nothing in Out until all the results are ready.
func Run(ctx context.Context, job Job) (outcome *Outcome, err error) {
	folder, err := openFolder(job.Out, job.Source)
	if err != nil {
		return nil, err
	}
	if err := folder.earlier.checkSameAssignment(job.Set, job.Out); err != nil {
		return nil, err
	}
	job.Overrides = cmp.Or(job.Overrides, folder.earlier.Settings.Overrides)
	class, err := intake.Open(job.Source, job.Out, job.Overrides, job.Gradebook, job.Problem)
	if err != nil {
		return nil, err
	}
	defer class.Close()
	overrides, err := readOverrides(folder.overrideFiles(job.Overrides), job.Set, class.Students)
	if err != nil {
		return nil, err
	}
	book, err := job.readGradebook()
	if err != nil {
		return nil, err
	}
	if err := folder.begin(); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, folder.end()) }()

	outcome = &Outcome{Set: job.Set, System: class.System, MarksOnly: job.MarksOnly, movedTo: folder.movedTo}
	if outcome.Results, err = job.markAll(ctx, class.Students, overrides, folder); err != nil {
		return nil, err
	}
	if err := checkIsAClass(outcome.Results); err != nil {
		return nil, err
	}
	outcome.Changes = changes(folder.earlier.Marks, outcome.Results)
	if err := job.writeSummaries(outcome, book, folder); err != nil {
		return nil, err
	}
	outcome.Kept, err = folder.commit(job.record(outcome))
	return outcome, err
}

func (job Job) markAll(ctx context.Context, students []intake.Student, overrides map[intake.StudentID][]override, folder *folder) ([]Result, error) {
	m := marker{grader: grader.New(job.Set, grader.Options{Reveal: true}), folder: folder, marksOnly: job.MarksOnly}
	results, names := make([]Result, len(students)), fileNames(students)
	var next, done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() (err error) {
			for i := int(next.Add(1)) - 1; i < len(students) && err == nil; i = int(next.Add(1)) - 1 {
				results[i], err = m.mark(students[i], names[i], overrides[students[i].ID])
				if job.Progress != nil {
					job.Progress(int(done.Add(1)), len(students))
				}
				if ctx.Err() != nil {
					return errors.New("stopped; the earlier results are as they were")
				}
			}
			return err
		})
	}
	return results, group.Wait()
}

func (job Job) readGradebook() (*gradebook.Gradebook, error) {
	if job.Gradebook == "" {
		return nil, nil
	}
	content, err := readWhole(job.Gradebook)
	if err != nil {
		return nil, err
	}
	book, err := gradebook.Read(content, job.GradebookColumn, string(job.Set.ID), job.Set.Title)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", job.Gradebook, err)
	}
	return book, nil
}

func (job Job) writeSummaries(o *Outcome, book *gradebook.Gradebook, folder *folder) error {
	var errs []error
	write := func(name string, content []byte, err error) { errs = append(errs, err, folder.write(name, content)) }
	if book != nil {
		filled, err := book.Fill(o.uploads(job.ProgramMarks), o.System)
		o.Gradebook = &filled
		write(GradebookName, filled.Content, err)
	}
	write(GradesName, o.gradesCSV(), nil)
	content, err := o.gradesWorkbook()
	write(WorkbookName, content, err)
	content, err = o.page()
	write(PageName, content, err)
	write(OverridesName, o.blankOverrides(), nil)
	return errors.Join(errs...)
}

// uploads gives each student's share of the whole set, or of the program's part of it.
func (o *Outcome) uploads(programOnly bool) []gradebook.Mark {
	program, person := o.Set.Marks()
	marks := make([]gradebook.Mark, len(o.Results))
	for i, r := range o.Results {
		marks[i] = gradebook.Mark{ID: r.ID, Name: r.Name, Share: r.Points / program, Pending: r.Status != Graded}
		if !programOnly {
			marks[i].Share, marks[i].Pending = (r.Points+r.PersonPoints)/(program+person), marks[i].Pending || len(r.Pending) > 0
		}
	}
	return marks
}
