package grader

import (
	"slices"

	"stepcheck/grader/follow"
	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/written"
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
	scope  scope
	chosen chosen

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
	convention int
	work       follow.Work
	reference  *follow.Reference
	trial      follow.Trial
}

// isBetter prefers the reading under which more cells follow. A doubtful column must also do more good than harm.
func (r *reading) isBetter(other *reading) bool {
	a, b := r.trial, other.trial
	if r.plan.doubtful != other.plan.doubtful {
		return a.Accepted-a.Faulty > b.Accepted-b.Faulty
	}
	return a.Accepted > b.Accepted || a.Accepted == b.Accepted && a.Accepted > 0 && a.Faulty < b.Faulty
}

func (m *marker) descent(choices problems.Choices, convention int, plain bool) reference.Descent {
	d := m.Descent(choices, m.conventions[convention])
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
	return m.references.Get(solving{key(choices), convention, plain}, solve)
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
		if lacking := m.lacking(r.chosen.Choices, needless...); len(lacking) > 0 || len(r.chosen.faults) > 0 {
			r.obstacle = m.askFor(lacking, r.chosen.faults)
			continue
		}
		if found := r.bestReading(plain); found != nil && (best == nil || found.isBetter(best)) {
			best = found
		}
	}
	// With β not stated, a run that is not plain descent is not wrong; it is waiting for β.
	if best == nil || r.obstacle != "" && best.trial.Faulty > best.trial.Accepted {
		if r.obstacle == "" {
			r.obstacle = m.askFor([]problems.Choice{problems.ChooseStart}, nil)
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

// kinds says whether the run is plain descent: yes, no, or either.
func (r *run) kinds() []bool {
	switch label, _ := r.scope.find(layout.TopicTrack); {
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
				candidate.work.OwnStart = m.Leaves(problems.ChooseStart)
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
	_, isLabelled := r.chosen.labels[problems.ChooseStart]
	if len(first.Start) == len(table.Weights) && (options == nil || isRowZero && (isLabelled || !stated.Has(problems.ChooseStart)) && !slices.EqualFunc(first.Start, stated.Start, number.Number.Equal)) {
		options = append(options, first)
	}
	return options
}

// conventions leaves out those that differ only in columns which the student does not show.
func (r *run) conventions(p plan, table *reference.Table, plain bool) []int {
	var picked []int
	for i, c := range r.marker.conventions {
		isTwin := slices.ContainsFunc(picked, func(k int) bool {
			other := r.marker.conventions[k]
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
		if candidate.choices.Steps = sized.Steps; !r.scope.afford(sized.Work()) {
			r.obstacle = "the runs are too many and too long to check together; hand in fewer or shorter ones"
			return nil
		}
	}
	candidate.reference = m.reference(candidate.choices, convention, candidate.plain)
	candidate.trial = candidate.reference.Try(work, m.Marking)
	return &candidate
}

// finish names the mistakes under each convention that could still score more, and keeps the best.
func (r *run) finish(best reading) {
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
			if 2*other.trial.Faulty*len(best.work.Rows) > 3*best.trial.Faulty*other.trial.Rows {
				continue
			}
			other = r.try(best, convention, false)
		}
		if other == nil {
			continue
		}
		result := other.trial.Finish()
		if gain := result.Score.Value() - r.result.Score.Value(); gain > 1e-9 || gain > -1e-9 && result.Score.Lost() < r.result.Score.Lost()-1e-9 {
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

// sense counts the cells that are right, or wrong in a way that has a name. Until the run is judged, all may be.
func (r *run) sense() (size, sense int) {
	if r.result == nil {
		for _, row := range r.work.Rows {
			for at, entry := range row.Cells {
				size += btoi(entry != nil && entry.Kind != written.Blank && r.reference.Table.Columns[at].Role != reference.RoleGiven)
			}
		}
		return size, size
	}
	for _, mark := range r.result.Marks {
		if mark.Verdict != report.Missing && !mark.Echo && r.reference.Table.Columns[mark.Column].Role != reference.RoleGiven {
			size++
			if mark.Verdict.Accepted() || mark.Verdict == report.Imprecise || mark.Mistake != nil {
				sense++
			}
		}
	}
	return size, sense
}
