// Package calc reads a spreadsheet's formulas, and works them out again with other references.
// It explains wrong values, and never decides one.
package calc

import (
	"errors"
	"strconv"
	"strings"

	"github.com/xuri/efp"

	"stepcheck/grader/sheet"
)

// Formula is a cell's formula, parsed.
type Formula struct {
	// Text begins with "=".
	Text       string
	At         Cell
	References []*Reference
	root       node
	// skeleton is the formula without its references.
	skeleton string
}

// Cell is a place in a workbook.
type Cell struct {
	Sheet *sheet.Sheet
	sheet.Address
}

// Reference is a cell or a range that a formula reads.
type Reference struct {
	Text string
	Area
	// RowIsFixed and ColumnIsFixed say whether it has a $ there, or is a name.
	RowIsFixed, ColumnIsFixed bool
}

// Area is a rectangle of cells.
type Area struct {
	Sheet *sheet.Sheet
	sheet.Range
}

// IsCell reports whether the area is a single cell.
func (a Area) IsCell() bool { return a.From == a.To }

// Moved returns the area some rows down and some columns across.
func (a Area) Moved(rows, columns int) Area {
	a.From = sheet.Address{Row: a.From.Row + rows, Col: a.From.Col + columns}
	a.To = sheet.Address{Row: a.To.Row + rows, Col: a.To.Col + columns}
	return a
}

// IsLike reports whether two formulas differ only in their references.
func (f *Formula) IsLike(other *Formula) bool { return other != nil && f.skeleton == other.skeleton }

// IsCopyOf reports whether filling or pasting one formula would give the other.
func (f *Formula) IsCopyOf(other *Formula) bool {
	if !f.IsLike(other) {
		return false
	}
	for i, ref := range f.References {
		if ref.Range != other.References[i].CopiedTo(other.At, f.At).Range {
			return false
		}
	}
	return true
}

// CopiedTo returns where a reference points once its formula is copied from one cell to another.
func (r *Reference) CopiedTo(from, to Cell) Area {
	rows, columns := to.Row-from.Row, to.Col-from.Col
	if r.RowIsFixed {
		rows = 0
	}
	if r.ColumnIsFixed {
		columns = 0
	}
	area := r.Moved(rows, columns)
	if area.Sheet == from.Sheet {
		area.Sheet = to.Sheet
	}
	return area
}

const (
	longestFormula = 2000
	mostNesting    = 100
)

var errUnknown = errors.New("the formula uses something that is not known here")

// parser climbs precedences. After an error it sees only the end.
type parser struct {
	*Formula
	book   *sheet.Book
	tokens []efp.Token
	depth  int
	err    error
}

func parse(book *sheet.Book, at Cell, text string) (*Formula, error) {
	if len(text) > longestFormula {
		return nil, errUnknown
	}
	tokenizer := efp.ExcelParser()
	p := &parser{Formula: &Formula{Text: "=" + text, At: at}, book: book, tokens: tokenizer.Parse("=" + text)}
	var skeleton strings.Builder
	for _, token := range p.tokens {
		if token.TSubType != efp.TokenSubTypeRange {
			skeleton.WriteString(strings.ToUpper(token.TValue))
		}
		skeleton.WriteString(token.TSubType + " ")
	}
	p.skeleton = skeleton.String()
	p.root = p.expression(0)
	if len(p.tokens) > 0 {
		p.fail()
	}
	return p.Formula, p.err
}

func (p *parser) fail() node {
	p.err = errUnknown
	p.tokens = nil
	return constant(0)
}

func (p *parser) peek() efp.Token {
	if len(p.tokens) == 0 {
		return efp.Token{}
	}
	return p.tokens[0]
}

func (p *parser) next() efp.Token {
	token := p.peek()
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return token
}

// expression reads operators that bind more tightly than some level. In a spreadsheet all go from the left, even ^.
func (p *parser) expression(level int) node {
	left := p.operand()
	for p.peek().TType == efp.TokenTypeOperatorInfix {
		op, isKnown := operators[p.peek().TValue]
		if !isKnown {
			return p.fail()
		}
		if op.level <= level {
			break
		}
		p.next()
		left = elementwise(op.apply, left, p.expression(op.level))
	}
	return left
}

// operand takes its sign with it: a spreadsheet reads -x^2 as (-x)^2.
func (p *parser) operand() node {
	const percent = 100
	p.depth++
	defer func() { p.depth-- }()
	var value node
	switch token := p.next(); {
	case p.depth > mostNesting:
		return p.fail()
	case token.TType == efp.TokenTypeOperatorPrefix:
		value = elementwise(operators[token.TValue].apply, constant(0), p.operand())
	case token.TSubType == efp.TokenSubTypeNumber:
		number, _ := strconv.ParseFloat(token.TValue, 64) // the tokenizer has tried it
		value = constant(number)
	case token.TSubType == efp.TokenSubTypeRange:
		value = p.reference(token.TValue)
	case token.TSubType == efp.TokenSubTypeStart:
		value = p.call(token)
	default:
		return p.fail()
	}
	if p.peek().TType == efp.TokenTypeOperatorPostfix {
		p.next()
		return elementwise(operators["/"].apply, value, constant(percent))
	}
	return value
}

// call reads a function's arguments, or what is in brackets.
func (p *parser) call(opening efp.Token) node {
	var arguments []node
	for p.err == nil && p.peek().TSubType != efp.TokenSubTypeStop {
		arguments = append(arguments, p.expression(0))
		if p.peek().TType == efp.TokenTypeArgument {
			p.next()
		}
	}
	p.next()
	if opening.TType == efp.TokenTypeSubexpression && len(arguments) == 1 {
		return arguments[0]
	}
	if called := function(strings.ToUpper(opening.TValue), arguments); called != nil {
		return called
	}
	return p.fail()
}

func (p *parser) reference(text string) node {
	ref := &Reference{Text: text, Area: Area{Sheet: p.At.Sheet}}
	if meaning, isName := p.book.RefersTo(text, p.At.Sheet); isName {
		text = meaning
	}
	if at := strings.LastIndex(text, "!"); at >= 0 {
		ref.Sheet = sheetNamed(p.book, strings.Trim(text[:at], "'"))
		text = text[at+1:]
	}
	from, to, isRange := strings.Cut(strings.ReplaceAll(text, "$", ""), ":")
	if !isRange {
		to = from
	}
	first, firstErr := sheet.ParseAddress(from)
	last, lastErr := sheet.ParseAddress(to)
	if ref.Sheet == nil || firstErr != nil || lastErr != nil {
		return p.fail()
	}
	ref.Range = sheet.Range{}.Including(first).Including(last)
	corner, _, _ := strings.Cut(text, ":")
	ref.ColumnIsFixed = strings.HasPrefix(corner, "$")
	ref.RowIsFixed = strings.Contains(corner[1:], "$")
	p.References = append(p.References, ref)
	return func(w *working) values { return w.read(ref) }
}

func sheetNamed(book *sheet.Book, name string) *sheet.Sheet {
	for _, s := range book.Sheets {
		if strings.EqualFold(s.Name, name) {
			return s
		}
	}
	return nil
}
