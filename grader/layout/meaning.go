package layout

import (
	"stepcheck/problems"
)

// Kind is the sort of thing that a header names.
type Kind int

// The kinds of header.
const (
	Quantity Kind = iota + 1 // see Meaning.Role
	Counter                  // of passes, steps or points
	Choice                   // see Meaning.Choice
	Claim                    // a regime or an outcome, in words
	Regime                   // the name of one, over the step sizes that give it
	Method                   // which run of a comparison a row is in
	Minimiser
	Minimum
	Question
	Answer
	Constant // of a case, named by Meaning.Stem
)

// End says which end of a range of η a column holds.
type End int

// The ends of a range.
const (
	Whole End = iota
	Lower
	Upper
)

// Age says whether a weight is the one before a row's step, or the one after it.
type Age int

// The ages of a weight.
const (
	AnyAge Age = iota
	Old
	New
)

// Role is the part of a descent that a header or a question names.
type Role int

// The roles.
const (
	RoleGiven Role = iota + 1
	RolePred
	RoleLoss
	RoleCost
	RoleGradient
	RoleWeight
)

// Meaning is what a header, or one part of a header such as "(x, y)", stands for.
type Meaning struct {
	Kind   Kind
	Role   Role
	Choice problems.Choice
	// Stem is the weight as the student names it; a Naming turns it into a position.
	Stem  string
	Index int // of a given
	Age   Age
	End   End
	// Doubtful marks a header that often means something else, as Δw does.
	Doubtful bool
	// Run holds the choices that the header itself states, as in "w (η = 0.5)".
	Run string
}

// OfWeight reports whether there is one such column for each weight.
func (m Meaning) OfWeight() bool {
	return m.Kind == Minimiser || m.Is(RoleWeight) || m.Is(RoleGradient)
}

// Is reports whether m is a quantity with that role.
func (m Meaning) Is(role Role) bool { return m.Kind == Quantity && m.Role == role }

// IsWorked reports whether the student works the column out.
func (m Meaning) IsWorked() bool { return m.Kind == Quantity && m.Role != RoleGiven }

// identifiesLine reports whether the column says what each line is about, as the first of a list does.
func (m Meaning) identifiesLine() bool {
	return m.Kind == Counter || m.Kind == Choice || m.Is(RoleGiven)
}
