package class

import (
	"fmt"
	"slices"

	"stepcheck/grader"
	"stepcheck/grader/intake"
	"stepcheck/grader/report"
)

// weighAttempts asks for a person where the rule that the latest attempt counts may not be what the student meant.
func (w *Work) weighAttempts(g *grader.Grader, student intake.Student, r *report.Report) {
	switch {
	case student.IsOrderUnknown:
		w.doubtWhole(student.Attempt)
	case student.Earlier != nil && !r.NeedsPerson() && isAllFrom(r, student.Earlier):
		w.doubtWhole("The latest upload answers nothing, so an earlier one was marked.")
	}
	replaced := slices.Clone(student.Superseded)
	for _, file := range student.Files {
		if slices.Contains(student.Earlier, file.Name) {
			replaced = append(replaced, file)
		}
	}
	if replaced == nil || !slices.ContainsFunc(r.Problems, mayBeElsewhere) {
		return
	}
	earlier := check(g, intake.Student{Files: replaced}, nil)
	if earlier.failure != nil {
		return
	}
	for i, now := range r.Problems {
		before := earlier.report.Problems[i]
		isLeftBehind := before.Points > now.Points || before.Attempted && !now.Attempted
		if !mayBeElsewhere(now) || !isLeftBehind {
			continue
		}
		reason := "%s is only in an earlier attempt, where it would earn %s."
		if now.Attempted {
			reason = "%s is more complete in an earlier attempt, where it would earn %s."
		}
		doubt := Doubt{Reason: fmt.Sprintf(reason, now.ID, report.Marks(before.Points))}
		w.Parts[i].Doubts = append(w.Parts[i].Doubts, doubt)
	}
}

func mayBeElsewhere(p report.Problem) bool { return p.LosesToAbsence() || p.Points == 0 }

func isAllFrom(r *report.Report, files []string) bool {
	for _, p := range r.Problems {
		for _, cell := range p.Cells {
			if cell.Verdict != report.Missing && !slices.Contains(files, cell.File) {
				return false
			}
		}
	}
	return true
}
