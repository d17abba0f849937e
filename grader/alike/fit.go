package alike

import (
	"slices"

	"stepcheck/grader/report"
)

// FitsBetter reports whether work on a problem was done with other numbers than the student's own.
// It takes the marking of the same work by each.
func FitsBetter(other, own report.Problem) bool {
	// So many digits do not come right by chance, in a class of any size.
	const leastDigitsGained = 7
	if !other.Attempted || other.Score <= own.Score {
		return false
	}
	before := map[report.Place]int{}
	for _, c := range own.Cells {
		before[c.Place] = standingOf(c)
	}
	gained := 0
	for _, c := range other.Cells {
		if now := standingOf(c); now > before[c.Place] {
			gained += worthOf(c)
		} else if now < before[c.Place] {
			gained -= worthOf(c)
		}
	}
	return gained >= leastDigitsGained && (other.Score == 1 || hasFoothold(other) || !hasFoothold(own))
}

// standingOf ranks a cell by how well the numbers that it was marked by account for it.
func standingOf(c report.Cell) int {
	const (
		unexplained = iota
		named
		carried
		correct
	)
	switch {
	case c.Verdict == report.Correct || c.Verdict == report.Imprecise:
		return correct
	case c.Verdict == report.Carried:
		return carried
	case c.Mistake != "" && c.Mistake != miscopiedGiven:
		return named
	}
	return unexplained
}

const miscopiedGiven report.MistakeID = "miscopied-given"

// worthOf is a cell's digits. Words count for the numbers of their row, which they are judged with.
func worthOf(c report.Cell) int {
	const ofWords = 2
	if c.Written == "" {
		return 0
	}
	if digits := readDecimal(c.Written).digits; digits > 0 || c.Written == "0" {
		return digits
	}
	return ofWords
}

// hasFoothold reports whether any cell is right that could not be so by chance.
func hasFoothold(p report.Problem) bool {
	return slices.ContainsFunc(p.Cells, func(c report.Cell) bool {
		return c.Verdict == report.Correct && worthOf(c) >= leastDigits
	})
}

// StartsElsewhere reports whether a table sets out from other numbers than it was marked by, whoever's they are.
// One slip, or one habit, is not enough for that.
func StartsElsewhere(p report.Problem) bool {
	const leastCauses = 2
	causes := 0
	for _, f := range p.Findings {
		isAtStart := f.Spot != nil && f.Spot.Row <= 1
		if f.Verdict == report.Wrong && (isAtStart || f.Mistake == miscopiedGiven) {
			causes++
		}
	}
	return causes >= leastCauses && !hasFoothold(p)
}
