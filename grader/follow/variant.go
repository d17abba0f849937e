package follow

import (
	"slices"

	"stepcheck/reference"
)

// variant is a method that a student may have followed.
type variant struct {
	method  *machine
	mistake *Mistake // nil for the right method

	swap        map[int]int // columns that hold each other's values
	skips       func(row int) bool
	takesGivens bool // the points are as the student wrote them
	fromStart   bool // it shows only in the first rows
	// needsTwoRows is set where it was fitted to one row, which it cannot fail to explain.
	needsTwoRows bool
	// touches lists the columns whose formulas are changed; nil means that any cell may be affected.
	touches []int
}

// extra is how many columns the method has before those of the right table.
func (j *judge) extra() int { return len(j.method.Columns) - len(j.Table.Columns) }

// columnOf returns the right table's column for one of the method's, or a negative number.
func (j *judge) columnOf(at int) int { return at - j.extra() }

func (j *judge) entryFor(entries []*Entry, column int) *Entry {
	if other, swapped := j.swap[column]; swapped {
		column = other
	}
	if column < 0 || entries == nil {
		return nil
	}
	return entries[column]
}

// rewritesOf compiles every distinct mistaken rewriting of t.
func rewritesOf(t *reference.Table) []*variant {
	var variants []*variant
	for _, mistake := range Mistakes {
		for _, other := range mistake.Rewrites(t) {
			isSame := func(v *variant) bool { return sameMethod(v.method.Table, other) }
			if !sameMethod(t, other) && !slices.ContainsFunc(variants, isSame) {
				variants = append(variants, &variant{method: compile(other), mistake: mistake, touches: touched(t, other)})
			}
		}
	}
	return variants
}

func sameMethod(a, b *reference.Table) bool {
	return len(a.Columns) == len(b.Columns) && len(touched(a, b)) == 0
}

func touched(right, other *reference.Table) []int {
	if len(other.Columns) != len(right.Columns) {
		return nil
	}
	var columns []int
	for at, column := range other.Columns {
		if !column.Formula.Equal(right.Columns[at].Formula) ||
			column.Formula.Uses(reference.Eta) && !other.Eta.Equal(right.Eta) ||
			column.Formula.Uses(reference.Beta) && !other.Beta.Equal(right.Beta) {
			columns = append(columns, at)
		}
	}
	return columns
}

// fitsTo returns the variants of t that depend on what this student wrote.
func (j *judge) fitsTo(t *reference.Table) []*variant {
	var variants []*variant
	for _, mistake := range Mistakes {
		if mistake.fit == nil {
			continue
		}
		for _, v := range mistake.fit(j, t) {
			v.mistake = mistake
			variants = append(variants, v)
		}
	}
	return variants
}
