package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/urfave/cli/v2"

	"stepcheck/grader/class"
	"stepcheck/grader/handback"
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
			switchFlag("no-reveal", "leave the expected values out of the feedback, on this run and later ones"),
			switchFlag("reveal", "put the expected values back, after --no-reveal"),
			&cli.StringSliceFlag{Name: "overrides", Usage: "take marks from `FILE` too, on this run and later ones"},
			&cli.StringSliceFlag{Name: "forget-overrides", Usage: "stop taking marks from `FILE`"},
			&cli.StringFlag{Name: "gradebook", Usage: "fill in a copy of your gradebook export, `FILE`"},
			&cli.StringFlag{Name: "gradebook-column", Usage: "fill in the column whose title holds `TEXT`"},
			&cli.StringFlag{
				Name: "class", DefaultText: "the gradebook",
				Usage: "tell whose numbers are whose by the class list `FILE`, on this run and later ones",
			},
			idColumnFlag(),
			switchFlag("program-marks", "put the program's marks alone in the gradebook, without drawings and prose"),
		}, markingFlags()...),
		Action: grade,
	}
}

func grade(c *cli.Context) error {
	if c.NArg() != 1 {
		const example = "stepcheck grade download.zip --problem worksheet --out marks"
		return errors.New("name one folder or zip file, as in `" + example + "`")
	}
	if c.Bool("reveal") && c.Bool("no-reveal") {
		return errors.New("give --reveal or --no-reveal, not both")
	}
	if err := need(c, "problem", "out"); err != nil {
		return err
	}
	set, err := load(c, c.String("problem"))
	if err != nil {
		return err
	}
	job := class.Job{
		Set:     set,
		Out:     c.String("out"),
		Version: c.App.Version,
		Forget:  c.StringSlice("forget-overrides"),
		Reveal:  c.Bool("reveal"),
		Settings: class.Settings{
			Source:          c.Args().First(),
			Problem:         c.String("problem"),
			Options:         optionsOf(c),
			MarksOnly:       c.Bool("marks-only"),
			NoReveal:        c.Bool("no-reveal"),
			Overrides:       c.StringSlice("overrides"),
			Gradebook:       c.String("gradebook"),
			GradebookColumn: c.String("gradebook-column"),
			ClassList:       c.String("class"),
			IDColumn:        c.String("id-column"),
			ProgramMarks:    c.Bool("program-marks"),
		},
	}
	if isTerminal(os.Stderr) {
		job.Progress = progressBar()
	}
	ctx, stop := untilStopped(c)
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
	list("Alike work, which changes no mark", o.AlikeLines())
	for _, l := range o.Lists() {
		list(l.Title, l.Names)
	}
	list("Kept", o.Kept)
	out.Gap()
	describeNextSteps(&out, o, folder)
	return out.String()
}

func describeNextSteps(out *terminal.Writer, o *class.Outcome, folder string) {
	path := func(name string) string { return filepath.Join(folder, o.Name(name)) }
	if waiting := o.Waiting(); waiting > 0 {
		out.Line(fmt.Sprintf("Drawings and prose are still to be marked for %s.", report.Count(waiting, "student")))
	}
	if g := o.Gradebook; g != nil {
		out.Line(fmt.Sprintf("Filled in %s in %s.", report.Count(g.Count, "grade"), path(class.GradebookName)))
	}
	if !o.MarksOnly && handback.TakesZip(o.System) {
		out.Line(fmt.Sprintf("%s is the feedback, for %s to take back.", path(class.ZipName), o.System))
	}
	if !o.MarksOnly && o.NoReveal {
		out.Line("The feedback leaves out the expected values; --reveal puts them back.")
	}
	out.Line(fmt.Sprintf("%s shows the class.", path(class.PageName)))
	if o.Waiting() > 0 || len(o.Reviews()) > 0 {
		sheet := path(class.OverridesName)
		out.Line(fmt.Sprintf("Give your own marks with `stepcheck review %s`, or in %s.", folder, sheet))
	}
}
