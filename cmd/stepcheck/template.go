package main

import (
	"github.com/urfave/cli/v2"

	"stepcheck/grader/key"
	"stepcheck/problems"
)

func templateCommand() *cli.Command {
	return &cli.Command{
		Name: "template", Usage: "write a blank for students to fill in", ArgsUsage: "PROBLEM",
		Description: `Example:
  stepcheck template worksheet --out worksheet.xlsx`,
		Flags: append(outputFlags("the `FILE` to write: .xlsx, or .csv for one problem"),
			append(markingFlags(), studentFlag())...),
		Action: func(c *cli.Context) error {
			return writePapers(c, blanks, map[string]paperWriter{
				".xlsx": key.Template,
				".csv":  func(set *problems.Set, papers []*key.Paper) ([]byte, error) { return papers[0].TemplateCSV(set), nil },
			})
		},
	}
}

func blanks(set *problems.Set) ([]*key.Paper, error) {
	if err := needStudent(set); err != nil {
		return nil, err
	}
	return key.Blanks(set)
}
