package locate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader/sheet"
)

const (
	// longestGap is the most lines without numbers inside one table.
	longestGap = 5
	// widestSpacer is the most blank columns inside one table.
	widestSpacer = 2
	// widestTable bounds the columns that are looked at together. More is a long table seen from the side.
	widestTable = 160
	// highestHeader is how far above the numbers a header may be.
	highestHeader = 3
	// ignored is the header that a user gives a column to leave it out.
	ignored = "ignore"
)

// Tables lists every stretch of numbers that could be a table, either way up, in reading order.
func (ix *Index) Tables() []*Frame {
	if ix.tables != nil {
		return ix.tables
	}
	ix.tables = []*Frame{}
	for i := range ix.Sheets {
		for _, a := range []axis{down, across} {
			ix.tables = append(ix.tables, ix.tablesOn(i, a)...)
		}
	}
	return ix.tables
}

func (ix *Index) tablesOn(sheet int, a axis) []*Frame {
	type extent struct{ first, last int }
	reached := map[extent]int{} // the last position that a table with those lines has
	var tables []*Frame
	for _, strip := range ix.strips(sheet, a) {
		for _, lead := range beginnings(strip, a) {
			lines := extent{a.line(lead[0].Place), a.line(lead[len(lead)-1].Place)}
			if a.other().line(lead[0].Place) <= reached[lines] || len(lead) == 1 && a == across {
				continue
			}
			table := ix.tableAround(lead, a)
			if len(table.fields) == 0 || len(lead) == 1 && table.top == table.origins[0] {
				continue
			}
			for _, field := range table.fields {
				if field.isCore {
					reached[lines] = table.position(field)
				}
			}
			tables = append(tables, table)
		}
	}
	slices.SortStableFunc(tables, func(f, g *Frame) int {
		return cmp.Or(f.origins[0].compare(g.origins[0]), len(g.origins)-len(f.origins))
	})
	return tables
}

// strips lists the runs of numbers along an axis. Words end one, unless they stand in a line of numbers.
func (ix *Index) strips(sheet int, a axis) [][]*Cell {
	cells := ix.onSheet(sheet)
	ordered := make([]*Cell, 0, len(cells))
	for i := range cells {
		if cells[i].Part == 0 {
			ordered = append(ordered, &cells[i])
		}
	}
	if a == down {
		slices.SortStableFunc(ordered, func(c, d *Cell) int { return c.Col - d.Col })
	}
	var strips [][]*Cell
	for from := 0; from < len(ordered); from++ {
		if !ordered[from].isFigures() {
			continue
		}
		to := from + 1
		for to < len(ordered) && ix.goesOn(ordered[to-1], ordered[to], a) {
			to++
		}
		for !ordered[to-1].isFigures() {
			to--
		}
		strips = append(strips, ordered[from:to])
		from = to - 1
	}
	return strips
}

func (ix *Index) goesOn(last, next *Cell, a axis) bool {
	isInLine := a.other().line(last.Place) == a.other().line(next.Place)
	if !isInLine || a.line(next.Place)-a.line(last.Place) > longestGap {
		return false
	}
	return !next.isWords || ix.isBesideFigures(next.Place, a) && ix.at(next.plus(a.step(1))).isFigures()
}

func (ix *Index) isBesideFigures(p Place, a axis) bool {
	return ix.at(p.plus(a.other().step(1))).isFigures() || ix.at(p.minus(a.other().step(1))).isFigures()
}

// beginnings returns a strip, and the rest of it after each gap that is wider than the spacing that follows.
func beginnings(strip []*Cell, a axis) [][]*Cell {
	const mostBeginnings = 8
	leads := [][]*Cell{strip}
	gap := func(i int) int { return a.line(strip[i].Place) - a.line(strip[i-1].Place) }
	for i := 1; i+1 < len(strip) && len(leads) < mostBeginnings; i++ {
		if gap(i) > gap(i+1) {
			leads = append(leads, strip[i:])
		}
	}
	return leads
}

// tableAround makes a table of the lines that a strip is in.
func (ix *Index) tableAround(lead []*Cell, a axis) *Frame {
	position := a.other().line(lead[0].Place)
	offset := a.other().step(position)
	f := &Frame{index: ix, axis: a, stride: a.step(1), isTable: true}
	for i, cell := range lead {
		f.origins = append(f.origins, cell.minus(offset))
		// An empty cell between two that are filled is in the table, if its line is.
		if below := cell.plus(f.stride); i+2 < len(lead) && lead[i+1].Place == below.plus(f.stride) {
			isSpacing := lead[i+2].Place != lead[i+1].plus(f.stride)
			if !isSpacing && ix.isBesideFigures(below, a) {
				f.origins = append(f.origins, below.minus(offset))
			}
		}
	}
	f.top = f.origins[0]
	f.addFields(position, -1)
	slices.Reverse(f.fields)
	f.addFields(position+1, 1)
	slices.SortStableFunc(f.fields, func(x, y field) int { return x.offset.compare(y.offset) })
	return f
}

// addFields takes in the columns to one side, as far as a wide gap.
func (f *Frame) addFields(position, side int) {
	isCore, blanks := true, 0
	for count := 0; position > 0 && blanks <= widestSpacer && count < widestTable; count++ {
		if f.addColumn(position, isCore) {
			blanks = 0
		} else {
			isCore = false
			blanks++
		}
		position += side
	}
}

// addColumn reports whether there is a column at a position: numbers, or in an upright table a header.
func (f *Frame) addColumn(position int, isCore bool) bool {
	const linesLookedAt = 4
	column := field{offset: f.axis.other().step(position), isCore: isCore}
	head := f.origins[:min(len(f.origins), linesLookedAt)]
	numbers, parts := 0, 0
	for _, origin := range head {
		if cell := f.index.at(origin.plus(column.offset)); cell.isFigures() || cell.isNumber() {
			numbers++
			parts = max(parts, cell.parts)
		}
	}
	isSolid := 2*numbers >= len(head)
	if !isSolid && f.axis == across {
		return false
	}
	top := f.readHeaders(&column)
	if !isSolid && column.headers == nil {
		return false
	}
	if isCore && top.compare(f.top) < 0 {
		f.top = top
	}
	if column.isTold && strings.EqualFold(column.headers[0], ignored) {
		return true
	}
	for column.offset.Part = min(1, parts); column.offset.Part <= parts; column.offset.Part++ {
		f.fields = append(f.fields, column)
	}
	return true
}

// readHeaders gives a column the words over it, and returns the origin of the line of the nearest.
func (f *Frame) readHeaders(column *field) (top Place) {
	const mostLines = 2
	top = f.origins[0]
	for up := 1; up <= highestHeader && len(column.headers) < mostLines; up++ {
		origin := f.origins[0].minus(f.axis.step(up))
		cell := f.index.at(origin.plus(column.offset))
		if cell == nil && column.headers == nil {
			continue
		}
		if !cell.isLabel() {
			break
		}
		if column.headers == nil {
			top = origin
		}
		column.headers = append(column.headers, cell.Text)
	}
	name := sheet.ColumnName(column.offset.Col)
	if f.axis == across {
		name = strconv.Itoa(column.offset.Row)
	}
	if told, isTold := f.index.hints.Headers[name]; isTold {
		column.headers = []string{told}
		column.isTold = true
	}
	return top
}
