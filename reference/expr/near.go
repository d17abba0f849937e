package expr

import (
	"slices"

	"stepcheck/reference/number"
)

// mostNear bounds the expressions that Near gives.
const mostNear = 80

// Near lists the expressions that differ from e by one small error: a part left out, a sign, a factor of 2,
// a power, or one of others in the place of a variable. It leaves out those with no variable.
func (e *Expr) Near(others []Name) []*Expr {
	var found []*Expr
	for _, other := range e.neighbours(others) {
		if len(found) == mostNear {
			break
		}
		if other = other.Simplify(); len(other.Names()) > 0 && !slices.ContainsFunc(found, other.Equal) {
			found = append(found, other)
		}
	}
	return found
}

func (e *Expr) neighbours(others []Name) []*Expr {
	if e == nil {
		return nil
	}
	found := e.changedAtTop(others)
	for _, left := range e.left.neighbours(others) {
		found = append(found, e.with(left, e.right))
	}
	if e.op == opPow && e.right.op == opConstant {
		return found
	}
	for _, right := range e.right.neighbours(others) {
		found = append(found, e.with(e.left, right))
	}
	return found
}

func (e *Expr) changedAtTop(others []Name) []*Expr {
	u, v := e.left, e.right
	switch e.op {
	case opConstant:
		return []*Expr{Const(e.value.Mul(number.Int(2))), Const(e.value.Div(number.Int(2)))}
	case opVariable:
		var found []*Expr
		for _, other := range others {
			if other != e.name && slices.Contains(others, e.name) {
				found = append(found, Var(other))
			}
		}
		return append(found, e.Pow(Int(2)), Int(2).Mul(e))
	case opAdd:
		return []*Expr{u, v, u.Sub(v)}
	case opSub:
		return []*Expr{u, v.Neg(), u.Add(v)}
	case opMul:
		return []*Expr{u, v}
	case opDiv:
		return []*Expr{u, u.Mul(v)}
	case opPow:
		return []*Expr{u, u.Mul(v), u.Pow(v.Add(Int(1))), u.Pow(v.Sub(Int(1))), v.Mul(e)}
	case opIf, opTest:
		return nil
	case opBranches:
		return []*Expr{e.with(v, u)}
	default:
		return []*Expr{u, e.Neg()}
	}
}
