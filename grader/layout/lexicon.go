package layout

import (
	"slices"
	"strings"

	"stepcheck/grader/claim"
	"stepcheck/grader/memo"
	"stepcheck/problems"
	"stepcheck/reference/expr"
)

// Lexicon reads headers for one problem. It is safe for concurrent use.
type Lexicon struct {
	Problem *problems.Problem
	Namings []Naming
	givens  []string

	// A class repeats the same few headers.
	meanings  memo.Map[string, []Meaning]
	stated    memo.Map[string, []statement]
	topics    memo.Map[string, Topic]
	questions memo.Map[string, int]
}

// NewLexicon prepares to read a problem's headers.
func NewLexicon(p *problems.Problem) *Lexicon {
	l := &Lexicon{Problem: p, Namings: namings(p)}
	for _, input := range p.Base.Inputs {
		l.givens = append(l.givens, squash(string(input)))
	}
	return l
}

// Read returns what a header means: nothing, one thing, or the parts of a pair such as "(x, y)".
func (l *Lexicon) Read(header string) []Meaning {
	const longestHeader = 150
	if len(header) > longestHeader {
		return nil
	}
	return l.meanings.Get(strings.Clone(header), func() []Meaning { return l.read(header) })
}

func (l *Lexicon) read(header string) []Meaning {
	run, rest := l.WithoutChoices(header)
	meanings := l.readName(rest)
	if l.Problem.Task == problems.AskRegimes && l.namesRegime(header) {
		return []Meaning{{Kind: Regime, Run: header}}
	}
	if run != "" && squash(rest) == "" && l.Problem.Task == problems.AskPredictions {
		meanings = l.readName("pred")
	}
	for i := range meanings {
		meanings[i].Run = run
	}
	return meanings
}

// namesRegime spots a header such as "(ii) oscillates", but not the counter i.
func (l *Lexicon) namesRegime(header string) bool {
	regime, ok := claim.ReadRegime(header, l.Problem.Base.Weights)
	return ok && regime.Names != "" && header != "i"
}

func (l *Lexicon) readName(header string) []Meaning {
	if parts := l.readTuple(header); parts != nil {
		return parts
	}
	for _, form := range spellings(header) {
		// Of an objective, a bare w is never one weight among several, and a minimiser never the minimum.
		m, ok := l.readOne(form)
		if !ok || l.Problem.Base.Model == nil && (m.Stem == "w" && !l.isOwnWeight("w") || m.Kind == Minimum) {
			if all := l.readVector(form); all != nil {
				return all
			}
		}
		if ok {
			return []Meaning{m}
		}
	}
	return nil
}

// readTuple reads "(x, y)" and "new (w0, w1)", but leaves "f(w1, w2)" to mean f.
func (l *Lexicon) readTuple(header string) []Meaning {
	if !strings.ContainsAny(header, ",;") {
		return nil
	}
	inside, outside := header, ""
	if span := bracketed().FindStringIndex(header); span != nil {
		inside, outside = header[span[0]:span[1]], header[:span[0]]+header[span[1]:]
	}
	if m, ok := l.readOne(outside); ok && (m.Is(RoleCost) || m.Kind == Minimum || m.Kind == Choice || m.Is(RolePred)) {
		return nil
	}
	var parts []Meaning
	for part := range strings.FieldsFuncSeq(inside, func(r rune) bool { return r == ',' || r == ';' }) {
		m, ok := l.readOne(outside + " " + part)
		if !ok {
			m, ok = l.readOne(part)
		}
		if !ok || !m.OfWeight() && !m.Is(RoleGiven) {
			return nil
		}
		parts = append(parts, m)
	}
	return parts
}

