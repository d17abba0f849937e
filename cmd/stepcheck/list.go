package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"stepcheck/grader/report"
	"stepcheck/grader/terminal"
	"stepcheck/problems"
)

func listCommand() *cli.Command {
	return &cli.Command{
		Name: "list", Usage: "list the built-in problems and examples, or the problems of a set", ArgsUsage: "[SET]",
		Action: list,
	}
}

func list(c *cli.Context) error {
	var out terminal.Writer
	if c.Args().Present() {
		set, err := loadArgument(c)
		if err != nil {
			return err
		}
		listSet(&out, set)
		return say(c, out.String())
	}
	sets, err := problems.BuiltInSets()
	if err != nil {
		return err
	}
	for _, set := range sets {
		listSet(&out, set)
	}
	examples, err := problems.Methods()
	if err != nil {
		return err
	}
	var rows [][]string
	for _, p := range examples {
		rows = append(rows, []string{string(p.ID), p.Title})
	}
	out.Gap()
	out.Line("Examples of other methods, to copy with `stepcheck new NAME --from ID`")
	out.Table(nil, rows)
	return say(c, out.String())
}

func listSet(out *terminal.Writer, set *problems.Set) {
	program, person := set.Marks()
	out.Gap()
	out.Line(fmt.Sprintf("%s: %s (%s)", set.ID, set.Title, report.Worth(program+person)))
	var rows [][]string
	for _, p := range set.Problems {
		rows = append(rows, []string{string(p.ID), report.Marks(p.Marks), p.Title})
	}
	for _, item := range set.ForPerson {
		rows = append(rows, []string{string(item.ID), report.Marks(item.Marks), "For a person: " + item.Title})
	}
	out.Table(nil, rows)
}
