package read

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader/calculate"
	"stepcheck/grader/sheet"
)

// Changes holds what was typed over some cells of a book.
type Changes map[*sheet.Sheet]map[sheet.Address]string

// Mend changes cells as a spreadsheet would, so the formulas that depend on them are worked out again.
// One that cannot safely be is left Uncalculated. It returns every cell that it has set, the emptied ones too.
// The file itself, in Workbook, is not touched.
func Mend(book *sheet.Book, changes Changes) map[*sheet.Sheet][]sheet.Cell {
	changed := map[*sheet.Sheet][]sheet.Address{}
	for s, typed := range changes {
		retype(s, typed, !book.IsText())
		changed[s] = slices.SortedFunc(maps.Keys(typed), sheet.Address.Compare)
	}
	if areaOf(book) > maxGridArea {
		book.Workbook = nil
	}
	affected := calculate.Affected(book, changed)
	_ = markUncalculated(book, affected) // it refuses only for the size of arrays, and these are single cells
	calculate.All(book, affected)

	set := map[*sheet.Sheet][]sheet.Cell{}
	for s, cells := range changed {
		for _, at := range cells {
			if cell := s.Cell(at); cell.Formula.IsZero() {
				set[s] = append(set[s], cell)
			}
		}
	}
	for _, formula := range affected {
		set[formula.Sheet] = append(set[formula.Sheet], formula.Sheet.Cell(formula.Cells.From))
	}
	return set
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
	s.Cells = inReadingOrder(s.Cells)
}

func isDecimal(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil && strings.Trim(text, "0123456789+-.eE") == ""
}
