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
	suggestions := d.suggestions(t)
	d.pickFrom(suggestions, t, s)
	if shifts, isMixed := d.usualShifts(); isMixed && d.isTable {
		isOutOfStep := func(s suggestion) bool {
			l := s.in(noField)
			shift, isKnown := shifts[d.stepOf(l)]
			return isKnown && d.model.kind(l.column) == reference.Working && l.shift != shift
		}
		for field := range suggestions {
			suggestions[field] = slices.DeleteFunc(suggestions[field], isOutOfStep)
		}
		d.pickFrom(suggestions, t, s)
	}
	d.dropTwins()
	d.dropStrays()
}

// findMemory looks again for a memory that is not found. A slip in the working stays in it, though not in the state
// that the targets were worked from.
func (d *draft) findMemory() {
	isAbsent := func(column int) bool {
		_, isPlaced := d.laneOf(column)
		return !isPlaced && d.model.kind(column) == reference.Memory
	}
	hasMiss := slices.ContainsFunc(d.others, func(l lane) bool { return l.misses > 0 })
	if !hasMiss || !slices.ContainsFunc(d.model.OfKind(reference.Memory), isAbsent) {
		return
	}
	t := d.expect(d.lanes())
	for field, suggested := range d.suggestions(t) {
		suggested = slices.DeleteFunc(suggested, func(s suggestion) bool { return !isAbsent(int(s.column)) })
		if found := d.candidates(field, suggested, t, finally); found != nil && !d.isTaken[field] && !d.uses(field) {
			d.others = append(d.others, found[0])
		}
	}
	for k, l := range d.leading {
		if again := d.tally(l, t, false); again.net() > l.net() {
			d.leading[k].tally = again
		}
	}
}

func (d *draft) pickFrom(suggestions [][]suggestion, t *targets, s standard) {
	p := &picker{draft: d, placed: make([]bool, len(d.model.Columns)), picked: map[Place]lane{}}
	d.others = make([]lane, 0, len(d.fields))
	for _, l := range d.leading {
		p.note(l)
	}
	p.previous = -1
	var open [][]lane
	d.equals = make([][]lane, len(d.fields))
	for field, suggested := range suggestions {
		if len(suggested) == 0 || d.isTaken[field] || d.uses(field) {
			continue
		}
		if candidates := d.candidates(field, suggested, t, s); candidates != nil {
			open = append(open, candidates)
			d.equals[field] = candidates
		}
	}
	p.pickAll(open)
	if s == finally {
		p.dropLoners()
	}
}

// stepOf names the working that must all be of one row in a line. A loop may log its cost
// after the step and its derivatives before it, but not half of its derivatives.
func (d *draft) stepOf(l lane) reference.Quantity {
	if d.model.StateFirst {
		return d.model.Columns[l.column].Quantity
	}
	return ""
}

// usualShifts returns the best attested shift of each such working, and whether any lane has another.
func (d *draft) usualShifts() (shifts map[reference.Quantity]int, isMixed bool) {
	type vote struct {
		step  reference.Quantity
		shift int
	}
	bits := map[vote]float64{}
	shifts = map[reference.Quantity]int{}
	for _, l := range d.others {
		if d.model.kind(l.column) != reference.Working {
			continue
		}
		own := vote{d.stepOf(l), l.shift}
		bits[own] += l.bits + 1
		usual, isKnown := shifts[own.step]
		isMixed = isMixed || isKnown && usual != l.shift
		if !isKnown || bits[own] > bits[vote{own.step, usual}] {
			shifts[own.step] = l.shift
		}
	}
	return shifts, isMixed
}

// besideState is the shift of the working beside the state: at it or, where it is called new, before it.
func (d *draft) besideState() int {
	isNew := len(d.leading) > 0 && d.labels[d.leading[0].field].age == after
	return d.shift() - oneIf(isNew && d.model.StateFirst)
}

// candidates lists the lanes that fit a field best. Columns can be equal, or multiples of each other.
// Those that its header names come first, unless another fits clearly more of it.
func (d *draft) candidates(field int, suggested []suggestion, t *targets, s standard) []lane {
	var named, others []lane
	for _, each := range suggested {
		l := each.in(field)
		if d.onlyCounts(l) {
			continue
		}
		l.tally = d.tally(l, t, true)
		isOfColumn := func(own lane) bool { return own.column == l.column }
		// A block may well repeat the state for each point. A table seldom does.
		if at := slices.IndexFunc(d.leading, isOfColumn); at >= 0 && d.isTable {
			l.inherited = min(l.fits, d.leading[at].misses)
		}
		if l.multiple != 1 {
			l.bits -= math.Log2(float64(len(d.model.Columns[l.column].Multiples)))
		}
		isLagging := d.model.StateFirst && l.shift != d.besideState() && d.model.kind(l.column) == reference.Working
		if d.isNamed(l) && !isLagging && (s.admits(l) || l.multiple == 1 && l.mostlyFits()) {
			named = withBest(named, l)
		} else if s.admits(l) {
			others = withBest(others, l)
		}
	}
	if named == nil || others != nil && others[0].net() > named[0].net() && others[0].bits > named[0].bits+margin {
		return others
	}
	return named
}

// withBest adds a lane to some that fit equally, or puts it in their place if it fits better.
func withBest(best []lane, l lane) []lane {
	switch {
	case best == nil || l.ownNet() == best[0].ownNet():
		return append(best, l)
	case l.ownNet() > best[0].ownNet():
		return append(best[:0], l)
	}
	return best
}

// isNamed reports whether a lane's header names its column.
func (d *draft) isNamed(l lane) bool {
	return d.isTable && d.labels[l.field].names(l.column-d.model.extra())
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
	strides := d.strides()
	areTwins := func(a, b lane) bool {
		if d.isTable {
			return a.column == b.column && a.shift == b.shift && a.multiple == b.multiple
		}
		apart := d.fields[a.field].offset.minus(d.fields[b.field].offset)
		return slices.Contains(strides, apart) || slices.Contains(strides, apart.times(-1))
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

// dropStrays takes out the working of one point where that of most others is not there. It fits by accident.
func (d *draft) dropStrays() {
	found := map[int]int{} // by the first of the family
	for _, l := range d.others {
		found[d.model.family(l.column)[0]]++
	}
	d.others = slices.DeleteFunc(d.others, func(l lane) bool {
		family := d.model.family(l.column)
		return d.model.Columns[l.column].Detail && !isEnoughOf(family, found[family[0]])
	})
}

func isEnoughOf(family []int, members int) bool {
	const oneIn = 3
	return members > len(family)/oneIn && members >= min(2, len(family))
}

// strides lists the distances between the first blocks, which are those that the fields were taken from.
func (d *draft) strides() []Place {
	strides := []Place{d.stride}
	for i := 1; !d.isTable && i < len(d.origins); i++ {
		strides = append(strides, d.origins[i].minus(d.origins[i-1]))
	}
	return strides
}
