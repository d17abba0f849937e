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

// answer returns the slot and value of one of a case's answers: each weight's optimum, and then the least value.
func (k kind) answer(c *problems.Case, part int) (task.Slot, number.Number) {
	values := append(slices.Clone(c.Bowl.Minimiser), c.Bowl.Minimum)
	return task.Slot(k.CaseTitle(c) + ", " + k.MinimumHeaders()[part]), values[part]
}

func (k kind) Slots() []task.Requirement {
	var required []task.Requirement
	for _, c := range list.AllCases(k.Problem) {
		for part := range k.MinimumHeaders() {
			slot, value := k.answer(c, part)
			required = append(required, task.Requirement{Slot: slot, Expected: value.Exact})
		}
	}
	return required
}

func (k kind) Find(s *task.Submission) []*task.Piece {
	return list.FindBlocks(k.Problem, s, hasMinimiser, k.judgeBlock)
}

func (k kind) judgeBlock(b *layout.Block, s choice.Scope) *task.Piece {
	l := list.Under(k.Problem, b)
	cases := l.CaseColumn(b, s)
	fields := k.answerFields(b.Columns)
	for _, line := range b.Body {
		k.judgeLine(l, line, cases, fields)
	}
	// With no star and no column of cases, it may be any numbers, such as another problem's data.
	isStarred := slices.ContainsFunc(fields, func(f field) bool { return !f.Doubtful })
	hasCases := layout.Has(b.Columns, layout.OfChoice(problems.ChooseCase))
	if !isStarred && !hasCases && !l.IsMostlyRight() {
		return nil
	}
	return l.Piece()
}

func (k kind) judgeLine(l *list.List, line layout.Line, cases *list.CaseColumn, fields []field) {
	named := cases.Of(line)
	if named != nil && cases.Pos > 0 && l.Cell(line, cases.Pos).Text == "" {
		return
	}
	own := expr.Values{}
	for _, f := range fields {
		cell, value := l.Value(line, f.Field)
		if f.Kind == layout.Minimiser && value.IsNumber() {
			own[k.Base.Weights[f.part]] = value.Number.Number()
		}
		// A plain "L(w)" may head the functions themselves.
		if f.Pos == cases.Pos || f.Doubtful && value.Kind == written.Unreadable {
			continue
		}
		l.Meanings[f.Pos] = k.MinimumHeaders()[f.part]
		if f.Parts > 1 {
			l.Meanings[f.Pos] = "the minimiser"
		}
		if named == nil && value.IsNumber() && l.Adjoins(line) {
			l.Add(line, cell, cases.Unknown())
		}
		for _, c := range named {
			slot, _ := k.answer(c, f.part)
			l.Add(line, cell, task.Answer{Cell: k.judge(c, f.part, value, own), Slot: slot})
		}
	}
}

// judge marks one of a case's answers. own is the minimiser that the student gave.
func (k kind) judge(c *problems.Case, part int, value written.Value, own expr.Values) report.Cell {
	const (
		notMinimiser = "The gradient is not 0 there. Set each derivative to 0, and solve."
		notLeast     = "That is not the least value. Put the minimiser back into the function."
	)
	slot, exact := k.answer(c, part)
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
