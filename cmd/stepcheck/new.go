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
		Description: `Writes NAME.toml: a commented starter, or a copy of a built-in problem.
A copy of a set is a folder, NAME, with the set and each of its problems.

Examples:
  stepcheck new week3
  stepcheck new next-term --from worksheet`,
		Flags:  []cli.Flag{&cli.StringFlag{Name: "from", Usage: "copy the built-in problem or set `ID`"}, forceFlag()},
		Action: startProblem,
	}
}

func startProblem(c *cli.Context) error {
	if c.NArg() != 1 {
		return errors.New("give the new problem a name, as in `stepcheck new week3`")
	}
	name := strings.TrimSuffix(filepath.Clean(c.Args().First()), problems.Extension)
	files := map[string][]byte{name + problems.Extension: problems.Starter}
	if from := c.String("from"); from != "" {
		set, err := problems.Load(from)
		if err != nil || !set.BuiltIn {
			return fmt.Errorf("there is no built-in problem or set %q; `stepcheck list` shows them", from)
		}
		files[name+problems.Extension] = set.Sources[0].Content
		if len(set.Sources) > 1 {
			if set.Problem(problems.ID(filepath.Base(name))) != nil {
				return fmt.Errorf("%s is the name of one of the set's problems; choose another", filepath.Base(name))
			}
			files = map[string][]byte{filepath.Join(name, filepath.Base(name)+problems.Extension): set.Sources[0].Content}
			for _, source := range set.Sources[1:] {
				files[filepath.Join(name, source.Path)] = source.Content
			}
			if err := os.MkdirAll(name, 0o755); err != nil {
				return err
			}
		}
	}
	return writeAll(c.App.Writer, guard(c, nil), files)
}
