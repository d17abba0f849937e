package table

import (
	"stepcheck/grader/follow"
	"stepcheck/grader/task/choice"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// run is one descent in a student's table.
type run struct {
	marker *marker
	grid   *grid
	rows   []gridRow
	track  track
	scope  choice.Scope
	budget *follow.Budget
	chosen choice.Made

	// Either obstacle says why it cannot be marked, or read sets the reading and judge the result.
	obstacle string
	reading
	result *follow.Result
}

// reading is one way of taking a run.
type reading struct {
	plan       plan
	alignment  alignment
	choices    problems.Choices
	plain      bool // without momentum, in a comparison
	isLate     bool // a row that equals the start is taken for a step
	convention int
	work       follow.Work
	reference  *follow.Reference
	trial      follow.Trial
}

// isBetter prefers the reading under which more cells follow. A doubtful column must also do more good than harm.
func (r *reading) isBetter(other *reading) bool {
	a, b := r.trial, other.trial
	// A mistake can make a late start look a little the better fit, but not much.
	const much = 4
	if r.isLate != other.isLate && r.plan.lagging == nil && a.Accepted > 0 && b.Accepted > 0 {
		return r.isLate && much*a.Faulty < b.Faulty || other.isLate && much*b.Faulty >= a.Faulty
	}
	if r.plan.lagging != nil && much*a.Faulty+1 >= b.Faulty { // it must clear up a whole column
		return false
	}
	if r.plan.lagging != nil || r.plan.doubtful != other.plan.doubtful {
		return a.Accepted-a.Faulty > b.Accepted-b.Faulty
	}
	return a.Accepted > b.Accepted || a.Accepted == b.Accepted && a.Accepted > 0 && a.Faulty < b.Faulty
}

func (m *marker) descent(choices problems.Choices, convention int, plain bool) reference.Descent {
	d := m.Descent(choices, m.Accepted[convention])
	if plain {
		return d.WithoutMomentum()
	}
	return d
}

// reference solves a run once, unless it is too long to be worth keeping.
func (m *marker) reference(choices problems.Choices, convention int, plain bool) *follow.Reference {
	const longestKept = 1000
	solve := func() *follow.Reference {
		return follow.NewReference(reference.NewTable(m.descent(choices, convention, plain)))
	}
	if choices.Steps > longestKept && choices.Steps != m.Defaults().Steps {
		return solve()
	}
	return m.references.Get(solving{choice.Key(choices), convention, plain}, solve)
}

// read tries each way of reading the run, and keeps the best.
func (r *run) read() {
	m := r.marker
	var best *reading
	for _, plain := range r.kinds() {
		needless := []problems.Choice{problems.ChooseStart, problems.ChooseSteps}
		if plain {
			needless = append(needless, problems.ChooseBeta)
		}
		if obstacle := r.chosen.Obstacle(needless...); obstacle != "" {
			r.obstacle = obstacle
			continue
		}
		if found := r.bestReading(plain); found != nil && (best == nil || found.isBetter(best)) {
			best = found
		}
	}
	// With β not stated, a run that is not plain descent is not wrong; it is waiting for β.
	if best == nil || r.obstacle != "" && best.trial.Faulty > best.trial.Accepted {
		if r.obstacle == "" {
			r.obstacle = choice.AskFor(m.Problem, problems.ChooseStart)
		}
		return
	}
	r.obstacle, r.reading = "", *best
}

// judge marks a run that has been read.
func (r *run) judge() {
	if r.obstacle != "" {
		return
	}
	if r.finish(r.reading); r.result != nil {
		r.tryOwnEta()
	}
}

// finish names the mistakes under each convention that could still score more, and keeps the best.
func (r *run) finish(best reading) {
	const cheapRows = 120
	m, first := r.marker, best.convention
	if best.trial.Rows < len(best.work.Rows) {
		whole := r.try(best, first, false)
		if whole == nil {
			return
		}
		best = *whole
	}
	r.reading, r.result = best, best.trial.Finish()
	for _, convention := range r.conventions(best.plan, best.reference.Table, best.plain) {
		// Another convention that is no closer has at least one thing wrong too.
		if convention == first || r.result.Score.Lost() <= min(m.Marking.Slip, m.Marking.Notation)+1e-9 && !r.result.Score.Capped {
			continue
		}
		other := r.try(best, convention, true)
		if other != nil && other.trial.Rows < len(best.work.Rows) {
			if len(best.work.Rows) > cheapRows && 2*other.trial.Faulty*len(best.work.Rows) > 3*best.trial.Faulty*other.trial.Rows {
				continue
			}
			other = r.try(best, convention, false)
		}
		if other == nil {
			continue
		}
		result := other.trial.Finish()
		if result.IsBetter(r.result) {
			r.reading, r.result = *other, result
		}
	}
}

// tryOwnEta marks again where η was the student's to choose, was not stated, and is plainly not the default.
func (r *run) tryOwnEta() {
	for _, cause := range r.result.Causes {
		if cause.Mistake == nil || cause.Mistake.ID != follow.WrongEta || len(cause.Marks) < 2 || r.chosen.Has(problems.ChooseEta) || !r.marker.Leaves(problems.ChooseEta) {
			continue
		}
		before, result := r.reading, r.result
		// The rows were lined up under the wrong η, so that is done again too.
		r.chosen.Eta = cause.Eta
		if own := r.bestReading(r.plain); own != nil {
			r.finish(*own)
		}
		r.chosen.Eta = number.Number{}
		if r.result.Score.Value() < result.Score.Value() {
			r.reading, r.result = before, result
		}
		return
	}
}
