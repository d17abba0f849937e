package alike

import (
	"cmp"
	"slices"

	"stepcheck/grader/report"
)

// MayBeAnothers reports whether other numbers could account for what a problem of a report has lost.
// They cannot where there is no work, or where right work has a slip or two in it.
func MayBeAnothers(p report.Problem, r *report.Report) bool {
	const mostSlips = 2
	if !p.Attempted {
		return slices.ContainsFunc(r.Unread, func(u report.Unread) bool { return u.Kind != report.UnreadPicture })
	}
	faults := 0
	for _, c := range p.Cells {
		if c.Mistake == miscopiedGiven {
			return true
		} else if !c.Verdict.Accepted() {
			faults++
		}
	}
	return p.Score < 1 && (faults > mostSlips || !hasFoothold(p))
}

// Fit is how well one set of numbers accounts for a student's work on a problem.
type Fit struct {
	score       float64
	hasFoothold bool
	missing     int
	cells       []fitted
}

type fitted struct {
	place           report.Place
	standing, worth int
}

// FitOf keeps enough of a marking to set it against another.
func FitOf(p report.Problem) Fit {
	const mostCells = 200
	fit := Fit{score: p.Score, hasFoothold: hasFoothold(p)}
	for _, c := range p.Cells[:min(len(p.Cells), mostCells)] {
		if c.Verdict == report.Missing {
			fit.missing++
		} else {
			fit.cells = append(fit.cells, fitted{c.Place, standingOf(c), worthOf(c)})
		}
	}
	return fit
}

// IsBetterThan reports whether the work was done with these numbers, and not with those of the other fit.
func (f Fit) IsBetterThan(other Fit) bool {
	// So many digits do not come right by chance.
	const leastDigitsGained = 7
	if f.score <= other.score {
		return false
	}
	before := map[report.Place]int{}
	for _, c := range other.cells {
		before[c.place] = c.standing
	}
	// Right answers to another student's questions leave one's own missing.
	gained := worthOfWords * max(0, other.missing-f.missing)
	for _, c := range f.cells {
		gained += c.worth * cmp.Compare(c.standing, before[c.place])
	}
	return gained >= leastDigitsGained && (f.score == 1 || f.hasFoothold || !other.hasFoothold)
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

// worthOfWords is in digits. Words stand for the numbers of their row, which they are judged with.
const worthOfWords = 2

func worthOf(c report.Cell) int {
	if digits := readDecimal(c.Written).digits; digits > 0 || c.Written == "0" {
		return digits
	}
	return worthOfWords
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
