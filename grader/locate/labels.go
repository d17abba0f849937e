package locate

import (
	"cmp"
	"slices"

	"stepcheck/reference"
)

// The fields that fit no column are taken here for what they are used as, or for what their headers say.

// workingShift is the shift of the working in a line, which may differ from that of the state.
func (d *draft) workingShift() int {
	for _, kind := range []reference.Kind{reference.Working, reference.Given} {
		lanes := slices.DeleteFunc(slices.Clone(d.others), func(l lane) bool { return d.model.kind(l.column) != kind })
		if len(lanes) > 0 && !d.model.StateFirst {
			return slices.MaxFunc(lanes, func(a, b lane) int { return cmp.Compare(a.bits, b.bits) }).shift
		}
	}
	shift := d.shift()
	for _, l := range d.others {
		if d.model.kind(l.column) == reference.State && d.model.StateFirst {
			shift = min(shift, l.shift)
		} else if d.model.kind(l.column) == reference.State && l.shift != d.shift() {
			return max(shift, l.shift)
		}
	}
	// A state that comes before its line's working is the one that the line begins with.
	opensLine := len(d.leading) > 0 && d.rowOf(d.leading[0], 0) == 0 && d.hasWorkingInFirstLine()
	if !d.model.StateFirst && opensLine {
		return shift + 1
	}
	return shift
}

func (d *draft) hasWorkingInFirstLine() bool {
	for field, cells := range d.sample {
		found := d.labels[field]
		if found.columns != nil && d.model.kind(found.columns[0]) == reference.Working && cells[0].isNumber() {
			return d.labels[d.leading[0].field].age != after
		}
	}
	return false
}

func (d *draft) laneOf(column int) (lane, bool) {
	for _, lanes := range [...][]lane{d.leading, d.others} {
		if at := slices.IndexFunc(lanes, func(l lane) bool { return l.column == column }); at >= 0 {
			return lanes[at], true
		}
	}
	return lane{}, false
}

// put gives a field a column, in the place of whatever it had.
func (d *draft) put(l lane) {
	hasField := func(other lane) bool { return other.field == l.field }
	d.leading = slices.DeleteFunc(slices.Clone(d.leading), hasField)
	d.others = slices.DeleteFunc(slices.Clone(d.others), hasField)
	isLeading := !slices.ContainsFunc(d.leading, func(other lane) bool { return other.column == l.column })
	if d.model.kind(l.column) == reference.State && isLeading {
		d.leading = append(d.leading, l)
	} else {
		d.others = append(d.others, l)
	}
}

// isHeld reports whether a header is one that the problem, or the user, defines.
func (d *draft) isHeld(field int, found label) bool {
	return found.columns != nil && (d.fields[field].isTold || found.isOwn && d.model.Columns[found.columns[0]].Defined)
}

// holdToLabels takes a field for the column that the problem itself calls by its header, unless that is
// plainly elsewhere. The judge then says what is wrong with it.
func (d *draft) holdToLabels() {
	var held []lane
	for field := range d.fields {
		found := d.labels[field]
		if d.isTaken[field] || !d.isHeld(field, found) || !d.isInReach(field) {
			continue
		}
		l := lane{field: field, column: found.columns[0], shift: d.shiftFor(found.columns[0]), multiple: 1}
		hasNumbers := slices.ContainsFunc(d.sample[field], (*Cell).isNumber)
		if other, isPlaced := d.laneOf(l.column); isPlaced {
			l.shift = other.shift
			theirs := d.labels[other.field]
			isSwapped := d.isHeld(other.field, theirs) && !theirs.names(l.column)
			isMultiple := other.field == field && other.multiple != 1
			if !isMultiple && !isSwapped && !d.fields[field].isTold {
				continue
			}
		} else if d.model.kind(l.column) == reference.State {
			l.shift = d.shift()
		}
		isFirst := !slices.ContainsFunc(held, func(other lane) bool { return other.column == l.column })
		if isFirst && (hasNumbers || d.model.Columns[l.column].Required) {
			held = append(held, l)
		}
	}
	for _, l := range held {
		d.put(l)
	}
}

