// Package predictions marks what a fitted model predicts at a problem's test inputs.
package predictions

import (
	"slices"

	"stepcheck/grader/layout"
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
	bowls  memo.Map[int, *quadratic.Quadratic] // by convention
	finals memo.Map[runKey, []number.Number]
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
}

func (k *kind) Find(s *task.Submission) []*task.Piece {
	f := finder{kind: k, submission: s}
	for _, run := range s.Runs {
		if run.Problem.ID == k.Follows && run.Final != nil {
			f.tables = append(f.tables, run)
		}
	}
	return append(list.FindBlocks(k.Problem, s, isHeader, f.judgeBlock), f.findNamed()...)
}

// add judges a cell as the prediction at a test input.
func (f finder) add(l *list.List, line layout.Line, cell sheet.Cell, value written.Value, test int, r run) {
	c, convention := f.judge(r, test, value)
	if convention != "" {
		l.Convention = convention
	}
	l.Add(line, cell, task.Answer{Cell: c, Slot: f.slotOf(test), Under: choice.Key(r.choices)})
}

// run is the descent that some predictions come from.
type run struct {
	choices problems.Choices
	// obstacle says why it cannot be worked out.
	obstacle string
}

// runIn reads the choices around some answers.
func (f finder) runIn(s choice.Scope, l *list.List) run {
	made := s.Choices("")
	if obstacle := made.Obstacle(); obstacle != "" {
		return run{obstacle: obstacle}
	}
	r := run{choices: made.Or(f.Defaults())}
	described := made.Describe(r.choices)
	isNew := described != "" && !slices.Contains(l.HowRead, described)
	if isNew {
		l.HowRead = append(l.HowRead, described)
	}
	if f.closedForm(0) != nil {
		return r
	}
	table := f.Descent(r.choices, f.Accepted[0]).Build()
	if err := table.CheckSize(); err != nil {
		r.obstacle = err.Error()
	} else if isNew && !f.submission.Budget.Spend(table.Work()) {
		r.obstacle = "there is too much to check"
	}
	return r
}
