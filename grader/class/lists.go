package class

import (
	"fmt"
	"slices"

	"stepcheck/grader/handback"
	"stepcheck/grader/report"
)

// List is some students, under the reason that they are listed.
type List struct {
	Title string
	Names []string
}

// Lists says whose marks changed, and who is not in the gradebook's copy or in the zip.
func (o *Outcome) Lists() []List {
	lists := []List{
		{"Changed since the last run", o.Changes},
		{"A person's total is less than the problems' marks, which it replaces", o.loweredByTotal()},
		{"Decisions that are kept but not used, as the student or the item is gone", o.Unused},
	}
	for _, obstacle := range handback.Obstacles {
		list := List{Title: string(obstacle)}
		for _, r := range o.Results {
			if r.obstacle == obstacle {
				list.Names = append(list.Names, r.Label())
			}
		}
		lists = append(lists, list)
	}
	if g := o.Gradebook; g != nil {
		unmatched := "Gradebook: submissions that match nobody, or several"
		if g.LacksNames {
			unmatched += "; export it again with Last Name and First Name"
		}
		lists = append(lists,
			List{"Gradebook: did not submit, left alone", g.NotSubmitted},
			List{unmatched, g.Unmatched},
			List{"Gradebook: marks still pending, left alone", g.Pending},
			List{"Gradebook: excused, left alone", g.Excused},
			List{"Gradebook: not assigned this work, left alone", g.NotAssigned},
			List{"Gradebook: the grade is locked, left alone", g.Locked},
			List{"Gradebook: an earlier grade is replaced in the copy", g.Replaced},
			List{"Gradebook: a person's comment is kept", g.Commented})
	}
	return slices.DeleteFunc(lists, func(l List) bool { return len(l.Names) == 0 })
}

func (o *Outcome) loweredByTotal() []string {
	var lines []string
	for _, r := range o.Results {
		sum := 0.0
		for _, part := range r.Parts {
			sum += r.PointsFor(part.ID)
		}
		if r.Points < sum && report.Marks(r.Points) != report.Marks(sum) {
			lines = append(lines, fmt.Sprintf("%s: %s, not %s", r.Label(), report.Marks(r.Points), report.Marks(sum)))
		}
	}
	return lines
}
