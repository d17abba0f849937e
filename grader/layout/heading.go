package layout

import (
	"strings"

	"stepcheck/problems"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
)

const (
	stepWords = `pass|epoch|iteration|iter|it|round|loop|cycle|sweep|step|time|update`
	lineWords = `row|point|sample|example|index|test|obs`
)

var (
	counterWords = lazy.Regexp(`^(?:(?:` + stepWords + `|` + lineWords + `)(?:number|num|no|#|[ijknt])?` +
		`|[ijknt#]|no|nr|idx|(?:end|after)(?:of)?(?:pass|epoch|iteration))$`)
	lengthWords = lazy.Regexp(`^(?:` + stepWords + `)`)
	lowerEnd    = lazy.Regexp(`^(?:eta|alpha|lr)?(?:min|minimum|from|low|lower|lo)(?:bound|limit|eta|alpha)?$`)
	upperEnd    = lazy.Regexp(`^(?:eta|alpha|lr)?(?:max|maximum|to|high|upper|hi)(?:bound|limit|eta|alpha)?$`)
	rangeWords  = lazy.Regexp(`range|^etas|^condition$`)

	claimWords = set(`regime regimes behaviour behavior outcome observation observed whathappens conclusion verdict
		classification claim convergence`)
	// vagueClaimWords head a column of claims, but label too much else to be the regime of a run.
	vagueClaimWords = set("type result status")
	methodWords     = set("method algorithm optimiser optimizer variant run type")
	questionWords   = set("question blank item part quantity name")
	answerWords     = set("answer answers youranswer myanswer formula expression response code")
)

// readHeading reads the headers that are not quantities, or returns no meaning. text is the header, squashed.
func (l *Lexicon) readHeading(header, text string) Meaning {
	p := l.Problem
	choice, isChoice := l.choiceNamed(header, text)
	isLength := choice == problems.ChooseSteps
	isCounter := counterWords().MatchString(text) && !l.isWeight(text)
	asks := func(task problems.Task) bool { return p.Task == task }
	switch {
	case isLength && asks(problems.AskTable):
		return Meaning{Kind: Counter}
	case isCounter && asks(problems.AskOutcomes) && lengthWords().MatchString(text):
		return Meaning{Kind: Choice, Choice: problems.ChooseSteps}
	case isCounter && !isLength:
		return Meaning{Kind: Counter}
	case p.Cover == problems.CoverMomentum && methodWords[text]:
		return Meaning{Kind: Method}
	case asks(problems.AskMinima) && l.isConstant(text):
		return Meaning{Kind: Constant, Stem: text}
	case claimWords[text], vagueClaimWords[text]:
		return Meaning{Kind: Claim}
	case questionWords[text]:
		return Meaning{Kind: Question}
	case answerWords[text]:
		return Meaning{Kind: Answer}
	case isChoice && l.headsColumn(choice, text):
		return Meaning{Kind: Choice, Choice: choice}
	case text == "w0" && len(p.Base.Weights) == 1 && !l.isWeight(text):
		return Meaning{Kind: Choice, Choice: problems.ChooseStart}
	case asks(problems.AskRegimes):
		return readRangeHeading(text)
	}
	return Meaning{}
}

func readRangeHeading(text string) Meaning {
	m := Meaning{Kind: Choice, Choice: problems.ChooseEta}
	switch {
	case lowerEnd().MatchString(text):
		m.End = Lower
	case upperEnd().MatchString(text):
		m.End = Upper
	case !rangeWords().MatchString(text):
		return Meaning{}
	}
	return m
}

// choiceNamed lets an author's own name for a weight win. text is the name, squashed.
func (l *Lexicon) choiceNamed(name, text string) (problems.Choice, bool) {
	if len(text) > longestName || l.isOwnWeight(text) {
		return "", false
	}
	if choice, isChoice := l.Problem.ChoiceNamed(name); isChoice {
		return choice, true
	}
	return "", false
}

// headsColumn reports whether a choice's name means that choice over a column too, as "loss" and "momentum" do not.
func (l *Lexicon) headsColumn(choice problems.Choice, text string) bool {
	switch choice {
	case problems.ChooseStart:
		isOneOldWeight := len(l.Problem.Base.Weights) > 1 && strings.HasSuffix(text, "0") // "initial w0"
		return !l.Problem.Base.PerPoint() && !isOneOldWeight
	case problems.ChooseBeta:
		return text != "momentum"
	case problems.ChooseObjective:
		return text == "function"
	default:
		return true
	}
}

func (l *Lexicon) isConstant(text string) bool {
	return l.Problem.HasCases() && l.Problem.Cases[0].Values[expr.Name(text)].IsDefined()
}
