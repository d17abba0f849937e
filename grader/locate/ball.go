package locate

import (
	"math"

	"stepcheck/reference/number"
)

// ball is a value and how far rounding may have moved it, to first order. It is for finding work, and never judges it.
type ball struct{ mid, radius float64 }

func exactly(n number.Number) ball { return ball{mid: n.Float64()} }

func (a ball) Neg() ball       { return ball{-a.mid, a.radius} }
func (a ball) Add(b ball) ball { return ball{a.mid + b.mid, a.radius + b.radius} }
func (a ball) Sub(b ball) ball { return ball{a.mid - b.mid, a.radius + b.radius} }

func (a ball) Mul(b ball) ball {
	return ball{a.mid * b.mid, math.Abs(a.mid)*b.radius + math.Abs(b.mid)*a.radius + a.radius*b.radius}
}

func (a ball) Div(b ball) ball {
	quotient := a.mid / b.mid
	return ball{quotient, (a.radius + math.Abs(quotient)*b.radius) / math.Abs(b.mid)}
}

func (a ball) Pow(b ball) ball {
	if b == (ball{mid: 2}) {
		return a.Mul(a)
	}
	power := a.through(func(base float64) float64 { return math.Pow(base, b.mid) })
	byExponent := b.through(func(exponent float64) float64 { return math.Pow(a.mid, exponent) })
	return ball{power.mid, power.radius + byExponent.radius}
}

func (a ball) Apply(f number.Function) ball {
	return a.through(func(x float64) float64 { return number.Float(x).Apply(f).Float64() })
}

// Choose goes by the centre. A step that rounding sends the other way is one miss, and the search goes on from it.
func (a ball) Choose(r number.Relation, then, otherwise ball) ball {
	const floatNoise = 1e-12
	if r.Holds(oneIf(a.mid > floatNoise) - oneIf(a.mid < -floatNoise)) {
		return then
	}
	return otherwise
}

// through applies f to the centre and to each end at which it has a value.
func (a ball) through(f func(float64) float64) ball {
	result := ball{mid: f(a.mid)}
	if a.radius == 0 {
		return result
	}
	for _, end := range []float64{a.mid - a.radius, a.mid + a.radius} {
		if moved := math.Abs(f(end) - result.mid); moved > result.radius {
			result.radius = moved
		}
	}
	return result
}
