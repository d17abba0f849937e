package layout

import (
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader/claim"
	"stepcheck/grader/memo"
	"stepcheck/problems"
	"stepcheck/reference"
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
	run, rest := l.withoutChoices(header)
	meanings := l.readName(rest)
	if l.Problem.Task == problems.AskRegimes && l.namesRegime(header) {
		return []Meaning{{Kind: Regime, Run: header}}
	}
	if run != "" && squash(rest) == "" && l.Problem.Task == problems.AskPredictions {
		meanings = l.readName("pred")
	} else if run != "" && squash(rest) == "" && l.Problem.Task == problems.AskTable && len(l.Problem.Base.Weights) == 1 {
		meanings = []Meaning{{Kind: Quantity, Role: reference.RoleWeight, Doubtful: true}}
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
		if m, ok := l.readOne(form); ok {
			return []Meaning{m}
		}
		if all := l.readVector(form); all != nil {
			return all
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
	if m, ok := l.readOne(outside); ok && (m.Is(reference.RoleCost) || m.Kind == Minimum || m.Kind == Choice || m.Is(reference.RolePred)) {
		return nil
	}
	var parts []Meaning
	for part := range strings.FieldsFuncSeq(inside, func(r rune) bool { return r == ',' || r == ';' }) {
		m, ok := l.readOne(outside + " " + part)
		if !ok {
			m, ok = l.readOne(part)
		}
		if !ok || !m.OfWeight() && !m.Is(reference.RoleGiven) {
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
	text, p := squash(header), l.Problem
	if text == "" {
		return m, false
	}
	choice, isChoice := p.ChoiceNamed(header)
	switch isRun := p.Task == problems.AskTable; {
	case text == "j" && isRun && !p.Base.PerPoint(): // a cost, unless it turns out to count
	case isChoice && choice == problems.ChooseSteps && !isRun,
		p.Task == problems.AskOutcomes && counterWords().MatchString(text) && len(text) > 3 && !strings.HasPrefix(text, "ind"):
		return Meaning{Kind: Choice, Choice: problems.ChooseSteps}, true
	case counterWords().MatchString(text) && !l.isWeight(text), isChoice && choice == problems.ChooseSteps:
		return Meaning{Kind: Counter}, true
	case p.Cover == problems.CoverMomentum && methodWords[text]:
		return Meaning{Kind: Method}, true
	case claimWords[text]:
		return Meaning{Kind: Claim}, true
	case questionWords[text]:
		return Meaning{Kind: Question}, true
	case answerWords[text]:
		return Meaning{Kind: Answer}, true
	case isChoice && choice == problems.ChooseStart && !(p.Base.PerPoint() || l.namesWeight(text)):
		return Meaning{Kind: Choice, Choice: choice}, true
	case isChoice && choice == problems.ChooseEta, isChoice && choice == problems.ChooseCase,
		isChoice && choice == problems.ChooseBeta && text != "momentum", text == "function" && isChoice:
		return Meaning{Kind: Choice, Choice: choice}, true
	case p.Task == problems.AskRegimes && (strings.Contains(text, "range") || strings.HasPrefix(text, "etas") || text == "condition"):
		return Meaning{Kind: Choice, Choice: problems.ChooseEta}, true
	case text == "w0" && len(p.Base.Weights) == 1 && !l.isWeight(text):
		return Meaning{Kind: Choice, Choice: problems.ChooseStart}, true
	}
	if before, after, minus := strings.Cut(text, "-"); minus && p.Base.PerPoint() && (targetWords[before] && predWords[after] || predWords[before] && targetWords[after]) {
		// One that is headed the other way round is not the problem's Loss, and makes no claim to be.
		return Meaning{Kind: Quantity, Role: reference.RoleLoss, Doubtful: predWords[before] != p.Base.ErrorIsPredMinusY}, true
	} else if minus && strings.Contains(after, "*") {
		weight, isWeight := l.readOne(before)
		best, isBest := l.readOne(strings.Replace(after, "*", "star", 1))
		if isWeight && isBest && weight.Is(reference.RoleWeight) && best.Kind == Minimiser {
			weight.Role, weight.Track = reference.RoleDistance, max(weight.Track, best.Track)
			return weight, true
		}
	}
	ok = peel(text, func(stem string, affixes affix) bool {
		m, ok = l.stemMeaning(stem, affixes)
		return ok
	})
	if m.Track == AnyTrack && p.Cover == problems.CoverMomentum && (strings.Contains(text, "gd") || strings.Contains(text, "descent")) {
		m.Track = Plain
	}
	return m, ok
}

func (l *Lexicon) isWeight(stem string) bool {
	return slices.ContainsFunc(l.Namings, func(n Naming) bool { _, known := n[stem]; return known })
}

// namesWeight tells "initial w0", an old weight, from "start".
func (l *Lexicon) namesWeight(text string) bool {
	return len(l.Problem.Base.Weights) > 1 && trailingDigits().MatchString(text)
}

func (l *Lexicon) stemMeaning(stem string, affixes affix) (Meaning, bool) {
	p := l.Problem
	m := Meaning{Kind: Quantity, Track: trackOf(affixes)}
	isBare := affixes&(isGradient|isChange|isVelocity|isBest) == 0
	_, isOwn := l.Namings[0][stem]
	isDigits := stem != "" && strings.Trim(stem, "0123456789") == ""
	switch given := slices.Index(l.givens, stem); {
	case isOwn && stem != "" && !isDigits:
		return weightMeaning(stem, affixes)
	case p.Base.Model != nil && affixes == 0 && (given >= 0 || len(l.givens) == 1 && (stem == "x" || stem == "input")):
		m.Role, m.Index = reference.RoleGiven, max(given, 0)
	case p.Base.Model != nil && isBare && (predWords[stem] || stem == "fx" && p.Task == problems.AskPredictions):
		m.Role = reference.RolePred
	case p.Base.Model != nil && affixes == 0 && targetWords[stem]:
		m.Role, m.Index = reference.RoleGiven, len(l.givens)
	case p.Base.PerPoint() && isBare && (lossWords[stem] || stem == "diff" || stem == "difference"):
		m.Role, m.Doubtful = reference.RoleLoss, stem != "loss" && len(stem) < 3
	case p.Base.PerPoint() && isBare && stem == "fx":
		m.Role = reference.RolePred
	case !p.Base.PerPoint() && affixes&^(isOld|isNew|isPlain|isMomentum) == isBest && (costWords[stem] || stem == "") ||
		p.Task == problems.AskMinima && affixes == 0 && (stem == "lw*" || stem == "fw*" || stem == "fw1*w2*"):
		m.Kind = Minimum
	case !p.Base.PerPoint() && isBare && costWords[stem] && !(l.isWeight(stem) && stem != ""):
		m.Role, m.Doubtful, m.Age = reference.RoleCost, stem == "error" || stem == "e" || affixes&isNew != 0, AnyAge
	case p.Base.Model != nil && !p.Base.PerPoint() && affixes == 0 && residualName().MatchString(stem):
		m.Role = reference.RoleResidual
		m.Index, _ = strconv.Atoi(trailingDigits().FindString(stem))
	case (stem == "minimiser" || stem == "minimizer" || stem == "argmin") && len(p.Base.Weights) == 1:
		return weightMeaning("", isBest)
	case stem == "" && affixes&(isGradient|isVelocity) == 0 && (affixes&(isPlain|isMomentum) == 0 || p.Cover != problems.CoverMomentum),
		isDigits && affixes&(isGradient|isVelocity) == 0:
		return m, false
	case l.isWeight(stem) || foreignWeight().MatchString(stem):
		return weightMeaning(stem, affixes)
	default:
		return m, false
	}
	return m, true
}

func trackOf(affixes affix) Track {
	switch {
	case affixes&isPlain != 0 && affixes&isMomentum == 0:
		return Plain
	case affixes&isMomentum != 0:
		return WithMomentum
	}
	return AnyTrack
}

func weightMeaning(stem string, affixes affix) (Meaning, bool) {
	m := Meaning{Kind: Quantity, Role: reference.RoleWeight, Stem: stem, Track: trackOf(affixes)}
	switch {
	case affixes&isBest != 0:
		m.Kind, m.Role = Minimiser, 0
	case affixes&isVelocity != 0:
		m.Role, m.Doubtful = reference.RoleVelocity, true
	case affixes&(isGradient|isChange) != 0:
		m.Role, m.Doubtful = reference.RoleGradient, affixes&isChange != 0
	case affixes&isNew != 0:
		m.Age = New
	case affixes&isOld != 0:
		m.Age = Old
	}
	return m, true
}
