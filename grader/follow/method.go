package follow

import (
	"slices"
	"sync"

	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Method is a way of working a table, right or mistaken, compiled for intervals.
// Each column keeps its latest value in a slot.
type Method struct {
	*reference.Recurrence
	// Swap pairs the columns that hold each other's values.
	Swap map[int]int
	// Skips says which rows the student passed over, if any.
	Skips func(row int) bool
	// TakesGivens is set where the points are as the student wrote them.
	TakesGivens bool

	steps []step
	// carried lists the slots that one row hands on to the next.
	carried []int
	points  [][]number.Wide
}

type step struct {
	slot      int
	start     number.Wide
	main      formula
	shortcuts []formula
	feeds     bool // some formula reads it
	// memory is the slot of a memory that moves this column in proportion, or -1, and perMemory is how far.
	memory    int
	perMemory number.Wide
	// reset is the column that overwrites this one as a pass begins, or -1.
	reset int
}

type formula struct {
	run      expr.Program[number.Interval]
	inputs   []int
	hasCalls bool
	work     int
	rounded  func() expr.Program[rounding]
}

func point(n number.Number) number.Interval { return number.Point(n.Wide()) }

// NewMethod compiles a recurrence.
func NewMethod(r *reference.Recurrence) *Method { return newMethod(r, nil) }

// Varied compiles a recurrence that differs from m's only in the formulas of some columns.
func (m *Method) Varied(r *reference.Recurrence, columns []int) *Method {
	return newMethod(r, func(at int) *step {
		if slices.Contains(columns, at) || len(r.Columns[at].Shortcuts) != len(m.steps[at].shortcuts) {
			return nil
		}
		return &m.steps[at]
	})
}

// newMethod compiles each column, unless compiled has it already.
func newMethod(r *reference.Recurrence, compiled func(column int) *step) *Method {
	m := &Method{Recurrence: r, steps: make([]step, len(r.Columns))}
	for _, givens := range r.Points {
		converted := make([]number.Wide, len(givens))
		for i, given := range givens {
			converted[i] = given.Wide()
		}
		m.points = append(m.points, converted)
	}
	c := compiler{slot: r.Slots(), parameters: r.Values().Bindings()}
	for at := range r.Columns {
		var known *step
		if compiled != nil {
			known = compiled(at)
		}
		m.compileColumn(c, at, known)
	}
	for _, at := range r.OfKind(reference.AtPass) {
		m.steps[m.steps[at].slot].reset = at
	}
	return m
}

type compiler struct {
	slot       func(expr.Name) int
	parameters expr.Bindings
}

func (c compiler) compile(e *expr.Expr) formula {
	e = e.Substitute(c.parameters)
	f := formula{run: expr.Compile(e, c.slot, point), hasCalls: e.HasCalls(), work: e.Work()}
	for _, name := range e.Names() {
		f.inputs = append(f.inputs, c.slot(name))
	}
	f.rounded = sync.OnceValue(func() expr.Program[rounding] {
		return expr.Compile(e, c.slot, func(n number.Number) rounding { return rounding{Interval: point(n)} })
	})
	return f
}

func (m *Method) compileColumn(c compiler, at int, known *step) {
	column, s := &m.Columns[at], &m.steps[at]
	s.slot = c.slot(column.Name)
	s.start = column.Start.Wide()
	s.memory = -1
	s.reset = -1
	if column.Formula == nil {
		return
	}
	if known != nil {
		s.main = known.main
		s.shortcuts = known.shortcuts
	} else {
		s.main = c.compile(column.Formula)
		for _, shortcut := range column.Shortcuts {
			s.shortcuts = append(s.shortcuts, c.compile(shortcut))
		}
	}
	for _, shortcut := range s.shortcuts {
		for _, input := range shortcut.inputs {
			m.steps[input].feeds = true
		}
	}
	for _, input := range s.main.inputs {
		m.steps[input].feeds = true
		isFromAbove := input >= at || m.kind(input) == reference.AtPass
		if isFromAbove && !slices.Contains(m.carried, input) {
			m.carried = append(m.carried, input)
		}
		if column.Kind != reference.State || m.kind(input) != reference.Memory {
			continue
		}
		if slope := column.Formula.Derive(m.Columns[input].Name).Eval(m.Values()); slope.IsFinite() && !slope.IsZero() {
			s.memory = input
			s.perMemory = slope.Wide()
		}
	}
}

func (m *Method) kind(column int) reference.Kind { return m.Columns[column].Kind }

// fixed is Recurrence.Fixed without the conversion.
func (m *Method) fixed(row, column int) number.Wide {
	switch c := &m.Columns[column]; c.Kind {
	case reference.Given:
		return m.points[m.PointOf(row)][c.Index]
	case reference.Count:
		return number.Float(float64(row))
	default:
		return m.steps[column].start
	}
}
