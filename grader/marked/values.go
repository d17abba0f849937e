package marked

import (
	"cmp"
	"errors"
	"path/filepath"
	"strconv"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/reference/number"
)

// addValues copies the cells of a file that cannot itself be edited.
func (m *marking) addValues(book *sheet.Book) {
	if !book.IsText() {
		m.valuesOnly = append(m.valuesOnly, book.Name)
	}
	for _, s := range book.Sheets {
		name := m.AddSheet(cmp.Or(s.Name, strings.TrimSuffix(filepath.Base(book.Name), filepath.Ext(book.Name))))
		m.names[source{book.Name, s.Name}] = name
		m.notes[name] = notes{}
		m.FitToWidth(name, true)
		m.setWidths(name, s.Cells)
		for _, cell := range s.Cells {
			// excelize fills in the whole grid up to a cell, so strays in far corners are left out.
			if cell.At.Col*s.Cells[len(s.Cells)-1].At.Row <= 2*sheet.MaxCells {
				m.setCell(name, cell)
			}
		}
	}
}

func (m *marking) setWidths(name string, cells []sheet.Cell) {
	const mostSized, narrowest, widest, margin = 30, 8, 40, 2
	var widths [mostSized + 1]int
	for i, cell := range cells {
		endsRow := i+1 == len(cells) || cells[i+1].At.Row != cell.At.Row
		isTitle := endsRow && cell.At.Col == 1 // which may run over the empty cells beside it
		if cell.At.Col <= mostSized && !isTitle {
			widths[cell.At.Col] = max(widths[cell.At.Col], len(cell.Text))
		}
	}
	for col, width := range widths {
		if letters := sheet.ColumnName(col); width > 0 {
			m.Try(m.SetColWidth(name, letters, letters, float64(min(max(width, narrowest), widest)+margin)))
		}
	}
}

// setCell stores a plain decimal as a number, and anything else as text, never as a formula.
func (m *marking) setCell(name string, cell sheet.Cell) {
	value, notFloat := strconv.ParseFloat(cell.Text, 64)
	decimal, notDecimal := number.ParseDecimal(cell.Text)
	underflows := value == 0 && decimal.Digits != ""
	if errors.Join(notFloat, notDecimal) == nil && !underflows {
		m.Try(m.SetCellFloat(name, cell.At.String(), value, -1, 64))
	} else {
		m.Try(m.SetCellStr(name, cell.At.String(), cell.Text))
	}
}
