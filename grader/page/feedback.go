package page

import (
	"slices"

	"stepcheck/grader/report"
	"stepcheck/problems"
)

type feedback struct {
	*report.Report
	Student string
}

// part is a line of the table of marks. The lines add up to the score.
type part struct {
	Title, Summary, Comment string
	// Section is set for a problem that is shown below. Any other line is itself where a link to its item leads.
	Section, Anchor problems.ID
}

// Parts is nil where the score says it all.
func (f feedback) Parts() []part {
	if f.Refused && f.Review != nil && f.Points == 0 && !f.hasPersonsMarks() {
		return nil
	}
	var parts []part
	if slices.ContainsFunc(f.Problems, func(p report.Problem) bool { return p.InTotal }) {
		summary := report.Marks(f.Points) + " of " + report.Marks(f.MaxPoints) + ", from your marker"
		parts = append(parts, part{Title: "All the problems together", Summary: summary})
	}
	for i := range f.Problems {
		switch p := &f.Problems[i]; {
		case p.InTotal:
		case f.hasSection(p):
			parts = append(parts, part{Title: p.Title, Summary: p.Summary(), Section: p.ID})
		default:
			parts = append(parts, part{Title: p.Title, Summary: p.Summary(), Anchor: p.ID})
		}
	}
	for _, item := range f.ForPerson {
		line := part{Title: item.Title, Summary: item.Summary(), Anchor: item.ID}
		if item.Override != nil {
			line.Comment = item.Override.Comment
		}
		parts = append(parts, line)
	}
	if len(parts) == 1 {
		return nil
	}
	return parts
}

// Unlisted has the items with neither a line nor a section. A link to one leads to the score.
func (f feedback) Unlisted() []problems.ID {
	var ids []problems.ID
	for i := range f.Problems {
		if p := &f.Problems[i]; !f.hasSection(p) {
			ids = append(ids, p.ID)
		}
	}
	for _, item := range f.ForPerson {
		ids = append(ids, item.ID)
	}
	parts := f.Parts()
	return slices.DeleteFunc(ids, func(id problems.ID) bool {
		return slices.ContainsFunc(parts, func(line part) bool { return line.Anchor == id })
	})
}

func (f feedback) hasPersonsMarks() bool {
	given, worth := f.PersonPoints()
	return given > 0 || worth > f.PendingPoints
}

func (f feedback) hasSection(p *report.Problem) bool {
	isAlone := len(f.Problems) == 1 && !f.Refused && !p.InTotal
	return p.Attempted || p.Override != nil || isAlone
}

// Sections has the problems that there is something to say about.
func (f feedback) Sections() []*report.Problem {
	var shown []*report.Problem
	for i := range f.Problems {
		if p := &f.Problems[i]; f.hasSection(p) {
			shown = append(shown, p)
		}
	}
	return shown
}

// meaning explains a verdict in the legend.
func meaning(verdict report.Verdict) string {
	switch verdict {
	case report.Carried:
		return "right from your own earlier numbers"
	case report.Imprecise:
		return "not precise enough"
	case report.Unchecked:
		return "left to a person"
	}
	return string(verdict)
}

var feedbackPage = New[feedback](files)

// Feedback writes a report as a page. student may be empty.
func Feedback(r *report.Report, student string) ([]byte, error) {
	return feedbackPage.Render("feedback", feedback{Report: r, Student: student})
}
