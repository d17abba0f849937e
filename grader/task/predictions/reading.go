package predictions

import (
	"math"
	"slices"
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

// reading is a series, with the run that it is taken to be from.
type reading struct {
	series
	scope choice.Scope
	// fits is set where it is right for that run beyond chance.
	fits bool
}

// read finds the run that a series fits best. Where there is none, it is the one that the words around it give.
func (s *search) read(candidate series) reading {
	upright := s.submission.View(candidate.Sheet, false)
	scope := s.labels().Around(task.Region{View: upright, Range: candidate.extent()})
	named, bare := s.leadingChoices(candidate)
	scope.Own = slices.Concat(named, bare)
	best := reading{series: candidate, scope: scope}
	strongest := s.chance
	// A bare whole number may only count the columns.
	rates := slices.DeleteFunc(bare, func(l layout.Label) bool { return l.Topic == layout.Topic(problems.ChooseSteps) })
	for _, own := range [][]layout.Label{scope.Own, slices.Concat(named, rates)} {
		scope.Own = own
		for _, g := range s.guessesIn(scope) {
			if bits := s.evidence(candidate, g.targets); bits > strongest {
				strongest = bits
				best.fits = true
				best.scope.Own = slices.Concat(own, g.labels)
			}
		}
	}
	return best
}

// rivals reports whether r is much like other predictions that are right, and of the same run.
// Either may be the true y, so both are marked, and a person decides.
func (r reading) rivals(other reading) bool {
	return other.fits && r.scope.Own == nil && other.scope.Own == nil && r.resembles(other.series)
}

// isPlainlyPredictions reports whether a series is work even if it is wrong:
// its run is stated in full, and each of its cells is beside a test input or under a numbered name.
func (k *kind) isPlainlyPredictions(r reading) bool {
	isNumberedPrediction := func(heading sheet.Cell) bool {
		meanings := k.Lexicon.Read(strings.TrimRight(heading.Text, "0123456789 _#"))
		return slices.ContainsFunc(meanings, layout.OfRole(layout.RolePred))
	}
	isUnnamed := func(cell sheet.Cell) bool { return !slices.ContainsFunc(r.crossings(cell), isNumberedPrediction) }
	isHeaded := r.hasInputs() && r.scope.Own != nil
	isNumbered := len(k.Tests) > 1 && !slices.ContainsFunc(r.cells, isUnnamed)
	if !isHeaded && !isNumbered {
		return false
	}
	stated := r.scope.Choices("")
	return !slices.ContainsFunc(k.Choose, func(chosen problems.Choice) bool { return !stated.Has(chosen) })
}

// target is all that each test's prediction could rightly be.
type target []number.Interval

// evidence is how unlikely it is, in bits, that a series would come so near the best of some targets by chance.
// It is 0 unless most of the series is right.
func (k *kind) evidence(s series, targets []target) float64 {
	strongest := 0.0
	for _, t := range targets {
		bits := 0.0
		right := 0
		for test, value := range s.values {
			if value.IsNumber() && value.Interval(k.Least()).Meets(t[test]) {
				bits += k.bitsOf(s, value, t[test])
				right++
			}
		}
		if 2*right > len(k.Tests) {
			strongest = max(strongest, bits)
		}
	}
	return strongest
}

// bitsOf is the evidence in one right value: how narrowly it had to hit.
func (k *kind) bitsOf(s series, value written.Value, right number.Interval) float64 {
	// An input beside its prediction says about as much as one more digit.
	const bitsOfInput = 4
	if value.Number.IsZero() {
		return 0
	}
	room := right.Width().Max(value.Interval(k.Least()).Width())
	bits := max(0, math.Log2(value.Number.Abs().Div(room).Float64()))
	if s.hasInputs() {
		bits += bitsOfInput
	}
	return bits
}

// targetsOf returns what a run could rightly give, by the key or by the student's own table.
// It returns nothing once the allowance is spent.
func (s *search) targetsOf(r run) []target {
	key := choice.Key(r.choices)
	if targets, isKnown := s.targets[key]; isKnown || r.obstacle != "" {
		return targets
	}
	s.targets[key] = nil
	if key != choice.Key(s.Defaults()) {
		work, err := s.workOf(r)
		if err != nil || work > s.allowance {
			return nil
		}
		s.allowance -= work
	}
	var targets []target
	for convention := range s.Accepted {
		targets = append(targets, s.targetAround(s.predictions(r, convention)))
	}
	for _, table := range s.tables {
		if weights := table.Final().Weights; len(weights) == len(s.Base.Weights) {
			targets = append(targets, s.targetFrom(weights))
		}
	}
	s.targets[key] = targets
	return targets
}

func (k *kind) targetAround(predictions []number.Wide) target {
	t := make(target, len(predictions))
	for test, value := range predictions {
		t[test] = k.tolerated(value)
	}
	return t
}

func (k *kind) targetFrom(weights []number.Interval) target {
	t := make(target, len(k.Tests))
	for test := range t {
		t[test] = k.predictor(test)(weights)
	}
	return t
}
