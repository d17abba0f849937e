package locate

import (
	"slices"

	"stepcheck/reference"
)

// joined makes one run of those that go on from each other, as where a first step in full is followed by a table.
func joined(readings []*Reading) []*Reading {
	for _, early := range slices.Clone(readings) {
		at := slices.IndexFunc(readings, early.leadsTo)
		if at < 0 {
			continue
		}
		late := readings[at]
		late.Finds = slices.DeleteFunc(late.Finds, func(f Find) bool { return !f.isNumber() && early.has(f) })
		late.Finds = append(late.Finds, early.Finds...)
		sortFinds(late.Finds)
		late.Parts = append(late.Parts, early.Parts...)
		late.Fitting += early.Fitting
		readings = slices.DeleteFunc(readings, func(r *Reading) bool { return r == early })
	}
	return readings
}

// leadsTo reports whether a run stops short just where another begins.
func (r *Reading) leadsTo(next *Reading) bool {
	if r == next || r.Complete || r.Model != next.Model || !r.Anchored || !next.Anchored {
		return false
	}
	_, last := r.stateRows()
	first, _ := next.stateRows()
	return last > 0 && first > 1 && (first == last || first == last+1)
}

// stateRows returns the first and the last row whose state is written.
func (r *Reading) stateRows() (first, last int) {
	first = r.Model.lastRow()
	for _, f := range r.Finds {
		if f.isNumber() && r.Model.kind(f.Column) == reference.State {
			first = min(first, f.Row)
			last = max(last, f.Row)
		}
	}
	return first, last
}

func (r *Reading) has(f Find) bool {
	return slices.ContainsFunc(r.Finds, func(own Find) bool {
		return own.Row == f.Row && own.Column == f.Column && own.isNumber()
	})
}
