package table

import (
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// rough works a recurrence in floats, with any values for its parameters. It is for trying many quickly.
type rough struct {
	*reference.Recurrence
	state    []int
	programs []expr.Program[number.Wide]
}

func newRough(r *reference.Recurrence) *rough {
	columnSlot := r.Slots()
	slot := func(name expr.Name) int {
		if at := slices.IndexFunc(r.Parameters, func(p reference.Parameter) bool { return p.Name == name }); at >= 0 {
			return len(r.Columns) + at
		}
		return columnSlot(name)
	}
	g := &rough{r, r.OfKind(reference.State), make([]expr.Program[number.Wide], len(r.Columns))}
	for at, column := range r.Columns {
		if column.Formula != nil {
			g.programs[at] = expr.Compile(column.Formula, slot, number.Number.Wide)
		}
	}
	return g
}

// stateAt runs from a start to a row. changed gives some parameters other values.
func (g *rough) stateAt(row int, start []number.Wide, changed map[expr.Name]number.Wide) []number.Wide {
	slots := make([]number.Wide, len(g.Columns), len(g.Columns)+len(g.Parameters))
	for _, p := range g.Parameters {
		value, isChanged := changed[p.Name]
		if !isChanged {
			value = p.Value.Wide()
		}
		slots = append(slots, value)
	}
	for index := range row + 1 {
		for at := range g.Columns {
			switch action, k := g.Action(index, at), slices.Index(g.state, at); {
			case action == reference.WorkOut:
				slots[at] = g.programs[at](slots)
			case action == reference.Take && k >= 0:
				slots[at] = start[k]
			case action == reference.Take:
				slots[at] = g.Fixed(index, at).Wide()
			}
		}
	}
	state := make([]number.Wide, len(g.state))
	for k, at := range g.state {
		state[k] = slots[at]
	}
	return state
}
