package expr

import "stepcheck/reference/number"

// Terms lists what e is the sum of. A term that is subtracted comes negated.
func (e *Expr) Terms() []*Expr {
	switch e.op {
	case opAdd:
		return append(e.left.Terms(), e.right)
	case opSub:
		return append(e.left.Terms(), e.right.Neg())
	default:
		return []*Expr{e}
	}
}

// Coefficient returns the plain number that e is a multiple of, which is 1 where e shows none.
func (e *Expr) Coefficient() number.Number {
	p := product{coefficient: number.Int(1)}
	p.gather(e, 1)
	return p.coefficient
}

// Divisors lists all that e divides by.
func (e *Expr) Divisors() []*Expr {
	var divisors []*Expr
	e.visit(func(part *Expr) {
		if part.op == opDiv {
			divisors = append(divisors, part.right)
		}
	})
	return divisors
}

// IsLarger reports whether e has more than so many parts. It is quick however large e is.
func (e *Expr) IsLarger(parts int) bool { return e.spend(parts) < 0 }

func (e *Expr) spend(parts int) int {
	if e == nil || parts < 0 {
		return parts
	}
	return e.right.spend(e.left.spend(parts - 1))
}

// Inside returns what a function is applied to, or nil where e is not a call.
func (e *Expr) Inside() *Expr {
	if e.op != opCall {
		return nil
	}
	return e.left
}
