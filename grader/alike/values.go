package alike

import (
	"cmp"
	"math"
	"slices"

	"stepcheck/grader/report"
)

// How often two people who go wrong in one cell, each by themselves, write the same.
const (
	usualSlip    = 0.1    // a small factor, a rough rounding, or the number from another cell
	oneDigitSlip = 0.01   // nine wrong digits, in each of a few places
	rarest       = 0.0001 // whatever the digits, since two can make the same mistake of method
)

func wrongValuesIn(p report.Problem) []Sign {
	const most = 200
	var signs []Sign
	for i, c := range p.Cells {
		if !IsUnexplained(c) || len(signs) == most {
			continue
		}
		sign := SignAt(p, c)
		sign.value = readDecimal(c.Written)
		sign.topic = topic{wrongValue, p.ID, c.Label}
		isRepeat := func(other Sign) bool { return other.topic == sign.topic }
		if sign.value.digits == 0 || slices.ContainsFunc(signs, isRepeat) {
			continue
		}
		_, column := partsOf(c.Label)
		sign.cause = string(p.ID) + " " + column
		sign.chance = chanceOf(sign.value, readDecimal(c.Expected))
		if repeatsNeighbour(sign.value, p.Cells[:i]) {
			sign.chance = max(sign.chance, usualSlip)
		}
		signs = append(signs, sign)
	}
	return signs
}

func chanceOf(wrong, right decimal) float64 {
	const rough = 0.02
	// A slip lands within a third of the right value or so, where there are about 70 numbers of three digits.
	const ofOneDigit = 1.5
	byDigits := max(rarest, ofOneDigit*math.Pow10(1-wrong.digits))
	miss := math.Abs(wrong.value - right.value)
	switch {
	case right.digits == 0:
		return byDigits
	case isSmallMultiple(wrong, right):
		return max(byDigits, usualSlip)
	case isOneDigit(miss, max(wrong.unit, right.unit)):
		return max(byDigits, oneDigitSlip)
	case miss <= rough*math.Abs(right.value):
		return max(byDigits, usualSlip)
	}
	return byDigits
}

func isSmallMultiple(wrong, right decimal) bool {
	const closeness = 0.001
	size := math.Abs(wrong.value)
	for _, factor := range []float64{2, 3, 4, 5, 10, 100} {
		for _, multiple := range []float64{right.value * factor, right.value / factor} {
			if math.Abs(size-math.Abs(multiple)) <= max(wrong.unit, closeness*size) {
				return true
			}
		}
	}
	return math.Abs(size-math.Abs(right.value)) <= wrong.unit
}

// isOneDigit reports whether a miss is a digit times a power of ten, to within a rounding that is small beside it.
func isOneDigit(miss, unit float64) bool {
	const clearOfRounding = 10
	place := math.Pow10(int(math.Floor(math.Log10(miss + unit))))
	return place >= clearOfRounding*unit && math.Abs(math.Remainder(miss, place)) <= unit
}

func repeatsNeighbour(wrong decimal, before []report.Cell) bool {
	const twoRows = 24
	return slices.ContainsFunc(before[max(0, len(before)-twoRows):], func(c report.Cell) bool {
		return math.Abs(readDecimal(c.Written).value) == math.Abs(wrong.value)
	})
}

// matchValues finds, among the wrong values of one cell, those that agree and that only a few are near.
func matchValues(signs []held, few int) []match {
	slices.SortStableFunc(signs, func(a, b held) int { return cmp.Compare(a.value.value, b.value.value) })
	var matches []match
	for from := 0; from < len(signs); {
		to := from + 1
		for to < len(signs) && signs[to].value.agrees(signs[from].value) {
			to++
		}
		if to-from > 1 && countNear(signs, signs[from].value) <= few {
			matches = append(matches, match{signs: signs[from:to], rivals: len(signs) - (to - from) + 1})
		}
		from = to
	}
	return matches
}

// countNear counts those who may have made one mistake, each with their own rounding.
func countNear(sorted []held, d decimal) int {
	const drift = 0.01
	reach := max(drift*math.Abs(d.value), d.unit)
	byValue := func(h held, value float64) int { return cmp.Compare(h.value.value, value) }
	from, _ := slices.BinarySearchFunc(sorted, d.value-reach, byValue)
	to, _ := slices.BinarySearchFunc(sorted, d.value+reach, byValue)
	return to - from
}
