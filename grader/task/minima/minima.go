// Package minima marks the minimiser and the least value of each of a problem's functions.
package minima

import (
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/grader/task/list"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

type kind struct{ *task.Problem }

// New prepares to mark a problem that asks for minima.
func New(p *task.Problem) task.Kind { return kind{p} }

// valueOf returns one of a case's answers: each weight's optimum, and then the least value.
func valueOf(c *problems.Case, part int) number.Number {
	if part < len(c.Bowl.Minimiser) {
		return c.Bowl.Minimiser[part]
	}
	return c.Bowl.Minimum
}

func (k kind) slotOf(c *problems.Case, part int) task.Slot {
	return task.Slot(k.CaseTitle(c) + ", " + k.MinimumHeaders()[part])
}

func (k kind) Slots() []task.Requirement {
	var required []task.Requirement
	for _, c := range list.AllCases(k.Problem) {
		for part := range k.MinimumHeaders() {
			required = append(required, task.Requirement{Slot: k.slotOf(c, part), Expected: valueOf(c, part).Exact})
		}
	}
	return required
}

func (k kind) Find(s *task.Submission) []*task.Piece {
	return append(list.FindBlocks(k.Problem, s, hasMinimiser, k.judgeBlock), k.findByNumbers(s)...)
}

// shortestRun is how many lines of numbers for one case make a descent, and no list of its minima.
const shortestRun = 3

func (k kind) judgeBlock(b *layout.Block, s choice.Scope) *task.Piece {
	l := list.Under(k.Problem, b)
	cases := l.CaseColumn(b, s)
	fields := k.answerFields(b.Columns)
	fields = slices.DeleteFunc(fields, func(f field) bool { return f.Pos == cases.Pos })
	linesOf := map[*problems.Case]int{}
	for i, line := range b.Body {
		named := cases.Of(line)
		isUnbroken := line.Index == b.Body[0].Index+i
		if len(named) == 1 && isUnbroken && holdsNumber(b, line, fields) {
			linesOf[named[0]]++
			if linesOf[named[0]] >= shortestRun {
				return nil
			}
		}
		switch {
		case named == nil:
			k.addUnknown(l, line, cases, fields)
		case cases.Pos == 0 || b.Cell(line, cases.Pos).Text != "":
			k.judgeLine(l, line, named, fields)
		}
	}
	// With no star and no column of cases, it may be any numbers, such as another problem's data.
	isStarred := slices.ContainsFunc(fields, func(f field) bool { return !f.Doubtful })
	hasCases := layout.Has(b.Columns, layout.OfChoice(problems.ChooseCase))
	if !isStarred && !hasCases && !l.IsMostlyRight() {
		return nil
	}
	return l.Piece()
}

func holdsNumber(b *layout.Block, line layout.Line, fields []field) bool {
	return slices.ContainsFunc(fields, func(f field) bool {
		_, value := b.Value(line, f.Field)
		return value.IsNumber()
	})
}

// addUnknown lists the numbers of a line whose case is not known.
func (k kind) addUnknown(l *list.List, line layout.Line, cases *list.CaseColumn, fields []field) {
	for _, f := range fields {
		if cell, value := l.Value(line, f.Field); value.IsNumber() && l.Adjoins(cell) {
			l.Meanings[f.Pos] = k.meaningOf(f)
			l.Add(cell, cases.Unknown())
		}
	}
}

func (k kind) judgeLine(l *list.List, line layout.Line, named []*problems.Case, fields []field) {
	own := expr.Values{}
	for _, f := range fields {
		cell, value := l.Value(line, f.Field)
		if f.Kind == layout.Minimiser && value.IsNumber() {
			own[k.Base.Weights[f.part]] = value.Number.Number()
		}
		// A plain "L(w)" may head the functions themselves.
		if f.Doubtful && value.Kind == written.Unreadable {
			continue
		}
		l.Meanings[f.Pos] = k.meaningOf(f)
		for _, c := range named {
			l.Add(cell, task.Answer{Cell: k.judge(c, f.part, value, own), Slot: k.slotOf(c, f.part)})
		}
	}
}

func (k kind) meaningOf(f field) string {
	if f.Parts > 1 {
		return "the minimiser"
	}
	return k.MinimumHeaders()[f.part]
}

// judge marks one of a case's answers. own is the minimiser that the student gave.
func (k kind) judge(c *problems.Case, part int, value written.Value, own expr.Values) report.Cell {
	const (
		notMinimiser = "The gradient is not 0 there. Set each derivative to 0, and solve."
		notLeast     = "That is not the least value. Put the minimiser back into the function."
	)
	slot := k.slotOf(c, part)
	exact := valueOf(c, part)
	right := number.Point(exact.Wide())
	if exact.IsZero() { // a numerical search only comes near it, and a share of 0 leaves no room
		right = right.Widen(number.Float(k.Marking.Tolerance))
	}
	if part < len(k.Base.Weights) {
		return k.ValueCell(string(slot), value, right, notMinimiser)
	}
	cell := k.ValueCell(string(slot), value, right, notLeast)
	if cell.Verdict != report.Wrong || !value.IsNumber() {
		return cell
	}
	if fromOwn, _ := k.JudgeValue(value, number.Point(c.Objective.Eval(own).Wide())); fromOwn.Accepted() {
		return report.Cell{Label: cell.Label, Verdict: report.Carried, Message: "Worked correctly from your minimiser."}
	}
	return cell
}
