package gradebook

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"stepcheck/grader/intake"
	"stepcheck/grader/report"
	"stepcheck/reference/lazy"
)

// Mark is one submission's share of the marks.
type Mark struct {
	ID      intake.StudentID
	Name    string
	Share   float64
	Pending bool
}

// Filled is the copy, and who was left out of it.
type Filled struct {
	Content []byte
	Count   int
	// LacksNames is set where the download knows students by name, and the export does not.
	LacksNames bool
	// The cells of NotSubmitted, Pending and Excused are left alone. Replaced had another grade already.
	NotSubmitted, Unmatched, Pending, Excused, Replaced []string
}

var accent = lazy.Regexp(`[\x{300}-\x{36f}]`)

// words returns a name's words in a fixed order and without accents, so that "Núñez, José" is "Jose Nunez".
func words(name string) string {
	parts := strings.FieldsFunc(strings.ToLower(accent().ReplaceAllString(norm.NFD.String(name), "")), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.Nd) })
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

// index finds people by each thing that a download may know them by.
type index struct{ byOwnID, byID, byName map[string][]int }

func (g *Gradebook) index() index {
	x := index{map[string][]int{}, map[string][]int{}, map[string][]int{}}
	add := func(to map[string][]int, key string, i int) {
		if key != "" && !slices.Contains(to[key], i) {
			to[key] = append(to[key], i)
		}
	}
	for i, p := range g.people {
		add(x.byOwnID, strings.ToLower(p.ids[0]), i)
		for _, id := range p.ids {
			add(x.byID, strings.ToLower(id), i)
		}
		add(x.byName, words(strings.Join(p.names, " ")), i)
	}
	return x
}

var nameLike = lazy.Regexp(`^\p{Lu}[\pL'’-]*,?$`)

// find returns the people whom a submission could be from. Only one is a match.
func (x index) find(m Mark, from, to intake.System) []int {
	id := strings.ToLower(string(m.ID))
	switch {
	case from == intake.Brightspace:
		if named := x.byName[words(m.Name)]; named != nil {
			return named
		}
		// A first name may happen to be someone else's username, so a class list with names must agree.
		// Without one, the word must not look like a name, and a whole name must follow it.
		username, name, _ := strings.Cut(m.Name, " ")
		if len(x.byName) == 0 && (nameLike().MatchString(username) || !strings.Contains(name, " ")) {
			return nil
		}
		return slices.DeleteFunc(slices.Clone(x.byOwnID[strings.ToLower(username)]), func(i int) bool { return len(x.byName) > 0 && !slices.Contains(x.byName[words(name)], i) })
	case from == to:
		return x.byOwnID[id]
	case from != intake.Folder: // another system's ids mean nothing here
		return x.byName[words(m.Name)]
	case x.byID[id] != nil:
		return x.byID[id]
	}
	return x.byName[words(m.Name)]
}

// Fill scales each mark to the column's maximum. from is where the submissions came from.
func (g *Gradebook) Fill(marks []Mark, from intake.System) (Filled, error) {
	var filled Filled
	x, claims, isInDoubt := g.index(), map[int][]Mark{}, map[int]bool{}
	for _, m := range marks {
		found := x.find(m, from, g.System)
		if len(found) == 1 {
			claims[found[0]] = append(claims[found[0]], m)
			continue
		}
		filled.Unmatched = append(filled.Unmatched, string(m.ID))
		for _, i := range found {
			isInDoubt[i] = true
		}
	}
	filled.LacksNames = from == intake.Brightspace && len(x.byName) == 0
	var changes []field
	for i, p := range g.people {
		switch own, cell := claims[i], at(p.row, g.column); {
		case len(own) == 0 && isInDoubt[i]:
		case len(own) == 0:
			filled.NotSubmitted = append(filled.NotSubmitted, p.label)
		case len(own) > 1 || g.column >= len(p.row):
			for _, m := range own {
				filled.Unmatched = append(filled.Unmatched, string(m.ID))
			}
		case strings.EqualFold(cell, "EX") || strings.EqualFold(cell, "exempt"):
			filled.Excused = append(filled.Excused, p.label)
		case own[0].Pending:
			filled.Pending = append(filled.Pending, p.label)
		default:
			change := p.row[g.column]
			change.text = report.Marks(own[0].Share * g.maximum)
			if before, hadGrade := parse(cell); hadGrade && report.Marks(before) != change.text {
				filled.Replaced = append(filled.Replaced, p.label+", which had "+cell)
			}
			if g.comma {
				change.text = strings.Replace(change.text, ".", ",", 1)
			}
			changes = append(changes, change)
		}
	}
	var err error
	filled.Count = len(changes)
	filled.Content, err = g.with(changes)
	return filled, err
}
