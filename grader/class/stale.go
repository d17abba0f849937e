package class

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"

	"stepcheck/grader/intake"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
)

// basis ties a student's overrides to the work that they were first applied to.
type basis struct {
	Overrides digest `json:"overrides"`
	Work      digest `json:"work"`
}

// basisOf keeps the earlier basis until the TA changes something for that student, and reports whether the work has changed since.
func basisOf(student intake.Student, overrides []override, earlier basis) (now basis, isStale bool) {
	var sums []string
	for _, file := range student.Files {
		sum := sha256.New()
		if opened, err := file.Open(); err == nil { // a file that cannot be read is reported when it is marked
			_, _ = io.Copy(sum, io.LimitReader(opened, sheet.MaxFileSize))
			_ = opened.Close()
		}
		if sums = append(sums, string(sum.Sum(nil))); len(sums) == intake.MaxFiles {
			break
		}
	}
	slices.Sort(sums)
	now = basis{digestOf(fmt.Append(nil, overrides)), digestOf(fmt.Append(nil, sums))}
	if now.Overrides == earlier.Overrides {
		return earlier, now.Work != earlier.Work
	}
	return now, false
}

const staleReason = "The work has changed since you marked it. Change or delete its override; a new comment is enough to confirm it."

// leftBehind names the problems that only an earlier attempt answers.
func (m marker) leftBehind(student intake.Student, r *report.Report) []Review {
	if student.Superseded == nil || r.Total != nil || !slices.ContainsFunc(r.Problems, isOpen) {
		return nil
	}
	earlier, _, err := m.check(intake.Student{Files: student.Superseded})
	var reviews []Review
	for i, p := range r.Problems {
		if err == nil && isOpen(p) && earlier.Problems[i].Attempted {
			reviews = append(reviews, Review{p.ID, fmt.Sprintf("%s is only in an earlier attempt, where it would earn %s.", p.ID, report.Marks(earlier.Problems[i].Points))})
		}
	}
	return reviews
}
