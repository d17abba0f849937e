package grader

import (
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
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

func (m *marker) findTables(s *submission) []*piece {
	var grids []*grid
	var regions []region
	for _, v := range s.views {
		for _, block := range m.lexicon.Blocks(v, m.isTableHeader) {
			g := newGrid(block)
			if !m.isTable(g) {
				continue
			}
			// A column of words, seen from the side, must not hide the labels above it.
			if !v.Sideways || !slices.ContainsFunc(grids, func(upright *grid) bool { return !upright.Sideways && upright.overlaps(g.region) }) {
				regions = append(regions, g.region)
			}
			grids = append(grids, g)
		}
	}
	labels := m.labelsAround(s, regions)
	var pieces []*piece
	for i, g := range grids {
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
	return slices.DeleteFunc(pieces, func(p *piece) bool { return p == nil })
}

// isTable leaves out a header with nothing under it, and a block that only lists the starting weights.
func (m *marker) isTable(g *grid) bool {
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
			return !slices.ContainsFunc(numbers, func(i int) bool { return !row.entries[i].Interval(m.least()).Contains(p[g.fields[i].Index].Wide()) })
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
func (m *marker) tablePiece(parts []*grid, labels *labelled) *piece {
	p := &piece{marker: m}
	var rows []gridRow
	for k, part := range parts {
		p.regions, p.leaning = append(p.regions, part.region), p.leaning+0.5*float64(m.pointsIn(part))
		p.foreign = p.foreign || m.pointsIn(part) < 0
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
		p.slots = []slot{theTable}
	}
	p.isSlight = len(rows) == 1 && len(parts[0].fieldsWhere(layout.OfKind(layout.Counter))) == 0
	runs := m.runsIn(parts[0], rows, labels)
	if len(runs) == 0 {
		return nil
	}
	leaning := p.count(runs)
	p.leaning += leaning
	p.judge = func() {
		for _, r := range runs {
			r.judge()
		}
		p.leaning += p.count(runs) - leaning
	}
	p.write = func(s *sheetOfMarks) { s.writeRuns(parts, runs) }
	return p
}

// count sums up a table's runs, and returns the leaning that they add.
func (p *piece) count(runs []*run) (leaning float64) {
	p.size, p.sense, p.obstacle = 0, 0, ""
	if !slices.ContainsFunc(runs, func(r *run) bool { return r.obstacle == "" || r.result != nil }) {
		p.obstacle = runs[0].obstacle
	}
	for _, r := range runs {
		if r.obstacle != "" && r.result == nil {
			leaning += 0.3 * float64(len(r.chosen.labels)+min(1, int(r.track.Track)))
			continue
		}
		size, sense := r.sense()
		p.size, p.sense, p.foreign = p.size+size, p.sense+sense, p.foreign || r.plan.foreign
		leaning -= (0.5 + 0.3*float64(sense)) * float64(btoi(r.plan.foreign)+btoi(r.plan.borrowed)+btoi(r.lacksWeights()))
		if label, found := r.scope.find(layout.TopicRegime); found {
			p.statements = append(p.statements, placeOf(label))
		}
		if r.result != nil {
			p.final, p.slipped = r.result.Final(r.reference.Table), len(r.result.Causes) > 0
		}
	}
	return leaning
}

func (r *run) lacksWeights() bool {
	return slices.ContainsFunc(r.reference.Table.With(reference.RoleWeight), func(at int) bool { return r.plan.weightField(at) < 0 })
}

// maxRuns bounds the runs in one table.
const maxRuns = 200

func (m *marker) runsIn(g *grid, rows []gridRow, labels *labelled) []*run {
	var runs []*run
	stretches, tracks := m.stretches(g, rows), m.tracks(g)
	for _, stretch := range stretches[:min(len(stretches), maxRuns)] {
		var start []number.Number
		for _, t := range tracks {
			r := &run{marker: m, grid: g, rows: stretch, track: t, scope: scope{labelled: labels, region: g.region}}
			if len(m.Choose) > 0 && !slices.ContainsFunc(t.fields, func(i int) bool { return isFilled(stretch, i) }) {
				continue
			}
			r.narrowScope(len(stretches) > 1, len(tracks) > 1)
			r.chosen = r.scope.choices(t.Track)
			if m.Cover == problems.CoverMomentum && start != nil { // the two runs share a start
				r.chosen.Start = start
				delete(r.chosen.labels, problems.ChooseStart)
			}
			r.read()
			start, runs = r.choices.Start, append(runs, r)
		}
	}
	return runs
}

// narrowScope gives a run its own rows and columns, and the labels in them.
func (r *run) narrowScope(isStacked, isBeside bool) {
	g := r.grid
	from, to := [2]int{g.block.Top, g.block.First()}, [2]int{g.LineOf(g.To), g.block.Last()}
	if isStacked {
		if to[0] = r.rows[len(r.rows)-1].line.Index; r.rows[0].line.Index != g.rows[0].line.Index {
			from[0] = r.rows[0].line.Index
		}
	}
	if isBeside {
		from[1], to[1] = g.fields[slices.Min(r.track.fields)].Pos, g.fields[slices.Max(r.track.fields)].Pos
	}
	r.scope.Range = sheet.Range{}.Including(g.Address(from[0], from[1])).Including(g.Address(to[0], to[1]))
	r.scope.own = r.marker.lexicon.LabelsIn(g.View, r.track.header)
	for i, f := range g.fields {
		topic, rows := layout.TopicRegime, r.rows
		switch f.Kind {
		case layout.Claim:
		case layout.Method:
			topic = layout.TopicTrack
		case layout.Choice:
			// A choice that is written once holds until it is written again.
			earlier := slices.DeleteFunc(slices.Clone(g.rows), func(row gridRow) bool { return row.line.Index >= r.rows[0].line.Index })
			slices.Reverse(earlier)
			topic, rows = layout.Topic(f.Choice), slices.Concat(r.rows, earlier)
		default:
			continue
		}
		if at := slices.IndexFunc(rows, func(row gridRow) bool { return row.entries[i].Text != "" }); at >= 0 {
			r.scope.own = append(r.scope.own, layout.Label{View: g.View, Topic: topic, Value: g.Cell(rows[at].line, f.Pos)})
		}
	}
	// Labels between two runs that share a header are inside the table, and so are looked for here.
	for _, line := range slices.Backward(g.asides) {
		if isStacked && line.Index < r.rows[0].line.Index {
			r.scope.own = append(r.scope.own, r.marker.lexicon.Labels(g.Only(line), func(sheet.Address) bool { return false })...)
		}
	}
}

// stretches parts the rows wherever the count begins again or a choice changes.
func (m *marker) stretches(g *grid, rows []gridRow) [][]gridRow {
	if len(m.Choose) == 0 {
		return [][]gridRow{rows}
	}
	counters, choices := g.fieldsWhere(layout.OfKind(layout.Counter)), g.fieldsWhere(layout.OfKind(layout.Choice))
	var stretches [][]gridRow
	from, last, latest := 0, make([]int, len(g.fields)), make([]string, len(g.fields))
	for i, row := range rows {
		begins := false
		for _, field := range choices {
			if text := row.entries[field].Text; text != "" && row.entries[field].Kind != written.Blank {
				begins, latest[field] = begins || latest[field] != "" && latest[field] != text, text
			}
		}
		for _, field := range counters {
			if n, ok := whole(row.entries[field]); ok {
				begins, last[field] = begins || n <= 1 && n < last[field] && !m.Base.PerPoint(), n
			}
		}
		if begins && i > from {
			stretches, from = append(stretches, rows[from:i]), i
		}
	}
	return append(stretches, rows[from:])
}
