package follow

import (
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

func (a rounding) Apply(f number.Function) rounding {
	if a.Interval = a.Interval.Apply(f); a.how != nil && a.how.functions {
		a.Interval = a.how.round(a.Interval)
	}
	return a
}

// roundingStyles lists the ways of rounding to fewer digits, down to least.
func roundingStyles(least written.Precision) []roundingStyle {
	var styles []roundingStyle
	for _, precision := range least.AndFiner() {
		for kind := range 8 {
			styles = append(styles, roundingStyle{precision, kind&1 != 0, kind&2 != 0, kind&4 != 0})
		}
	}
	return styles
}

// redoRounded works a cell again with its inputs and intermediate results really
// rounded to fewer digits, and reports whether any way of doing so gives the written number.
func (j *judge) redoRounded(r *reading, f *formula, own number.Interval) (number.Interval, bool) {
	blurred := make([]number.Interval, len(r.tight))
	for _, input := range f.inputs {
		blurred[input] = r.tight[input]
		if j.method.Columns[input].Formula != nil {
			blurred[input] = j.least.Blur(r.tight[input])
		}
	}
	// Most wrong cells are out of reach of any rounding, and this spares them the search.
	if reach := j.least.Blur(f.run(blurred)); !reach.Widen(reach.Width()).Meets(own) {
		return number.Interval{}, false
	}
	// Each mask picks the inputs to round: any of them where they are few, or else none or all.
	masks := []int{0, -1}
	if len(f.inputs) <= 3 {
		masks = []int{0, 1, 2, 3, 4, 5, 6, 7}[:1<<len(f.inputs)]
	}
	slots, program, styles := make([]rounding, len(r.tight)), f.rounded(), roundingStyles(j.least)
	for i := range styles {
		for _, mask := range masks {
			for k, input := range f.inputs {
				slots[input] = rounding{number.Point(r.facts[input].shown), &styles[i]}
				if mask>>k&1 != 0 && j.method.Columns[input].Formula != nil {
					slots[input].Interval = styles[i].round(slots[input].Interval)
				}
			}
			if redone := program(slots).Interval; redone.Meets(own) {
				return redone, true
			}
		}
	}
	return number.Interval{}, false
}
