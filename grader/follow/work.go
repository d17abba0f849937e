// Package follow judges each cell of a table against what the student's own earlier cells imply.
// docs/marking.md gives the rule in words.
package follow

import (
	"slices"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
)

// Entry is one cell of a student's table.
type Entry struct {
	written.Value
	Book  *sheet.Book
	Sheet *sheet.Sheet
	At    sheet.Address // zero where the whole row or column is absent
	Text  string
	// Old marks a value of the state that is written in the next row, as what that row starts from.
	Old bool
}

// IsWritten reports whether there is a number to judge.
func (e *Entry) IsWritten() bool { return e != nil && (e.IsNumber() || e.Kind == written.Overflow) }

// Row is what a student wrote of one row of the recurrence.
type Row struct {
	Index int
	// Cells goes by the recurrence's columns. A nil entry is not asked for, and a blank one is missing.
	Cells []*Entry
	// Repeats holds, by column, the further places where a cell is written. It may be nil.
	Repeats [][]*Entry
}

// Work is a student's table, lined up with the recurrence.
type Work struct {
	Rows []Row // in order
	// OwnStart is set where the student chose the start, and so may have written it rounded.
	OwnStart bool
	Budget   *Budget
}

// Find returns the position in Rows of the row with an index, or of the one after it.
func (w Work) Find(index int) (position int, found bool) {
	return slices.BinarySearchFunc(w.Rows, index, func(row Row, index int) int { return row.Index - index })
}

// Has reports whether a row is in the table. The start always is.
func (w Work) Has(index int) bool {
	_, found := w.Find(index)
	return found || index == 0
}
