package layout

import (
	"slices"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
	"stepcheck/problems"
)

// Column is one column of a list. It has no Meanings where its header is not understood.
type Column struct {
	Pos      int
	Header   string
	Meanings []Meaning
}

// meaning returns the first, or none.
func (c Column) meaning() Meaning {
	if c.Meanings == nil {
		return Meaning{}
	}
	return c.Meanings[0]
}

// repeats reports whether one of some columns means the same. Two counters may well count different things.
func (c Column) repeats(others []Column) bool {
	return c.Meanings != nil && slices.ContainsFunc(others, func(other Column) bool {
		if c.meaning().Kind == Counter {
			return squash(other.Header) == squash(c.Header)
		}
		return slices.Equal(other.Meanings, c.Meanings)
	})
}

// understood counts the columns that mean something.
func understood(columns []Column) int {
	count := 0
	for _, c := range columns {
		if c.Meanings != nil {
			count++
		}
	}
	return count
}

// Field is one meaning of one column: the whole of each cell, or one of its Parts.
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
				fields = append(fields, Field{Meaning: m, Pos: c.Pos, Part: part, Parts: len(c.Meanings)})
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
func OfRole(role Role) func(Meaning) bool { return func(m Meaning) bool { return m.Is(role) } }

// OfKind is a filter for Fields.
func OfKind(kind Kind) func(Meaning) bool { return func(m Meaning) bool { return m.Kind == kind } }

// OfChoice is a filter for Fields.
func OfChoice(choice problems.Choice) func(Meaning) bool {
	return func(m Meaning) bool { return m.Kind == Choice && m.Choice == choice }
}

// Value reads a field in a line. The cell that it returns holds only the field's own part.
func (v *View) Value(line Line, f Field) (sheet.Cell, written.Value) {
	const why = "This should hold several numbers, as its header does, with commas between them."
	cell := v.Cell(line, f.Pos)
	if f.Parts > 1 && cell.Text != "" {
		parts := written.Split(cell.Text, f.Parts)
		if parts == nil {
			return cell, written.Value{Kind: written.Unreadable, Why: why}
		}
		cell.Text = parts[f.Part]
	}
	return cell, v.Style.Read(cell)
}
