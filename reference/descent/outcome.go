package descent

import (
	"stepcheck/reference"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

// Outcome is how a run of a learning-rate study ends, or a set of such ends.
type Outcome uint8

// The outcomes.
const (
	Overflowed Outcome = 1 << iota // diverged, and past float64's range
	Diverged
	Slow
	NearlyThere
	Converged
)

// String is the outcome as the key writes it.
func (o Outcome) String() string {
	return map[Outcome]string{
		Overflowed: "diverges", Diverged: "diverges",
		Slow: "slow", NearlyThere: "nearly there", Converged: "converged",
	}[o]
}

// Study decides the outcome of batch descent on a linear model, for any η and length.
type Study struct {
	Descent
	Bowl  *quadratic.Quadratic
	Tests []reference.Point
	// A run has converged when every test prediction is within Near of its limit,
	// and is slow when one is more than Far from it.
	Near, Far number.Number
}

// Result is the end of one run of a Study.
type Result struct {
	Outcome     Outcome
	Predictions []number.Number
	// Gap is the largest distance of a prediction from its limit.
	Gap number.Number
}

// Run works in closed form, mode by mode, so the number of steps costs nothing.
func (s *Study) Run(eta number.Number, steps int) Result {
	limit := s.Bowl.Limit(s.Start)
	weights := s.Bowl.After(s.Start, eta, steps)
	result := Result{Gap: number.Int(0)}
	for _, test := range s.Tests {
		prediction := s.Predict(weights, test)
		result.Predictions = append(result.Predictions, prediction)
		if gap := prediction.Sub(s.Predict(limit, test)).Abs(); !gap.IsFinite() || gap.Cmp(result.Gap) > 0 {
			result.Gap = gap
		}
	}
	diverges := s.Bowl.Behaviour(eta).Overall()&(quadratic.RunsAway|quadratic.Diverges) != 0
	switch {
	// A float64 cost, being a square, overflows when the predictions are halfway there.
	case diverges && result.Gap.Mul(result.Gap).Wide().Overflows():
		result.Outcome = Overflowed
	case diverges:
		result.Outcome = Diverged
	case result.Gap.Cmp(s.Far) > 0:
		result.Outcome = Slow
	case result.Gap.Cmp(s.Near) > 0:
		result.Outcome = NearlyThere
	default:
		result.Outcome = Converged
	}
	return result
}
