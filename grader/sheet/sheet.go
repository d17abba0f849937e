// Package sheet turns CSV and XLSX files into cells with the addresses that a spreadsheet shows.
package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Address is a cell's place, counted from 1. The zero Address is nowhere.
type Address struct{ Row, Col int }

// ColumnName returns a column's letters.
func ColumnName(col int) string {
	name := ""
	for ; col > 0; col = (col - 1) / 26 {
		name = string(rune('A'+(col-1)%26)) + name
	}
	return name
}

func (a Address) String() string {
	if a == (Address{}) {
		return ""
	}
	return ColumnName(a.Col) + strconv.Itoa(a.Row)
}

// MarshalText writes a as "G4".
func (a Address) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// ParseAddress reads "G4" or "$G$4".
func ParseAddress(text string) (Address, error) {
	col, row, err := excelize.CellNameToCoordinates(text)
	return Address{row, col}, err
}

// Range is a rectangle of cells.
type Range struct{ From, To Address }

// ParseRange reads "B3:J14", or one address.
func ParseRange(text string) (Range, error) {
	first, last, _ := strings.Cut(text, ":")
	from, fromErr := ParseAddress(first)
	to, toErr := ParseAddress(cmp.Or(last, first))
	if fromErr != nil || toErr != nil {
		return Range{}, fmt.Errorf("%q is not a range such as B3:J14", text)
	}
	return Range{}.Including(from).Including(to), nil
}

func (r Range) String() string {
	if r.From == r.To {
		return r.From.String()
	}
	return r.From.String() + ":" + r.To.String()
}

// MarshalText writes r as "B3:J14".
func (r Range) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// Holds reports whether a is in r.
func (r Range) Holds(a Address) bool {
	return a.Row >= r.From.Row && a.Row <= r.To.Row && a.Col >= r.From.Col && a.Col <= r.To.Col
}

// Including returns the smallest range that holds r and a.
func (r Range) Including(a Address) Range {
	if r == (Range{}) {
		return Range{a, a}
	}
	return Range{Address{min(r.From.Row, a.Row), min(r.From.Col, a.Col)}, Address{max(r.To.Row, a.Row), max(r.To.Col, a.Col)}}
}

// Kind is how a cell is stored.
type Kind uint8

// The kinds of cell.
const (
	Typed        Kind = iota // text, which is all that a CSV file has
	Stored                   // a workbook's number
	Date                     // a workbook's number in a date format
	Uncalculated             // a formula with no saved value that could not be worked out safely
)

// Cell is a cell that is not empty.
type Cell struct {
	At   Address
	Text string
	Kind Kind
}

// Sheet holds its cells in reading order.
type Sheet struct {
	Name   string // empty for a text file
	Cells  []Cell
	Merges []Range
	Part   string // its file inside a workbook
	Hidden bool
	// Pictures counts the pasted images, ink and text boxes on it, whose content is not read.
	Pictures int
	// Mended lists the cells that were changed after the file was read.
	Mended []Address
}

func readingOrder(a, b Address) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }

func (s *Sheet) find(at Address) (int, bool) {
	return slices.BinarySearchFunc(s.Cells, at, func(c Cell, at Address) int { return readingOrder(c.At, at) })
}

// Cell returns the cell at an address; its Text is empty where there is none.
func (s *Sheet) Cell(at Address) Cell {
	if i, found := s.find(at); found {
		return s.Cells[i]
	}
	return Cell{At: at}
}

// Extent returns the smallest range that holds every cell.
func (s *Sheet) Extent() Range {
	var extent Range
	for _, cell := range s.Cells {
		extent = extent.Including(cell.At)
	}
	return extent
}

// Mend changes a cell, as if it had been typed again. The file itself is not touched.
func (s *Sheet) Mend(at Address, text string) {
	i, found := s.find(at)
	if found {
		s.Cells = slices.Delete(s.Cells, i, i+1)
	}
	if text = strings.TrimSpace(text); text != "" {
		s.Cells = slices.Insert(s.Cells, i, Cell{At: at, Text: text})
	}
	s.Mended = append(s.Mended, at)
}

// Book is one file.
type Book struct {
	Name   string
	Sheets []*Sheet
	// Separator is what parts the cells of a text file; it is 0 for a workbook.
	Separator rune
	// Workbook is the file itself, where it is a workbook that is safe to make a marked copy of.
	Workbook []byte
}
