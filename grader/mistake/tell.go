package mistake

import (
	"fmt"

	"stepcheck/grader/calculate"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
)

func quoted(f *calculate.Formula) string {
	const longestFormula = 160
	return report.Safe(f.Text, longestFormula)
}

// tell quotes a formula, and says what its reference points at. It gives no value away.
func (t *tracer) tell(mark int, r repair) string {
	const longestReference = 60
	opening := "The formula is " + quoted(r.formula) + ". "
	if r.formula.At != cellOf(t.Marks[mark].Entry) {
		opening = fmt.Sprintf("This is worked from %s, whose formula is %s. ", r.formula.At.Address, quoted(r.formula))
	}
	ref, target := report.Safe(r.ref.Text, longestReference), r.target()
	switch r.mistake {
	case shortRange:
		return opening + fmt.Sprintf("The range %s stops short: the points fill %s.", ref, target.Range)
	case unanchoredReference:
		return opening + fmt.Sprintf("%s%s. It slid from %s as the formula was filled; write %s to hold it there.",
			ref, t.describe(mark, r.ref.Area, " is ", " has no $"), addressOf(target), anchored(target))
	}
	wrong := ref + t.describe(mark, r.ref.Area, " is ", " is the wrong cell")
	if r.ref.RowIsFixed && r.ref.From.Row != target.From.Row {
		wrong += ", and its $ holds it there in every row"
	}
	needed := addressOf(target) + t.describe(mark, target, ", which is ", "")
	return opening + wrong + ". This cell needs " + needed + "."
}

func addressOf(a calculate.Area) string {
	if a.IsCell() {
		return a.From.String()
	}
	return a.String()
}

func anchored(a calculate.Area) string {
	fixed := func(at sheet.Address) string { return fmt.Sprintf("$%s$%d", sheet.ColumnName(at.Col), at.Row) }
	if a.IsCell() {
		return fixed(a.From)
	}
	return fixed(a.From) + ":" + fixed(a.To)
}

// describe says, after some words, what a cell is as seen from a mark. Where that is not known, it says otherwise.
func (t *tracer) describe(mark int, a calculate.Area, words, otherwise string) string {
	meaning, isKnown := t.meanings[calculate.Cell{Sheet: a.Sheet, Address: a.From}]
	switch {
	case a.IsCell() && a.Sheet.Cell(a.From).Text == "":
		return words + "empty"
	case !a.IsCell() || !isKnown:
		return otherwise
	}
	name := words + "the " + t.Label(t.Columns[meaning.column].Name)
	switch back := t.Marks[mark].Row - meaning.row; {
	case back == 0:
		return name + " of this step"
	case meaning.row == 0:
		return name + " of the start"
	case back == 1:
		return name + " of the step before"
	case back > 1:
		return name + " of an earlier step"
	}
	return name + " of a later step"
}
