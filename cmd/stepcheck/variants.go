package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"stepcheck/grader/class"
	"stepcheck/grader/gradebook"
	"stepcheck/grader/handout"
	"stepcheck/grader/report"
	"stepcheck/grader/terminal"
	"stepcheck/problems"
)

func studentFlag() cli.Flag {
	return &cli.StringFlag{Name: "student", Usage: "use the numbers of the student with this `ID`, where they vary"}
}

func idColumnFlag() cli.Flag {
	return &cli.StringFlag{Name: "id-column", Usage: "take students' ids from the list's column headed `TITLE`"}
}

// whoseFlags pick one student, or a class.
func whoseFlags() []cli.Flag {
	const usage = "write files for each student of the class list or gradebook export `FILE`, in the folder --out"
	return []cli.Flag{studentFlag(), &cli.StringFlag{Name: "class", Usage: usage}, idColumnFlag()}
}

// needStudent keeps an example's numbers from being handed out, or marked against.
func needStudent(set *problems.Set) error {
	if set != nil && set.IsExample() {
		return fmt.Errorf("in %s each student has numbers of their own; say whose with --student ID", set.Ref())
	}
	return nil
}

// writeForClass runs one of a hand-out's methods, which writes the things that are named in the folder.
func writeForClass(c *cli.Context, write func(handout.Job, context.Context) error, names ...string) error {
	set, err := loadArgument(c)
	if err != nil {
		return err
	}
	if err := checkClassFlags(c); err != nil {
		return err
	}
	list, err := class.ReadList(c.String("class"), c.String("id-column"))
	if err != nil {
		return err
	}
	job := handout.Job{Set: set, Students: list.Students, Out: c.String("out"), Guard: guard(c, set, c.String("class"))}
	if isTerminal(os.Stderr) {
		job.Progress = progressBar()
	}
	ctx, stop := untilStopped(c)
	defer stop()
	if err := write(job, ctx); err != nil {
		return err
	}
	if err := say(c, describeHandout(job, list, names)); err != nil || list.Lacking == nil {
		return err
	}
	return errShort
}

func checkClassFlags(c *cli.Context) error {
	switch extension := strings.ToLower(filepath.Ext(c.String("out"))); {
	case c.IsSet("student"):
		return errors.New("give --student or --class, not both")
	case slices.Contains([]string{".xlsx", ".csv", ".html"}, extension):
		return errors.New("with --class, --out is a folder, which gets files for each student")
	}
	return need(c, "class", "out")
}

func describeHandout(job handout.Job, list *gradebook.List, names []string) string {
	const mostNamed = 20
	var out terminal.Writer
	for _, name := range append(names, handout.IndexName) {
		out.Line("Wrote " + filepath.Join(job.Out, name))
	}
	summary := fmt.Sprintf("That is for %s, with ids such as %s", report.Count(len(list.Students), "student"),
		list.Students[0].ID)
	if list.Column != "" {
		summary += fmt.Sprintf(", from the column “%s”", list.Column)
	}
	out.Paragraph("", summary+".")
	if !job.Set.Varies() {
		out.Paragraph("", "Nothing varies in "+job.Set.Ref()+", so they all have the same numbers.")
	}
	if list.Lacking != nil {
		out.Paragraph("", "These have no id there, and got nothing: "+report.List(list.Lacking, mostNamed)+".")
	}
	return out.String()
}
