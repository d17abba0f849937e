package expr

import (
	"strings"

	"stepcheck/reference/number"
)

// How tightly each kind of expression binds.
const (
	bindsAsSum = iota + 1
	bindsAsProduct
	bindsAsPower
	bindsAsAtom
)

type printer struct {
	show        func(Name) string
	spreadsheet bool
}

// String writes e for people to read. Parse reads it back.
func (e *Expr) String() string { return e.Text(func(name Name) string { return string(name) }) }

// Text writes e for people, with show's text, such as a label or a number, for each variable.
func (e *Expr) Text(show func(Name) string) string {
	return printer{show: show}.print(e, bindsAsSum, true)
}

// Formula writes e as a spreadsheet formula without its "=", with a cell address for each variable.
func (e *Expr) Formula(address func(Name) string) string {
	return printer{show: address, spreadsheet: true}.print(e, bindsAsSum, true)
}

// print brackets e where it binds less tightly than its place needs, or where
// its minus sign would follow an operator.
func (p printer) print(e *Expr, needed int, leading bool) string {
	text, binds := p.bare(e)
	if binds < needed || strings.HasPrefix(text, "-") && !leading {
		return "(" + text + ")"
	}
	return text
}

func (p printer) bare(e *Expr) (text string, binds int) {
	switch e.op {
	case opConstant:
		return p.constant(e)
	case opVariable:
		return p.show(e.name), bindsAsAtom
	case opNeg:
		// A spreadsheet reads -x^2 as (-x)^2.
		if p.spreadsheet {
			return "-" + p.print(e.left, bindsAsAtom, false), bindsAsProduct
		}
		return "-" + p.print(e.left, bindsAsProduct, false), bindsAsProduct
	case opAdd:
		return p.print(e.left, bindsAsSum, true) + p.pick(" + ", "+") + p.print(e.right, bindsAsSum, false), bindsAsSum
	case opSub:
		left, right := p.print(e.left, bindsAsSum, true), p.print(e.right, bindsAsProduct, false)
		return left + p.pick(" - ", "-") + right, bindsAsSum
	case opMul:
		left, right := p.print(e.left, bindsAsProduct, true), p.print(e.right, bindsAsProduct, false)
		return left + p.pick("·", "*") + right, bindsAsProduct
	case opDiv:
		return p.print(e.left, bindsAsProduct, true) + "/" + p.print(e.right, bindsAsPower, false), bindsAsProduct
	case opPow:
		return p.print(e.left, bindsAsAtom, false) + "^" + p.print(e.right, bindsAsAtom, false), bindsAsPower
	case opMin:
		return p.call("min", p.whole(e.left), p.whole(e.right)), bindsAsAtom
	case opMax:
		return p.call("max", p.whole(e.left), p.whole(e.right)), bindsAsAtom
	case opIf:
		return p.conditional(e), bindsAsAtom
	}
	switch {
	case e.function == number.Exp && !p.spreadsheet:
		return "e^" + p.print(e.left, bindsAsAtom, false), bindsAsPower
	case e.function == number.Sigmoid && p.spreadsheet:
		return p.bare(Int(1).Div(Int(1).Add(Call(number.Exp, e.left.Neg()))))
	case e.function == number.Relu && p.spreadsheet:
		return p.bare(e.left.Max(Int(0)))
	}
	return p.call(string(e.function), p.whole(e.left)), bindsAsAtom
}

func (p printer) whole(e *Expr) string { return p.print(e, bindsAsSum, true) }

func (p printer) call(name string, arguments ...string) string {
	return p.pick(name, strings.ToUpper(name)) + "(" + strings.Join(arguments, p.pick(", ", ",")) + ")"
}

func (p printer) constant(e *Expr) (text string, binds int) {
	switch e.name {
	case piName:
		return p.pick("pi", "PI()"), bindsAsAtom
	case eName:
		return p.pick("e", "EXP(1)"), bindsAsAtom
	}
	text = e.value.Exact()
	if strings.Contains(text, "/") {
		return text, bindsAsProduct
	}
	const float64Digits = 17
	return e.value.Text(float64Digits), bindsAsAtom
}

func (p printer) pick(forPeople, forSpreadsheets string) string {
	if p.spreadsheet {
		return forSpreadsheets
	}
	return forPeople
}
