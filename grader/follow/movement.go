package follow

import (
	"slices"

	"stepcheck/grader/report"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// rowFact is how one row bears on the score. Its marks are marks[from:to].
type rowFact struct {
	index, from, to int
	// keyMoves and moves say whether some weight differs from the row before by more than a rounding unit.
	keyMoves, moves bool
	repeats         bool // the weights are those of the row before, after something has gone wrong
	still           bool // and the key moves, and rounding is not why
	incomplete      bool // it holds an unreadable cell, or lacks one that is required
}

func (j *judge) rowFacts() []rowFact {
	var rows []rowFact
	weights := j.Table.With(reference.RoleWeight)
	last, lastIndex := make([]number.Wide, len(j.Table.Columns)), 0
	for _, at := range weights {
		last[at] = j.Key(0, at)
	}
	strayed := false
	for i := 0; i < len(j.marks); {
		row, filled := rowFact{index: j.marks[i].Row, from: i}, 0
		for ; i < len(j.marks) && j.marks[i].Row == row.index; i++ {
			m := j.marks[i]
			strayed = strayed || (m.Verdict == report.Wrong || m.Verdict == report.Imprecise) && j.machine.steps[m.Column].feeds
			row.incomplete = row.incomplete || m.Verdict.NeedsPerson() || m.Verdict == report.Missing && (row.index == j.Table.LastRow() || !j.work.OwnStart)
			if m.isWritten() && !m.Echo && slices.Contains(weights, m.Column) {
				row.moves = row.moves || !m.IsNumber() || m.Number != last[m.Column] && row.index > 0
				last[m.Column], filled = m.Number, filled+1
			}
		}
		for _, at := range weights {
			before, now := j.Key(lastIndex, at), j.Key(row.index, at)
			unit := j.finest.Unit(now).Max(now.Abs().Scale(4e-6))
			row.keyMoves = row.keyMoves || !now.IsFinite() || unit.Less(now.Sub(before).Abs())
		}
		row.to, row.repeats = i, strayed && !row.moves && filled == len(weights)
		rows, lastIndex = append(rows, row), row.index
	}
	return rows
}

// leastMoves is how many steps show that a run has come to rest by its own work.
const leastMoves = 3

// findStandstills passes over a brief pause that follows from the student's own cells, as at the turn of an oscillation,
// and over the rest that a run comes to after some sound steps. explained holds the wrong cells that belong to a habit.
func (j *judge) findStandstills(rows []rowFact, explained map[int]bool) {
	isSmallStep := func(m Mark) bool { return m.Mistake != nil && m.Mistake.ID == WrongEta }
	hasSlip := func(row rowFact) bool {
		for i := row.from; i < row.to; i++ {
			if m := j.marks[i]; m.isFaulty() && !explained[i] && j.machine.steps[m.Column].feeds {
				return true
			}
		}
		return false
	}
	longestPause := min(2, len(rows)/4)
	for from, to := 0, 0; from < len(rows); from, to = to+1, to+1 {
		for to < len(rows) && rows[to].repeats {
			to++
		}
		if from >= leastMoves && !slices.ContainsFunc(rows[from-leastMoves:to], hasSlip) &&
			!slices.ContainsFunc(rows[from-leastMoves:from], func(row rowFact) bool { return !row.moves }) {
			continue
		}
		for i := from; i < to; i++ {
			marks := j.marks[rows[i].from:rows[i].to]
			isUnexplained := slices.ContainsFunc(marks, Mark.isFaulty) && !slices.ContainsFunc(marks, isSmallStep)
			// A pass that begins again from the start ends where the one before it did.
			isReset := explained[rows[i].from] && marks[0].Mistake != nil && marks[0].Mistake.ID == WeightsReset
			rows[i].still = rows[i].keyMoves && !isReset && (to-from > longestPause || isUnexplained)
		}
	}
}

// doubtBareEnds leaves to a person a run that shows only its start and its limit, which could be had without running it.
func (j *judge) doubtBareEnds() {
	if !j.work.OwnStart || slices.ContainsFunc(j.marks, j.isOnTheWay) {
		return
	}
	for i, m := range j.marks {
		if m.Row > 0 && m.Verdict.Accepted() {
			j.marks[i].Verdict, j.marks[i].OnlyEnd = report.Unchecked, true
		}
	}
}

// isOnTheWay reports whether a cell is a weight that could not be written down from knowing how the run ends.
func (j *judge) isOnTheWay(m Mark) bool {
	if m.Row == 0 || !m.IsNumber() || j.Table.Columns[m.Column].Role != reference.RoleWeight {
		return false
	}
	now := j.Key(m.Row, m.Column)
	return m.Row <= byHandRows || j.finest.Unit(now).Less(now.Sub(j.Key(m.Row-1, m.Column)).Abs().Scale(float64(m.Row)))
}

// whyTrivial says why a run of the student's own choosing shows nothing, or returns "".
func (j *judge) whyTrivial(rows []rowFact) string {
	atRest := !slices.ContainsFunc(j.Table.With(reference.RoleGradient), func(at int) bool { return !j.Key(0, at).IsZero() })
	switch {
	case j.Table.PerPoint() || len(rows) == 0:
		return ""
	case j.Table.Eta.IsZero():
		return "with η = 0 nothing moves"
	case atRest:
		return "it starts where the gradient is 0, so nothing moves"
	case j.work.OwnStart && (len(rows) < 2 || rows[len(rows)-1].index < 2):
		return "one step is not a run"
	case !slices.ContainsFunc(rows, func(r rowFact) bool { return r.moves || r.keyMoves }):
		return "its steps are too small to show in the digits written"
	}
	return ""
}
