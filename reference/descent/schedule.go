package descent

import (
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Rate is the column of a learning rate that changes with the step, and Rates is its quantity.
const (
	Rate  expr.Name          = "@rate"
	Rates reference.Quantity = "the rates"
)

// WithSchedule returns d with a rate that is a function of reference.Step.
// Its η is then the number that the rate is a multiple of, or else the first rate.
func (d Descent) WithSchedule(rate *expr.Expr) Descent {
	d.Eta = rate.Coefficient()
	if first := rate.Eval(expr.Values{reference.Step: number.Int(1)}); d.Eta.Equal(number.Int(1)) && first.Sign() != 0 {
		d.Eta = first
	}
	d.Schedule = expr.Var(Eta).Mul(rate).Div(expr.Const(d.Eta)).Simplify()
	return d
}

// RateFormula returns the learning rate as a function of reference.Step.
func (d Descent) RateFormula() *expr.Expr {
	if d.Schedule == nil {
		return expr.Const(d.Eta)
	}
	return d.Schedule.Substitute(expr.Bindings{Eta: expr.Const(d.Eta)}).Simplify()
}

// atRate makes a formula step by the rate's own column, where there is one.
func (b builder) atRate(e *expr.Expr) *expr.Expr {
	if b.Schedule == nil {
		return e
	}
	return e.Substitute(expr.Bindings{Eta: expr.Var(Rate)})
}

// rateColumns has the rate of the update that the row's working is for.
func (b builder) rateColumns() []reference.Column {
	if b.Schedule == nil {
		return nil
	}
	formula := b.Schedule
	if b.isStateFirst() {
		formula = shifted(formula, 1)
	}
	return []reference.Column{{
		Name: Rate, Kind: reference.Working, Quantity: Rates, Formula: formula, Label: "rate", Also: rateWords,
	}}
}

func shifted(e *expr.Expr, steps int) *expr.Expr {
	return e.Substitute(expr.Bindings{reference.Step: expr.Var(reference.Step).Add(expr.Int(steps)).Simplify()})
}

func (b builder) scheduleMistakes() []*reference.Mistake {
	if b.Schedule == nil {
		return nil
	}
	rewriting := func(formulas ...*expr.Expr) func(*recurrence) []*recurrence {
		return func(r *recurrence) []*recurrence {
			var others []*recurrence
			for _, formula := range formulas {
				others = slices.Concat(others, reference.Replacing(expr.Bindings{Rate: formula})(r))
			}
			return others
		}
	}
	right := b.rateColumns()[0].Formula
	first := b.Schedule.Substitute(expr.Bindings{reference.Step: expr.Int(1)})
	return []*reference.Mistake{
		{ID: "rate-fixed", Charge: reference.Method, Rewrite: rewriting(first, expr.Var(Eta)),
			Title: "The rate never changes",
			Hint:  "Every step uses the same rate. Here it changes, so work it out again for each step."},
		{ID: "rate-off-by-one", Charge: reference.Method, Rewrite: rewriting(shifted(right, -1), shifted(right, 1)),
			Title: "The rate of another step",
			Hint:  "This is the rate of a neighbouring step. The first update is step 1."},
	}
}
