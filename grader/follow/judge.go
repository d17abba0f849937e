package follow

import (
	"slices"

	"stepcheck/grader/report"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

const maxReadings = 8

// judge walks down one table.
type judge struct {
	*Reference
	*variant // the method that the work is followed under; the right one, unless a mistake is being tried
	work     Work
	marking  problems.Marking
	shown    []bool
	// least is what the problem asks for, typical and finest what the student
	// writes, and coarsest the least that the student might have worked with unseen.
	least, typical, finest, coarsest written.Precision
	// miscopied is how roughly the student may have gone on from a cell that they wrote down wrongly.
	miscopied written.Precision

	// coarseZero is what a 0 stands for in a table that has too few decimals throughout, and is otherwise only 0.
	coarseZero number.Interval

	readings   []*reading
	outcomes   []outcome // of the current cell, by reading
	scratch    []number.Interval
	spareMarks []Mark
	forks      int
	lastRow    int
	// screened is the one cell that matters, in a quick look at whether a variant is worth following through.
	screened *Entry
	// mayBeHabit is set where a mistake that reproduces a lone slip would fit all the other cells too.
	mayBeHabit bool
	marks      []Mark
}

func newJudge(r *Reference, work Work, marking problems.Marking) *judge {
	j := &judge{
		Reference: r, variant: &variant{method: r.machine}, work: work, marking: marking,
		shown: make([]bool, len(r.Table.Columns)), least: written.Least(marking),
	}
	const sampleSize = 400
	values, exact, entries := make([]written.Value, 0, 80), make([]written.Value, 0, 20), 0
	for _, row := range work.Rows {
		for column, entry := range row.Cells {
			if entry == nil {
				continue
			}
			j.shown[column], entries = j.shown[column] || entry.isWritten(), entries+1
			switch {
			case r.Table.Action(row.Index, column) != reference.WorkOut || len(values) >= sampleSize || !entry.IsNumber():
			case row.Index <= r.Table.LastRow() && isNear(number.Point(entry.Number), r.Key(row.Index, column), 1e-12):
				exact = append(exact, entry.Value)
			default:
				values = append(values, entry.Value)
			}
		}
	}
	j.marks = make([]Mark, 0, entries)
	// A value that is short because it is exact says nothing of how the student rounds.
	all := slices.Concat(values, exact)
	if j.typical, j.finest = written.Evident(all, j.least); len(values) > 0 {
		j.typical, _ = written.Evident(values, j.least)
	}
	j.miscopied, j.coarseZero = j.least, written.CoarseZero(all, j.least)
	const unseenDigits = 2
	j.coarsest = written.Precision{
		Decimals: max(j.least.Decimals, j.typical.Decimals-unseenDigits),
		Figures:  max(j.least.Figures, j.typical.Figures-unseenDigits-1),
	}
	return j
}

// under returns a fresh judge of the same work under another method.
func (j *judge) under(v *variant) *judge {
	other := *j
	other.variant, other.marks, other.forks, other.outcomes = v, nil, 0, j.outcomes[:0]
	return &other
}

func (j *judge) isGiven(m Mark) bool { return j.Table.Action(m.Row, m.Column) == reference.Take }

func (j *judge) followAll() {
	j.readings, j.lastRow = []*reading{newReading(len(j.method.steps))}, -1
	j.followRows(j.work.Rows)
}

func (j *judge) followRows(rows []Row) {
	for _, row := range rows {
		if !j.work.Budget.Spend(costOfCell * len(j.method.steps) * len(j.readings)) {
			return
		}
		if j.lastRow < 0 && row.Index > 0 {
			j.followRow(Row{})
		}
		if row.Index > 0 && !j.hasWorking(row) {
			j.passOver(row)
			continue
		}
		if row.Index > j.lastRow+1 {
			for _, r := range j.readings {
				j.bridgeRows(r, j.lastRow+1, row.Index)
			}
		}
		j.followRow(row)
	}
}

func (j *judge) hasWorking(row Row) bool {
	for column, entry := range row.Cells {
		if entry.isWritten() && j.Table.Columns[column].Role != reference.RoleGiven {
			return true
		}
	}
	return false
}

// passOver marks a row that has nothing to judge. It is bridged with the rows around it.
func (j *judge) passOver(row Row) {
	for column, entry := range row.Cells {
		if entry != nil && j.Table.Action(row.Index, column) == reference.WorkOut {
			j.markUnwritten(entry, row.Index, column, j.Key(row.Index, column))
		}
	}
}

func (j *judge) markUnwritten(entry *Entry, row, column int, expected number.Wide) {
	verdict := report.Missing
	if entry.Kind == written.Unreadable {
		verdict = report.Unreadable
	}
	j.marks = append(j.marks, Mark{Entry: entry, Row: row, Column: column, Verdict: verdict, Cause: noCause, Working: &Working{Expected: expected}})
}

func (j *judge) followRow(row Row) {
	for at := range j.method.steps {
		action, column := j.method.Action(row.Index, at), j.columnOf(at)
		entry := j.entryFor(row.Cells, column)
		if action == reference.Skip || entry == nil && !j.method.steps[j.method.steps[at].slot].feeds {
			continue
		}
		c := cell{Entry: entry, row: row.Index, column: column, at: at, step: &j.method.steps[at], taken: action == reference.Take}
		j.outcomes = j.outcomes[:0]
		for _, r := range j.readings {
			j.outcomes = append(j.outcomes, j.outcomeOf(r, &c))
		}
		if entry.isWritten() {
			j.judgeCell(&c)
		} else {
			j.bridgeCell(&c)
		}
		if entry != nil && entry == j.screened {
			return
		}
	}
	for at := range j.method.steps {
		if echo := j.entryFor(row.Echoes, j.columnOf(at)); echo.isWritten() {
			c := cell{Entry: echo, row: row.Index, column: j.columnOf(at), at: at, step: &j.method.steps[at], echo: true}
			j.outcomes = j.outcomes[:0]
			for _, r := range j.readings {
				j.outcomes = append(j.outcomes, j.outcomeOf(r, &c))
			}
			j.judgeCell(&c)
		}
	}
	j.mergeReadings()
	j.lastRow = row.Index
}

// cell is the one being judged. column is its place in the right table, and at its place in the method's.
type cell struct {
	*Entry
	row, column, at int
	step            *step
	taken, echo     bool
}

func (j *judge) outcomeOf(r *reading, c *cell) outcome {
	switch role := j.method.role(c.at); {
	case c.Entry != nil && c.Old && c.step.reset >= 0 && c.row > 0 && c.row%j.Table.RowsPerPass() == 0:
		return r.evaluate(&j.method.steps[c.step.reset].main)
	case c.echo:
		return r.recall(c.step.slot)
	case !c.taken:
		return r.evaluate(&c.step.main)
	case role == reference.RoleGiven && j.takesGivens && c.isWritten():
		return exactly(number.Point(c.Number))
	}
	fixed := j.method.fixed(c.row, c.at)
	shorter := written.Precision{Decimals: j.typical.Decimals - 1, Figures: j.typical.Figures - 1}
	if j.work.OwnStart && c.row == 0 && !written.WithNoise(number.Point(fixed)).Contains(shorter.Round(fixed, false)) {
		return exactly(j.typical.Blur(number.Point(fixed)))
	}
	return exactly(written.WithNoise(number.Point(fixed)))
}

// bridgeCell stands in for a cell that is not written, allowing for the rounding that it may have had.
func (j *judge) bridgeCell(c *cell) {
	role := j.method.role(c.at)
	for i, r := range j.readings {
		o := j.outcomes[i]
		r.tight[c.step.slot], r.loose[c.step.slot] = o.tight, o.loose
		r.facts[c.step.slot] = fact{o.tight.Mid(), o.cause, o.bridged}
		switch {
		case c.taken:
			r.facts[c.step.slot].shown = j.method.fixed(c.row, c.at)
		case role == reference.RoleAtPass:
		case role == reference.RoleResidual: // few students write these, so their absence is no gap
			r.tight[c.step.slot], r.loose[c.step.slot] = j.typical.Blur(o.tight), j.typical.Blur(o.loose)
		default:
			r.tight[c.step.slot], r.loose[c.step.slot] = j.typical.Blur(o.tight), j.coarsest.Blur(o.loose)
			r.facts[c.step.slot].bridged = true
		}
	}
	if c.Entry != nil && !c.taken {
		j.markUnwritten(c.Entry, c.row, c.column, j.outcomes[0].tight.Mid())
	}
}

func (j *judge) mergeReadings() {
	for i := len(j.readings) - 1; i > 0; i-- {
		if slices.ContainsFunc(j.readings[:i], func(r *reading) bool { return r.absorb(j.readings[i], j.method.state) }) {
			j.readings = slices.Delete(j.readings, i, i+1)
		}
	}
}

// farFromKey is how far off a value is before a wide interval no longer vouches for it.
const farFromKey = 0.05

func (j *judge) hasDrifted(m Mark) bool {
	if m.Row != j.Table.LastRow() || j.Table.Columns[m.Column].Role != reference.RoleWeight || m.Verdict != report.Correct || !m.IsNumber() {
		return false
	}
	return !isNear(m.Interval(j.least), j.Key(m.Row, m.Column), farFromKey)
}

func isNear(i number.Interval, value number.Wide, share float64) bool {
	return i.Meets(number.Point(value).Widen(value.Abs().Scale(share)))
}
