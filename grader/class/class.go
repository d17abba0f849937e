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

	"stepcheck/grader/alike"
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
	// Forget names sheets of overrides that earlier runs were given, and that no longer count.
	Forget []string
	// Reveal puts the expected values back, after a run that left them out.
	Reveal bool
	// Progress, if it is set, is called from any goroutine as each student is done.
	Progress func(done, all int)

	// mover, if it is set, moves the results into place instead of the system's own.
	mover *mover
}

// Outcome is what a run found.
type Outcome struct {
	Settings
	Set       *problems.Set
	System    intake.System
	Results   []Result
	Changes   []string
	Gradebook *gradebook.Filled
	// Unused lists the decisions about students or items that are not in this class or set.
	Unused []string
	// Kept lists the files that a person has edited or put there, and what was written in their place.
	Kept    []string
	movedTo map[string]string
	alike   []alike.Group
}

// Name returns the name that one of the run's files was written under.
func (o *Outcome) Name(usual string) string { return cmp.Or(o.movedTo[usual], usual) }

// Run grades the class. It changes nothing in Out until all the results are ready.
func Run(ctx context.Context, job Job) (outcome *Outcome, err error) {
	folder, err := lockFolder(job)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, folder.unlock()) }()
	if err := folder.earlier.checkSameAssignment(job.Set, job.Out); err != nil {
		return nil, err
	}
	if err := job.remember(folder.earlier.Settings); err != nil {
		return nil, err
	}
	class, err := job.openDownload()
	if err != nil {
		return nil, err
	}
	defer class.Close()
	rulings, err := readRulings(folder, job, class.Students)
	if err != nil {
		return nil, err
	}
	book, err := job.readGradebook()
	if err != nil {
		return nil, err
	}
	outcome = &Outcome{
		Settings: job.Settings, Set: job.Set, System: class.System, Unused: rulings.unused, movedTo: folder.movedTo,
	}
	if err := job.markAll(ctx, outcome, class, rulings, folder); err != nil {
		return nil, err
	}
	if err := checkIsAClass(outcome.Results); err != nil {
		return nil, err
	}
	outcome.Changes = changes(folder.earlier.Marks, outcome.Results)
	if err := job.writeSummaries(outcome, book, rulings, folder); err != nil {
		return nil, err
	}
	if err := folder.commit(); err != nil {
		return nil, err
	}
	outcome.Kept = folder.kept()
	return outcome, nil
}

func (job Job) openDownload() (*intake.Class, error) {
	others := append([]string{job.Out, job.Gradebook, job.ClassList, job.Problem}, job.Overrides...)
	return intake.Open(job.Source, others...)
}

func (job Job) markAll(ctx context.Context, o *Outcome, class *intake.Class, rulings *rulings, folder *folder) error {
	writer, err := newFeedbackWriter(folder, class, job.MarksOnly)
	if err != nil {
		return err
	}
	handed := make([]handedBack, len(class.Students))
	var done atomic.Int64
	works, groups, err := job.markClass(ctx, class, rulings, func(i int, marked marking) error {
		result := rulings.settle(marked.work)
		result.tell(marked.report)
		result.comment = gradebookComment(marked.report, job.ProgramMarks)
		err := writer.write(i, &result, marked)
		handed[i] = result.handedBack
		if job.Progress != nil {
			job.Progress(int(done.Add(1)), len(handed))
		}
		return err
	})
	o.alike = groups
	for i, work := range works {
		o.Results = append(o.Results, rulings.settle(work))
		o.Results[i].handedBack = handed[i]
	}
	return errors.Join(err, writer.close())
}

// inParallel does each of count things, with a worker for each core.
func inParallel(ctx context.Context, count int, do func(i int) error) error {
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			for i := int(taken.Add(1)) - 1; i < count; i = int(taken.Add(1)) - 1 {
				if err := do(i); err != nil {
					return err
				}
				if ctx.Err() != nil {
					return errors.New("stopped; the earlier results are as they were")
				}
			}
			return nil
		})
	}
	return group.Wait()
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

func (job Job) writeSummaries(o *Outcome, book *gradebook.Gradebook, rulings *rulings, folder *folder) error {
	var errs []error
	write := func(name string, content []byte, err error) { errs = append(errs, err, folder.write(name, content)) }
	if book != nil {
		filled, err := book.Fill(o.uploads(), o.System)
		o.Gradebook = &filled
		write(GradebookName, filled.Content, err)
	}
	write(GradesName, o.gradesCSV(), nil)
	write(OverridesName, o.blankOverrides(), nil)
	content, err := o.gradesWorkbook()
	write(WorkbookName, content, err)
	content, err = o.page()
	write(PageName, content, err)
	content, err = job.record(o, rulings)
	write(intake.RecordName, content, err)
	content, err = job.keepWork(o.Results)
	write(workName, content, err)
	return errors.Join(errs...)
}
