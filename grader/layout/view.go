// Package layout finds tables and labelled values among whatever else is on a
// sheet, and says what each column is. It judges nothing.
package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
)

// MaxPhrases bounds the different pieces of text in one file, since each is tried as a header.
const MaxPhrases = 5000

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
}

// Line is a row of a View.
type Line struct {
	Index int
	Cells []sheet.Cell
	words int // how many of them are words
}

// Views returns each sheet both ways up.
func Views(book *sheet.Book, hints Hints) ([]*View, error) {
	style, phrases := written.StyleOf(book), map[string]bool{}
	var views []*View
	for _, s := range book.Sheets {
		if hints.Sheet != "" && s.Name != "" && !strings.EqualFold(s.Name, hints.Sheet) {
			continue
		}
		for _, cell := range s.Cells {
			if written.IsWords(cell) {
				phrases[cell.Text] = true
			}
		}
		if len(phrases) > MaxPhrases {
			return nil, &sheet.Refusal{File: book.Name, Cause: sheet.TooLarge,
				Message: fmt.Sprintf("too large: it has more than %d different pieces of text; save a copy with only the work in it", MaxPhrases)}
		}
		for _, sideways := range []bool{false, true} {
			v := &View{Book: book, Sheet: s, Style: style, Sideways: sideways, hints: hints}
			v.Lines = v.lines()
			views = append(views, v)
		}
	}
	return views, nil
}

func (v *View) lines() []Line {
	cells := v.Sheet.Cells
	if v.Sideways {
		cells = slices.Clone(cells)
		slices.SortFunc(cells, func(a, b sheet.Cell) int { return cmp.Or(a.At.Col-b.At.Col, a.At.Row-b.At.Row) })
	}
	var lines []Line
	for from := 0; from < len(cells); {
		line, to := Line{Index: v.LineOf(cells[from].At)}, from
		for ; to < len(cells) && v.LineOf(cells[to].At) == line.Index; to++ {
			if written.IsWords(cells[to]) {
				line.words++
			}
		}
		line.Cells, from = cells[from:to], to
		lines = append(lines, line)
	}
	return lines
}

// Only returns the view with one line alone in it.
func (v *View) Only(line Line) *View {
	only := *v
	only.Lines = []Line{line}
	return &only
}

// LineBefore returns the nearest line above one, or an empty line.
func (v *View) LineBefore(line Line) Line {
	if at, _ := slices.BinarySearchFunc(v.Lines, line.Index, func(l Line, index int) int { return l.Index - index }); at > 0 {
		return v.Lines[at-1]
	}
	return Line{}
}

// LinesBetween returns the lines from one index to another.
func (v *View) LinesBetween(from, to int) []Line {
	byIndex := func(l Line, index int) int { return l.Index - index }
	first, _ := slices.BinarySearchFunc(v.Lines, from, byIndex)
	end, _ := slices.BinarySearchFunc(v.Lines, to+1, byIndex)
	return v.Lines[first:max(first, end)]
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
