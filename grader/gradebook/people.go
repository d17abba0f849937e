package gradebook

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"stepcheck/grader/intake"
	"stepcheck/reference/lazy"
)

// person is one student of the class list.
type person struct {
	row   []field
	label string
	ids   []string // the first is the system's own
	name  string
}

// words puts them in a fixed order, so that "Núñez, José" is "Jose Nunez".
func words(name string) string {
	return strings.Join(slices.Sorted(slices.Values(intake.WordsOf(name))), " ")
}

// positions lists, for each key, the people who have it.
type positions map[string][]int

func (p positions) add(key string, person int) {
	if key != "" && !slices.Contains(p[key], person) {
		p[key] = append(p[key], person)
	}
}

// index finds people by each thing that a download may know them by.
type index struct {
	*Gradebook
	byOwnID, byID, byName, byGroup positions
}

func (g *Gradebook) index(marks []Mark) index {
	x := index{Gradebook: g, byOwnID: positions{}, byID: positions{}, byName: positions{}}
	for i, p := range g.people {
		x.byOwnID.add(strings.ToLower(p.ids[0]), i)
		for _, id := range p.ids {
			x.byID.add(strings.ToLower(id), i)
		}
		x.byName.add(words(p.name), i)
	}
	if g.System == intake.Moodle {
		x.byGroup = g.groups(marks)
	}
	return x
}

// find returns the people whom a submission could be from. Only one is a match, unless they are a group.
func (x index) find(m Mark, from intake.System) (people []int, isGroup bool) {
	id := strings.ToLower(string(m.ID))
	switch {
	case from == intake.Brightspace:
		return x.findFromBrightspace(m), false
	case from == intake.Moodle && x.System == intake.Moodle:
		return x.findInMoodle(m)
	case from == x.System:
		return x.byOwnID[id], false
	case from == intake.Folder && x.byID[id] != nil: // another system's ids would mean nothing here
		return x.byID[id], false
	}
	return x.byName[words(m.Name)], false
}

var nameLike = lazy.Regexp(`^\p{Lu}[\pL'’-]*,?$`)

func (x index) findFromBrightspace(m Mark) []int {
	if known := x.byID[strings.ToLower(m.Login)]; known != nil {
		return known
	}
	if named := x.byName[words(m.Name)]; named != nil {
		return named
	}
	// A first name may happen to be someone else's username, so a class list with names must agree.
	// Without one, the word must not look like a name, and a whole name must follow it.
	username, name, _ := strings.Cut(m.Name, " ")
	hasNames := len(x.byName) > 0
	if !hasNames && (nameLike().MatchString(username) || !strings.Contains(name, " ")) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(x.byOwnID[strings.ToLower(username)]), func(i int) bool {
		return hasNames && !slices.Contains(x.byName[words(name)], i)
	})
}

// findInMoodle never trusts the number alone: in a group's folder it is the group's, and no participant's.
func (x index) findInMoodle(m Mark) (people []int, isGroup bool) {
	if members := x.byGroup[asFolder(m.Name)]; members != nil {
		return members, true
	}
	return slices.DeleteFunc(slices.Clone(x.byOwnID[string(m.ID)]), func(i int) bool {
		p := x.people[i]
		anonymous := strings.TrimSuffix(at(p.row, 0), p.ids[0])
		return !holdsName(m.Name, p.name) && !holdsName(m.Name, anonymous)
	}), false
}

// holdsName allows for what Moodle adds to a name in a folder, such as a username, and for the punctuation it drops.
func holdsName(folder, name string) bool {
	letters := squeezed(folder)
	parts := intake.WordsOf(name)
	isAbsent := func(part string) bool { return !strings.Contains(letters, part) }
	return len(parts) > 0 && !slices.ContainsFunc(parts, isAbsent)
}

var droppedFromFolders = lazy.Regexp("[&<>\"`|':\\\\/_\\s]+")

func asFolder(name string) string {
	return strings.ToLower(norm.NFC.String(droppedFromFolders().ReplaceAllString(name, "")))
}

// groups finds Moodle's Group column in any language: it is the one that names most submissions.
func (g *Gradebook) groups(marks []Mark) positions {
	const firstAfterName = 2
	var best positions
	mostNamed := 0
	for column := firstAfterName; column < g.column; column++ {
		members := positions{}
		for i, p := range g.people {
			members.add(asFolder(at(p.row, column)), i)
		}
		named := 0
		for _, m := range marks {
			if members[asFolder(m.Name)] != nil {
				named++
			}
		}
		if named > mostNamed {
			best = members
			mostNamed = named
		}
	}
	return best
}
