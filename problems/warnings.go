package problems

import (
	_ "embed"
	"fmt"
	"slices"

	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/landscape"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

// Starter is a commented problem file to begin from.
//
//go:embed starter.toml
var Starter []byte

// Warnings lists what is valid in a problem, but would spoil it as an exercise.
func (p *Problem) Warnings() []string {
	var warnings []string
	for _, run := range p.Examples() {
		for _, convention := range p.Conventions() {
			under := ""
			if len(p.ConventionNames()) > 1 {
				under = fmt.Sprintf("under %s, ", convention.Name)
			}
			t := p.Descent(run, convention)
			for _, text := range p.warningsOf(t) {
				if !slices.Contains(warnings, under+text) {
					warnings = append(warnings, under+text)
				}
			}
			if len(p.Costs) < 2 {
				break // the forms of momentum share their faults
			}
		}
	}
	return warnings
}

// FollowWarning says why a problem cannot follow through from the table that it names in the set, or returns "".
func (s *Set) FollowWarning(p *Problem) string {
	switch table := s.Problem(p.Follows); {
	case p.Follows == "" || len(s.Problems) == 1:
	case table == nil:
		return fmt.Sprintf("it follows %s, which is not in the set", p.Follows)
	case table.Task != AskTable || !slices.EqualFunc(p.finalWeights(), table.finalWeights(), number.Number.Equal):
		return fmt.Sprintf("it follows %s, which is not a table that ends at the same weights; give both the same model, data and settings", p.Follows)
	}
	return ""
}

func (p *Problem) finalWeights() []number.Number {
	return p.Descent(Choices{}, p.AllConventions()[0]).Build().Final()
}

func (p *Problem) warningsOf(t descent.Descent) []string {
	var warnings []string
	if t.Objective == nil && t.Data == nil {
		return nil
	}
	bowl, err := quadratic.New(t.Total(), t.Weights)
	if err == nil && bowl.Minimiser == nil {
		warnings = append(warnings, "the minimiser is not unique, so where a run ends depends on where it starts")
	}
	if t.Steps == 0 {
		return warnings
	}
	if err == nil && !t.PerPoint() && t.Momentum.Form == "" && bowl.Behaviour(t.Eta).Count(quadratic.Lands|quadratic.Bounces) > 0 {
		warnings = append(warnings, fmt.Sprintf("η = %s is on the boundary of two regimes, where the smallest rounding decides what the run does", t.Eta.Exact()))
	}
	// Runs that are listed to show the regimes are meant to diverge.
	if p.Cover != CoverRegimes && p.Task != AskOutcomes {
		if text := diverges(t); text != "" {
			warnings = append(warnings, text)
		} else if err != nil && climbs(t) {
			warnings = append(warnings, "the run ends at a higher cost than it starts with; try a smaller η")
		}
	}
	final := t.Build().Final()
	switch {
	case slices.ContainsFunc(final, func(w number.Number) bool { return !w.IsDefined() }):
		warnings = append(warnings, "the run reaches a point where the function has no value; try another start or a smaller η")
	case slices.EqualFunc(final, t.Start, number.Number.Equal):
		warnings = append(warnings, "the run ends where it starts; check η and the start")
	}
	if p.LeastMinima > 0 && len(landscape.New(t.Objective, t.Weights[0], t.Start[0].Float64()).Minima) < p.LeastMinima {
		warnings = append(warnings, "the example function has fewer local minima than least_minima")
	}
	return warnings
}

// climbs catches a run that overshoots onto a plateau, where it never looks divergent.
func climbs(t descent.Descent) bool {
	before, after := t.Total().Eval(expr.Bind(t.Weights, t.Start)), t.Total().Eval(expr.Bind(t.Weights, t.Build().Final()))
	return before.IsFinite() && after.IsFinite() && after.Cmp(before) > 0
}

// diverges says that a run diverges and which η would not, or returns "".
func diverges(t descent.Descent) string {
	stability := t.Stability()
	if !stability.Diverges {
		return ""
	}
	text := "the run diverges at η = " + t.Eta.Exact()
	if stability.Growth > 1 {
		text += fmt.Sprintf(": errors grow about %.3g times each %s", stability.Growth, map[bool]string{true: "pass", false: "step"}[t.PerPoint()])
	}
	if stability.SafeEta.IsDefined() {
		text += ". With η = " + stability.SafeEta.Exact() + " it would not"
	}
	return text
}

// Divergence tells students and markers that the problem's own run diverges, or returns "".
func (p *Problem) Divergence(convention Convention) string {
	if text := diverges(p.Descent(Choices{}, convention)); text != "" {
		return Capitalised(text) + ". Growing numbers are the right answer here, not a slip."
	}
	return ""
}
