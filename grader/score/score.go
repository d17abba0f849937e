// Package score turns the causes of a table's wrong cells into its share of the marks.
package score

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/mistake"
	"stepcheck/grader/report"
	"stepcheck/grader/written"
	"stepcheck/reference"
)

// Score is coverage × (1 − deductions), with what is needed to show that.
type Score struct {
	// Cells counts those of the student's layout that matter, and Judged those of them that were judged.
	Cells, Judged int
	StillRows     int // rows that are not covered because they stand still
	NotNumbers    int // cells that are not covered because they hold NaN where the key does not
	Deductions    []Deduction
	// Capped is set where most rows are faulty; the score is then at most the share of Correct cells.
	Capped  bool
	Correct int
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
func (s Score) Value() float64 {
	value := s.uncapped()
	if s.Capped && s.Cells > 0 {
		return min(value, float64(s.Correct)/float64(s.Cells))
	}
	return value
}

func (s Score) uncapped() float64 {
	if s.Trivial != "" || s.Cells == 0 {
		return 0
	}
	return float64(s.Judged) / float64(s.Cells) * max(0, 1-s.Lost())
}

// Lost is the sum of the deductions.
func (s Score) Lost() float64 {
	lost := 0.0
	for _, d := range s.Deductions {
		lost += float64(d.Count) * d.Share
	}
	return lost
}

// Arithmetic shows how Value comes about.
func (s Score) Arithmetic() string {
	if s.Trivial != "" {
		return "0%, because " + s.Trivial
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%d/%d cells judged", s.Judged, s.Cells)
	if s.StillRows > 0 {
		fmt.Fprintf(&text, " (not counting %s where the %ss should move and do not)", report.Count(s.StillRows, "row"), s.noun)
	}
	if s.NotNumbers > 0 {
		fmt.Fprintf(&text, " (not counting %s of NaN or inf)", report.Count(s.NotNumbers, "cell"))
	}
	text.WriteString(" × (100%")
	for _, d := range s.Deductions {
		fmt.Fprintf(&text, " − %s for %s", report.Percent(float64(d.Count)*d.Share), d.For)
	}
	fmt.Fprintf(&text, ") = %s", report.Percent(s.uncapped()))
	if s.Value() < s.uncapped() {
		fmt.Fprintf(&text, "; most rows have a fault, so at most the %d/%d correct cells = %s", s.Correct, s.Cells, report.Percent(s.Value()))
	}
	return text.String()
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
			s.explained[i] = k > 0 || len(cause.Marks) > 1 && cause.Charge != reference.Slip
		}
	}
	s.findRows()
	s.findStandstills()
	s.count(&score)
	score.Trivial = s.whyTrivial()
	return score
}

// count tallies the cells of the rows that matter.
func (s *scorer) count(score *Score) {
	isShort := s.Points != nil && s.LastRow() <= shortTable
	everyRowCounts := isShort || s.EveryRow || !slices.ContainsFunc(s.rows, func(r row) bool { return r.keyMoves })
	begun, faulty := 0, 0
	for _, r := range s.rows {
		if matters := r.keyMoves || r.index == 0 || r.incomplete; !matters && !everyRowCounts {
			continue
		}
		isWritten, isFaulty := s.countRow(score, r)
		if isWritten {
			begun++
		}
		if isFaulty {
			faulty++
		}
		if r.still {
			score.StillRows++
		}
	}
	score.Capped = 2*faulty > begun
}

func (s *scorer) countRow(score *Score, r row) (isWritten, isFaulty bool) {
	hasHabit := slices.ContainsFunc(s.Causes, func(c mistake.Cause) bool { return c.Charge == reference.Method })
	for i := r.from; i < r.to; i++ {
		m := s.Marks[i]
		isFaulty = isFaulty || m.Verdict == report.Unchecked || m.Verdict == report.Wrong && !s.explained[i]
		if m.IsRepeat || s.IsTaken(m) {
			continue
		}
		isWritten = isWritten || m.Verdict != report.Missing
		score.Cells++
		// A NaN follows from a NaN with no work at all.
		if m.Kind == written.Overflow && m.Verdict == report.Carried && !hasHabit {
			score.NotNumbers++
			isFaulty = true
		} else if m.Verdict.Judged() && !r.still {
			score.Judged++
		}
		if m.Verdict == report.Correct && !r.still {
			score.Correct++
		}
	}
	return isWritten, isFaulty
}

func (s *scorer) deductions() []Deduction {
	var deductions []Deduction
	slips := 0
	for _, cause := range s.Causes {
		switch cause.Charge {
		case reference.Slip:
			slips++
		case reference.Method:
			deductions = append(deductions, Deduction{"the habit " + string(cause.Mistake.ID), 1, s.Marking.Method})
		case reference.Notation:
			deductions = append(deductions, Deduction{"the notation " + string(cause.Mistake.ID), 1, s.Marking.Notation})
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
