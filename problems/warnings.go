package problems

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/landscape"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

// Flaw is a way in which a problem can be spoilt as an exercise. It is the word by which an author allows it.
type Flaw string

// The flaws. Which variant a student gets rests on these, so the tests for them must not change.
const (
	FlawDivergence Flaw = "divergence"
	FlawBoundary   Flaw = "boundary"
	FlawNoValue    Flaw = "no-value"
	FlawStandstill Flaw = "standstill"
	FlawSmallSteps Flaw = "small-steps"
	FlawManyMinima Flaw = "no-single-minimum"
	FlawFewMinima  Flaw = "few-minima"
	FlawInvalid    Flaw = "invalid" // of a variant that does not load; it cannot be allowed
)

var allowableFlaws = []Flaw{
	FlawDivergence, FlawBoundary, FlawNoValue, FlawStandstill, FlawSmallSteps, FlawManyMinima, FlawFewMinima,
}

// Warning is one flaw, in words.
type Warning struct {
	Flaw Flaw
	Text string
}

// Warnings lists what is valid in a problem, but would spoil it as an exercise.
func (p *Problem) Warnings() []string {
	var texts []string
	for warning := range p.flaws() {
		if !slices.Contains(texts, warning.Text) {
			texts = append(texts, warning.Text)
		}
	}
	return texts
}

// flaws yields those that the author has not allowed.
func (p *Problem) flaws() iter.Seq[Warning] {
	return func(yield func(Warning) bool) {
		conventions := p.Conventions()
		if len(p.Costs) < 2 {
			conventions = conventions[:1] // the forms of momentum share their faults
		}
		known := bowls{}
		for _, run := range p.Examples() {
			for _, convention := range conventions {
				for _, warning := range p.warningsOf(run, convention, known) {
					if len(p.ConventionNames()) > 1 {
						warning.Text = fmt.Sprintf("under %s, %s", convention.Name, warning.Text)
					}
					if !p.allows(warning.Flaw) && !yield(warning) {
						return
					}
				}
			}
		}
	}
}

func (p *Problem) allows(flaw Flaw) bool { return slices.Contains(p.Allow, flaw) }

// FollowWarning says why a problem cannot follow through from the table that it names in the set, or returns "".
func (s *Set) FollowWarning(p *Problem) string {
	switch table := s.Problem(p.Follows); {
	case p.Follows == "" || len(s.Problems) == 1:
	case table == nil:
		return fmt.Sprintf("it follows %s, which is not in the set", p.Follows)
	case table.Task != AskTable || !slices.EqualFunc(p.finalWeights(), table.finalWeights(), number.Number.Equal):
		return fmt.Sprintf("it follows %s, which is not a table that ends at the same weights; "+
			"give both the same model, data and settings", p.Follows)
	case !slices.EqualFunc(p.Vary, table.Vary, Varying.equal) || p.seed != table.seed:
		return fmt.Sprintf("it follows %s, which varies in another way; give both the same [vary] and seed", p.Follows)
	}
	return ""
}

func (p *Problem) finalWeights() []number.Number {
	return p.Recurrence(Choices{}, p.AllConventions()[0]).Final()
}

// bowls keeps the analysis of each objective or cost, which a problem's runs share. One that is no quadratic is nil.
type bowls map[*expr.Expr]*quadratic.Quadratic

func (b bowls) of(d descent.Descent) *quadratic.Quadratic {
	function := cmp.Or(d.Objective, d.Cost)
	if _, isKnown := b[function]; !isKnown {
		b[function], _ = quadratic.New(d.Total(), d.Weights)
	}
	return b[function]
}

func (p *Problem) warningsOf(run Choices, convention Convention, known bowls) []Warning {
	if p.Iteration != nil {
		table := p.Recurrence(run, convention)
		return slices.Concat(runsAway(table), p.warningsOfRun(table))
	}
	d := p.Descent(run, convention)
	if d.Objective == nil && d.Data == nil {
		return nil
	}
	var warnings []Warning
	bowl := known.of(d)
	if bowl != nil && bowl.Minimiser == nil {
		const text = "the minimiser is not unique, so where a run ends depends on where it starts"
		warnings = append(warnings, Warning{FlawManyMinima, text})
	}
	if d.Steps == 0 {
		return warnings
	}
	if p.Task == AskOutcomes {
		d.Steps = 1 // it is only whether the run sets out that matters
	}
	table := d.Build()
	if bowl != nil && d.IsPlain() {
		// On a quadratic, the first steps show all that the later ones would.
		const tellingSteps = 10
		table.Passes = min(table.Passes, tellingSteps)
	}
	return slices.Concat(warnings, p.warningsOfRate(d, bowl), p.warningsOfRun(table), p.warningsOfMinima(d))
}

