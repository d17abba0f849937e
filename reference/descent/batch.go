package descent

import (
	"fmt"
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/expr"
)

// ofPoint names one point's own cell, in a step over all the points.
func ofPoint(name expr.Name, point int) expr.Name {
	return expr.Name(fmt.Sprintf("%s#%d", name, point+1))
}

// atPoint rewrites a function of one point's givens, Pred and Loss with that point's own cells.
func (b builder) atPoint(e *expr.Expr, point int) *expr.Expr {
	own := expr.Bindings{Loss: expr.Var(ofPoint(Loss, point))}
	cells, givens := b.backward(nil, nil).cells, b.Givens()
	// Most terms read one input and the Loss, and there is one for each weight at each point.
	if !slices.ContainsFunc(cells, func(c reference.Cell) bool { return e.Uses(c.Name) }) {
		cells = nil
		givens = slices.DeleteFunc(e.Names(), func(name expr.Name) bool { return !slices.Contains(givens, name) })
	}
	for _, given := range givens {
		own[given] = expr.Var(reference.DatumOf(given, point))
	}
	for _, c := range cells {
		if b.inDetail {
			own[c.Name] = expr.Var(ofPoint(c.Name, point))
		} else {
			own[c.Name] = c.Formula.Substitute(own)
		}
	}
	return e.Substitute(own)
}

// forEachPoint returns a column like the given one for each point. Its label has a %d for the point's number.
func (b builder) forEachPoint(like reference.Column) []reference.Column {
	columns := make([]reference.Column, b.pointsInStep())
	for point := range columns {
		c := like
		c.Name = ofPoint(like.Name, point)
		c.Kind = reference.Working
		c.Index = like.Index*len(columns) + point
		c.Formula = b.atPoint(like.Formula, point)
		c.Shortcuts = nil
		for _, shortcut := range like.Shortcuts {
			c.Shortcuts = append(c.Shortcuts, b.atPoint(shortcut, point))
		}
		c.Label = fmt.Sprintf(like.Label, point+1)
		c.Detail = true
		columns[point] = c
	}
	return columns
}

// summed returns the sum or mean of a function of each point. In detail, that has cells of its own under name.
func (b builder) summed(name expr.Name, each *expr.Expr) *expr.Expr {
	return b.overStep(func(point int) *expr.Expr {
		if b.inDetail {
			return expr.Var(ofPoint(name, point))
		}
		return b.atPoint(each, point)
	})
}

func (b builder) batchWorking() []reference.Column {
	var columns []reference.Column
	if b.inDetail {
		for _, c := range b.cellColumns() {
			c.Also = append(c.Also, c.Label)
			c.Label = string(c.Name) + " of point %d"
			c.Defined = false
			columns = append(columns, b.forEachPoint(c)...)
		}
		columns = append(columns, b.forEachPoint(reference.Column{
			Name: Pred, Quantity: Predictions, Formula: b.Written(), Label: "Pred of point %d", Also: predWords,
		})...)
	}
	columns = append(columns, b.forEachPoint(reference.Column{
		Name: Loss, Quantity: Losses, Formula: b.errorFormula(),
		Label: "r%d", Also: residualWords, Multiples: eitherSign(1)[1:],
	})...)
	if b.inDetail {
		columns = append(columns, b.forEachPoint(reference.Column{
			Name: Cost, Quantity: PointCosts, Formula: b.PointCost(),
			Label: "Cost of point %d", Also: costWords, Multiples: b.costMultiples(),
		})...)
	}
	totals := []reference.Column{b.costColumn(b.summed(Cost, b.PointCost()))}
	for k, w := range b.Weights {
		term := b.term(b.partial(w))
		if b.inDetail {
			columns = append(columns, b.forEachPoint(reference.Column{
				Name: GradientOf(w), Quantity: Terms, Index: k, Formula: term, Shortcuts: b.otherTerms(w),
				Label: "D" + string(w) + " of point %d", Also: gradientWords, Belongs: w,
				Multiples: b.gradientMultiples(),
			})...)
		}
		totals = append(totals, b.gradientColumn(k, b.summed(GradientOf(w), term)))
	}
	return append(columns, totals...)
}

// withPartials returns r with other derivatives of the model in the gradients of some weights.
func (b builder) withPartials(r *recurrence, weights []int, partial func(k int) *expr.Expr) *recurrence {
	other := r.Clone()
	set := func(name expr.Name, formula *expr.Expr) {
		column := &other.Columns[other.Named(name)]
		column.Formula = formula
		column.Shortcuts = nil
	}
	for _, k := range weights {
		w := b.Weights[k]
		switch name := GradientOf(w); {
		case b.Objective != nil:
			set(name, partial(k))
		case b.PerPoint():
			set(name, b.penalised(b.term(partial(k)), w))
		case !b.inDetail:
			set(name, b.penalised(b.summed(name, b.term(partial(k))), w))
		default:
			term := b.term(partial(k))
			for point := range b.pointsInStep() {
				set(ofPoint(name, point), b.atPoint(term, point))
			}
		}
	}
	return other
}
