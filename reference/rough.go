package reference

import (
	"slices"

	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Rough works a recurrence in floats, with any values for its parameters. It is for trying many quickly.
type Rough struct {
	*Recurrence
	state    []int
	programs []expr.Program[number.Wide]
}

// NewRough compiles a recurrence.
func NewRough(r *Recurrence) *Rough {
	columnSlot := r.Slots()
	parameterSlots := make(map[expr.Name]int, len(r.Parameters))
	for i, p := range r.Parameters {
		parameterSlots[p.Name] = len(r.Columns) + i
	}
	slot := func(name expr.Name) int {
		if at, isParameter := parameterSlots[name]; isParameter {
			return at
		}
		return columnSlot(name)
	}
	g := &Rough{r, r.OfKind(State), make([]expr.Program[number.Wide], len(r.Columns))}
	for at, column := range r.Columns {
		if column.Formula != nil {
			g.programs[at] = expr.Compile(column.Formula, slot, number.Number.Wide)
		}
	}
	return g
}

// StateAt runs from a start to a row. changed gives some parameters other values.
func (g *Rough) StateAt(row int, start []number.Wide, changed map[expr.Name]number.Wide) []number.Wide {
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
			case action == WorkOut:
				slots[at] = g.programs[at](slots)
			case action == Take && k >= 0:
				slots[at] = start[k]
			case action == Take:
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
