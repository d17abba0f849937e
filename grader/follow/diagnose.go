package follow

import (
	"slices"

	"stepcheck/grader/report"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

const (
	maxHabits = 3
	// maxScreened is how many wrong cells each variant is tried on before it is given up.
	maxScreened = 12
)

func (j *judge) count(verdict report.Verdict) int {
	n := 0
	for i := range j.marks {
		if j.marks[i].Verdict == verdict {
			n++
		}
	}
	return n
}

// open lists the wrong cells that have no name yet.
func (j *judge) open() []int {
	var open []int
	for i := range j.marks {
		if j.marks[i].Verdict == report.Wrong && j.marks[i].Mistake == nil {
			open = append(open, i)
		}
	}
	return open
}

// diagnose groups the wrong cells into habits and slips, in the order that they first occur.
func (j *judge) diagnose() []Cause {
	if j.open() == nil {
		return nil
	}
	var causes []Cause
	explanations := j.explain(slices.Concat(j.variants(), j.fitsTo(j.Table)))
	if known := j.bestHabit(explanations); known == nil || j.leftOpen(known) > 1 {
		explanations = append(explanations, j.wrongFormulas()...)
	}
	for range maxHabits {
		habit := j.bestHabit(explanations)
		if habit == nil {
			break
		}
		j.excuseWorkFromNotation(habit)
		for _, i := range habit.marks {
			j.marks[i].Verdict, j.marks[i].Mistake = report.Wrong, habit.mistake
		}
		causes = j.addHabit(causes, habit)
		// With an η for each stretch, any numbers would fit.
		hasEta := slices.ContainsFunc(causes, func(c Cause) bool { return c.Mistake.ID == WrongEta })
		isSecondEta := func(v *variant) bool { return hasEta && v.mistake.ID == WrongEta }
		explanations = slices.DeleteFunc(explanations, func(e explanation) bool { return isSecondEta(e.variant) })
		if len(j.open()) > 1 { // a second habit may act on the same cells as the first
			explanations = append(explanations, j.explain(slices.DeleteFunc(rewritesOf(habit.method.Table), isSecondEta))...)
		}
	}
	for _, i := range j.open() {
		j.marks[i].Mistake = j.nameSlip(i, explanations)
	}
	j.mergeSharedSlips()
	return j.withSpoiled(j.addSlips(causes))
}

// leftOpen counts the open cells that e does not explain.
func (j *judge) leftOpen(e *explanation) int {
	return len(slices.DeleteFunc(j.open(), func(i int) bool { _, found := slices.BinarySearch(e.marks, i); return found }))
}

// addHabit charges a mistake once, in however many forms it was made. Wrong formulas are one mistake within a kind of column.
func (j *judge) addHabit(causes []Cause, habit *explanation) []Cause {
	role := func(marks []int) reference.Role { return j.Table.Columns[j.marks[marks[0]].Column].Role }
	cause := Cause{Mistake: habit.mistake, Charge: habit.mistake.Charge, Marks: habit.marks, Eta: habit.method.Eta}
	if habit.breaks > 0 && j.marks[habit.marks[0]].Row == j.marks[habit.marks[len(habit.marks)-1]].Row {
		cause.Charge = Slip // it was made in one row, and not in the others
	}
	at := slices.IndexFunc(causes, func(c Cause) bool {
		return c.Mistake.ID == cause.Mistake.ID && c.Charge == cause.Charge && (c.Mistake.ID != WrongFormula || role(c.Marks) == role(cause.Marks))
	})
	if at < 0 || cause.Charge == Slip {
		return append(causes, cause)
	}
	causes[at].Marks = slices.Sorted(slices.Values(slices.Concat(causes[at].Marks, habit.marks)))
	return causes
}

// bestHabit returns what explains the most cells that have no name yet, if that is several.
func (j *judge) bestHabit(explanations []explanation) *explanation {
	var best *explanation
	for _, e := range explanations {
		e.marks = slices.DeleteFunc(slices.Clone(e.marks), func(i int) bool { return j.marks[i].Mistake != nil })
		if len(e.marks) < 2 || best != nil && len(e.marks) <= len(best.marks) {
			continue
		}
		rows, wrong, inSoundRows := 1, 0, 0
		for k, i := range e.marks {
			if k > 0 && j.marks[i].Row != j.marks[e.marks[k-1]].Row {
				rows++
			}
			if j.marks[i].Verdict == report.Wrong {
				wrong++
			}
			if _, isBroken := slices.BinarySearch(e.brokenRows, j.marks[i].Row); !isBroken {
				inSoundRows++
			}
		}
		// A few cells are a habit only if the rest of their rows were worked the same way.
		const beyondChance = 4
		if wrong > 0 && !j.isLooseFit(&e) && (e.sharp && inSoundRows > 1 || e.breaks == 0 || wrong >= beyondChance) && (rows > 1 || !e.needsTwoRows) {
			best = &e
		}
	}
	return best
}

// isLooseFit reports whether a mistake with much freedom fits bare weights only because rounding leaves room for any.
func (j *judge) isLooseFit(e *explanation) bool {
	if e.mistake.ID != WrongEta && e.mistake.ID != WrongFormula && !j.hidesVelocity() {
		return false
	}
	const enough = 2
	showsWorking := slices.ContainsFunc(j.Table.With(reference.RolePred, reference.RoleLoss, reference.RoleCost, reference.RoleGradient, reference.RoleDistance),
		func(at int) bool { return j.shown[at] })
	return !showsWorking && e.close < min(enough, (len(e.marks)+1)/2)
}

// excuseWorkFromNotation takes out of a habit of writing Loss the later cells that carry a slip rightly.
// They look wrong only because of the way that Loss is written.
func (j *judge) excuseWorkFromNotation(habit *explanation) {
	isLoss := func(i int) bool { return j.Table.Columns[j.marks[i].Column].Role == reference.RoleLoss }
	if habit.mistake.Charge != Notation || habit.swap != nil || !slices.ContainsFunc(habit.marks, isLoss) {
		return
	}
	habit.marks = slices.DeleteFunc(habit.marks, func(i int) bool {
		from := habit.carriedFrom[i]
		if isLoss(i) || from == nil {
			return false
		}
		slip := slices.IndexFunc(j.marks[:i], func(m Mark) bool { return m.Entry == from && m.Verdict == report.Wrong })
		if slip >= 0 {
			j.marks[i].Verdict, j.marks[i].Cause = report.Carried, slip
		}
		return slip >= 0
	})
}

// nameSlip names a lone wrong cell, by a formula that reproduces it or else by its look.
func (j *judge) nameSlip(i int, explanations []explanation) *Mistake {
	m := j.marks[i]
	for _, e := range explanations {
		j.mayBeHabit = j.mayBeHabit || e.breaks == 0 && slices.Contains(e.marks, i)
		if e.sharp && !e.needsTwoRows && e.swap == nil && !j.isGiven(m) && slices.Contains(e.marks, i) {
			return e.mistake
		}
	}
	for _, mistake := range Mistakes {
		if mistake.looks != nil && m.IsNumber() && mistake.looks(j, m) {
			return mistake
		}
	}
	return nil
}

// mergeSharedSlips charges once where Loss is not shown and a row's weights are all
// off by the same share of their steps, which is what one slip in Pred or Loss does.
func (j *judge) mergeSharedSlips() {
	if loss := j.Table.With(reference.RoleLoss); loss == nil || j.shown[loss[0]] {
		return
	}
	share := func(m Mark) number.Interval {
		before := j.typical.Blur(number.Point(m.before))
		return m.Interval(j.least).Sub(before).Div(m.span.Sub(before))
	}
	first := noCause
	for i, m := range j.marks {
		switch {
		case m.Verdict != report.Wrong || m.Inputs == nil || !m.IsNumber() || j.Table.Columns[m.Column].Role != reference.RoleWeight:
		case m.Mistake != nil && m.Mistake.looks == nil || m.span.Contains(m.before):
		case first != noCause && j.marks[first].Row == m.Row && j.hasRow(m.Row-1) && share(m).Meets(share(j.marks[first])):
			j.marks[first].Shared, j.marks[first].Mistake = true, nil
			j.marks[i].Verdict, j.marks[i].Cause, j.marks[i].Mistake = report.Carried, first, nil
		default:
			first = i
		}
	}
}

func (j *judge) hasRow(index int) bool {
	_, found := slices.BinarySearchFunc(j.work.Rows, index, func(row Row, index int) int { return row.Index - index })
	return found || index == 0
}

// addSlips gives each wrong cell outside the habits a cause. A given that is miscopied alike in every pass is one slip.
func (j *judge) addSlips(causes []Cause) []Cause {
	inHabit := map[int]bool{}
	for _, cause := range causes {
		for _, i := range cause.Marks {
			inHabit[i] = true
		}
	}
	type copying struct {
		point, column int
		value         number.Wide
	}
	copied := map[copying]int{}
	for i, m := range j.marks {
		if m.Verdict != report.Wrong || inHabit[i] {
			continue
		}
		if j.Table.Columns[m.Column].Role == reference.RoleGiven {
			given := copying{j.Table.PointOf(m.Row), m.Column, m.Number}
			if at, again := copied[given]; again {
				causes[at].Marks = append(causes[at].Marks, i)
				continue
			}
			copied[given] = len(causes)
		}
		causes = append(causes, Cause{Mistake: m.Mistake, Charge: Slip, Marks: []int{i}})
	}
	slices.SortStableFunc(causes, func(a, b Cause) int { return a.Marks[0] - b.Marks[0] })
	return causes
}

// withSpoiled gives each cause the cells that are carried from it, and settles what a habit of notation costs.
func (j *judge) withSpoiled(causes []Cause) []Cause {
	owner := map[int]*Cause{}
	for c := range causes {
		for _, i := range causes[c].Marks {
			owner[i] = &causes[c]
		}
	}
	for i, m := range j.marks {
		if m.Verdict == report.Carried && owner[m.Cause] != nil {
			owner[i] = owner[m.Cause]
			owner[i].Spoiled = append(owner[i].Spoiled, i)
		}
		if cause := owner[i]; cause != nil && cause.Charge == Notation && j.Table.Columns[m.Column].Role == reference.RoleWeight {
			cause.Charge = Method
		}
	}
	return causes
}
