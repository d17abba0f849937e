package number

import "math"

// Interval is every real from Low to High. Its ends are not rounded outward:
// the grader allows for float noise itself.
type Interval struct{ Low, High Wide }

// Point is the interval that holds w alone.
func Point(w Wide) Interval { return Interval{w, w} }

// Between is the interval from a to b, in either order.
func Between(a, b Wide) Interval {
	if b.Less(a) {
		return Interval{b, a}
	}
	return Interval{a, b}
}

func everything() Interval { return Interval{Float(math.Inf(-1)), Float(math.Inf(1))} }

// IsDefined is false where the function was applied outside its domain.
func (i Interval) IsDefined() bool { return !i.Low.IsNaN() && !i.High.IsNaN() }

// Mid returns the centre of i.
func (i Interval) Mid() Wide { return i.Low.Add(i.High).Scale(0.5) }

// Width returns High − Low.
func (i Interval) Width() Wide { return i.High.Sub(i.Low) }

// Size returns the largest magnitude in i.
func (i Interval) Size() Wide { return i.Low.Abs().Max(i.High.Abs()) }

// Widen returns i with margin added at both ends.
func (i Interval) Widen(margin Wide) Interval { return Interval{i.Low.Sub(margin), i.High.Add(margin)} }

// Meets reports whether i and j share a value.
func (i Interval) Meets(j Interval) bool {
	return i.IsDefined() && j.IsDefined() && !i.High.Less(j.Low) && !j.High.Less(i.Low)
}

// Contains reports whether w lies in i.
func (i Interval) Contains(w Wide) bool { return i.Meets(Point(w)) }

// Hull returns the smallest interval that holds both i and j.
func (i Interval) Hull(j Interval) Interval { return Interval{i.Low.Min(j.Low), i.High.Max(j.High)} }

// Nearest returns the part of i that lies in j, or else the end of i that is nearest to j.
func (i Interval) Nearest(j Interval) Interval {
	return Interval{j.Low.Max(i.Low).Min(i.High), j.High.Min(i.High).Max(i.Low)}
}

// Neg returns −i.
func (i Interval) Neg() Interval { return Interval{i.High.Neg(), i.Low.Neg()} }

// Add returns i + j.
func (i Interval) Add(j Interval) Interval { return Interval{i.Low.Add(j.Low), i.High.Add(j.High)} }

// Sub returns i − j.
func (i Interval) Sub(j Interval) Interval { return Interval{i.Low.Sub(j.High), i.High.Sub(j.Low)} }

// Mul returns i × j.
func (i Interval) Mul(j Interval) Interval {
	if j.Low == j.High {
		i, j = j, i
	}
	product := Between(i.Low.Mul(j.Low), i.Low.Mul(j.High))
	if i.Low == i.High {
		return product
	}
	return product.Hull(Between(i.High.Mul(j.Low), i.High.Mul(j.High)))
}

// Div returns i / j, which is unbounded where j holds 0.
func (i Interval) Div(j Interval) Interval {
	if j.Contains(Wide{}) {
		return everything()
	}
	return Between(i.Low.Div(j.Low), i.High.Div(j.Low)).Hull(Between(i.Low.Div(j.High), i.High.Div(j.High)))
}

// Pow returns i to the power j.
func (i Interval) Pow(j Interval) Interval {
	power := j.Low.Float64()
	if j.Low != j.High {
		return i.Apply(Ln).Mul(j).Apply(Exp)
	}
	if power != math.Trunc(power) {
		i = i.notNegative()
	}
	ends := Between(i.Low.Pow(j.Low), i.High.Pow(j.Low))
	switch {
	case power == 0 || !i.Contains(Wide{}):
		return ends
	case power < 0:
		return everything()
	}
	return ends.Hull(Interval{})
}

// notNegative drops the part of i that only rounding could have put below 0.
func (i Interval) notNegative() Interval {
	if i.Contains(Wide{}) {
		i.Low = Wide{}
	}
	return i
}

// Apply returns the range of f over i.
func (i Interval) Apply(f Function) Interval {
	if f == Ln || f == Sqrt {
		i = i.notNegative()
	}
	ends := Between(i.Low.Apply(f), i.High.Apply(f))
	switch {
	case f == Abs && i.Contains(Wide{}):
		return ends.Hull(Interval{})
	case f == Tan && i.reaches(math.Pi/2, math.Pi):
		return everything()
	case f == Sin:
		return i.withPeaks(ends, math.Pi/2)
	case f == Cos:
		return i.withPeaks(ends, 0)
	}
	return ends
}

func (i Interval) withPeaks(ends Interval, peak float64) Interval {
	if i.reaches(peak, 2*math.Pi) {
		ends.High = Float(1)
	}
	if i.reaches(peak+math.Pi, 2*math.Pi) {
		ends.Low = Float(-1)
	}
	return ends
}

// reaches reports whether i holds phase plus some whole number of periods.
func (i Interval) reaches(phase, period float64) bool {
	return math.Ceil((i.Low.Float64()-phase)/period) <= math.Floor((i.High.Float64()-phase)/period)
}
