package unread

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

// known is the numbers that are no further work. Each part is gathered only if something is left to explain.
type known struct {
	givens  func() []number.Wide // in order
	worked  func() []number.Wide // in order
	choices func() *task.Cells
}

func newKnown(a Account) *known {
	return &known{sync.OnceValue(a.givens), sync.OnceValue(a.worked), sync.OnceValue(a.choices)}
}

// isGiven reports whether a value is among the data or the parameters.
func (k *known) isGiven(v written.Value) bool {
	// A given such as 1/3 must be rounded, but a short number that is only near one is not it.
	const leastRoundedFigures = 3
	if v.Figures >= leastRoundedFigures {
		return anyWithin(k.givens(), v.Number, v.OwnInterval())
	}
	return anyWithin(k.givens(), v.Number, written.WithNoise(number.Point(v.Number)))
}

// repeatsWork reports whether a value is one that was marked, written again, as the final weights often are.
func (k *known) repeatsWork(v written.Value) bool {
	return anyWithin(k.worked(), v.Number, v.OwnInterval())
}

// isChoice reports whether a cell gives one of the student's own choices.
func (k *known) isChoice(s *sheet.Sheet, at sheet.Address) bool { return k.choices().Has(s, at) }

func anyWithin(sorted []number.Wide, middle number.Wide, within number.Interval) bool {
	at, _ := slices.BinarySearchFunc(sorted, middle, bySize)
	return slices.ContainsFunc(sorted[max(0, at-1):min(len(sorted), at+1)], within.Contains)
}

func (a Account) givens() []number.Wide {
	var all []number.Wide
	for _, marks := range a.Marks {
		all = append(all, number.Float(marks))
	}
	for _, p := range a.Problems {
		for _, n := range numbersOf(p.Problem) {
			if n.IsDefined() {
				all = append(all, n.Wide())
			}
		}
	}
	slices.SortFunc(all, bySize)
	return all
}

func numbersOf(p *problems.Problem) []number.Number {
	var all []number.Number
	for _, point := range slices.Concat(p.Base.Data, p.Tests) {
		all = append(all, point...)
	}
	all = slices.AppendSeq(all, maps.Values(p.Constants))
	for _, parameter := range p.Base.Optimizer.Parameters() {
		all = append(all, parameter.Value)
	}
	for _, c := range p.Cases {
		all = slices.AppendSeq(all, maps.Values(c.Values))
	}
	for _, run := range append(p.Examples(), p.Defaults()) {
		all = append(all, run.Start...)
		all = append(all, run.Eta, run.Beta, number.Int(run.Steps))
	}
	return append(all, p.Base.StopBelow, p.Near, p.Far)
}

func (a Account) worked() []number.Wide {
	var all []number.Wide
	for _, piece := range a.Pieces {
		for _, r := range piece.Regions {
			for _, line := range r.LinesBetween(r.LineOf(r.From), r.LineOf(r.To)) {
				for _, cell := range r.Between(line, r.PosOf(r.From), r.PosOf(r.To)) {
					if value := r.Style.Read(cell); value.IsNumber() && piece.Uses(r.Sheet, cell.At) {
						all = append(all, value.Number)
					}
				}
			}
		}
	}
	slices.SortFunc(all, bySize)
	return all
}

func (a Account) choices() *task.Cells {
	cells := &task.Cells{}
	for _, p := range a.Problems {
		if len(p.Choose) == 0 {
			continue
		}
		for _, label := range choice.Collect(p, a.Views, nil).All() {
			width := 1
			if label.Topic == layout.Topic(problems.ChooseStart) {
				width = len(p.Base.Weights)
			}
			for i := range width {
				cells.Add(label.Sheet, sheet.Address{Row: label.Value.At.Row, Col: label.Value.At.Col + i})
			}
		}
	}
	return cells
}

func bySize(a, b number.Wide) int { return cmp.Compare(a.Float64(), b.Float64()) }
