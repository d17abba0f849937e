// Package mistake finds the causes of a table's wrong cells, and names those that reproduce the student's numbers.
package mistake

import (
	"sync"

	"stepcheck/grader/follow"
	"stepcheck/reference"
)

// Mistakes that are named outside this package too.
const (
	DroppedSign  reference.MistakeID = "dropped-sign"
	WrongFormula reference.MistakeID = "wrong-formula"
)

// fitted is a mistake whose method depends on what the student wrote.
type fitted struct {
	*reference.Mistake
	fit func(t *follow.Trail) []*variant
}

// fittedMistakes can be made in any recurrence. They rank after its own.
var fittedMistakes = []fitted{
	{&reference.Mistake{ID: "swapped-columns", Charge: reference.Notation,
		Title: "Swapped columns",
		Hint:  "Two columns have changed places: each is written, or used, where the other belongs."}, swapColumns},
	{&reference.Mistake{ID: "reordered-points", Charge: reference.Method,
		Title: "Points in another order",
		Hint:  "The points are taken in another order. Each row goes on from the last, so the order matters."}, reorderPoints},
	{&reference.Mistake{ID: "skipped-point", Charge: reference.Slip,
		Title: "A point is left out",
		Hint:  "A training point was left out. Every point counts, in every pass."}, skipPoints},
	{&reference.Mistake{ID: "wrong-start", Charge: reference.Method,
		Title: "Another start",
		Hint:  "The work is right for another start. Begin from the one that the problem gives."}, otherStarts},
}

var (
	wrongFormula = &reference.Mistake{ID: WrongFormula, Charge: reference.Notation,
		Title: "A wrong formula",
		Hint:  "One wrong formula runs through the table. Check it against the problem, term by term."}
	otherQuantity = &reference.Mistake{ID: "other-quantity", Charge: reference.Notation,
		Title: "Another quantity",
		Hint:  "This column holds something other than what the problem calls by that name. Nothing else depends on it."}
)

// Known is a key with the known mistakes of its recurrence, compiled when they are first needed.
// It is safe for concurrent use.
type Known struct {
	*follow.Key
	variants func() []*variant
}

// Prepare solves a recurrence.
func Prepare(r *reference.Recurrence) *Known {
	return &Known{follow.Solve(r), sync.OnceValue(func() []*variant { return rewritesOf(r) })}
}

// Diagnosis is a trail with the causes of its wrong cells.
type Diagnosis struct {
	*follow.Trail
	Causes []Cause
	// Names gives the mistake in each wrong cell that has one, by its position in Marks.
	Names map[int]*reference.Mistake
}

// Cause is a slip or a habit: wrong cells that are charged together.
type Cause struct {
	Mistake *reference.Mistake // nil where none reproduces the number
	Charge  reference.Charge
	Marks   []int
	Spoiled []int
	// Worked is the recurrence that the student evidently followed, for a habit.
	Worked *reference.Recurrence
	// IsShared is set where one slip in working that is not shown has put several cells off in proportion.
	IsShared bool
}

// Diagnose groups a trail's wrong cells into habits and slips.
func (k *Known) Diagnose(t *follow.Trail) *Diagnosis {
	d := k.diagnose(t)
	// Where steps are tiny, all of a habit but its first cell can hide in the room that is allowed after a miscopy.
	if d.mayBeHabit && d.isOne(reference.Slip) {
		if strict := k.diagnose(t.Strictly()); strict.isOne(reference.Method) {
			return &strict.Diagnosis
		}
	}
	return &d.Diagnosis
}
