// Package reference runs any recurrence exactly. It does no I/O.
package reference

import (
	"slices"

	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Recurrence is an exercise as formulas: parameters, a state, and columns. Row 0 holds the start.
type Recurrence struct {
	Columns    []Column // in the order that they are worked
	Parameters []Parameter
	// Points holds the givens of each row of a pass. Without any, a pass is one row.
	Points []Point
	// Batches is set where each of Points holds several points of the data. It names each given's datum, if it has one.
	Batches [][]expr.Name
	Passes  int
	// EveryRow is set where no row may be left out, however long the run.
	EveryRow bool
	// StateFirst is set where a row shows the state after t steps, and then the working at that state.
	// Otherwise a row works from the state above it to a new one.
	StateFirst bool
	// Order lists the quantities as people write them, where that is not the order of the columns.
	Order []Quantity
	// Stop, if there is one, may end the run after a pass.
	Stop func(last Row) bool

	// Mistakes are the known ways to work it wrongly. Where two explain the same cells, the earlier is named.
	Mistakes []*Mistake
	// Guess lists the wrong formulas that are worth trying in the suspect columns.
	Guess func(r *Recurrence, suspect func(column int) bool) []Guess

	// Counter heads the column that numbers the passes.
	Counter string
	// Noun is the word for one value of the state, such as "weight".
	Noun string
	// WhyStill says why a run might never leave its start.
	WhyStill string
}

// Point is the givens of one row.
type Point []number.Number

// Parameter is a constant that formulas refer to by name.
type Parameter struct {
	Name  expr.Name
	Label string
	Value number.Number
	// Mistake names the use of another value, where that is a known mistake.
	Mistake MistakeID
}

// ID is the parameter's name in problem files.
func (p Parameter) ID() string { return bare(p.Name) }

// LastRow is the number of the final row.
func (r *Recurrence) LastRow() int { return r.Passes * r.RowsPerPass() }

// FirstRow is the number of the first row that people write.
func (r *Recurrence) FirstRow() int {
	if r.StateFirst {
		return 0
	}
	return 1
}

// RowsPerPass is 1 unless there are points.
func (r *Recurrence) RowsPerPass() int { return max(1, len(r.Points)) }

// PointOf returns which point a row works on.
func (r *Recurrence) PointOf(row int) int { return (row - 1) % r.RowsPerPass() }

// PassOf returns which pass a row is in, from 1; the start is in pass 0.
func (r *Recurrence) PassOf(row int) int { return (row + r.RowsPerPass() - 1) / r.RowsPerPass() }

// Datum names the value of the data that a given is in a row, or returns "".
func (r *Recurrence) Datum(row, column int) expr.Name {
	c := &r.Columns[column]
	if r.Batches != nil {
		return r.Batches[r.PointOf(row)][c.Index]
	}
	return DatumOf(c.Name, r.PointOf(row))
}

// Named returns the position of the column that shows name, or -1.
func (r *Recurrence) Named(name expr.Name) int {
	for at := range r.Columns {
		if c := &r.Columns[at]; c.Name == name && c.Kind != AtPass {
			return at
		}
	}
	return -1
}

// Slots says where each name's latest value is kept: at the column that shows it, if any does.
func (r *Recurrence) Slots() func(expr.Name) int {
	slots := make(map[expr.Name]int, len(r.Columns))
	for at, column := range r.Columns {
		if _, known := slots[column.Name]; !known || column.Kind != AtPass {
			slots[column.Name] = at
		}
	}
	return func(name expr.Name) int { return slots[name] }
}

// OfKind returns the positions of the columns of some kinds.
func (r *Recurrence) OfKind(kinds ...Kind) []int {
	var found []int
	for at := range r.Columns {
		if slices.Contains(kinds, r.Columns[at].Kind) {
			found = append(found, at)
		}
	}
	return found
}

// Of returns the positions of the columns of some quantities, in the order of the quantities.
func (r *Recurrence) Of(quantities ...Quantity) []int {
	var found []int
	for _, quantity := range quantities {
		for at := range r.Columns {
			if r.Columns[at].Quantity == quantity {
				found = append(found, at)
			}
		}
	}
	return found
}

// Shown returns the columns of a plain table, in the order that people write them.
func (r *Recurrence) Shown() []int {
	shown := r.OfKind(Given, Working, Memory, State)
	if r.Order != nil {
		shown = r.Of(r.Order...)
	}
	return slices.DeleteFunc(shown, func(at int) bool { return r.Columns[at].Detail })
}

// Action is what a column does in one row.
type Action int

// The actions of a column.
const (
	Skip    Action = iota
	Take           // a given or a start: see Recurrence.Fixed
	WorkOut        // by its formula
)

// Action says what a column does in a row.
func (r *Recurrence) Action(row, column int) Action {
	switch kind := r.Columns[column].Kind; {
	case row == 0 && kind.IsCarried():
		return Take
	case row < r.FirstRow(), kind == AtPass && r.PointOf(row) != 0:
		return Skip
	case kind == Given, kind == Count:
		return Take
	}
	return WorkOut
}

// Fixed returns the value of a cell whose action is Take.
func (r *Recurrence) Fixed(row, column int) number.Number {
	c := &r.Columns[column]
	switch c.Kind {
	case Given:
		return r.Points[r.PointOf(row)][c.Index]
	case Count:
		return number.Int(row)
	default:
		return c.Start
	}
}

// Starts returns the state in row 0.
func (r *Recurrence) Starts() []number.Number {
	var starts []number.Number
	for _, at := range r.OfKind(State) {
		starts = append(starts, r.Columns[at].Start)
	}
	return starts
}

// Values returns the parameters by name.
func (r *Recurrence) Values() expr.Values {
	values := make(expr.Values, len(r.Parameters))
	for _, p := range r.Parameters {
		values[p.Name] = p.Value
	}
	return values
}

// Label returns how people write a name that occurs in a formula.
func (r *Recurrence) Label(name expr.Name) string {
	if at := r.Named(name); at >= 0 && r.Columns[at].Kind != State {
		return r.Columns[at].Label
	}
	for _, p := range r.Parameters {
		if p.Name == name && p.Label != "" {
			return p.Label
		}
	}
	return bare(name)
}

// Expand rewrites e in the state and givens alone, putting each working cell's formula in its place.
func (r *Recurrence) Expand(e *expr.Expr) *expr.Expr {
	expanded := expr.Bindings{}
	for _, at := range r.OfKind(Working) {
		expanded[r.Columns[at].Name] = r.Columns[at].Formula.Substitute(expanded)
	}
	return e.Substitute(expanded)
}
