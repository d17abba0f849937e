package locate

import (
	"slices"

	"stepcheck/reference"
)

// dropCoincidences sets aside the fields that are only like a column for some rows, as a flag is like a class.
// Taking one for that column would blame cells that are right.
func (d *draft) dropCoincidences() {
	shift := d.workingShift()
	isGiven := func(l lane) bool { return d.model.kind(l.column) == reference.Given }
	d.others = slices.DeleteFunc(slices.Clone(d.others), func(l lane) bool { return isGiven(l) && l.shift != shift })
	for _, l := range slices.Clone(d.others) {
		if l.misses == 0 && !isGiven(l) || d.isNamed(l) && !d.isRepeat(l) || !d.isLookalike(l) {
			continue
		}
		d.others = slices.DeleteFunc(d.others, func(other lane) bool { return other.field == l.field })
	}
}

// isRepeat reports whether another lane has the same column, and fits it as well.
func (d *draft) isRepeat(l lane) bool {
	fitsAsWell := func(other lane) bool {
		return other.column == l.column && other.field != l.field && other.net() >= l.net()
	}
	return slices.ContainsFunc(d.leading, fitsAsWell) || slices.ContainsFunc(d.others, fitsAsWell)
}

func (d *draft) isLookalike(l lane) bool {
	isRepeat := d.isRepeat(l)
	switch d.model.kind(l.column) {
	case reference.Given:
		return isRepeat || l.misses > 0 && !d.isWorkedFrom(l)
	case reference.State:
		return isRepeat && !d.repeatsWholeState(l.shift)
	default:
		return isRepeat && l.misses > 1
	}
}

// isWorkedFrom reports whether more of the other cells follow from a lane as it is written than without it.
func (d *draft) isWorkedFrom(l lane) bool {
	without := *d
	without.others = slices.DeleteFunc(slices.Clone(d.others), func(other lane) bool { return other.field == l.field })
	return d.fitsInAll(l.field) > without.fitsInAll(noField)
}

func (d *draft) repeatsWholeState(shift int) bool {
	return !slices.ContainsFunc(d.model.state, func(column int) bool {
		repeats := func(l lane) bool { return l.column == column && (l.shift == shift || !d.isTable) }
		return !slices.ContainsFunc(d.others, repeats)
	})
}
