package reference

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// MistakeID names a kind of mistake.
type MistakeID string

// Charge is which of a problem's deductions a cause costs.
type Charge int

// The charges.
const (
	Slip Charge = iota
	Method
	Notation // only while the state stays right; otherwise it is one of method
)

// Mistake is something that a TA would recognise. It is named only where it reproduces the student's numbers.
type Mistake struct {
	ID    MistakeID
	Title string // its plain name
	Hint  string // teaches, and does not give the number away
	// Charge is what it costs where it explains several cells. Alone, any cell is a slip.
	Charge Charge
	// Rewrite returns the recurrences that a student who makes it would work.
	Rewrite func(r *Recurrence) []*Recurrence
	// ManyForms is set where so many rewritings are tried that one row could fit by chance.
	ManyForms bool
	// Foreseen is set where the problem's author expects it, so that less evidence will do.
	Foreseen bool
}

// Mistake returns the known mistake with that id, or nil.
func (r *Recurrence) Mistake(id MistakeID) *Mistake {
	if at := slices.IndexFunc(r.Mistakes, func(m *Mistake) bool { return m.ID == id }); at >= 0 {
		return r.Mistakes[at]
	}
	return nil
}

// CheckMistakes reports what is wrong with a list of mistakes: each needs an id of its own, words, and a rewriting.
func CheckMistakes(mistakes []*Mistake) error {
	var faults []error
	seen := map[MistakeID]bool{}
	for _, m := range mistakes {
		switch {
		case m.ID == "" || seen[m.ID]:
			faults = append(faults, fmt.Errorf("the mistake %q needs an id of its own", m.ID))
		case m.Title == "" || m.Hint == "":
			faults = append(faults, fmt.Errorf("the mistake %s needs a title and a hint", m.ID))
		case m.Rewrite == nil:
			faults = append(faults, fmt.Errorf("the mistake %s needs a rewriting", m.ID))
		}
		seen[m.ID] = true
	}
	return errors.Join(faults...)
}

// Guess is a recurrence with one wrong formula, and the words that say which.
type Guess struct {
	*Recurrence
	Label   string
	Formula *expr.Expr
}

// Clone returns a recurrence whose columns and parameters can be changed without touching r.
func (r *Recurrence) Clone() *Recurrence {
	other := *r
	other.Columns = slices.Clone(r.Columns)
	other.Parameters = slices.Clone(r.Parameters)
	return &other
}

// Change gives a column a new formula.
type Change func(Column) *expr.Expr

// Changed returns a copy of r with new formulas in some columns.
func (r *Recurrence) Changed(columns []int, change Change) *Recurrence {
	other := r.Clone()
	for _, at := range columns {
		other.Columns[at].Formula = change(r.Columns[at])
		other.Columns[at].Shortcuts = nil
	}
	return other
}

// Times multiplies a column by a constant.
func Times(factor number.Number) Change {
	return func(c Column) *expr.Expr { return c.Formula.Mul(expr.Const(factor)) }
}

// Using puts other expressions in the place of some names.
func Using(bindings expr.Bindings) Change {
	return func(c Column) *expr.Expr { return c.Formula.Substitute(bindings) }
}

// With returns a copy of r with another value for a parameter.
func (r *Recurrence) With(name expr.Name, value number.Number) *Recurrence {
	other := r.Clone()
	for i := range other.Parameters {
		if other.Parameters[i].Name == name {
			other.Parameters[i].Value = value
		}
	}
	return other
}

// From returns a copy of r with another start for its state.
func (r *Recurrence) From(starts []number.Number) *Recurrence {
	other := r.Clone()
	for k, at := range r.OfKind(State) {
		other.Columns[at].Start = starts[k]
	}
	return other
}

// Differences lists the columns that other works in another way. It returns false where they cannot be paired.
func (r *Recurrence) Differences(other *Recurrence) (columns []int, comparable bool) {
	if len(other.Columns) != len(r.Columns) {
		return nil, false
	}
	var changed []expr.Name
	for i, p := range r.Parameters {
		if theirs := other.Parameters[i].Value; theirs != p.Value && !theirs.Equal(p.Value) {
			changed = append(changed, p.Name)
		}
	}
	for at := range other.Columns {
		formula := other.Columns[at].Formula
		if !formula.Equal(r.Columns[at].Formula) || slices.ContainsFunc(changed, formula.Uses) {
			columns = append(columns, at)
		}
	}
	return columns, true
}

// SameMethod reports whether other has the same formulas and parameters.
func (r *Recurrence) SameMethod(other *Recurrence) bool {
	columns, comparable := r.Differences(other)
	return comparable && len(columns) == 0
}

// Mistakes in handing the state on.
const (
	StateReset MistakeID = "weights-reset"
	StaleState MistakeID = "stale-weights"
)

// AtEachPass returns r with an assignment for each value of the state as a pass begins.
func (r *Recurrence) AtEachPass(assign func(state Column) (expr.Name, *expr.Expr)) *Recurrence {
	other := r.Clone()
	for _, at := range r.OfKind(State) {
		name, formula := assign(r.Columns[at])
		other.Columns = slices.Insert(other.Columns, 0, Column{Name: name, Kind: AtPass, Formula: formula})
	}
	return other
}

// ResetEachPass begins each pass from the start again.
func (r *Recurrence) ResetEachPass() []*Recurrence {
	if r.Points == nil || r.Passes < 2 {
		return nil
	}
	reset := func(state Column) (expr.Name, *expr.Expr) { return state.Name, expr.Const(state.Start) }
	return []*Recurrence{r.AtEachPass(reset)}
}

// MostSingledOut bounds the columns that a mistake is tried in one at a time.
const MostSingledOut = 4

// AllOrOne lists all of some columns together, and then each alone.
func AllOrOne(columns []int) [][]int {
	groups := [][]int{columns}
	if len(columns) > 1 && len(columns) <= MostSingledOut {
		groups = slices.AppendSeq(groups, slices.Chunk(columns, 1))
	}
	return groups
}

// ChangedInAllOrOne makes a change in all of some columns, and then in each alone.
func (r *Recurrence) ChangedInAllOrOne(columns []int, change Change) []*Recurrence {
	var others []*Recurrence
	for _, group := range AllOrOne(columns) {
		others = append(others, r.Changed(group, change))
	}
	return others
}

// Neighbours guesses that a column's formula has one small error, which may be one of names for another.
func (r *Recurrence) Neighbours(at int, names []expr.Name) []Guess {
	var guesses []Guess
	for _, formula := range r.Columns[at].Formula.Near(names) {
		other := r.Changed([]int{at}, func(Column) *expr.Expr { return formula })
		guesses = append(guesses, Guess{Recurrence: other, Label: r.Columns[at].Label, Formula: formula})
	}
	return guesses
}

// Rewritings yields each distinct recurrence that a known mistake makes of r.
func (r *Recurrence) Rewritings() iter.Seq2[*Mistake, *Recurrence] {
	return func(yield func(*Mistake, *Recurrence) bool) {
		seen := []*Recurrence{r}
		for _, mistake := range r.Mistakes {
			if mistake.Rewrite == nil {
				continue
			}
			for _, other := range mistake.Rewrite(r) {
				if slices.ContainsFunc(seen, other.SameMethod) {
					continue
				}
				if seen = append(seen, other); !yield(mistake, other) {
					return
				}
			}
		}
	}
}
