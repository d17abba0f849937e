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
	isSmall := d.PerPoint() || len(d.Data)*(len(d.Weights)+apartFromTerms) <= mostDetails
	return builder{Descent: d, inDetail: isSmall}.build()
}

func (b builder) build() *reference.Recurrence {
	r := &reference.Recurrence{
		Parameters: b.parameters(),
		Passes:     b.Steps,
		StateFirst: !b.PerPoint(),
		Mistakes:   b.mistakes(),
		Guess:      b.guess,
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
		r.Columns = append(updates, r.Columns...)
		r.Order = []reference.Quantity{Weights, Velocities, Costs, Gradients, Distances}
	} else {
		r.Columns = append(r.Columns, updates...)
	}
	for _, at := range r.Of(b.Require...) {
		require(&r.Columns[at])
	}
	if b.StopBelow.IsDefined() {
		r.Stop = b.stopsOn(r.Of(Gradients))
	}
	return r
}

// require asks for a column as the problem defines it.
func require(c *reference.Column) {
	if !c.Detail {
		c.Required = true
		c.Defined = true
	}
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
	if b.PerPoint() {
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
		Name: GradientOf(w), Kind: reference.Working, Quantity: Gradients, Index: k, Formula: formula,
		Label: "D" + string(w), Also: gradientWords, Belongs: w,
		Defined: b.DefinesWorking, Multiples: b.gradientMultiples(),
	}
}

func (b builder) costColumn(formula *expr.Expr) reference.Column {
	return reference.Column{
		Name: Cost, Kind: reference.Working, Quantity: Costs, Formula: formula,
		Label: "Cost", Also: costWords, Defined: true, Multiples: b.costMultiples(),
	}
}

func (b builder) objectiveWorking() []reference.Column {
	cost := b.costColumn(b.Objective)
	cost.Label = "f"
	if len(b.Weights) == 1 {
		cost.Label = fmt.Sprintf("L(%s)", b.Weights[0])
	}
	columns := []reference.Column{cost}
	for k, w := range b.Weights {
		gradient := b.gradientColumn(k, b.Objective.Derive(w))
		gradient.Label = fmt.Sprintf("d%s/d%s", cost.Label[:1], w)
		gradient.Defined = true
		columns = append(columns, gradient)
	}
	bowl, err := quadratic.New(b.Objective, b.Weights)
	if err != nil || bowl.Minimiser == nil {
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
	columns = append(columns, reference.Column{
		Name: Pred, Kind: reference.Working, Quantity: Predictions, Formula: b.Model,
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
	for k, w := range b.Weights {
		gradient := b.gradientColumn(k, b.term(b.Model.Derive(w)))
		gradient.Shortcuts = append(shortcuts(gradient, columns), b.otherTerms(w)...)
		columns = append(columns, gradient)
	}
	return columns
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

// updates returns the velocity and weight columns, and moves r's gradients ahead where the form says so.
func (b builder) updates(r *reference.Recurrence) []reference.Column {
	var velocities, weights []reference.Column
	working := r.Clone()
	for k, name := range b.Weights {
		g := expr.Var(GradientOf(name))
		weights = append(weights, b.weightColumn(k))
		if b.Momentum.Form == Nesterov {
			ahead := working.Expand(g).Substitute(lookingAhead(b.Weights))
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
	return append(velocities, weights...)
}

func (b builder) weightColumn(k int) reference.Column {
	w := b.Weights[k]
	label := string(w)
	if b.PerPoint() {
		label = "New " + label
	}
	return reference.Column{
		Name: w, Kind: reference.State, Quantity: Weights, Index: k, Start: b.Start[k],
		Formula: b.Momentum.weight(expr.Var(w), expr.Var(VelocityOf(w)), expr.Var(GradientOf(w))),
		Label:   label, Also: b.weightWords(k), Defined: true, Required: true,
	}
}

func (b builder) velocityColumn(k int, gradient *expr.Expr) reference.Column {
	w := b.Weights[k]
	label := "v"
	if len(b.Weights) > 1 {
		label = "v(" + string(w) + ")"
	}
	return reference.Column{
		Name: VelocityOf(w), Kind: reference.Memory, Quantity: Velocities, Index: k, Start: number.Int(0),
		Formula: b.Momentum.velocity(expr.Var(VelocityOf(w)), gradient),
		Label:   label, Also: velocityWords, Belongs: w, Multiples: eitherSign(1, b.Eta.Float64())[1:],
	}
}
