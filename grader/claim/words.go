// Package claim reads what students say about a step size, and decides whether it is true.
package claim

import (
	"regexp"
	"strings"
	"sync"

	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
)

// idea is what one word or phrase says.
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

// phrases is tried in order at each place in the text, so longer phrases come first.
var phrases = []struct {
	pattern string
	idea    idea
}{
	{`(?:regime |type )?(?:iii|3)`, regimeThree},
	{`(?:regime |type )?(?:ii|2)`, regimeTwo},
	{`(?:in |after )?(?:one|1|a single|single) (?:step|iteration)|immediate(?:ly)?|instant(?:ly)?`, oneStep},
	{`(?:(?:one|1|a single|single) (?:coordinate|direction|dimension|axis|variable|weight|component))`, oneCoordinate},
	{`(?:regime |type )?(?:i|1)`, regimeOne},
	{`(?:both|all|every|each|two) (?:coordinates?|directions?|dimensions?|axes|variables|weights|components)`, allCoordinates},
	{`(?:both|either|alternate|alternating|opposite|two) side[sd]?|side to side|back and forth|changes? sides?|zig ?zag\w*`, oscillates},
	{`(?:one|same|single) ?side[sd]?|monoton\w*|smooth(?:ly)?|stead(?:y|ily)|direct(?:ly)?|overdamped`, oneSided},
	{`(?:never|not|doesnt) (?:moves?|change)|no (?:further )?(?:movement|change|progress)|stays? (?:put|still)|stationary`, neverMoves},
	{`for ?ever|indefinitely|endless(?:ly)?|perpetual(?:ly)?|undamped|sustained|periodic|cycl\w+|(?:constant|same|fixed) amplitude|between two (?:points|values)`, forEver},
	{`oscil\w+|underdamped|overshoot\w*|alternat\w+|bounc\w+`, oscillates},
	{`converged|reached|settled|arrived|done|accurate|good|exact`, arrived | converges},
	{`converg\w+|closer|approach\w*|settl\w+|stable|damped|decay\w*|shrink\w*|reach\w*|lands?|(?:decreasing|smaller) amplitude`, converges},
	{`nan|inf|infinity|infinite|num|overflow\w*`, overflows | diverges},
	{`diverg\w+|blows? up|blew up|blowing up|explod\w+|unstable|runs? away|runaway|grow\w*|unbounded|(?:increasing|larger) amplitude`, diverges},
	{`slow\w*|(?:needs?|requires?) more(?: iterations| steps)?|far(?: away| off)?|too small|underfit\w*|(?:not enough|too few|insufficient) (?:iterations|steps|epochs)`, slowly},
	{`away`, away},
	{`nearly|almost|close|not quite`, nearly},
	{`only|just|alone`, only},
	{`not|no|non|without|never|neither|nor|doesnt|dont|didnt|wont|isnt|hasnt|cannot|fails? to|failed to`, negation},
	{`and|but|while|whereas|then|,`, separator},
	{`it|its|is|are|was|has|have|the|a|an|to|towards?|of|on|in|at|from|with|along|around|about|as|does|do|did|will|goes|stays?|remains?|keeps?|gives?|still|yet|there|too|very|` +
		`fast|faster|quick(?:ly)?|rapid(?:ly)?|eventually|gradual(?:ly)?|finally|fully|overall|always|any|both|regime|behaviou?r|minimum|min|optimum|solution|` +
		`w|η|eta|for|range|that|which|iterates?|sequence|run|descent|gd|coordinate|direction|axis|amplitude|values?|predictions?|cost|steps?|rate|enough|getting|moves|moving|further|error|optimal`, filler},
}

var phrasePatterns = sync.OnceValue(func() []*regexp.Regexp {
	patterns := make([]*regexp.Regexp, len(phrases))
	for i, phrase := range phrases {
		patterns[i] = regexp.MustCompile(`^(?:` + phrase.pattern + `)(?: |$)`)
	}
	return patterns
})

var (
	punctuation = strings.NewReplacer("'", "", "’", "", "_", "", "*", "", "&", " and ", "+", " and ", ",", " , ", ";", " , ", "∞", " inf ")
	notAWord    = lazy.Regexp(`[^\pL\d,=<>]+`)
)

// clause is the part of a claim between two separators.
type clause struct {
	says, denies idea
	coordinates  []int
}

// readClauses returns false where any word is not understood.
func readClauses(text string, coordinates []expr.Name) ([]clause, bool) {
	const longestClaim = 300
	if len(text) > longestClaim {
		return nil, false
	}
	text = strings.TrimSpace(notAWord().ReplaceAllString(punctuation.Replace(strings.ToLower(expr.Plain(text))), " "))
	clauses, negated := []clause{{}}, false
	for text != "" {
		current := &clauses[len(clauses)-1]
		word, rest, _ := strings.Cut(text, " ")
		if k := coordinateNamed(word, coordinates); k >= 0 {
			current.coordinates, text = append(current.coordinates, k), rest
			continue
		}
		found, length := nextIdea(text)
		switch text = text[length:]; {
		case length == 0:
			return nil, false
		case found == negation:
			negated = true
		case found == separator:
			clauses = append(clauses, clause{})
		case found == filler:
		case negated:
			current.denies, negated = current.denies|found, false
		default:
			current.says |= found
		}
	}
	if last := &clauses[len(clauses)-1]; negated && len(last.coordinates) > 0 && len(clauses) > 1 {
		// "oscillates in w1 but not in w2"
		last.denies, negated = clauses[len(clauses)-2].says&oscillates, false
	}
	return clauses, !negated
}

func coordinateNamed(word string, coordinates []expr.Name) int {
	for k, name := range coordinates {
		if len(coordinates) > 1 && word == expr.Fold(string(name)) {
			return k
		}
	}
	return -1
}

func nextIdea(text string) (found idea, length int) {
	for i, pattern := range phrasePatterns() {
		if match := pattern.FindString(text); match != "" {
			return phrases[i].idea, len(match)
		}
	}
	return 0, 0
}
