// Package calculate works out the formulas that a script wrote and no spreadsheet has opened, so that they have no
// saved value. Where it is not sure to agree with a spreadsheet, it leaves the cell uncalculated.
package calculate

import (
	"iter"
	"slices"
	"strings"

	"stepcheck/grader/sheet"
)

// Past these limits, the file must be opened in a spreadsheet and saved.
const (
	MaxFormulas   = 10_000
	maxOperations = 5_000_000
	maxDepth      = 30_000 // of operands inside each other, through all the cells that a formula waits for
	maxFormulaLen = 1000
)

// Formula is one with no saved value. An array formula fills more than one cell.
type Formula struct {
	Sheet   *sheet.Sheet
	Cells   sheet.Range
	IsArray bool
}

// place is an address on one sheet.
type place struct {
	sheet *sheet.Sheet
	at    sheet.Address
}

// calculator works each formula once, when it is first needed.
type calculator struct {
	book *sheet.Book
	// waiting has the formula that fills each cell, until work on it begins.
	waiting    map[place]*Formula
	operations int
	depth      int
}

// All gives each formula's cells their values, where it safely can. Those cells must be Uncalculated.
func All(book *sheet.Book, formulas []Formula) {
	if len(formulas) > MaxFormulas {
		return
	}
	c := &calculator{book: book, waiting: map[place]*Formula{}}
	for i, f := range formulas {
		for cell := range c.cellsIn(f.Sheet, f.Cells) {
			c.waiting[place{f.Sheet, cell.At}] = &formulas[i]
		}
	}
	for _, f := range formulas {
		c.work(place{f.Sheet, f.Cells.From})
	}
}

// cellsIn yields the cells of a range that are not empty, as long as the allowance lasts.
func (c *calculator) cellsIn(s *sheet.Sheet, cells sheet.Range) iter.Seq[*sheet.Cell] {
	return func(yield func(*sheet.Cell) bool) {
		i, _ := s.Index(cells.From)
		for ; i < len(s.Cells) && s.Cells[i].At.Compare(cells.To) <= 0 && c.spend(1); i++ {
			if cells.Holds(s.Cells[i].At) && !yield(&s.Cells[i]) {
				return
			}
		}
	}
}

func (c *calculator) spend(operations int) (isAllowed bool) {
	c.operations += operations
	return c.operations <= maxOperations
}

// work leaves a cell Uncalculated while it is being worked, which ends a circle.
func (c *calculator) work(p place) {
	f := c.waiting[p]
	if f == nil || !c.spend(0) {
		return
	}
	text := f.Sheet.Cell(f.Cells.From).Formula.Text()
	c.spend(len(text))
	for cell := range c.cellsIn(f.Sheet, f.Cells) {
		delete(c.waiting, place{f.Sheet, cell.At})
		if text != "" {
			cell.Text = "=" + text
		}
	}
	if c.waiting[p] != nil || text == "" || len(text) > maxFormulaLen {
		return
	}
	result := c.evaluate(text, f.Sheet, f.IsArray)
	for cell := range c.cellsIn(f.Sheet, f.Cells) {
		result.at(cell.At.Row-f.Cells.From.Row, cell.At.Col-f.Cells.From.Col).store(cell)
	}
}

// read returns the values that a reference or a name on a sheet stands for.
func (c *calculator) read(reference string, on *sheet.Sheet) array {
	on, cells, found := c.resolve(reference, on)
	rows := cells.To.Row - cells.From.Row + 1
	columns := cells.To.Col - cells.From.Col + 1
	if !found || !c.spend(rows*columns) {
		return single(unknown)
	}
	values := array{columns: columns, values: make([]value, rows*columns), isReference: true}
	for cell := range c.cellsIn(on, cells) {
		if cell.Kind == sheet.Uncalculated {
			c.work(place{on, cell.At})
		}
		values.values[(cell.At.Row-cells.From.Row)*columns+cell.At.Col-cells.From.Col] = valueOf(*cell)
	}
	if !c.spend(0) {
		return single(unknown)
	}
	return values
}

func (c *calculator) resolve(reference string, on *sheet.Sheet) (*sheet.Sheet, sheet.Range, bool) {
	c.spend(len(c.book.Names))
	if target, isName := c.book.RefersTo(reference, on); isName {
		// Without its $ signs, a name means another cell in each place that it is used.
		if strings.Count(target, "$") < 2 {
			return nil, sheet.Range{}, false
		}
		reference = target
	}
	if at := strings.LastIndex(reference, "!"); at >= 0 {
		name := strings.ReplaceAll(strings.Trim(reference[:at], "='"), "''", "'")
		found := slices.IndexFunc(c.book.Sheets, func(s *sheet.Sheet) bool { return strings.EqualFold(s.Name, name) })
		if found < 0 {
			return nil, sheet.Range{}, false
		}
		on = c.book.Sheets[found]
		reference = reference[at+1:]
	}
	cells, err := sheet.ParseRange(reference)
	return on, cells, err == nil
}
