package layout

import (
	"cmp"
	"slices"
	"strings"

	"stepcheck/problems"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
)

// Topic is what a label gives the value of: a choice, or one of the things below.
type Topic string

// Topics that are not choices.
const (
	TopicRegime Topic = "regime"
	TopicTrack  Topic = "track"
	// Where there is momentum, textbooks use α and γ for either η or β.
	TopicAlpha Topic = "alpha"
	TopicGamma Topic = "gamma"
)

// StartOf is the topic of one weight's start.
func StartOf(weight expr.Name) Topic { return Topic("start of " + weight) }

// ConstantOf is the topic of one of a case's constants.
func ConstantOf(name expr.Name) Topic { return Topic("constant " + name) }

// EtaOf is the topic of an η that only one run of a comparison uses.
func EtaOf(track problems.Track) Topic { return Topic("eta of " + track) }

// EndOf is the topic of where one run of a comparison ends.
func EndOf(track problems.Track) Topic { return Topic("end of " + track) }

func (t Topic) is(choice problems.Choice) bool { return t == Topic(choice) }

func (t Topic) isGreek() bool { return t == TopicAlpha || t == TopicGamma }

// takesNumber reports whether its value is always one number.
func (t Topic) takesNumber() bool {
	choices := []problems.Choice{problems.ChooseEta, problems.ChooseBeta, problems.ChooseSteps}
	return t.isGreek() || slices.ContainsFunc(choices, t.is)
}

// takesSentence reports whether its value runs to the end of the cell.
func (t Topic) takesSentence() bool {
	isEnd := t == EndOf(problems.Plain) || t == EndOf(problems.WithMomentum)
	return isEnd || t == TopicRegime || t.is(problems.ChooseObjective)
}

var ending = lazy.Regexp(`(?i)\b(?:ends?|ended|final|converge[sd]|settles?|stops?|finish(?:es)?|limit|result)\b`)

// nameOf returns the topic of a cell that is only a label's name, with or without a remark in brackets; or else "".
func (l *Lexicon) nameOf(text string) Topic {
	if len(text) > longestName {
		return ""
	}
	return l.topics.Get(strings.Clone(text), func() Topic {
		if topic := l.topicOf(text); topic != "" || !strings.ContainsAny(text, "([") {
			return topic
		}
		return l.topicOf(bracketed().ReplaceAllString(text, ""))
	})
}

// topicOf reads a label's name, or returns "".
func (l *Lexicon) topicOf(name string) Topic {
	text := squash(name)
	if topic := cmp.Or(l.topicOfTrack(name), l.topicOfSymbol(text)); topic != "" {
		return topic
	}
	if choice, isChoice := l.choiceNamed(name, text); isChoice {
		return Topic(choice)
	}
	m, _ := l.readOne(name)
	if m.Kind == Claim && !vagueClaimWords[text] {
		return TopicRegime
	}
	weights := l.Problem.Base.Weights
	// With one weight, a bare w may as well be where the run ends.
	isStart := m.Age == Old || m.Age == AnyAge && len(weights) > 1
	if m.Is(RoleWeight) && isStart && l.isOwnWeight(m.Stem) {
		return StartOf(weights[l.Namings[0][m.Stem]])
	}
	return ""
}

// topicOfTrack reads a name such as "plain ends at" or "η with momentum".
func (l *Lexicon) topicOfTrack(name string) Topic {
	if l.Problem.Cover != problems.CoverMomentum {
		return ""
	}
	track := TrackIn(name)
	if track == "" {
		return ""
	}
	if ending().MatchString(name) {
		return EndOf(track)
	}
	if choice, _ := l.Problem.ChoiceNamed(WithoutTrack(name)); choice == problems.ChooseEta {
		return EtaOf(track)
	}
	return ""
}

// topicOfSymbol reads a squashed name such as "a", "w(0)" or "γ".
func (l *Lexicon) topicOfSymbol(text string) Topic {
	if l.isConstant(text) {
		return ConstantOf(expr.Name(text))
	}
	for _, weight := range l.Problem.Base.Weights {
		if own := squash(string(weight)); text == own+"0" || text == own+"t=0" {
			return StartOf(weight)
		}
	}
	letter := Topic(strings.Trim(strings.Replace(text, "γ", "gamma", 1), "="))
	if letter.isGreek() && l.Problem.Leaves(problems.ChooseBeta) {
		return letter
	}
	return ""
}
