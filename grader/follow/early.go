package follow

import (
	"cmp"

	"stepcheck/grader/written"
	"stepcheck/reference/number"
)

// rounding is a value in a calculation whose intermediate results may be rounded.
type rounding struct {
	number.Interval
	how *roundingStyle // nil for a constant
}

type roundingStyle struct {
	precision             written.Precision
	truncate              bool
	arithmetic, functions bool // which results are rounded
}

func (s *roundingStyle) round(i number.Interval) number.Interval {
	if i.Low == i.High {
		return number.Point(s.precision.Round(i.Low, s.truncate))
	}
	return number.Between(s.precision.Round(i.Low, s.truncate), s.precision.Round(i.High, s.truncate))
}

func (a rounding) result(b rounding, value number.Interval) rounding {
	if a.how == nil {
		a.how = b.how
	}
	if a.how != nil && a.how.arithmetic {
		value = a.how.round(value)
	}
	return rounding{value, a.how}
}

func (a rounding) Neg() rounding           { return rounding{a.Interval.Neg(), a.how} }
func (a rounding) Add(b rounding) rounding { return a.result(b, a.Interval.Add(b.Interval)) }
func (a rounding) Sub(b rounding) rounding { return a.result(b, a.Interval.Sub(b.Interval)) }
func (a rounding) Mul(b rounding) rounding { return a.result(b, a.Interval.Mul(b.Interval)) }
func (a rounding) Div(b rounding) rounding { return a.result(b, a.Interval.Div(b.Interval)) }
func (a rounding) Pow(b rounding) rounding { return a.result(b, a.Interval.Pow(b.Interval)) }

func (a rounding) Choose(r number.Relation, then, otherwise rounding) rounding {
	return rounding{a.Interval.Choose(r, then.Interval, otherwise.Interval), cmp.Or(then.how, otherwise.how)}
}

func (a rounding) Apply(f number.Function) rounding {
	if a.Interval = a.Interval.Apply(f); a.how != nil && a.how.functions {
		a.Interval = a.how.round(a.Interval)
	}
	return a
}

// Nobody keys in a longer formula by hand. Under a mistake, which is tried many times over, it must be shorter still.
const mostRoundedWork, mostMistakenWork = 600, 130

// redoRounded works a cell again with its inputs and intermediate results really
// rounded to fewer digits, and reports whether any way of doing so gives the written number.
func (t *Trail) redoRounded(a *account, f *formula, own number.Interval) (number.Interval, bool) {
	// Most wrong cells are out of reach of any rounding, and this spares them the search.
	isTooLong := f.work > mostRoundedWork || t.isMistaken() && f.work > mostMistakenWork
	// A mistake that has failed in many cells will not be saved by another rounding.
	const mostFailures = 6
	isHopeless := t.isMistaken() && t.forks > mostFailures
	if t.screened != nil || isTooLong || isHopeless || !t.isInReach(a, f, own, t.Least) {
		return number.Interval{}, false
	}
	// Each mask picks the inputs to round: any of them where they are few, or else none or all.
	masks := []int{0, -1}
	if len(f.inputs) <= 3 {
		masks = []int{0, 1, 2, 3, 4, 5, 6, 7}[:1<<len(f.inputs)]
	}
	// A result that is rounded already must be the written number, and not the next one up.
	const hair = 1e-3
	own = own.Widen(own.Width().Scale(-hair))
	slots, program := make([]rounding, len(a.tight)), f.rounded()
	for _, precision := range t.Least.AndFiner() {
		if !t.isInReach(a, f, own, precision) {
			continue
		}
		for kind := range 8 {
			style := &roundingStyle{precision, kind&1 != 0, kind&2 != 0, kind&4 != 0}
			for i := 0; i < len(masks) && (f.hasCalls || !style.functions); i++ {
				for k, input := range f.inputs {
					slots[input] = rounding{number.Point(a.facts[input].shown), style}
					if masks[i]>>k&1 != 0 && t.method.Columns[input].Formula != nil {
						slots[input].Interval = style.round(slots[input].Interval)
					}
				}
				if redone := program(slots).Interval; redone.Meets(own) {
					return redone, true
				}
			}
		}
	}
	return number.Interval{}, false
}

// isInReach reports whether rounding to a precision could move a result as far as the written number.
func (t *Trail) isInReach(a *account, f *formula, own number.Interval, precision written.Precision) bool {
	t.scratch = append(t.scratch[:0], a.tight...)
	for _, input := range f.inputs {
		if t.method.Columns[input].Formula != nil {
			t.scratch[input] = precision.Blur(a.tight[input])
		}
	}
	reach := precision.Blur(f.run(t.scratch))
	return reach.Widen(reach.Width()).Meets(own)
}
