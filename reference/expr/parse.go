package expr

import (
	"errors"
	"fmt"
	"sync"

	"stepcheck/reference/number"
)

// Limits on one expression.
const (
	MaxLength = 1000
	MaxDepth  = 50
)

// ErrTooDeep is returned past MaxDepth.
var ErrTooDeep = fmt.Errorf("an expression may be nested up to %d deep", MaxDepth)

var eulersNumber = sync.OnceValue(func() number.Number { return number.Int(1).Apply(number.Exp) })

// builtin makes a call from its arguments.
type builtin struct {
	arguments int
	build     func(a []*Expr) *Expr
}

func unary(f number.Function) builtin {
	return builtin{1, func(a []*Expr) *Expr { return Call(f, a[0]) }}
}

var functions = map[string]builtin{
	"exp": unary(number.Exp), "ln": unary(number.Ln), "log": unary(number.Ln), "sqrt": unary(number.Sqrt),
	"sin": unary(number.Sin), "cos": unary(number.Cos), "tan": unary(number.Tan),
	"abs": unary(number.Abs), "fabs": unary(number.Abs), "sign": unary(number.Sign),
	"evalf": {1, func(a []*Expr) *Expr { return a[0] }},
	"pow":   {2, func(a []*Expr) *Expr { return a[0].Pow(a[1]) }},
	"power": {2, func(a []*Expr) *Expr { return a[0].Pow(a[1]) }},
	"frac":  {2, func(a []*Expr) *Expr { return a[0].Div(a[1]) }},
}

// yieldingFunctions give way to an author's own names, as "relu" and "max" may well be.
var yieldingFunctions = map[string]builtin{
	"sigmoid": unary(number.Sigmoid), "σ": unary(number.Sigmoid), "sigma": unary(number.Sigmoid),
	"tanh": unary(number.Tanh), "relu": unary(number.Relu),
	"min":       {},
	"max":       {},
	"if":        {},
	oldFunction: {},
}

func functionNamed(name string) (builtin, bool) {
	if f, found := functions[name]; found {
		return f, true
	}
	f, found := yieldingFunctions[name]
	return f, found
}

const oldFunction = "old"

// Old is the name that old(x) stands for.
func Old(name Name) Name { return oldFunction + "(" + name + ")" }

