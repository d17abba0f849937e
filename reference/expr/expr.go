// Package expr parses, evaluates, differentiates and prints arithmetic
// expressions, in the notations that students and instructors write.
package expr

import (
	"slices"

	"stepcheck/reference/number"
)

// Name is a variable.
type Name string

type operator byte

const (
	opConstant operator = iota
	opVariable
	opNeg
	opAdd
	opSub
	opMul
	opDiv
	opPow
	opCall
	opMin
	opMax
	opIf // its left is an opTest, and its right an opBranches
	opTest
	opBranches
)

// Expr is an immutable expression tree.
type Expr struct {
	op          operator
	left, right *Expr
	value       number.Number
	name        Name // a variable, or the name of a constant such as pi
	function    number.Function
	relation    number.Relation
}

// Const returns the expression that is n.
func Const(n number.Number) *Expr { return &Expr{op: opConstant, value: n} }

// Int returns the expression that is n.
func Int(n int) *Expr { return Const(number.Int(n)) }

// Var returns the expression that is one variable.
func Var(name Name) *Expr { return &Expr{op: opVariable, name: name} }

// Call returns f(argument).
func Call(f number.Function, argument *Expr) *Expr {
	return &Expr{op: opCall, function: f, left: argument}
}

func binary(op operator, left, right *Expr) *Expr { return &Expr{op: op, left: left, right: right} }

// Neg returns −e.
func (e *Expr) Neg() *Expr { return &Expr{op: opNeg, left: e} }

// Add returns e + f.
func (e *Expr) Add(f *Expr) *Expr { return binary(opAdd, e, f) }

// Sub returns e − f.
func (e *Expr) Sub(f *Expr) *Expr { return binary(opSub, e, f) }

// Mul returns e × f.
func (e *Expr) Mul(f *Expr) *Expr { return binary(opMul, e, f) }

// Div returns e / f.
func (e *Expr) Div(f *Expr) *Expr { return binary(opDiv, e, f) }

// Pow returns e to the power f.
func (e *Expr) Pow(f *Expr) *Expr { return binary(opPow, e, f) }

// Equal reports whether e and f are the same tree.
func (e *Expr) Equal(f *Expr) bool {
	if e == nil || f == nil || e == f {
		return e == f
	}
	isAlike := e.op == f.op && e.name == f.name && e.function == f.function && e.relation == f.relation
	return isAlike && (e.op != opConstant || e.value.Equal(f.value)) && e.left.Equal(f.left) && e.right.Equal(f.right)
}

// Constant returns e's value where e is a plain number.
func (e *Expr) Constant() (number.Number, bool) { return e.value, e.op == opConstant && e.name == "" }

func (e *Expr) is(n int) bool {
	whole, ok := e.value.Integer()
	return ok && whole == n
}

func (e *Expr) visit(each func(*Expr)) {
	if e != nil {
		each(e)
		e.left.visit(each)
		e.right.visit(each)
	}
}

// Names lists e's variables, each once, from left to right.
func (e *Expr) Names() []Name {
	var names []Name
	e.visit(func(part *Expr) {
		if part.op == opVariable && !slices.Contains(names, part.name) {
			names = append(names, part.name)
		}
	})
	return names
}

// Uses reports whether name occurs in e.
func (e *Expr) Uses(name Name) bool {
	return e != nil && (e.op == opVariable && e.name == name || e.left.Uses(name) || e.right.Uses(name))
}

// NoDegree is the degree of what is no polynomial.
const NoDegree = -1

// Degree returns that of e as a polynomial in some variables, without looking for terms that cancel.
func (e *Expr) Degree(names []Name) int {
	if e == nil || e.op == opConstant || e.op == opVariable && !slices.Contains(names, e.name) {
		return 0
	}
	left, right := e.left.Degree(names), e.right.Degree(names)
	switch {
	case e.op == opVariable:
		return 1
	case left == NoDegree || right == NoDegree:
		return NoDegree
	case e.op == opAdd || e.op == opSub || e.op == opNeg || left+right == 0:
		return max(left, right)
	case e.op == opMul || e.op == opDiv && right == 0:
		return left + right
	}
	if e.op == opPow && e.right.isSmallWhole() {
		power, _ := e.right.value.Integer()
		return max(NoDegree, min(left*power, maxFoldedPower))
	}
	return NoDegree
}

// HasCalls reports whether e applies any function.
func (e *Expr) HasCalls() bool {
	return e != nil && (e.op == opCall || e.left.HasCalls() || e.right.HasCalls())
}

var piecewise = []number.Function{number.Abs, number.Sign, number.Relu}

// Work estimates the cost of evaluating e exactly, in additions.
func (e *Expr) Work() int {
	const seriesWork = 100
	work := 0
	e.visit(func(part *Expr) {
		switch {
		case part.op == opCall && !slices.Contains(piecewise, part.function):
			work += seriesWork
		case part.op == opPow && !part.right.isSmallWhole():
			work += 4 * seriesWork
		case part.left != nil:
			work++
		}
	})
	return work
}

func (e *Expr) isSmallWhole() bool {
	whole, ok := e.value.Integer()
	return ok && whole >= -maxFoldedPower && whole <= maxFoldedPower
}

// rewrite replaces, from the top down, each part for which change gives an expression.
func (e *Expr) rewrite(change func(*Expr) *Expr) *Expr {
	if e == nil {
		return nil
	}
	if changed := change(e); changed != nil {
		return changed
	}
	left, right := e.left.rewrite(change), e.right.rewrite(change)
	if left == e.left && right == e.right {
		return e
	}
	return e.with(left, right)
}

// with returns the same operation on other operands.
func (e *Expr) with(left, right *Expr) *Expr {
	return &Expr{op: e.op, function: e.function, relation: e.relation, left: left, right: right}
}

// Bindings gives variables the expressions that stand in for them.
type Bindings map[Name]*Expr

// Substitute replaces all the bound variables at once. It returns e itself where none occurs.
func (e *Expr) Substitute(bindings Bindings) *Expr {
	return e.rewrite(func(part *Expr) *Expr {
		if part.op == opVariable {
			return bindings[part.name]
		}
		return nil
	})
}

// Replace puts with in the place of every part that equals old.
func (e *Expr) Replace(old, with *Expr) *Expr {
	return e.rewrite(func(part *Expr) *Expr {
		if part.Equal(old) {
			return with
		}
		return nil
	})
}
