// Package calculate works out a spreadsheet's formulas: those with no saved value, and a student's with other
// references. Where it is not sure to agree with a spreadsheet, it gives no value.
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

// Unsaved is a formula with no saved value. An array formula fills more than one cell.
type Unsaved struct {
	Sheet   *sheet.Sheet
	Cells   sheet.Range
	IsArray bool
}

// calculator works each formula once, when it is first needed.
type calculator struct {
	book *sheet.Book
	// waiting has the formula that fills each cell, until work on it begins.
	waiting map[Cell]*Unsaved
	// change is set while a formula is worked with other references.
	change     Change
	operations int
	depth      int
}

// All gives each formula's cells their values, where it safely can. Those cells must be Uncalculated.
func All(book *sheet.Book, formulas []Unsaved) {
	if len(formulas) > MaxFormulas {
		return
	}
	c := &calculator{book: book, waiting: map[Cell]*Unsaved{}}
	for i, f := range formulas {
		for cell := range c.cellsIn(f.Sheet, f.Cells) {
			c.waiting[Cell{f.Sheet, cell.At}] = &formulas[i]
		}
	}
	for _, f := range formulas {
		c.work(Cell{f.Sheet, f.Cells.From})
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
func (c *calculator) work(p Cell) {
	f := c.waiting[p]
	if f == nil || !c.spend(0) {
		return
	}
	text := f.Sheet.Cell(f.Cells.From).Formula.Text()
	c.spend(len(text))
	for cell := range c.cellsIn(f.Sheet, f.Cells) {
		delete(c.waiting, Cell{f.Sheet, cell.At})
		if text != "" {
			cell.Text = "=" + text
		}
	}
	if c.waiting[p] != nil || text == "" || len(text) > maxFormulaLen {
		return
	}
	result := c.evaluate(c.parse(Cell{f.Sheet, f.Cells.From}, text), f.IsArray)
	for cell := range c.cellsIn(f.Sheet, f.Cells) {
		result.at(cell.At.Row-f.Cells.From.Row, cell.At.Col-f.Cells.From.Col).store(cell)
	}
}

// read returns the values in an area.
func (c *calculator) read(area Area) array {
	on, cells := area.Sheet, area.Range
	rows := cells.To.Row - cells.From.Row + 1
	columns := cells.To.Col - cells.From.Col + 1
	if rows < 1 || columns < 1 || !c.spend(rows*columns) {
		return single(unknown)
	}
	values := array{columns: columns, values: make([]value, rows*columns), isReference: true}
	for cell := range c.cellsIn(on, cells) {
		if cell.Kind == sheet.Uncalculated {
			c.work(Cell{on, cell.At})
		}
		own := &values.values[(cell.At.Row-cells.From.Row)*columns+cell.At.Col-cells.From.Col]
		if redone := c.change.Redone[Cell{on, cell.At}]; redone != nil {
			*own = c.rework(redone)
		} else {
			*own = valueOf(*cell)
		}
	}
	if !c.spend(0) {
		return single(unknown)
	}
	return values
}

// resolve returns what a reference or a name on a sheet stands for, or nil.
func (c *calculator) resolve(text string, on *sheet.Sheet) *Reference {
	c.spend(len(c.book.Names))
	ref := &Reference{Text: text, Area: Area{Sheet: on}}
	if target, isName := c.book.RefersTo(text, on); isName {
		// Without its $ signs, a name means another cell in each place that it is used.
		if strings.Count(target, "$") < 2 {
			return nil
		}
		text = target
	}
	if at := strings.LastIndex(text, "!"); at >= 0 {
		name := strings.ReplaceAll(strings.Trim(text[:at], "='"), "''", "'")
		found := slices.IndexFunc(c.book.Sheets, func(s *sheet.Sheet) bool { return strings.EqualFold(s.Name, name) })
		if found < 0 {
			return nil
		}
		ref.Sheet = c.book.Sheets[found]
		text = text[at+1:]
	}
	var err error
	if ref.Range, err = sheet.ParseRange(text); err != nil {
		return nil
	}
	corner, _, _ := strings.Cut(text, ":")
	ref.ColumnIsFixed = strings.HasPrefix(corner, "$")
	ref.RowIsFixed = strings.LastIndex(corner, "$") > 0
	return ref
}
