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
	// typical and coarsest hold, for each cell of the row, how rounding it moves the state. The signs
	// matter: later rows damp what one rounding does to several values together.
	typical, coarsest []vector
}

// bridgeTo carries an account up to a row. Where the row's state comes with no working, it also bridges the row itself,
// since one step in plain intervals would lose most of what the bridge has kept.
func (t *Trail) bridgeTo(a *account, row Row) {
	isShort := row.Index-t.lastRow <= 2*ByHandRows
	showsWorking := slices.ContainsFunc(t.OfKind(reference.Working, reference.Memory), func(at int) bool {
		return row.Cells[at].IsWritten() && (!t.StateFirst || t.Columns[at].Kind == reference.Memory)
	})
	if isShort && !showsWorking {
		through := a.clone()
		t.bridgeRows(through, t.lastRow+1, row.Index+1)
		defer func() { a.through = through }()
	}
	t.bridgeRows(a, t.lastRow+1, row.Index)
}

// bridgeRows carries an account over the rows from first up to next, which are not written.
//
// Plain intervals would be useless here: w − η·a·w widens by 1 + ηa at each step
// although the error shrinks by 1 − ηa. So it follows the centre, and adds up each
// row's possible rounding as the later rows really magnify or damp it.
func (t *Trail) bridgeRows(a *account, first, next int) {
	state, perPass := t.method.carried, t.method.RowsPerPass()
	measured := min(next-first, settledAfter*perPass)
	passes := next - first + measured*(len(state)+len(t.method.steps))
	if !t.Work.Budget.Spend(costOfCell * len(t.method.steps) * passes / 3) {
		return
	}
	centre, cause := make(vector, len(state)), NoCause
	for i, slot := range state {
		centre[i] = a.tight[slot].Mid()
		cause = max(cause, a.facts[slot].cause)
	}
	perRow := len(state) * len(state) * (len(state) + len(t.method.steps))
	affordable := perRow*(next-first) <= maxBridgeWork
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
		t.workRow(row, centre, noNudge, scratch)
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

// nudge adds something to one cell as it is worked out.
type nudge struct {
	column int
	by     number.Wide
}

var noNudge = nudge{column: -1}

// workRow works one row from a state into slots.
func (t *Trail) workRow(row int, state vector, n nudge, slots []number.Interval) {
	for i, slot := range t.method.carried {
		slots[slot] = number.Point(state[i])
	}
	for at := range t.method.steps {
		s := &t.method.steps[at]
		switch action := t.method.Action(row, at); {
		case action == reference.Skip || !t.method.steps[s.slot].feeds && t.method.kind(at) != reference.State:
		case action == reference.Take:
			slots[s.slot] = number.Point(t.method.fixed(row, at))
		case at == n.column:
			slots[s.slot] = s.main.run(slots).Add(number.Point(n.by))
		default:
			slots[s.slot] = s.main.run(slots)
		}
	}
}

func (t *Trail) measure(row int, centre vector, scratch []number.Interval) *sensitivity {
	after := func(state vector, n nudge) vector {
		t.workRow(row, state, n, scratch)
		values := make(vector, len(state))
		for i, slot := range t.method.carried {
			values[i] = scratch[slot].Mid()
		}
		return values
	}
	base := after(centre, noNudge)
	cells := slices.Clone(scratch)
	size := number.Float(smallestScale)
	for _, value := range centre {
		size = size.Max(value.Abs())
	}
	s := &sensitivity{}
	for k := range centre {
		nudged := slices.Clone(centre)
		nudged[k] = nudged[k].Add(size.Scale(nudgeShare))
		s.jacobian = append(s.jacobian, slope(base, after(nudged, noNudge), size.Scale(nudgeShare)))
	}
	for at := range t.method.steps {
		step := &t.method.steps[at]
		if !step.feeds || !t.method.kind(at).IsShown() || t.method.Action(row, at) != reference.WorkOut {
			continue
		}
		value := cells[step.slot].Mid()
		by := size.Max(value.Abs()).Scale(nudgeShare)
		effect := slope(base, after(centre, nudge{at, by}), by)
		s.typical = append(s.typical, effect.times(t.Typical.Unit(value)))
		s.coarsest = append(s.coarsest, effect.times(t.coarsest.Unit(value)))
	}
	return s
}

// A derivative is measured over so small a share of a value, or of smallestScale where that is more.
const nudgeShare, smallestScale = 1e-7, 1e-3

func slope(from, to vector, over number.Wide) vector {
	for i := range to {
		to[i] = to[i].Sub(from[i]).Div(over)
	}
	return to
}

func (v vector) times(factor number.Wide) vector {
	scaled := make(vector, len(v))
	for i := range v {
		scaled[i] = v[i].Mul(factor)
	}
	return scaled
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
				tight[i] = tight[i].Add(worstOfAll(effect, row.typical))
			}
			if len(rows) <= ByHandRows {
				loose[i] = loose[i].Add(worstOfAll(effect, row.coarsest))
			} else {
				loose[i] = loose[i].Add(worstOfAll(effect, row.typical))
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

// worstOfAll adds up the effects of several roundings, each of which may go either way.
func worstOfAll(effect vector, roundings []vector) number.Wide {
	var sum number.Wide
	for _, moves := range roundings {
		var moved number.Wide
		for k := range effect {
			moved = moved.Add(effect[k].Mul(moves[k]))
		}
		sum = sum.Add(moved.Abs())
	}
	return sum
}
