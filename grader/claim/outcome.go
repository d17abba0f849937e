package claim

import (
	"stepcheck/grader/report"
	"stepcheck/reference/descent"
)

// OutcomeWords lists accepted ways to name each outcome, for feedback and drop-downs.
var OutcomeWords = []string{"diverges", "slow", "nearly there", "converged"}

// Outcome is what a student says of how a run ends.
type Outcome struct {
	// right holds the outcomes that the words describe, and vague those that they are merely true of.
	right, vague descent.Outcome
}

// ReadOutcome returns false where the words are not understood.
func ReadOutcome(text string) (Outcome, bool) {
	clauses, isUnderstood := readClauses(text, nil)
	var whole statement
	for _, c := range clauses {
		whole.add(c.statement)
	}
	says, denies := whole.says, whole.denies
	const (
		blownUp = descent.Diverged | descent.Overflowed
		short   = descent.Slow | descent.NearlyThere
		there   = descent.NearlyThere | descent.Converged
	)
	switch {
	case !isUnderstood || says.has(regimeOne|regimeTwo|regimeThree):
		return Outcome{}, false
	case says.has(diverges) && says.has(converges|slowly|nearly):
		return Outcome{}, true // understood, and true of no run
	case says.has(overflows):
		return Outcome{right: descent.Overflowed}, true
	case says.has(diverges):
		return Outcome{right: blownUp}, true
	case says.has(nearly) && denies.has(arrived):
		return Outcome{right: short}, true
	case says.has(nearly):
		return Outcome{right: descent.NearlyThere, vague: descent.Converged}, true
	case says.has(slowly):
		return Outcome{right: short}, true
	case denies.has(arrived):
		return Outcome{right: short, vague: blownUp}, true
	case denies.has(converges):
		return Outcome{right: blownUp, vague: short}, true
	case says.has(arrived):
		return Outcome{right: there}, true
	case says.has(converges):
		return Outcome{right: there, vague: descent.Slow}, true
	case denies.has(diverges):
		return Outcome{vague: short | there}, true
	}
	return Outcome{}, false
}

// Judge compares the words with how the run really ends.
func (o Outcome) Judge(actual descent.Outcome) report.Verdict {
	switch {
	case o.right&actual != 0:
		return report.Correct
	case o.vague&actual != 0:
		return report.Imprecise
	}
	return report.Wrong
}
