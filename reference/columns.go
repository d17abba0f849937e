package reference

import (
	"fmt"
	"strconv"

	"stepcheck/reference/expr"
)

// DatumOf names one given of one point, in a table that steps over all points at once.
func DatumOf(given expr.Name, point int) expr.Name {
	return "@" + given + expr.Name("["+strconv.Itoa(point+1)+"]")
}

// NewTable derives the formula of every column from the model or objective.
func NewTable(d Descent) *Table {
	t := &Table{Descent: d}
	switch {
	case d.Objective != nil:
		t.addObjectiveWorking()
	case d.PerPoint():
		t.addPointWorking()
	default:
		t.addBatchWorking()
	}
	updates := t.updates()
	if d.PerPoint() {
		t.Columns = append(t.Columns, updates...)
	} else {
		t.Columns = append(updates, t.Columns...)
	}
	return t
}

func (t *Table) add(c Column) { t.Columns = append(t.Columns, c) }

func gradientColumn(k int, weight expr.Name, formula *expr.Expr) Column {
	return Column{Name: GradientOf(weight), Label: "D" + string(weight), Role: RoleGradient, Index: k, Formula: formula}
}

func (t *Table) addObjectiveWorking() {
	label := "f"
	if len(t.Weights) == 1 {
		label = fmt.Sprintf("L(%s)", t.Weights[0])
	}
	t.add(Column{Name: Cost, Label: label, Role: RoleCost, Formula: t.Objective})
	for k, w := range t.Weights {
		column := gradientColumn(k, w, t.Objective.Derive(w))
		column.Label = fmt.Sprintf("d%s/d%s", label[:1], w)
		t.add(column)
	}
	if bowl, err := NewQuadratic(t.Objective, t.Weights); err == nil && bowl.Minimiser != nil {
		for k, w := range t.Weights {
			distance := expr.Var(w).Sub(expr.Const(bowl.Minimiser[k])).Simplify()
			t.add(Column{Name: "@" + w + "-min", Label: fmt.Sprintf("%s - %s*", w, w), Role: RoleDistance, Index: k, Formula: distance})
		}
	}
}

// errorFormula is what the Loss or a residual holds.
func (d *Descent) errorFormula() *expr.Expr {
	if d.ErrorIsPredMinusY {
		return expr.Var(Pred).Sub(expr.Var(Y))
	}
	return expr.Var(Y).Sub(expr.Var(Pred))
}

// inLoss rewrites a function of Pred and Y with the Loss cell wherever their difference occurs.
func (d *Descent) inLoss(e *expr.Expr) *expr.Expr {
	pred, y, loss := expr.Var(Pred), expr.Var(Y), expr.Var(Loss)
	if d.ErrorIsPredMinusY {
		pred, y = y, pred
	}
	return e.Replace(y.Sub(pred), loss).Replace(pred.Sub(y), loss.Neg()).Simplify()
}

// PointCost is one point's cost, such as Loss².
func (d *Descent) PointCost() *expr.Expr { return d.inLoss(d.Cost) }

// CostSlope is the derivative of one point's cost with respect to Pred, such as −2·Loss.
func (d *Descent) CostSlope() *expr.Expr { return d.inLoss(d.Cost.Derive(Pred)) }

func (t *Table) addPointWorking() {
	for k, given := range t.Givens() {
		t.add(Column{Name: given, Label: string(given), Role: RoleGiven, Index: k})
	}
	t.add(Column{Name: Pred, Label: "Pred", Role: RolePred, Formula: t.Model})
	t.add(Column{Name: Loss, Label: "Loss", Role: RoleLoss, Formula: t.errorFormula()})
	for k, w := range t.Weights {
		column := gradientColumn(k, w, t.Gradient(t.Model.Derive(w)))
		column.Shortcuts = t.shortcuts(column)
		t.add(column)
	}
}

// shortcuts finds the cells so far that a gradient is a plain multiple of.
func (t *Table) shortcuts(gradient Column) []*expr.Expr {
	var found []*expr.Expr
	for _, at := range t.With(RolePred, RoleGradient) {
		earlier := t.Columns[at]
		shortcut := expr.Var(earlier.Name).Mul(gradient.Formula).Div(earlier.Formula).Simplify()
		if shortcut.Work() <= gradient.Formula.Work() {
			found = append(found, shortcut)
		}
	}
	return found
}

func residualOf(point int) expr.Name { return expr.Name("@r" + strconv.Itoa(point+1)) }

// atPoint rewrites a function of one point's givens, Pred and Loss for a table that steps over all points.
func (t *Table) atPoint(e *expr.Expr, point int) *expr.Expr {
	bindings := expr.Bindings{Loss: expr.Var(residualOf(point))}
	for _, given := range t.Givens() {
		bindings[given] = expr.Var(DatumOf(given, point))
	}
	return e.Substitute(expr.Bindings{Pred: t.Model}).Substitute(bindings)
}

// Gradient returns the formula of a gradient cell, given the model's derivative by that weight.
func (t *Table) Gradient(partial *expr.Expr) *expr.Expr {
	term := t.CostSlope().Mul(partial).Simplify()
	if t.PerPoint() {
		return term
	}
	return t.overPoints(func(i int) *expr.Expr { return t.atPoint(term, i) })
}

func (t *Table) addBatchWorking() {
	for i := range t.Data {
		t.add(Column{Name: residualOf(i), Label: "r" + strconv.Itoa(i+1), Role: RoleResidual, Index: i, Formula: t.atPoint(t.errorFormula(), i)})
	}
	cost := t.PointCost()
	t.add(Column{Name: Cost, Label: "Cost", Role: RoleCost, Formula: t.overPoints(func(i int) *expr.Expr { return t.atPoint(cost, i) })})
	for k, w := range t.Weights {
		t.add(gradientColumn(k, w, t.Gradient(t.Model.Derive(w))))
	}
}

// updates returns the velocity and weight columns, and moves the gradients ahead where the form says so.
func (t *Table) updates() []Column {
	var velocities, weights []Column
	gradientsAhead := map[int]*expr.Expr{}
	for k, name := range t.Weights {
		w, v, g := expr.Var(name), expr.Var(VelocityOf(name)), expr.Var(GradientOf(name))
		label := string(name)
		if t.PerPoint() {
			label = "New " + label
		}
		weights = append(weights, Column{Name: name, Label: label, Role: RoleWeight, Index: k, Formula: t.Momentum.weight(w, v, g)})
		if t.Momentum.Form == Nesterov {
			ahead := t.Expand(g).Substitute(t.Momentum.ahead(t.Weights))
			// With several weights, an earlier velocity has already moved when a later one is worked out.
			if t.Momentum.GradientAhead || len(t.Weights) > 1 {
				gradientsAhead[t.Find(RoleGradient, k)] = ahead
			} else {
				g = ahead
			}
		}
		if t.Momentum.Form != "" {
			label = "v"
			if len(t.Weights) > 1 {
				label = "v(" + string(name) + ")"
			}
			velocities = append(velocities, Column{Name: VelocityOf(name), Label: label, Role: RoleVelocity, Index: k, Formula: t.Momentum.velocity(v, g)})
		}
	}
	for at, formula := range gradientsAhead {
		t.Columns[at].Formula, t.Columns[at].Shortcuts = formula, nil
	}
	return append(velocities, weights...)
}
