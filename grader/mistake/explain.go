package mistake

import (
	"cmp"
	"slices"

	"stepcheck/grader/follow"
	"stepcheck/grader/report"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// explanation is a variant, with the faulty cells that it reproduces.
type explanation struct {
	*variant
	marks []int
	// bits says, for each of marks, how unlikely it is that chance reproduced the cell.
	bits map[int]float64
	// breaks counts the accepted cells that would be wrong under it, and brokenRows lists their rows.
	breaks     int
	brokenRows []int
	// unexplained counts the cells that are still wrong under it, in the columns of marks.
	unexplained int
	// carriedFrom gives, for each of marks, the wrong cell that it is worked from under the variant, or nil.
	carriedFrom map[int]*follow.Entry
}

func (e *explanation) explains(mark int) bool {
	_, found := slices.BinarySearch(e.marks, mark)
	return found
}

const (
	// maxScreened is how many wrong cells each variant is tried on before it is given up.
	maxScreened = 12
	// longTable is where following every variant to the end gets slow.
	longTable = 200
)

func (d *diagnoser) explain(variants []*variant) []explanation {
	open := d.open()
	isLong := len(d.Work.Rows) > longTable && len(open) > longTable
	screened := d.byRow(open[:min(len(open), maxScreened)])
	var explanations []explanation
	for _, v := range variants {
		passes := func(row []*follow.Mark) bool { return d.screen(v, row) }
		if !slices.ContainsFunc(screened, passes) {
			continue
		}
		if !isLong || d.explainsMuchOfTheStart(v, open[0]) {
			explanations = append(explanations, d.compare(v))
		}
	}
	slices.SortStableFunc(explanations, func(a, b explanation) int {
		byRank := rank(d.Recurrence, a.mistake) - rank(d.Recurrence, b.mistake)
		return cmp.Or(a.breaks-b.breaks, a.freeValues()-b.freeValues(), byRank)
	})
	return explanations
}

// until returns the diagnoser of the table's first rows alone.
func (d *diagnoser) until(lastRow int) *diagnoser {
	return &diagnoser{Diagnosis: Diagnosis{Trail: d.Until(lastRow), Names: d.Names}}
}

// explainsMuchOfTheStart tells a habit from chance, in the rows after the first wrong cell of a long table.
func (d *diagnoser) explainsMuchOfTheStart(v *variant, first int) bool {
	const rowsTried, leastExplained = 40, 5
	position, _ := d.Work.Find(d.Marks[first].Row)
	last := d.Work.Rows[min(position+rowsTried, len(d.Work.Rows))-1]
	e := d.until(last.Index).compare(v)
	return len(e.marks) >= leastExplained && len(e.marks) > e.breaks
}

func (d *diagnoser) byRow(marks []int) [][]*follow.Mark {
	var rows [][]*follow.Mark
	for k, i := range marks {
		if k == 0 || d.Marks[i].Row != d.Marks[marks[k-1]].Row {
			rows = append(rows, nil)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], &d.Marks[i])
	}
	return rows
}

// screen tries a variant on some wrong cells of a row, unless it changes nothing that they are worked from unseen.
func (d *diagnoser) screen(v *variant, wrong []*follow.Mark) bool {
	bearsOnThem := func(at int) bool {
		column := at - len(v.Columns) + len(d.Columns)
		isInColumn := func(m *follow.Mark) bool { return m.Column == column }
		return column < 0 || !d.Shows[column] || slices.ContainsFunc(wrong, isInColumn)
	}
	row := wrong[0].Row
	followsWrittenRow := row <= 1 || d.Work.Has(row-1)
	if v.touches != nil && followsWrittenRow && !slices.ContainsFunc(v.touches, bearsOnThem) {
		return false
	}
	return d.Screen(v.Method, wrong, v.fromStart)
}

