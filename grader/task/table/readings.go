package table

import (
	"slices"

	"stepcheck/grader/follow"
	"stepcheck/grader/layout"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// kinds says whether the run is plain descent: yes, no, or either.
func (r *run) kinds() []bool {
	switch label, _ := r.scope.Find(layout.TopicTrack); {
	case r.marker.Cover != problems.CoverMomentum:
		return []bool{false}
	case r.track.Track != layout.AnyTrack:
		return []bool{r.track.Track == layout.Plain}
	case layout.TrackIn(label.Value.Text) == layout.WithMomentum && !r.chosen.Beta.IsZero():
		return []bool{false, true}
	}
	return []bool{true, false}
}

// shape returns the problem's columns, which do not depend on the student's numbers.
func (r *run) shape(plain bool) *follow.Reference {
	m := r.marker
	choices := problems.Choices{Case: r.chosen.Case, Objective: r.chosen.Objective}
	if !m.Base.PerPoint() {
		choices.Steps = 1
	}
	return m.reference(choices, 0, plain)
}

func (r *run) bestReading(plain bool) *reading {
	m, shape := r.marker, r.shape(plain)
	var best *reading
	for _, p := range m.plans(r.grid, r.track, shape.Table, r.rows) {
		for _, choices := range r.starts(p, shape.Table) {
			a := &aligner{grid: r.grid, rows: r.rows, plan: p, table: shape.Table}
			var alignments []alignment
			if shape.Table.PerPoint() {
				alignments = a.alignPoints(func(row, column int) float64 { return shape.Key(row, column).Float64() })
			} else {
				alignments = a.alignSteps(m.Leaves(problems.ChooseStart) && !slices.EqualFunc(choices.Start, r.chosen.Start, number.Number.Equal))
			}
			for _, al := range alignments {
				candidate := reading{plan: p, alignment: al, choices: choices, plain: plain, work: a.work(al, r.required(shape.Table), m.Require)}
				candidate.isLate = opensLate(candidate.work, shape.Table, choices.Or(m.Defaults()).Start)
				candidate.work.OwnStart, candidate.work.Budget = m.Leaves(problems.ChooseStart), r.budget
				for _, convention := range r.conventions(p, shape.Table, plain) {
					tried := r.try(candidate, convention, true)
					if tried != nil && (best == nil || tried.isBetter(best)) {
						best = tried
					}
					if best != nil && best.trial.Faulty == 0 && best.trial.Accepted > 0 && !slices.Contains(best.alignment.rows, skipped) {
						return best
					}
				}
			}
		}
	}
	return best
}

// opensLate reports whether work takes the start itself for a step.
func opensLate(work follow.Work, t *reference.Table, start []number.Number) bool {
	if t.PerPoint() {
		return false
	}
	weights := t.With(reference.RoleWeight)
	first := slices.IndexFunc(work.Rows, func(row follow.Row) bool { return row.Cells[weights[0]] != nil && row.Cells[weights[0]].IsNumber() })
	return first >= 0 && work.Rows[first].Index > 0 && !slices.ContainsFunc(weights, func(at int) bool {
		entry := work.Rows[first].Cells[at]
		return entry == nil || entry.Number != start[t.Columns[at].Index].Wide()
	})
}

// required is the last row that the table must reach.
func (r *run) required(shape *reference.Table) int {
	m := r.marker
	if m.Leaves(problems.ChooseSteps) && !shape.PerPoint() {
		return m.Settings.Steps
	}
	return m.Defaults().Steps * shape.RowsPerPass()
}

// starts lists the choices with each start that the student may mean: the one stated, and that in the first row.
func (r *run) starts(p plan, table *reference.Table) []problems.Choices {
	stated := r.chosen.Choices
	if !r.marker.Leaves(problems.ChooseStart) || r.marker.Settings.Has(problems.ChooseStart) {
		return []problems.Choices{stated}
	}
	var options []problems.Choices
	if stated.Has(problems.ChooseStart) || slices.Contains(r.marker.Assume, problems.ChooseStart) {
		options = append(options, stated)
	}
	first := stated
	first.Start = nil
	for _, at := range table.With(reference.RoleWeight) {
		if field := p.weightField(at); field >= 0 && r.rows[0].entries[field].IsNumber() && (p.old[at] >= 0 || table.PerPoint()) {
			first.Start = append(first.Start, r.rows[0].entries[field].Number.Number())
		}
	}
	isRowZero := slices.ContainsFunc(r.grid.fieldsWhere(layout.OfKind(layout.Counter)), func(field int) bool {
		n, ok := whole(r.rows[0].entries[field])
		return ok && n == 0
	})
	_, isLabelled := r.chosen.Labels[problems.ChooseStart]
	if len(first.Start) == len(table.Weights) && (options == nil || isRowZero && (isLabelled || !stated.Has(problems.ChooseStart)) && !slices.EqualFunc(first.Start, stated.Start, number.Number.Equal)) {
		options = append(options, first)
	}
	return options
}

// conventions leaves out those that differ only in columns which the student does not show.
func (r *run) conventions(p plan, table *reference.Table, plain bool) []int {
	var picked []int
	for i, c := range r.marker.Accepted {
		isTwin := slices.ContainsFunc(picked, func(k int) bool {
			other := r.marker.Accepted[k]
			sameWorking := c.Momentum == other.Momentum || plain || c.Momentum.Form == other.Momentum.Form && !p.shows(table, reference.RoleVelocity) &&
				(c.Momentum.GradientAhead == other.Momentum.GradientAhead || !p.shows(table, reference.RoleGradient))
			return c.Cost == other.Cost && sameWorking && (c.FlipError == other.FlipError || !p.shows(table, reference.RoleResidual))
		})
		if !isTwin {
			picked = append(picked, i)
		}
	}
	return picked
}

// try follows a reading through under a convention. The first rows are enough to choose by.
func (r *run) try(candidate reading, convention int, briefly bool) *reading {
	const briefRows, briefSteps, leastRows = 40, 200, 3
	m, work := r.marker, candidate.work
	if len(work.Rows) == 0 {
		return nil
	}
	if briefly {
		rows := min(briefRows, len(work.Rows))
		for rows > leastRows && work.Rows[rows-1].Index > briefSteps {
			rows--
		}
		work = work.Head(rows)
	}
	candidate.convention = convention
	if !m.Base.PerPoint() {
		candidate.choices.Steps = max(1, candidate.work.Rows[len(candidate.work.Rows)-1].Index)
		sized := *r.shape(candidate.plain).Table
		sized.Steps = candidate.choices.Steps
		if err := sized.CheckSize(); err != nil {
			r.obstacle = err.Error()
			return nil
		}
		sized.Steps = max(1, work.Rows[len(work.Rows)-1].Index)
		candidate.choices.Steps = sized.Steps
		r.budget.Spend(sized.Work())
	}
	if r.budget.IsSpent() {
		return nil
	}
	candidate.reference = m.reference(candidate.choices, convention, candidate.plain)
	candidate.trial = candidate.reference.Try(work, m.Marking)
	return &candidate
}
