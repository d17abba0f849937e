package layout

import (
	"slices"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
	"stepcheck/problems"
)

// Block is a header and the lines under it, down to the next header or a long gap.
// Some of the lines may be notes or totals.
type Block struct {
	*View
	Top     int // the first line of the header
	Head    Line
	Columns []Column
	Body    []Line
}

const (
	longestGap = 6
	// MaxBlocks bounds the tables of one problem on one sheet.
	MaxBlocks = 200
)

// Blocks finds everything in a view that has a header that wanted accepts.
func (l *Lexicon) Blocks(v *View, wanted func(columns []Column) bool) []*Block {
	headers := make([][]Column, len(v.Lines))
	tops := make([]int, len(v.Lines))
	for i, line := range v.Lines {
		columns, twoLines := l.header(v, i)
		// Words in a row of numbers, or under a header, are not a header of their own.
		if tops[i] = line.Index; twoLines && l.continuesHeader(v, line, columns, headers[i-1]) {
			tops[i], headers[i-1] = line.Index-1, nil
		} else if twoLines {
			columns, _ = l.header(v.Only(line), 0)
		}
		headers[i] = columns
	}
	var blocks []*Block
	for i, columns := range headers {
		for _, segment := range segments(columns) {
			if len(blocks) < MaxBlocks && wanted(segment) {
				b := &Block{View: v, Top: tops[i], Head: v.Lines[i], Columns: segment}
				b.Body = b.linesUnder(v.Lines[i+1:], headers[i+1:])
				blocks = append(blocks, b)
			}
		}
	}
	return blocks
}

// continuesHeader tells the second line of a header from the first line of a table.
func (l *Lexicon) continuesHeader(v *View, line Line, columns, above []Column) bool {
	if understood(above) < 2 {
		return true
	}
	hasNumber := slices.ContainsFunc(v.Between(line, above[0].Pos, above[len(above)-1].Pos), func(c sheet.Cell) bool {
		return v.Style.Read(c).IsNumber()
	})
	holdsNumbers := slices.ContainsFunc(line.Cells, func(c sheet.Cell) bool {
		meanings := l.Read(c.Text)
		return meanings != nil && (meanings[0].Kind != Regime || !slices.ContainsFunc(above, func(c Column) bool { return len(c.Meanings) > 0 && c.Meanings[0].Kind == Claim }))
	})
	return !hasNumber && holdsNumbers && understood(columns) >= understood(above)
}

// First is the position of the first column.
func (b *Block) First() int { return b.Columns[0].Pos }

// Last is the position of the final column.
func (b *Block) Last() int { return b.Columns[len(b.Columns)-1].Pos }

func (b *Block) linesUnder(lines []Line, headers [][]Column) []Line {
	var body []Line
	previous := b.Head.Index
	for i, line := range lines {
		cells := b.Between(line, b.First()-1, b.Last())
		if len(cells) == 0 {
			continue
		}
		inside := slices.DeleteFunc(slices.Clone(headers[i]), func(c Column) bool { return c.Pos < b.First() || c.Pos > b.Last() })
		if !slices.ContainsFunc(b.Columns, isRegime) { // in a list of claims, regimes are the answers
			inside = slices.DeleteFunc(inside, isRegime)
		}
		isHeader := understood(inside) >= min(2, understood(b.Columns)) && len(inside) >= len(cells)-1 && len(inside) >= min(2, len(b.Columns))
		if isHeader || line.Index > previous+longestGap || !b.InRange(b.Address(line.Index, b.First())) {
			break
		}
		body, previous = append(body, line), line.Index
	}
	return body
}

func isRegime(c Column) bool { return len(c.Meanings) > 0 && c.Meanings[0].Kind == Regime }

// Field is one meaning of one column.
type Field struct {
	Meaning
	Pos         int
	Part, Parts int
}

// Fields lists the meanings of the columns that keep accepts.
func Fields(columns []Column, keep func(Meaning) bool) []Field {
	var fields []Field
	for _, c := range columns {
		for part, m := range c.Meanings {
			if keep(m) {
				fields = append(fields, Field{m, c.Pos, part, len(c.Meanings)})
			}
		}
	}
	return fields
}

// Has reports whether any of the columns has a meaning that keep accepts.
func Has(columns []Column, keep func(Meaning) bool) bool {
	return slices.ContainsFunc(columns, func(c Column) bool { return slices.ContainsFunc(c.Meanings, keep) })
}

// OfRole is a filter for Fields.
func OfRole(role Role) func(Meaning) bool {
	return func(m Meaning) bool { return m.Is(role) }
}

// OfKind is a filter for Fields.
func OfKind(kind Kind) func(Meaning) bool { return func(m Meaning) bool { return m.Kind == kind } }

// OfChoice is a filter for Fields.
func OfChoice(choice problems.Choice) func(Meaning) bool {
	return func(m Meaning) bool { return m.Kind == Choice && m.Choice == choice }
}

// Get returns a field's cell in a line, holding only its own part of a pair.
// It returns false where the cell does not have the parts that its header has.
func (v *View) Get(line Line, f Field) (sheet.Cell, bool) {
	cell := v.Cell(line, f.Pos)
	if f.Parts <= 1 || cell.Text == "" {
		return cell, true
	}
	parts := written.Split(cell.Text, f.Parts)
	if parts == nil {
		return cell, false
	}
	cell.Text = parts[f.Part]
	return cell, true
}

// Value reads a field's cell in a line.
func (v *View) Value(line Line, f Field) (sheet.Cell, written.Value) {
	cell, ok := v.Get(line, f)
	if !ok {
		return cell, written.Value{Kind: written.Unreadable, Why: "This should hold several numbers, as its header does, with commas between them."}
	}
	return cell, v.Style.Read(cell)
}

// Extent returns the cells from the header down to a line.
func (b *Block) Extent(lastLine int) sheet.Range {
	return sheet.Range{}.Including(b.Address(b.Top, b.First())).Including(b.Address(max(lastLine, b.Head.Index), b.Last()))
}
