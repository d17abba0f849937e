package follow

import (
	"cmp"
	"slices"

	"stepcheck/grader/report"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// explanation is a variant, with the faulty cells that it reproduces.
type explanation struct {
	*variant
	marks []int
	sharp bool // chance is unlikely to have reproduced one of the wrong ones
	close int  // how many cells it pins down to a small part of their step
	// breaks counts the accepted cells that would be wrong under it.
	breaks int
	// brokenRows are the rows that hold those cells.
	brokenRows []int
	// carriedFrom gives, for each of marks, the wrong cell that it is worked from under the variant, or nil.
	carriedFrom map[int]*Entry
}

func (j *judge) explain(variants []*variant) []explanation {
	open := j.open()
	var explanations []explanation
	for _, v := range variants {
		if !slices.ContainsFunc(open[:min(len(open), maxScreened)], func(i int) bool { return j.screen(v, &j.marks[i]) }) {
			continue
		}
		if len(j.work.Rows) > longTable && len(open) > longTable && !j.explainsMuchOfTheStart(v, open[0]) {
			continue
		}
		other := j.under(v)
		other.marks = make([]Mark, 0, cap(j.marks))
		other.followAll()
		explanations = append(explanations, j.compare(other))
	}
	slices.SortStableFunc(explanations, func(a, b explanation) int {
		return cmp.Or(a.breaks-b.breaks, indexOfMistake(a.mistake.ID)-indexOfMistake(b.mistake.ID))
	})
	return explanations
}

// longTable is where following every variant to the end gets slow.
const longTable = 200

// explainsMuchOfTheStart tells a habit from chance, in the rows just after the first wrong cell of a long and mostly wrong table.
func (j *judge) explainsMuchOfTheStart(v *variant, first int) bool {
	const rowsTried, leastExplained = 40, 5
	other := j.under(v)
	other.work = j.work.Head(slices.IndexFunc(j.work.Rows, func(row Row) bool { return row.Index == j.marks[first].Row }) + rowsTried)
	other.followAll()
	e := j.compare(other)
	return len(e.marks) >= leastExplained && len(e.marks) > e.breaks
}

// screen tries a variant on one wrong cell, from the nearest row that it can start at.
func (j *judge) screen(v *variant, m *Mark) bool {
	rows := j.work.Rows
	last, _ := slices.BinarySearchFunc(rows, m.Row, func(row Row, index int) int { return row.Index - index })
	isContiguous := m.Row <= 1 || last > 0 && rows[last-1].Index == m.Row-1
	bearsOnCell := func(at int) bool {
		column := at - len(v.method.Columns) + len(j.Table.Columns)
		return column == m.Column || column < 0 || !j.shown[column]
	}
	if v.touches != nil && isContiguous && !slices.ContainsFunc(v.touches, bearsOnCell) {
		return false
	}
	other, before := j.under(v), m.Row
	other.screened, other.marks = m.Entry, j.spareMarks[:0]
	if other.extra() > 0 && m.Row > 0 {
		before -= j.Table.PointOf(m.Row)
	}
	first := last - 1
	for first >= 0 && (rows[first].Index >= before || !j.hasWorking(rows[first])) {
		first--
	}
	other.readings, other.lastRow = []*reading{newReading(len(v.method.steps))}, -1
	switch {
	case v.fromStart && first > 0:
		return false
	case first >= 0 && rows[first].Index > 0 && (m.Row > byHandRows || !j.hidesVelocity()):
		other.trust(rows[first])
	default:
		first = -1
	}
	other.followRows(rows[first+1 : last+1])
	j.spareMarks = other.marks
	return slices.ContainsFunc(other.marks, func(o Mark) bool { return o.Entry == m.Entry && o.Verdict.Accepted() })
}

// hidesVelocity reports whether a row alone is too little to go on from.
func (j *judge) hidesVelocity() bool {
	return slices.ContainsFunc(j.Table.With(reference.RoleVelocity), func(at int) bool { return !j.shown[at] })
}

// trust starts from a row as it is written, with the key's value for a weight or velocity that is not.
func (j *judge) trust(row Row) {
	r := j.readings[0]
	for at := j.extra(); at < len(j.method.steps); at++ {
		s, column := &j.method.steps[at], j.columnOf(at)
		value := j.typical.Blur(number.Point(j.Key(row.Index, column)))
		switch entry, role := j.entryFor(row.Cells, column), j.method.role(at); {
		case entry != nil && entry.IsNumber():
			value = entry.Interval(j.least)
		case !j.Table.PerPoint() && role != reference.RoleWeight && role != reference.RoleVelocity:
			value = j.typical.Blur(s.main.run(r.tight))
		}
		r.set(s.slot, value, value.Mid(), noCause)
	}
	j.lastRow = row.Index
}

// compare finds the faulty cells that follow under another method, and the sound ones that do not.
func (j *judge) compare(other *judge) explanation {
	e := explanation{variant: other.variant, carriedFrom: map[int]*Entry{}}
	under := make(map[*Entry]*Mark, len(other.marks))
	for i := range other.marks {
		under[other.marks[i].Entry], e.close = &other.marks[i], e.close+btoi(other.marks[i].isClose)
	}
	var still []int
	for i, m := range j.marks {
		switch o := under[m.Entry]; {
		case o == nil:
		case m.Verdict.Accepted() && o.Verdict == report.Wrong:
			e.breaks, e.brokenRows = e.breaks+1, append(e.brokenRows, m.Row)
		case !m.isFaulty() || !o.Verdict.Accepted():
		case j.standsStill(i):
			still = append(still, i)
		case slices.ContainsFunc(j.around(i), func(partner Mark) bool { return other.isUnswapped(m, partner, under[partner.Entry]) }):
		default:
			if e.marks = append(e.marks, i); o.Cause != noCause {
				e.carriedFrom[i] = other.marks[o.Cause].Entry
			}
			doubt := m.span.Width().Add(m.Interval(j.least).Width())
			e.sharp = e.sharp || m.Verdict == report.Wrong && !o.Early && doubt.Scale(10).Less(m.Number.Sub(m.Expected).Abs())
		}
	}
	// Among the steps that a habit explains, some may be too small to show, and at the end it may come to rest.
	if len(still) > 0 && (len(e.marks) > 2*len(still) || e.breaks == 0 && e.close > 1 && len(e.marks) >= leastMoves) {
		e.marks = slices.Sorted(slices.Values(append(e.marks, still...)))
	}
	return e
}

// isUnswapped reports whether the cell that m would have changed places with is wrong there. Any Pred
// would pass for a Loss without this, since y − Pred = Loss also says that y − Loss = Pred.
func (j *judge) isUnswapped(m, partner Mark, swapped *Mark) bool {
	column, isSwapped := j.swap[m.Column]
	return isSwapped && partner.Row == m.Row && partner.Column == column && swapped != nil && swapped.Verdict == report.Wrong
}

// around returns the marks near one, which include all of its row.
func (j *judge) around(i int) []Mark {
	return j.marks[max(0, i-len(j.Table.Columns)):min(len(j.marks), i+len(j.Table.Columns))]
}

// standsStill reports whether a weight, like all in its row, merely repeats the one above it. That is no habit.
func (j *judge) standsStill(i int) bool {
	isWeight := func(m Mark) bool {
		return j.Table.Columns[m.Column].Role == reference.RoleWeight && !m.Echo && m.Row > 0
	}
	moves := func(m Mark) bool {
		isAtStart := m.Number.IsZero() && !m.Old && j.Table.Start[j.Table.Columns[m.Column].Index].IsZero()
		return m.Row == j.marks[i].Row && m.IsNumber() && !isAtStart && (m.Working == nil || m.Number != m.before)
	}
	return isWeight(j.marks[i]) && !slices.ContainsFunc(j.around(i), func(m Mark) bool { return isWeight(m) && moves(m) })
}
