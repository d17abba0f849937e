package class

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"stepcheck/grader/output"
	"stepcheck/grader/read"
	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
)

// overrideRow is a row of a sheet of overrides, as the marker saw it.
type overrideRow struct {
	number                 int
	student, item, comment string
	points                 sheet.Cell
	style                  written.Style
	// shownAs is set where a number format makes the points look like something that they are not.
	shownAs string
}

// heading is where the header of a sheet of overrides has each column.
type heading map[string]int

func (h heading) isWhole() bool { return h["student"] > 0 && h["item"] > 0 && h["points"] > 0 }

func readRows(path string, content []byte) ([]overrideRow, error) {
	book, err := read.File(path, content)
	if err != nil {
		return nil, err
	}
	// The reader gives what cells hold. What they show takes their formats.
	var formats *excelize.File
	if bytes.HasPrefix(content, []byte("PK")) {
		formats, err = excelize.OpenReader(bytes.NewReader(content))
		if err != nil || formats.SheetCount == 0 {
			return nil, fmt.Errorf("%s: overrides must be saved as .csv or .xlsx", path)
		}
		defer formats.Close()
	}
	var rows []overrideRow
	style := written.StyleOf(book)
	hasHeader := false
	for _, s := range book.Sheets {
		columns := heading{}
		for _, line := range linesOf(s) {
			if !columns.isWhole() {
				columns = headingOf(line)
				continue
			}
			row := rowAt(s, line[0].At.Row, columns, formats)
			row.style = style
			rows = append(rows, row)
		}
		hasHeader = hasHeader || columns.isWhole()
	}
	if !hasHeader {
		return nil, fmt.Errorf("%s needs a header row with student, item, points and comment", path)
	}
	return rows, nil
}

func linesOf(s *sheet.Sheet) [][]sheet.Cell {
	var lines [][]sheet.Cell
	for i, cell := range s.Cells {
		if i == 0 || s.Cells[i-1].At.Row != cell.At.Row {
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], cell)
	}
	return lines
}

func headingOf(line []sheet.Cell) heading {
	columns := heading{}
	for _, cell := range line {
		name := strings.Replace(strings.ToLower(cell.Text), "comments", "comment", 1)
		columns[strings.TrimSuffix(name, " id")] = cell.At.Col
	}
	return columns
}

func rowAt(s *sheet.Sheet, number int, columns heading, formats *excelize.File) overrideRow {
	cell := func(name string) sheet.Cell { return s.Cell(sheet.Address{Row: number, Col: columns[name]}) }
	shown := func(c sheet.Cell) string {
		if formats == nil || c.Kind != sheet.Stored {
			return c.Text
		}
		text, err := formats.GetCellValue(s.Name, c.At.String())
		if err != nil || text == "" {
			return c.Text
		}
		return strings.TrimSpace(text)
	}
	row := overrideRow{
		number:  number,
		student: unquoted(cell("student").Text),
		item:    unquoted(cell("item").Text),
		comment: unquoted(cell("comment").Text),
		points:  cell("points"),
	}
	if id := shown(cell("student")); strings.HasPrefix(id, "0") {
		row.student = id
	}
	if text := shown(row.points); text != row.points.Text && !showsSameNumber(text, row.points.Text) {
		row.shownAs = text
	}
	return row
}

// showsSameNumber allows a format to round to one decimal, and to add a word such as "marks".
func showsSameNumber(shown, held string) bool {
	const halfATenth = 0.05 + 1e-9
	number, _, _ := strings.Cut(shown, " ")
	seen, err := strconv.ParseFloat(number, 64)
	value, _ := strconv.ParseFloat(held, 64) // a stored number is one
	return err == nil && !strings.ContainsAny(shown, "%/") && math.Abs(seen-value) <= halfATenth
}

// unquoted undoes output.AsText.
func unquoted(text string) string {
	if rest, quoted := strings.CutPrefix(text, "'"); quoted && output.AsText(rest) == text {
		return rest
	}
	return text
}
