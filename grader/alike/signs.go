package alike

import (
	"slices"
	"strings"

	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
)

// IsUnexplained reports whether a cell is wrong in a way that has no name.
func IsUnexplained(c report.Cell) bool { return c.Verdict == report.Wrong && c.Mistake == "" }

// SignsIn returns the unexplained wrong values and the odd formulas of one student.
// If any cell IsUnexplained the report must be revealed, since the right value tells a usual slip from a rare one.
func SignsIn(r *report.Report, books []*sheet.Book) []Sign {
	var signs []Sign
	for _, p := range r.Problems {
		signs = slices.Concat(signs, wrongValuesIn(p), oddFormulasIn(p, books))
	}
	return signs
}

// SignAt returns a cell as it is shown beside another student's.
func SignAt(p report.Problem, c report.Cell) Sign {
	return Sign{Problem: p.ID, Label: c.Label, Where: p.Where(c.Place), Written: c.Written}
}

// partsOf parts a label such as "pass 1, point (3, 9), Dw1" into its row and its column.
func partsOf(label string) (row, column string) {
	at := strings.LastIndex(label, ", ")
	if at < 0 {
		return "", label
	}
	return label[:at], label[at+len(", "):]
}
