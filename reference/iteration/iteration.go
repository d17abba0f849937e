// Package iteration builds the recurrence of an author's own rule, with the mistakes that any rule invites.
package iteration

import (
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// The quantities that every iteration has. Each other column is a quantity of its own.
const (
	Givens reference.Quantity = "the givens"
	Values reference.Quantity = "the new values"
)

// Iteration is a state, and the columns that one step works out in order.
type Iteration struct {
	// Columns may read old(x) and reference.Step. One that has a name of the state is its update.
	Columns   []reference.Cell
	State     []expr.Name // in the order of their updates
	Start     []number.Number
	Constants []reference.Parameter
	Steps     int // passes, where there is data

	Givens []expr.Name
	Data   []reference.Point

	// Variations are other formulas that columns may be given, so that what they read is there.
	Variations []expr.Bindings
}

// Build lays out the columns.
func (it Iteration) Build() *reference.Recurrence {
	r := &reference.Recurrence{
		Points:   it.Data,
		Passes:   it.Steps,
		Counter:  it.counter(),
		Guess:    guess,
		Noun:     "value",
		WhyStill: "it starts where the rule changes nothing",
	}
	for _, constant := range it.Constants {
		if it.reads(constant.Name, 0) {
			constant.Mistake = reference.MistakeID("wrong-" + constant.Name)
			r.Parameters = append(r.Parameters, constant)
		}
	}
	r.Columns = it.unworkedColumns()
	for _, cell := range it.Columns {
		r.Columns = append(r.Columns, it.column(cell))
	}
	r.Mistakes = mistakes(r)
	return r
}

// counter picks a header for the rows' numbers that is none of the author's names.
func (it Iteration) counter() string {
	words := []string{"step", "n", "row"}
	if it.Data != nil {
		words = []string{"pass", "epoch", "round"}
	}
	for _, word := range words {
		isTaken := func(c reference.Cell) bool { return expr.Fold(string(c.Name)) == word }
		if !slices.ContainsFunc(it.Columns, isTaken) {
			return word
		}
	}
	return "#"
}

func (it Iteration) position(name expr.Name) int {
	return slices.IndexFunc(it.Columns, func(c reference.Cell) bool { return c.Name == name })
}

// reads reports whether any column from a position on may use a name.
func (it Iteration) reads(name expr.Name, from int) bool {
	return slices.ContainsFunc(it.Columns[from:], func(c reference.Cell) bool {
		isInVariation := func(formulas expr.Bindings) bool { return formulas[c.Name].Uses(name) }
		return c.Formula.Uses(name) || slices.ContainsFunc(it.Variations, isInVariation)
	})
}

// unworkedColumns returns what a step has before its first formula.
func (it Iteration) unworkedColumns() []reference.Column {
	var columns []reference.Column
	if it.reads(reference.Step, 0) {
		columns = append(columns, reference.StepColumn())
	}
	for _, name := range it.State {
		// A column that reads the new value may be mistaken for one that reads the old.
		if later := it.position(name) + 1; it.reads(name, later) || it.reads(expr.Old(name), later) {
			columns = append(columns, reference.Column{
				Name: expr.Old(name), Kind: reference.Held, Formula: expr.Var(name), Label: string(expr.Old(name)),
			})
		}
	}
	for k, name := range it.Givens {
		columns = append(columns, reference.Column{
			Name: name, Kind: reference.Given, Quantity: Givens, Index: k, Label: string(name), Defined: true,
		})
	}
	return columns
}

func (it Iteration) column(cell reference.Cell) reference.Column {
	c := cell.Column()
	c.Formula = it.Settled(cell.Name, cell.Formula)
	if k := slices.Index(it.State, cell.Name); k >= 0 {
		c.Kind = reference.State
		c.Quantity = Values
		c.Index = k
		c.Start = it.Start[k]
		c.Required = true
		if cell.Label == "" {
			c.Label = "new " + c.Label
		} else {
			c.Also = append(c.Also, cell.Label)
		}
	}
	return c
}

// Settled returns a formula for a column with x in the place of old(x), wherever x has yet to move.
func (it Iteration) Settled(column expr.Name, formula *expr.Expr) *expr.Expr {
	unmoved := expr.Bindings{}
	for _, c := range it.Columns[it.position(column):] {
		unmoved[expr.Old(c.Name)] = expr.Var(c.Name)
	}
	return formula.Substitute(unmoved)
}
