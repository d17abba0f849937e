package minima

import (
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/problems"
)

// field is a column of answers, with the position of its answer among a case's.
type field struct {
	layout.Field
	part int
}

func hasMinimiser(columns []layout.Column) bool {
	return slices.ContainsFunc(headedFields(columns), func(f layout.Field) bool { return f.Kind == layout.Minimiser })
}

// headedFields takes starred headers, or plain ones where the table is clearly not a run.
// The least value comes last, since it follows through from the student's own minimiser.
func headedFields(columns []layout.Column) []layout.Field {
	if showsDescent(columns) {
		return nil
	}
	return append(
		starredOrPlain(columns, layout.Minimiser, layout.RoleWeight),
		starredOrPlain(columns, layout.Minimum, layout.RoleCost)...)
}

// showsDescent reports whether a header has a step size, or else steps and nothing starred.
func showsDescent(columns []layout.Column) bool {
	has := func(kind layout.Kind) bool { return layout.Has(columns, layout.OfKind(kind)) }
	isStarred := has(layout.Minimiser) || has(layout.Minimum)
	showsSteps := has(layout.Counter) || layout.Has(columns, layout.OfRole(layout.RoleGradient))
	return showsSteps && !isStarred || layout.Has(columns, layout.OfChoice(problems.ChooseEta))
}

func starredOrPlain(columns []layout.Column, starred layout.Kind, plain layout.Role) []layout.Field {
	if fields := layout.Fields(columns, layout.OfKind(starred)); fields != nil {
		return fields
	}
	fields := layout.Fields(columns, layout.OfRole(plain))
	for i := range fields {
		fields[i].Kind = starred
		fields[i].Doubtful = true
	}
	return fields
}

// answerFields returns the fields that are this problem's.
func (k kind) answerFields(columns []layout.Column) []field {
	headed := headedFields(columns)
	naming := k.namingOf(headed)
	var fields []field
	for _, f := range headed {
		if f.Kind == layout.Minimum {
			fields = append(fields, field{f, len(k.Base.Weights)})
		} else if weight, isKnown := naming[f.Stem]; isKnown {
			fields = append(fields, field{f, weight})
		}
	}
	return fields
}

// namingOf returns the first naming that knows every weight in the fields, or else the problem's own.
func (k kind) namingOf(fields []layout.Field) layout.Naming {
	for _, naming := range k.Lexicon.Namings {
		isForeign := func(f layout.Field) bool {
			_, isKnown := naming[f.Stem]
			return f.Kind == layout.Minimiser && !isKnown
		}
		if !slices.ContainsFunc(fields, isForeign) {
			return naming
		}
	}
	return k.Lexicon.Namings[0]
}
