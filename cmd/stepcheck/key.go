package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"stepcheck/grader/handout"
	"stepcheck/grader/key"
	"stepcheck/problems"
)

func keyCommand() *cli.Command {
	return &cli.Command{
		Name: "key", Usage: "write the answer key", ArgsUsage: "PROBLEM",
		Description: `Examples:
  stepcheck key worksheet --out key.xlsx
  stepcheck key line-table --convention half-squared --set eta=0.005 --out key.html
  stepcheck key week3.toml --class export.csv --out keys`,
		Flags: slices.Concat(
			outputFlags("the `FILE` to write: .xlsx, .html, or .csv for one problem"), runFlags(), whoseFlags()),
		Action: func(c *cli.Context) error {
			if c.IsSet("class") {
				return writeForClass(c, handout.Job.Keys, handout.KeysName)
			}
			return writePapers(c, key.Solve, map[string]paperWriter{
				".xlsx": key.Workbook,
				".html": key.HTML,
				".csv":  func(_ *problems.Set, papers []*key.Paper) ([]byte, error) { return key.CSV(papers), nil },
			})
		},
	}
}

type paperWriter func(*problems.Set, []*key.Paper) ([]byte, error)

// writePapers writes a key or a template in the format that --out ends in.
func writePapers(
	c *cli.Context, layOut func(*problems.Set) ([]*key.Paper, error), writers map[string]paperWriter,
) error {
	set, err := loadArgument(c)
	if err = cmp.Or(err, need(c, "out")); err != nil {
		return err
	}
	path := c.String("out")
	extension := strings.ToLower(filepath.Ext(path))
	switch {
	case c.IsSet("id-column"):
		return errors.New("--id-column goes with --class")
	case writers[extension] == nil:
		return fmt.Errorf("--out must end in %s", strings.Join(slices.Sorted(maps.Keys(writers)), " or "))
	case extension == ".csv" && len(set.Problems) > 1:
		return fmt.Errorf("a .csv file holds one problem, and %s has %d; use .xlsx", set.ID, len(set.Problems))
	}
	papers, err := layOut(set)
	if err != nil {
		return err
	}
	content, err := writers[extension](set, papers)
	if err != nil {
		return err
	}
	return writeAll(c.App.Writer, guard(c, set), map[string][]byte{path: content})
}
