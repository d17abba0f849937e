package locate

import (
	"iter"
	"slices"
)

// A family is the same working for each point. In a block it stands in a straight line, so the members that are
// clear place those that are not: a term that is always 0, one with a slip, or one that is like something else.

// file is the line that a family stands in. Its lane is that of the first member.
type file struct {
	family []int
	lane
	first, step Place
}

func (f file) placeOf(member int) Place { return f.first.plus(f.step.times(member)) }

func (d *draft) memberOf(l lane) int { return slices.Index(d.model.family(l.column), l.column) }

func (d *draft) isIn(f file, l lane) bool {
	member := slices.Index(f.family, l.column)
	return member >= 0 && l.shift == f.shift && d.fields[l.field].offset == f.placeOf(member)
}

// lineUpFamilies gives each field in a family's line to that family, and drops the members that stand in no line.
func (d *draft) lineUpFamilies() {
	var files []file
	loose := slices.Clone(d.others)
	for {
		f, found := d.bestFile(loose)
		if !found {
			break
		}
		files = append(files, f)
		loose = slices.DeleteFunc(loose, func(l lane) bool { return d.isIn(f, l) })
	}
	fieldAt := make(map[Place]int, len(d.fields))
	for i, field := range d.fields {
		fieldAt[field.offset] = i
	}
	d.others = slices.DeleteFunc(slices.Clone(d.others), func(l lane) bool {
		return slices.Contains(loose, l) && slices.ContainsFunc(files, func(f file) bool {
			return slices.Contains(f.family, l.column) || f.holds(d.fields[l.field].offset)
		})
	})
	for _, f := range files {
		for member, column := range f.family {
			if field, exists := fieldAt[f.placeOf(member)]; exists && !d.uses(field) && !d.isTaken[field] {
				d.others = append(d.others, lane{field: field, column: column, shift: f.shift, multiple: f.multiple})
			}
		}
	}
}

func (f file) holds(offset Place) bool {
	for member := range f.family {
		if f.placeOf(member) == offset {
			return true
		}
	}
	return false
}

// bestFile returns the line that most lanes stand in, of those that hold at least half of their family.
func (d *draft) bestFile(lanes []lane) (best file, found bool) {
	most := 1
	for f := range d.filesThrough(lanes) {
		members := 0
		for _, l := range lanes {
			members += oneIf(d.isIn(f, l))
		}
		if members > most && 2*members >= len(f.family) {
			best = f
			most = members
			found = true
		}
	}
	return best, found
}

// filesThrough yields each distinct line through two members of a family that are near in order.
func (d *draft) filesThrough(lanes []lane) iter.Seq[file] {
	const furthestApart = 3
	type key struct {
		column, shift int
		first, step   Place
	}
	return func(yield func(file) bool) {
		byColumn := map[int][]lane{}
		for _, l := range lanes {
			byColumn[l.column] = append(byColumn[l.column], l)
		}
		seen := map[key]bool{}
		for _, a := range lanes {
			family, member := d.model.family(a.column), d.memberOf(a)
			for apart := 1; d.model.Columns[a.column].Detail && apart <= furthestApart && member+apart < len(family); apart++ {
				for _, b := range byColumn[family[member+apart]] {
					from := d.fields[a.field].offset
					step := stepBetween(from, d.fields[b.field].offset, apart)
					f := file{family, a, from.minus(step.times(member)), step}
					if k := (key{family[0], a.shift, f.first, step}); !seen[k] && d.isIn(f, b) {
						seen[k] = true
						if !yield(f) {
							return
						}
					}
				}
			}
		}
	}
}

func stepBetween(from, to Place, steps int) Place {
	gap := to.minus(from)
	return Place{Row: gap.Row / steps, Col: gap.Col / steps, Part: gap.Part / steps}
}

// inLine returns where the rest of a family would be, if those that have places are evenly spaced.
func inLine(family []int, places map[int]Place) iter.Seq2[int, Place] {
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
		first := places[family[known[0]]]
		step := stepBetween(first, places[family[known[1]]], known[1]-known[0])
		f := file{first: first.minus(step.times(known[0])), step: step}
		if slices.ContainsFunc(known, func(i int) bool { return places[family[i]] != f.placeOf(i) }) {
			return
		}
		for i, column := range family {
			if !slices.Contains(known, i) && !yield(column, f.placeOf(i)) {
				return
			}
		}
	}
}
