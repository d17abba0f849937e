package mistake

import (
	"slices"

	"stepcheck/grader/follow"
	"stepcheck/grader/report"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// mostFittedDigits is the longest number that is read off a student's work.
const mostFittedDigits = 3

// fitParameters reads another value of a parameter off the first wrong cells that use it.
func fitParameters(t *follow.Trail) []*variant {
	if t.Count(report.Wrong) < 2 {
		return nil
	}
	var variants []*variant
	for _, p := range t.Parameters {
		if p.Mistake == "" {
			continue
		}
		for _, value := range valuesOf(t, p) {
			v := newVariant(t.Right(), t.With(p.Name, value), t.Mistake(p.Mistake))
			v.isFitted = true
			variants = append(variants, v)
		}
	}
	return variants
}

func valuesOf(t *follow.Trail, p reference.Parameter) []number.Number {
	const cellsTried = 3
	var values []number.Number
	tried := 0
	for _, m := range t.Marks {
		formula := t.Columns[m.Column].Formula
		isUsable := m.Verdict == report.Wrong && m.Inputs != nil && m.IsNumber()
		if !isUsable || tried == cellsTried || !formula.Uses(p.Name) {
			continue
		}
		tried++
		inputs := t.Values()
		for name, input := range m.Inputs {
			inputs[name] = input.Number()
		}
		slope := formula.Derive(p.Name).Eval(inputs).Wide()
		fitted := p.Value.Wide().Add(m.Number.Sub(m.Expected).Div(slope))
		for _, value := range fitted.Roundings(mostFittedDigits) {
			if value.Sign() > 0 && !value.Equal(p.Value) && !slices.ContainsFunc(values, value.Equal) {
				values = append(values, value)
			}
		}
	}
	return values
}

// swapColumns exchanges two values of the state with or without their working, or two neighbours in a row.
func swapColumns(t *follow.Trail) []*variant {
	if t.Count(report.Wrong) < 2 {
		return nil
	}
	var variants []*variant
	add := func(pairs ...[2]int) {
		method := t.Right()
		method.Swap = map[int]int{}
		for _, pair := range pairs {
			method.Swap[pair[0]] = pair[1]
			method.Swap[pair[1]] = pair[0]
		}
		variants = append(variants, &variant{Method: method})
	}
	states := t.OfKind(reference.State)
	for i, a := range states[:min(len(states), reference.MostSingledOut)] {
		for _, b := range states[:i] {
			pairs := counterparts(t, t.Columns[a].Name, t.Columns[b].Name)
			if len(pairs) > 1 {
				add(pairs...)
			}
			for _, pair := range pairs {
				add(pair)
			}
		}
	}
	for at := 1; at < len(t.Columns); at++ {
		if t.Shows[at-1] && t.Shows[at] && areNeighbours(t.Columns[at-1], t.Columns[at]) {
			add([2]int{at - 1, at})
		}
	}
	return variants
}

func areNeighbours(a, b reference.Column) bool {
	isPlain := func(c reference.Column) bool { return c.Kind != reference.State && c.Belongs == "" && !c.Detail }
	return a.Kind == b.Kind && isPlain(a) && isPlain(b)
}

// counterparts pairs the shown columns of one value of the state with those of another.
func counterparts(t *follow.Trail, a, b expr.Name) [][2]int {
	isOf := func(c reference.Column, state expr.Name) bool {
		return !c.Detail && (c.Name == state || c.Belongs == state)
	}
	var pairs [][2]int
	for at, column := range t.Columns {
		isCounterpart := func(c reference.Column) bool { return c.Quantity == column.Quantity && isOf(c, b) }
		other := slices.IndexFunc(t.Columns, isCounterpart)
		if isOf(column, a) && other >= 0 && t.Shows[at] && t.Shows[other] {
			pairs = append(pairs, [2]int{at, other})
		}
	}
	return pairs
}

func reorderPoints(t *follow.Trail) []*variant {
	if t.Points == nil || t.Count(report.Wrong) < 2 {
		return nil
	}
	backward := t.Clone()
	backward.Points = slices.Clone(t.Points)
	slices.Reverse(backward.Points)
	variants := []*variant{{Method: follow.NewMethod(backward), isAllOrNothing: true}}
	if givensAreShuffled(t) {
		asWritten := t.Right()
		asWritten.TakesGivens = true
		variants = append(variants, &variant{Method: asWritten})
	}
	return variants
}

// givensAreShuffled reports whether each pass writes the problem's points only, and none of them twice.
func givensAreShuffled(t *follow.Trail) bool {
	type use struct{ pass, point int }
	givens := t.OfKind(reference.Given)
	used := map[use]bool{}
	for _, row := range t.Work.Rows {
		if !slices.ContainsFunc(givens, func(at int) bool { return row.Cells[at].IsWritten() }) {
			continue
		}
		found := false
		for i, point := range t.Points {
			differs := func(at int) bool {
				cell := row.Cells[at]
				return cell.IsWritten() && !cell.Interval(t.Least).Contains(point[t.Columns[at].Index].Wide())
			}
			if here := (use{t.PassOf(row.Index), i}); !used[here] && !slices.ContainsFunc(givens, differs) {
				used[here] = true
				found = true
				break
			}
		}
		if !found {
			return false
		}
	}
	return len(used) > 0
}

func skipPoints(t *follow.Trail) []*variant {
	const pointsTried = 10
	present := map[int]bool{}
	for _, row := range t.Work.Rows {
		present[row.Index] = row.Index > 0 && t.HasWorking(row)
	}
	followsGap := func(m follow.Mark) bool { return m.Verdict == report.Wrong && m.Row > 1 && !present[m.Row-1] }
	if t.Points == nil || !slices.ContainsFunc(t.Marks, followsGap) {
		return nil
	}
	skipping := func(skips func(row int) bool) *variant {
		method := t.Right()
		method.Skips = skips
		return &variant{Method: method}
	}
	variants := []*variant{skipping(func(row int) bool { return !present[row] })}
	for point := range min(len(t.Points)-1, pointsTried) {
		variants = append(variants, skipping(func(row int) bool { return !present[row] && t.PointOf(row) == point }))
	}
	return variants
}

// otherStarts tries the start that the student wrote, and those that courses commonly use.
func otherStarts(t *follow.Trail) []*variant {
	first := slices.IndexFunc(t.Work.Rows, func(row follow.Row) bool { return row.Index > 0 && t.HasWorking(row) })
	isWrongAtOnce := func(m follow.Mark) bool { return m.Verdict == report.Wrong && m.Row <= t.Work.Rows[first].Index }
	if first < 0 || !slices.ContainsFunc(t.Marks, isWrongAtOnce) {
		return nil
	}
	own := t.Starts()
	for k, at := range t.OfKind(reference.State) {
		if top := t.Work.Rows[0]; top.Index == 0 && top.Cells[at] != nil && top.Cells[at].IsNumber() {
			own[k] = top.Cells[at].Number.Number()
		}
	}
	starts := [][]number.Number{own}
	for _, value := range []number.Number{number.Int(0), number.Int(1), number.Fraction(1, 2), number.Fraction(1, 10)} {
		starts = append(starts, slices.Repeat([]number.Number{value}, len(own)))
	}
	var variants []*variant
	for _, start := range starts {
		if !slices.EqualFunc(start, t.Starts(), number.Number.Equal) {
			variants = append(variants, &variant{Method: follow.NewMethod(t.From(start)), fromStart: true})
		}
	}
	return variants
}
