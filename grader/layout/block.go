package layout

import (
	"slices"

	"stepcheck/grader/sheet"
)

// Block is a header and the lines under it, down to the next header or a long gap.
// Some of the lines may be notes or totals.
type Block struct {
	*View
	Top     int // the first line of the header, or of the body where there is no header
	Head    Line
	Columns []Column
	Body    []Line
}

const (
	// longestGap is how many lines on from the last one a block may go on.
	longestGap = 6
	// maxBlocks bounds the lists of one problem on one sheet.
	maxBlocks = 200
)

// Blocks finds everything in a view that has a header that wanted accepts.
func (l *Lexicon) Blocks(v *View, wanted func(columns []Column) bool) []*Block {
	headers := l.headers(v)
	var blocks []*Block
	for i, h := range headers {
		for _, columns := range sideBySide(h.columns) {
			if len(blocks) < maxBlocks && wanted(columns) {
				b := &Block{View: v, Top: h.top, Head: v.Lines[i], Columns: columns}
				b.Body = b.linesUnder(v.Lines[i+1:], headers[i+1:])
				if last := len(b.Body) - 1; last > 0 && l.isTitle(v, b.Body[last]) {
					b.Body = b.Body[:last]
				}
				blocks = append(blocks, b)
			}
		}
	}
	return blocks
}

// isTitle reports whether a line only states a choice, as the title of the next list does.
func (l *Lexicon) isTitle(v *View, line Line) bool {
	return len(line.Cells) == 1 && v.IsPhrase(line.Cells[0]) && !v.Sideways && l.statements(line.Cells[0].Text) != nil
}

// First is the position of the first column.
func (b *Block) First() int { return b.Columns[0].Pos }

// Last is the position of the final column.
func (b *Block) Last() int { return b.Columns[len(b.Columns)-1].Pos }

// Extent returns the cells from the header down to a line.
func (b *Block) Extent(lastLine int) sheet.Range {
	first := b.Address(b.Top, b.First())
	last := b.Address(max(lastLine, b.Head.Index, b.Top), b.Last())
	return sheet.Range{}.Including(first).Including(last)
}

// linesUnder takes the lines after the header, each with its reading as a header.
func (b *Block) linesUnder(lines []Line, headers []header) []Line {
	var body []Line
	previous := b.Head.Index
	for i, line := range lines {
		if line.Index > previous+longestGap {
			break
		}
		cells := b.Between(line, b.First()-1, b.Last())
		if len(cells) == 0 {
			continue
		}
		if b.isEndedBy(headers[i].columns, len(cells)) || !b.InRange(b.Address(line.Index, b.First())) {
			break
		}
		body = append(body, line)
		previous = line.Index
	}
	return body
}

// isEndedBy reports whether a line, which has so many cells under the block, is the header of the next.
func (b *Block) isEndedBy(columns []Column, cells int) bool {
	const enough = 2
	regimesAreAnswers := !Has(b.Columns, OfKind(Regime))
	under := slices.DeleteFunc(slices.Clone(columns), func(c Column) bool {
		isBeside := c.Pos < b.First() || c.Pos > b.Last()
		return isBeside || regimesAreAnswers && c.meaning().Kind == Regime
	})
	isWords := len(under) >= max(cells-1, min(enough, len(b.Columns)))
	return isWords && understood(under) >= min(enough, understood(b.Columns))
}

// sideBySide parts a header into the lists that stand next to each other in it.
// Where a blank column may be only a spacer, it gives both the parts and their whole.
func sideBySide(columns []Column) [][]Column {
	var found [][]Column
	for groups := adjacent(columns); len(groups) > 0; {
		whole := groups[0]
		count := 1
		for count < len(groups) && mayContinue(whole, groups[count]) {
			whole = slices.Concat(whole, groups[count])
			count++
		}
		if count > 1 {
			found = append(found, whole)
		}
		found = append(found, groups[:count]...)
		groups = groups[count:]
	}
	return found
}

// adjacent groups columns that have no gap between them, until what says which line is which comes again.
func adjacent(columns []Column) [][]Column {
	var groups [][]Column
	for i, c := range columns {
		isAfterGap := i == 0 || c.Pos > columns[i-1].Pos+1
		if isAfterGap || c.meaning().identifiesLine() && c.repeats(groups[len(groups)-1]) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], c)
	}
	return slices.DeleteFunc(groups, func(group []Column) bool { return understood(group) == 0 })
}

func mayContinue(group, next []Column) bool {
	const widestSpacer = 2
	spacer := next[0].Pos - group[len(group)-1].Pos - 1
	return spacer <= widestSpacer && !slices.ContainsFunc(next, func(c Column) bool { return c.repeats(group) })
}
