package document

import (
	"slices"

	"stepcheck/grader/read/printed"
	"stepcheck/grader/sheet"
)

// grid is a sheet that is being filled from the top.
type grid struct {
	sheet.Sheet
	row int
}

// Sheet lays a document out: each block under the last, and above each output what the code says of it.
func (d *Document) Sheet() (*sheet.Sheet, error) {
	g := &grid{}
	g.Pictures = d.Pictures
	code := newProgram()
	for _, b := range d.blocks {
		if b.kind == codeBlock {
			code.read(b)
			continue
		}
		rows := b.rows
		if b.kind != tableBlock {
			var err error
			if rows, err = printed.Lay(b.lines, sheet.MaxCells-len(g.Cells)); err != nil {
				return nil, errTooManyCells
			}
		}
		if b.kind != proseBlock {
			g.addStated(code.statements())
		}
		g.leaveGap(rows)
		g.addMerges(b.merges)
		if err := g.addRows(rows, b.origin); err != nil {
			return nil, err
		}
	}
	return &g.Sheet, nil
}

func (g *grid) addStated(statements []stated) {
	if len(statements) > 0 {
		g.leaveGap(nil)
	}
	for _, s := range statements {
		g.row++
		g.put(1, s.text, s.origin)
	}
}

// leaveGap leaves a wider one over bare numbers, or what is above would be taken for their header.
func (g *grid) leaveGap(next []printed.Row) {
	const outOfReach = 3
	switch {
	case g.row == 0:
	case len(next) > 0 && next[0].IsNumbers():
		g.row += outOfReach
	default:
		g.row++
	}
}

func (g *grid) addMerges(merges []sheet.Range) {
	for _, merge := range merges {
		merge.From.Row += g.row
		merge.To.Row += g.row
		g.Merges = append(g.Merges, merge)
	}
}

func (g *grid) addRows(rows []printed.Row, origin sheet.Origin) error {
	count := 0
	for _, row := range rows {
		count += len(row)
		if len(row) > sheet.LastColumn {
			return moreThan(sheet.LastColumn, "numbers in one row")
		}
	}
	g.Cells = slices.Grow(g.Cells, min(count, sheet.MaxCells))
	g.Origins = slices.Grow(g.Origins, len(rows))
	for _, row := range rows {
		g.row++
		for i, cell := range row {
			origin.Number = cell.Line
			g.put(i+1, cell.Text, origin)
		}
		if len(g.Cells) > sheet.MaxCells || g.row > sheet.LastRow {
			return errTooManyCells
		}
	}
	return nil
}

func (g *grid) put(col int, text string, origin sheet.Origin) {
	if text == "" {
		return
	}
	at := sheet.Address{Row: g.row, Col: col}
	g.Cells = append(g.Cells, sheet.Cell{At: at, Text: text})
	if len(g.Origins) == 0 || g.Origins[len(g.Origins)-1].Origin != origin {
		g.Origins = append(g.Origins, sheet.Stretch{From: at, Origin: origin})
	}
}
