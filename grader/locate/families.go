package locate

import (
	"iter"
	"slices"

	"stepcheck/reference"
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

func (d *draft) isAt(f file, member int, l lane) bool {
	return l.shift == f.shift && l.multiple == f.multiple && d.fields[l.field].offset == f.placeOf(member)
}

// lineUpFamilies gives each field in a family's line to that family, and no other field.
func (d *draft) lineUpFamilies() {
	files, lanes := d.files()
	for _, l := range d.others {
		if slices.ContainsFunc(files, func(f file) bool { return f.holds(d.fields[l.field].offset) }) {
			continue
		}
		isOutOfLine := func(l lane) bool {
			return slices.ContainsFunc(files, func(f file) bool { return slices.Contains(f.family, l.column) })
		}
		if rest := slices.DeleteFunc(append([]lane{l}, d.equals[l.field]...), isOutOfLine); len(rest) > 0 {
			lanes = append(lanes, rest[0])
		}
	}
	d.others = lanes
	fieldAt := make(map[Place]int, len(d.fields))
	for i, field := range d.fields {
		fieldAt[field.offset] = i
	}
	for _, f := range files {
		for member, column := range f.family {
			if field, exists := fieldAt[f.placeOf(member)]; exists && !d.uses(field) && !d.isTaken[field] {
				d.others = append(d.others, lane{field: field, column: column, shift: f.shift, multiple: f.multiple})
			}
		}
	}
}

// files returns the lines that the fields could stand in, the fullest first, and the lanes that are then in them.
func (d *draft) files() (files []file, lanes []lane) {
	var open []lane
	for _, l := range d.others {
		open = append(open, l)
		for _, equal := range d.equals[l.field] {
			if equal.column != l.column || equal.shift != l.shift || equal.multiple != l.multiple {
				open = append(open, equal)
			}
		}
	}
	open = slices.DeleteFunc(open, func(l lane) bool {
		return !d.model.Columns[l.column].Detail || d.model.kind(l.column) == reference.Given
	})
	for {
		f, members := d.bestFile(open, files)
		if members == nil {
			return files, lanes
		}
		files = append(files, f)
		lanes = append(lanes, members...)
		open = slices.DeleteFunc(open, func(l lane) bool { return f.holds(d.fields[l.field].offset) })
	}
}

// standsInLine reports whether the next point's, or the last one's, is beside a lane's cell.
func (d *draft) standsInLine(l lane) bool {
	return slices.ContainsFunc(d.others, func(other lane) bool {
		apart := d.fields[other.field].offset.minus(d.fields[l.field].offset)
		isBeside := apart.Row*apart.Row+apart.Col*apart.Col == 1
		return isBeside && max(other.column-l.column, l.column-other.column) == 1 && other.shift == l.shift
	})
}

func (f file) holds(offset Place) bool {
	for member := range f.family {
		if f.placeOf(member) == offset {
			return true
		}
	}
	return false
}

// isLevelWith reports whether two lines have each point side by side.
func (f file) isLevelWith(other file) bool {
	apart := f.first.minus(other.first)
	isAbreast := apart.Row*f.step.Row+apart.Col*f.step.Col == 0
	return f.step == other.step && f.shift == other.shift && isAbreast
}

// bestFile returns the line that most lanes stand in. It must hold half of its family, or be level with a known one.
func (d *draft) bestFile(lanes []lane, known []file) (best file, members []lane) {
	byColumn := map[int][]lane{}
	for _, l := range lanes {
		byColumn[l.column] = append(byColumn[l.column], l)
	}
	var most []int
	for f := range d.filesThrough(lanes, byColumn) {
		in := d.membersOf(f, byColumn)
		if 2*len(in) < len(f.family) && !slices.ContainsFunc(known, f.isLevelWith) {
			continue
		}
		isRepeat := slices.ContainsFunc(known, func(other file) bool { return other.family[0] == f.family[0] })
		if merit := []int{len(in), oneIf(!isRepeat), oneIf(f.multiple == 1)}; slices.Compare(merit, most) > 0 {
			best, members = f, in
			most = merit
		}
	}
	return best, members
}

func (d *draft) membersOf(f file, byColumn map[int][]lane) []lane {
	var members []lane
	for member, column := range f.family {
		if at := slices.IndexFunc(byColumn[column], func(l lane) bool { return d.isAt(f, member, l) }); at >= 0 {
			members = append(members, byColumn[column][at])
		}
	}
	return members
}

// filesThrough yields each distinct line through two members of a family that are near in order.
func (d *draft) filesThrough(lanes []lane, byColumn map[int][]lane) iter.Seq[file] {
	const furthestApart = 3
	type key struct {
		column, shift int
		multiple      float64
		first, step   Place
	}
	return func(yield func(file) bool) {
		seen := map[key]bool{}
		for _, a := range lanes {
			family, member := d.model.family(a.column), d.memberOf(a)
			for apart := 1; apart <= furthestApart && member+apart < len(family); apart++ {
				for _, b := range byColumn[family[member+apart]] {
					from := d.fields[a.field].offset
					step := stepBetween(from, d.fields[b.field].offset, apart)
					f := file{family, a, from.minus(step.times(member)), step}
					k := key{family[0], a.shift, a.multiple, f.first, step}
					if !seen[k] && step != (Place{}) && d.isAt(f, member+apart, b) {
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
