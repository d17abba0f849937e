package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"stepcheck/grader"
	"stepcheck/grader/gradescope"
)

func gradescopeCommand() *cli.Command {
	return &cli.Command{
		Name: "gradescope", Usage: "write an autograder zip for Gradescope", ArgsUsage: "PROBLEM",
		Description: `Examples:
  stepcheck gradescope worksheet --out autograder.zip
  stepcheck gradescope week3.toml --out autograder.zip --binary linux-amd64/stepcheck`,
		Flags: slices.Concat(outputFlags("the zip `FILE` to write"), []cli.Flag{
			&cli.StringFlag{
				Name: "binary", DefaultText: "this program",
				Usage: "the static Linux amd64 build of stepcheck to put in it, at `PATH`",
			},
			switchFlag("reveal", "show students the expected values"),
		}, markingFlags()),
		Action: writeAutograder,
	}
}

func writeAutograder(c *cli.Context) error {
	set, err := loadArgument(c)
	if err = cmp.Or(err, need(c, "out")); err != nil {
		return err
	}
	if _, err := set.For("any student"); err != nil { // as where there is no seed
		return err
	}
	own, _ := os.Executable()
	path := cmp.Or(c.String("binary"), own)
	program, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	isStatic, err := gradescope.CheckProgram(program)
	if err != nil {
		const advice = "give the stepcheck from the linux-amd64 release archive with --binary"
		return fmt.Errorf("%s will not run on Gradescope: %w; %s", path, err, advice)
	}
	if !isStatic {
		fmt.Fprintln(c.App.ErrWriter, "This build needs a C library, which Gradescope's Ubuntu 22.04 has. "+
			"One from a release archive, or built with CGO_ENABLED=0, needs none.")
	}
	content, err := gradescope.Bundle(set, program, flagsToRepeat(c))
	if err != nil {
		return err
	}
	return writeAll(c.App.Writer, guard(c, set, path), map[string][]byte{c.String("out"): content})
}

// flagsToRepeat returns the flags that the autograder must be run with.
func flagsToRepeat(c *cli.Context) []string {
	var flags []string
	for _, flag := range append(markingFlags(), switchFlag("reveal", "")) {
		switch name := flag.Names()[0]; {
		case name == "set":
			for _, setting := range c.StringSlice(name) {
				flags = append(flags, "--set="+setting)
			}
		case c.IsSet(name):
			flags = append(flags, fmt.Sprintf("--%s=%v", name, c.Value(name)))
		}
	}
	return flags
}

// autogradeCommand is what the autograder's script runs.
func autogradeCommand() *cli.Command {
	return &cli.Command{
		Name: "autograde", Hidden: true,
		Flags: slices.Concat(outputFlags(""), markingFlags(),
			[]cli.Flag{problemFlag(""), &cli.StringFlag{Name: "submission"}, switchFlag("reveal", "")}),
		Action: func(c *cli.Context) error {
			set, err := load(c, c.String("problem"))
			if err = cmp.Or(need(c, "problem", "submission", "out"), err); err != nil {
				return err
			}
			g := grader.New(set, grader.Options{Reveal: c.Bool("reveal")})
			results, err := gradescope.Results(g, c.String("submission"))
			if err != nil {
				return err
			}
			return writeAll(c.App.Writer, guard(c, set), map[string][]byte{c.String("out"): results})
		},
	}
}
