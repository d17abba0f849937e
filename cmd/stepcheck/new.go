package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"stepcheck/problems"
)

func newCommand() *cli.Command {
	return &cli.Command{
		Name: "new", Usage: "start a problem or a set of your own", ArgsUsage: "NAME",
		Description: `Writes NAME.toml: a commented starter, or a copy of a built-in problem or example.
A copy of a set is a folder, NAME, with the set and each of its problems.

Examples:
  stepcheck new week3
  stepcheck new roots --from newton
  stepcheck new next-term --from worksheet --vary`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "from", Usage: "copy the built-in problem, example or set `ID`"},
			switchFlag("vary", "give each student numbers of their own, from a fresh seed"),
			forceFlag(),
		},
		Action: startProblem,
	}
}

func startProblem(c *cli.Context) error {
	if c.NArg() != 1 {
		return errors.New("give the new problem a name, as in `stepcheck new week3`")
	}
	name := strings.TrimSuffix(filepath.Clean(c.Args().First()), problems.Extension)
	sources, err := sourcesToCopy(c.String("from"), c.Bool("vary"))
	if err != nil {
		return err
	}
	files := map[string][]byte{name + problems.Extension: sources[0].Content}
	if len(sources) > 1 {
		if files, err = inFolder(name, sources); err != nil {
			return err
		}
	}
	return writeAll(c.App.Writer, guard(c, nil), files)
}

func sourcesToCopy(from string, vary bool) ([]problems.Source, error) {
	switch {
	case from == "" && vary:
		return nil, errors.New("--vary needs something to copy, as in `stepcheck new week3 --from line-table --vary`")
	case from == "":
		return []problems.Source{{Content: problems.Starter}}, nil
	case !problems.IsBuiltIn(from):
		return nil, fmt.Errorf("there is no built-in problem or set %q; `stepcheck list` shows them", from)
	}
	set, err := problems.Load(from)
	switch {
	case err != nil:
		return nil, err
	case vary:
		return set.VariedCopy()
	}
	return set.Sources, nil
}

// inFolder makes a folder for a set and its problems, and returns their paths in it.
func inFolder(folder string, sources []problems.Source) (map[string][]byte, error) {
	own := filepath.Base(folder) + problems.Extension
	files := map[string][]byte{filepath.Join(folder, own): sources[0].Content}
	for _, source := range sources[1:] {
		if source.Path == own {
			return nil, fmt.Errorf("%s is the name of one of the set's problems; choose another", filepath.Base(folder))
		}
		files[filepath.Join(folder, source.Path)] = source.Content
	}
	return files, os.MkdirAll(folder, 0o755)
}
