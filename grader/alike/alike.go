// Package alike finds what students' work has in common that chance would not give.
// What it finds is evidence for a person, and never a verdict.
package alike

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"stepcheck/problems"
)

// Sign is something in one student's work that another's could share.
type Sign struct {
	// Problem is empty for a name.
	Problem problems.ID
	// Label says which answer it is, and Where which cell of the student's file.
	Label, Where, Written string

	// topic is what signs must have in common to be compared: the cell for a value, and the text for anything else.
	topic topic
	// cause is the same for signs that one mistake could have made, which count as one.
	cause string
	// chance is how often someone else who went wrong in this cell would write the same.
	chance float64
	value  decimal
	// isOwnName is set for a name that is the student's own.
	isOwnName bool
}

type topic struct {
	kind    kind
	problem problems.ID
	text    string
}

type kind int

const (
	wrongValue kind = iota
	oddFormula
	name
)

// Group is some students, by their places in the class, and the cells that they share.
type Group struct {
	Students []int
	// Rows has, for each thing that they share, a sign for each of Students.
	Rows [][]Sign
}

// mostChance is how likely a coincidence may be, and still be listed. About a third of a class have a slip at all,
// and the chances are set high, so that well under one in 200 who work alone is listed.
const mostChance = 0.02

// roundedAgain weakens two values that agree only once one is rounded, since a copy usually keeps its digits.
const roundedAgain = 5

// held is a sign with its student.
type held struct {
	Sign
	student int
}

// match is the signs of a few students that agree, and how many others could have agreed with one by chance.
type match struct {
	signs  []held
	rivals int
}

type pair struct{ first, second int }

// Find compares each student's signs with the few that are nearest to them, so its time grows with the class.
func Find(class [][]Sign) []Group {
	byTopic := map[topic][]held{}
	for student, signs := range class {
		for _, sign := range signs {
			byTopic[sign.topic] = append(byTopic[sign.topic], held{sign, student})
		}
	}
	var matches []match
	for about, signs := range byTopic {
		switch {
		case about.kind == wrongValue:
			matches = append(matches, matchValues(signs, few(len(class)))...)
		case len(signs) > few(len(class)):
		case about.kind == oddFormula || isTelling(signs):
			matches = append(matches, match{signs: signs, rivals: 1})
		}
	}
	return group(matches, unlikelyPairs(matches, class))
}

// few is the most students who can share something before it is taken for a slip that many make.
func few(class int) int {
	const least, most, smallClass, oneIn = 3, 10, 16, 50
	if class < smallClass {
		return least
	}
	return min(most, max(least+1, class/oneIn))
}

func (m match) eachPair(do func(a, b held)) {
	for i, a := range m.signs {
		for _, b := range m.signs[i+1:] {
			if a.student != b.student {
				do(a, b)
			}
		}
	}
}

func pairOf(a, b held) pair { return pair{min(a.student, b.student), max(a.student, b.student)} }

// unlikelyPairs multiplies the chances of the separate things that two students share.
func unlikelyPairs(matches []match, class [][]Sign) map[pair]bool {
	chances := map[pair]map[string]float64{}
	for _, m := range matches {
		m.eachPair(func(a, b held) {
			both := pairOf(a, b)
			if chances[both] == nil {
				chances[both] = map[string]float64{}
			}
			chance := float64(m.rivals) * max(a.chance, b.chance)
			if a.value.digits != b.value.digits {
				chance *= roundedAgain
			}
			chances[both][a.cause] = min(chance, cmp.Or(chances[both][a.cause], 1))
		})
	}
	unlikely := map[pair]bool{}
	for both, byCause := range chances {
		// Every sign is one more try at a coincidence.
		chance := float64(min(len(class[both.first]), len(class[both.second])))
		for _, cause := range slices.Sorted(maps.Keys(byCause)) {
			chance *= byCause[cause]
		}
		unlikely[both] = chance <= mostChance
	}
	return unlikely
}

// group puts together the matches that are between the same students.
func group(matches []match, unlikely map[pair]bool) []Group {
	byStudents := map[string]Group{}
	for _, m := range matches {
		signs := map[int]Sign{}
		m.eachPair(func(a, b held) {
			if unlikely[pairOf(a, b)] {
				signs[a.student] = a.Sign
				signs[b.student] = b.Sign
			}
		})
		students := slices.Sorted(maps.Keys(signs))
		var row []Sign
		for _, student := range students {
			row = append(row, signs[student])
		}
		if key := fmt.Sprint(students); row != nil {
			byStudents[key] = Group{Students: students, Rows: append(byStudents[key].Rows, row)}
		}
	}
	groups := slices.SortedFunc(maps.Values(byStudents), func(a, b Group) int {
		return slices.Compare(a.Students, b.Students)
	})
	for _, g := range groups {
		slices.SortFunc(g.Rows, func(a, b []Sign) int {
			return cmp.Or(cmp.Compare(a[0].Problem, b[0].Problem), cmp.Compare(a[0].Label, b[0].Label),
				cmp.Compare(a[0].Written, b[0].Written))
		})
	}
	return groups
}
