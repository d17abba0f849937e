package descent

import (
	"maps"
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/expr"
)

// OfOnePoint lists the names that stand for one point's own values, where a step is over several points.
func (d Descent) OfOnePoint() []expr.Name {
	if d.Model == nil || d.PerPoint() {
		return nil
	}
	names := append(d.Givens(), Pred, Loss)
	for _, c := range d.Network.Cells {
		names = append(names, c.Name)
	}
	return names
}

// Replacing is the rewriting that gives some columns other formulas. A formula for the cost or a gradient that uses
// any of OfOnePoint is one point's part of it, and is summed or averaged as the right one is.
func (d Descent) Replacing(formulas expr.Bindings) func(*reference.Recurrence) []*reference.Recurrence {
	return func(r *recurrence) []*recurrence {
		b := builder{Descent: d, inDetail: r.Named(ofPoint(Pred, 0)) >= 0}
		whole := maps.Clone(formulas)
		for name, formula := range formulas {
			if !slices.ContainsFunc(d.OfOnePoint(), formula.Uses) {
				continue
			}
			whole[name] = b.penalised(b.summed(name, formula), r.Columns[r.Named(name)].Belongs)
			for point := 0; b.inDetail && point < b.pointsInStep(); point++ {
				whole[ofPoint(name, point)] = b.atPoint(formula, point)
			}
		}
		return reference.Replacing(whole)(r)
	}
}
