package class

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"stepcheck/grader/intake"
	"stepcheck/grader/output"
)

// fileNames gives each student a name that is safe on any system, and distinct whatever the letter case.
// A name that could be taken for another student's is numbered, so that nobody opens it for their own.
func fileNames(students []intake.Student) []string {
	names := make([]string, len(students))
	rivals := map[string][]int{}
	for i, student := range students {
		names[i] = stemOf(student)
		rivals[folded(names[i])] = append(rivals[folded(names[i])], i)
	}
	for _, same := range rivals {
		owners := slices.DeleteFunc(slices.Clone(same), func(i int) bool { return names[i] != string(students[i].ID) })
		for n, i := range same {
			if len(same) > 1 && !slices.Equal(owners, []int{i}) {
				names[i] = fmt.Sprintf("%s~%d", names[i], n+1)
			}
		}
	}
	return names
}

func stemOf(student intake.Student) string {
	const longestID, longestName = 50, 30
	stem := safePart(string(student.ID), longestID)
	if !strings.Contains(string(student.ID), student.Name) {
		stem = strings.ReplaceAll(safePart(student.Name, longestName), " ", "_") + "_" + stem
	}
	stem = strings.TrimRight(strings.TrimLeft(stem, "-_ "), " ")
	if stem == "" || output.IsReservedName(stem) {
		stem += "student"
	}
	return stem
}

// safePart has no dot, so that no student's name is another's NAME.new.
func safePart(text string, longest int) string {
	const longestInBytes = 110 // a name may have 255
	var safe strings.Builder
	for i, r := range []rune(norm.NFC.String(text)) {
		switch {
		case i >= longest || safe.Len() >= longestInBytes:
		case unicode.In(r, unicode.L, unicode.M, unicode.Nd) || r == '-' || r == ' ':
			safe.WriteRune(r)
		default:
			safe.WriteByte('_')
		}
	}
	return safe.String()
}
