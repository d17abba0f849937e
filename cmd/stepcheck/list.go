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
		Name: "list", Usage: "list the built-in problems, or those of a set", ArgsUsage: "[SET]",
		Action: func(c *cli.Context) error {
			sets, err := problems.BuiltInSets()
			if c.Args().Present() {
				sets = []*problems.Set{nil}
				sets[0], err = loadArgument(c)
			}
			if err != nil {
				return err
			}
			var out terminal.Writer
			for _, set := range sets {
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
			return say(c, out.String())
		},
	}
}
