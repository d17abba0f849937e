package locate

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"
)

// A guess at the state is a field for each column of it, and a shift. Each function here makes some.

// shifts lists those that the state could have, the likeliest first.
func (d *draft) shifts(first []*Cell, aged age) []int {
	firstLine := d.lines[0].row / d.pace.rows
	asStart := -firstLine
	switch {
	case !d.isTable && aged == after:
		return []int{1, 0}
	case d.model.AnyStart && firstLine > 1:
		return []int{0}
	case d.model.AnyStart:
		return []int{asStart}
	case firstLine > 1:
		return []int{0, -1}
	}
	hasRoomForStart := len(d.origins) > d.model.lastRow()/d.pace.rows && d.pace.point == noField
	countsFromStart := d.model.StateFirst && d.pace.counter != noField && firstLine == 0
	if aged == after && !d.isStart(first) && !countsFromStart {
		return []int{asStart + 1}
	}
	isCalledFirstStep := aged == after && firstLine == 1
	seemsToStart := aged == anyAge && (hasRoomForStart || countsFromStart)
	if d.isStart(first) && !isCalledFirstStep || aged == before || seemsToStart {
		return []int{asStart, asStart + 1}
	}
	return []int{asStart + 1, asStart}
}

// isStart reports whether some cells, one for each column of the state, hold its start.
func (d *draft) isStart(cells []*Cell) bool {
	key := d.model.key()
	for k, cell := range cells {
		if cell == nil || !cell.IsNumber() {
			return false
		}
		if want := key.at(0, d.model.state[k]).mid; !(max(cell.value-want, want-cell.value) <= d.grain.unit(cell)/2) {
			return false
		}
	}
	return len(cells) > 0
}

// guessesFor makes a guess with each shift from a field for each column of the state.
func (d *draft) guessesFor(fields []int, aged age) [][]lane {
	var first []*Cell
	for _, field := range fields {
		first = append(first, d.sample[field][0])
	}
	var guesses [][]lane
	for _, shift := range d.shifts(first, aged) {
		var guess []lane
		for k, field := range fields {
			guess = append(guess, lane{field: field, column: d.model.state[k], shift: shift, multiple: 1})
		}
		guesses = append(guesses, guess)
	}
	return guesses
}

// guessesByKey takes for each column of the state the field that is most like the key's.
func (d *draft) guessesByKey() [][]lane {
	if d.model.AnyStart {
		return nil
	}
	var guesses [][]lane
	for shift := -1; shift <= 1; shift++ {
		var candidates []lane
		for field := range d.fields {
			for _, column := range d.model.state {
				l := lane{field: field, column: column, shift: shift, multiple: 1}
				if d.isTaken[field] || d.rowOf(l, 0) < 0 && d.isTable {
					continue
				}
				if l.tally = d.tally(l, d.model.key(), true); l.bits > 0 {
					candidates = append(candidates, l)
				}
			}
		}
		if guess := d.pickState(candidates); guess != nil {
			guesses = append(guesses, guess)
		}
	}
	return guesses
}

