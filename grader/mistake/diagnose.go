package mistake

import (
	"slices"

	"stepcheck/grader/follow"
	"stepcheck/grader/report"
	"stepcheck/reference"
)

const (
	maxHabits = 3
	// leastInAColumn is how many wrong cells are more than a slip or two.
	leastInAColumn = 3
)

// diagnoser is a diagnosis in the making.
type diagnoser struct {
	Diagnosis
	explanations []explanation
	tracer       *tracer // nil where the work has no formulas
	// mayBeHabit is set where a mistake that reproduces a lone slip would fit all the other cells too.
	mayBeHabit bool
}

func (d *diagnoser) isOne(charge reference.Charge) bool {
	return len(d.Causes) == 1 && d.Causes[0].Charge == charge
}

// open lists the wrong cells that have no name yet.
func (d *diagnoser) open() []int {
	var open []int
	for i := range d.Marks {
		if d.Marks[i].Verdict == report.Wrong && d.Names[i] == nil {
			open = append(open, i)
		}
	}
	return open
}

func (k *Known) diagnose(t *follow.Trail) *diagnoser {
	d := &diagnoser{Diagnosis: Diagnosis{Trail: t}}
	if t.Count(report.Wrong) == 0 || !t.Work.Budget.Spend(follow.CostOfDiagnosis) {
		return d
	}
	d.Names = map[int]*reference.Mistake{}
	if d.tracer = d.newTracer(); d.tracer != nil {
		d.tracer.addReferences()
	}
	if d.open() != nil {
		d.addHabits(k)
	}
	if d.tracer != nil {
		d.tracer.addFilledFormulas()
	}
	d.addOtherQuantities()
	d.addSlips()
	d.gatherSlips()
	slices.SortStableFunc(d.Causes, func(a, b Cause) int { return a.Marks[0] - b.Marks[0] })
	d.addSpoiled()
	return d
}

func (d *diagnoser) addHabits(k *Known) {
	d.explanations = d.explain(slices.Concat(k.variants(), fitsTo(d.Trail)))
	if known := d.bestHabit(); known == nil || d.leftOpen(known) > 1 {
		d.explanations = append(d.explanations, d.wrongFormulas()...)
	}
	for range maxHabits {
		habit := d.bestHabit()
		if habit == nil {
			break
		}
		d.addHabit(habit)
	}
}

// leftOpen counts the open cells that e does not explain.
func (d *diagnoser) leftOpen(e *explanation) int {
	return len(slices.DeleteFunc(d.open(), e.explains))
}

// addHabit names a habit's cells, and looks for what else could have gone wrong on top of it.
func (d *diagnoser) addHabit(habit *explanation) {
	d.excuseWorkFromNotation(habit)
	for _, i := range habit.marks {
		d.Marks[i].Verdict = report.Wrong
		d.Names[i] = habit.mistake
	}
	d.charge(habit)
	// With a parameter of its own for each stretch, any numbers would fit.
	isSecondValue := func(v *variant) bool {
		isCharged := slices.ContainsFunc(d.Causes, func(c Cause) bool { return c.Mistake == v.mistake })
		return isCharged && v.mistake.ID != WrongFormula && hasFreeValue(d.Recurrence, v.mistake)
	}
	d.explanations = slices.DeleteFunc(d.explanations, func(e explanation) bool { return isSecondValue(e.variant) })
	if len(d.open()) > 1 { // a second habit may act on the same cells as the first
		further := slices.DeleteFunc(rewritesOf(habit.Method), isSecondValue)
		d.explanations = append(d.explanations, d.explain(further)...)
	}
}

// charge counts a mistake once, in however many forms it was made. Wrong formulas are one within a quantity.
func (d *diagnoser) charge(habit *explanation) {
	cause := Cause{Mistake: habit.mistake, Charge: habit.mistake.Charge, Marks: habit.marks}
	if habit.breaks > 0 && d.rowsOf(habit.marks) == 1 {
		cause.Charge = reference.Slip // it was made in one row, and not in the others
	}
	at := slices.IndexFunc(d.Causes, func(c Cause) bool {
		isSame := c.Mistake.ID == cause.Mistake.ID && c.Charge == cause.Charge
		return isSame && (c.Mistake.ID != WrongFormula || d.quantityOf(c.Marks[0]) == d.quantityOf(cause.Marks[0]))
	})
	if at < 0 || cause.Charge == reference.Slip {
		d.Causes = append(d.Causes, cause)
		return
	}
	d.Causes[at].Marks = slices.Sorted(slices.Values(slices.Concat(d.Causes[at].Marks, habit.marks)))
}

func (d *Diagnosis) quantityOf(mark int) reference.Quantity {
	return d.Columns[d.Marks[mark].Column].Quantity
}

// rowsOf counts the rows that some marks, in order, are in.
func (d *Diagnosis) rowsOf(marks []int) int {
	rows := 0
	for k, i := range marks {
		if k == 0 || d.Marks[i].Row != d.Marks[marks[k-1]].Row {
			rows++
		}
	}
	return rows
}

