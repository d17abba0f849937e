package descent

import (
	"cmp"
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/expr"
)

// Past these sizes, the search for a wrong formula would be too slow.
const (
	mostPointsGuessed  = 50
	mostWeightsGuessed = 6
	mostWorkGuessed    = 1000
)

// guess lists the recurrences that are one wrong formula away from r.
func (b builder) guess(r *recurrence, suspect func(column int) bool) []reference.Guess {
	isLarge := len(b.Data) > mostPointsGuessed || len(b.Weights) > mostWeightsGuessed
	if isLarge || cmp.Or(b.Objective, b.Model).Work() > mostWorkGuessed {
		return nil
	}
	var guesses []reference.Guess
	for at, column := range r.Columns {
		switch {
		case column.Formula == nil || column.Detail || !suspect(at):
		case column.Quantity == Predictions || column.Quantity == Costs: // these are the function itself
		case column.Quantity == Gradients && b.Objective == nil:
			guesses = append(guesses, b.guessPartial(r, column.Index)...)
		case column.Quantity == Weights:
			guesses = append(guesses, b.guessUpdate(r, at)...)
		default:
			guesses = append(guesses, r.Neighbours(at, b.variables())...)
		}
	}
	// Equal steps take no work.
	return slices.DeleteFunc(append(guesses, b.guessFunction(r)...), func(g reference.Guess) bool {
		return slices.ContainsFunc(r.Of(Gradients), func(at int) bool {
			return g.Columns[at].Formula.Names() == nil && r.Columns[at].Formula.Names() != nil
		})
	})
}

func (b builder) variables() []expr.Name {
	if b.Objective != nil {
		return b.Weights
	}
	return slices.Concat(b.Weights, b.Givens())
}

// guessFunction miscopies the model or the objective, with its derivatives or without them.
func (b builder) guessFunction(r *recurrence) []reference.Guess {
	if b.Network.Cells != nil {
		return nil // each cell is guessed at alone
	}
	label := "Pred"
	if b.Objective != nil {
		label = r.Label(Cost)
	}
	var guesses []reference.Guess
	for _, function := range cmp.Or(b.Objective, b.Model).Near(b.variables()) {
		mistaken := b
		if b.Objective != nil {
			mistaken.Objective = function
		} else {
			mistaken.Model = function
		}
		other := mistaken.build()
		theirs := func(c reference.Column) *expr.Expr { return other.Columns[other.Named(c.Name)].Formula }
		working := r.Changed(r.Of(Predictions, Losses, Costs), theirs)
		guesses = append(guesses, reference.Guess{Recurrence: working, Label: label, Formula: function})
		if all := working.Changed(r.Of(Terms, Gradients, Velocities), theirs); !all.SameMethod(working) {
			guesses = append(guesses, reference.Guess{Recurrence: all, Label: label, Formula: function})
		}
	}
	return guesses
}

func (b builder) guessPartial(r *recurrence, k int) []reference.Guess {
	partials := b.partial(b.Weights[k]).Near(b.variables())
	for _, given := range b.Givens() {
		partials = append(partials, expr.Var(given))
	}
	var guesses []reference.Guess
	for _, partial := range partials {
		guesses = append(guesses, reference.Guess{
			Recurrence: b.withPartials(r, []int{k}, func(int) *expr.Expr { return partial }),
			Label:      "∂Pred/∂" + string(b.Weights[k]),
			Formula:    partial,
		})
	}
	return guesses
}

// guessUpdate moves a weight from another's value or by another's gradient, or every weight by the Loss.
func (b builder) guessUpdate(r *recurrence, at int) []reference.Guess {
	weight := r.Columns[at]
	var guesses []reference.Guess
	add := func(columns []int, change reference.Change) {
		guess := reference.Guess{Recurrence: r.Changed(columns, change), Label: weight.Label, Formula: change(weight)}
		guesses = append(guesses, guess)
	}
	for _, other := range b.Weights {
		add([]int{at}, reference.Using(expr.Bindings{weight.Name: expr.Var(other)}))
		add([]int{at}, reference.Using(expr.Bindings{GradientOf(weight.Name): expr.Var(GradientOf(other))}))
	}
	if b.PerPoint() {
		byLoss := expr.Bindings{}
		for _, w := range b.Weights {
			byLoss[GradientOf(w)] = expr.Var(Loss)
		}
		add(r.Of(Weights), reference.Using(byLoss))
	}
	return guesses
}
