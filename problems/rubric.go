package problems

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// MaxCriteria is how many lines a rubric may have, so that each has a key of its own on the review page.
const MaxCriteria = 12

func checkRubric(doc *document, key string, item Item) {
	if len(item.Rubric) > MaxCriteria {
		doc.fault(key, fmt.Sprintf("a rubric may have up to %d lines", MaxCriteria))
	}
	sum := 0.0
	for i, line := range item.Rubric {
		sum += line.Marks
		isRepeated := slices.ContainsFunc(item.Rubric[:i], func(c Criterion) bool { return c.Text == line.Text })
		if strings.TrimSpace(line.Text) == "" || isRepeated || !(line.Marks > 0) {
			doc.fault(key, fmt.Sprintf("line %d needs a text of its own, and marks above 0", i+1))
		}
	}
	if item.Rubric != nil && math.Abs(sum-item.Marks) > 1e-9 {
		doc.fault(key, fmt.Sprintf("its lines add up to %.6g marks, but the item has %.6g", sum, item.Marks))
	}
}
