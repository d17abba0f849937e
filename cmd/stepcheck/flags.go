package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"stepcheck/grader/output"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

// runFlags change what is solved.
func runFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "convention", Usage: "use and accept only the convention `NAME`, such as half-squared"},
		&cli.StringSliceFlag{
			Name:  "set",
			Usage: "make a choice, as `NAME=VALUE`: eta, beta, start, steps, case or function",
		},
	}
}

// markingFlags change what is solved, and how it is marked.
func markingFlags() []cli.Flag {
	const category, own = "Marking (shares run from 0 to 1)", "the problem's"
	share := func(name, usage string) cli.Flag {
		return &cli.Float64Flag{Name: name, Usage: usage, Category: category, DefaultText: own}
	}
	return append(
		runFlags(),
		share("tolerance", "relative tolerance, as a `SHARE`"),
		&cli.IntFlag{Name: "decimals", Usage: "least precision: `N` decimals", Category: category, DefaultText: own},
		&cli.IntFlag{
			Name:        "figures",
			Usage:       "least precision: `N` significant figures",
			Category:    category,
			DefaultText: own,
		},
		share("slip", "`SHARE` lost for each slip"),
		share("method", "`SHARE` lost for each habit of method"),
		share("notation", "`SHARE` lost for each habit of notation"),
		share("imprecise", "`SHARE` lost, once, for too few digits"),
	)
}

func problemFlag(usage string) cli.Flag {
	return &cli.StringFlag{Name: "problem", Aliases: []string{"p"}, Usage: usage + " `P`: an id, a set or a file"}
}

func outputFlags(usage string) []cli.Flag {
	return []cli.Flag{&cli.StringFlag{Name: "out", Aliases: []string{"o"}, Usage: usage}, forceFlag()}
}

func forceFlag() cli.Flag { return switchFlag("force", "replace an output file that exists") }

func switchFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

func given[T int | float64](c *cli.Context, name string, get func(string) T) *T {
	if !c.IsSet(name) {
		return nil
	}
	return new(get(name))
}

func optionsOf(c *cli.Context) problems.Options {
	return problems.Options{
		Convention: problems.ConventionName(c.String("convention")),
		Settings:   c.StringSlice("set"),
		Student:    problems.StudentID(c.String("student")),
		Marking: problems.MarkingChanges{
			Tolerance: given(c, "tolerance", c.Float64),
			Decimals:  given(c, "decimals", c.Int),
			Figures:   given(c, "figures", c.Int),
			Slip:      given(c, "slip", c.Float64), Method: given(c, "method", c.Float64),
			Notation: given(c, "notation", c.Float64), Imprecise: given(c, "imprecise", c.Float64),
		},
	}
}

// load reads a problem or set, and applies the flags to it.
func load(c *cli.Context, name string) (*problems.Set, error) {
	set, err := problems.Load(name)
	if err != nil {
		return nil, err
	}
	return set.With(optionsOf(c))
}

// loadArgument loads the one word that a command takes.
func loadArgument(c *cli.Context) (*problems.Set, error) {
	if c.NArg() != 1 {
		const advice = "name one problem, set or problem file, as in `%s line-table`; `stepcheck list` shows them"
		return nil, fmt.Errorf(advice, c.Command.HelpName)
	}
	return load(c, c.Args().First())
}

// need checks that flags were given. The library's own check prints the whole help.
func need(c *cli.Context, names ...string) error {
	for _, name := range names {
		if c.String(name) == "" {
			return fmt.Errorf("--%s is needed; see `%s --help`", name, c.Command.HelpName)
		}
	}
	return nil
}

// guard protects the files that a set was read from, and any others that are inputs.
func guard(c *cli.Context, set *problems.Set, inputs ...string) output.Guard {
	inputs = slices.Clone(inputs)
	if set != nil && !set.BuiltIn {
		for _, source := range set.Sources {
			inputs = append(inputs, source.Path)
		}
	}
	return output.Guard{Inputs: inputs, Force: c.Bool("force")}
}

// writeAll writes no file unless it may write them all, and lists them.
func writeAll(log io.Writer, guard output.Guard, files map[string][]byte) error {
	paths := slices.Sorted(maps.Keys(files))
	for _, path := range paths {
		if err := guard.Check(path); err != nil {
			return err
		}
	}
	for _, path := range paths {
		if err := output.Replace(path, files[path]); err != nil {
			return err
		}
		fmt.Fprintln(log, "Wrote", report.Safe(path, 1000))
	}
	return nil
}

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func wantsColour() bool {
	return os.Getenv("NO_COLOR") == "" && isTerminal(os.Stdout) && enableEscapes(os.Stdout)
}

func say[Text string | []byte](c *cli.Context, text Text) error {
	_, err := c.App.Writer.Write([]byte(text))
	return err
}
