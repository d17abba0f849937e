// Package reference is the solver: it turns a method of descent into a table of
// formulas, runs that table exactly, and finds minima and step-size regimes. It does no I/O.
package reference

import (
	"slices"

	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Names that formulas share. Those with an @ cannot clash with an author's own.
const (
	Eta  expr.Name = "@eta"
	Beta expr.Name = "@beta"
	Pred expr.Name = "pred"
	Y    expr.Name = "y"
	Loss expr.Name = "@loss"
	Cost expr.Name = "@cost"
)

// Update says which points one step looks at.
type Update string

// The kinds of update.
const (
	Each Update = "each" // one point at a time, in order
	Sum  Update = "sum"
	Mean Update = "mean"
)

// Point is one row of training data: its inputs, then y.
type Point []number.Number

// Descent is one run of gradient descent, with every choice made.
type Descent struct {
	Weights []expr.Name
	Start   []number.Number
	Eta     number.Number
	Steps   int // passes, where Update is Each

	// Objective is the function to descend. Where it is nil, the run fits Model to Data.
	Objective *expr.Expr
	Model     *expr.Expr
	Inputs    []expr.Name
	Data      []Point
	Update    Update
	Cost      *expr.Expr // of one point, in Pred and Y
	// ErrorIsPredMinusY turns the Loss or residual columns round from y − pred.
	ErrorIsPredMinusY bool

	Momentum Momentum
	Beta     number.Number

	// StopBelow, where it is defined, ends the run after a pass whose last gradients are all smaller.
	StopBelow number.Number
}

// PerPoint reports whether the table has a row for each point, as the worksheet's does.
func (d *Descent) PerPoint() bool { return d.Objective == nil && d.Update == Each }

// WithoutMomentum returns the same run by plain descent.
func (d *Descent) WithoutMomentum() Descent {
	plain := *d
	plain.Momentum, plain.Beta = Momentum{}, number.Number{}
	return plain
}

// Givens names the parts of a Point.
func (d *Descent) Givens() []expr.Name { return append(slices.Clip(d.Inputs), Y) }

// Bind pairs names with values; any more of either are left out.
func Bind(names []expr.Name, values []number.Number) expr.Values {
	bound := expr.Values{}
	for i := range min(len(names), len(values)) {
		bound[names[i]] = values[i]
	}
	return bound
}

// Fitted returns the model with the given weights in it, as a function of the inputs.
func (d *Descent) Fitted(weights []number.Number) *expr.Expr {
	return d.Model.Substitute(Bind(d.Weights, weights).Bindings())
}

// Predict returns the model's value at inputs.
func (d *Descent) Predict(weights []number.Number, inputs Point) number.Number {
	return d.Fitted(weights).Eval(Bind(d.Inputs, inputs))
}

// Total returns what the run descends, as a function of the weights alone.
func (d *Descent) Total() *expr.Expr {
	if d.Objective != nil {
		return d.Objective
	}
	cost := d.Cost.Substitute(expr.Bindings{Pred: d.Model})
	return d.overPoints(func(i int) *expr.Expr { return cost.Substitute(Bind(d.Givens(), d.Data[i]).Bindings()) })
}

// overPoints sums a term for each point, or averages them.
func (d *Descent) overPoints(term func(point int) *expr.Expr) *expr.Expr {
	total := term(0)
	for i := 1; i < len(d.Data); i++ {
		total = total.Add(term(i))
	}
	if d.Update == Mean {
		return total.Div(expr.Int(len(d.Data)))
	}
	return total
}
