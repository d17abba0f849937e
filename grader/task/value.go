package task

import (
	"strings"

	"stepcheck/grader/mistake"
	"stepcheck/grader/report"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// ShownDigits is how many digits an expected value is given to.
const ShownDigits = 8

// Least is the least precision that the problem accepts.
func (p *Problem) Least() written.Precision { return written.Least(p.Marking) }

// JudgeValue judges a single number against all that it could rightly be.
func (p *Problem) JudgeValue(v written.Value, right number.Interval) (report.Verdict, *reference.Mistake) {
	tolerated := right.Widen(right.Mid().Abs().Scale(p.Marking.Tolerance))
	switch {
	case v.Kind == written.Blank:
		return report.Missing, nil
	case v.Kind == written.Unreadable:
		return report.Unreadable, nil
	case v.Kind == written.Overflow && right.Mid().Overflows():
		return report.Correct, nil
	case v.IsNumber() && v.Interval(p.Least()).Meets(tolerated):
		return report.Correct, nil
	case v.IsCoarse(p.Least()) && !v.Number.IsZero() && v.OwnInterval().Meets(right):
		return report.Imprecise, nil
	}
	return report.Wrong, mistake.SlipIn(v, p.Least(), right)
}

// ValueCell is JudgeValue with its message. hint is for a wrong value that has no named mistake.
func (p *Problem) ValueCell(label string, v written.Value, right number.Interval, hint string) report.Cell {
	verdict, slip := p.JudgeValue(v, right)
	c := report.Cell{Label: label, Verdict: verdict, Message: v.Why, Expected: right.Mid().Text(ShownDigits)}
	switch {
	case slip != nil:
		c.Mistake = slip.ID
		c.Message = slip.Hint
	case verdict == report.Wrong:
		c.Message = hint
	case verdict == report.Imprecise:
		c.Message = p.TooFewDigits()
	}
	return c
}

// TooFewDigits is the message for an imprecise number.
func (p *Problem) TooFewDigits() string {
	return "This is right as far as it goes, but it is rounded too far. Give " + p.Marking.Precision() + "."
}

// NotUnderstood is the message for words that are none of those accepted.
func NotUnderstood(accepted []string) string {
	return "These words are not understood. Use, for example: " + strings.Join(accepted, "; ") + "."
}

// Sentence gives a phrase its capital and its full stop.
func Sentence(text string) string { return problems.Capitalised(text) + "." }

// ShareOf returns the part of its slot that a single answer earns.
func ShareOf(v report.Verdict) float64 {
	const half = 0.5
	switch {
	case v.Accepted():
		return 1
	case v == report.Imprecise:
		return half
	}
	return 0
}
