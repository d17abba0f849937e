// Package descent builds the recurrence of a gradient descent, with its known mistakes.
package descent

import (
	"slices"

	"stepcheck/reference"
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

// The quantities of a descent.
const (
	Givens      reference.Quantity = "the givens"
	Predictions reference.Quantity = "the predictions"
	Losses      reference.Quantity = "the losses"
	PointCosts  reference.Quantity = "the costs of the points"
	Terms       reference.Quantity = "the terms of the derivatives"
	Costs       reference.Quantity = "the costs"
	Gradients   reference.Quantity = "the derivatives"
	Velocities  reference.Quantity = "the velocities"
	Weights     reference.Quantity = "the weights"
	Distances   reference.Quantity = "the distances from the minimum"
)

// Update says which points one step looks at.
type Update string

// The kinds of update.
const (
	Each Update = "each" // one point at a time, in order
	Sum  Update = "sum"
	Mean Update = "mean"
)

// Descent is one run of gradient descent, with every choice made.
type Descent struct {
	Weights []expr.Name
	Start   []number.Number
	Eta     number.Number
	// Schedule, where there is one, is the rate of each update, in Eta and reference.Step.
	Schedule *expr.Expr
	Steps    int // passes, where Update is Each or there are batches

	// Objective is the function to descend. Where it is nil, the run fits Model to Data.
	Objective *expr.Expr
	Model     *expr.Expr
	Inputs    []expr.Name
	Data      []reference.Point // each has its inputs, then y
	// InputsAlone is set where the points have no y, as only those of a rule with no model can.
	InputsAlone bool
	Update      Update
	Batch       int        // points in each update; 0 means all
	Cost        *expr.Expr // of one point, in Pred and Y
	Penalty     *expr.Expr // on the weights of a model, added once to each update's cost
	// Network has the cells that Objective or Model is worked through, if there are any.
	Network Network
	// ErrorIsPredMinusY turns the Loss or residual columns round from y − pred.
	ErrorIsPredMinusY bool
	// DefinesWorking is set where the problem says what Loss is, and so what its derivatives are.
	DefinesWorking bool

	Momentum  Momentum
	Beta      number.Number
	Optimizer Optimizer

	// StopBelow, where it is defined, ends the run after a pass whose last gradients are all smaller.
	StopBelow number.Number
}

// Solved is a descent with its exact values.
type Solved struct {
	Descent
	*reference.Solution
}

// Solve works a descent exactly.
func Solve(d Descent) (*Solved, error) {
	solution, err := d.Build().Solve()
	return &Solved{d, solution}, err
}

// PerPoint reports whether the table has a row for each point, as the worksheet's does.
func (d Descent) PerPoint() bool { return d.Objective == nil && d.Update == Each }

// IsPlain reports whether every step is the same multiple of the gradient.
func (d Descent) IsPlain() bool { return d.Momentum.Form == "" && !d.adapts() }

// adapts reports whether the rate differs between steps.
func (d Descent) adapts() bool { return d.Schedule != nil || d.Optimizer.Name != "" }

func (d Descent) isStateFirst() bool { return !d.PerPoint() && !d.InBatches() }

// WithoutMomentum returns the same run by plain descent.
func (d Descent) WithoutMomentum() Descent {
	d.Momentum = Momentum{}
	d.Beta = number.Number{}
	return d
}

// Givens names the parts of a point.
func (d Descent) Givens() []expr.Name {
	if d.InputsAlone {
		return slices.Clip(d.Inputs)
	}
	return append(slices.Clip(d.Inputs), Y)
}

// Fitted returns the model with the given weights in it, as a function of the inputs.
func (d Descent) Fitted(weights []number.Number) *expr.Expr {
	return d.Model.Substitute(expr.Bind(d.Weights, weights).Bindings())
}

// Predict returns the model's value at inputs.
func (d Descent) Predict(weights []number.Number, inputs reference.Point) number.Number {
	return d.Fitted(weights).Eval(expr.Bind(d.Inputs, inputs))
}

// Total returns what the run descends, as a function of the weights alone.
func (d Descent) Total() *expr.Expr {
	if d.Objective != nil {
		return d.Objective
	}
	cost := d.Cost.Substitute(expr.Bindings{Pred: d.Model})
	var total *expr.Expr
	for _, point := range d.Data {
		if term := cost.Substitute(expr.Bind(d.Givens(), point).Bindings()); total == nil {
			total = term
		} else {
			total = total.Add(term)
		}
	}
	if d.Update == Mean {
		total = total.Div(expr.Int(len(d.Data)))
	}
	if d.Penalty == nil || d.Update == Mean || d.isStateFirst() {
		return d.penalised(total, "")
	}
	updates := (len(d.Data) + d.pointsInStep() - 1) / d.pointsInStep()
	return total.Add(d.Penalty.Mul(expr.Int(updates)))
}

// errorFormula is what the Loss or a residual holds.
func (d Descent) errorFormula() *expr.Expr {
	if d.ErrorIsPredMinusY {
		return expr.Var(Pred).Sub(expr.Var(Y))
	}
	return expr.Var(Y).Sub(expr.Var(Pred))
}

// inLoss rewrites a function of Pred and Y with the Loss cell wherever their difference occurs.
func (d Descent) inLoss(e *expr.Expr) *expr.Expr {
	loss := expr.Var(Loss)
	turned := d
	turned.ErrorIsPredMinusY = !d.ErrorIsPredMinusY
	return e.Replace(d.errorFormula(), loss).Replace(turned.errorFormula(), loss.Neg()).Simplify()
}

// PointCost is one point's cost, such as Loss².
func (d Descent) PointCost() *expr.Expr { return d.inLoss(d.Cost) }

// term is one point's part of a gradient, such as −2·Loss·x, given the model's derivative by that weight.
func (d Descent) term(partial *expr.Expr) *expr.Expr {
	return d.inLoss(d.Cost.Derive(Pred)).Mul(partial).Simplify()
}

// otherTerms lists how else people work a term: with the model's own value taken from their Pred, as in
// Pred·(1 − Pred), and as their Loss times the rest. These differ from term only after a slip in those cells.
func (d Descent) otherTerms(weight expr.Name) []*expr.Expr {
	if d.Network.Cells != nil {
		return []*expr.Expr{d.term(d.chained(weight, plainSlope))}
	}
	model := d.Model.WithSigmoids().Simplify()
	partial := model.Derive(weight)
	term := d.term(partial.Replace(model, expr.Var(Pred)))
	var others []*expr.Expr
	if !term.Equal(d.term(partial)) {
		others = append(others, term)
	}
	if !term.Uses(Loss) {
		others = append(others, term.Mul(expr.Var(Loss)).Div(d.errorFormula()))
	}
	return others
}
