// Package number holds the two kinds of value that stepcheck computes with:
// Number, which is exact or nearly so, for keys; and Interval, which is fast,
// for following a student's rounded work.
package number

import (
	"math"
	"math/big"
	"sync/atomic"
)

const (
	// DefaultBits is the precision of a Number that has outgrown a rational: 77 digits.
	DefaultBits = 256
	// maxRationalBits caps numerator plus denominator, since rationals slow down as they grow.
	maxRationalBits = 768
	// maxBinaryExponent bounds magnitudes to about 10^±161,000,000. Past it a value is infinite or 0.
	maxBinaryExponent = 1 << 29
)

// Number is an immutable real: a rational while that stays small, then a
// high-precision float. It may also be infinite or undefined, so that
// divergence is a result and not an error. The zero value is undefined.
type Number struct {
	exact *rational
	float *big.Float
	bits  uint // least precision wanted of results; 0 means DefaultBits
}

// rational remembers its last conversion, because a long run multiplies by the same η at every step.
type rational struct {
	big.Rat
	asFloat atomic.Pointer[big.Float]
}

// smallInts runs from −2 to 2. Simplifying an expression asks for these at every node.
var smallInts = [...]Number{Fraction(-2, 1), Fraction(-1, 1), Fraction(0, 1), Fraction(1, 1), Fraction(2, 1)}

// Int returns n exactly.
func Int(n int) Number {
	if n >= -2 && n <= 2 {
		return smallInts[n+2]
	}
	return Fraction(n, 1)
}

// Fraction returns numerator/denominator exactly.
func Fraction(numerator, denominator int) Number {
	r := new(rational)
	r.SetFrac64(int64(numerator), int64(denominator))
	return Number{exact: r}
}

func infinite(negative bool) Number { return Number{float: new(big.Float).SetInf(negative)} }

func fromRational(r *rational, bits uint) Number {
	n := Number{exact: r, bits: bits}
	if r.Num().BitLen()+r.Denom().BitLen() > maxRationalBits {
		return fromFloat(n.toFloat(n.precision()), bits)
	}
	return n
}

func fromFloat(f *big.Float, bits uint) Number {
	switch exponent := f.MantExp(nil); {
	case exponent > maxBinaryExponent:
		return infinite(f.Signbit())
	case exponent < -maxBinaryExponent:
		return Number{float: new(big.Float), bits: bits}
	}
	return Number{float: f, bits: bits}
}

// WithBits returns n marked so that whatever is computed from it keeps that many bits.
func (n Number) WithBits(bits uint) Number {
	n.bits = bits
	return n
}

func (n Number) precision() uint {
	if n.bits == 0 {
		return DefaultBits
	}
	return n.bits
}

func (n Number) toFloat(bits uint) *big.Float {
	if n.exact == nil {
		return n.float
	}
	if f := n.exact.asFloat.Load(); f != nil && f.Prec() >= bits {
		return f
	}
	f := newFloat(bits).SetRat(&n.exact.Rat)
	n.exact.asFloat.Store(f)
	return f
}

func newFloat(bits uint) *big.Float { return new(big.Float).SetPrec(bits) }

// IsDefined is false for results such as ln(-1), 1/0 and ∞ − ∞.
func (n Number) IsDefined() bool { return n.exact != nil || n.float != nil }

// IsFinite reports whether n is an ordinary real number.
func (n Number) IsFinite() bool { return n.exact != nil || n.float != nil && !n.float.IsInf() }

// IsExact reports whether n has never been rounded.
func (n Number) IsExact() bool { return n.exact != nil }

// IsZero reports whether n is 0.
func (n Number) IsZero() bool { return n.IsDefined() && n.Sign() == 0 }

// Sign is -1, 0 or 1, and 0 when n is undefined.
func (n Number) Sign() int {
	switch {
	case n.exact != nil:
		return n.exact.Sign()
	case n.float != nil:
		return n.float.Sign()
	}
	return 0
}

// Integer returns n where it is a whole number that fits in 32 bits.
func (n Number) Integer() (int, bool) {
	if n.exact == nil || !n.exact.IsInt() || n.exact.Num().BitLen() > 31 {
		return 0, false
	}
	return int(n.exact.Num().Int64()), true
}

// Cmp is the sign of n − m.
func (n Number) Cmp(m Number) int { return n.Sub(m).Sign() }

// Equal reports whether n and m are the same defined value.
func (n Number) Equal(m Number) bool { return n.Sub(m).IsZero() }

