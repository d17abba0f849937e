package gradebook

import (
	"cmp"
	"slices"
	"strings"

	"stepcheck/grader/intake"
	"stepcheck/grader/report"
)

// Mark is one submission's share of the marks.
type Mark struct {
	ID      intake.StudentID
	Name    string
	Login   string
	Share   float64
	Pending bool
	// Comment is plain text for the student, where the gradebook takes one.
	Comment string
}

// Filled is the copy, and who was left out of it.
type Filled struct {
	Content []byte
	Count   int
	// LacksNames is set where the download knows students by name, and the export does not.
	LacksNames bool
	// The cells of these students are left alone.
	NotSubmitted, Pending, Excused, NotAssigned, Locked []string
	// Unmatched holds the submissions that are nobody's in the export, or could be several people's.
	Unmatched []string
	// Replaced had another grade already. Commented had a person's comment, which is kept.
	Replaced, Commented []string
	// Members lists who is in each group that handed in together.
	Members map[intake.StudentID][]string
}

// Fill scales each mark to the column's maximum. from is where the submissions came from.
func (g *Gradebook) Fill(marks []Mark, from intake.System) (Filled, error) {
	x := g.index(marks)
	filled := Filled{Members: map[intake.StudentID][]string{}}
	filled.LacksNames = from == intake.Brightspace && len(x.byName) == 0
	claims := map[int][]Mark{}
	isInDoubt := map[int]bool{}
	for _, m := range marks {
		found, isGroup := x.find(m, from)
		isMatch := isGroup || len(found) == 1
		if !isMatch {
			filled.addUnmatched(m)
		}
		for _, i := range found {
			if isGroup {
				filled.Members[m.ID] = append(filled.Members[m.ID], g.people[i].label)
			}
			if isMatch {
				claims[i] = append(claims[i], m)
			} else {
				isInDoubt[i] = true
			}
		}
	}
	changes := g.droppedColumns()
	for i, p := range g.people {
		switch own := claims[i]; {
		case len(own) == 0 && isInDoubt[i]:
		case len(own) == 0:
			filled.NotSubmitted = append(filled.NotSubmitted, p.label)
		case len(own) > 1 || g.column >= len(p.row):
			filled.addUnmatched(own...)
		default:
			changes = append(changes, g.fillRow(p, own[0], &filled)...)
		}
	}
	slices.SortFunc(changes, func(a, b field) int { return cmp.Compare(a.from, b.from) })
	var err error
	filled.Content, err = g.with(changes)
	return filled, err
}

func (f *Filled) addUnmatched(marks ...Mark) {
	for _, m := range marks {
		if !slices.Contains(f.Unmatched, string(m.ID)) {
			f.Unmatched = append(f.Unmatched, string(m.ID))
		}
	}
}

func (g *Gradebook) fillRow(p person, m Mark, filled *Filled) []field {
	grade := p.row[g.column]
	switch before := strings.ToLower(grade.text); {
	case before == "ex" || before == "exempt":
		filled.Excused = append(filled.Excused, p.label)
		return nil
	case before == "n/a":
		filled.NotAssigned = append(filled.NotAssigned, p.label)
		return nil
	case g.isLocked(p):
		filled.Locked = append(filled.Locked, p.label)
		return nil
	case m.Pending:
		filled.Pending = append(filled.Pending, p.label)
		return nil
	}
	filled.Count++
	points := report.Marks(m.Share * g.maximum)
	if before, hadGrade := g.number(grade.text); hadGrade && report.Marks(before) != points {
		filled.Replaced = append(filled.Replaced, p.label+", which had "+grade.text)
	}
	grade.text = points
	if g.comma {
		grade.text = strings.Replace(points, ".", ",", 1)
	}
	if m.Comment == "" || g.commentColumn < 0 || g.commentColumn >= len(p.row) {
		return []field{grade}
	}
	comment := p.row[g.commentColumn]
	if isPersons(comment.text) {
		filled.Commented = append(filled.Commented, p.label)
		return []field{grade}
	}
	comment.text = asComment(m.Comment)
	return []field{grade, comment}
}

var wordsForNo = strings.Fields("no nein non nee não nie nej nei ne нет")

// isLocked reads Moodle's "Grade can be changed", which follows the maximum. Its import skips such a row.
func (g *Gradebook) isLocked(p person) bool {
	const afterMaximum = 2
	return g.System == intake.Moodle && slices.Contains(wordsForNo, strings.ToLower(at(p.row, g.column+afterMaximum)))
}

// droppedColumns returns the changes that take out Brightspace's name columns, which are not to be imported.
func (g *Gradebook) droppedColumns() []field {
	var cuts []field
	for _, row := range g.rows {
		for _, column := range g.dropped {
			if column+1 < len(row) {
				cuts = append(cuts, field{from: row[column].from, to: row[column+1].from, isCut: true})
			}
		}
	}
	return cuts
}
