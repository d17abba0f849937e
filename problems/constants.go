package problems

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

const maxConstants = 200

// inFileOrder lists the keys of a table as they were written.
func inFileOrder[T any](d *document, table string, entries map[string]T) []string {
	return slices.SortedFunc(maps.Keys(entries), func(a, b string) int {
		return cmp.Or(d.lines[table+"."+a]-d.lines[table+"."+b], strings.Compare(a, b))
	})
}

// readConstants works out [constants], which may use each other. One that also varies takes its drawn value.
func (b *builder) readConstants(drawn expr.Values) {
	b.p.Constants = expr.Values{}
	if len(b.file.Constants)+len(drawn) > maxConstants {
		b.fault("constants", fmt.Sprintf("there may be up to %d constants, with those that vary", maxConstants))
		return
	}
	maps.Copy(b.p.Constants, drawn)
	varied := expr.Knowing(slices.Collect(maps.Keys(drawn))...)
	var names []expr.Name
	waiting := map[string]expr.Name{}
	for _, written := range inFileOrder(b.document, "constants", b.file.Constants) {
		name := b.names("constants."+written, []string{written}, names...)[0]
		names = append(names, name)
		if _, varies := varied[expr.Fold(string(name))]; !varies {
			waiting[written] = name
			b.p.Constants[name] = number.Number{} // known by name, so that a constant called e is not taken for Euler's
		}
	}
	for left := 0; left != len(waiting); {
		left = len(waiting)
		for written, name := range waiting {
			if value, err := b.p.evaluate(withoutSeparators(b.file.Constants[written])); err == nil {
				b.p.Constants[name] = value
				delete(waiting, written)
			}
		}
	}
	for _, written := range slices.Sorted(maps.Keys(waiting)) {
		_, err := b.p.evaluate(withoutSeparators(b.file.Constants[written]))
		b.check("constants."+written, err)
	}
}

func (p *Problem) constantNames() []expr.Name { return slices.Sorted(maps.Keys(p.Constants)) }

// constant finds a constant however its letters are cased.
func (p *Problem) constant(spelling string) (value number.Number, found bool) {
	name, found := expr.Knowing(p.constantNames()...)[expr.Fold(spelling)]
	return p.Constants[name], found
}

// parameters returns the constants as formulas may refer to them.
func (p *Problem) parameters() []reference.Parameter {
	var parameters []reference.Parameter
	for _, name := range p.constantNames() {
		parameters = append(parameters, reference.Parameter{Name: name, Label: string(name), Value: p.Constants[name]})
	}
	return parameters
}

// Parse reads an expression in a vocabulary and the problem's constants, and puts their values in it.
func (p *Problem) Parse(text string, vocabulary expr.Vocabulary) (*expr.Expr, error) {
	known, values := expr.Vocabulary{}, expr.Bindings{}
	maps.Copy(known, vocabulary)
	for name, value := range p.Constants {
		if _, isTaken := known[expr.Fold(string(name))]; !isTaken {
			known.Spell(name)
			values[name] = expr.Const(value)
		}
	}
	e, err := expr.Parse(text, known)
	if err != nil {
		return nil, err
	}
	for _, name := range e.Names() {
		if _, isConstant := values[name]; isConstant && !p.Constants[name].IsDefined() {
			return nil, fmt.Errorf("it needs the constant %s, which has no value", name)
		}
	}
	if filled := e.Substitute(values); filled != e {
		return filled.Simplify(), nil
	}
	return e, nil
}

var errNoValue = errors.New("it has no value, or one too large to work out")

func (p *Problem) evaluate(text string) (number.Number, error) {
	e, err := p.Parse(text, nil)
	if err != nil {
		return number.Number{}, err
	}
	if value := e.Eval(nil); value.IsFinite() {
		return value, nil
	}
	return number.Number{}, errNoValue
}

// filledIn puts each constant's value where a text has its name in braces.
func (p *Problem) filledIn(text string) string {
	var pairs []string
	for _, name := range p.constantNames() {
		pairs = append(pairs, fmt.Sprintf("{%s}", name), p.Constants[name].Exact())
	}
	return strings.NewReplacer(pairs...).Replace(strings.TrimSpace(text))
}
