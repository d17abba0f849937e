package follow

import (
	"slices"

	"stepcheck/grader/written"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

const (
	// ByHandRows is the most rows that anyone works by hand and then leaves out.
	ByHandRows = 20
	// curvatureAllowance covers what a first-order estimate leaves out.
	curvatureAllowance = 1.25
	// In a long gap the sensitivities change slowly, and are measured again only every so many passes.
	settledAfter, remeasureEvery = 100, 25
	maxBridgeWork                = 100_000_000
)

type vector []number.Wide

// sensitivity is how one unwritten row acts on errors.
type sensitivity struct {
	// jacobian[k][i] is the change in state i for a change in state k of the row before.
	jacobian []vector
	// typical and coarsest are how far the row's own rounding can move each state.
	typical, coarsest vector
}

// bridgeRows carries an account over the rows from first up to next, which are not written.
//
// Plain intervals would be useless here: w − η·a·w widens by 1 + ηa at each step
// although the error shrinks by 1 − ηa. So it follows the centre, and adds up each
// row's possible rounding as the later rows really magnify or damp it.
func (t *Trail) bridgeRows(a *account, first, next int) {
	state, perPass := t.method.carried, t.method.RowsPerPass()
	measured := min(next-first, settledAfter*perPass)
	if !t.Work.Budget.Spend(costOfCell * len(t.method.steps) * (next - first + measured*(len(state)+3)) / 3) {
		return
	}
	centre, cause := make(vector, len(state)), NoCause
	for i, slot := range state {
		centre[i] = a.tight[slot].Mid()
		cause = max(cause, a.facts[slot].cause)
	}
	affordable := len(state)*len(state)*len(state)*(next-first) <= maxBridgeWork
	scratch := make([]number.Interval, len(a.tight))
	var rows []*sensitivity
	for row := first; row < next; row++ {
		if t.method.Skips != nil && t.method.Skips(row) {
			continue
		}
		switch n := len(rows); {
		case !affordable:
		case n < settledAfter*perPass || n/perPass%remeasureEvery == 0:
			rows = append(rows, t.measure(row, centre, scratch))
		default:
			rows = append(rows, rows[n-perPass])
		}
		t.workRow(row, centre, nil, scratch)
		for i, slot := range state {
			centre[i] = scratch[slot].Mid()
		}
	}
	tight, loose := t.accumulate(a, rows)
	for i, slot := range state {
		if !affordable {
			tight[i] = centre[i].Abs().Add(number.Float(1))
			loose[i] = tight[i]
		}
		a.tight[slot] = around(centre[i], tight[i])
		a.loose[slot] = around(centre[i], loose[i])
		a.facts[slot] = fact{centre[i], cause, true}
	}
}

func around(centre, radius number.Wide) number.Interval {
	if !centre.IsFinite() || !radius.IsFinite() {
		return number.Point(centre)
	}
	return written.WithNoise(number.Point(centre).Widen(radius.Scale(curvatureAllowance)))
}

// workRow works one row from a state into slots, blurring each cell by the precision if there is one.
func (t *Trail) workRow(row int, state vector, precision *written.Precision, slots []number.Interval) {
	for i, slot := range t.method.carried {
		slots[slot] = number.Point(state[i])
	}
	for at := range t.method.steps {
		s := &t.method.steps[at]
		switch action := t.method.Action(row, at); {
		case action == reference.Skip || !t.method.steps[s.slot].feeds:
		case action == reference.Take:
			slots[s.slot] = number.Point(t.method.fixed(row, at))
		case precision == nil || !t.method.kind(at).IsShown():
			slots[s.slot] = s.main.run(slots)
		default:
			slots[s.slot] = precision.Blur(s.main.run(slots))
		}
	}
}

func (t *Trail) measure(row int, centre vector, scratch []number.Interval) *sensitivity {
	after := func(state vector, precision *written.Precision, part func(number.Interval) number.Wide) vector {
		t.workRow(row, state, precision, scratch)
		values := make(vector, len(state))
		for i, slot := range t.method.carried {
			values[i] = part(scratch[slot])
		}
		return values
	}
	s := &sensitivity{typical: after(centre, &t.Typical, radius), coarsest: after(centre, &t.coarsest, radius)}
	base, nudge := after(centre, nil, number.Interval.Mid), number.Float(1e-3)
	for _, value := range centre {
		nudge = nudge.Max(value.Abs())
	}
	nudge = nudge.Scale(1e-7)
	for k := range centre {
		nudged := slices.Clone(centre)
		nudged[k] = nudged[k].Add(nudge)
		change := after(nudged, nil, number.Interval.Mid)
		for i := range change {
			change[i] = change[i].Sub(base[i]).Div(nudge)
		}
		s.jacobian = append(s.jacobian, change)
	}
	return s
}

func radius(i number.Interval) number.Wide { return i.Width().Scale(0.5) }

// accumulate returns how far each state may be from the centre after the rows, working back from the last.
func (t *Trail) accumulate(a *account, rows []*sensitivity) (tight, loose vector) {
	n := len(t.method.carried)
	tight, loose = make(vector, n), make(vector, n)
	startTight, startLoose := make(vector, n), make(vector, n)
	for k, slot := range t.method.carried {
		startTight[k], startLoose[k] = radius(a.tight[slot]), radius(a.loose[slot])
	}
	// effect[k] is the change in state i at the end, for a change in state k at the row in hand.
	effect, earlier := make(vector, n), make(vector, n)
	for i := range n {
		clear(effect)
		effect[i] = number.Float(1)
		for back := range rows {
			row := rows[len(rows)-1-back]
			if back < ByHandRows {
				tight[i] = tight[i].Add(worstCase(effect, row.typical))
			}
			if len(rows) <= ByHandRows {
				loose[i] = loose[i].Add(worstCase(effect, row.coarsest))
			} else {
				loose[i] = loose[i].Add(worstCase(effect, row.typical))
			}
			for k := range n {
				earlier[k] = number.Wide{}
				for later, change := range row.jacobian[k] {
					earlier[k] = earlier[k].Add(effect[later].Mul(change))
				}
			}
			effect, earlier = earlier, effect
		}
		tight[i] = tight[i].Add(worstCase(effect, startTight))
		loose[i] = loose[i].Add(worstCase(effect, startLoose))
	}
	return tight, loose
}

func worstCase(effect, errors vector) number.Wide {
	var sum number.Wide
	for k := range effect {
		sum = sum.Add(effect[k].Abs().Mul(errors[k]))
	}
	return sum
}
