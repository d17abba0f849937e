package claim

import (
	"fmt"
	"slices"

	"stepcheck/grader/report"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

// Judgement is the verdict on one claim.
type Judgement struct {
	Verdict report.Verdict
	// Slot is the regime that the claim earns, or cancels if it is wrong. It may be empty.
	Slot    quadratic.Regime
	Message string
	// Counterexample explains an η in a wrong range. That η answers another slot, so it is for revealed reports.
	Counterexample string
	Remark         string
}

const (
	tooVague = "That is true, but it does not single out a regime. " +
		"Say whether the iterates stay on one side or oscillate, and whether they converge."
	tooNarrow     = "That is true of every η in the range, but the regime's range is larger. Give all of it, or one η."
	startsAtRest  = "A run that starts at the minimum never moves, so it shows no regime."
	isCoupled     = "The weights of this function are coupled, so a person must judge a claim about one of them."
	isPossible    = "Some step size does this. "
	workOutRatios = "Work out r = 1 − ηa in each coordinate, and see how it changes as η grows."
)

// Judge decides a claim about q. start is the student's own, or nil.
func Judge(q *quadratic.Quadratic, start []number.Number, eta Eta, claim Regime) Judgement {
	if start != nil {
		q = q.From(start)
	}
	switch {
	case len(q.Modes) == 0:
		return Judgement{Verdict: report.Wrong, Slot: claim.Names, Message: startsAtRest}
	case q.Coupled && claim.namesCoordinates():
		return Judgement{Verdict: report.Unchecked, Message: isCoupled}
	case eta.Impossible:
		return judgeImpossible(q, claim)
	case eta.IsOne():
		return judgeOne(q, start, eta.From, claim)
	}
	return judgeRange(q, start, eta.Stretch, claim)
}

func judgeImpossible(q *quadratic.Quadratic, claim Regime) Judgement {
	for _, piece := range q.Pieces() {
		b := q.Behaviour(piece.Example())
		if claim.isTrueOf(q, b) && (claim.Names == "" || b.Shows(claim.Names)) {
			return Judgement{Verdict: report.Wrong, Slot: claim.Names, Message: isPossible + workOutRatios}
		}
	}
	if _, possible := q.Range(claim.Names); possible {
		return Judgement{Verdict: report.Correct} // true of one coordinate, but the regime can be had in the other
	}
	return Judgement{Verdict: report.Correct, Slot: claim.Names}
}

func judgeOne(q *quadratic.Quadratic, start []number.Number, eta number.Number, claim Regime) Judgement {
	const (
		noRegime = "At η = %s the run %s. That is true, but it is none of the regimes asked for."
		lands    = "η = %s lands on the minimum in one step. That is the very edge of the one-sided regime, and counts."
	)
	b := q.Behaviour(eta)
	slot := slotOf(b, claim)
	coversAllGrowth := claim.overall&growing == growing
	switch {
	case !claim.isTrueOf(q, b):
		return Judgement{Verdict: report.Wrong, Slot: claim.Names, Message: Explain(q, start, eta)}
	case claim.Vague && (slot != "" || coversAllGrowth):
		return Judgement{Verdict: report.Imprecise, Slot: slot, Message: tooVague}
	case slot == "":
		return Judgement{Verdict: report.Correct, Remark: fmt.Sprintf(noRegime, eta.Exact(), b.Overall())}
	case b.Overall() == quadratic.Lands:
		return Judgement{Verdict: report.Correct, Slot: slot, Remark: fmt.Sprintf(lands, eta.Exact())}
	}
	return Judgement{Verdict: report.Correct, Slot: slot}
}

// slotOf returns the regime that a true claim earns: the one that it names, or else the one that η is in.
func slotOf(b quadratic.Behaviour, claim Regime) quadratic.Regime {
	regimes := []quadratic.Regime{claim.Names, quadratic.NoOscillation, quadratic.Oscillatory, quadratic.Divergent}
	for _, regime := range regimes {
		if regime != "" && b.Shows(regime) {
			return regime
		}
	}
	return ""
}

// part is a piece of a claimed range, throughout which descent does one thing.
type part struct {
	quadratic.Stretch
	isTrue bool
}

func (p part) isFalse() bool { return !p.isTrue }
func (p part) isPoint() bool { return p.From.Equal(p.To) }

func judgeRange(q *quadratic.Quadratic, start []number.Number, claimed quadratic.Stretch, claim Regime) Judgement {
	var parts []part
	var slot quadratic.Regime
	isWhole := true
	for _, piece := range q.Pieces(claimed.From, claimed.To) {
		eta := piece.Example()
		b := q.Behaviour(eta)
		isTrue := claim.isTrueOf(q, b)
		showsRegime := isTrue && claim.Names != "" && b.Shows(claim.Names)
		if claimed.Holds(eta) {
			parts = append(parts, part{piece, isTrue})
		}
		switch {
		case !showsRegime:
		case claimed.Holds(eta):
			slot = claim.Names
		case b.Count(quadratic.Lands) == 0: // which regime has the edge at r = 0 is a matter of taste
			isWhole = false
		}
	}
	switch {
	case slices.ContainsFunc(parts, part.isFalse):
		example := "The range holds a counterexample. " + Explain(q, start, counterexample(parts))
		return Judgement{Verdict: report.Wrong, Slot: claim.Names, Message: whatIsFalse(parts), Counterexample: example}
	case claim.Vague:
		return Judgement{Verdict: report.Imprecise, Message: tooVague}
	case slot != "" && !isWhole:
		return Judgement{Verdict: report.Imprecise, Slot: slot, Message: tooNarrow}
	}
	return Judgement{Verdict: report.Correct, Slot: slot}
}

// counterexample prefers an ordinary η to one on a threshold.
func counterexample(parts []part) number.Number {
	at := slices.IndexFunc(parts, func(p part) bool { return p.isFalse() && !p.isPoint() })
	if at < 0 {
		at = slices.IndexFunc(parts, part.isFalse)
	}
	return parts[at].Example()
}

// whatIsFalse says which end of a range is too far out, and names no η.
func whatIsFalse(parts []part) string {
	if !slices.ContainsFunc(parts, func(p part) bool { return p.isTrue }) {
		return "No η in this range does that. " + workOutRatios
	}
	last := len(parts) - 1
	faults := faultAtEnd(parts[0], parts[1], "lower", "low") + faultAtEnd(parts[last], parts[last-1], "upper", "high")
	if faults == "" {
		faults = "Some η inside this range does not do that. "
	}
	return faults + workOutRatios
}

func faultAtEnd(outermost, next part, end, tooFar string) string {
	switch {
	case outermost.isTrue:
		return ""
	case outermost.isPoint() && next.isTrue:
		return fmt.Sprintf("The %s end itself does not belong in the range. ", end)
	}
	return fmt.Sprintf("The %s end of the range is too %s. ", end, tooFar)
}
