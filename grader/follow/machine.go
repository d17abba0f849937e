package follow

import (
	"slices"
	"sync"

	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// machine is a table compiled for intervals. Each column keeps its latest value in a slot.
type machine struct {
	*reference.Table
	steps []step
	// state lists the slots that one row hands on to the next.
	state  []int
	start  []number.Wide
	points [][]number.Wide
}

type step struct {
	slot      int
	main      formula
	shortcuts []formula
	feeds     bool // some formula reads it
	// velocity is the slot of a weight's velocity and perVelocity how far that moves it, or -1.
	velocity    int
	perVelocity number.Wide
	// reset is the column that overwrites a weight as a pass begins, or -1.
	reset int
}

type formula struct {
	run      expr.Program[number.Interval]
	inputs   []int
	hasCalls bool
	rounded  func() expr.Program[rounding]
}

func point(n number.Number) number.Interval { return number.Point(n.Wide()) }

func wides(values []number.Number) []number.Wide {
	converted := make([]number.Wide, len(values))
	for i, value := range values {
		converted[i] = value.Wide()
	}
	return converted
}

func compile(t *reference.Table) *machine {
	m := &machine{Table: t, steps: make([]step, len(t.Columns)), start: wides(t.Start)}
	for _, p := range t.Data {
		m.points = append(m.points, wides(p))
	}
	parameters := t.Parameters().Bindings()
	prepare := func(e *expr.Expr) formula {
		e = e.Substitute(parameters)
		f := formula{run: expr.Compile(e, t.Slot, point), hasCalls: e.HasCalls()}
		for _, name := range e.Names() {
			f.inputs = append(f.inputs, t.Slot(name))
		}
		f.rounded = sync.OnceValue(func() expr.Program[rounding] {
			return expr.Compile(e, t.Slot, func(n number.Number) rounding { return rounding{Interval: point(n)} })
		})
		return f
	}
	for at, column := range t.Columns {
		s := &m.steps[at]
		s.slot, s.velocity = t.Slot(column.Name), -1
		s.reset = slices.IndexFunc(t.Columns, func(c reference.Column) bool { return c.Name == column.Name && c.Role == reference.RoleAtPass })
		if column.Formula == nil {
			continue
		}
		s.main = prepare(column.Formula)
		for _, shortcut := range column.Shortcuts {
			s.shortcuts = append(s.shortcuts, prepare(shortcut))
		}
		if v := reference.VelocityOf(column.Name); column.Formula.Uses(v) {
			s.velocity, s.perVelocity = t.Slot(v), column.Formula.Derive(v).Eval(t.Parameters()).Wide()
		}
		for _, input := range s.main.inputs {
			m.steps[input].feeds = true
			if (input >= at || t.Columns[input].Role == reference.RoleAtPass) && !slices.Contains(m.state, input) {
				m.state = append(m.state, input)
			}
		}
	}
	return m
}

func (m *machine) role(column int) reference.Role { return m.Columns[column].Role }

// fixed is Table.Fixed without the conversion.
func (m *machine) fixed(row, column int) number.Wide {
	switch c := &m.Columns[column]; c.Role {
	case reference.RoleGiven:
		return m.points[m.PointOf(row)][c.Index]
	case reference.RoleWeight:
		return m.start[c.Index]
	default:
		return number.Wide{}
	}
}

const noCause = -1

// reading is one account of what the student was working with. A wrong cell
// makes two: it was used, or it was only miscopied.
type reading struct {
	// tight allows for the rounding that the student evidently uses, and loose for the least precision.
	tight, loose []number.Interval
	facts        []fact
}

type fact struct {
	shown   number.Wide // as written, or else as worked out
	cause   int
	bridged bool // worked out for a cell that is not written
}

func newReading(slots int) *reading {
	intervals := make([]number.Interval, 2*slots)
	return &reading{intervals[:slots:slots], intervals[slots:], slices.Repeat([]fact{{cause: noCause}}, slots)}
}

func (r *reading) clone() *reading {
	return &reading{slices.Clone(r.tight), slices.Clone(r.loose), slices.Clone(r.facts)}
}

func (r *reading) set(slot int, value number.Interval, shown number.Wide, cause int) {
	r.tight[slot], r.loose[slot], r.facts[slot] = value, value, fact{shown: shown, cause: cause}
}

// outcome is a formula's value in one reading.
type outcome struct {
	tight, loose number.Interval
	cause        int
	bridged      bool
}

func exactly(value number.Interval) outcome {
	return outcome{tight: value, loose: value, cause: noCause}
}

func (r *reading) recall(slot int) outcome {
	return outcome{r.tight[slot], r.loose[slot], r.facts[slot].cause, r.facts[slot].bridged}
}

func (r *reading) evaluate(f *formula) outcome {
	o := exactly(f.run(r.tight))
	for _, input := range f.inputs {
		o.cause, o.bridged = max(o.cause, r.facts[input].cause), o.bridged || r.facts[input].bridged
	}
	if o.bridged {
		o.loose = f.run(r.loose)
	}
	return o
}

// absorb merges other into r where nothing later could tell them apart.
func (r *reading) absorb(other *reading, state []int) bool {
	if slices.ContainsFunc(state, func(slot int) bool { return !r.tight[slot].Meets(other.tight[slot]) }) {
		return false
	}
	for _, slot := range state {
		r.tight[slot], r.loose[slot] = r.tight[slot].Hull(other.tight[slot]), r.loose[slot].Hull(other.loose[slot])
		r.facts[slot].cause = min(r.facts[slot].cause, other.facts[slot].cause)
	}
	return true
}
