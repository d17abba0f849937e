// Package table finds and marks tables of iterations.
package table

import (
	"stepcheck/grader/locate"
	"stepcheck/grader/memo"
	"stepcheck/grader/mistake"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/landscape"
)

type kind struct {
	*task.Problem
	models memo.Map[formKey, *locate.Model]
	keys   memo.Map[formKey, *mistake.Known]
	roughs memo.Map[formKey, *reference.Rough]
	// pointNames holds each point as a row's label has it.
	pointNames memo.Map[int, string]
	landscapes memo.Map[string, *landscape.Landscape]
}

// New prepares to mark a problem that asks for a table.
func New(p *task.Problem) task.Kind {
	const mostKept, mostLandscapes = 128, 16 // these are large
	k := &kind{Problem: p}
	k.models.Most = mostKept
	k.roughs.Most = mostKept
	k.keys.Most = mostKept
	k.landscapes.Most = mostLandscapes
	return k
}

// form is one way that a run may have been worked.
type form struct {
	problems.Choices
	convention int
	// anyStart is set where the start is whatever the first row has.
	anyStart bool
	inDetail bool
}

type formKey struct {
	choices            string
	convention         int
	anyStart, inDetail bool
}

func (f form) key() formKey {
	return formKey{choice.Key(f.Choices), f.convention, f.anyStart, f.inDetail}
}

func (k *kind) recurrence(f form) *reference.Recurrence {
	if f.inDetail {
		return k.InDetail(f.Choices, k.Accepted[f.convention])
	}
	return k.Recurrence(f.Choices, k.Accepted[f.convention])
}

// model returns a form as it is looked for, with all the working that people may show.
func (k *kind) model(f form) *locate.Model {
	f.inDetail = true
	return k.models.Get(f.key(), func() *locate.Model {
		r := k.recurrence(f)
		anyLength := k.Leaves(problems.ChooseSteps) && r.Points == nil
		return locate.NewModel(r, k.Least(), locate.Freedom{AnyStart: f.anyStart, AnyLength: anyLength})
	})
}

// solved solves a form once, unless it is too long to be worth keeping.
func (k *kind) solved(f form) *mistake.Known {
	const longestKept = 1000
	solve := func() *mistake.Known { return mistake.Prepare(k.recurrence(f)) }
	if f.Steps > longestKept && f.Steps != k.Defaults().Steps {
		return solve()
	}
	return k.keys.Get(f.key(), solve)
}

// conventions lists those that make a difference to a run.
func (k *kind) conventions(track problems.Track) []int {
	var distinct []int
	for i, c := range k.Accepted {
		if track != problems.Plain || c.Momentum == k.Accepted[0].Momentum {
			distinct = append(distinct, i)
		}
	}
	return distinct
}
