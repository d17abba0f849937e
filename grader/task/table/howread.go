package table

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/problems"
	"stepcheck/reference"
)

// howRead says how the rows were lined up, where that is not simply one by one.
func (r *run) howRead() []string {
	var lines []string
	if described := r.chosen.Describe(r.choices.Or(r.marker.Defaults())); described != "" {
		lines = append(lines, described)
	}
	t, used := r.reference.Table, 0
	for _, index := range r.alignment.rows {
		if index != skipped && (!t.PerPoint() || index <= t.LastRow()+r.alignment.stride*btoi(!r.plan.shows(t, reference.RoleWeight))) {
			used++
		}
	}
	if r.alignment.stride > 1 {
		lines = append(lines, "Each row was read as a whole pass.")
	}
	for _, at := range t.With(r.plan.lagging...) {
		lines = append(lines, t.Columns[at].Label+" was read as taken before its row's step.")
	}
	if left := len(r.rows) - used; left > 0 {
		lines = append(lines, fmt.Sprintf("Not marked: %s past the end of the problem or out of order.", report.Count(left, "row")))
	}
	return lines
}

// meaningOf says what a column was taken as by any run.
func meaningOf(c layout.Column, g *grid, runs []*run) string {
	var meanings []string
	for i, f := range g.fields {
		if f.Pos != c.Pos {
			continue
		}
		meaning := map[layout.Kind]string{layout.Counter: "count", layout.Claim: "regime", layout.Method: "method", layout.Choice: string(f.Choice)}[f.Kind]
		for _, r := range runs {
			if r.result == nil {
				continue
			}
			t := r.reference.Table
			if at := slices.Index(r.plan.fields, i); at >= 0 {
				if meaning = t.Columns[at].Label; f.Is(reference.RoleWeight) && !t.PerPoint() {
					meaning = "next " + meaning
				}
			} else if at := slices.Index(r.plan.old, i); at >= 0 {
				if meaning = string(t.Columns[at].Name); t.PerPoint() {
					meaning = "old " + meaning
				}
			} else {
				continue
			}
			if r.marker.Cover == problems.CoverMomentum {
				meaning += " in " + string(trackRun(r.plain))
			}
		}
		if meaning != "" {
			meanings = append(meanings, meaning)
		}
	}
	return strings.Join(meanings, " and ")
}
