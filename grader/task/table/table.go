// Package table finds and marks tables of iterations.
package table

import (
	"stepcheck/grader/follow"
	"stepcheck/grader/memo"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/problems"
	"stepcheck/reference"
)

// marker marks one problem.
type marker struct {
	*task.Problem
	points []string // each training point, written out

	references memo.Map[solving, *follow.Reference]
	landscapes memo.Map[string, *reference.Landscape]
}

// solving identifies one run under one convention.
type solving struct {
	choices    string
	convention int
	plain      bool
}

// New prepares to mark a problem that asks for a table.
func New(p *task.Problem) task.Kind {
	m := &marker{Problem: p}
	m.references.Most, m.landscapes.Most = 64, 16 // these are large
	for _, point := range p.Base.Data {
		m.points = append(m.points, problems.Tuple(point))
	}
	return m
}

type sheetOfMarks struct {
	*task.Marks
	marker *marker
}

type labelled struct {
	*choice.Labels
	budget *follow.Budget
}

func (m *marker) labelsAround(s *task.Submission, tables []task.Region) *labelled {
	views := s.Views
	if len(m.Choose) == 0 && m.Cover == "" {
		views = nil
	}
	return &labelled{choice.Collect(m.Problem, views, tables, problems.ChooseSteps), s.Budget}
}
