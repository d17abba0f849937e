package expr

import (
	"slices"

	"stepcheck/reference/number"
)

// maxFoldedPower is the largest whole power that is merged with its like, as in x²·x³.
const maxFoldedPower = 1000

// Simplify folds constants, drops zeros and ones, and gathers each product
// into one coefficient and its distinct factors. It does not multiply out sums.
func (e *Expr) Simplify() *Expr {
	switch e.op {
	case opConstant, opVariable:
		return e
	case opCall:
		return Call(e.function, e.left.Simplify())
	case opMin, opMax:
		return binary(e.op, e.left.Simplify(), e.right.Simplify())
	case opIf:
		return e.inEachBranch((*Expr).Simplify)
	case opAdd, opSub:
		return simplifySum(e.left.Simplify(), e.right.Simplify(), e.op == opSub)
	}
	p := product{coefficient: number.Int(1)}
	p.gather(e, 1)
	return p.expr()
}

func simplifySum(left, right *Expr, subtract bool) *Expr {
	if subtract {
		right = negate(right)
	}
	a, leftConstant := left.Constant()
	b, rightConstant := right.Constant()
	switch {
	case leftConstant && rightConstant:
		return Const(a.Add(b))
	case right.is(0):
		return left
	case left.is(0):
		return right
	case right.startsNegative():
		return left.Sub(negate(right))
	}
	return left.Add(right)
}

// negate returns the simplified −e of a simplified e.
func negate(e *Expr) *Expr {
	if value, ok := e.Constant(); ok {
		return Const(value.Neg())
	}
	switch e.op {
	case opNeg:
		return e.left
	case opMul, opDiv:
		return binary(e.op, negate(e.left), e.right)
	default:
		return e.Neg()
	}
}

func (e *Expr) startsNegative() bool {
	if e.op == opMul || e.op == opDiv {
		return e.left.startsNegative()
	}
	return e.op == opNeg || e.value.Sign() < 0
}

type factor struct {
	base  *Expr
	power int
}

type product struct {
	coefficient number.Number
	factors     []factor
}

// gather multiplies p by e^power.
func (p *product) gather(e *Expr, power int) {
	switch e.op {
	case opNeg:
		p.multiply(Int(-1), power)
		p.gather(e.left, power)
	case opMul:
		p.gather(e.left, power)
		p.gather(e.right, power)
	case opDiv:
		p.gather(e.left, power)
		p.gather(e.right, -power)
	case opPow:
		exponent := e.right.Simplify()
		if whole, _ := exponent.value.Integer(); exponent.isSmallWhole() && Int(whole*power).isSmallWhole() {
			p.gather(e.left, whole*power)
		} else {
			p.multiply(e.left.Simplify().Pow(exponent), power)
		}
	default:
		p.gatherSimplified(e.Simplify(), power)
	}
}

// gatherSimplified is gather for a sum that may have simplified to a product.
func (p *product) gatherSimplified(e *Expr, power int) {
	if e.op == opNeg || e.op == opMul || e.op == opDiv || e.op == opPow {
		p.gather(e, power)
	} else {
		p.multiply(e, power)
	}
}

func (p *product) multiply(base *Expr, power int) {
	if value, ok := base.Constant(); ok {
		p.coefficient = p.coefficient.Mul(value.Pow(number.Int(power)))
	} else if at := slices.IndexFunc(p.factors, func(f factor) bool { return f.base.Equal(base) }); at >= 0 {
		p.factors[at].power += power
	} else {
		p.factors = append(p.factors, factor{base, power})
	}
}

func (p *product) expr() *Expr {
	if p.coefficient.IsZero() {
		return Int(0)
	}
	// People write w0·x·e^(w1·x), with the functions last.
	slices.SortStableFunc(p.factors, func(a, b factor) int { return a.rank() - b.rank() })
	var above, below *Expr
	if !p.coefficient.Abs().Equal(number.Int(1)) {
		above = Const(p.coefficient.Abs())
	}
	for _, f := range p.factors {
		if f.power > 0 {
			above = times(above, f.base, f.power)
		} else if f.power < 0 {
			below = times(below, f.base, -f.power)
		}
	}
	if above == nil {
		above = Int(1)
	}
	if below != nil {
		above = above.Div(below)
	}
	if p.coefficient.Sign() < 0 {
		return negate(above)
	}
	return above
}

func (f factor) rank() int {
	if f.base.op == opCall {
		return 1
	}
	return 0
}

func times(sofar, base *Expr, power int) *Expr {
	if power != 1 {
		base = base.Pow(Int(power))
	}
	if sofar == nil {
		return base
	}
	return sofar.Mul(base)
}