// readVector reads "w" or "gradient" as all the weights in one cell.
func (l *Lexicon) readVector(header string) []Meaning {
	var all []Meaning
	text := squash(header)
	if text == "" || len(l.Problem.Base.Weights) < 2 {
		return nil
	}
	peel(text, func(stem string, affixes affix) bool {
		isVector := stem == "w" || stem == "theta" || stem == "weights" || stem == "" && affixes&isGradient != 0 || stem == "minimiser" || stem == "minimizer"
		if strings.HasPrefix(stem, "minimi") {
			affixes |= isBest
		}
		for _, w := range l.Problem.Base.Weights {
			if m, ok := weightMeaning(squash(string(w)), affixes); ok && isVector {
				m.Doubtful = true
				all = append(all, m)
			}
		}
		return all != nil
	})
	return all
}

func (l *Lexicon) readOne(header string) (m Meaning, ok bool) {
	text := squash(header)
	if text == "" {
		return m, false
	}
	if m = l.readHeading(header, text); m.Kind != 0 {
		return m, true
	}
	ok = peel(text, func(stem string, affixes affix) bool {
		m, ok = l.stemMeaning(stem, affixes)
		return ok
	})
	return m, ok
}

// readHeading reads the headers that are not worked quantities. text is the header, squashed.
func (l *Lexicon) readHeading(header, text string) Meaning {
	p := l.Problem
	choice, isChoice := p.ChoiceNamed(header)
	isChoice = isChoice && !l.isOwnWeight(text)
	isLength, isCount := isChoice && choice == problems.ChooseSteps, counterWords().MatchString(text)
	switch isRun := p.Task == problems.AskTable; {
	case isLength && !isRun, p.Task == problems.AskOutcomes && isCount && len(text) > 3 && !strings.HasPrefix(text, "ind"):
		return Meaning{Kind: Choice, Choice: problems.ChooseSteps}
	case isLength, isCount && !l.isWeight(text):
		return Meaning{Kind: Counter}
	case p.Cover == problems.CoverMomentum && methodWords[text]:
		return Meaning{Kind: Method}
	case p.Task == problems.AskMinima && p.HasCases() && p.Cases[0].Values[expr.Name(text)].IsDefined():
		return Meaning{Kind: Constant, Stem: text}
	case p.Task == problems.AskRegimes && lowerEnd().MatchString(text):
		return Meaning{Kind: Choice, Choice: problems.ChooseEta, End: Lower}
	case p.Task == problems.AskRegimes && upperEnd().MatchString(text):
		return Meaning{Kind: Choice, Choice: problems.ChooseEta, End: Upper}
	case claimWords[text]:
		return Meaning{Kind: Claim}
	case questionWords[text]:
		return Meaning{Kind: Question}
	case answerWords[text]:
		return Meaning{Kind: Answer}
	case isChoice && l.headsColumn(choice, text):
		return Meaning{Kind: Choice, Choice: choice}
	case p.Task == problems.AskRegimes && (strings.Contains(text, "range") || strings.HasPrefix(text, "etas") || text == "condition"):
		return Meaning{Kind: Choice, Choice: problems.ChooseEta}
	case text == "w0" && len(p.Base.Weights) == 1 && !l.isWeight(text):
		return Meaning{Kind: Choice, Choice: problems.ChooseStart}
	}
	return Meaning{}
}

// headsColumn reports whether a choice's name means that choice over a column too, as "loss" and "momentum" do not.
func (l *Lexicon) headsColumn(choice problems.Choice, text string) bool {
	switch choice {
	case problems.ChooseStart:
		return !l.Problem.Base.PerPoint() && !l.namesWeight(text)
	case problems.ChooseBeta:
		return text != "momentum"
	case problems.ChooseObjective:
		return text == "function"
	default:
		return true
	}
}

func (l *Lexicon) isWeight(stem string) bool {
	return slices.ContainsFunc(l.Namings, func(n Naming) bool { _, known := n[stem]; return known })
}

func (l *Lexicon) isOwnWeight(stem string) bool {
	_, own := l.Namings[0][stem]
	return own
}

// namesWeight tells "initial w0", an old weight, from "start".
func (l *Lexicon) namesWeight(text string) bool {
	return len(l.Problem.Base.Weights) > 1 && trailingDigits().MatchString(text)
}
