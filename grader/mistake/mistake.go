// Package mistake finds the causes of a table's wrong cells, and names those that reproduce the student's numbers.
package mistake

import (
	"slices"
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
		Hint:  "The points are taken in another order. Each row goes on from the last, so the order matters."},
		reorderPoints},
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
		Hint: "This column holds something other than what the problem calls by that name. " +
			"Nothing else depends on it."}
)

// Catalogue lists the mistakes that are known of any recurrence, apart from its own.
func Catalogue() []*reference.Mistake {
	all := []*reference.Mistake{
		wrongFormula, otherQuantity, miscopiedGiven, miscopiedState, droppedSign, decimalShift, transposedDigits,
		wrongReference, unanchoredReference, shortRange, typedOver,
	}
	for _, mistake := range fittedMistakes {
		all = append(all, mistake.Mistake)
	}
	return all
}

// Known is a key with the known mistakes of its recurrence, compiled when they are first needed.
// It is safe for concurrent use.
type Known struct {
	*follow.Key
	variants func() []*variant
}

// Prepare solves a recurrence.
func Prepare(r *reference.Recurrence) *Known {
	key := follow.Solve(r)
	return &Known{key, sync.OnceValue(func() []*variant { return rewritesOf(key.Right()) })}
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
	// IsShared is set where one slip in working that is not shown has put several cells off in proportion.
	IsShared bool
	// IsGathered is set for the many slips of one quantity, which are charged together.
	IsGathered bool
}

// Diagnose groups a trail's wrong cells into habits and slips.
func (k *Known) Diagnose(t *follow.Trail) *Diagnosis {
	d := k.diagnose(t)
	// Where steps are tiny, most of a habit can hide in the room that is allowed after a miscopy.
	if d.mayBeHabit && !slices.ContainsFunc(d.Causes, Cause.IsWholesale) {
		if strict := k.diagnose(t.Strictly()); strict.isOne(reference.Method) {
			return &strict.Diagnosis
		}
	}
	k.mergeUnderOneHabit(d)
	return &d.Diagnosis
}

// IsWholesale reports whether a cause is more than a slip.
func (c Cause) IsWholesale() bool { return c.Charge != reference.Slip || c.IsGathered }

// mergeUnderOneHabit charges the working of a habit with the habit, where the state alone shows just that one.
// Otherwise a student would gain by deleting their working.
func (k *Known) mergeUnderOneHabit(d *diagnoser) {
	isSlip := func(c Cause) bool { return !c.IsWholesale() }
	wholesale := slices.DeleteFunc(slices.Clone(d.Causes), isSlip)
	isShown := func(at int) bool { return d.Shows[at] }
	showsWorking := slices.ContainsFunc(d.OfKind(reference.Working, reference.Memory), isShown)
	if len(wholesale) == 0 || len(wholesale) == 1 && !wholesale[0].IsGathered || !showsWorking {
		return
	}
	bare := k.diagnose(d.Bare())
	if !bare.isOne(reference.Method) {
		return
	}
	habit := Cause{Mistake: bare.Causes[0].Mistake, Charge: reference.Method}
	for _, cause := range wholesale {
		if cause.Charge == reference.Notation {
			continue
		}
		habit.Marks = append(habit.Marks, cause.Marks...)
		habit.Spoiled = append(habit.Spoiled, cause.Spoiled...)
	}
	if habit.Marks == nil {
		return
	}
	slices.Sort(habit.Marks)
	slices.Sort(habit.Spoiled)
	for _, i := range habit.Marks {
		d.Names[i] = habit.Mistake
	}
	isOfMethod := func(c Cause) bool { return c.IsWholesale() && c.Charge != reference.Notation }
	d.Causes = slices.DeleteFunc(d.Causes, isOfMethod)
	d.Causes = append(d.Causes, habit)
	slices.SortStableFunc(d.Causes, func(a, b Cause) int { return a.Marks[0] - b.Marks[0] })
}
