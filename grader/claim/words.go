// Package claim reads what students say about a step size, and decides whether it is true.
package claim

import (
	"regexp"
	"strings"
	"sync"
)

// idea is what one word or phrase says, or a set of such things.
type idea uint32

const (
	converges idea = 1 << iota
	diverges
	oscillates
	oneSided
	forEver
	neverMoves
	oneStep
	only
	oneCoordinate
	allCoordinates
	regimeOne
	regimeTwo
	regimeThree
	slowly
	nearly
	arrived // "converged", which says more than "converges"
	overflows
	away // from the minimum, which says nothing of where a run ends
	negation
	separator
	filler
)

// has reports whether any of some ideas is in the set.
func (i idea) has(some idea) bool { return i&some != 0 }

// phrase is some ways of saying an idea, each a pattern.
type phrase struct {
	idea     idea
	patterns []string
}

func saying(i idea, patterns ...string) phrase { return phrase{i, patterns} }

// phrases is tried in order at each place in the text, so longer phrases come first.
var phrases = []phrase{
	saying(regimeThree, `(?:regime |type )?(?:iii|3)`),
	saying(regimeTwo, `(?:regime |type )?(?:ii|2)`),
	saying(oneStep, `(?:in |after )?(?:one|1|a single|single) (?:step|iteration)`, `immediate(?:ly)?|instant(?:ly)?`),
	saying(oneCoordinate,
		`(?:one|1|a single|single) (?:coordinate|direction|dimension|axis|variable|weight|component)`),
	saying(regimeOne, `(?:regime |type )?(?:i|1)`),
	saying(allCoordinates,
		`(?:both|all|every|each|two) (?:coordinates?|directions?|dimensions?|axes|variables|weights|components)`),
	saying(oscillates,
		`(?:both|either|alternate|alternating|opposite|two) side[sd]?`,
		`side to side|back and forth|changes? sides?|zig ?zag\w*`),
	saying(oneSided,
		`(?:one|same|single) ?side[sd]?`,
		`monoton\w*|smooth(?:ly)?|stead(?:y|ily)|direct(?:ly)?|overdamped`),
	saying(neverMoves,
		`(?:never|not|doesnt) (?:moves?|change)`,
		`no (?:further )?(?:movement|change|progress)`,
		`stays? (?:put|still)|stationary`),
	saying(forEver,
		`for ?ever|indefinitely|endless(?:ly)?|perpetual(?:ly)?|undamped|sustained|periodic|cycl\w+`,
		`(?:constant|same|fixed) amplitude`,
		`between two (?:points|values)`),
	saying(oscillates, `oscil\w+|underdamped|overshoot\w*|alternat\w+|bounc\w+`),
	saying(arrived|converges, `converged|reached|settled|arrived|done|accurate|good|exact`),
	saying(converges,
		`converg\w+|closer|approach\w*|settl\w+|stable|damped|decay\w*|shrink\w*|reach\w*|lands?`,
		`(?:decreasing|smaller) amplitude`),
	saying(overflows|diverges, `nan|inf|infinity|infinite|num|overflow\w*`),
	saying(diverges,
		`diverg\w+|blows? up|blew up|blowing up|explod\w+|unstable|runs? away|runaway|grow\w*|unbounded`,
		`(?:increasing|larger) amplitude`),
	saying(slowly,
		`slow\w*|far(?: away| off)?|too small|underfit\w*`,
		`(?:needs?|requires?) more(?: iterations| steps)?`,
		`(?:not enough|too few|insufficient) (?:iterations|steps|epochs)`),
	saying(away, `away`),
	saying(nearly, `nearly|almost|close|not quite`),
	saying(only, `only|just|alone`),
	saying(negation,
		`not|no|non|without|never|neither|nor|fails? to|failed to`,
		`doesnt|dont|didnt|wont|isnt|hasnt|cannot`),
	saying(separator, `and|but|while|whereas|then|,`),
	saying(filler,
		`it|its|the|a|an|that|which|there|any|both`,
		`is|are|was|has|have|does|do|did|will|goes|stays?|remains?|keeps?|gives?|getting|moves|moving`,
		`to|towards?|of|on|in|at|from|with|along|around|about|as|for`,
		`still|yet|too|very|enough|further|fully|overall|always`,
		`fast|faster|quick(?:ly)?|rapid(?:ly)?|eventually|gradual(?:ly)?|finally`,
		`regime|behaviou?r|range|minimum|min|optimum|optimal|solution`,
		`w|η|eta|rate|iterates?|sequence|run|descent|gd|steps?`,
		`coordinate|direction|axis|amplitude|values?|predictions?|cost|error`),
}

var phrasePatterns = sync.OnceValue(func() []*regexp.Regexp {
	patterns := make([]*regexp.Regexp, len(phrases))
	for i, phrase := range phrases {
		patterns[i] = regexp.MustCompile(`^(?:` + strings.Join(phrase.patterns, "|") + `)(?: |$)`)
	}
	return patterns
})

// cutIdea takes the first phrase from some text. The idea is 0 where it is not understood.
func cutIdea(text string) (found idea, rest string) {
	for i, pattern := range phrasePatterns() {
		if match := pattern.FindString(text); match != "" {
			return phrases[i].idea, text[len(match):]
		}
	}
	return 0, text
}
