package class

import (
	"cmp"
	"slices"

	"stepcheck/grader/report"
	"stepcheck/problems"
)

// fault is what the class page needs of a finding.
type fault struct {
	name string
	// label and written are set for a wrong answer.
	label, written string
}

func (part *Part) addFaults(p report.Problem) {
	for _, f := range p.Findings {
		if f.Spot != nil && part.firstSlip == nil {
			part.firstSlip = f.Spot
		}
		if f.Verdict.NeedsPerson() {
			continue
		}
		own := fault{name: plainName(f)}
		if f.Verdict == report.Wrong {
			own.label = f.Label
			own.written = f.Written
		}
		part.faults = append(part.faults, own)
	}
}

// plainName says what kind of mistake a finding is, in words that are the same for everyone who makes it.
func plainName(f report.Finding) string {
	switch {
	case f.Title != "":
		return f.Title
	case f.Verdict == report.Missing:
		return "Some of the work is missing"
	case f.Verdict == report.Imprecise:
		return "Too few digits, or too vague"
	case f.Spot != nil && f.Spot.ColumnLabel != "":
		return "A slip in " + f.Spot.ColumnLabel
	}
	return "A wrong answer for " + f.Label
}

// Group is the students who have something in common in one problem.
type Group struct {
	Problem  problems.ID
	What     string
	Students []Link
}

// Link leads to a student's feedback, at one item. It has no target where there is no feedback.
type Link struct{ Label, Target string }

// Mistakes has every mistake that anyone made, the commonest first.
func (o *Outcome) Mistakes() []Group {
	return o.groupBy(1, func(f fault) string { return f.name })
}

// SameAnswers has the wrong answers that several students gave.
func (o *Outcome) SameAnswers() []Group {
	return o.groupBy(2, func(f fault) string {
		if f.written == "" {
			return ""
		}
		return f.label + ": " + f.written
	})
}

func (o *Outcome) groupBy(least int, what func(fault) string) []Group {
	var groups []Group
	for i, p := range o.Set.Problems {
		students := map[string][]Link{}
		for _, r := range o.Results {
			if r.PointsFor(p.ID) == p.Marks { // a person may have overruled the findings
				continue
			}
			var seen []string
			for _, f := range r.Parts[i].faults {
				if text := what(f); text != "" && !slices.Contains(seen, text) {
					seen = append(seen, text)
					students[text] = append(students[text], r.Link(p.ID))
				}
			}
		}
		for text, links := range students {
			if len(links) >= least {
				groups = append(groups, Group{Problem: p.ID, What: text, Students: links})
			}
		}
	}
	slices.SortFunc(groups, func(a, b Group) int {
		return cmp.Or(len(b.Students)-len(a.Students), cmp.Compare(a.Problem, b.Problem), cmp.Compare(a.What, b.What))
	})
	return groups
}
