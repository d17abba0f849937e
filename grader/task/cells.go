package task

import "stepcheck/grader/sheet"

// Cells is a set of cells on any number of sheets. The zero value is empty and ready.
type Cells struct {
	members map[cell]bool
	// bounds lets most pairs of sets be told apart without looking at a member.
	bounds map[*sheet.Sheet]sheet.Range
}

type cell struct {
	sheet *sheet.Sheet
	at    sheet.Address
}

// NewCells returns a set with room for so many.
func NewCells(room int) Cells {
	return Cells{members: make(map[cell]bool, room), bounds: map[*sheet.Sheet]sheet.Range{}}
}

// Add puts a cell in the set.
func (c *Cells) Add(s *sheet.Sheet, at sheet.Address) {
	if c.members == nil {
		*c = NewCells(0)
	}
	c.members[cell{s, at}] = true
	c.bounds[s] = c.bounds[s].Including(at)
}

// Has reports whether a cell is in the set.
func (c *Cells) Has(s *sheet.Sheet, at sheet.Address) bool { return c.members[cell{s, at}] }

// Len counts the cells.
func (c *Cells) Len() int { return len(c.members) }

// mayReach reports whether a region meets the rectangle around the set's cells on its sheet.
func (c *Cells) mayReach(r Region) bool {
	bounds, found := c.bounds[r.Sheet]
	return found && rangesMeet(bounds, r.Range)
}

func (c *Cells) mayMeet(other *Cells) bool {
	for s, bounds := range c.bounds {
		if otherBounds, found := other.bounds[s]; found && rangesMeet(bounds, otherBounds) {
			return true
		}
	}
	return false
}

func (c *Cells) some(holds func(*sheet.Sheet, sheet.Address) bool) bool {
	for member := range c.members {
		if holds(member.sheet, member.at) {
			return true
		}
	}
	return false
}
