package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/urfave/cli/v2"

	"stepcheck/grader/key"
	"stepcheck/grader/report"
	"stepcheck/grader/terminal"
	"stepcheck/problems"
)

func validateCommand() *cli.Command {
	const usualClass = 100
	return &cli.Command{
		Name: "validate", ArgsUsage: "FILE...",
		Usage:       "check problem or set files for errors, and for what spoils an exercise",
		Description: "Exits with 0 if there are no errors, whatever the warnings, and otherwise with 2.",
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "class", Value: usualClass, Usage: "warn if a class of `N` would share variants"},
		},
		Action: func(c *cli.Context) error {
			if !c.Args().Present() {
				return errors.New("name the file to validate, as in `stepcheck validate week3.toml`")
			}
			if c.Int("class") < 1 {
				return errors.New("--class must be 1 or more")
			}
			v := validator{class: c.Int("class")}
			var errs []error
			for _, name := range c.Args().Slice() {
				errs = append(errs, v.validate(name))
			}
			return errors.Join(append(errs, say(c, v.out.String()))...)
		},
	}
}

type validator struct {
	class int
	out   terminal.Writer
}

func (v *validator) validate(name string) error {
	set, err := problems.Load(name)
	if err != nil {
		return err
	}
	count := 0
	for _, p := range set.Problems {
		warnings, err := v.warningsOf(p)
		if err != nil {
			return err
		}
		if warning := set.FollowWarning(p); warning != "" {
			warnings = append(warnings, warning)
		}
		for _, warning := range warnings {
			v.out.Line(fmt.Sprintf("%s: warning: %s", p.ID, warning))
		}
		count += len(warnings)
	}
	v.out.Line(fmt.Sprintf("%s is valid, with %s.", name, report.Count(count, "warning")))
	return nil
}

func (v *validator) warningsOf(p *problems.Problem) ([]string, error) {
	var warnings []string
	if p.Varies() {
		warnings = v.survey(p)
		own, err := problems.Alone(p).For("any student")
		switch {
		case errors.Is(err, problems.ErrNoSeed): // its set may have one
			return append(warnings, problems.ErrNoSeed.Error()), nil
		case err != nil:
			return nil, err
		}
		p = own.Problems[0]
	}
	warnings = append(warnings, p.Warnings()...)
	shortfall, err := key.Shortfall(p)
	if shortfall != "" {
		warnings = append(warnings, shortfall)
	}
	return warnings, err
}

// survey says how many variants there are and which are set aside, and returns the warnings.
func (v *validator) survey(p *problems.Problem) []string {
	s := p.Survey()
	line := fmt.Sprintf("%s: %.0f variants, with %d set aside", p.ID, s.Variants, s.Tried-s.Fair)
	if s.IsSample() {
		line += fmt.Sprintf(" in a sample of %d", s.Tried)
	}
	v.out.Line(line)
	for _, like := range s.SetAside {
		v.out.Paragraph("  ", fmt.Sprintf("%d for %s. With %s, %s.", like.Count, like.Flaw, like.Numbers, like.Text))
	}
	var warnings []string
	for _, name := range s.Unused {
		warnings = append(warnings, fmt.Sprintf("%s varies, but changes nothing", name))
	}
	// With fewer fair variants than this, some student's draws could all fail.
	const leastFair, mostSharing = 0.1, 0.05
	if float64(s.Fair) < leastFair*float64(s.Tried) {
		warnings = append(warnings, "few variants are fair; narrow the ranges, or name the flaw in allow = [...]")
	}
	sharing := 1 - math.Pow(1-1/max(1, s.Usable()), float64(v.class-1))
	if s.Fair > 0 && sharing > mostSharing {
		warnings = append(warnings, fmt.Sprintf(
			"in a class of %d, about %.0f students would have the same numbers as another; "+
				"vary more constants, or more finely",
			v.class, sharing*float64(v.class)))
	}
	return warnings
}
