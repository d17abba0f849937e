package claim

import (
	"fmt"
	"strings"

	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

// Explain shows what η really does: r, and the first few distances from the minimum, in each mode.
func Explain(q *quadratic.Quadratic, start []number.Number, eta number.Number) string {
	var parts []string
	for _, mode := range q.Modes {
		parts = append(parts, explainMode(q, mode, start, eta))
	}
	return fmt.Sprintf("At η = %s, %s.", eta.Exact(), strings.Join(parts, "; "))
}

func explainMode(q *quadratic.Quadratic, mode quadratic.Mode, start []number.Number, eta number.Number) string {
	const (
		iteratesShown = 4
		iterateDigits = 5
		ratioDigits   = 10
	)
	ratio := mode.Ratio(eta)
	distance := number.Int(1)
	if start != nil {
		distance = q.Offset(mode, start)
	}
	var iterates []string
	for range iteratesShown {
		iterates = append(iterates, distance.Text(iterateDigits))
		distance = distance.Mul(ratio)
	}
	what := fmt.Sprintf("%s − %[1]s*", mode.Name)
	if q.Coupled {
		what = "the distance along " + mode.Name
	}
	text := fmt.Sprintf("r = 1 − ηa = %s, so %s goes %s, …: it %s",
		ratio.Text(ratioDigits), what, strings.Join(iterates, ", "), mode.Motion(eta))
	if len(q.Weights) > 1 {
		return "in " + mode.Name + ", " + text
	}
	return text
}

// RangeOf writes the whole range of η for a regime.
func RangeOf(q *quadratic.Quadratic, regime quadratic.Regime) string {
	if whole, possible := q.Range(regime); possible {
		return whole.String()
	}
	return "impossible"
}

// RegimeWords lists accepted ways to name each regime, for feedback and drop-downs.
func RegimeWords(dimensions int) []string {
	if dimensions == 1 {
		return []string{"one-sided", "oscillates and converges", "oscillates and diverges", "oscillates for ever"}
	}
	return []string{"no oscillation", "oscillation in one coordinate", "oscillatory", "divergent"}
}

// WordsFor returns the usual name of a regime.
func WordsFor(regime quadratic.Regime, dimensions int) string {
	switch {
	case dimensions > 1 && regime == quadratic.NoOscillation:
		return "no oscillation"
	case dimensions == 1 && regime == quadratic.Oscillatory:
		return "oscillates and converges"
	case dimensions == 1 && regime == quadratic.Divergent:
		return "oscillates and diverges"
	}
	return string(regime)
}
