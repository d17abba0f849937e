package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"stepcheck/grader/read"
	"stepcheck/grader/report"
	"stepcheck/grader/terminal"
)

func showCommand() *cli.Command {
	return &cli.Command{
		Name: "show", Usage: "show a problem's statement and what to hand in", ArgsUsage: "PROBLEM",
		Flags: append(markingFlags(), studentFlag()),
		Action: func(c *cli.Context) error {
			set, err := loadArgument(c)
			if err != nil {
				return err
			}
			var out terminal.Writer
			for _, p := range set.Problems {
				out.Gap()
				out.Line(fmt.Sprintf("%s: %s (%s)", p.ID, p.Title, report.Worth(p.Marks)))
				out.Gap()
				for line := range strings.Lines(p.Statement) {
					out.Paragraph("", line)
				}
				out.Gap()
				for _, given := range p.Givens() {
					out.Paragraph("  ", given.Name+": "+given.Value)
				}
				out.Gap()
				out.Line("Hand in, as " + strings.Join(read.Extensions, ", ") + ":")
				for _, line := range p.HandIn() {
					out.Paragraph("  ", line)
				}
			}
			out.Gap()
			for _, item := range set.ForPerson {
				out.Paragraph("", fmt.Sprintf("For a person to mark (%s): %s.", report.Worth(item.Marks), item.Title))
			}
			return say(c, out.String())
		},
	}
}
