package number

import (
	"math"
	"math/big"
	"sync"
)

// Function is an elementary function of one real.
type Function string

// The functions that expressions may use.
const (
	Exp  Function = "exp"
	Ln   Function = "ln"
	Sqrt Function = "sqrt"
	Sin  Function = "sin"
	Cos  Function = "cos"
	Tan  Function = "tan"
	Abs  Function = "abs"
	Sign Function = "sign"

	Sigmoid Function = "sigmoid"
	Tanh    Function = "tanh"
	Relu    Function = "relu"
)

const (
	// guardBits absorb the rounding of a series and of the squarings after it.
	guardBits = 64
	// maxAngleBits is the size of the largest angle that is reduced; past it a sine is undefined.
	maxAngleBits = 2048
)

// Apply returns f(n).
func (n Number) Apply(f Function) Number {
	switch {
	case !n.IsDefined():
		return n
	case f == Abs:
		return n.Abs()
	case f == Sign:
		return Int(n.Sign())
	case f == Relu:
		return n.Choose(Above, n, Int(0))
	case f == Sigmoid:
		return Int(1).Div(Int(1).Add(n.Neg().exp()))
	case f == Tanh:
		return n.tanh()
	case f == Exp:
		return n.exp()
	case f == Ln:
		return n.ln()
	case f == Sqrt:
		return n.sqrt()
	case f == Tan:
		return n.sine(0).Div(n.sine(1))
	case f == Cos:
		return n.sine(1)
	}
	return n.sine(0)
}

func (n Number) tanh() Number {
	// Near 0 the usual formula cancels its own digits away, and x − x³/3 is right to the last of them.
	if n.IsFinite() && n.Wide().Abs().Log10() < -float64(n.precision())*math.Log10(2)/4 {
		return n.Sub(n.wholePower(3).Div(Int(3)))
	}
	return Int(1).Sub(Int(2).Div(Int(1).Add(n.Mul(Int(2)).exp())))
}

// Pow returns n to the power m.
func (n Number) Pow(m Number) Number {
	if power, whole := m.Integer(); whole && n.IsDefined() {
		return n.wholePower(power)
	}
	switch {
	case n.IsZero() && m.Sign() > 0:
		return n
	case m.Equal(Fraction(1, 2)):
		return n.sqrt()
	}
	n.bits = max(n.bits, m.bits)
	return n.ln().Mul(m).Apply(Exp)
}

func (n Number) wholePower(power int) Number {
	switch {
	case power < 0:
		return Int(1).Div(n).wholePower(-power)
	case power == 0:
		return Int(1)
	case power == 1:
		return n
	case power%2 == 1:
		return n.wholePower(power - 1).Mul(n)
	}
	half := n.wholePower(power / 2)
	return half.Mul(half)
}

func (n Number) rounded(f *big.Float) Number { return fromFloat(f.SetPrec(n.precision()), n.bits) }

func (n Number) sqrt() Number {
	if n.Sign() < 0 || !n.IsDefined() {
		return Number{}
	}
	if n.exact != nil {
		root := new(rational)
		root.SetFrac(new(big.Int).Sqrt(n.exact.Num()), new(big.Int).Sqrt(n.exact.Denom()))
		if exact := fromRational(root, n.bits); exact.Mul(exact).Equal(n) {
			return exact
		}
	}
	return n.rounded(newFloat(n.precision()).Sqrt(n.toFloat(n.precision())))
}

func (n Number) exp() Number {
	switch size := n.Float64(); {
	case n.IsExact() && n.IsZero():
		return Int(1).WithBits(n.bits)
	case size > maxBinaryExponent:
		return infinite(false)
	case size < -maxBinaryExponent:
		return Number{float: new(big.Float), bits: n.bits}
	}
	bits := n.precision() + guardBits
	return n.rounded(expFloat(n.toFloat(bits), bits))
}

