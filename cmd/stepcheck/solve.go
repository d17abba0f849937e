package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"stepcheck/grader/key"
)

func solveCommand() *cli.Command {
	return &cli.Command{
		Name: "solve", Usage: "print the reference solution", ArgsUsage: "PROBLEM",
		Description: `Examples:
  stepcheck solve line-table --convention half-squared
  stepcheck solve parabola-runs --set case=3 --set eta=0.15 --csv`,
		Flags: append(runFlags(), studentFlag(),
			switchFlag("json", "print JSON, with every number exact or to 36 digits"), switchFlag("csv", "print CSV")),
		Action: func(c *cli.Context) error {
			if c.Bool("json") && c.Bool("csv") {
				return errors.New("choose --json or --csv, not both")
			}
			set, err := loadArgument(c)
			if err != nil {
				return err
			}
			papers, err := key.Solve(set)
			switch {
			case err != nil:
				return err
			case c.Bool("csv"):
				return say(c, key.CSV(papers))
			case !c.Bool("json"):
				return say(c, key.Text(papers))
			}
			document, err := key.JSON(papers)
			return errors.Join(err, say(c, document))
		},
	}
}
