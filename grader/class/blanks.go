package class

import (
	"slices"
	"strings"

	"stepcheck/grader/intake"
	"stepcheck/grader/output"
	"stepcheck/grader/report"
	"stepcheck/problems"
	"stepcheck/reference/lazy"
)

// blankOverrides has a row for each thing that waits for a person, the most urgent first.
// A row is for the total only where the student has no marks that it could take away.
func (o *Outcome) blankOverrides() []byte {
	rows := [][]string{{"student", "item", "points", "comment", "out of", "so far", "name", "what to look at"}}
	items := Items(o.Set)
	guarded := o.guardedIDs()
	add := func(r Result, item problems.Item, soFar, reason string) {
		outOf := report.Marks(item.Marks)
		rows = append(rows, []string{guarded(r.ID), string(item.ID), "", "", outOf, soFar, r.Name, reason})
	}
	for _, r := range o.Reviews() {
		if r.hasNothingMarked() {
			add(r, items[len(items)-1], "0", r.Reason())
			continue
		}
		for _, item := range items {
			if reason := r.Reason(item.ID); reason != "" {
				add(r, item, report.Marks(r.PointsFor(item.ID)), reason)
			}
		}
	}
	for _, r := range o.Results {
		for _, item := range r.Pending {
			if r.Reasons(item.ID) == nil {
				add(r, item, "", item.Title)
			}
		}
	}
	return output.ForExcel(rows)
}

func (r Result) hasNothingMarked() bool {
	return !slices.ContainsFunc(r.Parts, func(p Part) bool {
		return p.Attempted || r.Given[p.ID] != nil || !r.IsOpen(p.ID)
	})
}

// changedByExcel matches ids that it would round, or take for a date or a power of ten.
var changedByExcel = lazy.Regexp(`^(?:\d{12,}|\d+[eE]\d+|\d+[-/.]\d+(?:[-/]\d+)?)$`)

// guardedIDs returns how to write an id so that it is the same student's after a spreadsheet has saved it.
func (o *Outcome) guardedIDs() func(intake.StudentID) string {
	withoutZeros := map[string]int{}
	for _, r := range o.Results {
		withoutZeros[strings.TrimLeft(string(r.ID), "0")]++
	}
	return func(id intake.StudentID) string {
		if withoutZeros[strings.TrimLeft(string(id), "0")] > 1 || changedByExcel().MatchString(string(id)) {
			return idGuard + string(id)
		}
		return string(id)
	}
}