// expFloat halves x until its series is short, then squares the sum back.
func expFloat(x *big.Float, bits uint) *big.Float {
	halvings := max(0, x.MantExp(nil)+12)
	small := newFloat(bits).Set(x)
	small.SetMantExp(small, -halvings)
	sum := series(newFloat(bits).SetInt64(1), small, func(k int64) int64 { return k })
	for range halvings {
		sum.Mul(sum, sum)
	}
	return sum
}

// series sums terms that start at first, each the one before times factor/divisor(k).
func series(first, factor *big.Float, divisor func(k int64) int64) *big.Float {
	sum, term := new(big.Float).Copy(first), new(big.Float).Copy(first)
	var whole big.Float
	for k := int64(1); ; k++ {
		term.Quo(term.Mul(term, factor), whole.SetInt64(divisor(k)))
		if term.Sign() == 0 || negligible(sum, term, sum) {
			return sum
		}
		sum.Add(sum, term)
	}
}

// ln solves e^y = n by Halley's method, which triples the right digits at each step.
func (n Number) ln() Number {
	switch {
	case n.Sign() <= 0:
		return Number{}
	case !n.IsFinite():
		return n
	case n.Equal(Int(1)):
		return Int(0).WithBits(n.bits)
	}
	bits := n.precision() + guardBits
	x := n.toFloat(bits)
	y := newFloat(bits).SetFloat64(n.Wide().Apply(Ln).Float64())
	for right := uint(20); right < bits; right *= 3 {
		power := expFloat(y, bits)
		step := newFloat(bits).Sub(x, power)
		step.Quo(step, power.Add(x, power))
		addFloats(y, y, step.Add(step, step))
	}
	return n.rounded(y)
}

// sine returns sin(n + quarterTurns·π/2).
func (n Number) sine(quarterTurns int64) Number {
	if !n.IsFinite() || n.toFloat(DefaultBits).MantExp(nil) > maxAngleBits {
		return Number{}
	}
	if n.IsExact() && n.IsZero() {
		return Int(int(quarterTurns)).WithBits(n.bits)
	}
	bits := n.precision() + guardBits + uint(max(0, n.toFloat(DefaultBits).MantExp(nil)))
	angle := newFloat(bits).Set(n.toFloat(bits))
	quarter := newFloat(bits).SetMantExp(piFloat(bits), -1)
	turns, _ := newFloat(bits).Quo(angle, quarter).Int(nil)
	subFloats(angle, angle, quarter.Mul(quarter, newFloat(bits).SetInt(turns)))
	angle.SetPrec(n.precision() + guardBits)

	quadrant := (turns.Mod(turns, big.NewInt(4)).Int64() + quarterTurns) % 4
	factor := new(big.Float).Mul(angle, angle)
	factor.Neg(factor)
	var sum *big.Float
	if quadrant%2 == 0 {
		sum = series(angle, factor, func(k int64) int64 { return 2 * k * (2*k + 1) })
	} else {
		sum = series(newFloat(angle.Prec()).SetInt64(1), factor, func(k int64) int64 { return 2 * k * (2*k - 1) })
	}
	if quadrant >= 2 {
		sum.Neg(sum)
	}
	return n.rounded(sum)
}

// Pi returns π to the default precision.
func Pi() Number { return Number{float: piFloat(DefaultBits)} }

var piByBits sync.Map

// piFloat is Gauss and Legendre's iteration, kept for each multiple of DefaultBits that is asked for.
func piFloat(bits uint) *big.Float {
	bits = (bits/DefaultBits + 1) * DefaultBits
	if known, ok := piByBits.Load(bits); ok {
		return known.(*big.Float)
	}
	two := Int(2).WithBits(bits + guardBits)
	a, b, t, p := Int(1), Int(1).Div(two).sqrt(), Fraction(1, 4), Int(1)
	for range int(math.Log2(float64(bits))) + 1 {
		mean := a.Add(b).Div(two)
		t = t.Sub(p.Mul(a.Sub(mean).wholePower(2)))
		a, b, p = mean, a.Mul(b).sqrt(), p.Mul(two)
	}
	pi := a.wholePower(2).Div(t).float
	piByBits.Store(bits, pi)
	return pi
}
