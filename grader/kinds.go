package grader

import (
	"stepcheck/grader/task"
	"stepcheck/grader/task/formulas"
	"stepcheck/grader/task/minima"
	"stepcheck/grader/task/outcomes"
	"stepcheck/grader/task/predictions"
	"stepcheck/grader/task/regimes"
	"stepcheck/grader/task/table"
	"stepcheck/problems"
)

// kinds has every kind of question.
var kinds = map[problems.Task]struct {
	prepare func(*task.Problem) task.Kind
	// findsRuns is set for a kind that is matched first, since other answers may follow from its work.
	findsRuns bool
}{
	problems.AskTable:       {prepare: table.New, findsRuns: true},
	problems.AskFormulas:    {prepare: formulas.New},
	problems.AskPredictions: {prepare: predictions.New},
	problems.AskMinima:      {prepare: minima.New},
	problems.AskRegimes:     {prepare: regimes.New},
	problems.AskOutcomes:    {prepare: outcomes.New},
}

// marker finds and marks the work on one problem.
type marker struct {
	*task.Problem
	kind      task.Kind
	findsRuns bool
	// onlyFollowed is set for a table that earns nothing here, but that predictions follow from.
	onlyFollowed bool
}

func newMarker(p *problems.Problem, reveal bool) *marker {
	prepared := task.NewProblem(p, reveal)
	return &marker{Problem: prepared, kind: kinds[p.Task].prepare(prepared), findsRuns: kinds[p.Task].findsRuns}
}

// survey takes a first look at a submission, if the kind has one, and returns the search proper.
func (m *marker) survey(s *task.Submission) func() []*task.Piece {
	if surveyor, looksTwice := m.kind.(task.Surveyor); looksTwice {
		return surveyor.Survey(s)
	}
	return func() []*task.Piece { return m.kind.Find(s) }
}