// isInReach reports whether a field belongs with the state, and not with another table or attempt beside it.
func (d *draft) isInReach(field int) bool {
	if len(d.leading) == 0 || d.fields[field].isTold {
		return d.fields[field].isCore
	}
	from, to := min(field, d.leading[0].field), max(field, d.leading[0].field)
	for between := from + 1; between < to; between++ {
		isRivalState := d.labels[between].names(d.leading[0].column) && !d.uses(between)
		if isRivalState {
			return false
		}
	}
	return true
}

// takeAsLabelled takes a field for the column that its header suggests, if some of it fits that, if later
// cells are worked from it, or if that column is required.
func (d *draft) takeAsLabelled() {
	for field := range d.fields {
		found := d.labels[field]
		for _, column := range found.columns {
			other, isPlaced := d.laneOf(column)
			c := &d.model.Columns[column]
			if isPlaced && other.field == field && other.multiple != 1 && c.Required {
				other.multiple = 1
				d.put(other)
			}
			if isPlaced || d.isTaken[field] || d.uses(field) || c.Kind == reference.State || !d.isInReach(field) {
				continue
			}
			l := lane{field: field, column: column, shift: d.shiftFor(column), multiple: 1}
			if d.onlyCounts(l) {
				continue
			}
			if own, gain := d.weigh(l); own.bits >= leastBits || gain > 0 || c.Required {
				d.put(l)
			}
		}
	}
}

// shiftFor returns the shift that a column would have, by that of its like.
func (d *draft) shiftFor(column int) int {
	for _, l := range d.others {
		if d.model.Columns[l.column].Quantity == d.model.Columns[column].Quantity {
			return l.shift
		}
	}
	switch {
	case !d.model.StateFirst:
		return d.workingShift()
	case d.model.kind(column) == reference.Memory:
		return d.shift()
	}
	return min(d.besideState(), d.workingShift())
}

// weigh returns how a lane fits with all the others, and how many more of their cells follow with it than without.
func (d *draft) weigh(l lane) (own tally, gain int) {
	trial := *d
	trial.put(l)
	return trial.tally(l, trial.expect(trial.lanes()), false), trial.fitsInAll(l.field) - d.fitsInAll(l.field)
}

// takeWhatFeeds takes a field for a column where that makes later cells follow. Where it fits nothing itself,
// that is how a wrong formula looks, and where it fits in part, a slip in a short table.
func (d *draft) takeWhatFeeds() {
	const mostWeighed = 200
	if !slices.ContainsFunc(d.leading, func(l lane) bool { return l.misses > 0 }) {
		return
	}
	t, weighed := d.expect(d.leading), 0
	for _, column := range slices.Backward(d.model.OfKind(reference.Working, reference.Memory)) {
		other, isPlaced := d.laneOf(column)
		if d.model.Columns[column].Detail || isPlaced && other.multiple == 1 {
			continue
		}
		for _, field := range d.moving() {
			l := lane{field: field, column: column, shift: d.shiftFor(column), multiple: 1}
			isOpen := !d.uses(field) || isPlaced && field == other.field
			if !isOpen || d.isSound() && d.tally(l, t, true).bits < leastBits || weighed == mostWeighed {
				continue
			}
			weighed++
			if own, gain := d.weigh(l); gain >= max(2, len(d.sample[field])/2) || gain > 0 && own.bits >= leastBits {
				d.put(l)
				break
			}
		}
	}
}

// fitsInAll counts the cells that follow from all the lanes together, apart from those of one field.
func (d *draft) fitsInAll(apartFrom int) int {
	lanes := d.lanes()
	t, fits := d.expect(lanes), 0
	for _, l := range lanes {
		if l.field != apartFrom {
			fits += d.tally(l, t, false).fits
		}
	}
	return fits
}

// named counts the lanes whose headers name their columns, less the headers of a state that the model lacks.
func (d *draft) named() int {
	named := 0
	for _, l := range d.lanes() {
		if d.labels[l.field].names(l.column) {
			named++
		}
	}
	return named
}

// hasOwnLabels reports whether the headers are enough to take a frame for work that does not fit.
// A short name such as b heads many things, so other names than the problem's need support.
func (d *draft) hasOwnLabels() bool {
	if len(d.leading) < len(d.model.state) {
		return false
	}
	isSupported := d.pace.counter != noField || d.named() > len(d.leading)
	return isSupported || d.hasOwnNames() && len(d.lines) > 1
}

func (d *draft) hasOwnNames() bool {
	return !slices.ContainsFunc(d.leading, func(l lane) bool { return !d.labels[l.field].isOwn })
}
