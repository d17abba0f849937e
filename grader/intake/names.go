package intake

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"stepcheck/reference/lazy"
)

// claim is what an entry's name says about it.
type claim struct {
	File
	// key tells students apart; id is shown, and is the same unless two students share a name.
	key, id, name string
	late          bool
	attempt       time.Time
	upload        string // Canvas's attachment id, which rises with time
	isReceipt     bool
}

var (
	canvasName      = lazy.Regexp(`^(?:(LATE_)?anon_([[:alnum:]]+)|([^_/]+?)(_LATE|_late)?_(\d+))_(\d+|text|link)[_.]([^/]+)$`)
	moodleName      = lazy.Regexp(`^([^/]+)_(\d+)_assignsubmission_[a-z]+(?:_?/|_)(.*)$`)
	brightspaceName = lazy.Regexp(`^(?:(\d+)-\d+ - )?([^/]+?) ?- ((?:\pL{3,9}\.? \d{1,2}|\d{1,2} \pL{3,9}),? \d{4}) (\d{1,2})[_:]?(\d\d)[\s\x{202f}]?([AaPp][Mm])?(?:/| - )(.*)$`)
	blackboardName  = lazy.Regexp(`^([^/]+_[^/]+)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_([^/]+))$`)
	receiptName     = lazy.Regexp(`^\W*\pL+: (.+) \(([^()]+)\)\s*$`)
	clashSuffix     = lazy.Regexp(`-\d+(\.\w+)$`)
)

var readers = []struct {
	System
	read func(File) (claim, bool)
}{{Moodle, readMoodle}, {Blackboard, readBlackboard}, {Brightspace, readBrightspace}, {Canvas, readCanvas}}

func readCanvas(f File) (claim, bool) {
	m := canvasName().FindStringSubmatch(f.Name)
	// Canvas writes names in lower case, and its attachment ids are long; "Ann_2026_1_final.csv" is a plain file.
	if m == nil || m[3] != strings.ToLower(m[3]) || len(m[6]) < 3 {
		return claim{}, false
	}
	if f.Name = m[7]; m[6] == "text" || m[6] == "link" {
		f.Name = m[6] + "." + m[7]
	}
	return claim{File: f, key: m[2] + m[5], name: m[3], late: m[1]+m[4] != "", upload: m[6]}, true
}

func readMoodle(f File) (claim, bool) {
	m := moodleName().FindStringSubmatch(f.Name)
	if m == nil {
		return claim{}, false
	}
	f.Name = m[3]
	return claim{File: f, key: m[2], name: m[1]}, true
}

func readBrightspace(f File) (claim, bool) {
	m := brightspaceName().FindStringSubmatch(f.Name)
	if m == nil {
		return claim{}, false
	}
	clock := map[bool]string{true: "15:04", false: "3:04PM"}[m[6] == ""]
	stamp := strings.NewReplacer(",", "", ".", "", "Sept ", "Sep ").Replace(m[3]) + " " + m[4] + ":" + m[5] + strings.ToUpper(m[6])
	for _, day := range []string{"Jan 2 2006 ", "January 2 2006 ", "2 Jan 2006 ", "2 January 2006 "} {
		if attempt, err := time.Parse(day+clock, stamp); err == nil {
			f.Name = m[7]
			return claim{File: f, key: cmp.Or(m[1], m[2]), id: m[2], name: m[2], attempt: attempt}, true
		}
	}
	return claim{}, false
}

func readBlackboard(f File) (claim, bool) {
	m := blackboardName().FindStringSubmatch(f.Name)
	if m == nil {
		return claim{}, false
	}
	attempt, err := time.Parse("2006-01-02-15-04-05", m[2])
	f.Name = m[3]
	return claim{File: f, key: m[1], attempt: attempt, isReceipt: m[3] == ""}, err == nil
}

// nameBlackboard parts the assignment from the username, since both may hold underscores.
// A receipt says which is which; failing that, the assignment is what all the names share.
func nameBlackboard(claims []claim) {
	assignment, names := claims[0].key[:strings.LastIndex(claims[0].key, "_")+1], map[string]string{}
	for _, c := range claims {
		for !strings.HasPrefix(c.key, assignment) {
			assignment = assignment[:strings.LastIndex(assignment[:len(assignment)-1], "_")+1]
		}
	}
	for _, c := range claims {
		if m := receiptName().FindStringSubmatch(firstLine(c)); m != nil && strings.HasSuffix(c.key, "_"+m[2]) {
			names[c.key] = m[1]
			if own := strings.TrimSuffix(c.key, m[2]); len(own) < len(assignment) {
				assignment = own
			}
		}
	}
	for i, c := range claims {
		claims[i].id, claims[i].name = strings.TrimPrefix(c.key, assignment), names[c.key]
	}
}

