package layout

import (
	"slices"

	"stepcheck/grader/sheet"
	"stepcheck/problems"
)

// Axes describes some claims. Each is words about a step size and one other choice.
// In a grid the step sizes head the columns, and the other choice runs down the side.
type Axes struct {
	Side problems.Choice
	// GivesEta, GivesSide and IsAnswer say whether a cell could be each of those three things.
	GivesEta  func(sheet.Cell) bool
	GivesSide func(sheet.Cell) bool
	IsAnswer  func(sheet.Cell) bool
}

const (
	// furthestSide leaves room before the answers for a case's constants.
	furthestSide = 5
	// mostInGrid is past any grid that is meant to be read by a person.
	mostInGrid = 2000
)

// Grids finds the grids in a view. The first column of each is its side.
func (l *Lexicon) Grids(v *View, axes Axes) []*Block {
	var grids []*Block
	for i, head := range v.Lines {
		below := linesOfAnswers(head, v.Lines[i+1:])
		if len(below) == 0 || below[0].phrases == 0 {
			continue
		}
		passed := 0
		for _, cell := range below[0].Cells {
			pos := v.PosOf(cell.At)
			if pos <= passed || len(grids) == maxBlocks || !axes.meetAt(v, v.Cell(head, pos), cell) {
				continue
			}
			b := &Block{View: v, Top: head.Index, Head: head, Columns: axes.columnsAround(v, head, pos)}
			passed = b.Last()
			if l.fillGrid(b, axes, below) {
				grids = append(grids, b)
			}
		}
	}
	return grids
}

// linesOfAnswers returns the lines straight after a head, less one that only names the side, as pandas writes.
func linesOfAnswers(head Line, after []Line) []Line {
	if len(after) == 0 || after[0].Index != head.Index+1 {
		return nil
	}
	if len(after[0].Cells) == 1 {
		return after[1:]
	}
	return after
}

// meetAt reports whether a cell is an answer under the head of a column.
func (a Axes) meetAt(v *View, head, cell sheet.Cell) bool {
	return head.Text != "" && a.isWords(v, cell) && a.GivesEta(head)
}

// isWords reports whether a cell is plainly a claim's words, as the "inf" in a run is not.
func (a Axes) isWords(v *View, cell sheet.Cell) bool {
	if !v.IsPhrase(cell) || !v.InRange(cell.At) {
		return false
	}
	return a.IsAnswer(cell) && !v.isNumber(cell)
}

func (a Axes) columnsAround(v *View, head Line, pos int) []Column {
	heads := func(pos int) bool {
		cell := v.Cell(head, pos)
		return cell.Text != "" && v.InRange(cell.At) && a.GivesEta(cell)
	}
	for heads(pos - 1) {
		pos--
	}
	var columns []Column
	for ; heads(pos); pos++ {
		columns = append(columns, Column{Pos: pos, Header: v.Cell(head, pos).Text})
	}
	return columns
}

// fillGrid adds the side and the lines to a grid that has only its head, and reports whether there are any.
func (l *Lexicon) fillGrid(b *Block, axes Axes, below []Line) bool {
	side, found := l.sideOf(b, axes, below[0])
	if !found {
		return false
	}
	for i, line := range below {
		cell := b.Cell(line, side.Pos)
		isNext := line.Index == below[0].Index+i && b.InRange(cell.At)
		if !isNext || cell.Text == "" || !axes.GivesSide(cell) {
			break
		}
		b.Body = below[:i+1]
	}
	size := len(b.Body) * len(b.Columns)
	b.Columns = slices.Insert(b.Columns, 0, side)
	return size > 0 && size <= mostInGrid
}

// sideOf returns the column before the answers that is headed as the side, or else the first that could be it.
func (l *Lexicon) sideOf(b *Block, axes Axes, first Line) (Column, bool) {
	var sides []Column
	for _, cell := range b.Between(first, b.First()-furthestSide, b.First()-1) {
		if l.heads(Claim, cell) { // what comes before the header of a list is no part of it
			sides = nil
		} else if axes.GivesSide(cell) {
			corner := b.Cell(b.Head, b.PosOf(cell.At)).Text
			sides = append(sides, Column{Pos: b.PosOf(cell.At), Header: corner, Meanings: l.Read(corner)})
		}
	}
	if sides == nil {
		return Column{}, false
	}
	named := slices.IndexFunc(sides, func(c Column) bool { return OfChoice(axes.Side)(c.meaning()) })
	return sides[max(named, 0)], true
}
