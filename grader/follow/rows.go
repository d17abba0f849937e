package follow

import (
	"slices"

	"stepcheck/grader/report"
	"stepcheck/grader/written"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// cell is the one being judged. column is its place in the right recurrence, and at its place in the method's.
type cell struct {
	*Entry
	row, column, at int
	step            *step
	taken, isRepeat bool
}

func (c *cell) mark(verdict report.Verdict) Mark {
	return Mark{Entry: c.Entry, Row: c.row, Column: c.column, IsRepeat: c.isRepeat, Verdict: verdict, Cause: NoCause}
}

func (t *Trail) begin() {
	t.accounts = []*account{newAccount(len(t.method.steps))}
	t.lastRow = -1
}

func (t *Trail) followAll() {
	t.begin()
	t.followRows(t.Work.Rows)
}

func (t *Trail) followRows(rows []Row) {
	for _, row := range rows {
		if !t.Work.Budget.Spend(costOfCell * len(t.method.steps) * len(t.accounts)) {
			return
		}
		if t.lastRow < 0 && row.Index > 0 {
			t.followRow(Row{})
		}
		if row.Index > 0 && !t.HasWorking(row) {
			t.passOver(row)
			continue
		}
		if row.Index > t.lastRow+1 {
			for _, a := range t.accounts {
				t.bridgeTo(a, row)
			}
		}
		t.followRow(row)
	}
}

// passOver marks a row that has nothing to judge. It is bridged with the rows around it.
func (t *Trail) passOver(row Row) {
	for column, entry := range row.Cells {
		if entry != nil && t.Action(row.Index, column) == reference.WorkOut {
			t.markUnwritten(&cell{Entry: entry, row: row.Index, column: column}, t.Value(row.Index, column))
		}
	}
}

func (t *Trail) markUnwritten(c *cell, expected number.Wide) {
	mark := c.mark(report.Missing)
	if c.Kind == written.Unreadable {
		mark.Verdict = report.Unreadable
	}
	mark.Working = &Working{Expected: expected}
	t.Marks = append(t.Marks, mark)
}

func (t *Trail) followRow(row Row) {
	for at := range t.method.steps {
		action := t.method.Action(row.Index, at)
		c := cell{row: row.Index, column: at - t.extra(), at: at, step: &t.method.steps[at]}
		c.taken = action == reference.Take
		var repeats []*Entry
		if column := t.writtenAs(at); column >= 0 && row.Cells != nil {
			c.Entry = row.Cells[column]
			if row.Repeats != nil {
				repeats = row.Repeats[column]
			}
		}
		if action == reference.Skip || c.Entry == nil && !t.method.steps[c.step.slot].feeds {
			continue
		}
		if len(t.accounts) > 1 && t.method.kind(at).IsCarried() {
			t.keepBestAccounts()
		}
		t.followCell(&c)
		if c.Entry != nil && c.Entry == t.screened {
			return
		}
		c.isRepeat = true
		for _, c.Entry = range repeats {
			t.followCell(&c)
		}
	}
	for _, a := range t.accounts {
		a.through = nil
	}
	t.mergeAccounts()
	t.lastRow = row.Index
}

func (t *Trail) followCell(c *cell) {
	t.outcomes = t.outcomes[:0]
	for _, a := range t.accounts {
		t.outcomes = append(t.outcomes, t.outcomeOf(a, c))
	}
	if c.IsWritten() {
		t.judgeCell(c)
	} else {
		t.bridgeCell(c)
	}
}

func (t *Trail) outcomeOf(a *account, c *cell) outcome {
	endsPass := c.row > 0 && c.row%t.RowsPerPass() == 0
	opensNextPass := endsPass && c.Entry != nil && c.Old
	switch {
	case opensNextPass && c.step.reset >= 0:
		return a.evaluate(&t.method.steps[c.step.reset].main)
	case c.isRepeat:
		return a.recall(c.step.slot)
	case !c.taken && a.through != nil && t.followsOnlyTheBridge(c):
		return a.through.recall(c.step.slot)
	case !c.taken:
		return a.evaluate(&c.step.main)
	case t.method.TakesGivens && t.method.kind(c.at) == reference.Given && c.IsWritten():
		return exactly(number.Point(c.Number))
	}
	fixed := t.method.fixed(c.row, c.at)
	exact := written.WithNoise(number.Point(fixed))
	shorter := written.Precision{Decimals: t.Typical.Decimals - 1, Figures: t.Typical.Figures - 1}
	if t.Work.OwnStart && c.row == 0 && !exact.Contains(shorter.Round(fixed, false)) {
		return exactly(t.Typical.Blur(number.Point(fixed)))
	}
	return exactly(exact)
}

// followsOnlyTheBridge reports whether a cell is of the state, and reads none that is written in its own row.
func (t *Trail) followsOnlyTheBridge(c *cell) bool {
	isEarlierState := func(input int) bool { return input < c.at && t.method.kind(input) == reference.State }
	isCarried := t.method.kind(c.at) == reference.State && slices.Contains(t.method.carried, c.step.slot)
	return isCarried && !slices.ContainsFunc(c.step.main.inputs, isEarlierState) && !t.method.TakesGivens
}

// bridgeCell stands in for a cell that is not written, allowing for the rounding that it may have had.
func (t *Trail) bridgeCell(c *cell) {
	column, slot := &t.method.Columns[c.at], c.step.slot
	for i, a := range t.accounts {
		o := t.outcomes[i]
		known := fact{o.tight.Mid(), o.cause, o.bridged}
		switch {
		case c.taken:
			known.shown = t.method.fixed(c.row, c.at)
		case !column.Kind.IsShown():
		case column.Detail:
			o.tight = t.Typical.Blur(o.tight)
			o.loose = t.Typical.Blur(o.loose)
		default:
			o.tight = t.Typical.Blur(o.tight)
			o.loose = t.coarsest.Blur(o.loose)
			known.bridged = true
		}
		a.tight[slot] = o.tight
		a.loose[slot] = o.loose
		a.facts[slot] = known
	}
	if c.Entry != nil && !c.taken {
		t.markUnwritten(c, t.outcomes[0].tight.Mid())
	}
}
