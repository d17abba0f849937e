// Package sheet holds a file's cells, with their formulas and the addresses that a spreadsheet shows.
package sheet

import (
	"slices"
)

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
	// Formula is what a workbook's cell was worked out from. It is zero where the value was typed.
	Formula Formula
}

// Sheet holds its cells in reading order.
type Sheet struct {
	Name   string // empty for a text file
	Cells  []Cell
	Merges []Range
	Part   string // its file inside a workbook
	Hidden bool
	// Pictures counts the images, ink, embedded objects and text boxes on it, whose content is not read.
	Pictures int
	// Origins says where each cell came from, in a file that is no spreadsheet.
	Origins Origins
}

// Index returns where in Cells the cell at an address is, or would be, and whether it is there.
func (s *Sheet) Index(at Address) (int, bool) {
	return slices.BinarySearchFunc(s.Cells, at, func(c Cell, at Address) int { return c.At.Compare(at) })
}

// Cell returns the cell at an address; its Text is empty where there is none.
func (s *Sheet) Cell(at Address) Cell {
	if i, found := s.Index(at); found {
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
