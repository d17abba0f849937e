package mistake

import (
	"fmt"
	"slices"

	"stepcheck/grader/follow"
	"stepcheck/grader/report"
	"stepcheck/reference"
	"stepcheck/reference/expr"
)

// wrongFormulas explains the open cells by some other formula that was filled down the table.
// So many are tried that one must fit nearly every row, or it could be chance.
func (d *diagnoser) wrongFormulas() []explanation {
	const rowsSearched, followedInFull = 20, 3
	head := d.until(rowsSearched)
	wrongIn := make([]int, len(d.Columns))
	for _, i := range head.open() {
		wrongIn[d.Marks[i].Column]++
	}
	least := max(2, min(3, len(d.Work.Rows)-1))
	if slices.Max(wrongIn) < least || !d.Work.Budget.Spend(follow.CostOfDiagnosis) {
		return nil
	}
	isSuspect := func(at int) bool { return wrongIn[at] >= least || !d.Shows[at] && d.Feeds(at) }
	isWeak := func(e explanation) bool {
		const explainedPerBreak = 5
		return !e.isBeyondChance() || len(e.marks) < least || explainedPerBreak*e.breaks > len(e.marks)
	}
	promising := slices.DeleteFunc(head.explain(d.guesses(isSuspect)), isWeak)
	slices.SortStableFunc(promising, func(a, b explanation) int { return len(b.marks) - len(a.marks) })
	var best []*variant
	inColumn := map[int]int{}
	for _, e := range promising {
		column := d.Marks[e.marks[0]].Column
		if inColumn[column] < followedInFull && len(best) < maxHabits*followedInFull {
			best = append(best, e.variant)
			inColumn[column]++
		}
	}
	return slices.DeleteFunc(d.explain(best), isWeak)
}

// guesses lists the variants that are one wrong formula away from the right recurrence.
func (d *diagnoser) guesses(isSuspect func(column int) bool) []*variant {
	const longestFormula = 200
	var variants []*variant
	right := d.Right()
	add := func(other *reference.Recurrence, says string) {
		if d.SameMethod(other) {
			return
		}
		mistake := *wrongFormula
		mistake.Hint = says + " " + mistake.Hint
		mistake.ManyForms = true
		variants = append(variants, newVariant(right, other, &mistake))
	}
	for _, guess := range d.Guess(d.Recurrence, isSuspect) {
		formula := report.Safe(guess.Formula.Text(d.Label), longestFormula)
		add(guess.Recurrence, fmt.Sprintf("Your numbers fit %s = %s.", guess.Label, formula))
	}
	searched := len(variants)
	for _, at := range d.OfKind(reference.Working, reference.Memory) {
		if isSuspect(at) && !d.Columns[at].Detail {
			d.fitColumn(at, add)
		}
	}
	for _, v := range variants[searched:] {
		v.isFitted = true
	}
	return variants
}

// fitColumn reads a constant offset or factor off a column's first wrong cell.
func (d *diagnoser) fitColumn(at int, add func(other *reference.Recurrence, says string)) {
	first := slices.IndexFunc(d.Marks, func(m follow.Mark) bool {
		return m.Column == at && m.Verdict == report.Wrong && m.IsNumber()
	})
	if first < 0 {
		return
	}
	m, column := d.Marks[first], d.Columns[at]
	for _, offset := range m.Number.Sub(m.Expected).Roundings(mostFittedDigits) {
		shifted := func(c reference.Column) *expr.Expr { return c.Formula.Add(expr.Const(offset)) }
		add(d.Changed([]int{at}, shifted), column.Label+" is off by the same amount in each row.")
	}
	for _, factor := range m.Number.Div(m.Expected).Roundings(mostFittedDigits) {
		for _, columns := range [][]int{{at}, d.Of(column.Quantity)} {
			if !factor.IsZero() {
				add(d.Changed(columns, reference.Times(factor)), column.Label+" is off by the same factor in each row.")
			}
		}
	}
}
