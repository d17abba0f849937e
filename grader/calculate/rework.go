package calculate

import (
	"math"

	"stepcheck/grader/sheet"
)

// Workbook works a book's formulas again with other references, to explain wrong values. It never decides one.
// It is not safe for concurrent use.
type Workbook struct {
	calculator calculator
	formulas   map[Cell]*Formula
}

// Open prepares to read a book's formulas.
func Open(book *sheet.Book) *Workbook {
	return &Workbook{calculator: calculator{book: book}, formulas: map[Cell]*Formula{}}
}

// Formula returns a cell's formula, or nil where it has none that can be read.
func (b *Workbook) Formula(at Cell) *Formula {
	f, isRead := b.formulas[at]
	if isRead {
		return f
	}
	if written := at.Sheet.Cell(at.Address).Formula; !written.IsZero() {
		f = b.calculator.parse(at, written.Text())
	}
	b.formulas[at] = f
	return f
}

// Change is a way of working a formula again.
type Change struct {
	// Pointing gives some references other areas.
	Pointing map[*Reference]Area
	// Redone holds the formulas that are worked again too, where their saved values would otherwise be read.
	Redone map[Cell]*Formula
}

// Value works a formula out from the saved values of the cells that it reads.
// It is NaN where that gives no number, and once the allowance of work is spent.
func (b *Workbook) Value(f *Formula, change Change) float64 {
	b.calculator.change = change
	if result := b.calculator.rework(f); result.isArithmetic() {
		return result.number
	}
	return math.NaN()
}

// rework takes any formula for an array formula, since a saved value does not say which it was.
func (c *calculator) rework(f *Formula) value {
	const deepest = 64 // a changed reference may lead round in a circle
	if c.depth > deepest || !c.spend(len(f.tokens)) {
		return unknown
	}
	return c.evaluate(f, true).at(0, 0)
}