func (p *parser) old() *Expr {
	if of := p.bracketed(1)[0]; of.op == opVariable {
		return Var(Old(of.name))
	}
	return p.fail(errors.New("old takes one name, as in old(x)"))
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

// Parse reads an expression in school, Maple, Python, LaTeX-like or Unicode
// notation. A product without a sign binds like one with it, so 1/2x is x/2
// and e^2x is e²·x.
func Parse(text string, vocabulary Vocabulary) (*Expr, error) { return parse(text, vocabulary, false) }

// ParseLoosely is Parse with the other reading of factors that are written
// close together: 1/2x is 1/(2x), and e^2x is e^(2x).
func ParseLoosely(text string, vocabulary Vocabulary) (*Expr, error) {
	return parse(text, vocabulary, true)
}

// Evaluate reads and works out an expression that has no variables, such as 1/3.
func Evaluate(text string) (number.Number, error) {
	e, err := Parse(text, nil)
	if err != nil {
		return number.Number{}, err
	}
	value := e.Eval(nil)
	if !value.IsFinite() {
		return value, errors.New("it has no value, or one too large to work out")
	}
	return value, nil
}

func parse(text string, vocabulary Vocabulary, loosely bool) (*Expr, error) {
	if len(text) > MaxLength {
		return nil, fmt.Errorf("an expression may have up to %d characters", MaxLength)
	}
	tokens, err := scan(Plain(text), vocabulary)
	if err != nil {
		return nil, err
	}
	p := parser{tokens: tokens, loosely: loosely}
	e := p.sum()
	if p.peek().kind != tokenEnd {
		p.unexpected()
	}
	if p.err != nil {
		return nil, p.err
	}
	return e, nil
}

// parser descends recursively. After an error it sees only the end, so every loop stops.
type parser struct {
	tokens    []token
	depth     int
	loosely   bool
	insideBar bool
	err       error
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) next() token {
	first := p.tokens[0]
	if first.kind != tokenEnd {
		p.tokens = p.tokens[1:]
	}
	return first
}

func (p *parser) take(symbol string) bool {
	if p.peek().kind != tokenSymbol || p.peek().text != symbol {
		return false
	}
	p.next()
	return true
}

func (p *parser) fail(err error) *Expr {
	if p.err == nil {
		p.err = err
	}
	p.tokens = []token{{kind: tokenEnd}}
	return Int(0)
}

func (p *parser) unexpected() *Expr {
	if p.peek().kind == tokenEnd {
		return p.fail(errors.New("the expression stops short; is a bracket or a term missing?"))
	}
	return p.fail(fmt.Errorf("%q is not expected there", p.peek().text))
}

func (p *parser) sum() *Expr {
	e := p.product()
	for {
		switch {
		case p.take("+"):
			e = e.Add(p.product())
		case p.take("-"):
			e = e.Sub(p.product())
		default:
			return e
		}
	}
}

func (p *parser) product() *Expr {
	e := p.signed()
	for {
		switch {
		case p.take("*"):
			e = e.Mul(p.signed())
		case p.take("/"):
			e = e.Div(p.operand())
		case p.startsFactor():
			e = e.Mul(p.signed())
		default:
			return e
		}
	}
}

// startsFactor leaves numbers out: "2 3" and "x 2" are more likely slips than products.
func (p *parser) startsFactor() bool {
	t := p.peek()
	return t.kind == tokenName || t.kind == tokenFunction || closers[t.text] != "" || t.text == "|" && !p.insideBar
}

// operand is what follows / or ^.
func (p *parser) operand() *Expr {
	e := p.signed()
	for p.loosely && p.peek().kind == tokenName && !p.peek().spaced {
		e = e.Mul(p.signed())
	}
	return e
}

func (p *parser) signed() *Expr {
	if p.depth++; p.depth > MaxDepth {
		return p.fail(ErrTooDeep)
	}
	defer func() { p.depth-- }()
	switch {
	case p.take("-"):
		return p.signed().Neg()
	case p.take("+"):
		return p.signed()
	}
	base := p.atom()
	switch {
	case !p.take("^"):
		return base
	case base.op == opConstant && base.name == eName:
		return Call(number.Exp, p.operand())
	}
	return base.Pow(p.operand())
}

func (p *parser) atom() *Expr {
	switch t := p.peek(); {
	case t.atom != nil:
		return p.next().atom
	case t.kind == tokenFunction:
		return p.call(p.next().text)
	case closers[t.text] != "":
		return p.bracketed(1)[0]
	case p.take("|"):
		return Call(number.Abs, p.until("|", 1)[0])
	}
	return p.unexpected()
}

func (p *parser) bracketed(count int) []*Expr {
	closer := closers[p.peek().text]
	if closer == "" {
		p.unexpected()
	}
	p.next()
	return p.until(closer, count)
}

// until reads count expressions, with commas between them, and then closer.
func (p *parser) until(closer string, count int) []*Expr {
	outer := p.insideBar
	p.insideBar = closer == "|"
	parts := make([]*Expr, count)
	for i := range parts {
		parts[i] = p.sum()
		if i < count-1 && !p.take(",") || i == count-1 && !p.take(closer) {
			p.unexpected()
		}
	}
	p.insideBar = outer
	return parts
}

func (p *parser) call(name string) *Expr {
	f, _ := functionNamed(name)
	switch {
	case name == "if":
		return p.conditional()
	case name == "min":
		return p.extreme((*Expr).Min)
	case name == "max":
		return p.extreme((*Expr).Max)
	case name == oldFunction:
		return p.old()
	case name == "frac":
		return f.build(append(p.bracketed(1), p.bracketed(1)...))
	case p.peek().text == "^" && name != "exp": // sin²w
		p.next()
		power := p.atom()
		return p.call(name).Pow(power)
	case closers[p.peek().text] != "" || f.arguments > 1:
		return f.build(p.bracketed(f.arguments))
	}
	argument := p.signed() // sin 2w
	for p.peek().kind == tokenName && !p.peek().spaced {
		argument = argument.Mul(p.signed())
	}
	return f.build([]*Expr{argument})
}
