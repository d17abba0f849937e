package gradebook

import (
	"slices"
	"strings"

	"stepcheck/grader/intake"
)

// Owners returns, for each submission, the student whose it is, or the members of its group, with each id once.
// A submission that is nobody's in the list, or could be either of two people's, has none.
func (l *List) Owners(submissions []intake.Student, from intake.System) [][]Student {
	marks := make([]Mark, len(submissions))
	for i, s := range submissions {
		marks[i] = Mark{ID: s.ID, Name: s.Name, Login: s.Login}
	}
	find := l.book.index(marks).find
	if l.book.System == intake.Folder {
		find = l.plainIndex().find
	}
	owners := make([][]Student, len(marks))
	for i, m := range marks {
		found, isGroup := find(m, from)
		for _, row := range found {
			student := l.rows[row]
			isRepeat := func(other Student) bool { return other.ID.Folded() == student.ID.Folded() }
			if student.ID != "" && !slices.ContainsFunc(owners[i], isRepeat) {
				owners[i] = append(owners[i], student)
			}
		}
		if len(owners[i]) > 1 && !isGroup {
			owners[i] = nil
		}
	}
	return owners
}

// plainIndex finds people in a list that is no system's own.
type plainIndex struct {
	index
	byFolderName positions
}

func (l *List) plainIndex() plainIndex {
	x := plainIndex{index: l.book.index(nil), byFolderName: positions{}}
	x.byGroup = positions{}
	for i, p := range l.book.people {
		x.byFolderName.add(asFolder(p.name), i)
		x.byGroup.add(asFolder(at(p.row, l.groupColumn)), i)
	}
	return x
}

func (x plainIndex) find(m Mark, from intake.System) (people []int, isGroup bool) {
	id := strings.ToLower(string(m.ID))
	switch from {
	case intake.Brightspace:
		return x.findFromBrightspace(m), false
	case intake.Moodle: // its numbers hold for one assignment only
		id = strings.ToLower(m.Name)
	}
	surestFirst := [][]int{x.byOwnID[id], x.byID[id], x.byName[words(m.Name)], x.byFolderName[asFolder(m.Name)]}
	for _, found := range surestFirst {
		if found != nil {
			return found, false
		}
	}
	return x.byGroup[asFolder(m.Name)], true
}
