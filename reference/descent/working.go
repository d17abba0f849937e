package descent

import (
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/expr"
)

// Network is a model or objective that is worked through named cells.
type Network struct {
	Cells []reference.Cell
	// Output is the model or objective, in the weights, the inputs and the cells.
	Output *expr.Expr
}

// Deltas are the derivatives of the cost by the working cells.
const Deltas reference.Quantity = "the derivatives by the working cells"

// Expand rewrites e without the cells.
func (n Network) Expand(e *expr.Expr) *expr.Expr {
	expanded := expr.Bindings{}
	for _, c := range n.Cells {
		expanded[c.Name] = c.Formula.Substitute(expanded)
	}
	return e.Substitute(expanded)
}

// Written returns the model or objective as its author gave it.
func (d Descent) Written() *expr.Expr {
	switch {
	case d.Network.Cells != nil:
		return d.Network.Output
	case d.Objective != nil:
		return d.Objective
	}
	return d.Model
}

// slope is the derivative of one cell by a name that it reads.
type slope func(of reference.Cell, by expr.Name) *expr.Expr

func plainSlope(of reference.Cell, by expr.Name) *expr.Expr { return of.Formula.Derive(by) }

// slopeFromOwnValue writes a slope as people do in a network: h·(1 − h) where h is a sigmoid.
func slopeFromOwnValue(of reference.Cell, by expr.Name) *expr.Expr {
	formula := of.Formula.WithSigmoids().Simplify()
	if !formula.HasCalls() || of.Name == Cost {
		return plainSlope(of, by)
	}
	return formula.Derive(by).Replace(formula, expr.Var(of.Name))
}

// backward takes derivatives from the output back to the weights.
type backward struct {
	cells []reference.Cell // the output is last
	slope slope
	// deltas has the derivative by each cell, or the column that holds it.
	deltas expr.Bindings
}

// backward starts from the derivative by the output, and has yet to pass any cell.
func (d Descent) backward(byOutput *expr.Expr, s slope) backward {
	output := reference.Cell{Name: Pred, Formula: d.Written()}
	if d.Objective != nil {
		output.Name = Cost
	}
	cells := append(slices.Clip(d.Network.Cells), output)
	return backward{cells: cells, slope: s, deltas: expr.Bindings{output.Name: byOutput}}
}

// by sums the paths from a name through each cell that reads it.
func (b backward) by(name expr.Name) *expr.Expr {
	total := expr.Int(0)
	for _, c := range b.cells {
		if c.Formula.Uses(name) {
			total = total.Add(b.deltas[c.Name].Mul(b.slope(c, name)))
		}
	}
	return total.Simplify()
}

// chained returns the derivative of the model or objective by a weight, in the working cells.
func (d Descent) chained(weight expr.Name, s slope) *expr.Expr {
	back := d.backward(expr.Int(1), s)
	for _, c := range slices.Backward(d.Network.Cells) {
		back.deltas[c.Name] = back.by(c.Name)
	}
	return back.by(weight)
}

// partial returns the derivative of the model or objective by a weight, as a key has it.
func (d Descent) partial(weight expr.Name) *expr.Expr {
	if d.Network.Cells == nil {
		return d.Written().Derive(weight)
	}
	return d.chained(weight, slopeFromOwnValue)
}

func (b builder) cellColumns() []reference.Column {
	var columns []reference.Column
	for _, c := range b.Network.Cells {
		columns = append(columns, c.Column())
	}
	return columns
}

// throughDeltas puts a column for the derivative by each cell before some gradients, which are then worked from those.
func (b builder) throughDeltas(gradients []reference.Column, byOutput *expr.Expr) []reference.Column {
	if !b.inDetail || b.Network.Cells == nil {
		return gradients
	}
	var columns []reference.Column
	back := b.backward(byOutput, slopeFromOwnValue)
	for k, c := range slices.Backward(b.Network.Cells) {
		columns = append(columns, reference.Column{
			Name: GradientOf(c.Name), Kind: reference.Working, Quantity: Deltas, Index: k, Formula: back.by(c.Name),
			Label: "D" + string(c.Name), Also: deltaWords, Belongs: c.Name, Multiples: eitherSign(1)[1:], Detail: true,
		})
		back.deltas[c.Name] = expr.Var(GradientOf(c.Name))
	}
	for _, gradient := range gradients {
		gradient.Shortcuts = append(gradient.Shortcuts, gradient.Formula)
		gradient.Formula = b.penalised(back.by(gradient.Belongs), gradient.Belongs)
		columns = append(columns, gradient)
	}
	return columns
}

// dropOneSlope leaves the slope of one activation out of the chain, and then of all.
func (b builder) dropOneSlope(r *recurrence) []*recurrence {
	var activations []expr.Name
	for _, c := range b.backward(nil, nil).cells {
		if c.Formula.HasCalls() || c.Formula.HasBranches() {
			activations = append(activations, c.Name)
		}
	}
	var others []*recurrence
	for _, dropped := range append(slices.Collect(slices.Chunk(activations, 1)), activations) {
		without := func(of reference.Cell, by expr.Name) *expr.Expr {
			if inside := of.Formula.WithSigmoids().Inside(); inside != nil && slices.Contains(dropped, of.Name) {
				return inside.Derive(by)
			}
			return slopeFromOwnValue(of, by)
		}
		partial := func(k int) *expr.Expr { return b.chained(b.Weights[k], without) }
		others = append(others, b.withPartials(r, b.allWeights(), partial))
	}
	return others
}
