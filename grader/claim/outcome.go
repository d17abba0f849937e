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
	clauses, ok := readClauses(text, nil)
	var says, denies idea
	for _, c := range clauses {
		says, denies = says|c.says, denies|c.denies
	}
	const (
		blownUp = descent.Diverged | descent.Overflowed
		short   = descent.Slow | descent.NearlyThere
		there   = descent.NearlyThere | descent.Converged
	)
	switch {
	case !ok || says&(regimeOne|regimeTwo|regimeThree) != 0:
		return Outcome{}, false
	case says&diverges != 0 && says&(converges|slowly|nearly) != 0:
		return Outcome{}, true
	case says&overflows != 0:
		return Outcome{right: descent.Overflowed}, true
	case says&diverges != 0:
		return Outcome{right: blownUp}, true
	case says&nearly != 0 && denies&arrived != 0:
		return Outcome{right: short}, true
	case says&nearly != 0:
		return Outcome{right: descent.NearlyThere, vague: descent.Converged}, true
	case says&slowly != 0:
		return Outcome{right: short}, true
	case denies&arrived != 0:
		return Outcome{right: short, vague: blownUp}, true
	case denies&converges != 0:
		return Outcome{right: blownUp, vague: short}, true
	case says&arrived != 0:
		return Outcome{right: there}, true
	case says&converges != 0:
		return Outcome{right: there, vague: descent.Slow}, true
	case denies&diverges != 0:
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
