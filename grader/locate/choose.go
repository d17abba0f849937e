package locate

import (
	"cmp"
	"slices"

	"stepcheck/reference"
)

// Readings returns the runs that share no cell, in the order that they are written.
func (s *Search) Readings() []*Reading {
	readings := slices.Concat(s.anchored, s.doubtful)
	readings = slices.DeleteFunc(readings, func(r *Reading) bool { return !r.isAttempt() })
	all := slices.Clone(readings)
	readings = slices.DeleteFunc(readings, func(r *Reading) bool { return slices.ContainsFunc(all, r.isPartOf) })
	merits := map[*Reading]int{}
	for _, r := range readings {
		if r.Anchored && len(readings) > 1 {
			merits[r] = r.merit()
		}
	}
	slices.SortStableFunc(readings, func(a, b *Reading) int {
		return cmp.Or(b.standing()-a.standing(), merits[b]-merits[a])
	})
	clear(s.used)
	readings = slices.DeleteFunc(readings, func(r *Reading) bool {
		overlaps := slices.ContainsFunc(r.Work(), func(c *Cell) bool { return s.used.has(c) })
		if !overlaps {
			s.use(r)
		}
		return overlaps
	})
	readings = joined(readings)
	for _, r := range readings {
		if !r.Model.AnyLength && r.Frame != nil && r.lacksItsEnd() {
			s.looseSearch(r, r.Frame.grain(r.Model.least)).run(false)
			r.Complete = r.Complete || r.reaches(r.Model.LastRow())
		}
	}
	slices.SortStableFunc(readings, func(a, b *Reading) int { return a.Finds[0].compare(b.Finds[0].Place) })
	return readings
}

// isPartOf reports whether an unfinished run only picks cells from a whole one, of which as many follow.
func (r *Reading) isPartOf(whole *Reading) bool {
	if r.Complete || !whole.Complete || !whole.Anchored || whole.Fitting < r.Fitting {
		return false
	}
	isInWhole := map[*Cell]bool{}
	for _, cell := range whole.Work() {
		isInWhole[cell] = true
	}
	return !slices.ContainsFunc(r.Work(), func(c *Cell) bool { return !isInWhole[c] })
}

// standing ranks the kinds of evidence for a reading, the weakest at 0.
func (r *Reading) standing() int {
	const (
		labelled = iota
		patchy
		mistaken
		anchored
	)
	switch {
	case r.Anchored && !r.isPatchy:
		return anchored
	case r.Mistaken:
		return mistaken
	case r.Anchored:
		return patchy
	}
	return labelled
}

// isSettled reports whether no other reading of the same cells could be better.
func (r *Reading) isSettled() bool {
	isSure := r.Anchored && 2*r.Fitting > r.Size()
	if r.isSound {
		isSure = r.Anchored || r.HasOwnNames
	}
	return isSure && r.Complete && !r.isSparse && !r.isPatchy && !r.mayBeBlocks()
}

// mayBeBlocks reports whether a table has neither the problem's names nor a state that bears it out.
func (r *Reading) mayBeBlocks() bool {
	return r.Frame != nil && r.Frame.isTable && !r.HasOwnNames && !r.isSound
}

// hasAStep reports whether any of the state has moved on from the start. A stride takes that to bear it out.
func (r *Reading) hasAStep() bool {
	return slices.ContainsFunc(r.Finds, func(f Find) bool {
		return f.Row > 0 && f.isNumber() && r.Model.kind(f.Column) == reference.State
	})
}

// lacksItsEnd reports whether all that could be missing is the last state. A long run need not show the rows before it.
func (r *Reading) lacksItsEnd() bool {
	last := r.Model.LastRow()
	isNearly := r.Complete || r.Model.StateFirst && r.reaches(last-1) || r.isSound && last > looseRows
	return isNearly && !r.reaches(last)
}
