package read

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/efp"
	"github.com/xuri/excelize/v2"

	"stepcheck/grader/sheet"
)

// Changes holds what was typed over some cells of a book.
type Changes map[*sheet.Sheet]map[sheet.Address]string

// Mend changes cells as a spreadsheet would, so the formulas that depend on them are worked out again.
// One that cannot safely be is left Uncalculated. It returns every cell that it has set, the emptied ones too.
// The file itself, in Workbook, is not touched.
func Mend(book *sheet.Book, changes Changes) map[*sheet.Sheet][]sheet.Cell {
	c := &calculator{
		scratch: excelize.NewFile(),
		book:    book,
		names:   map[string]string{},
		begun:   map[place]bool{},
		copied:  map[place]bool{},
	}
	defer c.scratch.Close()
	canCalculate := c.addSheets()
	c.addNames()
	trace := tracer{calculator: c, changes: changes, known: map[place]bool{}}
	for s, typed := range changes {
		retype(s, typed, book.Separator == 0)
	}
	stale := trace.staleFormulas()
	for _, p := range stale {
		p.cell().Kind = sheet.Uncalculated
		p.cell().Text = "=" + p.cell().Formula.Text()
	}
	if canCalculate && len(stale) <= maxFormulas && areaOf(book) <= maxGridArea {
		c.workAll(stale)
	}
	if areaOf(book) > maxGridArea {
		book.Workbook = nil
	}
	return trace.setCells(stale)
}

func areaOf(book *sheet.Book) int {
	area := 0
	for _, s := range book.Sheets {
		last := s.Extent().To
		area += last.Row * last.Col
	}
	return area
}

func retype(s *sheet.Sheet, typed map[sheet.Address]string, isWorkbook bool) {
	s.Cells = slices.DeleteFunc(s.Cells, func(cell sheet.Cell) bool {
		_, isRetyped := typed[cell.At]
		return isRetyped
	})
	for at, text := range typed {
		cell := sheet.Cell{At: at, Text: strings.TrimSpace(text)}
		switch {
		case cell.Text == "":
			continue
		case isWorkbook && cell.Text[0] == '=':
			cell.Formula = sheet.NewFormula(cell.Text)
		case isWorkbook && isDecimal(cell.Text):
			cell.Kind = sheet.Stored
		}
		s.Cells = append(s.Cells, cell)
	}
	slices.SortFunc(s.Cells, func(a, b sheet.Cell) int { return a.At.Compare(b.At) })
}

func isDecimal(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil && strings.Trim(text, "0123456789+-.eE") == ""
}

// workAll leaves the rest Uncalculated if excelize panics, as it can on a malformed formula.
func (c *calculator) workAll(formulas []place) {
	defer func() { _ = recover() }()
	for _, p := range formulas {
		c.work(p)
	}
}

// tracer finds the formulas that depend on some changes.
type tracer struct {
	*calculator
	changes Changes
	known   map[place]bool
	visited int
}

func (t *tracer) staleFormulas() []place {
	var stale []place
	for _, s := range t.book.Sheets {
		for _, cell := range s.Cells {
			if p := (place{s, cell.At}); !cell.Formula.IsZero() && t.isAffected(p) {
				stale = append(stale, p)
			}
		}
	}
	return stale
}

func (t *tracer) isAffected(p place) bool {
	if _, isChanged := t.changes[p.sheet][p.at]; isChanged {
		return true
	}
	cell := p.cell()
	if cell == nil || cell.Formula.IsZero() {
		return false
	}
	if _, isKnown := t.known[p]; !isKnown {
		t.known[p] = false // which ends a circle
		t.known[p] = t.readsAChange(p.sheet, cell.Formula.Text())
	}
	return t.known[p]
}

// indirectFunctions read cells that they do not name.
var indirectFunctions = []string{"INDIRECT", "OFFSET"}

// readsAChange is true where it cannot tell, since a value that is out of date would be marked wrong.
func (t *tracer) readsAChange(on *sheet.Sheet, formula string) bool {
	parser := efp.ExcelParser()
	return slices.ContainsFunc(parser.Parse(formula), func(token efp.Token) bool {
		if token.TSubType == efp.TokenSubTypeRange {
			source, cells, found := t.resolve(on, token.TValue)
			return !found || t.holdsAChange(source, cells)
		}
		return token.TType == efp.TokenTypeFunction && slices.Contains(indirectFunctions, strings.ToUpper(token.TValue))
	})
}

func (t *tracer) holdsAChange(s *sheet.Sheet, cells sheet.Range) bool {
	for row := cells.From.Row; row <= cells.To.Row; row++ {
		for col := cells.From.Col; col <= cells.To.Col; col++ {
			t.visited++
			if t.visited > maxReferences || t.isAffected(place{s, sheet.Address{Row: row, Col: col}}) {
				return true
			}
		}
	}
	return false
}

func (t *tracer) setCells(stale []place) map[*sheet.Sheet][]sheet.Cell {
	set := map[*sheet.Sheet][]sheet.Cell{}
	for s, typed := range t.changes {
		for _, at := range slices.SortedFunc(maps.Keys(typed), sheet.Address.Compare) {
			if cell := s.Cell(at); cell.Formula.IsZero() {
				set[s] = append(set[s], cell)
			}
		}
	}
	for _, p := range stale {
		set[p.sheet] = append(set[p.sheet], *p.cell())
	}
	return set
}
