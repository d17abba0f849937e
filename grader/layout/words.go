package layout

import (
	"strings"
	"unicode"

	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
)

var (
	greek = strings.NewReplacer(
		"∂", "d", `\partial`, "d", "∇", "grad", `\nabla`, "grad", "δ", "delta", "∆", "delta", "θ", "theta", "ω", "w",
		"β", "beta", "η", "eta", "α", "alpha", "′", "'", "’", "'", "⋆", "*", `\star`, "*", `\ast`, "*", "y\u0302", "yhat")
	trailingDigits = lazy.Regexp(`\d+$`)
	// foreignWeight matches weights that a problem may not have, which shows that the table is another's.
	foreignWeight = lazy.Regexp(`^(?:w|theta)\d{1,2}$`)
	bracketed     = lazy.Regexp(`\([^()]*\)|\[[^][]*\]`)
	lowerEnd      = lazy.Regexp(`^(?:eta|alpha|lr)?(?:min|minimum|from|low|lower|lo)(?:bound|limit|eta|alpha)?$`)
	upperEnd      = lazy.Regexp(`^(?:eta|alpha|lr)?(?:max|maximum|to|high|upper|hi)(?:bound|limit|eta|alpha)?$`)
	functionOf    = lazy.Regexp(`(?:^|\s)\pL'?\(`)
	afterTheName  = lazy.Regexp(`(?s)(?:[=\n←:]|<-| - [a-z]{4}).*`)
)

// squash reduces a header to the letters, digits and signs that carry its meaning.
func squash(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("/'*+-^#|=", r) {
			return r
		}
		return -1
	}, greek.Replace(strings.ToLower(expr.Plain(text))))
}

// spellings lists a header, and then ever shorter forms of it without its explanations.
func spellings(text string) []string {
	forms := []string{text}
	for _, span := range bracketed().FindAllStringIndex(text, 3) {
		forms = append(forms, text[:span[0]]+text[span[1]:])
	}
	name := afterTheName().ReplaceAllString(text, "")
	forms = append(forms, name, bracketed().ReplaceAllString(name, ""))
	if open := strings.Index(text, "("); open > 0 {
		forms = append(forms, text[:open])
	}
	// In "Slope m (w1)" the name is what the brackets hold; in "my own L(w)" it is not.
	if inside := bracketed().FindString(text); inside != "" && len(text)-len(inside) > 4 && !functionOf().MatchString(text) {
		forms = append(forms, inside)
	}
	return forms
}

// affix is what a word before or after a name adds to it.
type affix uint16

const (
	isGradient affix = 1 << iota
	isChange
	isOld
	isNew
	isBest
)

type affixWord struct {
	word string
	adds affix
}

func words(adds affix, list string) []affixWord {
	var found []affixWord
	for word := range strings.FieldsSeq(list) {
		found = append(found, affixWord{word, adds})
	}
	return found
}

func set(list string) map[string]bool {
	found := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		found[word] = true
	}
	return found
}

var prefixes, suffixes = func() (prefixes, suffixes []affixWord) {
	var either []affixWord
	either = append(either, words(0, "the value values of weights weight parameters parameter param coefficient coef my")...)
	either = append(either, words(isGradient, "gradients gradient grad derivatives derivative deriv")...)
	either = append(either, words(isChange, "delta change update step")...)
	either = append(either, words(isOld, "old previous prev current curr before initial starting start")...)
	either = append(either, words(isNew, "new next updated after final")...)
	either = append(either, words(isBest, "minimum minimal min optimal optimum opt best")...)
	either = append(either, words(0, "gradientdescent descent gd -")...)

	prefixes = append(prefixes, words(0, "frac wrt withrespectto for")...)
	prefixes = append(prefixes, words(isBest, "argmin minimiser minimizer")...)
	for cost := range strings.FieldsSeq("cost loss error err mse sse lw fw jw jtheta c l j e f") {
		prefixes = append(prefixes, words(isGradient, "d"+cost+"/d d"+cost+"d "+cost+"' grad"+cost+" d"+cost)...)
	}
	prefixes = append(prefixes, words(isGradient, "d/d partial d g")...)

	suffixes = append(suffixes, words(isNew, "t+1 k+1 n+1 i+1 j+1 +1 ' + end")...)
	suffixes = append(suffixes, words(isOld, "t-1 k-1 n-1 i-1 j-1")...)
	suffixes = append(suffixes, words(isBest, "* star")...)
	suffixes = append(suffixes, words(0, "t k i n j ^")...)
	return append(prefixes, either...), append(suffixes, either...)
}()

// peel strips known words from both ends of text until accept takes what is left. It tries the fewest words first.
func peel(text string, accept func(stem string, affixes affix) bool) bool {
	type peeled struct {
		stem    string
		affixes affix
	}
	const mostTries = 200
	queue, seen := []peeled{{text, 0}}, map[peeled]bool{}
	add := func(next peeled) {
		if !seen[next] && len(seen) < mostTries {
			seen[next], queue = true, append(queue, next)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if accept(at.stem, at.affixes) {
			return true
		}
		for _, prefix := range prefixes {
			if rest, ok := strings.CutPrefix(at.stem, prefix.word); ok {
				add(peeled{rest, at.affixes | prefix.adds})
			}
		}
		for _, suffix := range suffixes {
			// A lone letter is a subscript only after a name; "not" is not "no" at step t.
			if rest, ok := strings.CutSuffix(at.stem, suffix.word); ok && (rest != "" || len(suffix.word) > 1) {
				add(peeled{rest, at.affixes | suffix.adds})
			}
		}
	}
	return false
}

var (
	counterWords = lazy.Regexp(`^(?:(?:pass|epoch|iteration|iter|it|round|loop|cycle|sweep|step|time|update|row|point|sample|example|index|test|obs)` +
		`(?:number|num|no|#|[ijknt])?|[ijknt#]|no|nr|idx|(?:end|after)(?:of)?(?:pass|epoch|iteration))$`)
	claimWords    = set("regime regimes behaviour behavior outcome result observation observed whathappens conclusion verdict classification claim type status convergence")
	predWords     = set("pred prediction predictions predicted predictedy predy predictedoutput yhat ypred ypredicted yprediction y' y^ h hx htheta hthetax hypothesis model output estimate yest fit fitted testprediction")
	targetWords   = set("y target actual actualy yactual ytrue truey true observedy label")
	lossWords     = set("loss error err residual diff difference l e")
	costWords     = set("cost loss mse sse j l f c objective totalcost costj costfunction lossfunction error e lw fw fx jw jtheta lwt lw* fw* fw1w2 fw1*w2* lossl")
	methodWords   = set("method algorithm optimiser optimizer variant run type")
	questionWords = set("question blank item part quantity name")
	answerWords   = set("answer answers youranswer myanswer formula expression response code")
)
