package formula

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/report"
	"stepcheck/problems"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
)

var (
	word     = lazy.Regexp(`[\pL\d_]+`)
	keywords = lazy.Regexp(`(?i)\b(?:local|return|and|if|then|break|end|fi)\b|&&`)
)

// names wants each of the question's names. Others of their kind may stand beside
// them, since students copy out the whole list.
func (j *Judge) names(q problems.Question, text string) Judgement {
	var given []expr.Name
	var labels []string
	for _, spelling := range word().FindAllString(keywords().ReplaceAllString(text, " "), -1) {
		name := j.target(spelling)
		if name == "" && len(spelling) > 3 {
			return unreadable(fmt.Errorf("the name %q is not known here", spelling))
		}
		given, labels = append(given, name), append(labels, spelling)
	}
	reading := "It was read as the names " + report.List(labels, 12) + ". "
	if slices.ContainsFunc(q.Names, func(name expr.Name) bool { return !slices.Contains(given, name) }) {
		return wrong("", reading+"A name that is needed is not among them.")
	}
	isWeight := func(name expr.Name) bool { return slices.Contains(j.run.Weights, name) }
	notWeight := func(name expr.Name) bool { return !isWeight(name) }
	if !slices.ContainsFunc(q.Names, notWeight) && slices.ContainsFunc(given, notWeight) {
		return wrong("", reading+"Only weights belong here.")
	}
	return correct
}

// condition wants the question's test among those that the student joins with "and".
func (j *Judge) condition(q problems.Question, text string) Judgement {
	judgement := unreadable(problems.ErrNotACondition)
	for _, part := range keywords().Split(text, -1) {
		if part = strings.Trim(part, " ;:"); part == "" {
			continue
		}
		given, err := j.readCondition(part)
		switch {
		case err != nil && judgement.Verdict != report.Wrong:
			judgement = unreadable(err)
		case err != nil:
		case j.sameTest(given, q.Condition):
			return correct
		default:
			judgement = wrong("", fmt.Sprintf("It was read as %s < %s. "+
				"Check which value is tested, that its size and not its sign counts, and the bound.",
				report.Safe(given.Less.Text(j.Table.Label), 80), report.Safe(given.More.Text(j.Table.Label), 80)))
		}
	}
	return judgement
}

var between = lazy.Regexp(`^(.+?)<=?(.+?)<=?(.+)$`)

func (j *Judge) readCondition(text string) (*problems.Condition, error) {
	if m := between().FindStringSubmatch(text); m != nil { // -b < x < b
		text = fmt.Sprintf("abs(%s - (%s + %s)/2) < (%[3]s - (%[2]s))/2", m[2], m[1], m[3])
	}
	condition, err := j.problem.ParseCondition(text)
	if inner, opens := strings.CutPrefix(text, "("); err != nil && opens && !errors.Is(err, problems.ErrNotACondition) {
		return j.problem.ParseCondition(strings.TrimSuffix(inner, ")"))
	}
	return condition, err
}

// sameTest compares two conditions with each variable at many sizes, and just either side of the right bound.
func (j *Judge) sameTest(given, right *problems.Condition) bool {
	var sizes []number.Number
	for power := -20; power <= 4; power++ {
		sizes = append(sizes, number.Decimal{Digits: "3", Exponent: power}.Number())
	}
	for _, bound := range []number.Number{right.Less.Eval(nil), right.More.Eval(nil)} {
		if bound.IsFinite() {
			margin := bound.Div(number.Int(1_000_000))
			sizes = append(sizes, bound.Sub(margin), bound.Add(margin))
		}
	}
	for _, name := range append(right.Less.Sub(right.More).Names(), descent.Eta) {
		for _, size := range sizes {
			for _, value := range []number.Number{size, size.Neg()} {
				at := expr.Bindings{name: expr.Const(value)}
				holds := func(c *problems.Condition) bool {
					return c.Less.Sub(c.More).Substitute(at).Eval(j.samples[0]).Sign() < 0
				}
				if holds(given) != holds(right) {
					return false
				}
			}
		}
	}
	return true
}
