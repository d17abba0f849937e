package follow

import (
	"slices"

	"stepcheck/grader/report"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// fittedEta reads an η off the size of a wrong step.
func fittedEta(j *judge, t *table) []*variant {
	var variants []*variant
	tried := 0
	for _, m := range j.marks {
		if m.Verdict != report.Wrong || m.Inputs == nil || !m.IsNumber() || j.Table.Columns[m.Column].Role != reference.RoleWeight {
			continue
		}
		const cellsTried = 3
		if tried++; tried > cellsTried {
			break
		}
		eta := m.Number.Sub(m.before).Div(m.Expected.Sub(m.before)).Mul(t.Eta.Wide())
		for digits := 1; digits <= 3 && eta.IsFinite() && eta.Sign() > 0 && j.count(report.Wrong) > 1; digits++ {
			round, _ := number.Parse(eta.Text(digits))
			if !round.Equal(t.Eta) && !slices.ContainsFunc(variants, func(v *variant) bool { return v.method.Eta.Equal(round) }) {
				variants = append(variants, &variant{method: compile(withEta(t, round)), needsTwoRows: true})
			}
		}
	}
	return variants
}

func swapColumns(j *judge, t *table) []*variant {
	if j.count(report.Wrong) < 2 {
		return nil
	}
	var variants []*variant
	method := compile(t)
	add := func(pairs ...[2]int) {
		swap := map[int]int{}
		for _, pair := range pairs {
			if pair[0] < 0 || pair[1] < 0 || !j.shown[pair[0]] || !j.shown[pair[1]] {
				return
			}
			swap[pair[0]], swap[pair[1]] = pair[1], pair[0]
		}
		variants = append(variants, &variant{method: method, swap: swap})
	}
	find := j.Table.Find
	for a := range min(len(t.Weights), maxSingledOut) {
		for b := range a {
			weights := [2]int{find(reference.RoleWeight, a), find(reference.RoleWeight, b)}
			gradients := [2]int{find(reference.RoleGradient, a), find(reference.RoleGradient, b)}
			add(weights, gradients)
			add(weights)
			add(gradients)
		}
	}
	add([2]int{find(reference.RolePred, 0), find(reference.RoleLoss, 0)})
	add([2]int{find(reference.RoleGiven, 0), find(reference.RoleGiven, 1)})
	return variants
}

func reorderPoints(j *judge, t *table) []*variant {
	if !t.PerPoint() || j.count(report.Wrong) < 2 {
		return nil
	}
	backward := t.Clone()
	backward.Data = slices.Clone(t.Data)
	slices.Reverse(backward.Data)
	variants := []*variant{{method: compile(backward), needsTwoRows: t.LastRow() > len(j.work.Rows)*t.RowsPerPass()}}
	if j.givensAreShuffled() {
		variants = append(variants, &variant{method: compile(t), takesGivens: true})
	}
	return variants
}

// givensAreShuffled reports whether each pass writes training points only, and none of them twice.
func (j *judge) givensAreShuffled() bool {
	givens := j.Table.With(reference.RoleGiven)
	used := map[[2]int]bool{}
	for _, row := range j.work.Rows {
		if !slices.ContainsFunc(givens, func(at int) bool { return row.Cells[at].isWritten() }) {
			continue
		}
		found := false
		for i, point := range j.machine.points {
			place := [2]int{j.Table.PassOf(row.Index), i}
			if !found && !used[place] && !slices.ContainsFunc(givens, func(at int) bool {
				return row.Cells[at].isWritten() && !row.Cells[at].Interval(j.least).Contains(point[j.Table.Columns[at].Index])
			}) {
				found, used[place] = true, true
			}
		}
		if !found {
			return false
		}
	}
	return len(used) > 0
}

// leaveOutOfSum drops each point in turn from a table that steps over all of them.
func leaveOutOfSum(j *judge, t *table) []*variant {
	const mostPoints = 20
	residuals := t.With(reference.RoleResidual)
	if len(residuals) > mostPoints || j.count(report.Wrong) < 2 {
		return nil
	}
	var variants []*variant
	for _, at := range residuals {
		without := changed(t, []int{at}, func(reference.Column) *expr.Expr { return expr.Int(0) })
		variants = append(variants, &variant{method: compile(without), needsTwoRows: true})
	}
	return variants
}

func skipPoints(j *judge, t *table) []*variant {
	if !t.PerPoint() {
		return leaveOutOfSum(j, t)
	}
	present := map[int]bool{}
	for _, row := range j.work.Rows {
		present[row.Index] = row.Index > 0 && j.hasWorking(row)
	}
	if !slices.ContainsFunc(j.marks, func(m Mark) bool { return m.Verdict == report.Wrong && m.Row > 1 && !present[m.Row-1] }) {
		return nil
	}
	method := compile(t)
	variants := []*variant{{method: method, skips: func(row int) bool { return !present[row] }}}
	const pointsTried = 10
	for point := range min(len(t.Data)-1, pointsTried) {
		variants = append(variants, &variant{method: method, skips: func(row int) bool { return !present[row] && t.PointOf(row) == point }})
	}
	return variants
}

func otherStarts(j *judge, t *table) []*variant {
	first := slices.IndexFunc(j.work.Rows, func(row Row) bool { return row.Index > 0 && j.hasWorking(row) })
	if first < 0 || !slices.ContainsFunc(j.marks, func(m Mark) bool { return m.Verdict == report.Wrong && m.Row <= j.work.Rows[first].Index }) {
		return nil
	}
	own := slices.Clone(t.Start)
	for _, m := range j.marks {
		if c := j.Table.Columns[m.Column]; m.Row == 0 && c.Role == reference.RoleWeight && m.IsNumber() {
			own[c.Index] = m.Number.Number()
		}
	}
	starts := [][]number.Number{own}
	for _, value := range []number.Number{number.Int(0), number.Int(1), number.Fraction(1, 2), number.Fraction(1, 10)} {
		starts = append(starts, slices.Repeat([]number.Number{value}, len(own)))
	}
	var variants []*variant
	for _, start := range starts {
		if !slices.EqualFunc(start, t.Start, number.Number.Equal) {
			other := t.Clone()
			other.Start = start
			variants = append(variants, &variant{method: compile(other), fromStart: true})
		}
	}
	return variants
}
