package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"stepcheck/grader/key"
	"stepcheck/grader/report"
	"stepcheck/grader/terminal"
	"stepcheck/problems"
)

func validateCommand() *cli.Command {
	return &cli.Command{
		Name: "validate", Usage: "check problem or set files for errors, and for what spoils an exercise", ArgsUsage: "FILE...",
		Description: "Exits with 0 if there are no errors, whatever the warnings, and otherwise with 2.",
		Action: func(c *cli.Context) error {
			if !c.Args().Present() {
				return errors.New("name the file to validate, as in `stepcheck validate week3.toml`")
			}
			var out terminal.Writer
			var errs []error
			for _, name := range c.Args().Slice() {
				errs = append(errs, validate(name, &out))
			}
			return errors.Join(append(errs, say(c, out.String()))...)
		},
	}
}

func validate(name string, out *terminal.Writer) error {
	set, err := problems.Load(name)
	if err != nil {
		return err
	}
	count := 0
	for _, p := range set.Problems {
		warnings := p.Warnings()
		if warning := set.FollowWarning(p); warning != "" {
			warnings = append(warnings, warning)
		}
		if shortfall, err := key.Shortfall(p); err != nil {
			return err
		} else if shortfall != "" {
			warnings = append(warnings, shortfall)
		}
		for _, warning := range warnings {
			out.Line(fmt.Sprintf("%s: warning: %s", p.ID, warning))
		}
		count += len(warnings)
	}
	out.Line(fmt.Sprintf("%s is valid, with %s.", name, report.Count(count, "warning")))
	return nil
}
