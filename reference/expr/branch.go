package expr

import (
	"errors"
	"strings"

	"stepcheck/reference/number"
)

// If returns the expression that is then where a has a relation to b, and otherwise the other.
func If(a *Expr, relation number.Relation, b, then, otherwise *Expr) *Expr {
	test := &Expr{op: opTest, relation: relation, left: a, right: b}
	return binary(opIf, test, binary(opBranches, then, otherwise))
}

// Min returns the lesser of e and f.
func (e *Expr) Min(f *Expr) *Expr { return binary(opMin, e, f) }

// Max returns the greater of e and f.
func (e *Expr) Max(f *Expr) *Expr { return binary(opMax, e, f) }

// asIf spells out a min or a max.
func (e *Expr) asIf() *Expr {
	switch e.op {
	case opMin:
		return If(e.left, number.AtMost, e.right, e.left, e.right)
	case opMax:
		return If(e.left, number.Above, e.right, e.left, e.right)
	default:
		return e
	}
}

// inEachBranch changes both branches of an if, and leaves its test alone.
func (e *Expr) inEachBranch(change func(*Expr) *Expr) *Expr {
	then, otherwise := change(e.right.left), change(e.right.right)
	if then.Equal(otherwise) {
		return then
	}
	return binary(opIf, e.left, binary(opBranches, then, otherwise))
}

// HasBranches reports whether e can jump as its variables change smoothly.
func (e *Expr) HasBranches() bool {
	if e == nil {
		return false
	}
	return e.op == opIf || e.function == number.Sign || e.left.HasBranches() || e.right.HasBranches()
}

// WithSigmoids writes each 1/(1 + e^−z) as sigmoid(z), whose derivative is then in terms of itself.
func (e *Expr) WithSigmoids() *Expr {
	return e.rewrite(func(part *Expr) *Expr {
		if part.op != opDiv || part.right.op != opAdd {
			return nil
		}
		one, power := part.right.left, part.right.right
		if power.is(1) {
			one, power = power, one
		}
		if !one.is(1) || power.function != number.Exp {
			return nil
		}
		return part.left.WithSigmoids().Mul(Call(number.Sigmoid, power.left.WithSigmoids().Neg())).Simplify()
	})
}

func compileIf[T Value[T]](e *Expr, slot func(Name) int, lift func(number.Number) T) Program[T] {
	relation := e.left.relation
	difference := Compile(e.left.left.Sub(e.left.right), slot, lift)
	then := Compile(e.right.left, slot, lift)
	otherwise := Compile(e.right.right, slot, lift)
	return func(slots []T) T { return difference(slots).Choose(relation, then(slots), otherwise(slots)) }
}

// conditional reads the rest of if(a < b, then, otherwise).
func (p *parser) conditional() *Expr {
	if !p.take("(") {
		return p.unexpected()
	}
	a := p.sum()
	var relation number.Relation
	for _, symbol := range []string{"<", ">", "=", "="} {
		if p.take(symbol) {
			relation += number.Relation(symbol)
		}
	}
	switch relation {
	case "=":
		relation = number.Same
	case number.Below, number.AtMost, number.Above, number.AtLeast, number.Same:
	default:
		return p.fail(errors.New("if needs a test with <, <=, >, >= or ==, as in if(a < b, then, otherwise)"))
	}
	const rest = 3
	parts := p.until(")", rest)
	return If(a, relation, parts[0], parts[1], parts[2])
}

// extreme reads the rest of min(a, b, …) or max(a, b, …).
func (p *parser) extreme(pick func(e, f *Expr) *Expr) *Expr {
	closer := closers[p.peek().text]
	if closer == "" {
		return p.unexpected()
	}
	p.next()
	outer := p.insideBar
	p.insideBar = false
	e := p.sum()
	if p.peek().text != "," {
		return p.fail(errors.New("min and max take two values or more, as in max(0, z)"))
	}
	for p.take(",") {
		e = pick(e, p.sum())
	}
	p.insideBar = outer
	if !p.take(closer) {
		return p.unexpected()
	}
	return e
}

func (p printer) conditional(e *Expr) string {
	relation := string(e.left.relation)
	symbol := p.pick(" "+relation+" ", strings.Replace(relation, "==", "=", 1))
	test := p.whole(e.left.left) + symbol + p.whole(e.left.right)
	return p.call("if", test, p.whole(e.right.left), p.whole(e.right.right))
}
