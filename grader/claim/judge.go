package claim

import (
	"fmt"
	"strings"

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
	Remark  string
}

// Judge decides a claim about q. start is the student's own, or nil.
func Judge(q *quadratic.Quadratic, start []number.Number, eta Eta, claim Regime) Judgement {
	if start != nil {
		if q = q.From(start); len(q.Modes) == 0 {
			return Judgement{Verdict: report.Wrong, Slot: claim.Names, Message: "A run that starts at the minimum never moves, so it shows no regime."}
		}
	}
	switch {
	case q.Coupled && claim.NamesCoordinates():
		return Judgement{Verdict: report.Unchecked, Message: "The weights of this function are coupled, so a person must judge a claim about one of them."}
	case eta.Impossible:
		return judgeImpossible(q, claim)
	case eta.IsOne():
		return judgeOne(q, start, eta.From, claim)
	}
	return judgeRange(q, start, eta.Stretch, claim)
}

func judgeImpossible(q *quadratic.Quadratic, claim Regime) Judgement {
	for _, piece := range q.Pieces() {
		if claim.IsTrueOf(q, q.Behaviour(piece.Example())) && (claim.Names == "" || q.Behaviour(piece.Example()).Shows(claim.Names)) {
			return Judgement{Verdict: report.Wrong, Slot: claim.Names,
				Message: "Some step size does this. Work out r = 1 − ηa in each coordinate, and see how it changes as η grows."}
		}
	}
	if _, possible := q.Range(claim.Names); possible {
		return Judgement{Verdict: report.Correct} // true of one coordinate, but the regime can be had in the other
	}
	return Judgement{Verdict: report.Correct, Slot: claim.Names}
}

// slotOf returns the regime that a true claim earns: the one that it names, or else the one that η is in.
func slotOf(b quadratic.Behaviour, claim Regime) quadratic.Regime {
	for _, regime := range []quadratic.Regime{claim.Names, quadratic.NoOscillation, quadratic.Oscillatory, quadratic.Divergent} {
		if regime != "" && b.Shows(regime) {
			return regime
		}
	}
	return ""
}

const tooVague = "That is true, but it does not single out a regime. Say whether the iterates stay on one side or oscillate, and whether they converge."

func judgeOne(q *quadratic.Quadratic, start []number.Number, eta number.Number, claim Regime) Judgement {
	b := q.Behaviour(eta)
	switch slot := slotOf(b, claim); {
	case !claim.IsTrueOf(q, b):
		return Judgement{Verdict: report.Wrong, Slot: claim.Names, Message: Explain(q, start, eta)}
	case slot == "":
		if claim.Vague && claim.overall&quadratic.Diverges != 0 && claim.overall&quadratic.RunsAway != 0 {
			return Judgement{Verdict: report.Imprecise, Message: tooVague}
		}
		return Judgement{Verdict: report.Correct, Remark: fmt.Sprintf("At η = %s the run %s. That is true, but it is none of the regimes asked for.", eta.Exact(), b.Overall())}
	case claim.Vague:
		return Judgement{Verdict: report.Imprecise, Slot: slot, Message: tooVague}
	case b.Overall() == quadratic.Lands:
		return Judgement{Verdict: report.Correct, Slot: slot,
			Remark: fmt.Sprintf("η = %s lands on the minimum in one step. That is the very edge of the one-sided regime, and counts.", eta.Exact())}
	default:
		return Judgement{Verdict: report.Correct, Slot: slot}
	}
}

func judgeRange(q *quadratic.Quadratic, start []number.Number, claimed quadratic.Stretch, claim Regime) Judgement {
	whole, slot := true, quadratic.Regime("")
	var counterexample number.Number
	for _, piece := range q.Pieces(claimed.From, claimed.To) {
		eta := piece.Example()
		b := q.Behaviour(eta)
		inside, isTrue := claimed.Holds(eta), claim.IsTrueOf(q, b)
		switch {
		case inside && !isTrue && (!counterexample.IsDefined() || !piece.From.Equal(piece.To)):
			counterexample = eta
		case inside && isTrue && b.Shows(claim.Names) && claim.Names != "":
			slot = claim.Names
		case !inside && isTrue && claim.Names != "" && b.Shows(claim.Names):
			// Whether the edge at r = 0 belongs to the one-sided regime is a matter of taste.
			whole = whole && claim.Names == quadratic.NoOscillation && b.Count(quadratic.Lands) > 0
		}
	}
	switch {
	case counterexample.IsDefined():
		return Judgement{Verdict: report.Wrong, Slot: claim.Names, Message: "The range holds a counterexample. " + Explain(q, start, counterexample)}
	case claim.Vague:
		return Judgement{Verdict: report.Imprecise, Message: tooVague}
	case slot != "" && !whole:
		return Judgement{Verdict: report.Imprecise, Slot: slot, Message: "That is true of every η in the range, but the regime's range is larger. Give all of it, or one η."}
	}
	return Judgement{Verdict: report.Correct, Slot: slot}
}

// Explain shows what η really does: r, and the first few distances from the minimum, in each mode.
func Explain(q *quadratic.Quadratic, start []number.Number, eta number.Number) string {
	var parts []string
	for _, mode := range q.Modes {
		r, distance := mode.Ratio(eta), number.Int(1)
		if start != nil {
			distance = q.Offset(mode, start)
		}
		const shown, digits = 4, 5
		iterates := make([]string, shown)
		for i := range iterates {
			iterates[i], distance = distance.Text(digits), distance.Mul(r)
		}
		what := fmt.Sprintf("%s − %[1]s*", mode.Name)
		if q.Coupled {
			what = "the distance along " + mode.Name
		}
		parts = append(parts, fmt.Sprintf("r = 1 − ηa = %s, so %s goes %s, …: it %s", r.Text(2*digits), what, strings.Join(iterates, ", "), mode.Motion(eta)))
		if len(q.Weights) > 1 {
			parts[len(parts)-1] = "in " + mode.Name + ", " + parts[len(parts)-1]
		}
	}
	return fmt.Sprintf("At η = %s, %s.", eta.Exact(), strings.Join(parts, "; "))
}

// RangeOf writes the whole range of η for a regime.
func RangeOf(q *quadratic.Quadratic, regime quadratic.Regime) string {
	if whole, possible := q.Range(regime); possible {
		return whole.String()
	}
	return "impossible"
}
