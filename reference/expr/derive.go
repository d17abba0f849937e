package expr

import (
	"strconv"

	"stepcheck/reference/number"
)

// Derive returns the simplified partial derivative of e with respect to name.
func (e *Expr) Derive(name Name) *Expr { return e.derive(name).Simplify() }

func (e *Expr) derive(name Name) *Expr {
	if !e.Uses(name) {
		return Int(0)
	}
	u, v := e.left, e.right
	switch e.op {
	case opVariable:
		return Int(1)
	case opNeg:
		return u.derive(name).Neg()
	case opAdd, opSub:
		return binary(e.op, u.derive(name), v.derive(name))
	case opMul:
		return u.derive(name).Mul(v).Add(u.Mul(v.derive(name)))
	case opDiv:
		return u.derive(name).Div(v).Sub(u.Mul(v.derive(name)).Div(v.Pow(Int(2))))
	case opPow:
		if !v.Uses(name) {
			return v.Mul(u.Pow(v.Sub(Int(1)))).Mul(u.derive(name))
		}
		return e.Mul(v.Mul(Call(number.Ln, u)).derive(name))
	case opIf, opMin, opMax:
		return e.asIf().inEachBranch(func(branch *Expr) *Expr { return branch.derive(name) })
	default:
		return u.derive(name).Mul(e.outerDerivative())
	}
}

// outerDerivative is f′(u) for the call f(u).
func (e *Expr) outerDerivative() *Expr {
	u := e.left
	switch e.function {
	case number.Exp:
		return e
	case number.Ln:
		return Int(1).Div(u)
	case number.Sqrt:
		return Int(1).Div(Int(2).Mul(e))
	case number.Sin:
		return Call(number.Cos, u)
	case number.Cos:
		return Call(number.Sin, u).Neg()
	case number.Tan:
		return Int(1).Div(Call(number.Cos, u).Pow(Int(2)))
	case number.Sigmoid:
		return e.Mul(Int(1).Sub(e))
	case number.Tanh:
		return Int(1).Sub(e.Pow(Int(2)))
	case number.Relu:
		return If(u, number.Above, Int(0), Int(1), Int(0))
	case number.Abs:
		return Call(number.Sign, u)
	default:
		return Int(0)
	}
}

// DeriveWithoutChainRule is the mistaken derivative that takes the inside of every function and power to have slope 1.
func (e *Expr) DeriveWithoutChainRule(name Name) *Expr {
	insides := Bindings{}
	hide := func(part *Expr) *Expr {
		if part.op != opCall && part.op != opPow || part.left.op == opVariable || !part.left.Uses(name) {
			return nil
		}
		// The inside becomes name plus a constant, and that constant is put back afterwards.
		offset := Name("#" + strconv.Itoa(len(insides)))
		insides[offset] = part.left.Sub(Var(name))
		return &Expr{op: part.op, function: part.function, left: Var(name).Add(Var(offset)), right: part.right}
	}
	return e.rewrite(hide).Derive(name).Substitute(insides)
}
