package follow

import (
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/number"
)

// Screen reports whether a method gives any of some wrong cells of one row, from the nearest row that it can start at.
// A method that differs only in its start is tried only on the first rows.
func (t *Trail) Screen(method *Method, wrong []*Mark, onlyFromStart bool) bool {
	rows, m := t.Work.Rows, wrong[len(wrong)-1]
	last, _ := t.Work.Find(m.Row)
	other := t.blank(method)
	other.screened = m.Entry
	before := m.Row
	if other.extra() > 0 && m.Row > 0 {
		before -= t.PointOf(m.Row)
	}
	first := last - 1
	for first >= 0 && (rows[first].Index >= before || !t.HasWorking(rows[first])) {
		first--
	}
	if onlyFromStart && first > 0 {
		return false
	}
	other.begin()
	canResume := m.Row > ByHandRows || !t.HidesMemory()
	if canResume && first >= 0 && rows[first].Index > 0 {
		other.trust(rows[first])
	} else {
		first = -1
	}
	other.Marks = make([]Mark, 0, 2*len(t.Columns))
	other.followRows(rows[first+1 : last+1])
	return slices.ContainsFunc(other.Marks, func(o Mark) bool {
		return o.Verdict.Accepted() && slices.ContainsFunc(wrong, func(m *Mark) bool { return m.Entry == o.Entry })
	})
}

// trust starts from a row as it is written, with the key's value for any of the state that is not.
func (t *Trail) trust(row Row) {
	a := t.accounts[0]
	for at := t.extra(); at < len(t.method.steps); at++ {
		s := &t.method.steps[at]
		value := t.Typical.Blur(number.Point(t.Value(row.Index, at-t.extra())))
		if entry := row.Cells[t.writtenAs(at)]; entry != nil && entry.IsNumber() {
			value = entry.Interval(t.Least)
		} else if t.StateFirst && t.method.kind(at) == reference.Working {
			value = t.Typical.Blur(s.main.run(a.tight))
		}
		a.set(s.slot, value, value.Mid(), NoCause)
	}
	t.lastRow = row.Index
}
