package mistake

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"

	"stepcheck/grader/follow"
)

// A mistake is named only where it reproduces more digits than chance would among all tried. These are in bits.
const (
	// A recurrence has about 64 known rewritings, and a search for a wrong formula tries about 1,000.
	knownBits, searchedBits = 6, 10
	// An author declares a few at most.
	foreseenBits = 2
	// habitMargin makes it 1 in 16 that any of them fits by chance, even among wrong cells that could be a habit.
	habitMargin = 4
	// slipMargin is less, since a slip costs the same whatever its name.
	slipMargin = 2
	// fittedBits is what a value of mostFittedDigits could match, at most.
	fittedBits = 10
	// mostCellBits keeps one cell of many digits from proving a habit.
	mostCellBits = 16
)

// surprise is how unlikely it is that a wrong number, as far off as this one, would be accepted under a variant.
func surprise(wrong follow.Mark, under *follow.Mark) float64 {
	if under.Early || wrong.Working == nil || !wrong.IsNumber() {
		return 0
	}
	const eitherSide = 2
	miss := wrong.Number.Sub(wrong.Expected).Abs().Scale(eitherSide)
	bits := miss.Div(under.Room).Log10() / math.Log10(2)
	if !(bits > 0) {
		return 0
	}
	return min(bits, mostCellBits)
}

// isBeyondChance reports whether the cells that a variant explains are evidence of a habit.
func (e *explanation) isBeyondChance() bool {
	total, best := 0.0, 0.0
	for _, i := range e.marks {
		total += e.bits[i]
		best = max(best, e.bits[i])
	}
	if e.isFitted {
		total -= min(best, fittedBits)
	}
	// It had a chance at each wrong cell of those columns, and any few of them would have done.
	hits := float64(len(e.marks))
	total -= combin.LogGeneralizedBinomial(hits+float64(e.unexplained), hits) / math.Ln2
	return total >= e.triedBits()+habitMargin
}

// namesAlone reports whether one cell is evidence of the mistake.
func (e *explanation) namesAlone(mark int) bool {
	isOfManyCells := e.isFitted || e.mistake.ManyForms || e.Swap != nil
	return !isOfManyCells && e.bits[mark] >= e.triedBits()+slipMargin
}

func (e *explanation) triedBits() float64 {
	switch {
	case e.mistake.ManyForms:
		return searchedBits
	case e.mistake.Foreseen:
		return foreseenBits
	}
	return knownBits
}
