package score

import (
	"slices"

	"stepcheck/grader/follow"
	"stepcheck/grader/mistake"
	"stepcheck/grader/report"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// row is how one row bears on the score. Its marks are Marks[from:to].
type row struct {
	index, from, to int
	// keyMoves and moves say whether the state differs from the row before by more than a rounding unit.
	keyMoves, moves bool
	repeats         bool // the state is that of the row before, after something has gone wrong
	still           bool // and the key moves, and rounding is not why
	incomplete      bool // it holds an unreadable cell, or lacks one that is required
}

// scorer works out one table's score.
type scorer struct {
	*mistake.Diagnosis
	rows []row
	// explained holds the wrong cells that belong to a habit, or repeat a slip.
	explained map[int]bool
	// needsWholeRows is set where a cell holds only if its whole row does.
	needsWholeRows bool
}

func (s *scorer) findRows() {
	state := s.OfKind(reference.State)
	last := make([]number.Wide, len(s.Columns))
	for _, at := range state {
		last[at] = s.Value(0, at)
	}
	lastIndex, hasStrayed := 0, false
	for i := 0; i < len(s.Marks); {
		r, filled := row{index: s.Marks[i].Row, from: i}, 0
		for ; i < len(s.Marks) && s.Marks[i].Row == r.index; i++ {
			m := s.Marks[i]
			isOff := m.Verdict == report.Wrong || m.Verdict == report.Imprecise
			hasStrayed = hasStrayed || isOff && s.Feeds(m.Column)
			r.incomplete = r.incomplete || s.leavesAGap(m)
			if m.IsWritten() && !m.IsRepeat && s.KindOf(m) == reference.State {
				r.moves = r.moves || !m.IsNumber() || m.Number != last[m.Column] && r.index > 0
				last[m.Column] = m.Number
				filled++
			}
		}
		r.to = i
		r.keyMoves = slices.ContainsFunc(state, func(at int) bool { return s.keyMoves(at, lastIndex, r.index) })
		r.repeats = hasStrayed && !r.moves && filled == len(state)
		s.rows = append(s.rows, r)
		lastIndex = r.index
	}
}

func (s *scorer) leavesAGap(m follow.Mark) bool {
	return m.Verdict.NeedsPerson() || m.Verdict == report.Missing && (m.Row == s.LastRow() || !s.Work.OwnStart)
}

// float32Steps is the relative change that a run in 32-bit floats may fail to show.
const float32Steps = 4e-6

func (s *scorer) keyMoves(column, from, to int) bool {
	before, now := s.Value(from, column), s.Value(to, column)
	unit := s.Finest.Unit(now).Max(now.Abs().Scale(float32Steps))
	return !now.IsFinite() || unit.Less(now.Sub(before).Abs())
}

// findStandstills passes over a brief pause that follows from the student's own cells, as at the turn
// of an oscillation, and over the rest that a run comes to after some sound steps.
func (s *scorer) findStandstills() {
	const mostPausedRows, rowsForEachPaused = 2, 4
	longestPause := min(mostPausedRows, len(s.rows)/rowsForEachPaused)
	for from := 0; from < len(s.rows); from++ {
		to := from
		for to < len(s.rows) && s.rows[to].repeats {
			to++
		}
		if to > from && !s.comesToRest(from, to) {
			for i := from; i < to; i++ {
				r := &s.rows[i]
				r.still = r.keyMoves && !s.beginsAgain(*r) && (to-from > longestPause || s.isUnexplained(*r))
			}
		}
		from = to
	}
}

func (s *scorer) comesToRest(from, to int) bool {
	first := from - mistake.LeastMoves
	if first < 0 || slices.ContainsFunc(s.rows[first:from], func(r row) bool { return !r.moves }) {
		return false
	}
	for i := s.rows[first].from; i < s.rows[to-1].to; i++ {
		if m := s.Marks[i]; m.IsFaulty() && !s.explained[i] && s.Feeds(m.Column) {
			return false
		}
	}
	return true
}

// beginsAgain spots a pass that sets out from the start once more, and so ends where the one before it did.
func (s *scorer) beginsAgain(r row) bool {
	return s.explained[r.from] && s.Names[r.from] != nil && s.Names[r.from].ID == reference.StateReset
}

// isUnexplained reports whether a row has a fault, other than steps that another parameter makes too small to show.
func (s *scorer) isUnexplained(r row) bool {
	for i := r.from; i < r.to; i++ {
		isOfParameter := func(p reference.Parameter) bool { return p.Mistake == s.Names[i].ID }
		if s.Names[i] != nil && slices.ContainsFunc(s.Parameters, isOfParameter) {
			return false
		}
	}
	return slices.ContainsFunc(s.Marks[r.from:r.to], follow.Mark.IsFaulty)
}

// showsOnlyItsEnds reports whether a run has only its start and its limit, which could be had without running it.
func (s *scorer) showsOnlyItsEnds() bool {
	return s.Work.OwnStart && !slices.ContainsFunc(s.Marks, func(m follow.Mark) bool {
		if m.Row == 0 || !m.IsNumber() || s.KindOf(m) != reference.State {
			return false
		}
		now := s.Value(m.Row, m.Column)
		stillToGo := now.Sub(s.Value(m.Row-1, m.Column)).Abs().Scale(float64(m.Row))
		return m.Row <= follow.ByHandRows || s.Finest.Unit(now).Less(stillToGo)
	})
}

// whyTrivial says why a run shows nothing, or returns "".
func (s *scorer) whyTrivial() string {
	if s.Points != nil || len(s.rows) == 0 {
		return ""
	}
	leavesStart := func(at int) bool { return s.Value(1, at) != s.Value(0, at) }
	switch {
	case !slices.ContainsFunc(s.OfKind(reference.State), leavesStart):
		return s.WhyStill
	case s.Work.OwnStart && (len(s.rows) < 2 || s.rows[len(s.rows)-1].index < 2):
		return "one step is not a run"
	case !slices.ContainsFunc(s.rows, func(r row) bool { return r.moves || r.keyMoves }):
		return "its steps are too small to show in the digits written"
	}
	return ""
}