func firstLine(c claim) string {
	if !c.isReceipt {
		return ""
	}
	receipt, err := c.Open()
	if err != nil {
		return ""
	}
	defer receipt.Close()
	line, _ := bufio.NewReader(io.LimitReader(receipt, 500)).ReadString('\n')
	return line
}

func readPlain(f File) claim {
	student, inside, isFolder := strings.Cut(f.Name, "/")
	if isFolder {
		f.Name = inside
	} else {
		student = strings.TrimSuffix(student, path.Ext(student))
	}
	// The slash keeps it from ever being merged with a system's own id.
	return claim{File: f, key: "/" + student, id: student, name: student}
}

// sortOut picks the system that explains most entries. A folder that only wraps the download is looked inside.
func sortOut(entries []File, isArchive bool) (System, []Student) {
	for _, reader := range readers {
		var claims, others []claim
		for _, entry := range entries {
			if c, ok := reader.read(entry); ok {
				claims = append(claims, c)
			} else if entry.Name != "index.html" {
				others = append(others, readPlain(entry))
			}
		}
		if len(claims) == 0 || reader.System == Canvas && (len(claims) < len(others) || hasSharedID(claims)) {
			continue
		}
		if reader.System == Blackboard {
			nameBlackboard(claims)
		}
		return reader.System, gather(append(claims, others...))
	}
	if inner := unwrapped(entries); inner != nil {
		if system, students := sortOut(inner, isArchive); isArchive || system != Folder {
			return system, students
		}
	}
	claims := make([]claim, len(entries))
	for i, entry := range entries {
		claims[i] = readPlain(entry)
	}
	return Folder, gather(claims)
}

// hasSharedID spots plain files that only look like Canvas's, with a year or a course where the id would be.
func hasSharedID(claims []claim) bool {
	names := map[string]string{}
	return slices.ContainsFunc(claims, func(c claim) bool {
		names[c.key] = cmp.Or(names[c.key], c.name)
		return names[c.key] != c.name
	})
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
			inner = append(inner, File{rest, entry.Open})
		}
	}
	return inner
}

func gather(claims []claim) []Student {
	byKey, keysByID := map[string][]claim{}, map[string]int{}
	for _, c := range claims {
		if c.id = cmp.Or(c.id, c.key); byKey[c.key] == nil {
			keysByID[c.id]++
		}
		byKey[c.key] = append(byKey[c.key], c)
	}
	var students []Student
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		student := latest(byKey[key])
		if keysByID[string(student.ID)] > 1 {
			student.ID += StudentID(" (" + strings.Replace(key, "/", "file ", 1) + ")")
		}
		students = append(students, student)
	}
	slices.SortFunc(students, func(a, b Student) int { return cmp.Compare(a.ID, b.ID) })
	return students
}

func latest(claims []claim) Student {
	slices.SortStableFunc(claims, func(a, b claim) int {
		return cmp.Or(a.attempt.Compare(b.attempt), len(a.upload)-len(b.upload), cmp.Compare(a.upload, b.upload), cmp.Compare(a.Name, b.Name))
	})
	last := claims[len(claims)-1]
	student := Student{ID: StudentID(last.id), Name: last.name}
	attempts := map[time.Time]bool{}
	for i, c := range claims {
		if attempts[c.attempt] = true; c.isReceipt || c.Open == nil {
			continue
		} else if !c.attempt.Equal(last.attempt) {
			student.Superseded = append(student.Superseded, c.File)
			continue
		}
		// Two uploads may have one name.
		for n := 2; slices.ContainsFunc(student.Files[max(0, len(student.Files)-MaxFiles):], func(f File) bool { return f.Name == c.Name }); n++ {
			c.Name = fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(claims[i].Name, path.Ext(c.Name)), n, path.Ext(c.Name))
		}
		if c.upload != "" && slices.ContainsFunc(claims[i+1:], func(later claim) bool {
			return clashSuffix().ReplaceAllString(later.Name, "$1") == clashSuffix().ReplaceAllString(claims[i].Name, "$1")
		}) {
			student.Earlier = append(student.Earlier, c.Name)
		}
		student.Files, student.Late = append(student.Files, c.File), student.Late || c.late
	}
	if len(attempts) > 1 {
		student.Attempt = fmt.Sprintf("The latest of %d attempts was marked: that of %s.", len(attempts), last.attempt.Format("2 January 2006, 15:04"))
	} else if student.Earlier != nil {
		student.Attempt = "If two uploads of one name answer the same problem, the latest counts."
	}
	return student
}
