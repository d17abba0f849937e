package follow

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/report"
	"stepcheck/grader/written"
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
}

// Deduction is Count times a share of the marks.
type Deduction struct {
	For   string
	Count int
	Share float64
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
		fmt.Fprintf(&text, " (not counting %s where the weights should move and do not)", report.Count(s.StillRows, "row"))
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

// shortTable is the most rows of a per-point table that all count, whether or not the key moves in them.
const shortTable = 20

func (j *judge) score(causes []Cause) Score {
	s := Score{Deductions: j.deductions(causes)}
	explained := map[int]bool{}
	for _, cause := range causes {
		for _, i := range cause.Marks {
			explained[i] = len(cause.Marks) > 1 && cause.Charge != Slip || i != cause.Marks[0]
		}
	}
	rows := j.rowFacts()
	j.findStandstills(rows, explained)
	everyRowCounts := j.Table.PerPoint() && j.Table.LastRow() <= shortTable || !slices.ContainsFunc(rows, func(r rowFact) bool { return r.keyMoves })
	hasHabit := slices.ContainsFunc(causes, func(c Cause) bool { return c.Charge == Method })
	counted, faulty := 0, 0
	for _, row := range rows {
		if !everyRowCounts && !row.keyMoves && row.index > 0 && !row.incomplete {
			continue
		}
		isWritten, isFaulty := false, false
		for i := row.from; i < row.to; i++ {
			m := j.marks[i]
			isFaulty = isFaulty || m.Verdict == report.Unchecked || m.Verdict == report.Wrong && !explained[i]
			if m.Echo || j.isGiven(m) {
				continue
			}
			isWritten = isWritten || m.Verdict != report.Missing
			// A NaN follows from a NaN with no work at all.
			if s.Cells++; m.Kind == written.Overflow && m.Verdict == report.Carried && !hasHabit {
				s.NotNumbers, isFaulty = s.NotNumbers+1, true
			} else if m.Verdict.Judged() && !row.still {
				s.Judged++
			}
			if m.Verdict == report.Correct && !row.still {
				s.Correct++
			}
		}
		counted, faulty, s.StillRows = counted+btoi(isWritten), faulty+btoi(isFaulty), s.StillRows+btoi(row.still)
	}
	s.Capped = 2*faulty > counted
	s.Trivial = j.whyTrivial(rows)
	return s
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (j *judge) deductions(causes []Cause) []Deduction {
	var deductions []Deduction
	slips := 0
	for _, cause := range causes {
		switch cause.Charge {
		case Slip:
			slips++
		case Method:
			deductions = append(deductions, Deduction{"the habit " + string(cause.Mistake.ID), 1, j.marking.Method})
		case Notation:
			deductions = append(deductions, Deduction{"the notation " + string(cause.Mistake.ID), 1, j.marking.Notation})
		}
	}
	if slips > 0 {
		deductions = append(deductions, Deduction{report.Count(slips, "slip"), slips, j.marking.Slip})
	}
	if j.count(report.Imprecise) > 0 {
		deductions = append(deductions, Deduction{"too few digits", 1, j.marking.Imprecise})
	}
	return deductions
}
