package iteration

import (
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

type recurrence = reference.Recurrence

// Past these sizes, the search for a mistake would be too slow.
const (
	mostColumnsTried   = 12
	mostConstantsTried = 6
	largestFormula     = 2000
)

func mistakes(r *recurrence) []*reference.Mistake {
	const method = reference.Method
	known := []*reference.Mistake{
		{ID: reference.UpdateSign, Charge: method, Rewrite: scaleSteps(number.Int(-1)),
			Title: "The step goes the wrong way",
			Hint:  "The step has the right size, but the wrong sign. Check whether the rule adds it or subtracts it."},
		{ID: reference.SequentialUpdate, Charge: method, Rewrite: updateInTurn,
			Title: "Updated in turn",
			Hint: "This was worked out after another value had moved. " +
				"Here the rule uses the value that the step began with."},
		{ID: "simultaneous-update", Charge: method, Rewrite: updateTogether,
			Title: "Updated together",
			Hint: "This uses the value that the step began with. " +
				"Here the rule uses each new value as soon as it has been worked out."},
		{ID: "wrong-sign", Charge: method, Rewrite: changeWorking(reference.Negated),
			Title: "A column has the wrong sign",
			Hint:  "This column has the right size, but the wrong sign. Check its formula against the rule."},
		{ID: "stale-value", Charge: method, Rewrite: keepStart,
			Title: "An out-of-date value",
			Hint: "This is still worked from the start. " +
				"Each step works from the values that the step before ends with."},
		{ID: reference.StateReset, Charge: method, Rewrite: (*recurrence).ResetEachPass,
			Title: "Each pass starts again",
			Hint:  "The values went back to the start. Each pass goes on from where the last one ended."},
		{ID: reference.StaleState, Charge: method, Rewrite: (*recurrence).HoldForPass,
			Title: "Out-of-date values",
			Hint: "This uses values that are out of date. " +
				"Each row works from the values that the row before it ends with."},
		{ID: "step-factor", Charge: method, Rewrite: scaleSteps(number.Int(2), number.Fraction(1, 2)),
			Title: "The step is off by a factor",
			Hint:  "Each step is too large or too small by the same factor. Check the numbers in the rule."},
		{ID: "wrong-factor", Charge: method,
			Rewrite: changeWorking(reference.Times(number.Int(2)), reference.Times(number.Fraction(1, 2))),
			Title:   "A column is off by a factor",
			Hint:    "This column is off by the same factor in each row. Check its formula against the rule."},
	}
	for i, p := range r.Parameters {
		var values []number.Number
		if ten := number.Int(10); i < mostConstantsTried {
			values = []number.Number{number.Int(1), p.Value.Mul(ten), p.Value.Div(ten)}
		}
		if other := reference.OtherValue(p, values...); !slices.ContainsFunc(known, hasID(other.ID)) {
			known = append(known, other)
		}
	}
	return known
}

func hasID(id reference.MistakeID) func(*reference.Mistake) bool {
	return func(m *reference.Mistake) bool { return m.ID == id }
}

// stepOf returns what an update adds to its old value, or nil where it is not of that form.
func stepOf(c reference.Column) *expr.Expr {
	terms := c.Formula.Terms()
	own := slices.IndexFunc(terms, expr.Var(c.Name).Equal)
	if own < 0 || len(terms) == 1 {
		return nil
	}
	step := expr.Int(0)
	for _, term := range slices.Delete(terms, own, own+1) {
		step = step.Add(term)
	}
	return step.Simplify()
}

// IsClock reports whether a value of the state moves by the same amount in every step, as t + h does.
func IsClock(r *reference.Recurrence, state int) bool {
	step := stepOf(r.Columns[state])
	return step != nil && step.Eval(r.Values()).IsDefined()
}

// scaleSteps multiplies the steps of the state. It leaves a clock alone.
func scaleSteps(factors ...number.Number) func(*recurrence) []*recurrence {
	return func(r *recurrence) []*recurrence {
		stepping := slices.DeleteFunc(r.OfKind(reference.State), func(at int) bool {
			return stepOf(r.Columns[at]) == nil || IsClock(r, at)
		})
		if len(stepping) == 0 {
			return nil
		}
		var others []*recurrence
		for _, factor := range factors {
			others = append(others, r.ChangedInAllOrOne(stepping, func(c reference.Column) *expr.Expr {
				return expr.Var(c.Name).Add(expr.Const(factor).Mul(stepOf(c))).Simplify()
			})...)
		}
		return others
	}
}

func tried(columns []int) []int { return columns[:min(len(columns), mostColumnsTried)] }

func changeWorking(changes ...reference.Change) func(*recurrence) []*recurrence {
	return func(r *recurrence) []*recurrence {
		var others []*recurrence
		for _, change := range changes {
			for _, at := range tried(r.OfKind(reference.Working)) {
				others = append(others, r.Changed([]int{at}, change))
			}
		}
		return others
	}
}

// keepStart works some columns from the start in every step, as when a slope is never found again.
func keepStart(r *recurrence) []*recurrence {
	working := r.OfKind(reference.Working)
	if r.Points != nil || len(working) == 0 {
		return nil
	}
	var others []*recurrence
	state := r.OfKind(reference.State)
	for _, group := range reference.AllOrOne(state)[1:] {
		others = append(others, r.Changed(working, atStart(r, group)))
	}
	return append(others, r.ChangedInAllOrOne(working, atStart(r, state))...)
}

func atStart(r *recurrence, state []int) reference.Change {
	starts := expr.Bindings{}
	for _, at := range state {
		starts[r.Columns[at].Name] = expr.Const(r.Columns[at].Start)
	}
	return reference.Using(starts)
}

// updateTogether reads the old value of the state wherever the rule reads a new one.
func updateTogether(r *recurrence) []*recurrence {
	other := r.Clone()
	moved := expr.Bindings{}
	for _, at := range r.OfKind(reference.Working, reference.State) {
		c := &other.Columns[at]
		c.Formula = c.Formula.Substitute(moved)
		if c.Kind == reference.State {
			moved[c.Name] = expr.Var(expr.Old(c.Name))
		}
	}
	return []*recurrence{other}
}

// updateInTurn reads a new value of the state where the rule reads the old one.
func updateInTurn(r *recurrence) []*recurrence {
	latest := expr.Bindings{}
	for _, at := range r.OfKind(reference.Held) {
		latest[r.Columns[at].Name] = r.Columns[at].Formula
	}
	others := []*recurrence{r.Changed(r.OfKind(reference.Working, reference.State), reference.Using(latest))}
	for _, at := range tried(r.OfKind(reference.State)) {
		if early := movedFirst(r, at); early != nil {
			others = append(others, early)
		}
	}
	return others
}

// movedFirst makes one update before the columns that it does not depend on, or returns nil where it cannot.
func movedFirst(r *recurrence, state int) *recurrence {
	name, update := r.Columns[state].Name, r.Columns[state].Formula
	var readers []int
	for _, at := range slices.Backward(r.OfKind(reference.Working, reference.State)) {
		switch c := r.Columns[at]; {
		case at >= state:
		case !update.Uses(c.Name):
			readers = append(readers, at)
		case c.Kind == reference.State:
			return nil
		default:
			update = update.Substitute(expr.Bindings{c.Name: c.Formula})
		}
		if update.IsLarger(largestFormula) {
			return nil
		}
	}
	return r.Changed(readers, reference.Using(expr.Bindings{name: update}))
}

// guess lists the recurrences that are one wrong formula away from r.
func guess(r *recurrence, suspect func(column int) bool) []reference.Guess {
	var guesses []reference.Guess
	var known []expr.Name
	for _, at := range r.OfKind(reference.Given, reference.State) {
		known = append(known, r.Columns[at].Name)
	}
	for _, at := range tried(r.OfKind(reference.Working, reference.State)) {
		if suspect(at) {
			guesses = append(guesses, r.Neighbours(at, known)...)
		}
		if r.Columns[at].Kind == reference.Working {
			known = append(known, r.Columns[at].Name)
		}
	}
	return guesses
}
