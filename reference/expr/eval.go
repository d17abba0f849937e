package expr

import (
	"slices"

	"stepcheck/reference/number"
)

// Value is a kind of number that expressions can be evaluated in.
type Value[T any] interface {
	Neg() T
	Add(T) T
	Sub(T) T
	Mul(T) T
	Div(T) T
	Pow(T) T
	Apply(number.Function) T
	// Choose returns then where the value has a relation to 0.
	Choose(relation number.Relation, then, otherwise T) T
}

// Program is an expression that is ready to evaluate, reading its variables from slots.
type Program[T any] func(slots []T) T

// Compile prepares e for many evaluations. slot places each variable, and lift converts each constant.
func Compile[T Value[T]](e *Expr, slot func(Name) int, lift func(number.Number) T) Program[T] {
	switch e.op {
	case opConstant:
		value := lift(e.value)
		return func([]T) T { return value }
	case opVariable:
		at := slot(e.name)
		return func(slots []T) T { return slots[at] }
	case opIf, opMin, opMax:
		return compileIf(e.asIf(), slot, lift)
	}
	left := Compile(e.left, slot, lift)
	switch e.op {
	case opNeg:
		return func(slots []T) T { return left(slots).Neg() }
	case opCall:
		return func(slots []T) T { return left(slots).Apply(e.function) }
	}
	right := Compile(e.right, slot, lift)
	switch e.op {
	case opAdd:
		return func(slots []T) T { return left(slots).Add(right(slots)) }
	case opSub:
		return func(slots []T) T { return left(slots).Sub(right(slots)) }
	case opMul:
		return func(slots []T) T { return left(slots).Mul(right(slots)) }
	case opDiv:
		return func(slots []T) T { return left(slots).Div(right(slots)) }
	default:
		return func(slots []T) T { return left(slots).Pow(right(slots)) }
	}
}

// Values gives variables their numbers.
type Values map[Name]number.Number

// Eval returns e's exact value, which is undefined where a variable has none.
func (e *Expr) Eval(values Values) number.Number {
	var slots []number.Number
	program := Compile(e, func(name Name) int {
		slots = append(slots, values[name])
		return len(slots) - 1
	}, Exactly)
	return program(slots)
}

// Exactly is the lift for evaluating in exact numbers.
func Exactly(n number.Number) number.Number { return n }

// Bindings returns the values as constants to substitute.
func (v Values) Bindings() Bindings {
	bindings := make(Bindings, len(v))
	for name, value := range v {
		bindings[name] = Const(value)
	}
	return bindings
}

// Bind pairs names with values; any more of either are left out.
func Bind(names []Name, values []number.Number) Values {
	bound := Values{}
	for i := range min(len(names), len(values)) {
		bound[names[i]] = values[i]
	}
	return bound
}

// Sampler returns f as a fast function of the names, in their order.
func Sampler(f *Expr, names []Name) func(at ...float64) number.Wide {
	program := Compile(f, func(name Name) int { return slices.Index(names, name) }, number.Number.Wide)
	return func(at ...float64) number.Wide {
		slots := make([]number.Wide, len(at))
		for i, value := range at {
			slots[i] = number.Float(value)
		}
		return program(slots)
	}
}
