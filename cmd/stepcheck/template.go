package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"stepcheck/grader/handout"
	"stepcheck/grader/key"
	"stepcheck/problems"
)

func templateCommand() *cli.Command {
	return &cli.Command{
		Name: "template", Usage: "write a blank for students to fill in, or a statement to print", ArgsUsage: "PROBLEM",
		Description: `Examples:
  stepcheck template worksheet --out worksheet.xlsx
  stepcheck template worksheet --out worksheet.html
  stepcheck template week3.toml --class export.csv --out handout`,
		Flags: slices.Concat(
			outputFlags("the `FILE` to write: .xlsx, .csv for one problem, or .html to print"),
			markingFlags(), whoseFlags()),
		Action: func(c *cli.Context) error {
			if c.IsSet("class") {
				return writeForClass(c, handout.Job.Templates,
					handout.TemplatesName, handout.StatementsName, handout.PrintName)
			}
			return writePapers(c, blanks, map[string]paperWriter{
				".xlsx": key.Template,
				".csv": func(set *problems.Set, papers []*key.Paper) ([]byte, error) {
					return papers[0].TemplateCSV(set), nil
				},
				".html": func(set *problems.Set, papers []*key.Paper) ([]byte, error) {
					return key.Statements(key.Statement{Set: set, Papers: papers})
				},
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
