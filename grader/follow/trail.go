package follow

import (
	"slices"

	"stepcheck/grader/report"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// Trail is a table that has been followed down under one method.
type Trail struct {
	*Key
	Work    Work
	Marking problems.Marking
	Marks   []Mark
	// Shows says, by column, whether any of it is written.
	Shows []bool
	Precisions

	// method is the right one, unless a mistake is being tried.
	method   *Method
	accounts []*account
	outcomes []outcome // of the current cell, by account
	scratch  []number.Interval
	forks    int
	lastRow  int
	// screened is the one cell that matters, in a quick look at whether a method is worth following through.
	screened *Entry
}

// Follow judges work by the right method.
func (k *Key) Follow(work Work, marking problems.Marking) *Trail {
	t := &Trail{Key: k, Work: work, Marking: marking, Shows: make([]bool, len(k.Columns)), method: k.right}
	entries := 0
	for _, row := range work.Rows {
		for column, entry := range row.Cells {
			if entry.IsWritten() {
				t.Shows[column] = true
				entries++
			}
		}
	}
	t.Precisions = k.precisionsOf(work, written.Least(marking))
	t.Marks = make([]Mark, 0, entries)
	t.followAll()
	t.uncheckLoose()
	return t
}

// Under follows the same work by another method.
func (t *Trail) Under(method *Method) *Trail {
	other := t.blank(method)
	other.Marks = make([]Mark, 0, len(t.Marks))
	other.followAll()
	return other
}

// Strictly follows the work again, without room for a rough value after a cell that was miscopied.
func (t *Trail) Strictly() *Trail {
	other := t.blank(t.method)
	other.miscopied = t.Finest
	other.followAll()
	return other
}

// Bare follows the same work without its working.
func (t *Trail) Bare() *Trail {
	work := t.Work
	work.Rows = slices.Clone(work.Rows)
	for i, row := range work.Rows {
		cells := make([]*Entry, len(row.Cells))
		for _, at := range t.OfKind(reference.Given, reference.State) {
			cells[at] = row.Cells[at]
		}
		work.Rows[i] = Row{Index: row.Index, Cells: cells}
	}
	return t.Follow(work, t.Marking)
}

// Until returns the trail as far as a row, which is cheap enough to need no budget.
func (t *Trail) Until(lastRow int) *Trail {
	head := *t
	head.Work.Budget = nil
	rows, _ := t.Work.Find(lastRow + 1)
	head.Work.Rows = t.Work.Rows[:rows]
	if end := slices.IndexFunc(t.Marks, func(m Mark) bool { return m.Row > lastRow }); end >= 0 {
		head.Marks = t.Marks[:end:end]
	}
	return &head
}

// Count returns how many cells have a verdict.
func (t *Trail) Count(verdict report.Verdict) int {
	count := 0
	for i := range t.Marks {
		if t.Marks[i].Verdict == verdict {
			count++
		}
	}
	return count
}

// KindOf returns the kind of a mark's column.
func (t *Trail) KindOf(m Mark) reference.Kind { return t.Columns[m.Column].Kind }

// IsTaken reports whether a cell is a given or a start, which is copied and not worked.
func (t *Trail) IsTaken(m Mark) bool { return t.Action(m.Row, m.Column) == reference.Take }

// HasWorking reports whether a row holds anything but givens.
func (t *Trail) HasWorking(row Row) bool {
	for column, entry := range row.Cells {
		if entry.IsWritten() && t.Columns[column].Kind != reference.Given {
			return true
		}
	}
	return false
}

// HidesMemory reports whether a row alone is too little to go on from.
func (t *Trail) HidesMemory() bool {
	for at := range t.Columns {
		if t.Columns[at].Kind == reference.Memory && !t.Shows[at] {
			return true
		}
	}
	return false
}

// Final returns what the student's last state stands for, or nil where the table stops short.
func (t *Trail) Final() []number.Interval {
	var state []number.Interval
	for _, at := range t.OfKind(reference.State) {
		isLast := func(m Mark) bool { return m.Row == t.LastRow() && m.Column == at && m.IsNumber() }
		i := slices.IndexFunc(t.Marks, isLast)
		if i < 0 {
			return nil
		}
		state = append(state, t.Marks[i].Passed)
	}
	return state
}

// HasDrifted reports whether honest rounding has left the last state far from the key.
func (t *Trail) HasDrifted() bool {
	return slices.ContainsFunc(t.Marks, func(m Mark) bool {
		isFinal := m.Row == t.LastRow() && t.KindOf(m) == reference.State && m.IsNumber()
		isAccepted := isFinal && m.Verdict == report.Correct
		return isAccepted && !isNear(m.Interval(t.Least), t.Value(m.Row, m.Column), farFromKey)
	})
}

// farFromKey is how far off a value is before a wide interval no longer vouches for it.
const farFromKey = 0.05

func isNear(i number.Interval, value number.Wide, share float64) bool {
	return i.Meets(number.Point(value).Widen(value.Abs().Scale(share)))
}

// blank returns a trail of the same work that has not been followed yet.
func (t *Trail) blank(method *Method) *Trail {
	other := *t
	other.method = method
	other.Marks = nil
	other.forks = 0
	other.outcomes = t.outcomes[:0]
	other.accounts = nil
	return &other
}

func (t *Trail) isMistaken() bool { return t.method != t.right }

// extra is how many columns the method has before those of the right recurrence.
func (t *Trail) extra() int { return len(t.method.Columns) - len(t.Columns) }

// writtenAs returns the student's column for one of the method's, or a negative number.
func (t *Trail) writtenAs(at int) int {
	column := at - t.extra()
	if other, swapped := t.method.Swap[column]; swapped {
		return other
	}
	return column
}
