package minima

import (
	"maps"
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// figuresIn lists the columns of numbers, with a field for each part of a pair, less the cases and their constants.
func (k kind) figuresIn(b *layout.Block, cases []*problems.Case, casePos int) []layout.Field {
	var fields []layout.Field
	isListed := map[expr.Name]bool{}
	for _, column := range b.Columns {
		parts := k.partsIn(b, column.Pos)
		if constant := k.constantIn(b, cases, column.Pos, isListed); constant != "" {
			isListed[constant] = true
			continue
		}
		for part := 0; part < parts && column.Pos != casePos; part++ {
			fields = append(fields, layout.Field{Pos: column.Pos, Part: part, Parts: parts})
		}
	}
	return fields
}

// partsIn returns how many numbers most of a column's cells hold: one, one for each weight, or none.
func (k kind) partsIn(b *layout.Block, pos int) int {
	for _, parts := range []int{1, len(k.Base.Weights)} {
		numbers := 0
		for _, line := range b.Body {
			if _, value := b.Value(line, layout.Field{Pos: pos, Parts: parts}); value.IsNumber() {
				numbers++
			}
		}
		if 2*numbers > len(b.Body) {
			return parts
		}
	}
	return 0
}

// constantIn returns the constant that a column gives for every case, of those that are not yet listed; or "".
func (k kind) constantIn(b *layout.Block, cases []*problems.Case, pos int, isListed map[expr.Name]bool) expr.Name {
	for _, name := range slices.Sorted(maps.Keys(cases[0].Values)) {
		matching := 0
		for i, line := range b.Body {
			if k.isNear(b.Style.Read(b.Cell(line, pos)), cases[i].Values[name]) {
				matching++
			}
		}
		if matching == len(b.Body) && !isListed[name] {
			return name
		}
	}
	return ""
}

func (k kind) isNear(value written.Value, exact number.Number) bool {
	return value.IsNumber() && value.Interval(k.Least()).Contains(exact.Wide())
}

// arrangements lists the ways in which neighbouring columns could be the answers: the least value last, or first.
// None goes against a header that is understood.
func (k kind) arrangements(b *layout.Block, figures []layout.Field) [][]field {
	weights := len(k.Base.Weights)
	var all [][]field
	if len(figures) == weights {
		all = append(all, asMinimiser(figures))
	}
	for first := 0; first+weights < len(figures); first++ {
		window := figures[first : first+weights+1]
		all = append(all,
			append(asMinimiser(window[:weights]), asMinimum(window[weights], weights)),
			append(asMinimiser(window[1:]), asMinimum(window[0], weights)))
	}
	headed := slices.DeleteFunc(k.answerFields(b.Columns), func(f field) bool {
		return !slices.ContainsFunc(figures, func(figure layout.Field) bool { return figure.Pos == f.Pos })
	})
	return slices.DeleteFunc(all, func(fields []field) bool {
		return slices.ContainsFunc(headed, func(h field) bool {
			return !slices.ContainsFunc(fields, func(f field) bool { return f.Pos == h.Pos && f.part == h.part })
		})
	})
}

func asMinimiser(figures []layout.Field) []field {
	fields := make([]field, len(figures))
	for i, f := range figures {
		f.Kind = layout.Minimiser
		fields[i] = field{f, i}
	}
	return fields
}

func asMinimum(f layout.Field, weights int) field {
	f.Kind = layout.Minimum
	return field{f, weights}
}

// fit counts the answers of an arrangement that are right, and the same for those that tell.
type fit struct {
	answers, right        int
	telling, tellingRight int
}

func (f fit) isBeyondChance() bool {
	isMostlyRight := 2*f.right > f.answers && 2*f.tellingRight > f.telling
	return isMostlyRight && f.tellingRight >= leastTelling
}

func (k kind) fitOf(b *layout.Block, cases []*problems.Case, fields []field) fit {
	var found fit
	for i, line := range b.Body {
		for _, f := range fields {
			_, value := b.Value(line, f.Field)
			exact := valueOf(cases[i], f.part)
			found.count(k.isNear(value, exact), !exact.IsZero())
		}
	}
	return found
}

func (f *fit) count(isRight, tells bool) {
	f.answers++
	if isRight {
		f.right++
	}
	if tells {
		f.telling++
	}
	if isRight && tells {
		f.tellingRight++
	}
}
