package read

import (
	"errors"

	"stepcheck/grader/sheet"
	"stepcheck/problems/delimited"
)

// readText reads a table whose cells are parted by commas, tabs or the like.
func readText(file *candidate) (*sheet.Book, *sheet.Refusal) {
	fields, separator, err := delimited.Read(file.content, sheet.MaxCells)
	switch {
	case errors.Is(err, delimited.ErrNotText):
		return nil, refuse(sheet.Unsupported, "this is neither a workbook nor UTF-8 text"+saveAsXLSX)
	case errors.Is(err, delimited.ErrTooLarge):
		return nil, errTooManyCells
	case err != nil:
		return nil, refuse(sheet.Damaged, "the file is damaged: "+err.Error())
	}
	cells := make([]sheet.Cell, len(fields))
	for i, field := range fields {
		cells[i] = sheet.Cell{At: sheet.Address{Row: field.Row, Col: field.Col}, Text: field.Text}
	}
	return &sheet.Book{Sheets: []*sheet.Sheet{{Cells: cells}}, Separator: separator}, nil
}
