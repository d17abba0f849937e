package locate

import (
	"slices"

	"stepcheck/reference"
)

// Two columns can be equal up to a multiple, as an error and the intercept's derivative are. While all is right it does
// not matter which field is which. After a slip, the later cells show which of the two they were worked from.

// sortOutEquals gives a lane that has a miss another column that fits it as well, where more cells then follow.
func (d *draft) sortOutEquals() {
	const mostTried = 12
	tried := 0
	for i := range d.others {
		own := d.others[i]
		if own.misses == 0 || d.isNamed(own) || d.model.kind(own.column) == reference.Given {
			continue
		}
		for _, other := range d.equals[own.field] {
			if other.column == own.column || other.shift != own.shift || tried == mostTried {
				continue
			}
			tried++
			trial := d.exchanged(own, other)
			if trial == nil {
				continue
			}
			gain := trial.fitsInAll(noField) - d.fitsInAll(noField)
			if gain > 0 || gain == 0 && d.isOutOfOrder(own, other) {
				d.others = trial.others
				break
			}
		}
	}
}

// isOutOfOrder reports whether a field comes before the one that has a column which is worked before its own.
func (d *draft) isOutOfOrder(own, other lane) bool {
	partner, isPlaced := d.laneOf(other.column)
	return isPlaced && !d.isNamed(partner) && own.field < partner.field && other.column < own.column
}

// exchanged returns the draft with one lane read as another, and whatever had that column read as the first.
// The rest of their families go with them. It is nil where the second does not fit the first's column.
func (d *draft) exchanged(from, to lane) *draft {
	ours, theirs := d.kin(from.column), d.kin(to.column)
	if len(ours) != len(theirs) || slices.Index(ours, from.column) != slices.Index(theirs, to.column) {
		return nil
	}
	back, hasWayBack := d.wayBack(from, to)
	trial := *d
	trial.others = slices.Clone(d.others)
	for i, l := range trial.others {
		if member := slices.Index(ours, l.column); member >= 0 && d.areInFile(l, from) {
			trial.others[i].column = theirs[member]
			trial.others[i].multiple = to.multiple
		} else if member := slices.Index(theirs, l.column); member >= 0 && l.shift == from.shift {
			if !hasWayBack {
				return nil
			}
			trial.others[i].column = ours[member]
			trial.others[i].multiple = back.multiple
		}
	}
	return &trial
}

// kin lists the columns that change places together: all the points' working, or else just the one.
func (d *draft) kin(column int) []int {
	if d.model.Columns[column].Detail {
		return d.model.family(column)
	}
	return []int{column}
}

func (d *draft) areInFile(a, b lane) bool {
	p, q := d.fields[a.field].offset, d.fields[b.field].offset
	return a.field == b.field || a.column != b.column && a.shift == b.shift && (p.Row == q.Row || p.Col == q.Col)
}

// wayBack returns how the field that has a column now would be read as another.
func (d *draft) wayBack(from, to lane) (lane, bool) {
	for _, l := range d.others {
		isWayBack := func(other lane) bool { return other.column == from.column && other.shift == from.shift }
		if at := slices.IndexFunc(d.equals[l.field], isWayBack); l.column == to.column && at >= 0 {
			return d.equals[l.field][at], true
		}
	}
	return lane{}, false
}
