package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/urfave/cli/v2"

	"stepcheck/grader/class"
	"stepcheck/grader/report"
	"stepcheck/grader/terminal"
)

func gradeCommand() *cli.Command {
	return &cli.Command{
		Name: "grade", Usage: "mark a whole class", ArgsUsage: "FOLDER_OR_ZIP",
		Description: `Takes a file or a sub-folder for each student, or the bulk download of Canvas, Moodle,
Brightspace or Blackboard. Exits with 0 if everyone was graded, 1 if someone needs a
person's attention, and 2 if it could not run.

Examples:
  stepcheck grade download.zip --problem worksheet --out marks
  stepcheck grade download.zip --problem worksheet --out marks --gradebook export.csv`,
		Flags: append([]cli.Flag{
			problemFlag("mark against"),
			&cli.StringFlag{Name: "out", Aliases: []string{"o"}, Usage: "write the results in `FOLDER`"},
			switchFlag("marks-only", "leave out each student's page and workbook"),
			&cli.StringFlag{Name: "overrides", Usage: "take your own marks from `FILE` too, on this run and later ones"},
			&cli.StringFlag{Name: "gradebook", Usage: "fill in a copy of your gradebook export, `FILE`"},
			&cli.StringFlag{Name: "gradebook-column", Usage: "fill in the column whose title holds `TEXT`"},
			switchFlag("program-marks", "put the program's marks alone in the gradebook, without those for drawings and prose"),
		}, markingFlags()...),
		Action: grade,
	}
}

func grade(c *cli.Context) error {
	if c.NArg() != 1 {
		return errors.New("name one folder or zip file, as in `stepcheck grade download.zip --problem worksheet --out marks`")
	}
	if err := need(c, "problem", "out"); err != nil {
		return err
	}
	set, err := load(c, c.String("problem"))
	if err != nil {
		return err
	}
	job := class.Job{Set: set, Out: c.String("out"), Version: c.App.Version, Settings: class.Settings{
		Source: c.Args().First(), Problem: c.String("problem"), Options: optionsOf(c), MarksOnly: c.Bool("marks-only"),
		Overrides: c.String("overrides"), Gradebook: c.String("gradebook"), GradebookColumn: c.String("gradebook-column"), ProgramMarks: c.Bool("program-marks"),
	}}
	if isTerminal(os.Stderr) {
		job.Progress = progressBar()
	}
	ctx, stop := signal.NotifyContext(c.Context, os.Interrupt, syscall.SIGTERM)
	defer stop()
	outcome, err := class.Run(ctx, job)
	if err != nil {
		return err
	}
	if err := say(c, describeOutcome(outcome, job.Out)); err != nil {
		return err
	}
	if len(outcome.Reviews()) > 0 || outcome.Gradebook != nil && len(outcome.Gradebook.Unmatched) > 0 {
		return errShort
	}
	return nil
}

func progressBar() func(done, all int) {
	const width = 40
	var mutex sync.Mutex
	shown := -1
	return func(done, all int) {
		mutex.Lock()
		defer mutex.Unlock()
		if percent := 100 * done / all; percent > shown {
			shown = percent
			fmt.Fprintf(os.Stderr, "\r[%-*s] %d/%d", width, strings.Repeat("#", width*done/all), done, all)
		}
		if done == all {
			fmt.Fprint(os.Stderr, "\r\x1b[K")
		}
	}
}

func describeOutcome(o *class.Outcome, folder string) string {
	const most = 20
	var out terminal.Writer
	list := func(title string, lines []string) {
		if len(lines) == 0 {
			return
		}
		out.Gap()
		out.Line(fmt.Sprintf("%s (%d):", title, len(lines)))
		for _, line := range lines[:min(len(lines), most)] {
			out.Line("  " + line)
		}
		if len(lines) > most {
			out.Line(fmt.Sprintf("  and %d more, in %s", len(lines)-most, class.PageName))
		}
	}
	out.Line(fmt.Sprintf("Read as: %s. %s", o.System, o.Summary()))
	var reviews []string
	for _, r := range o.Reviews() {
		reviews = append(reviews, fmt.Sprintf("%s: %s: %s", r.Label(), r.Status, report.Safe(r.Reason(), 200)))
	}
	list("To review", reviews)
	for _, l := range o.Lists() {
		list(l.Title, l.Names)
	}
	list("Kept", o.Kept)
	out.Gap()
	if waiting := len(o.Waiting()); waiting > 0 {
		out.Line(fmt.Sprintf("Drawings and prose are still to be marked for %s.", report.Count(waiting, "student")))
	}
	if g := o.Gradebook; g != nil {
		out.Line(fmt.Sprintf("Filled in %s in %s.", report.Count(g.Count, "grade"), filepath.Join(folder, o.Name(class.GradebookName))))
	}
	out.Line(fmt.Sprintf("Open %s. Your own marks go in %s.", filepath.Join(folder, o.Name(class.PageName)), filepath.Join(folder, o.Name(class.OverridesName))))
	return out.String()
}
