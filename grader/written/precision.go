package written

import (
	"math"
	"slices"

	"stepcheck/problems"
	"stepcheck/reference/number"
)

// Noise is the relative error that every written number may carry. It covers float32, which notebooks use.
const Noise = 2.5e-7

// Precision is so many decimals or so many significant figures, whichever is coarser.
type Precision struct{ Decimals, Figures int }

// Least returns the least precision that a problem asks for.
func Least(m problems.Marking) Precision { return Precision{m.Decimals, m.Figures} }

// place is the power of ten of the last digit that p keeps of a value of that magnitude.
func (p Precision) place(magnitude int) int { return max(-p.Decimals, magnitude-p.Figures+1) }

// Unit is the size of the last digit that p keeps of value.
func (p Precision) Unit(value number.Wide) number.Wide {
	if value.IsZero() {
		return number.PowerOfTen(-p.Decimals)
	}
	return number.PowerOfTen(p.place(value.Magnitude()))
}

// Blur returns all that any value in i could be rounded or truncated to.
func (p Precision) Blur(i number.Interval) number.Interval {
	return i.Widen(p.Unit(i.Size()))
}

// Round rounds value to p, or truncates it.
func (p Precision) Round(value number.Wide, truncate bool) number.Wide {
	unit := p.Unit(value)
	units := value.Div(unit).Float64()
	if math.Abs(units) > 1e15 {
		return value
	}
	// The nudge keeps a written 0.285 from falling short in binary.
	if units *= 1 + 1e-12; truncate {
		return unit.Scale(math.Trunc(units))
	}
	return unit.Scale(math.Round(units))
}

// AndFiner lists the usual ways of rounding, by decimals alone or by figures alone, from p up.
func (p Precision) AndFiner() []Precision {
	const moreDigits, unbounded = 4, 1 << 30
	var all []Precision
	for extra := range moreDigits {
		all = append(all, Precision{p.Decimals + extra, unbounded}, Precision{unbounded, p.Figures + extra})
	}
	return all
}

func (v Value) leastPlace(least Precision) int {
	if v.Number.IsZero() {
		return -least.Decimals
	}
	return least.place(int(v.LastPlace + v.Figures - 1))
}

// IsCoarse reports whether v has fewer digits than least asks for, as 0 always has.
func (v Value) IsCoarse(least Precision) bool {
	return v.Kind == Rounded && (v.Number.IsZero() || int(v.LastPlace) > v.leastPlace(least))
}

// Interval is all that rounds or truncates to v. Writing fewer digits than least buys no more.
func (v Value) Interval(least Precision) number.Interval {
	switch {
	case v.Kind != Rounded:
		return WithNoise(number.Point(v.Number))
	case v.Number.IsZero():
		return number.Interval{}.Widen(least.Unit(v.Number).Scale(1 / math.Abs(v.Multiple())))
	}
	return v.within(min(int(v.LastPlace), v.leastPlace(least)), true)
}

// OwnInterval is all that rounds to v at its own last digit, however coarse. A lone
// digit is not taken for a truncation, or 1 would pass for 1.9.
func (v Value) OwnInterval() number.Interval {
	if v.Figures == 1 && v.LastPlace > 0 {
		return v.within(int(v.LastPlace)-1, true)
	}
	return v.within(int(v.LastPlace), v.Figures > 1 || v.LastPlace < 0)
}

func (v Value) within(place int, mayBeTruncated bool) number.Interval {
	half := number.PowerOfTen(place).Scale(0.5 * float64(v.Number.Sign()) / math.Abs(v.Multiple()))
	far := v.Number.Add(half)
	if mayBeTruncated {
		far = far.Add(half)
	}
	return WithNoise(number.Between(v.Number.Sub(half), far))
}

// WithNoise widens i by float noise.
func WithNoise(i number.Interval) number.Interval { return i.Widen(i.Size().Scale(Noise)) }

// CoarseZero returns all that rounds to 0 where several values show that the student keeps fewer decimals than least.
func CoarseZero(values []Value, least Precision) number.Interval {
	const several = 3
	last, count := int32(0), 0
	for _, v := range values {
		if v.Kind == Rounded && v.LastPlace < last {
			last, count = v.LastPlace, 0
		}
		if v.Kind == Rounded && v.LastPlace == last {
			count++
		}
	}
	if last == 0 || int(-last) >= least.Decimals || count < several {
		return number.Interval{}
	}
	return number.Interval{}.Widen(number.PowerOfTen(int(last)).Scale(0.5))
}

// Evident returns the precision that values typically have, and the finest
// that any has. Neither is coarser than least.
func Evident(values []Value, least Precision) (typical, finest Precision) {
	var decimals, figures []int
	for _, v := range values {
		if v.Kind == Rounded && !v.IsCoarse(least) {
			decimals, figures = append(decimals, -int(v.LastPlace)), append(figures, int(v.Figures))
		}
	}
	if len(decimals) == 0 {
		return least, least
	}
	slices.Sort(decimals)
	slices.Sort(figures)
	at := func(i int) Precision {
		return Precision{max(decimals[i], least.Decimals), max(figures[i], least.Figures)}
	}
	return at((len(decimals) - 1) / 2), at(len(decimals) - 1)
}
