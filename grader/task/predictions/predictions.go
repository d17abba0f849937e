// Package predictions marks what a fitted model predicts at a problem's test inputs.
package predictions

import (
	"slices"
	"sync"

	"stepcheck/grader/memo"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/grader/task/list"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

type kind struct {
	*task.Problem
	bowls   memo.Map[int, *quadratic.Quadratic] // by convention
	finals  memo.Map[runKey, []number.Number]
	values  memo.Map[runKey, []number.Wide]
	trivial memo.Map[string, bool] // by choices
}

// runKey identifies one run under one convention.
type runKey struct {
	choices    string
	convention int
}

// New prepares to mark a problem that asks for predictions.
func New(p *task.Problem) task.Kind { return &kind{Problem: p} }

func (k *kind) slotOf(test int) task.Slot {
	return task.Slot("the prediction at " + problems.Tuple(k.Tests[test]))
}

func (k *kind) Slots() []task.Requirement {
	required := make([]task.Requirement, len(k.Tests))
	for test := range required {
		required[test].Slot = k.slotOf(test)
	}
	return required
}

// finder looks for the predictions in one submission.
type finder struct {
	*kind
	submission *task.Submission
	// tables holds the student's own runs that the predictions may follow from.
	tables []*task.Piece
	// labels holds those on every sheet, for the answers that are not under a header.
	labels func() *choice.Labels
	// paidFor holds the runs that the budget has been charged for.
	paidFor map[string]bool
	// answers holds the cells that a header or a name makes predictions.
	answers *task.Cells
}

func (k *kind) Find(s *task.Submission) []*task.Piece {
	f := finder{
		kind:       k,
		submission: s,
		labels:     sync.OnceValue(func() *choice.Labels { return choice.Collect(k.Problem, s.Views, nil) }),
		paidFor:    map[string]bool{},
		answers:    &task.Cells{},
	}
	for _, run := range s.Runs {
		if run.Problem.ID == k.Follows && run.Final != nil {
			f.tables = append(f.tables, run)
		}
	}
	labelled := append(list.FindBlocks(k.Problem, s, isHeader, f.judgeBlock), f.findNamed()...)
	return append(labelled, f.findByNumbers(labelled)...)
}

// add judges a cell as the prediction at a test input.
func (f finder) add(l *list.List, cell sheet.Cell, value written.Value, test int, r run) {
	c, convention := f.judge(r, test, value)
	if convention != "" {
		l.Convention = convention
	}
	if r.source != "" && !slices.Contains(l.HowRead, r.source) {
		l.HowRead = append(l.HowRead, r.source)
	}
	a := task.Answer{Cell: c, Slot: f.slotOf(test), Under: choice.Key(r.choices)}
	if why := f.whyFree(r, value); why != "" {
		a.Slot = ""
		l.Remarks = append(l.Remarks, why)
	}
	l.Add(cell, a)
}
