// Package score turns the causes of a table's wrong cells into its share of the marks.
package score

import (
	"fmt"
	"slices"

	"stepcheck/grader/mistake"
	"stepcheck/grader/report"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
)

// Score is coverage × (1 − deductions), with what is needed to show that.
type Score struct {
	// Cells counts those of the student's layout that matter, and Judged those of them that were judged.
	Cells, Judged int
	StillRows     int // rows that are not covered because they stand still
	NotNumbers    int // cells that are not covered because they hold NaN where the key does not
	Deductions    []Deduction
	// Holding counts the judged cells that are right, carried, or explained by a named habit. Credit needs them.
	Holding int
	// Trivial says why a run earns nothing.
	Trivial string
	// OnlyEnds is set where the cells are unchecked because no row shows the run still moving.
	OnlyEnds bool
	// noun is the word for a value of the state.
	noun string
}

// Deduction is Count times a share of the marks.
type Deduction struct {
	For   string
	Count int
	Share float64
}

// Deduct takes a share for something that is not a cell of the table.
func (s *Score) Deduct(what string, share float64) {
	s.Deductions = append(s.Deductions, Deduction{For: what, Count: 1, Share: share})
}

// Value returns the score, from 0 to 1.
func (s Score) Value() float64 { return min(s.uncapped(), s.cap()) }

// cap is the share of the cells that hold.
func (s Score) cap() float64 { return float64(s.Holding) / float64(max(1, s.Cells)) }

// Coverage is the share of the cells that were judged.
func (s Score) Coverage() float64 { return float64(s.Judged) / float64(max(1, s.Cells)) }

func (s Score) uncapped() float64 {
	if s.Trivial != "" {
		return 0
	}
	return s.Coverage() * max(0, 1-s.Lost())
}

// Lost is the sum of the deductions.
func (s Score) Lost() float64 {
	lost := 0.0
	for _, d := range s.Deductions {
		lost += float64(d.Count) * d.Share
	}
	return lost
}

// shortTable is the most rows over points that all count, whether or not the key moves in them.
const shortTable = 20

// Of scores a table. It leaves to a person the cells of a run that shows only its ends.
func Of(d *mistake.Diagnosis) Score {
	s := &scorer{Diagnosis: d, explained: map[int]bool{}}
	score := Score{Deductions: s.deductions(), OnlyEnds: s.showsOnlyItsEnds(), noun: d.Noun}
	for i, m := range d.Marks {
		if score.OnlyEnds && m.Row > 0 && m.Verdict.Accepted() {
			d.Marks[i].Verdict = report.Unchecked
		}
	}
	for _, cause := range d.Causes {
		for k, i := range cause.Marks {
			s.explained[i] = cause.Charge != reference.Slip || k > 0 && !cause.IsGathered
		}
	}
	s.findRows()
	s.findStandstills()
	s.needsWholeRows = s.looksGuessed()
	s.count(&score)
	score.Trivial = s.whyTrivial()
	return score
}

// count tallies the cells of the rows that matter.
func (s *scorer) count(score *Score) {
	isShort := s.Points != nil && s.LastRow() <= shortTable
	everyRowCounts := isShort || s.EveryRow || !slices.ContainsFunc(s.rows, func(r row) bool { return r.keyMoves })
	for _, r := range s.rows {
		if matters := r.keyMoves || r.index == 0 || r.incomplete; !matters && !everyRowCounts {
			continue
		}
		s.countRow(score, r)
		if r.still {
			score.StillRows++
		}
	}
}

func (s *scorer) countRow(score *Score, r row) {
	hasHabit := slices.ContainsFunc(s.Causes, func(c mistake.Cause) bool { return c.Charge == reference.Method })
	for i := r.from; i < r.to; i++ {
		m := s.Marks[i]
		if m.IsRepeat || s.IsTaken(m) {
			continue
		}
		score.Cells++
		switch {
		case m.Kind == written.Overflow && m.Verdict == report.Carried && !hasHabit:
			score.NotNumbers++ // a NaN follows from a NaN with no work at all
		case !m.Verdict.Judged() || r.still:
		case s.isUnexplainedAt(i) || s.needsWholeRows && s.hasUnexplained(r):
			score.Judged++
		default:
			score.Judged++
			score.Holding++
		}
	}
}

func (s *scorer) isUnexplainedAt(i int) bool {
	return s.Marks[i].Verdict == report.Wrong && !s.explained[i]
}

func (s *scorer) hasUnexplained(r row) bool {
	for i := r.from; i < r.to; i++ {
		if s.isUnexplainedAt(i) {
			return true
		}
	}
	return false
}

// looksGuessed reports whether a table has no working, and unexplained wrong cells in every column and most rows.
// Some of its other cells will then be near enough by chance.
func (s *scorer) looksGuessed() bool {
	isSound := slices.Clone(s.Shows)
	for _, at := range s.OfKind(reference.Given) {
		isSound[at] = false
	}
	for i, m := range s.Marks {
		if s.isUnexplainedAt(i) && s.KindOf(m) == reference.State {
			isSound[m.Column] = false
		}
	}
	faulty := slices.DeleteFunc(slices.Clone(s.rows), func(r row) bool { return !s.hasUnexplained(r) })
	return !slices.Contains(isSound, true) && 2*len(faulty) > len(s.rows)
}

func (s *scorer) deductions() []Deduction {
	var deductions []Deduction
	slips := 0
	for _, cause := range s.Causes {
		share := CostOf(cause, s.Marking)
		switch {
		case cause.IsGathered:
			quantity := s.Columns[s.Marks[cause.Marks[0]].Column].Quantity
			many := fmt.Sprintf("%d wrong cells among %s", len(cause.Marks), quantity)
			deductions = append(deductions, Deduction{many, 1, share})
		case cause.Charge == reference.Slip:
			slips++
		default:
			deductions = append(deductions, Deduction{"a habit (“" + cause.Mistake.Title + "”)", 1, share})
		}
	}
	if slips > 0 {
		deductions = append(deductions, Deduction{report.Count(slips, "slip"), slips, s.Marking.Slip})
	}
	if s.Count(report.Imprecise) > 0 {
		deductions = append(deductions, Deduction{"too few digits", 1, s.Marking.Imprecise})
	}
	return deductions
}

// CostOf returns the share of a table's marks that a cause takes.
func CostOf(cause mistake.Cause, marking problems.Marking) float64 {
	switch {
	case cause.IsGathered || cause.Charge == reference.Method:
		return marking.Method
	case cause.Charge == reference.Notation:
		return marking.Notation
	}
	return marking.Slip
}
