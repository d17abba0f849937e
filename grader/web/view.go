package web

import (
	"slices"

	"stepcheck/grader/figure"
	"stepcheck/grader/report"
)

// reportView is what marks.html draws. The tables are not in it: their verdicts go on the draft itself.
type reportView struct {
	*report.Report
	work *work
}

// problemView is one problem of a reportView.
type problemView struct {
	report.Problem
	// Draft is where its work is typed.
	Draft offerID
	work  *work
}

// findingView is a finding, with the way to its cell.
type findingView struct {
	report.Finding
	Location string
	Target   *target
}

// IsSet reports whether a whole set was picked.
func (v reportView) IsSet() bool { return v.work.picked.form == nil }

// Parts returns every problem, attempted or not.
func (v reportView) Parts() []problemView {
	parts := make([]problemView, len(v.Problems))
	for i, p := range v.Problems {
		parts[i] = problemView{Problem: p, Draft: v.work.picked.id, work: v.work}
		if own := v.work.picked.part(p.ID); own != nil {
			parts[i].Draft = own.id
		}
	}
	return parts
}

// Done counts the problems that have full marks.
func (v reportView) Done() int {
	return len(filter(v.Problems, func(p report.Problem) bool { return p.Score >= 1 }))
}

// first returns the earliest wrong cell, or failing that any cell that needs attention.
func (v reportView) first() *target {
	var findings []findingView
	for _, p := range v.Parts() {
		findings = append(findings, filter(p.Listed(), func(f findingView) bool { return f.Target != nil })...)
	}
	if len(findings) == 0 {
		return nil
	}
	wrong := slices.IndexFunc(findings, func(f findingView) bool { return f.Verdict == report.Wrong })
	return findings[max(0, wrong)].Target
}

// Progress says in a word or two how far the problem has got.
func (p problemView) Progress() string {
	switch {
	case p.Score >= 1:
		return "✓ Done"
	case p.Attempted:
		return "Begun"
	}
	return "To do"
}

// Listed returns the findings that are spelled out.
func (p problemView) Listed() []findingView {
	const most = 50
	var listed []findingView
	for _, f := range p.Findings[:min(len(p.Findings), most)] {
		listed = append(listed, findingView{Finding: f, Location: p.Where(f.Place), Target: p.work.targetOf(f.Place)})
	}
	return listed
}

// Figures draws each of the student's runs.
func (p problemView) Figures() []figure.Figure {
	var figures []figure.Figure
	for _, table := range p.Tables {
		figures = append(figures, figure.Student(table.Runs)...)
	}
	return figures
}