// warningsOfRate takes a nil bowl where the cost is not quadratic.
func (p *Problem) warningsOfRate(d descent.Descent, bowl *quadratic.Quadratic) []Warning {
	var warnings []Warning
	hasRegimes := bowl != nil && !d.PerPoint() && !d.InBatches() && d.IsPlain()
	if hasRegimes && bowl.Behaviour(d.Eta).Count(quadratic.Lands|quadratic.Bounces) > 0 {
		const text = "η = %s is on the boundary of two regimes, where the smallest rounding decides what the run does"
		warnings = append(warnings, Warning{FlawBoundary, fmt.Sprintf(text, d.Eta.Exact())})
	}
	// Runs that are listed to show the regimes are meant to diverge.
	if p.Cover == CoverRegimes || p.Task == AskOutcomes || p.allows(FlawDivergence) {
		return warnings
	}
	if text := p.diverges(d); text != "" {
		return append(warnings, Warning{FlawDivergence, text})
	}
	if bowl == nil && climbs(d) {
		const text = "the run ends at a higher cost than it starts with; try a smaller η"
		return append(warnings, Warning{FlawDivergence, text})
	}
	return warnings
}

func (p *Problem) warningsOfMinima(d descent.Descent) []Warning {
	if p.LeastMinima == 0 {
		return nil
	}
	if len(landscape.New(d.Objective, d.Weights[0], d.Start[0].Float64()).Minima) >= p.LeastMinima {
		return nil
	}
	return []Warning{{FlawFewMinima, "the example function has fewer local minima than least_minima"}}
}

// climbs catches a run that overshoots onto a plateau, where it never looks divergent.
func climbs(d descent.Descent) bool {
	total := d.Total()
	before := total.Eval(expr.Bind(d.Weights, d.Start))
	after := total.Eval(expr.Bind(d.Weights, d.Build().Final()))
	return before.IsFinite() && after.IsFinite() && after.Cmp(before) > 0
}

// diverges says that a run diverges and which η would not, or returns "".
func (p *Problem) diverges(d descent.Descent) string {
	stability := p.recipe.stabilities.of(d)
	if !stability.Diverges {
		return ""
	}
	text := "the run diverges at η = " + d.Eta.Exact()
	if stability.Growth > 1 {
		period := "step"
		if d.PerPoint() || d.InBatches() {
			period = "pass"
		}
		text += fmt.Sprintf(": errors grow about %.3g times each %s", stability.Growth, period)
	}
	if stability.SafeEta.IsDefined() {
		text += ". With η = " + stability.SafeEta.Exact() + " it would not"
	}
	return text
}

// runsAway warns of an iteration whose state ends far larger than its first step makes it.
func runsAway(r *reference.Recurrence) []Warning {
	const farther = 1_000_000
	first := r.Clone()
	first.Passes = 1
	usual := number.Float(1)
	for _, value := range slices.Concat(r.Starts(), first.Final()) {
		usual = usual.Max(value.Wide().Abs())
	}
	for _, value := range r.Final() {
		if usual.Scale(farther).Less(value.Wide().Abs()) {
			return []Warning{{FlawDivergence, "the run diverges: its values grow over a million times"}}
		}
	}
	return nil
}

// Divergence tells students and markers that the problem's own run diverges, or returns "".
func (p *Problem) Divergence(convention Convention) string {
	var text string
	if p.Iteration == nil {
		text = p.diverges(p.Descent(Choices{}, convention))
	} else if warnings := runsAway(p.Table(Choices{})); warnings != nil {
		text = warnings[0].Text
	}
	if text == "" {
		return ""
	}
	return Capitalised(text) + ". Growing numbers are the right answer here, not a slip."
}
