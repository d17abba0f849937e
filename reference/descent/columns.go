package descent

import (
	"fmt"
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

// GradientOf names the gradient column of a weight.
func GradientOf(weight expr.Name) expr.Name { return "@d" + weight }

// VelocityOf names the velocity column of a weight.
func VelocityOf(weight expr.Name) expr.Name { return "@v_" + weight }

// builder makes the columns of one descent, and the mistaken ways of working them.
type builder struct {
	Descent
	// inDetail adds the columns that keys leave out, such as each point's terms in a batch step.
	inDetail bool
}

// Build derives the formula of every column from the model or objective.
func (d Descent) Build() *reference.Recurrence { return builder{Descent: d}.build() }

// mostDetails bounds the columns of a step that is worked in detail.
const mostDetails = 1000

// BuildInDetail also has the working that only some people show, unless there would be too much of it.
func (d Descent) BuildInDetail() *reference.Recurrence {
	const apartFromTerms = 3
	isSmall := d.pointsInStep()*(len(d.Weights)+len(d.Network.Cells)+apartFromTerms) <= mostDetails
	return builder{Descent: d, inDetail: isSmall}.build()
}

func (b builder) build() *reference.Recurrence {
	r := &reference.Recurrence{
		Parameters: b.parameters(),
		Passes:     b.Steps,
		StateFirst: b.isStateFirst(),
		Mistakes:   b.mistakes(),
		Guess:      b.guess,
		Counter:    "j",
		Noun:       "weight",
		WhyStill:   "it starts where the gradient is 0, so nothing moves",
	}
	if b.Eta.IsZero() {
		r.WhyStill = "with η = 0 nothing moves"
	}
	switch {
	case b.Objective != nil:
		r.Columns = b.objectiveWorking()
	case b.PerPoint():
		r.Columns = b.pointWorking()
		r.Points = b.Data
	default:
		r.Columns = b.batchWorking()
	}
	updates := b.updates(r)
	if r.StateFirst {
		r.Columns = slices.Concat(updates, b.rateColumns(), r.Columns)
		r.Counter = "t"
		r.Order = weightsFirst(r.Columns)
	} else {
		r.Columns = slices.Insert(r.Columns, len(r.OfKind(reference.Given)), b.rateColumns()...)
		r.Columns = append(r.Columns, updates...)
	}
	if b.InBatches() {
		b.divideIntoBatches(r)
	}
	if slices.ContainsFunc(r.Columns, func(c reference.Column) bool { return c.Formula.Uses(reference.Step) }) {
		r.Columns = slices.Insert(r.Columns, 0, reference.StepColumn())
	}
	if b.StopBelow.IsDefined() {
		r.Stop = b.stopsOn(r.Of(Gradients))
	}
	return r
}

// weightsFirst lists the weights, and then the other quantities as they are worked.
func weightsFirst(columns []reference.Column) []reference.Quantity {
	order := []reference.Quantity{Weights}
	for _, c := range columns {
		if !slices.Contains(order, c.Quantity) {
			order = append(order, c.Quantity)
		}
	}
	return order
}

func (b builder) stopsOn(gradients []int) func(reference.Row) bool {
	return func(last reference.Row) bool {
		return !slices.ContainsFunc(gradients, func(at int) bool {
			return !last[at].IsFinite() || last[at].Abs().Cmp(b.StopBelow) >= 0
		})
	}
}

func (b builder) parameters() []reference.Parameter {
	parameters := []reference.Parameter{{Name: Eta, Label: "η", Value: b.Eta, Mistake: WrongEta}}
	if b.Momentum.Form != "" {
		parameters = append(parameters, reference.Parameter{Name: Beta, Label: "β", Value: b.Beta})
	}
	parameters = append(parameters, b.Optimizer.Parameters()...)
	if !b.isStateFirst() {
		return parameters
	}
	for i, point := range b.Data {
		for k, given := range b.Givens() {
			parameters = append(parameters, reference.Parameter{Name: reference.DatumOf(given, i), Value: point[k]})
		}
	}
	return parameters
}

func (b builder) gradientColumn(k int, formula *expr.Expr) reference.Column {
	w := b.Weights[k]
	return reference.Column{
		Name: GradientOf(w), Kind: reference.Working, Quantity: Gradients, Index: k, Formula: b.penalised(formula, w),
		Label: "D" + string(w), Also: gradientWords, Belongs: w,
		Defined: b.DefinesWorking, Multiples: b.gradientMultiples(),
	}
}

func (b builder) costColumn(formula *expr.Expr) reference.Column {
	return reference.Column{
		Name: Cost, Kind: reference.Working, Quantity: Costs, Formula: b.penalised(formula, ""),
		Label: "Cost", Also: costWords, Defined: true, Multiples: b.costMultiples(),
	}
}

func (b builder) objectiveWorking() []reference.Column {
	cost := b.costColumn(b.Written())
	cost.Label = "f"
	if len(b.Weights) == 1 {
		cost.Label = fmt.Sprintf("L(%s)", b.Weights[0])
	}
	var gradients []reference.Column
	for k, w := range b.Weights {
		gradient := b.gradientColumn(k, b.partial(w))
		if b.Network.Cells != nil {
			gradient.Shortcuts = []*expr.Expr{b.chained(w, plainSlope)}
		}
		gradient.Label = fmt.Sprintf("d%s/d%s", cost.Label[:1], w)
		gradient.Defined = true
		gradients = append(gradients, gradient)
	}
	columns := slices.Concat(b.cellColumns(), []reference.Column{cost}, b.throughDeltas(gradients, expr.Int(1)))
	bowl, err := quadratic.New(b.Objective, b.Weights)
	if err != nil || bowl.Minimiser == nil || b.adapts() {
		return columns
	}
	for k, w := range b.Weights {
		columns = append(columns, reference.Column{
			Name: "@" + w + "-min", Kind: reference.Working, Quantity: Distances, Index: k,
			Formula: expr.Var(w).Sub(expr.Const(bowl.Minimiser[k])).Simplify(),
			Label:   fmt.Sprintf("%s - %s*", w, w), Also: distanceWords(w), Defined: true,
		})
	}
	return columns
}

func (b builder) pointWorking() []reference.Column {
	var columns []reference.Column
	for k, given := range b.Givens() {
		columns = append(columns, reference.Column{
			Name: given, Kind: reference.Given, Quantity: Givens, Index: k,
			Label: string(given), Also: b.givenWords(given), Defined: true,
		})
	}
	columns = append(columns, b.cellColumns()...)
	columns = append(columns, reference.Column{
		Name: Pred, Kind: reference.Working, Quantity: Predictions, Formula: b.Written(),
		Label: "Pred", Also: predWords, Defined: true,
	}, reference.Column{
		Name: Loss, Kind: reference.Working, Quantity: Losses, Formula: b.errorFormula(),
		Label: "Loss", Also: lossWords, Defined: b.DefinesWorking, Multiples: eitherSign(1)[1:],
	})
	if b.inDetail {
		cost := b.costColumn(b.PointCost())
		cost.Detail = true
		cost.Defined = false
		columns = append(columns, cost)
	}
	first := len(columns)
	for k, w := range b.Weights {
		gradient := b.gradientColumn(k, b.term(b.partial(w)))
		gradient.Shortcuts = shortcuts(gradient, columns)
		for _, term := range b.otherTerms(w) {
			gradient.Shortcuts = append(gradient.Shortcuts, b.penalised(term, w))
		}
		columns = append(columns, gradient)
	}
	return slices.Concat(columns[:first], b.throughDeltas(columns[first:], b.term(expr.Int(1))))
}

// shortcuts finds the earlier cells that a gradient is a plain multiple of, as Dw1 = Dw0·x is.
func shortcuts(gradient reference.Column, columns []reference.Column) []*expr.Expr {
	var found []*expr.Expr
	for _, earlier := range columns {
		if earlier.Quantity != Predictions && earlier.Quantity != Gradients {
			continue
		}
		shortcut := expr.Var(earlier.Name).Mul(gradient.Formula).Div(earlier.Formula).Simplify()
		if shortcut.Work() <= gradient.Formula.Work() {
			found = append(found, shortcut)
		}
	}
	return found
}

// updates returns the columns that are handed on, and moves r's gradients ahead where the form says so.
func (b builder) updates(r *reference.Recurrence) []reference.Column {
	var velocities, weights []reference.Column
	working := r.Clone()
	for k, name := range b.Weights {
		g := expr.Var(GradientOf(name))
		weights = append(weights, b.weightColumn(k))
		if b.Momentum.Form == Nesterov {
			ahead := b.atRate(working.Expand(g).Substitute(lookingAhead(b.Weights)))
			// With several weights, an earlier velocity has already moved when a later one is worked out.
			if b.Momentum.GradientAhead || len(b.Weights) > 1 {
				gradient := &r.Columns[r.Named(GradientOf(name))]
				gradient.Formula = ahead
				gradient.Shortcuts = nil
			} else {
				g = ahead
			}
		}
		if b.Momentum.Form != "" {
			velocities = append(velocities, b.velocityColumn(k, g))
		}
	}
	return slices.Concat(velocities, b.sumColumns(), weights)
}

func (b builder) weightColumn(k int) reference.Column {
	w := b.Weights[k]
	label := string(w)
	if !b.isStateFirst() {
		label = "New " + label
	}
	formula := b.Momentum.weight(expr.Var(w), expr.Var(VelocityOf(w)), expr.Var(GradientOf(w)))
	if b.Optimizer.Name != "" {
		formula = b.Optimizer.weight(w)
	}
	return reference.Column{
		Name: w, Kind: reference.State, Quantity: Weights, Index: k, Start: b.Start[k],
		Formula: b.atRate(formula),
		Label:   label, Also: b.weightWords(k), Defined: true, Required: true,
	}
}

func (b builder) velocityColumn(k int, gradient *expr.Expr) reference.Column {
	w := b.Weights[k]
	return reference.Column{
		Name: VelocityOf(w), Kind: reference.Memory, Quantity: Velocities, Index: k, Start: number.Int(0),
		Formula: b.Momentum.velocity(expr.Var(VelocityOf(w)), gradient),
		Label:   b.labelFor("v", w), Also: velocityWords, Belongs: w, Multiples: eitherSign(1, b.Eta.Float64())[1:],
	}
}