// compare finds the faulty cells that follow under a variant, and the sound ones that do not.
func (d *diagnoser) compare(v *variant) explanation {
	e := explanation{variant: v, carriedFrom: map[int]*follow.Entry{}, bits: map[int]float64{}}
	other := d.Under(v.Method)
	under := make(map[*follow.Entry]*follow.Mark, len(other.Marks))
	for i := range other.Marks {
		o := &other.Marks[i]
		under[o.Entry] = o
		// A right given has no mark of its own, but still speaks against a variant that would make it wrong.
		isWrongGiven := o.Verdict == report.Wrong && d.KindOf(*o) == reference.Given
		if isWrongGiven && o.Interval(d.Least).Contains(d.Value(o.Row, o.Column)) {
			e.breaks++
			e.brokenRows = append(e.brokenRows, o.Row)
		}
	}
	var still []int
	for i, m := range d.Marks {
		switch o := under[m.Entry]; {
		case o == nil:
		case m.Verdict.Accepted() && o.Verdict == report.Wrong:
			e.breaks++
			e.brokenRows = append(e.brokenRows, m.Row)
		case !m.IsFaulty() || !o.Verdict.Accepted():
		case d.standsStill(i) && !v.mistake.Foreseen:
			still = append(still, i)
		case !d.isHalfASwap(v, i, under):
			e.marks = append(e.marks, i)
			if o.Cause != follow.NoCause {
				e.carriedFrom[i] = other.Marks[o.Cause].Entry
			}
			e.bits[i] = surprise(m, o)
		}
	}
	if v.fromStart && !goesOnFromItsStart(other) {
		clear(e.bits)
	}
	slices.Sort(e.brokenRows)
	e.unexplained = d.leftWrong(e.marks, under)
	// Among the steps that a habit explains, some may be too small to show, and at the end it may come to rest.
	cameToRest := e.breaks == 0 && e.isBeyondChance() && len(e.marks) >= LeastMoves
	if len(still) > 0 && (len(e.marks) > 2*len(still) || cameToRest) {
		e.marks = slices.Sorted(slices.Values(append(e.marks, still...)))
	}
	return e
}

// goesOnFromItsStart reports whether most of the first step follows. Any start that is written fits itself.
func goesOnFromItsStart(t *follow.Trail) bool {
	net, firstStep := 0, -1
	for _, m := range t.Marks {
		if !m.IsNumber() || t.IsTaken(m) {
			continue
		}
		if firstStep < 0 && t.KindOf(m) == reference.State {
			firstStep = m.Row
		}
		if firstStep >= 0 && m.Row > firstStep {
			break
		}
		if net--; m.Follows() {
			net += 2
		}
	}
	return net > 0
}

func (d *diagnoser) leftWrong(explained []int, under map[*follow.Entry]*follow.Mark) int {
	isTouched := make([]bool, len(d.Columns))
	for _, i := range explained {
		isTouched[d.Marks[i].Column] = true
	}
	left := 0
	for i, m := range d.Marks {
		if o := under[m.Entry]; isTouched[m.Column] && m.IsFaulty() && d.Names[i] == nil && o != nil && o.IsFaulty() {
			left++
		}
	}
	return left
}

// LeastMoves is how many steps show that a run has come to rest by its own work.
const LeastMoves = 3

// isHalfASwap reports whether the cell that a mark would have changed places with is wrong there.
// Without this, any a would pass for the b of a + b = c.
func (d *diagnoser) isHalfASwap(v *variant, i int, under map[*follow.Entry]*follow.Mark) bool {
	column, isSwapped := v.Swap[d.Marks[i].Column]
	return isSwapped && slices.ContainsFunc(d.rowOf(i), func(partner follow.Mark) bool {
		swapped := under[partner.Entry]
		return partner.Column == column && swapped != nil && swapped.Verdict == report.Wrong
	})
}

// rowOf returns the marks in the same row as one.
func (d *Diagnosis) rowOf(i int) []follow.Mark {
	from, to := i, i
	for from > 0 && d.Marks[from-1].Row == d.Marks[i].Row {
		from--
	}
	for to < len(d.Marks) && d.Marks[to].Row == d.Marks[i].Row {
		to++
	}
	return d.Marks[from:to]
}

// standsStill reports whether a value of the state, like all in its row, repeats the one above. That is no habit.
func (d *diagnoser) standsStill(i int) bool {
	isState := func(m follow.Mark) bool { return d.KindOf(m) == reference.State && !m.IsRepeat && m.Row > 0 }
	moves := func(m follow.Mark) bool {
		if !isState(m) || !m.IsNumber() {
			return false
		}
		isAtStart := m.Number.IsZero() && !m.Old && d.Columns[m.Column].Start.IsZero()
		return !isAtStart && (m.Working == nil || m.Number != d.writtenAbove(i, m))
	}
	return isState(d.Marks[i]) && !slices.ContainsFunc(d.rowOf(i), moves)
}

// writtenAbove returns the last number in a mark's column, before the row of the mark at i.
func (d *diagnoser) writtenAbove(i int, m follow.Mark) number.Wide {
	for _, above := range slices.Backward(d.Marks[:i]) {
		if above.Column == m.Column && above.Row < m.Row && above.IsNumber() {
			return above.Number
		}
	}
	return m.Before
}
