package number

import (
	"math"
	"slices"
)

// Wide is a float64 with an exponent of its own, so that 1e887 and 1e-886 are
// ordinary values. Between about 1e-144 and 1e144 the exponent is 0 and the
// arithmetic is float64's.
type Wide struct {
	mantissa float64
	exponent int // of two
}

const (
	plainExponent = 480
	plainMax      = 0x1p480
	plainMin      = 0x1p-480
)

// Float returns f as a Wide.
func Float(f float64) Wide { return scaled(f, 0) }

func scaled(mantissa float64, exponent int) Wide {
	if size := math.Abs(mantissa); exponent == 0 && size < plainMax && size > plainMin {
		return Wide{mantissa: mantissa}
	}
	return normalised(mantissa, exponent)
}

func normalised(mantissa float64, exponent int) Wide {
	if mantissa == 0 || math.IsNaN(mantissa) || math.IsInf(mantissa, 0) {
		return Wide{mantissa: mantissa}
	}
	fraction, shift := math.Frexp(mantissa)
	switch exponent += shift; {
	case exponent > maxBinaryExponent:
		return Wide{mantissa: math.Copysign(math.Inf(1), mantissa)}
	case exponent < -maxBinaryExponent:
		return Wide{}
	case exponent > -plainExponent && exponent <= plainExponent:
		return Wide{mantissa: math.Ldexp(fraction, exponent)}
	}
	return Wide{fraction, exponent}
}

// PowerOfTen returns 10^power.
func PowerOfTen(power int) Wide {
	if power > -140 && power < 140 {
		return Wide{mantissa: math.Pow10(power)}
	} else if power > -300 && power < 300 {
		return Float(math.Pow10(power))
	}
	half := PowerOfTen(power / 2)
	return half.Mul(half).Mul(PowerOfTen(power % 2))
}

// Float64 returns w, or ±Inf or 0 where it is out of float64's range.
func (w Wide) Float64() float64 {
	if w.exponent == 0 {
		return w.mantissa
	}
	return math.Ldexp(w.mantissa, w.exponent)
}

// IsNaN reports whether w is undefined.
func (w Wide) IsNaN() bool { return math.IsNaN(w.mantissa) }

// IsFinite reports whether w is an ordinary real number.
func (w Wide) IsFinite() bool { return !w.IsNaN() && !math.IsInf(w.mantissa, 0) }

// IsZero reports whether w is 0.
func (w Wide) IsZero() bool { return w.mantissa == 0 }

// Overflows reports whether a float64 calculation of w would give an infinity or NaN.
// It leaves room for intermediate results, such as the square in ½·r².
func (w Wide) Overflows() bool { return !(math.Abs(w.Float64()) < math.MaxFloat64/1000) }

// Sign is -1, 0 or 1, and 0 for NaN.
func (w Wide) Sign() int {
	switch {
	case w.mantissa > 0:
		return 1
	case w.mantissa < 0:
		return -1
	}
	return 0
}

// Log10 returns the common logarithm of |w|.
func (w Wide) Log10() float64 {
	return math.Log10(math.Abs(w.mantissa)) + float64(w.exponent)*(math.Ln2/math.Ln10)
}

// Magnitude is the power of ten of w's first digit, and 0 where it has none.
func (w Wide) Magnitude() int {
	if w.IsZero() || !w.IsFinite() {
		return 0
	}
	if w.exponent != 0 {
		return int(math.Floor(w.Log10() + 1e-14))
	}
	// The binary exponent gives it to within one, without a logarithm.
	_, twos := math.Frexp(w.mantissa)
	power := int(math.Floor(float64(twos) * (math.Ln2 / math.Ln10)))
	if math.Abs(w.mantissa)*(1+1e-14) < math.Pow10(power) {
		power--
	}
	return power
}

// Neg returns −w.
func (w Wide) Neg() Wide { return Wide{-w.mantissa, w.exponent} }

