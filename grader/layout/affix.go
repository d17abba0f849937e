package layout

import (
	"slices"
	"strings"
)

// affix is what a word before or after a name adds to it, or a set of such things.
type affix uint16

const (
	isGradient affix = 1 << iota
	isChange
	isOld
	isNew
	isBest
)

func (a affix) has(some affix) bool { return a&some != 0 }

// leaveValue reports whether the name still stands for the thing itself, at some time or other.
func (a affix) leaveValue() bool { return !a.has(isGradient | isChange | isBest) }

type affixWord struct {
	word string
	adds affix
}

func adding(adds affix, list string) []affixWord {
	var found []affixWord
	for word := range strings.FieldsSeq(list) {
		found = append(found, affixWord{word, adds})
	}
	return found
}

var (
	eitherEnd = slices.Concat(
		adding(0, "the value values of weights weight parameters parameter param coefficient coef my -"),
		adding(isGradient, "gradients gradient grad derivatives derivative deriv"),
		adding(isChange, "delta change update step"),
		adding(isOld, "old previous prev current curr before initial starting start"),
		adding(isNew, "new next updated after final"),
		adding(isBest, "minimum minimal min optimal optimum opt best"))
	prefixes = slices.Concat(
		adding(0, "frac wrt withrespectto for"),
		adding(isBest, "argmin minimiser minimizer"),
		derivativesOf("cost loss error err mse sse lw fw jw jtheta c l j e f"),
		adding(isGradient, "d/d partial d g"),
		eitherEnd)
	suffixes = slices.Concat(
		adding(isNew, "t+1 k+1 n+1 i+1 j+1 +1 ' + end"),
		adding(isBest, "* star"),
		adding(0, "t k i n j ^"),
		eitherEnd)
)

// derivativesOf spells what comes before the weight in dC/dw1, dCdw1, C'(w), ∇C and dC.
func derivativesOf(costs string) []affixWord {
	var found []affixWord
	for cost := range strings.FieldsSeq(costs) {
		found = append(found, adding(isGradient, strings.ReplaceAll("dC/d dCd C' gradC dC", "C", cost))...)
	}
	return found
}

// peel strips known words from both ends of text until accept takes what is left. It tries the fewest words first.
func peel(text string, accept func(stem string, affixes affix) bool) {
	type peeled struct {
		stem    string
		affixes affix
	}
	const mostTries = 200
	tries := []peeled{{text, 0}}
	add := func(next peeled) {
		if len(tries) < mostTries && !slices.Contains(tries, next) {
			tries = append(tries, next)
		}
	}
	for done := 0; done < len(tries); {
		at := tries[done]
		done++
		if accept(at.stem, at.affixes) {
			return
		}
		for _, prefix := range prefixes {
			if rest, found := strings.CutPrefix(at.stem, prefix.word); found {
				add(peeled{rest, at.affixes | prefix.adds})
			}
		}
		for _, suffix := range suffixes {
			// A lone letter is a subscript only after a name; "not" is not "no" at step t.
			if rest, found := strings.CutSuffix(at.stem, suffix.word); found && (rest != "" || len(suffix.word) > 1) {
				add(peeled{rest, at.affixes | suffix.adds})
			}
		}
	}
}