// bestHabit returns what explains the most cells that have no name yet, if that is several.
func (d *diagnoser) bestHabit() *explanation {
	var best *explanation
	for _, e := range d.explanations {
		e.marks = slices.DeleteFunc(slices.Clone(e.marks), func(i int) bool { return d.Names[i] != nil })
		isBetter := best == nil || len(e.marks) > len(best.marks)
		if len(e.marks) > 1 && isBetter && d.isHabit(&e) {
			best = &e
		}
	}
	return best
}

// isHabit wants evidence beyond chance, and that the right cells mostly bear the mistake out too.
func (d *diagnoser) isHabit(e *explanation) bool {
	isWrong := func(i int) bool { return d.Marks[i].Verdict == report.Wrong }
	needsTwoRows := e.isFitted || e.mistake.ManyForms
	if !slices.ContainsFunc(e.marks, isWrong) || !e.isBeyondChance() || needsTwoRows && d.rowsOf(e.marks) == 1 {
		return false
	}
	const several = 4
	inSoundRows := 0
	for _, i := range e.marks {
		if _, isBroken := slices.BinarySearch(e.brokenRows, d.Marks[i].Row); !isBroken {
			inSoundRows++
		}
	}
	return inSoundRows > 1 && !e.isAllOrNothing || len(e.marks) >= several && len(e.marks) > e.breaks
}

// excuseWorkFromNotation takes out of a habit of notation the cells of other columns that carry a slip rightly.
// They look wrong only because of the way that the habit's own column is written.
func (d *diagnoser) excuseWorkFromNotation(habit *explanation) {
	if habit.mistake.Charge != reference.Notation || habit.Swap != nil || habit.touches == nil {
		return
	}
	isOwn := func(i int) bool { return d.Marks[i].Column == habit.touches[0] }
	if habit.mistake.ID == WrongFormula || !slices.ContainsFunc(habit.marks, isOwn) {
		return
	}
	habit.marks = slices.DeleteFunc(habit.marks, func(i int) bool {
		from := habit.carriedFrom[i]
		if isOwn(i) || from == nil {
			return false
		}
		isSlip := func(m follow.Mark) bool { return m.Entry == from && m.Verdict == report.Wrong }
		slip := slices.IndexFunc(d.Marks[:i], isSlip)
		if slip >= 0 {
			d.Marks[i].Verdict = report.Carried
			d.Marks[i].Cause = slip
		}
		return slip >= 0
	})
}

// addOtherQuantities charges once for a column that is not required, is wrong all the way down, and spoils nothing.
func (d *diagnoser) addOtherQuantities() {
	if !d.hasSoundState() {
		return
	}
	for _, at := range d.OfKind(reference.Working, reference.Memory) {
		if marks := d.wrongThroughout(at); len(marks) >= leastInAColumn && !d.Columns[at].Required {
			for _, i := range marks {
				d.Names[i] = otherQuantity
			}
			d.Causes = append(d.Causes, Cause{Mistake: otherQuantity, Charge: reference.Notation, Marks: marks})
		}
	}
}

// hasSoundState reports whether most of the state is right or explained. If not, nothing shows what it came from.
func (d *diagnoser) hasSoundState() bool {
	sound := 0
	for i, m := range d.Marks {
		switch {
		case d.KindOf(m) != reference.State || !m.IsNumber() || d.IsTaken(m):
		case m.Follows() || d.Names[i] != nil:
			sound++
		default:
			sound--
		}
	}
	return sound > 0
}

// wrongThroughout returns a column's open cells, or nil if it has a right one that is not a mere 0 or 1, or is used.
func (d *diagnoser) wrongThroughout(column int) []int {
	var marks []int
	for i, m := range d.Marks {
		isUsed := m.Verdict == report.Carried && m.Cause >= 0 && d.Marks[m.Cause].Column == column
		switch {
		case isUsed, m.Column == column && m.Verdict.Accepted() && m.Figures > 1:
			return nil
		case m.Column == column && m.Verdict == report.Wrong && d.Names[i] == nil:
			marks = append(marks, i)
		}
	}
	return marks
}

// addSpoiled gives each cause the cells that are carried from it, and settles what a habit of notation costs.
func (d *diagnoser) addSpoiled() {
	owner := map[int]*Cause{}
	for c := range d.Causes {
		for _, i := range d.Causes[c].Marks {
			owner[i] = &d.Causes[c]
		}
	}
	for i, m := range d.Marks {
		if m.Verdict == report.Carried && owner[m.Cause] != nil {
			owner[i] = owner[m.Cause]
			owner[i].Spoiled = append(owner[i].Spoiled, i)
		}
		if cause := owner[i]; cause != nil && cause.Charge == reference.Notation && d.KindOf(m) == reference.State {
			cause.Charge = reference.Method
		}
	}
}
