package follow

import (
	"stepcheck/grader/report"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// NoCause is the Cause of a mark that comes from no wrong cell.
const NoCause = -1

// Mark is the judgement of one entry.
type Mark struct {
	*Entry
	Row, Column int
	IsRepeat    bool
	Verdict     report.Verdict
	// Early is set where the cell follows only if the student rounded before the last step.
	Early bool
	// Cause is the position in Trail.Marks of the wrong cell that a carried one comes from.
	Cause int
	// Passed is all that the student may have gone on with.
	Passed number.Interval
	// Room is how wide the range of numbers is that would have been accepted.
	Room number.Wide
	// isLoose is set for a value of the state that follows only because its step is too small for its digits.
	isLoose bool
	*Working
}

// IsFaulty reports whether the cell is written, and is not accepted.
func (m Mark) IsFaulty() bool {
	return m.Verdict == report.Wrong || m.Verdict == report.Unchecked || m.Verdict == report.Imprecise
}

// Working is what a cell should have been, from the student's own numbers. Accepted cells have none.
type Working struct {
	Expected number.Wide
	// Span is all that would have been accepted, before the tolerance.
	Span number.Interval
	// Before is the column's value in the row above.
	Before number.Wide
	// Inputs is nil for a cell that is copied, and not worked.
	Inputs map[expr.Name]number.Wide
}

// Follows reports whether the cell is accepted as it stands, and not only as part of another's slip.
func (m Mark) Follows() bool { return m.Working == nil }
