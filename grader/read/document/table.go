package document

import (
	"strings"

	"stepcheck/grader/read/printed"
	"stepcheck/grader/sheet"
)

// table gathers the cells of a table, some of which may span several rows or columns.
type table struct {
	document *Document
	rows     []printed.Row
	merges   []sheet.Range
	line     int
	// coveredTo has the last row that a cell from above reaches, by column.
	coveredTo map[int]int
}

func (d *Document) newTable() *table { return &table{document: d, coveredTo: map[int]int{}} }

// startRow takes the number that a person would find the row by.
func (t *table) startRow(line int) {
	t.line = line
	if t.count(1) {
		t.rows = append(t.rows, nil)
	}
}

func (t *table) count(cells int) (isWithinLimit bool) {
	t.document.cells += cells
	if t.document.cells > sheet.MaxCells {
		t.document.fail(errTooManyCells)
	}
	return t.document.err == nil
}

func (t *table) addCell(text string, across, down int) {
	if len(t.rows) == 0 || t.document.err != nil {
		return
	}
	row := &t.rows[len(t.rows)-1]
	at := sheet.Address{Row: len(t.rows), Col: len(*row) + 1}
	for t.coveredTo[at.Col] >= at.Row {
		at.Col++
	}
	last := sheet.Address{
		Row: at.Row + min(max(down, 1), MaxLines) - 1,
		Col: at.Col + min(max(across, 1), maxColumns) - 1,
	}
	if last.Col > maxColumns {
		t.document.fail(moreThan(maxColumns, "columns in a table"))
	}
	if !t.count(last.Col - len(*row)) {
		return
	}
	*row = append(*row, make(printed.Row, last.Col-len(*row))...)
	(*row)[at.Col-1] = printed.Cell{Text: onOneLine(strings.TrimSpace(text)), Line: t.line}
	if last == at {
		return
	}
	t.merges = append(t.merges, sheet.Range{From: at, To: last})
	for col := at.Col; col <= last.Col; col++ {
		t.coveredTo[col] = last.Row
	}
}

// onOneLine makes "w = 0.3, b = 0.1" of a cell that works each out on a line of its own.
func onOneLine(text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	var results []string
	for line := range strings.Lines(text) {
		pairs := printed.Pairs(strings.TrimSpace(line))
		if len(pairs) != 1 || !pairs[0].IsResult {
			return text
		}
		results = append(results, pairs[0].Name+" = "+pairs[0].Value)
	}
	return strings.Join(results, ", ")
}

// end adds the table to its document.
func (t *table) end(origin sheet.Origin) {
	for i := range t.merges {
		t.merges[i].To.Row = min(t.merges[i].To.Row, len(t.rows))
	}
	whole := block{kind: tableBlock, origin: origin, rows: t.rows, merges: t.merges}
	t.document.blocks = append(t.document.blocks, whole)
}

var errTooManyCells = moreThan(sheet.MaxCells, "cells")
