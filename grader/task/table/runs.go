package table

import (
	"slices"
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

func (m *marker) runsIn(g *grid, rows []gridRow, labels *labelled) []*run {
	var runs []*run
	stretches, tracks := m.stretches(g, rows), m.tracks(g)
	if len(stretches) > max(4, len(rows)*3/4) {
		stretches = interleaved(g, rows)
	}
	for _, stretch := range stretches {
		if !labels.budget.Spend(len(tracks) * (costOfRun + len(rows))) {
			break
		}
		var start []number.Number
		for _, t := range tracks {
			r := &run{marker: m, grid: g, rows: stretch, track: t, scope: labels.Around(g.Region), budget: labels.budget}
			if len(m.Choose) > 0 && !slices.ContainsFunc(t.fields, func(i int) bool { return isFilled(stretch, i) }) {
				continue
			}
			r.narrowScope(len(stretches) > 1, len(tracks) > 1)
			r.chosen = r.scope.Choices(t.Track)
			if m.Cover == problems.CoverMomentum && start != nil { // the two runs share a start
				r.chosen.Start = start
				delete(r.chosen.Labels, problems.ChooseStart)
			}
			r.read()
			start, runs = r.choices.Start, append(runs, r)
		}
	}
	return runs
}

// interleaved groups rows by their choices, as in a table of several runs that is sorted by t.
// It returns nil for a column that has a new value in most rows, which is no choice.
func interleaved(g *grid, rows []gridRow) [][]gridRow {
	var groups [][]gridRow
	choices, groupOf := g.fieldsWhere(layout.OfKind(layout.Choice)), map[string]int{}
	for _, row := range rows {
		texts := make([]string, len(choices))
		for i, field := range choices {
			texts[i] = row.entries[field].Text
		}
		key := strings.Join(texts, "|")
		if _, seen := groupOf[key]; !seen {
			groupOf[key], groups = len(groups), append(groups, nil)
		}
		groups[groupOf[key]] = append(groups[groupOf[key]], row)
	}
	const leastRows = 3
	if len(groups) < 2 || len(groups)*leastRows > len(rows) {
		return nil
	}
	return groups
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
	r.scope.Own = r.marker.Lexicon.LabelsIn(g.View, r.track.header)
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
			r.scope.Own = append(r.scope.Own, layout.Label{View: g.View, Topic: topic, Value: g.Cell(rows[at].line, f.Pos)})
		}
	}
	// Labels between two runs that share a header are inside the table, and so are looked for here.
	for _, line := range slices.Backward(g.asides) {
		if isStacked && line.Index < r.rows[0].line.Index {
			r.scope.Own = append(r.scope.Own, r.marker.Lexicon.Labels(g.Only(line), func(sheet.Address) bool { return false })...)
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
