package handout

import (
	"fmt"
	"strings"
	"unicode"

	"stepcheck/grader/output"
	"stepcheck/problems"
)

// stemOf is the id itself wherever that is a safe name, so that a file which comes back under it is known.
// Anything else is escaped as in a web address, so that no two ids share a name.
func stemOf(id problems.StudentID) string {
	var stem strings.Builder
	base, _, _ := strings.Cut(string(id), ".")
	for i, r := range string(id) {
		isSafe := unicode.In(r, unicode.L, unicode.M, unicode.Nd) || i > 0 && strings.ContainsRune(" .,'@+-_()", r)
		if isSafe && (i > 0 || !output.IsReservedName(base)) {
			stem.WriteRune(r)
			continue
		}
		for _, b := range []byte(string(r)) {
			fmt.Fprintf(&stem, "%%%02X", b)
		}
	}
	return stem.String()
}
