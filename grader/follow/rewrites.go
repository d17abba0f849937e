package follow

import (
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

type (
	table   = reference.Table
	rewrite = func(reference.Column) *expr.Expr
)

// changed returns a copy of t with new formulas in the columns.
func changed(t *table, columns []int, formula rewrite) *table {
	other := t.Clone()
	for _, at := range columns {
		other.Columns[at].Formula, other.Columns[at].Shortcuts = formula(t.Columns[at]), nil
	}
	return other
}

// maxSingledOut bounds the columns that are tried one at a time.
const maxSingledOut = 4

// allOrOne rewrites all the columns, and then each alone.
func allOrOne(t *table, columns []int, formula rewrite) []*table {
	tables := []*table{changed(t, columns, formula)}
	for i := 0; i < len(columns) && len(columns) > 1 && len(columns) <= maxSingledOut; i++ {
		tables = append(tables, changed(t, columns[i:i+1], formula))
	}
	return tables
}

func gradients(t *table) []int { return t.With(reference.RoleGradient) }

func addTheStep(t *table) []*table {
	backward := expr.Bindings{reference.Eta: expr.Var(reference.Eta).Neg()}
	stepping := slices.DeleteFunc(t.With(reference.RoleVelocity, reference.RoleWeight), func(at int) bool { return !t.Columns[at].Formula.Uses(reference.Eta) })
	return allOrOne(t, stepping, func(c reference.Column) *expr.Expr { return c.Formula.Substitute(backward) })
}

func flipGradients(t *table) []*table {
	return allOrOne(t, gradients(t), func(c reference.Column) *expr.Expr { return c.Formula.Neg() })
}

// otherLoss gives two tables: one whose gradients ignore the changed Loss, and one whose gradients use it.
func otherLoss(t *table, change func(loss *expr.Expr) *expr.Expr) []*table {
	loss := t.With(reference.RoleLoss)
	if loss == nil {
		return nil
	}
	used := changed(t, loss, func(c reference.Column) *expr.Expr { return change(c.Formula) })
	right := expr.Bindings{reference.Loss: t.Columns[loss[0]].Formula}
	return []*table{changed(used, gradients(t), func(c reference.Column) *expr.Expr { return c.Formula.Substitute(right) }), used}
}

// flipLoss also has gradients that turn the written Loss round again, and so carry any slip in it.
func flipLoss(t *table) []*table {
	tables := otherLoss(t, (*expr.Expr).Neg)
	if tables == nil {
		return nil
	}
	back := expr.Bindings{reference.Loss: expr.Var(reference.Loss).Neg()}
	return slices.Insert(tables, 1, changed(tables[1], gradients(t), func(c reference.Column) *expr.Expr { return c.Formula.Substitute(back) }))
}

func squareLoss(t *table) []*table {
	return append(otherLoss(t, func(loss *expr.Expr) *expr.Expr { return loss.Pow(expr.Int(2)) }),
		otherLoss(t, func(loss *expr.Expr) *expr.Expr { return loss.Pow(expr.Int(2)).Div(expr.Int(2)) })...)
}

func unsignLoss(t *table) []*table {
	return otherLoss(t, func(loss *expr.Expr) *expr.Expr { return expr.Call(number.Abs, loss) })
}

func dropChainFactor(t *table) []*table {
	if t.Objective != nil {
		return []*table{changed(t, gradients(t), func(c reference.Column) *expr.Expr {
			return t.Objective.DeriveWithoutChainRule(t.Weights[c.Index])
		})}
	}
	tables := allOrOne(t, gradients(t), func(reference.Column) *expr.Expr { return t.Gradient(expr.Int(1)) })
	factors := slices.Concat(t.Inputs, t.Weights)
	for _, factor := range factors[:min(len(factors), 2*maxSingledOut)] {
		tables = append(tables, allOrOne(t, gradients(t), func(c reference.Column) *expr.Expr {
			partial := t.Model.Derive(t.Weights[c.Index])
			if without := partial.Div(expr.Var(factor)).Simplify(); without.Work() < partial.Work() || partial.Equal(expr.Var(factor)) {
				return t.Gradient(without)
			}
			return c.Formula
		})...)
	}
	return append(tables, changed(t, gradients(t), func(c reference.Column) *expr.Expr {
		return t.Gradient(t.Model.DeriveWithoutChainRule(t.Weights[c.Index]))
	}))
}

func scaledBy(factor number.Number) rewrite {
	return func(c reference.Column) *expr.Expr { return c.Formula.Mul(expr.Const(factor)) }
}

func changeUpdate(from, to reference.Update) func(*table) []*table {
	return func(t *table) []*table {
		if t.Objective != nil || t.Update != from {
			return nil
		}
		factor := number.Int(len(t.Data))
		if to == reference.Mean {
			factor = number.Fraction(1, len(t.Data))
		}
		both := t.With(reference.RoleCost, reference.RoleGradient)
		tables := []*table{changed(t, both, scaledBy(factor)), changed(t, gradients(t), scaledBy(factor)), changed(t, both, scaledBy(factor.Mul(number.Int(2))))}
		// With ten points, right gradients and a step that is ten times off are more plainly a wrong η.
		if len(t.Data) != 10 {
			tables = append(tables, withEta(t, t.Eta.Mul(factor)))
		}
		return tables
	}
}

func withEta(t *table, eta number.Number) *table {
	other := t.Clone()
	other.Eta = eta
	return other
}

func otherEtas(t *table) []*table {
	var tables []*table
	for _, eta := range []number.Number{
		number.Int(1), t.Eta.Mul(number.Int(10)), t.Eta.Div(number.Int(10)), t.Eta.Mul(number.Int(100)), t.Eta.Div(number.Int(100)),
		number.Fraction(1, 2), number.Fraction(1, 10), number.Fraction(1, 20), number.Fraction(1, 50),
		number.Fraction(1, 100), number.Fraction(1, 200), number.Fraction(1, 1000),
	} {
		if !eta.Equal(t.Eta) && !slices.ContainsFunc(tables, func(other *table) bool { return other.Eta.Equal(eta) }) {
			tables = append(tables, withEta(t, eta))
		}
	}
	return tables
}

func scaleGradients(t *table) []*table {
	var tables []*table
	for _, factor := range []number.Number{number.Fraction(1, 2), number.Int(2)} {
		tables = append(tables, allOrOne(t, gradients(t), scaledBy(factor))...)
		if cost := t.With(reference.RoleCost); cost != nil {
			tables = append(tables, changed(t, append(cost, gradients(t)...), scaledBy(factor)))
		}
	}
	return tables
}

func scaleCost(t *table) []*table {
	if t.Objective != nil || t.PerPoint() {
		return nil
	}
	var tables []*table
	n := len(t.Data)
	for _, factor := range []number.Number{number.Int(2), number.Fraction(1, 2), number.Fraction(1, n), number.Fraction(2, n), number.Int(n)} {
		tables = append(tables, changed(t, t.With(reference.RoleCost), scaledBy(factor)))
	}
	return tables
}

func updateInTurn(t *table) []*table {
	if len(t.Weights) < 2 || len(t.Weights) > maxSingledOut || t.Momentum.Form != "" {
		return nil
	}
	// inTurn works each gradient after the weights before it, in the order given, have moved.
	inTurn := func(order []int, gradient func(reference.Column) *expr.Expr) *table {
		other, moved := t.Clone(), expr.Bindings{}
		for _, at := range order {
			c := &other.Columns[at]
			if len(moved) > 0 {
				c.Formula, c.Shortcuts = t.Expand(c.Formula).Substitute(moved), nil
			}
			w := t.Weights[c.Index]
			moved[w] = expr.Var(w).Sub(expr.Var(reference.Eta).Mul(gradient(*c)))
		}
		return other
	}
	tables := []*table{
		inTurn(gradients(t), func(c reference.Column) *expr.Expr { return expr.Var(c.Name) }),
		// The gradients that are shown are right, but the weights are moved by fresh ones.
		changed(t, t.With(reference.RoleWeight)[1:], func(c reference.Column) *expr.Expr { return t.Expand(c.Formula) }),
	}
	if t.PerPoint() {
		backward := gradients(t)
		slices.Reverse(backward)
		tables = append(tables, inTurn(backward, func(c reference.Column) *expr.Expr { return c.Formula }))
	}
	return tables
}

// atEachPass returns t with an assignment for each weight as a pass begins.
func atEachPass(t *table, assign func(k int) (expr.Name, *expr.Expr)) *table {
	other := t.Clone()
	for k := range t.Weights {
		name, formula := assign(k)
		other.Columns = slices.Insert(other.Columns, 0, reference.Column{Name: name, Role: reference.RoleAtPass, Formula: formula})
	}
	return other
}

func resetEachPass(t *table) []*table {
	if !t.PerPoint() || t.Steps < 2 {
		return nil
	}
	return []*table{atEachPass(t, func(k int) (expr.Name, *expr.Expr) { return t.Weights[k], expr.Const(t.Start[k]) })}
}

func keepStaleWeights(t *table) []*table {
	if !t.PerPoint() {
		start := reference.Bind(t.Weights, t.Start).Bindings()
		return []*table{changed(t, gradients(t), func(c reference.Column) *expr.Expr { return t.Expand(c.Formula).Substitute(start) })}
	}
	held := expr.Bindings{}
	holding := atEachPass(t, func(k int) (expr.Name, *expr.Expr) {
		w := t.Weights[k]
		held[w] = expr.Var("@held" + w)
		return "@held" + w, expr.Var(w)
	})
	stale := func(c reference.Column) *expr.Expr { return c.Formula.Substitute(held) }
	return []*table{
		changed(holding, holding.With(reference.RolePred, reference.RoleGradient), stale),
		changed(holding, holding.With(reference.RolePred, reference.RoleGradient, reference.RoleWeight), stale),
	}
}

func dropMomentum(t *table) []*table {
	if t.Momentum.Form == "" {
		return nil
	}
	other := t.Clone()
	other.Beta = number.Int(0)
	return []*table{other}
}

func otherBetas(t *table) []*table {
	if t.Momentum.Form == "" {
		return nil
	}
	var tables []*table
	for _, hundredths := range []int{10, 30, 50, 60, 70, 80, 90, 95, 99} {
		other := t.Clone()
		other.Beta = number.Fraction(hundredths, 100)
		tables = append(tables, other)
	}
	return tables
}