func (d *draft) pickState(candidates []lane) []lane {
	outside := func(l lane) int {
		if d.fields[l.field].isCore {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(candidates, func(a, b lane) int {
		return cmp.Or(b.fits-a.fits, outside(a)-outside(b), cmp.Compare(b.bits, a.bits))
	})
	var guess []lane
	var sum tally
	for _, l := range candidates {
		clashes := func(other lane) bool { return other.field == l.field || other.column == l.column }
		if !slices.ContainsFunc(guess, clashes) {
			guess = append(guess, l)
			sum.add(l.tally)
		}
	}
	if sum.bits < leastBits || !slices.ContainsFunc(guess, func(l lane) bool { return outside(l) == 0 }) {
		return nil
	}
	slices.SortFunc(guess, func(a, b lane) int { return a.column - b.column })
	return guess
}

// guessesByLabel takes each set of fields that is headed by the problem's own names, or else by other names in order.
func (d *draft) guessesByLabel() [][]lane {
	own := make([][]int, len(d.model.state))
	var named []int
	for field := range d.fields {
		found := d.labels[field]
		k := slices.IndexFunc(d.model.state, func(at int) bool { return found.names(at - d.model.extra()) })
		if k < 0 || d.isTaken[field] || holdsOnlyWords(d.sample[field]) {
			continue
		}
		if named = append(named, field); found.isOwn {
			own[k] = append(own[k], field)
		}
	}
	sets := setsOf(own)
	if sets == nil && d.isTable && len(named)%len(own) == 0 {
		sets = slices.Collect(slices.Chunk(named, len(own)))
	}
	// Of old and new values, the new are the answer.
	slices.SortStableFunc(sets, func(a, b []int) int {
		return int(d.labels[b[0]].age/after - d.labels[a[0]].age/after)
	})
	var guesses [][]lane
	for _, set := range sets {
		if d.fields[set[0]].isCore {
			guesses = append(guesses, d.guessesFor(set, d.labels[set[0]].age)...)
		}
	}
	return guesses
}

func holdsOnlyWords(cells []*Cell) bool {
	return slices.ContainsFunc(cells, (*Cell).isLabel) && !slices.ContainsFunc(cells, (*Cell).isNumber)
}

// setsOf takes the first field of each list, then the second, and so on.
func setsOf(fields [][]int) [][]int {
	const mostSets = 8
	count := len(slices.MinFunc(fields, func(a, b []int) int { return len(a) - len(b) }))
	var sets [][]int
	for i := range min(count, mostSets) {
		var set []int
		for _, ofColumn := range fields {
			set = append(set, ofColumn[i])
		}
		sets = append(sets, set)
	}
	return sets
}

// mostTried bounds the fields that are tried as the state with nothing to point to them.
const mostTried = 120

// moving lists the free fields whose numbers change from line to line.
func (d *draft) moving() []int {
	var fields []int
	for field, cells := range d.sample {
		if varies(cells) && !d.isTaken[field] && d.fields[field].isCore && len(fields) < mostTried {
			fields = append(fields, field)
		}
	}
	return fields
}

func varies(cells []*Cell) bool {
	first := slices.IndexFunc(cells, (*Cell).isNumber)
	return slices.ContainsFunc(cells, func(c *Cell) bool { return c.isNumber() && c.value != cells[first].value })
}

// guessesByPosition takes any neighbouring fields, in any order. It finds work that leaves the key in its first step.
func (d *draft) guessesByPosition() [][]lane {
	const mostPermuted = 3
	size, fields := len(d.model.state), d.moving()
	orders := combin.Permutations(min(size, mostPermuted), min(size, mostPermuted))
	var guesses [][]lane
	for _, window := range d.windows(fields, size) {
		if size > mostPermuted {
			guesses = append(guesses, d.guessesFor(window, anyAge)...)
			continue
		}
		for _, order := range orders {
			set := make([]int, size)
			for k := range set {
				set[k] = window[order[k]]
			}
			guesses = append(guesses, d.guessesFor(set, anyAge)...)
		}
	}
	return guesses
}

// windows lists each so many fields that come one after another, across or down.
func (d *draft) windows(fields []int, size int) [][]int {
	downward := slices.Clone(fields)
	slices.SortStableFunc(downward, func(a, b int) int { return d.fields[a].offset.Col - d.fields[b].offset.Col })
	var windows [][]int
	for _, ordered := range [][]int{fields, downward} {
		for from := 0; from+size <= len(ordered); from++ {
			window := ordered[from : from+size]
			first, last := d.fields[window[0]].offset, d.fields[window[size-1]].offset
			isKnown := slices.ContainsFunc(windows, func(other []int) bool { return slices.Equal(other, window) })
			if !isKnown && (first.Row == last.Row || first.Col == last.Col) {
				windows = append(windows, window)
			}
		}
	}
	return windows
}

// tried returns the draft under a guess, with the working that then fits.
func (d *draft) tried(guess []lane) *draft {
	trial := d.with(guess)
	t := trial.expect(guess)
	trial.retally(t)
	trial.findWorking(t, provisionally)
	return trial
}

// mended tries other fields for each column of the state that is absent or does not fit.
func (d *draft) mended() *draft {
	best := d
	for _, column := range d.model.state {
		at := slices.IndexFunc(best.leading, func(l lane) bool { return l.column == column })
		if at >= 0 && best.leading[at].net() > 0 {
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(best.leading), func(l lane) bool { return l.column == column })
		var guesses [][]lane
		for _, field := range d.moving() {
			if !slices.ContainsFunc(rest, func(l lane) bool { return l.field == field }) {
				added := lane{field: field, column: column, shift: d.shift(), multiple: 1}
				guesses = append(guesses, append(slices.Clip(rest), added))
			}
		}
		if other := d.bestOf(guesses); other != nil && other.bits() > best.bits()+leastBits {
			best = other
		}
	}
	return best
}

// findStillState takes a field for a column of the state that never moves, and so is no evidence by itself.
func (d *draft) findStillState(t *targets) {
	for _, column := range d.model.state {
		if _, isPlaced := d.laneOf(column); isPlaced || len(d.leading) == 0 {
			continue
		}
		const furthest = 3
		beside := d.leading[0].field
		for field := max(0, beside-furthest); field < min(len(d.fields), beside+furthest+1); field++ {
			l := lane{field: field, column: column, shift: d.shift(), multiple: 1}
			if l.tally = d.tally(l, t, false); l.misses == 0 && l.fits > 1 && !d.uses(field) && !d.isTaken[field] {
				d.put(l)
				break
			}
		}
	}
}

// bestOf tries many guesses by how the state alone fits, and only the most promising with their working.
// In a small frame it tries them all, since a habit may spoil the state and leave the working right.
func (d *draft) bestOf(guesses [][]lane) *draft {
	const smallSearch, promising = 40_000, 3
	if len(guesses)*len(d.fields)*len(d.model.Columns) > smallSearch {
		guesses = slices.DeleteFunc(guesses, func(guess []lane) bool { return len(guess) == 0 })
		bits := make(map[*lane]float64, len(guesses))
		for _, guess := range guesses {
			trial := d.with(guess)
			trial.retally(trial.expect(guess))
			bits[&guess[0]] = trial.evidence().bits
		}
		slices.SortStableFunc(guesses, func(a, b []lane) int { return cmp.Compare(bits[&b[0]], bits[&a[0]]) })
		guesses = guesses[:min(len(guesses), promising)]
	}
	var best *draft
	for _, guess := range guesses {
		best = better(best, d.tried(guess))
	}
	return best
}

// better keeps the likelier of two drafts, which is the first, unless the numbers clearly favour the second.
// Where they hardly do, it is the one that has more of the state.
func better(likelier, other *draft) *draft {
	if likelier == nil || other == nil {
		return cmp.Or(likelier, other)
	}
	needed := float64(margin)
	if other.isAnchored() {
		needed = leastBits / 2
	}
	if more := len(other.leading) - len(likelier.leading); more != 0 && other.evidence().mostlyFits() {
		needed = -math.Copysign(margin, float64(more))
	}
	if other.bits() > likelier.bits()+needed {
		return other
	}
	return likelier
}
