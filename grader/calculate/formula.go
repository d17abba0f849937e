package calculate

import (
	"iter"
	"strings"

	"github.com/xuri/efp"

	"stepcheck/grader/sheet"
)

// Formula is a cell's formula, parsed.
type Formula struct {
	// Text begins with "=".
	Text       string
	At         Cell
	References []*Reference
	tokens     []efp.Token
	// skeleton is the formula without its references.
	skeleton string
}

// Cell is a place in a workbook.
type Cell struct {
	Sheet *sheet.Sheet
	sheet.Address
}

// Reference is a cell or a range that a formula reads.
type Reference struct {
	Text string
	Area
	// RowIsFixed and ColumnIsFixed say whether it has a $ there, or is a name.
	RowIsFixed, ColumnIsFixed bool
}

// Area is a rectangle of cells.
type Area struct {
	Sheet *sheet.Sheet
	sheet.Range
}

// IsCell reports whether the area is a single cell.
func (a Area) IsCell() bool { return a.From == a.To }

// Moved returns the area some rows down and some columns across.
func (a Area) Moved(rows, columns int) Area {
	a.From = sheet.Address{Row: a.From.Row + rows, Col: a.From.Col + columns}
	a.To = sheet.Address{Row: a.To.Row + rows, Col: a.To.Col + columns}
	return a
}

// IsLike reports whether two formulas differ only in their references.
func (f *Formula) IsLike(other *Formula) bool { return other != nil && f.skeleton == other.skeleton }

// IsCopyOf reports whether filling or pasting one formula would give the other.
func (f *Formula) IsCopyOf(other *Formula) bool {
	if !f.IsLike(other) {
		return false
	}
	for i, ref := range f.References {
		if ref.Range != other.References[i].CopiedTo(other.At, f.At).Range {
			return false
		}
	}
	return true
}

// CopiedTo returns where a reference points once its formula is copied from one cell to another.
func (r *Reference) CopiedTo(from, to Cell) Area {
	rows, columns := to.Row-from.Row, to.Col-from.Col
	if r.RowIsFixed {
		rows = 0
	}
	if r.ColumnIsFixed {
		columns = 0
	}
	area := r.Moved(rows, columns)
	if area.Sheet == from.Sheet {
		area.Sheet = to.Sheet
	}
	return area
}

// parse returns nil where a formula is too long, or has a reference that cannot be followed.
func (c *calculator) parse(at Cell, text string) *Formula {
	if len(text) > maxFormulaLen {
		return nil
	}
	f := &Formula{Text: "=" + text, At: at, tokens: tokensOf(text)}
	var skeleton strings.Builder
	for _, token := range f.tokens {
		skeleton.WriteString(token.TSubType + " ")
		if token.TSubType != efp.TokenSubTypeRange {
			skeleton.WriteString(strings.ToUpper(token.TValue))
			continue
		}
		ref := c.resolve(token.TValue, at.Sheet)
		if ref == nil {
			return nil
		}
		f.References = append(f.References, ref)
	}
	f.skeleton = skeleton.String()
	return f
}

// Cells yields an area's cells in reading order.
func (a Area) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for row := a.From.Row; row <= a.To.Row; row++ {
			for col := a.From.Col; col <= a.To.Col; col++ {
				if !yield(Cell{a.Sheet, sheet.Address{Row: row, Col: col}}) {
					return
				}
			}
		}
	}
}
