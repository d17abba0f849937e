package locate

import (
	"math"
	"slices"

	"stepcheck/reference"
)

// Cells that stand on no stride are found one by one: the last state under a table, or all of a single step.

const (
	// The longest runs whose state, and whose working, are looked for cell by cell.
	looseRows        = 30
	looseWorkingRows = 2
)

type cellOf struct{ row, column int }

// looseSearch fills in what one reading lacks.
type looseSearch struct {
	*Search
	*Reading
	grain  grain
	placed map[cellOf]Place
	bits   float64
}

func (s *Search) looseSearch(r *Reading, g grain) *looseSearch {
	l := &looseSearch{Search: s, Reading: r, grain: g, placed: map[cellOf]Place{}}
	for _, f := range r.Finds {
		if f.isNumber() {
			l.placed[cellOf{f.Row, f.Column}] = f.Place
		}
	}
	return l
}

func (l *looseSearch) firstRow() int {
	if l.Model.LastRow() > looseRows {
		return l.Model.LastRow()
	}
	return 0
}

// wanted lists the cells to look for, in the order that they are worked.
func (l *looseSearch) wanted(withWorking bool) []cellOf {
	m := l.Model
	var cells []cellOf
	for row := l.firstRow(); row <= m.LastRow(); row++ {
		for column := range m.Columns {
			_, isPlaced := l.placed[cellOf{row, column}]
			isWanted := m.kind(column) == reference.State || withWorking && m.kind(column).IsShown()
			if isWanted && !isPlaced && m.Action(row, column) == reference.WorkOut {
				cells = append(cells, cellOf{row, column})
			}
		}
	}
	return cells
}

func (l *looseSearch) take(at cellOf, cell *Cell, multiple float64) {
	l.Finds = slices.DeleteFunc(l.Finds, func(f Find) bool { return f.Row == at.row && f.Column == at.column })
	l.Finds = append(l.Finds, Find{Cell: cell, Row: at.row, Column: at.column, Multiple: multiple})
	sortFinds(l.Finds)
	l.placed[at] = cell.Place
	l.used.set(cell, true)
}

// run looks by value, then in line with what is found, then by label. Each find may make later cells follow.
func (l *looseSearch) run(withWorking bool) {
	const mostRounds = 4
	for range mostRounds {
		wanted := l.wanted(withWorking)
		if len(wanted) == 0 || l.Model.LastRow() > farthestRow {
			return
		}
		t := l.expect(l.firstRow(), l.Model.LastRow(), l.grain, true)
		for _, at := range wanted {
			l.findByValue(at, t, []float64{1})
		}
		for _, at := range l.wanted(withWorking) {
			l.findByValue(at, t, l.Model.Columns[at.column].Multiples)
		}
		for _, at := range l.wanted(withWorking) {
			l.findInLine(at)
		}
		l.findByLabel(l.wanted(withWorking))
		if len(l.wanted(withWorking)) == len(wanted) {
			return
		}
	}
}

func (l *looseSearch) findByValue(at cellOf, t *targets, multiples []float64) {
	want := t.at(at.row, at.column)
	for _, multiple := range multiples {
		needed := leastBits + float64(oneIf(multiple != 1))*math.Log2(float64(len(multiples)+1))
		for _, h := range l.hits(t, want, multiple, l.isUnused) {
			if h.bits >= max(needed, l.chanceOf(h, multiple*want.mid, t)) {
				l.take(at, h.Cell, multiple)
				l.bits += h.bits
				l.Fitting++
				return
			}
		}
	}
}

// chanceOf returns the bits that a hit must have to be no coincidence.
func (l *looseSearch) chanceOf(h hit, wanted float64, t *targets) float64 {
	switch {
	case l.Model.data[sizeOf(h.value)] && sizeOf(h.value) != sizeOf(wanted):
		return math.Inf(1)
	case math.Abs(h.value-wanted) <= keyDrift*t.least.unit(h.Cell):
		// A number that is right in all its digits is no chance even where the step is small.
		return l.chance() - max(0, bitsPerFigure*float64(h.Figures)-h.bits)
	case l.Frame != nil:
		return l.chance() + margin/2
	}
	return l.chance()
}

func (l *looseSearch) findInLine(at cellOf) {
	family, places := l.Model.family(at.column), map[int]Place{}
	multiple := 1.0
	for _, f := range l.Finds {
		if f.Row == at.row && f.isNumber() && slices.Contains(family, f.Column) {
			places[f.Column] = f.Place
			multiple = f.Multiple
		}
	}
	for column, place := range inLine(family, places) {
		if cell := l.at(place); column == at.column && cell.isNumber() && l.isUnused(cell) {
			l.take(at, cell, multiple)
		}
	}
}

// findByLabel takes a number beside the problem's own name for a cell of the last step.
func (l *looseSearch) findByLabel(wanted []cellOf) {
	if len(wanted) == 0 || len(l.Finds) == 0 {
		return
	}
	cells := l.onSheet(l.Finds[len(l.Finds)-1].Sheet)
	for i := range cells {
		cell := &cells[i]
		if !cell.isNumber() || !l.isUnused(cell) {
			continue
		}
		found := l.Model.lexicon().read(l.nameOf(cell))
		for _, column := range found.columns {
			at, isOfLastStep := l.lastOf(column, found.age)
			_, isPlaced := l.placed[at]
			if isOfLastStep && !isPlaced && slices.Contains(wanted, at) && (found.isOwn || l.feeds(at, cell)) {
				l.take(at, cell, 1)
				break
			}
		}
	}
}

// lastOf returns the cell of the last step that a label may mean, where there is no doubt about its row.
func (l *looseSearch) lastOf(column int, aged age) (at cellOf, isClear bool) {
	m := l.Model
	if m.kind(column) == reference.Working && m.LastRow() == 1 {
		return cellOf{m.FirstRow(), column}, !m.Columns[column].Detail
	}
	return cellOf{m.LastRow(), column}, m.kind(column) == reference.State && aged == after
}

// feeds reports whether a later cell follows from a number, though the number itself does not follow.
func (l *looseSearch) feeds(at cellOf, cell *Cell) bool {
	with := *l.Reading
	with.Finds = append(slices.Clone(l.Finds), Find{Cell: cell, Row: at.row, Column: at.column, Multiple: 1})
	sortFinds(with.Finds)
	return with.merit() >= l.merit()
}

// nameOf returns the words that introduce a number: in its own cell, or to its left.
func (ix *Index) nameOf(cell *Cell) string {
	if whole := ix.at(cell.whole()); cell.name != "" {
		return firstWord(whole.Text) + " " + cell.name
	} else if whole.isWords {
		return whole.Text
	}
	if left := ix.at(cell.whole().minus(across.step(1))); left.isLabel() {
		return left.Text
	}
	return ""
}

func firstWord(text string) string {
	for i, r := range text {
		if r == ' ' || r == ':' {
			return text[:i]
		}
	}
	return text
}

// looseReading finds a run that has no stride at all, or returns nil.
func (s *Search) looseReading(m *Model) *Reading {
	if m.AnyStart || m.AnyLength {
		return nil
	}
	r := &Reading{Model: m}
	l := s.looseSearch(r, grain{})
	l.run(m.LastRow() <= looseWorkingRows)
	if l.bits < s.chance()+2*margin || !r.reaches(m.LastRow()) {
		for _, cell := range r.Work() {
			s.used.set(cell, false)
		}
		return nil
	}
	r.Anchored = true
	r.Complete = true
	return r
}
