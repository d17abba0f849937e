package intake

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// claim is what an entry's name says about it.
type claim struct {
	File
	// key tells students apart; id is shown, and is the same unless two students share a name.
	key, id, name string
	login         string
	returnAs      string
	late          bool
	isLasting     bool
	attempt       attempt
	isReceipt     bool
}

// systems is tried in order. Each reader parts the entries whose names are its system's from the rest.
var systems = []struct {
	System
	read func([]File) (claims []claim, others []File)
}{{Moodle, readMoodle}, {Blackboard, readBlackboard}, {Brightspace, readBrightspace}, {Canvas, readCanvas}}

func readEach(entries []File, read func(File) (claim, bool)) (claims []claim, others []File) {
	for _, entry := range entries {
		if c, ok := read(entry); ok {
			claims = append(claims, c)
		} else if entry.Name != "index.html" {
			others = append(others, entry)
		}
	}
	return claims, others
}

func readPlain(entries []File) []claim {
	claims := make([]claim, len(entries))
	for i, f := range entries {
		student, inside, isFolder := strings.Cut(f.Name, "/")
		if isFolder {
			f.Name = inside
		} else {
			student = strings.TrimSuffix(student, path.Ext(student))
		}
		// The slash keeps it from ever being merged with a system's own id.
		claims[i] = claim{File: f, key: "/" + student, id: student, name: student}
	}
	return claims
}

// sortOut picks the system that explains the entries. A folder that only wraps the download is looked inside.
func sortOut(entries []File, isArchive bool) (System, []Student) {
	for _, system := range systems {
		if claims, others := system.read(entries); len(claims) > 0 {
			return system.System, gather(append(claims, readPlain(others)...))
		}
	}
	if inner := unwrapped(entries); inner != nil {
		if system, students := sortOut(inner, isArchive); isArchive || system != Folder {
			return system, students
		}
	}
	claims := readPlain(entries)
	for i := range claims {
		claims[i].isLasting = true
	}
	return Folder, gather(claims)
}

// unwrapped returns the entries of the one folder that holds them all, or nil.
func unwrapped(entries []File) []File {
	var inner []File
	for _, entry := range entries {
		top, _, _ := strings.Cut(entries[0].Name, "/")
		rest, isInside := strings.CutPrefix(entry.Name, top+"/")
		if !isInside {
			return nil
		}
		if rest != "" {
			inner = append(inner, File{Name: rest, Open: entry.Open})
		}
	}
	return inner
}

func gather(claims []claim) []Student {
	byKey := map[string][]claim{}
	keysByID := map[string]int{}
	for _, c := range claims {
		c.id = cmp.Or(c.id, c.key)
		if byKey[c.key] == nil {
			keysByID[c.id]++
		}
		byKey[c.key] = append(byKey[c.key], c)
	}
	var students []Student
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		student := latest(byKey[key])
		if keysByID[string(student.ID)] > 1 {
			student.ID += StudentID(" (" + strings.Replace(key, "/", "file ", 1) + ")")
			student.HasLastingID = false
		}
		students = append(students, student)
	}
	slices.SortFunc(students, func(a, b Student) int { return cmp.Compare(a.ID, b.ID) })
	return students
}