// Abs returns |w|.
func (w Wide) Abs() Wide { return Wide{math.Abs(w.mantissa), w.exponent} }

// Add returns w + v.
func (w Wide) Add(v Wide) Wide {
	switch {
	case w.exponent == v.exponent:
		return scaled(w.mantissa+v.mantissa, w.exponent)
	case v.mantissa == 0:
		return w
	case w.mantissa == 0:
		return v
	case w.exponent < v.exponent:
		w, v = v, w
	}
	return scaled(w.mantissa+math.Ldexp(v.mantissa, v.exponent-w.exponent), w.exponent)
}

// Sub returns w − v.
func (w Wide) Sub(v Wide) Wide { return w.Add(v.Neg()) }

// Mul returns w × v.
func (w Wide) Mul(v Wide) Wide { return scaled(w.mantissa*v.mantissa, w.exponent+v.exponent) }

// Div returns w / v.
func (w Wide) Div(v Wide) Wide { return scaled(w.mantissa/v.mantissa, w.exponent-v.exponent) }

// Scale returns w × factor.
func (w Wide) Scale(factor float64) Wide { return scaled(w.mantissa*factor, w.exponent) }

// Less reports whether w < v; it is false where either is NaN.
func (w Wide) Less(v Wide) bool {
	if w.exponent == v.exponent {
		return w.mantissa < v.mantissa
	}
	return w.Sub(v).mantissa < 0
}

// Min returns the smaller of w and v.
func (w Wide) Min(v Wide) Wide {
	if v.Less(w) {
		return v
	}
	return w
}

// Max returns the larger of w and v.
func (w Wide) Max(v Wide) Wide {
	if w.Less(v) {
		return v
	}
	return w
}

// Pow returns w to the power v.
func (w Wide) Pow(v Wide) Wide {
	power := v.Float64()
	if power == 2 {
		return w.Mul(w)
	}
	plain := math.Pow(w.mantissa, power)
	size := math.Abs(plain)
	isOrdinary := w.exponent == 0 && size > plainMin && size < plainMax
	if isOrdinary || w.IsZero() || math.IsNaN(plain) {
		return Float(plain)
	}
	return w.Abs().Apply(Ln).Mul(v).Apply(Exp).Scale(math.Copysign(1, plain))
}

// Apply returns f(w).
func (w Wide) Apply(f Function) Wide {
	switch f {
	case Exp:
		x := w.Float64()
		if !(math.Abs(x) > 300) {
			return Float(math.Exp(x))
		}
		twos := math.Round(max(-2*maxBinaryExponent, min(2*maxBinaryExponent, x/math.Ln2)))
		return scaled(math.Exp(x-twos*math.Ln2), int(twos))
	case Ln:
		return Float(math.Log(w.mantissa) + float64(w.exponent)*math.Ln2)
	case Sqrt:
		odd := w.exponent & 1
		return scaled(math.Sqrt(math.Ldexp(w.mantissa, odd)), (w.exponent-odd)/2)
	case Sin:
		return Float(math.Sin(w.Float64()))
	case Cos:
		return Float(math.Cos(w.Float64()))
	case Tan:
		return Float(math.Tan(w.Float64()))
	case Sigmoid:
		return Float(1).Div(Float(1).Add(w.Neg().Apply(Exp)))
	case Tanh:
		return Float(math.Tanh(w.Float64()))
	case Relu:
		return w.Choose(Above, w, Wide{})
	case Abs:
		return w.Abs()
	default:
		return Float(float64(w.Sign()))
	}
}

// Roundings returns the distinct values that w has to 1, 2 and so on up to some significant digits.
func (w Wide) Roundings(mostDigits int) []Number {
	var rounded []Number
	for digits := 1; digits <= mostDigits; digits++ {
		if n, err := Parse(w.Text(digits)); err == nil && !slices.ContainsFunc(rounded, n.Equal) {
			rounded = append(rounded, n)
		}
	}
	return rounded
}
