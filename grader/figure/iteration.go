package figure

import (
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/iteration"
	"stepcheck/reference/number"
)

// OfIteration draws the state of an author's own rule against its clock, where it has one, and otherwise by step.
func OfIteration(s *reference.Solution) []Figure {
	state := s.OfKind(reference.State)
	across := "step"
	position := func(row int) float64 { return float64(row) }
	isClock := func(at int) bool { return iteration.IsClock(s.Recurrence, at) }
	if k := slices.IndexFunc(state, isClock); k >= 0 && len(state) > 1 {
		clock := state[k]
		across = s.Columns[clock].ID()
		position = func(row int) float64 { return s.Rows[row][clock].Float64() }
		state = slices.Delete(state, k, k+1)
	}
	var all []*series
	var usual number.Wide
	for i, at := range state[:min(len(state), len(palette))] {
		line := path(s.Columns[at].ID(), palette[i], len(s.Rows))
		for _, row := range sampled(len(s.Rows) - 1) {
			line.add(position(row), s.Rows[row][at].Wide())
		}
		all = append(all, line)
		usual = usual.Max(line.y[0].Abs()).Max(line.y[1].Abs())
	}
	up := s.Noun
	if len(all) == 1 {
		up = all[0].name
		all[0].name = ""
	}
	values := panel("", across, up, scaleFor(usual, all...), all...)
	return []Figure{newFigure("steps", "The values at each step", values)}
}
