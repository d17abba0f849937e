package calculate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/efp"
)

// evaluation works one formula out as it reads its tokens.
type evaluation struct {
	*calculator
	// tokens and references hold those that are still to come.
	tokens     []efp.Token
	references []*Reference
	// inArray is set where a spreadsheet does arithmetic on whole ranges. Elsewhere, its versions disagree.
	inArray        bool
	isArrayFormula bool
	isMalformed    bool
}

func (c *calculator) evaluate(f *Formula, isArray bool) array {
	if f == nil {
		return single(unknown)
	}
	e := &evaluation{
		calculator:     c,
		tokens:         f.tokens,
		references:     f.References,
		inArray:        isArray,
		isArrayFormula: isArray,
	}
	result := e.expression(0)
	if e.isMalformed || len(e.tokens) > 0 || result.isRange() && !isArray {
		return single(unknown)
	}
	return result
}

// tokensOf returns none where the tokenizer panics, as it can on a malformed formula.
func tokensOf(formula string) (tokens []efp.Token) {
	defer func() {
		if recover() != nil {
			tokens = nil
		}
	}()
	parser := efp.ExcelParser()
	// A plus sign before an operand does nothing.
	isIdle := func(t efp.Token) bool { return t.TType == efp.TokenTypeWhitespace || t.TType == efp.TokenTypeNoop }
	return slices.DeleteFunc(parser.Parse(formula), isIdle)
}

func (e *evaluation) peek() efp.Token {
	if len(e.tokens) == 0 {
		return efp.Token{}
	}
	return e.tokens[0]
}

func (e *evaluation) next() efp.Token {
	token := e.peek()
	e.tokens = e.tokens[min(1, len(e.tokens)):]
	return token
}

func (e *evaluation) malformed() array {
	e.isMalformed = true
	e.tokens = nil
	return single(unknown)
}

// expression reads on while the operators bind more tightly than some precedence. Even ^ groups from the left.
func (e *evaluation) expression(above int) array {
	left := e.operand()
	for e.peek().TType == efp.TokenTypeOperatorInfix {
		op, isKnown := operators[e.peek().TValue]
		if !isKnown {
			return e.malformed()
		}
		if op.precedence <= above {
			break
		}
		e.next()
		left = e.each(op.apply, left, e.expression(op.precedence))
	}
	return left
}

// operand takes in its sign, so that -2^2 is 4.
func (e *evaluation) operand() array {
	if e.depth == maxDepth {
		return e.malformed()
	}
	e.depth++
	defer func() { e.depth-- }()
	var result array
	switch token := e.next(); {
	case token.TType == efp.TokenTypeOperatorPrefix && token.TValue == "-":
		return e.each(unary(func(x float64) float64 { return -x }), e.operand())
	case token.TType == efp.TokenTypeOperatorInfix && token.TValue == "+":
		return e.operand()
	case token.TType == efp.TokenTypeOperand:
		result = e.literal(token)
	case token.TType == efp.TokenTypeFunction && token.TSubType == efp.TokenSubTypeStart:
		result = e.call(strings.ToUpper(token.TValue))
	case token.TType == efp.TokenTypeSubexpression && token.TSubType == efp.TokenSubTypeStart:
		result = e.expression(0)
		if e.next().TSubType != efp.TokenSubTypeStop {
			return e.malformed()
		}
	default:
		return e.malformed()
	}
	for e.peek().TType == efp.TokenTypeOperatorPostfix {
		e.next()
		result = e.each(unary(func(x float64) float64 { return x / 100 }), result)
	}
	return result
}

func (e *evaluation) literal(token efp.Token) array {
	switch token.TSubType {
	case efp.TokenSubTypeRange:
		ref := e.references[0]
		e.references = e.references[1:]
		if area, isChanged := e.change.Pointing[ref]; isChanged {
			return e.read(area)
		}
		return e.read(ref.Area)
	case efp.TokenSubTypeText:
		return single(value{kind: textKind, text: token.TValue})
	case efp.TokenSubTypeLogical:
		return single(truth(token.TValue == "TRUE"))
	}
	if x, err := strconv.ParseFloat(token.TValue, 64); err == nil {
		return single(numeric(x))
	}
	return single(unknown)
}

func (e *evaluation) call(name string) array {
	wasInArray := e.inArray
	e.inArray = e.inArray || name == "SUMPRODUCT"
	arguments := e.arguments()
	e.inArray = wasInArray
	if f, isKnown := ofValues[name]; isKnown {
		// Even inside SUMPRODUCT, Excel's IF takes a whole range only in an array formula.
		if name == "IF" && !e.isArrayFormula && slices.ContainsFunc(arguments, array.isRange) {
			return single(unknown)
		}
		return e.each(f, arguments...)
	}
	if f, isKnown := ofRanges[name]; isKnown && len(arguments) > 0 {
		return single(f(arguments))
	}
	return single(unknown)
}

func (e *evaluation) arguments() []array {
	if e.peek().TSubType == efp.TokenSubTypeStop {
		e.next()
		return nil
	}
	var arguments []array
	for {
		arguments = append(arguments, e.expression(0))
		switch token := e.next(); {
		case token.TSubType == efp.TokenSubTypeStop:
			return arguments
		case token.TType != efp.TokenTypeArgument:
			return append(arguments, e.malformed())
		}
	}
}

// each applies a function of single values at each position of its arguments.
func (e *evaluation) each(f function, arguments ...array) array {
	rows := 1
	columns := 1
	for _, a := range arguments {
		rows = max(rows, a.rows())
		columns = max(columns, a.columns)
	}
	if rows*columns > 1 && !e.inArray || !e.spend(rows*columns*len(arguments)) {
		return single(unknown)
	}
	result := array{columns: columns, values: make([]value, rows*columns)}
	values := make([]value, len(arguments))
	for i := range result.values {
		for k, a := range arguments {
			values[k] = a.at(i/columns, i%columns)
		}
		result.values[i] = f(values)
	}
	return result
}
