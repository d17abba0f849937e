package class

import (
	"strings"

	"stepcheck/grader/alike"
)

// Likeness is some students, with the cells that they share side by side.
type Likeness struct {
	Students []Link
	Rows     [][]alike.Sign
	Omitted  int
}

// Likenesses has the work that shares more than chance would give.
func (o *Outcome) Likenesses() []Likeness {
	const mostRows = 12
	var all []Likeness
	for _, g := range o.alike {
		l := Likeness{Rows: g.Rows[:min(len(g.Rows), mostRows)]}
		l.Omitted = len(g.Rows) - len(l.Rows)
		for _, student := range g.Students {
			l.Students = append(l.Students, o.Results[student].Link(l.Rows[0][0].Problem))
		}
		all = append(all, l)
	}
	return all
}

// AlikeLines has a line for each Likeness.
func (o *Outcome) AlikeLines() []string {
	var lines []string
	for _, l := range o.Likenesses() {
		var labels []string
		for _, student := range l.Students {
			labels = append(labels, student.Label)
		}
		lines = append(lines, strings.Join(labels, "; "))
	}
	return lines
}

// AlikeIDs lists the students whose work shares something with this one's.
func (w *Work) AlikeIDs() string {
	ids := make([]string, len(w.Alike))
	for i, id := range w.Alike {
		ids[i] = string(id)
	}
	return strings.Join(ids, "; ")
}
