package descent

import (
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

type recurrence = reference.Recurrence

func addTheStep(r *recurrence) []*recurrence {
	backward := expr.Bindings{Eta: expr.Var(Eta).Neg(), Rate: expr.Var(Rate).Neg()}
	return r.ChangedInAllOrOne(r.Of(Weights), reference.Using(backward))
}

func flipGradients(r *recurrence) []*recurrence {
	return r.ChangedInAllOrOne(r.Of(Gradients), reference.Negated)
}

// otherLoss changes the Loss twice: with working that ignores the change, and with working that uses it.
func otherLoss(r *recurrence, change func(loss *expr.Expr) *expr.Expr) []*recurrence {
	loss := r.Named(Loss)
	if loss < 0 {
		return nil
	}
	used := r.Changed([]int{loss}, func(c reference.Column) *expr.Expr { return change(c.Formula) })
	right := reference.Using(expr.Bindings{Loss: r.Columns[loss].Formula})
	ignored := used.Changed(r.Of(Costs, Deltas, Gradients), right)
	return []*recurrence{ignored, used}
}

// flipLoss also has gradients that turn the written Loss round again, and so carry any slip in it.
func flipLoss(r *recurrence) []*recurrence {
	others := otherLoss(r, (*expr.Expr).Neg)
	if others == nil {
		return nil
	}
	back := reference.Using(expr.Bindings{Loss: expr.Var(Loss).Neg()})
	return slices.Insert(others, 1, others[1].Changed(r.Of(Deltas, Gradients), back))
}

func squareLoss(r *recurrence) []*recurrence {
	squared := func(loss *expr.Expr) *expr.Expr { return loss.Pow(expr.Int(2)) }
	halved := func(loss *expr.Expr) *expr.Expr { return squared(loss).Div(expr.Int(2)) }
	return append(otherLoss(r, squared), otherLoss(r, halved)...)
}

func unsignLoss(r *recurrence) []*recurrence {
	return otherLoss(r, func(loss *expr.Expr) *expr.Expr { return expr.Call(number.Abs, loss) })
}

func (b builder) allWeights() []int {
	all := make([]int, len(b.Weights))
	for k := range all {
		all[k] = k
	}
	return all
}

func (b builder) dropChainFactor(r *recurrence) []*recurrence {
	if b.Objective != nil && b.Network.Cells != nil {
		return b.dropOneSlope(r)
	}
	if b.Objective != nil {
		return []*recurrence{r.Changed(r.Of(Gradients), func(c reference.Column) *expr.Expr {
			return b.Objective.DeriveWithoutChainRule(c.Belongs)
		})}
	}
	partials := []func(k int) *expr.Expr{func(int) *expr.Expr { return expr.Int(1) }}
	factors := slices.Concat(b.Inputs, b.Weights)
	for _, factor := range factors[:min(len(factors), 2*reference.MostSingledOut)] {
		partials = append(partials, func(k int) *expr.Expr { return without(b.partial(b.Weights[k]), factor) })
	}
	var others []*recurrence
	for _, partial := range partials {
		for _, weights := range reference.AllOrOne(b.allWeights()) {
			others = append(others, b.withPartials(r, weights, partial))
		}
	}
	if b.Network.Cells != nil {
		return append(b.dropOneSlope(r), others...)
	}
	outerOnly := func(k int) *expr.Expr { return b.Model.DeriveWithoutChainRule(b.Weights[k]) }
	return append(others, b.withPartials(r, b.allWeights(), outerOnly))
}

// without takes a factor out of a product that has it.
func without(product *expr.Expr, factor expr.Name) *expr.Expr {
	rest := product.Div(expr.Var(factor)).Simplify()
	if rest.Work() < product.Work() || product.Equal(expr.Var(factor)) {
		return rest
	}
	return product
}

// inPlaceOf sums where the problem averages, or averages where it sums.
func (b builder) inPlaceOf(right Update) func(*recurrence) []*recurrence {
	return func(r *recurrence) []*recurrence {
		if b.Objective != nil || b.Update != right {
			return nil
		}
		factor := number.Int(b.pointsInStep())
		if right == Sum {
			factor = number.Fraction(1, b.pointsInStep())
		}
		others := []*recurrence{
			r.Changed(r.Of(Costs, Gradients), b.inParts(factor, number.Int(1))),
			r.Changed(r.Of(Gradients), b.inParts(factor, number.Int(1))),
			r.Changed(r.Of(Costs, Gradients), b.inParts(factor.Mul(number.Int(2)), number.Int(1))),
		}
		// Right gradients with a step that is ten times off are more plainly a wrong η.
		const decimalShift = 10
		if b.pointsInStep() != decimalShift {
			others = append(others, r.With(Eta, r.Values()[Eta].Mul(factor)))
		}
		return others
	}
}

// otherEtas tries no rate, a misplaced decimal point, and the rates that courses commonly use.
func otherEtas(r *recurrence) []*recurrence {
	eta := r.Values()[Eta]
	others := []*recurrence{r.With(Eta, number.Int(1))}
	for _, shift := range []number.Number{number.Int(10), number.Int(100)} {
		others = append(others, r.With(Eta, eta.Mul(shift)), r.With(Eta, eta.Div(shift)))
	}
	for _, denominator := range []int{2, 10, 20, 50, 100, 200, 1000} {
		others = append(others, r.With(Eta, number.Fraction(1, denominator)))
	}
	return others
}

func scaleGradients(r *recurrence) []*recurrence {
	var others []*recurrence
	for _, factor := range []number.Number{number.Fraction(1, 2), number.Int(2)} {
		others = append(others, r.ChangedInAllOrOne(r.Of(Gradients), reference.Times(factor))...)
		others = append(others, r.Changed(r.Of(Costs, Gradients), reference.Times(factor)))
	}
	return others
}

func (b builder) scaleCost(r *recurrence) []*recurrence {
	if b.Objective != nil || b.PerPoint() {
		return nil
	}
	n := b.pointsInStep()
	var others []*recurrence
	for _, factor := range [][2]int{{2, 1}, {1, 2}, {1, n}, {2, n}, {n, 1}, {2 * n, 1}} {
		others = append(others, r.Changed(r.Of(Costs), reference.Times(number.Fraction(factor[0], factor[1]))))
	}
	return others
}

func (b builder) updateInTurn(r *recurrence) []*recurrence {
	if len(b.Weights) < 2 || len(b.Weights) > reference.MostSingledOut || !b.IsPlain() {
		return nil
	}
	others := []*recurrence{
		inTurn(r, r.Of(Gradients), func(c reference.Column) *expr.Expr { return expr.Var(c.Name) }),
		// The gradients that are shown are right, but the weights are moved by fresh ones.
		r.Changed(r.Of(Weights)[1:], func(c reference.Column) *expr.Expr { return r.Expand(c.Formula) }),
	}
	if b.PerPoint() {
		backward := r.Of(Gradients)
		slices.Reverse(backward)
		others = append(others, inTurn(r, backward, func(c reference.Column) *expr.Expr { return c.Formula }))
	}
	return others
}

// inTurn works each gradient after the weights before it, in the order given, have moved by theirs.
func inTurn(r *recurrence, order []int, gradient reference.Change) *recurrence {
	other := r.Clone()
	stepped := expr.Bindings{}
	for _, at := range order {
		c := &other.Columns[at]
		if len(stepped) > 0 {
			c.Formula = r.Expand(c.Formula).Substitute(stepped)
			c.Shortcuts = nil
		}
		stepped[c.Belongs] = moved(expr.Var(c.Belongs), gradient(*c))
	}
	return other
}

func (b builder) keepStaleWeights(r *recurrence) []*recurrence {
	if r.StateFirst {
		start := expr.Bind(b.Weights, r.Starts()).Bindings()
		atStart := func(c reference.Column) *expr.Expr { return r.Expand(c.Formula).Substitute(start) }
		return []*recurrence{r.Changed(r.Of(Gradients), atStart)}
	}
	return r.HoldForPass()
}

func (b builder) withBetas(hundredths ...int) func(*recurrence) []*recurrence {
	return func(r *recurrence) []*recurrence {
		if b.Momentum.Form == "" {
			return nil
		}
		var others []*recurrence
		for _, beta := range hundredths {
			others = append(others, r.With(Beta, number.Fraction(beta, 100)))
		}
		return others
	}
}

// leaveOutOfSum drops each point in turn from a step over all of them.
func (b builder) leaveOutOfSum(r *recurrence) []*recurrence {
	const mostPoints = 20
	if !r.StateFirst || len(b.Data) > mostPoints {
		return nil
	}
	var others []*recurrence
	for point := range b.Data {
		dropped := expr.Bindings{}
		for _, name := range []expr.Name{Loss, Cost} {
			dropped[ofPoint(name, point)] = expr.Int(0)
		}
		for _, w := range b.Weights {
			dropped[ofPoint(GradientOf(w), point)] = expr.Int(0)
		}
		others = append(others, r.Changed(r.Of(Costs, Gradients), reference.Using(dropped)))
	}
	return others
}
