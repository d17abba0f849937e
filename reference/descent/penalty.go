package descent

import (
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// penaltyIn returns the penalty's part of the gradient of a weight, or of the cost where weight is "".
func (d Descent) penaltyIn(weight expr.Name) *expr.Expr {
	switch {
	case d.Penalty == nil:
		return nil
	case weight == "":
		return d.Penalty
	case !d.Penalty.Uses(weight):
		return nil
	}
	return d.Penalty.Derive(weight)
}

// penalised adds the penalty's part to the gradient of a weight, or to the cost where weight is "".
func (d Descent) penalised(e *expr.Expr, weight expr.Name) *expr.Expr {
	if part := d.penaltyIn(weight); part != nil {
		return e.Add(part)
	}
	return e
}

// inParts multiplies the points' part of a cost or gradient by one factor, and the penalty's part by another.
func (b builder) inParts(points, penalty number.Number) reference.Change {
	return func(c reference.Column) *expr.Expr {
		scaled := reference.Times(points)(c)
		if part := b.penaltyIn(c.Belongs); part != nil {
			return scaled.Add(part.Mul(expr.Const(penalty.Sub(points))))
		}
		return scaled
	}
}

func (b builder) scalePenalty(factors ...number.Number) func(*recurrence) []*recurrence {
	return func(r *recurrence) []*recurrence {
		var penalised []int
		for _, at := range r.Of(Gradients) {
			if b.penaltyIn(r.Columns[at].Belongs) != nil {
				penalised = append(penalised, at)
			}
		}
		var others []*recurrence
		for _, factor := range factors {
			change := b.inParts(number.Int(1), factor)
			inGradients := r.Changed(penalised, change)
			others = append(others, inGradients, inGradients.Changed(r.Of(Costs), change))
		}
		return others
	}
}

func (b builder) penaltyMistakes() []*reference.Mistake {
	if b.Penalty == nil {
		return nil
	}
	n := b.pointsInStep()
	factors := []number.Number{number.Int(2), number.Fraction(1, 2), number.Int(n), number.Fraction(1, n)}
	return []*reference.Mistake{
		{ID: "penalty-ignored", Charge: reference.Method, Rewrite: b.scalePenalty(number.Int(0)),
			Title: "The penalty is left out",
			Hint:  "This comes from the points alone. The penalty is part of the cost, so it has a derivative too."},
		{ID: "penalty-factor", Charge: reference.Method, Rewrite: b.scalePenalty(factors...),
			Title: "The penalty is off by a factor",
			Hint: "The penalty's part is off by a factor. " +
				"It is added once to each update's cost; check its derivative."},
	}
}
