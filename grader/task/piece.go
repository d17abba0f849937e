package task

import (
	"slices"

	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

// Piece is some cells taken as work on one problem. Until they are matched, the same cells may be a piece for several.
type Piece struct {
	Problem *Problem
	// Regions say where it is. The first names it, and its title and tag are looked for above that one.
	Regions []Region
	// Cells is the cells that it uses. Where the set is empty, it uses all of its regions.
	Cells Cells
	// Beside lists the statements near a run that are marked with it, and so are no work of their own.
	Beside []report.Place

	Evidence
	// Size counts the cells that hold answers, of which Fitting is a part.
	Size int
	// Tentative is set where it may well be no work at all, as with a stray word or one row of numbers.
	// It then counts only under its problem's tag, or where no other problem is asked.
	Tentative bool
	// Slots lists what it answers, where that is known before judging and a second answer would add nothing.
	Slots []Slot
	// Obstacle says why none of it can be marked.
	Obstacle string
	// Lacking lists the choices that it does not state, where that is the obstacle.
	Lacking []problems.Choice

	// Write judges the piece. It is called at most once, on a sheet of marks of its own, and only if it is chosen.
	Write func(*Marks)
	// Final is set for a run. It may have to judge, so it is called only where a prediction needs it.
	Final func() Ending
}

// Evidence is what ties a piece to its problem. It must be cheap, since most pieces are never chosen.
type Evidence struct {
	// Anchored is set where its numbers or answers fit this problem beyond chance.
	Anchored bool
	// Fitting counts the cells that are right, or follow.
	Fitting int
	// KnownMistake is set where they fit a known mistake beyond chance.
	KnownMistake bool
	// Points counts the rows that hold this problem's givens, less the rows that hold others.
	Points int
	// Named counts the columns or questions whose labels are this problem's, less the foreign ones.
	Named int
	// Complete is set where it has the length that the problem asks for.
	Complete bool
}

// Ending is the student's own last weights, if there are any.
type Ending struct {
	Weights []number.Interval
	// Slipped is set where they come after a wrong cell.
	Slipped bool
}

// Source names the file, sheet and range.
func (p *Piece) Source() string { return p.Regions[0].Source() }

// IsBlank reports whether the piece holds no answer, as in an untouched template.
func (p *Piece) IsBlank() bool { return p.Size == 0 && p.Obstacle == "" }

// Uses reports whether a cell is part of the piece.
func (p *Piece) Uses(s *sheet.Sheet, at sheet.Address) bool {
	if p.Cells.Len() > 0 {
		return p.Cells.Has(s, at)
	}
	return slices.ContainsFunc(p.Regions, func(r Region) bool { return r.Sheet == s && r.Holds(at) })
}

// Overlaps reports whether two pieces use the same cell.
func (p *Piece) Overlaps(other *Piece) bool {
	switch {
	case p.Cells.Len() > 0 && other.Cells.Len() > 0:
		return p.Cells.mayMeet(&other.Cells) && p.Cells.some(other.Uses)
	case p.Cells.Len() > 0:
		return slices.ContainsFunc(other.Regions, p.Cells.mayReach) && p.Cells.some(other.Uses)
	case other.Cells.Len() > 0:
		return other.Overlaps(p)
	}
	return slices.ContainsFunc(p.Regions, func(r Region) bool { return slices.ContainsFunc(other.Regions, r.Overlaps) })
}

// Repeats reports whether two pieces are known to answer the same slot.
func (p *Piece) Repeats(other *Piece) bool {
	isInOther := func(s Slot) bool { return slices.Contains(other.Slots, s) }
	return p.Problem == other.Problem && slices.ContainsFunc(p.Slots, isInOther)
}
