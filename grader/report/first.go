package report

import "cmp"

// Fix is a finding, and the problem that it is in.
type Fix struct {
	Finding
	Problem *Problem
}

// FixFirst returns the finding that costs most marks, or nil. Of equals it is the earliest.
// What a person has marked, or has still to look at, is left out.
func (r *Report) FixFirst() *Fix {
	var first *Fix
	most := 0.0
	for i := range r.Problems {
		p := &r.Problems[i]
		if p.Override != nil || p.InTotal || p.Points == p.MaxPoints {
			continue
		}
		perCell := p.uncostedPerCell()
		for _, f := range p.Findings {
			lost := tidy(cmp.Or(f.Cost, perCell*float64(f.Count)) * p.MaxPoints)
			if !f.Verdict.NeedsPerson() && (first == nil || lost > most) {
				first = &Fix{Finding: f, Problem: p}
				most = lost
			}
		}
	}
	return first
}

// uncostedPerCell shares the loss that no finding's Cost accounts for among the cells of the other findings,
// as answers that are marked one by one do.
func (p *Problem) uncostedPerCell() float64 {
	loss := 1 - p.Score
	cells := 0
	for _, f := range p.Findings {
		loss -= f.Cost
		if f.Cost == 0 {
			cells += f.Count
		}
	}
	return max(loss, 0) / float64(max(cells, 1))
}