// Agrees reports whether n and m share their first digits significant digits.
func (n Number) Agrees(m Number, digits int) bool {
	if !n.IsFinite() || !m.IsFinite() {
		return n.IsFinite() == m.IsFinite() && n.Sign() == m.Sign()
	}
	return !n.Wide().Abs().Mul(PowerOfTen(-digits)).Less(n.Sub(m).Wide().Abs())
}

// Wide returns n to float64's precision, whatever its size.
func (n Number) Wide() Wide {
	if !n.IsDefined() {
		return Float(math.NaN())
	}
	if s, isSmall := n.small(); isSmall {
		return Float(float64(s.numerator) / float64(s.denominator))
	}
	var mantissa big.Float
	exponent := n.toFloat(DefaultBits).MantExp(&mantissa)
	m, _ := mantissa.Float64()
	return scaled(m, exponent)
}

// Float64 returns the nearest float64: ±Inf or 0 where n is out of its range.
func (n Number) Float64() float64 { return n.Wide().Float64() }

// Neg returns −n.
func (n Number) Neg() Number {
	switch {
	case n.exact != nil:
		r := new(rational)
		r.Neg(&n.exact.Rat)
		n.exact = r
	case n.float != nil:
		n.float = new(big.Float).Neg(n.float)
	}
	return n
}

// Abs returns |n|.
func (n Number) Abs() Number {
	if n.Sign() < 0 {
		return n.Neg()
	}
	return n
}

// Add returns n + m.
func (n Number) Add(m Number) Number {
	return n.combine(m, small.add, (*big.Rat).Add, addFloats, addFloat64)
}

// Sub returns n − m.
func (n Number) Sub(m Number) Number {
	return n.combine(m, small.sub, (*big.Rat).Sub, subFloats, subFloat64)
}

// Mul returns n × m.
func (n Number) Mul(m Number) Number {
	return n.combine(m, small.mul, (*big.Rat).Mul, (*big.Float).Mul, func(a, b float64) float64 { return a * b })
}

// Div returns n / m, which is undefined for m = 0.
func (n Number) Div(m Number) Number {
	if m.Sign() == 0 {
		return Number{}
	}
	return n.combine(m, small.div, (*big.Rat).Quo, (*big.Float).Quo, func(a, b float64) float64 { return a / b })
}

func addFloat64(a, b float64) float64 { return a + b }
func subFloat64(a, b float64) float64 { return a - b }

func (n Number) combine(m Number,
	quickly func(a, b small) small,
	exactly func(z, a, b *big.Rat) *big.Rat,
	rounded func(z, a, b *big.Float) *big.Float,
	atInfinity func(a, b float64) float64,
) Number {
	n.bits = max(n.bits, m.bits)
	a, isSmall := n.small()
	b, isOtherSmall := m.small()
	switch {
	case isSmall && isOtherSmall:
		return quickly(a, b).number(n.bits)
	case n.exact != nil && m.exact != nil:
		r := new(rational)
		exactly(&r.Rat, &n.exact.Rat, &m.exact.Rat)
		return fromRational(r, n.bits)
	case n.IsFinite() && m.IsFinite():
		bits := n.precision()
		return fromFloat(rounded(newFloat(bits), n.toFloat(bits), m.toFloat(bits)), n.bits)
	}
	// big.Float panics on ∞ − ∞ and 0 × ∞, where float64 gives NaN.
	switch result := atInfinity(n.signOrInfinity(), m.signOrInfinity()); {
	case math.IsNaN(result):
		return Number{}
	case result == 0:
		return Int(0)
	default:
		return infinite(result < 0)
	}
}

func (n Number) signOrInfinity() float64 {
	if n.IsFinite() {
		return float64(n.Sign())
	}
	return n.Float64()
}

// negligible reports whether small cannot change large in z's precision.
// big.Float would otherwise shift a mantissa by the whole gap between the exponents.
func negligible(z, small, large *big.Float) bool {
	return large.Sign() != 0 && large.MantExp(nil)-small.MantExp(nil) > int(z.Prec())+2 && small.Sign() != 0
}

func addFloats(z, a, b *big.Float) *big.Float {
	switch {
	case negligible(z, b, a):
		return z.Set(a)
	case negligible(z, a, b):
		return z.Set(b)
	}
	return z.Add(a, b)
}

func subFloats(z, a, b *big.Float) *big.Float {
	switch {
	case negligible(z, b, a):
		return z.Set(a)
	case negligible(z, a, b):
		return z.Neg(b)
	}
	return z.Sub(a, b)
}
