package locate

import (
	"cmp"
	"math"
	"slices"

	"stepcheck/reference"
)

// standard is what a field must show to be taken for a column.
type standard int

const (
	// provisionally asks only for evidence, since some of the lines may not be lined up yet.
	provisionally standard = iota
	// finally also asks that most of it fits.
	finally
)

func (s standard) admits(l lane) bool {
	if s == provisionally {
		return l.bits >= margin || l.misses == 0 && l.bits >= leastBits
	}
	return l.mostlyFits() && l.bits >= leastBits+float64(l.misses)
}

// findWorking gives each free field the column that its numbers fit, if any.
func (d *draft) findWorking(t *targets, s standard) {
	d.others = nil
	placed := make([]bool, len(d.model.Columns))
	for _, l := range d.leading {
		placed[l.column] = true
	}
	previous := -1
	for field := range d.fields {
		if d.isTaken[field] || d.uses(field) {
			continue
		}
		candidates := d.candidates(field, t, s)
		if len(candidates) == 0 {
			continue
		}
		chosen := slices.MinFunc(candidates, func(a, b lane) int {
			return slices.Compare(d.doubts(a, placed, previous), d.doubts(b, placed, previous))
		})
		d.others = append(d.others, chosen)
		placed[chosen.column] = true
		previous = chosen.column
	}
	d.dropTwins()
}

// candidates lists the columns that a field fits best. Columns can be equal, or multiples of each other.
func (d *draft) candidates(field int, t *targets, s standard) []lane {
	var found []lane
	try := func(l lane, choices int) {
		if l.tally = d.tally(l, t, true); l.fits == 0 {
			return
		}
		l.bits -= math.Log2(float64(choices))
		switch {
		case !s.admits(l) || len(found) > 0 && l.net() < found[0].net():
		case len(found) > 0 && l.net() > found[0].net():
			found = append(found[:0], l)
		default:
			found = append(found, l)
		}
	}
	for column := range d.model.Columns {
		c := &d.model.Columns[column]
		for _, shift := range []int{0, 1, -1} {
			l := lane{field: field, column: column, shift: d.shift() + shift, multiple: 1}
			if c.Kind == reference.AtPass || !d.couldFit(l, t, c.Multiples) {
				continue
			}
			try(l, 1)
			for _, l.multiple = range c.Multiples {
				try(l, len(c.Multiples))
			}
		}
	}
	return found
}

// couldFit is a quick look at whether any of a lane's first cells is near a multiple of its target.
func (d *draft) couldFit(l lane, t *targets, multiples []float64) bool {
	looked := 0
	for i, cell := range d.sample[l.field] {
		if cell == nil || math.IsNaN(cell.value) || cell.value == 0 {
			continue
		}
		want := t.at(d.rowOf(l, i), l.column)
		if want == nil {
			continue
		}
		if want.written != nil {
			return true
		}
		room := want.radius + 2*shareOfSurprise*math.Abs(want.mid)
		unit := t.least.of(cell.value)
		if math.Abs(cell.value-want.mid) <= room+unit {
			return true
		}
		for _, multiple := range multiples {
			if math.Abs(cell.value-multiple*want.mid) <= math.Abs(multiple)*room+unit {
				return true
			}
		}
		if looked++; looked == hopeless {
			break
		}
	}
	return false
}

// doubts ranks what speaks against one of several columns that a field fits equally, the weightiest first.
func (d *draft) doubts(l lane, placed []bool, previous int) []int {
	isLabelled := d.isTable && d.labelOf(l.field, d.model).names(l.column-d.model.extra())
	return []int{
		oneIf(!isLabelled),
		oneIf(placed[l.column] && d.isTable),
		oneIf(l.multiple != 1),
		oneIf(placed[l.column]),
		oneIf(l.column < previous), // people write working in the order that they do it
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// dropTwins keeps the better of two lanes that are the same thing. In a table those are two attempts
// side by side, and in blocks they are one series, seen from its own block and from the next.
func (d *draft) dropTwins() {
	areTwins := func(a, b lane) bool {
		if d.isTable {
			return a.column == b.column && a.shift == b.shift && a.multiple == b.multiple
		}
		apart := d.fields[a.field].offset.minus(d.fields[b.field].offset)
		return apart == d.stride || apart == d.stride.times(-1)
	}
	distance := func(l lane) int {
		if len(d.leading) == 0 {
			return 0
		}
		return max(l.field-d.leading[0].field, d.leading[0].field-l.field)
	}
	ranked := slices.Clone(d.others)
	slices.SortStableFunc(ranked, func(a, b lane) int { return cmp.Or(b.net()-a.net(), distance(a)-distance(b)) })
	kept := slices.Clone(d.leading)
	for _, l := range ranked {
		if !slices.ContainsFunc(kept, func(other lane) bool { return areTwins(l, other) }) {
			kept = append(kept, l)
		}
	}
	d.others = kept[len(d.leading):]
	slices.SortFunc(d.others, func(a, b lane) int { return a.field - b.field })
}

// completeFamilies finds the working of a point that proves nothing by itself, as a term that is always 0
// does. It stands in line with that of the other points.
func (d *draft) completeFamilies() {
	found := map[int]lane{}
	for _, l := range slices.Backward(d.others) {
		found[l.column] = l
	}
	seen := map[int]bool{}
	for _, l := range slices.Clone(d.others) {
		if !d.model.Columns[l.column].Detail || seen[l.column] {
			continue
		}
		family, places := d.model.family(l.column), map[int]Place{}
		for _, column := range family {
			seen[column] = true
			if member, isFound := found[column]; isFound && member.shift == l.shift && member.multiple == l.multiple {
				places[column] = d.fields[member.field].offset
			}
		}
		for column, offset := range inLine(family, places) {
			field := slices.IndexFunc(d.fields, func(f field) bool { return f.offset == offset })
			if _, isFound := found[column]; !isFound && field >= 0 && !d.uses(field) {
				d.others = append(d.others, lane{field: field, column: column, shift: l.shift, multiple: l.multiple})
			}
		}
	}
}

// inLine returns where the rest of a family would be, if those that have places are evenly spaced.
func inLine(family []int, places map[int]Place) func(yield func(int, Place) bool) {
	var known []int
	for i, column := range family {
		if _, isKnown := places[column]; isKnown {
			known = append(known, i)
		}
	}
	return func(yield func(int, Place) bool) {
		if len(known) < 2 || 2*len(known) < len(family) {
			return
		}
		first, apart := places[family[known[0]]], known[1]-known[0]
		gap := places[family[known[1]]].minus(first)
		step := Place{Row: gap.Row / apart, Col: gap.Col / apart}
		placeOf := func(i int) Place { return first.plus(step.times(i - known[0])) }
		if slices.ContainsFunc(known, func(i int) bool { return places[family[i]] != placeOf(i) }) {
			return
		}
		for i, column := range family {
			if !slices.Contains(known, i) && !yield(column, placeOf(i)) {
				return
			}
		}
	}
}
