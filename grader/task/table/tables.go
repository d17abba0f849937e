package table

import (
	"slices"
	"sync"

	"stepcheck/grader/layout"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// isTableHeader wants the weights, or at least two columns of a worksheet's working.
func (m *marker) isTableHeader(columns []layout.Column) bool {
	weights := layout.Fields(columns, hasRole(reference.RoleWeight))
	working := layout.Fields(columns, func(f layout.Meaning) bool { return f.IsWorked() && !f.Is(reference.RoleWeight) && !f.Doubtful })
	isLabelled := len(layout.Fields(columns, func(f layout.Meaning) bool { return f.Kind == layout.Counter || f.Is(reference.RoleGiven) })) > 0
	if len(weights) == 0 {
		return m.Base.PerPoint() && len(working) > 1 && len(layout.Fields(columns, hasRole(reference.RoleGradient))) > 0
	}
	const mostAlike = 6 // more is a column of words, seen from the side
	if len(layout.Fields(columns, func(f layout.Meaning) bool { return f == weights[0].Meaning })) > mostAlike {
		return false
	}
	isPointwise := layout.Fields(columns, hasRole(reference.RolePred)) != nil
	return len(weights) >= len(m.Base.Weights) || isLabelled && len(weights) > 1 && !isPointwise || m.Base.PerPoint() && (isLabelled || len(working) > 0)
}

// Costs against a submission's budget.
const costOfReading, costOfRun = 16, 5000

func (m *marker) Find(s *task.Submission) []*task.Piece {
	var grids []*grid
	var regions []task.Region
	for _, v := range s.Views {
		for _, block := range m.Lexicon.Blocks(v, m.isTableHeader) {
			if m.Base.PerPoint() && len(m.Choose) == 0 { // what is further down cannot be part of it
				block.Body = block.Body[:min(len(block.Body), 100+3*m.Defaults().Steps*len(m.Base.Data))]
			}
			if size := len(block.Body) * len(block.Columns); !s.Budget.Spend(costOfReading * size) {
				return nil
			}
			g := newGrid(block)
			if !m.isTable(g) {
				continue
			}
			// A column of words, seen from the side, must not hide the labels above it.
			if !v.Sideways || !slices.ContainsFunc(grids, func(upright *grid) bool { return !upright.Sideways && upright.Overlaps(g.Region) }) {
				regions = append(regions, g.Region)
			}
			grids = append(grids, g)
		}
	}
	labels := m.labelsAround(s, regions)
	var pieces []*task.Piece
	for i, g := range grids {
		if s.Budget.IsSpent() {
			break
		}
		// A table with its header written again is tried whole, before each part alone.
		parts := []*grid{g}
		for _, next := range grids[i+1:] {
			if m.continues(parts, next) {
				parts = append(parts, next)
			}
		}
		if len(parts) > 1 {
			pieces = append(pieces, m.tablePiece(parts, labels))
		}
		pieces = append(pieces, m.tablePiece(parts[:1], labels))
	}
	return slices.DeleteFunc(pieces, func(p *task.Piece) bool { return p == nil })
}

// isTable leaves out a header with nothing under it, and a block that only lists the starting weights.
func (m *marker) isTable(g *grid) bool {
	if weights := g.fieldsWhere(hasRole(reference.RoleWeight)); weights != nil && g.fields[weights[0]].Parts > 1 &&
		!slices.ContainsFunc(g.rows, func(row gridRow) bool { return row.entries[weights[0]].IsNumber() }) {
		return false // a "w" over single numbers is not several weights
	}
	if !m.HasCases() && g.fieldsWhere(layout.OfChoice(problems.ChooseCase)) != nil && g.fieldsWhere(hasRole(reference.RoleGiven)) == nil && m.Base.Model != nil {
		return false // another problem's cases
	}
	if len(g.rows) != 1 {
		return len(g.rows) > 0
	}
	hasCounter := len(g.fieldsWhere(layout.OfKind(layout.Counter))) > 0
	return hasCounter || !m.Leaves(problems.ChooseStart) && slices.ContainsFunc(g.fieldsWhere(layout.Meaning.IsWorked), func(i int) bool {
		e := g.rows[0].entries[i]
		return e.IsNumber() && !slices.ContainsFunc(m.Base.Start, func(start number.Number) bool { return start.Wide() == e.Number })
	})
}

// continues reports whether next goes on from where the parts so far stop.
func (m *marker) continues(parts []*grid, next *grid) bool {
	last, rows := parts[len(parts)-1], 0
	for _, part := range parts {
		rows += len(part.rows)
	}
	sameFields := slices.EqualFunc(last.fields, next.fields, func(a, b layout.Field) bool { return a.Meaning == b.Meaning })
	if !sameFields || next.Sideways != last.Sideways || next.Book != last.Book && !m.Base.PerPoint() {
		return false
	}
	rises := !m.Base.PerPoint()
	counters := last.fieldsWhere(layout.OfKind(layout.Counter))
	if len(counters) > 0 {
		before, _ := whole(last.rows[len(last.rows)-1].entries[counters[0]])
		after, _ := whole(next.rows[0].entries[counters[0]])
		rises = after > before && (m.Base.PerPoint() || after > 1)
	}
	if !m.Base.PerPoint() {
		return rises && len(counters) > 0 && next.Sheet == last.Sheet
	}
	room := m.Defaults().Steps*len(m.Base.Data) - rows
	return room > 0 && len(next.rows) <= room+1 && (rises || rows%len(m.Base.Data) <= 1) && m.pointsIn(next) >= 0
}

// pointsIn counts the rows that hold one of the training points, less those that hold another point.
func (m *marker) pointsIn(g *grid) int {
	givens, count := g.fieldsWhere(hasRole(reference.RoleGiven)), 0
	const rowsLookedAt = 20
	for _, row := range g.rows[:min(rowsLookedAt, len(g.rows))] {
		numbers := slices.DeleteFunc(slices.Clone(givens), func(i int) bool { return !row.entries[i].IsNumber() })
		isPoint := slices.ContainsFunc(m.Base.Data, func(p reference.Point) bool {
			return !slices.ContainsFunc(numbers, func(i int) bool { return !row.entries[i].Interval(m.Least()).Contains(p[g.fields[i].Index].Wide()) })
		})
		if len(numbers) > 0 && isPoint {
			count++
		} else if len(numbers) > 0 {
			count--
		}
	}
	return count
}

// tablePiece judges every run in a table that may be in several parts.
func (m *marker) tablePiece(parts []*grid, labels *labelled) *task.Piece {
	p := &task.Piece{Problem: m.Problem}
	var rows []gridRow
	for k, part := range parts {
		p.Regions, p.Points = append(p.Regions, part.Region), p.Points+m.pointsIn(part)
		for _, row := range part.rows {
			if k > 0 {
				row.entries = slices.Clone(row.entries)
				for i := range row.entries {
					row.entries[i].Piece = k
				}
			}
			rows = append(rows, row)
		}
	}
	if len(m.Choose) == 0 {
		p.Slots = []task.Slot{theTable}
	}
	runs := m.runsIn(parts[0], rows, labels)
	if len(runs) == 0 {
		return nil
	}
	addEvidence(p, runs)
	p.Tentative = len(rows) == 1 && len(parts[0].fieldsWhere(layout.OfKind(layout.Counter))) == 0
	judge := sync.OnceFunc(func() {
		for _, r := range runs {
			r.judge()
		}
	})
	p.Write = func(s *task.Marks) {
		judge()
		(&sheetOfMarks{s, m}).writeRuns(parts, runs)
	}
	p.Final = func() (ending task.Ending) {
		judge()
		for _, r := range runs {
			if r.result != nil {
				ending = task.Ending{Weights: r.result.Final(r.reference.Table), Slipped: len(r.result.Causes) > 0}
			}
		}
		return ending
	}
	return p
}

// addEvidence sums up the trials of a table's runs.
func addEvidence(p *task.Piece, runs []*run) {
	if !slices.ContainsFunc(runs, func(r *run) bool { return r.obstacle == "" }) {
		p.Obstacle = runs[0].obstacle
	}
	for _, r := range runs {
		p.Named += len(r.chosen.Labels) + min(1, int(r.track.Track))
		if r.obstacle != "" {
			continue
		}
		p.Size, p.Fitting = p.Size+r.trial.Accepted+r.trial.Faulty, p.Fitting+r.trial.Accepted
		p.Named += len(r.track.fields)*btoi(!r.plan.foreign && !r.lacksWeights()) - btoi(r.plan.borrowed)
		p.Anchored = p.Anchored || r.trial.Accepted > max(1, r.trial.Faulty)
		if label, found := r.scope.Find(layout.TopicRegime); found {
			p.Beside = append(p.Beside, choice.PlaceOf(label))
		}
	}
}

func (r *run) lacksWeights() bool {
	return slices.ContainsFunc(r.reference.Table.With(reference.RoleWeight), func(at int) bool { return r.plan.weightField(at) < 0 })
}
