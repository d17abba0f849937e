// Package layout finds lists of answers and labelled values among whatever else is
// on a sheet, by the words around them. It judges nothing. Package locate finds runs.
package layout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
)

// Hints are a user's corrections to how a file is read.
type Hints struct {
	Sheet string
	Range sheet.Range
	// Headers gives a column, by its letter, the header to use. In a table on its side the key is a row's number.
	Headers map[string]string
}

// View is a sheet seen upright or on its side, so that a header is always a Line.
type View struct {
	Book     *sheet.Book
	Sheet    *sheet.Sheet
	Style    written.Style
	Sideways bool
	Lines    []Line
	hints    Hints
	bulk     bulkText
}

// Line is a row of a View.
type Line struct {
	Index   int
	Cells   []sheet.Cell
	phrases int // how many of them are
}

func (l Line) isAllPhrases() bool { return l.phrases > 0 && l.phrases == len(l.Cells) }

// Views returns each sheet upright, and then on its side.
func Views(book *sheet.Book, hints Hints) []*View {
	sheets := slices.DeleteFunc(slices.Clone(book.Sheets), func(s *sheet.Sheet) bool {
		return hints.Sheet != "" && s.Name != "" && !strings.EqualFold(s.Name, hints.Sheet)
	})
	style := written.StyleOf(book)
	bulk := bulkTextOf(sheets)
	var views []*View
	for _, s := range sheets {
		for _, sideways := range []bool{false, true} {
			v := &View{Book: book, Sheet: s, Style: style, Sideways: sideways, hints: hints, bulk: bulk}
			v.Lines = v.lines()
			views = append(views, v)
		}
	}
	return views
}

func (v *View) lines() []Line {
	cells := v.Sheet.Cells
	if v.Sideways {
		cells = slices.Clone(cells)
		slices.SortFunc(cells, func(a, b sheet.Cell) int { return cmp.Or(a.At.Col-b.At.Col, a.At.Row-b.At.Row) })
	}
	var lines []Line
	for len(cells) > 0 {
		line := Line{Index: v.LineOf(cells[0].At)}
		length := 0
		for length < len(cells) && v.LineOf(cells[length].At) == line.Index {
			if v.IsPhrase(cells[length]) {
				line.phrases++
			}
			length++
		}
		line.Cells = cells[:length]
		lines = append(lines, line)
		cells = cells[length:]
	}
	return lines
}

// IsPhrase reports whether a cell is worth trying as a header or a label.
func (v *View) IsPhrase(c sheet.Cell) bool { return written.IsWords(c) && !v.bulk[c.Text] }

// isNumber reports whether a cell holds a number and no words, or else the NaN that stands for one.
func (v *View) isNumber(c sheet.Cell) bool {
	if written.IsWords(c) {
		return written.MayBeNumber(c.Text) && v.Style.Read(c).Kind == written.Overflow
	}
	return v.Style.Read(c).IsNumber()
}

// Figures returns each unbroken stretch of a line's cells that are not words.
func (v *View) Figures(line Line) [][]sheet.Cell {
	var stretches [][]sheet.Cell
	from := 0
	for i, cell := range line.Cells {
		if written.IsWords(cell) || !v.InRange(cell.At) {
			from = i + 1
			continue
		}
		if i > from && v.PosOf(cell.At) > v.PosOf(line.Cells[i-1].At)+1 {
			from = i
		}
		if i == from {
			stretches = append(stretches, nil)
		}
		stretches[len(stretches)-1] = line.Cells[from : i+1]
	}
	return stretches
}

// Only returns the view with one line alone in it.
func (v *View) Only(line Line) *View {
	only := *v
	only.Lines = []Line{line}
	return &only
}

// LineBefore returns the nearest line above one, or an empty line.
func (v *View) LineBefore(line Line) Line {
	if at := v.searchLines(line.Index); at > 0 {
		return v.Lines[at-1]
	}
	return Line{}
}

// LinesBetween returns the lines from one index to another.
func (v *View) LinesBetween(from, to int) []Line {
	first := v.searchLines(from)
	return v.Lines[first:max(first, v.searchLines(to+1))]
}

func (v *View) searchLines(index int) int {
	at, _ := slices.BinarySearchFunc(v.Lines, index, func(l Line, index int) int { return l.Index - index })
	return at
}

// Line returns the line at an index, which may be empty.
func (v *View) Line(index int) Line {
	if lines := v.LinesBetween(index, index); len(lines) > 0 {
		return lines[0]
	}
	return Line{Index: index}
}

// LineOf returns the index of the line that an address is in.
func (v *View) LineOf(at sheet.Address) int {
	if v.Sideways {
		return at.Col
	}
	return at.Row
}

// PosOf returns how far along its line an address is.
func (v *View) PosOf(at sheet.Address) int {
	if v.Sideways {
		return at.Row
	}
	return at.Col
}

// Address is the inverse of LineOf and PosOf.
func (v *View) Address(line, pos int) sheet.Address {
	if v.Sideways {
		return sheet.Address{Row: pos, Col: line}
	}
	return sheet.Address{Row: line, Col: pos}
}

// PosName returns a position as the spreadsheet names it.
func (v *View) PosName(pos int) string {
	if v.Sideways {
		return strconv.Itoa(pos)
	}
	return sheet.ColumnName(pos)
}

// posNamed is the inverse of PosName. It returns false for a name that belongs to the other way up.
func (v *View) posNamed(name string) (int, bool) {
	if v.Sideways {
		row, err := strconv.Atoi(name)
		return row, err == nil
	}
	at, err := sheet.ParseAddress(name + "1")
	return at.Col, err == nil
}

// Cell returns a line's cell at a position; its Text is empty where there is none.
func (v *View) Cell(line Line, pos int) sheet.Cell {
	if i, found := v.search(line, pos); found {
		return line.Cells[i]
	}
	return sheet.Cell{At: v.Address(line.Index, pos)}
}

func (v *View) search(line Line, pos int) (int, bool) {
	return slices.BinarySearchFunc(line.Cells, pos, func(c sheet.Cell, pos int) int { return v.PosOf(c.At) - pos })
}

// Between returns a line's cells from one position to another.
func (v *View) Between(line Line, from, to int) []sheet.Cell {
	first, _ := v.search(line, from)
	end, _ := v.search(line, to+1)
	return line.Cells[first:max(first, end)]
}

// InRange reports whether the user's --range, if there is one, holds the address.
func (v *View) InRange(at sheet.Address) bool {
	return v.hints.Range == sheet.Range{} || v.hints.Range.Holds(at)
}
