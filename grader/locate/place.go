// Package locate finds a student's work on a recurrence by its numbers, with labels as the lesser evidence.
// docs/architecture.md explains how.
package locate

import (
	"stepcheck/grader/sheet"
)

// Place is where a cell is among all of a student's sheets, or how far one place is from another.
type Place struct {
	Sheet, Row, Col int
	// Part counts from 1 the numbers in a cell that holds several.
	Part int
}

// Address is the place on its sheet.
func (p Place) Address() sheet.Address { return sheet.Address{Row: p.Row, Col: p.Col} }

func (p Place) plus(q Place) Place {
	return Place{p.Sheet + q.Sheet, p.Row + q.Row, p.Col + q.Col, p.Part + q.Part}
}

func (p Place) minus(q Place) Place { return p.plus(q.times(-1)) }

func (p Place) times(n int) Place { return Place{p.Sheet * n, p.Row * n, p.Col * n, p.Part * n} }

// whole is the cell that a part is in.
func (p Place) whole() Place { return Place{Sheet: p.Sheet, Row: p.Row, Col: p.Col} }

// compare gives the order in which people read.
func (p Place) compare(q Place) int {
	switch {
	case p.Sheet != q.Sheet:
		return p.Sheet - q.Sheet
	case p.Row != q.Row:
		return p.Row - q.Row
	case p.Col != q.Col:
		return p.Col - q.Col
	}
	return p.Part - q.Part
}

// axis is the way that a run goes.
type axis int

const (
	down axis = iota
	across
	throughSheets
)

// axisOf returns the one axis that a stride goes forward along.
func axisOf(stride Place) (axis, bool) {
	for _, a := range []axis{down, across, throughSheets} {
		if n := a.line(stride); n > 0 && stride == a.step(n) {
			return a, true
		}
	}
	return down, false
}

// step is n lines along the axis.
func (a axis) step(n int) Place {
	return [...]Place{down: {Row: n}, across: {Col: n}, throughSheets: {Sheet: n}}[a]
}

// line is how far along the axis a place is.
func (a axis) line(p Place) int {
	return [...]int{down: p.Row, across: p.Col, throughSheets: p.Sheet}[a]
}

// other is the axis along one line of a table.
func (a axis) other() axis {
	if a == across {
		return down
	}
	return across
}
