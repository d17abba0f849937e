package task

import (
	"slices"

	"stepcheck/grader/report"
)

// question is what two answers must share in order to disagree.
type question struct {
	slot  Slot
	under string
}

// reply is an answer, with the attempt that it is in.
type reply struct {
	*Answer
	in *attempt
}

// leaveDisputesToAPerson unchecks the answers to any question that has both a right and a wrong one.
// Taking the better would pay for guessing, and taking the worse would punish a first try that was left in.
func (all attempts) leaveDisputesToAPerson() {
	replies := map[question][]reply{}
	for _, a := range all {
		for _, answer := range a.answers {
			if answer.Slot != "" && answer.Verdict.Judged() {
				q := question{answer.Slot, answer.Under}
				replies[q] = append(replies[q], reply{answer, a})
			}
		}
	}
	for _, rivals := range replies {
		if disagree(rivals) {
			uncheck(rivals)
		}
	}
}

func disagree(rivals []reply) bool {
	hasWrong := map[*attempt]bool{}
	for _, r := range rivals {
		if r.Verdict == report.Wrong {
			hasWrong[r.in] = true
		}
	}
	return len(hasWrong) > 0 && slices.ContainsFunc(rivals, func(r reply) bool {
		isCancelled := r.IsClaim && hasWrong[r.in]
		return r.Share > 0 && !isCancelled
	})
}

func uncheck(rivals []reply) {
	const message = "This is answered more than once, and the answers disagree. " +
		"Keep the one that you mean; otherwise a person decides."
	for _, r := range rivals {
		r.Verdict = report.Unchecked
		r.Mistake = ""
		r.Message = message
		r.Share = 0
		r.in.isDisputed = true
	}
}
