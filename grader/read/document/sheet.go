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
	passages, err := d.passages()
	if err != nil {
		return nil, err
	}
	gathered := append(gatherLists(passages), gatherAnswers(passages)...)
	g := &grid{}
	g.Pictures = d.Pictures
	for _, p := range passages {
		g.addStated(p.stated)
		g.leaveGap(p.rows)
		g.addMerges(p.merges)
		if err := g.addRows(p.rows, p.origin); err != nil {
			return nil, err
		}
	}
	for _, rows := range gathered {
		g.addGathered(rows)
	}
	return &g.Sheet, nil
}

// passage is a block that is not code, with its rows, and what the code says of it.
type passage struct {
	block
	stated []stated
	// shows is the list that its cell does nothing but show, if there is one.
	shows keptList
}

func (d *Document) passages() ([]passage, error) {
	var passages []passage
	code := newProgram()
	left := sheet.MaxCells
	for _, b := range d.blocks {
		if b.kind == codeBlock {
			code.read(b)
			continue
		}
		p := passage{block: b}
		if b.kind != tableBlock {
			var err error
			if p.rows, err = printed.Lay(b.lines, left); err != nil {
				return nil, errTooManyCells
			}
		}
		if b.kind != proseBlock {
			p.stated = code.statements()
			p.shows = code.shows
		}
		left -= len(p.stated)
		for _, row := range p.rows {
			left -= len(row)
		}
		if left < 0 {
			return nil, errTooManyCells
		}
		passages = append(passages, p)
	}
	return passages, nil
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

func (g *grid) addGathered(rows [][]stated) {
	g.row += outOfReach
	for _, row := range rows {
		g.row++
		for i, cell := range row {
			g.put(i+1, cell.text, cell.origin)
		}
	}
}

// outOfReach is a gap that no header is looked for across.
const outOfReach = 3

// leaveGap leaves a wider one over bare numbers, or what is above would be taken for their header.
func (g *grid) leaveGap(next []printed.Row) {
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
