package reference

import (
	"maps"
	"slices"

	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// SequentialUpdate is the mistake of moving in turn what should move together.
const SequentialUpdate MistakeID = "sequential-update"

// UpdateSign is the mistake of stepping the wrong way.
const UpdateSign MistakeID = "update-sign"

// Negated turns a column's sign.
func Negated(c Column) *expr.Expr { return c.Formula.Neg() }

// HoldForPass works every row of a pass from the state that the pass began with.
func (r *Recurrence) HoldForPass() []*Recurrence {
	if r.Points == nil {
		return nil
	}
	held := expr.Bindings{}
	holding := r.AtEachPass(func(state Column) (expr.Name, *expr.Expr) {
		held[state.Name] = expr.Var("@held" + state.Name)
		return "@held" + state.Name, expr.Var(state.Name)
	})
	return []*Recurrence{
		holding.Changed(holding.OfKind(Working), Using(held)),
		holding.Changed(holding.OfKind(Working, State), Using(held)),
	}
}

// OtherValue is the mistake of using another value for a parameter, such as one of those given.
func OtherValue(p Parameter, values ...number.Number) *Mistake {
	return &Mistake{
		ID: p.Mistake, Charge: Method,
		Title: "Another " + p.Label,
		Hint:  "The steps are right for another value of " + p.Label + ". Use the one that the problem gives.",
		Rewrite: func(r *Recurrence) []*Recurrence {
			var others []*Recurrence
			for _, value := range values {
				others = append(others, r.With(p.Name, value))
			}
			return others
		},
	}
}

// Replacing is the rewriting that gives some columns other formulas. It passes over a recurrence that lacks a name.
func Replacing(formulas expr.Bindings) func(*Recurrence) []*Recurrence {
	return func(r *Recurrence) []*Recurrence {
		parameters := r.Values()
		isUnknown := func(name expr.Name) bool {
			_, isParameter := parameters[name]
			return !isParameter && r.Named(name) < 0
		}
		var columns []int
		for _, name := range slices.Sorted(maps.Keys(formulas)) {
			if r.Named(name) < 0 || slices.ContainsFunc(formulas[name].Names(), isUnknown) {
				return nil
			}
			columns = append(columns, r.Named(name))
		}
		return []*Recurrence{r.Changed(columns, func(c Column) *expr.Expr { return formulas[c.Name] })}
	}
}

// PutFirst lists some mistakes before those that r knows, and in the place of any with the same id.
func (r *Recurrence) PutFirst(mistakes []*Mistake) {
	others := slices.DeleteFunc(slices.Clone(r.Mistakes), func(known *Mistake) bool {
		return slices.ContainsFunc(mistakes, func(m *Mistake) bool { return m.ID == known.ID })
	})
	r.Mistakes = slices.Concat(mistakes, others)
}
