package read

import (
	"slices"
	"strings"

	"stepcheck/grader/calculate"
	"stepcheck/grader/sheet"
)

// unknownFormula is the text of an Uncalculated cell until its formula is written out.
const unknownFormula = "=…"

// savedValues keeps track of the formulas that may have to be worked out.
type savedValues struct {
	lacking []calculate.Unsaved
	zeroes  []calculate.Unsaved
	arrays  []calculate.Unsaved // those that fill several cells, and have a saved value in the first
	// hasOthers is set where some formula has a saved value other than 0.
	hasOthers bool
}

func (s *savedValues) note(formula calculate.Unsaved, saved string, isLacking bool) {
	switch {
	case isLacking:
		s.lacking = append(s.lacking, formula)
	case formula.Cells.From != formula.Cells.To:
		s.arrays = append(s.arrays, formula)
		s.hasOthers = s.hasOthers || strings.TrimSpace(saved) != "0"
	case strings.TrimSpace(saved) == "0":
		s.zeroes = append(s.zeroes, formula)
	default:
		s.hasOthers = true
	}
}

// workOut calculates what has no saved value. Some libraries save 0 for every formula, and ask to be recalculated.
func (s *savedValues) workOut(book *sheet.Book, asksToRecalculate bool) *sheet.Refusal {
	formulas := s.lacking
	if asksToRecalculate && !s.hasOthers {
		formulas = append(formulas, s.zeroes...)
	}
	for _, array := range s.arrays {
		if asksToRecalculate && isPadded(array) {
			formulas = append(formulas, array)
		}
	}
	if len(formulas) == 0 {
		return nil
	}
	if refusal := markUncalculated(book, formulas); refusal != nil {
		return refusal
	}
	calculate.All(book, formulas)
	for _, page := range book.Sheets {
		page.Cells = slices.DeleteFunc(page.Cells, func(c sheet.Cell) bool { return c.Text == "" })
	}
	return nil
}

// isPadded reports whether the first few cells after an array formula's own have nothing but 0.
func isPadded(array calculate.Unsaved) bool {
	const lookedAt = 8
	first := array.Cells.From
	for row := first.Row; row <= min(array.Cells.To.Row, first.Row+lookedAt); row++ {
		for col := first.Col; col <= min(array.Cells.To.Col, first.Col+lookedAt); col++ {
			at := sheet.Address{Row: row, Col: col}
			if text := array.Sheet.Cell(at).Text; at != first && text != "" && text != "0" {
				return false
			}
		}
	}
	return true
}

// markUncalculated covers all the cells of an array formula, which a library leaves out or pads with zeros.
func markUncalculated(book *sheet.Book, formulas []calculate.Unsaved) *sheet.Refusal {
	absent := map[*sheet.Sheet][]sheet.Cell{}
	covered := 0
	for _, f := range formulas {
		covered += (f.Cells.To.Row - f.Cells.From.Row + 1) * (f.Cells.To.Col - f.Cells.From.Col + 1)
		if covered > sheet.MaxCells {
			return errTooManyCells
		}
		for row := f.Cells.From.Row; row <= f.Cells.To.Row; row++ {
			for col := f.Cells.From.Col; col <= f.Cells.To.Col; col++ {
				at := sheet.Address{Row: row, Col: col}
				cell := sheet.Cell{At: at, Text: unknownFormula, Kind: sheet.Uncalculated}
				if i, found := f.Sheet.Index(cell.At); found {
					cell.Formula = f.Sheet.Cells[i].Formula
					f.Sheet.Cells[i] = cell
				} else {
					absent[f.Sheet] = append(absent[f.Sheet], cell)
				}
			}
		}
	}
	for page, cells := range absent {
		page.Cells = inReadingOrder(append(page.Cells, cells...))
	}
	if book.Cells() > sheet.MaxCells {
		return errTooManyCells
	}
	return nil
}

// inReadingOrder keeps the first of any cells that have one address.
func inReadingOrder(cells []sheet.Cell) []sheet.Cell {
	byAddress := func(a, b sheet.Cell) int { return a.At.Compare(b.At) }
	if !slices.IsSortedFunc(cells, byAddress) {
		slices.SortStableFunc(cells, byAddress)
	}
	return slices.CompactFunc(cells, func(a, b sheet.Cell) bool { return a.At == b.At })
}
