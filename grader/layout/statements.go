package layout

import (
	"slices"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/problems"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
)

// statement is a label within one piece of text.
type statement struct {
	topic    Topic
	value    string
	from, to int // where it stands in the text
}

// clashesWith reports whether two statements are of the same thing, or in the same words.
func (s statement) clashesWith(other statement) bool {
	return s.topic == other.topic || s.from < other.to && other.from < s.to
}

const (
	numberPattern = `[-+−]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][-+]?\d+)?(?:/\d+)?`
	// valuePattern also takes in a rate such as 1.5/a.
	valuePattern = numberPattern + `(?: ?/ ?[a-z]\d?\b)?`
	// namePattern is up to three words, as in "initial w(0)" or "learning rate (α)".
	namePattern  = `(?:\pL[\pL\d_'₀-₉]*(?:\(\w+\))?[ ]*){1,3}(?:\(\pL+\) *)?`
	ratePattern  = `eta|η|alpha|α|lr|beta|β|step ?size|learning rate`
	longestTitle = 300
)

var (
	assignment  = lazy.Regexp(`(` + namePattern + `)[=:]\s*(\([^()]*\)|\[[^][]*\]|` + valuePattern + `)`)
	runTogether = lazy.Regexp(`(?i)(?:^|[^\pL])(` + ratePattern + `)(?:[ _-]| of )?(` + numberPattern + `)`)
	stepsAfter  = lazy.Regexp(`(?i)(\d+) *(?:iterations|iters|steps)\b`)
	caseMention = lazy.Regexp(`(?i)(?:^|[^\pL])(case[ _#-]*[\pL\d]+|\pL+[_ ]?[\d₀-₉]+)`)
)

// statements finds the labels inside one piece of text, such as "Case 5, η = 1.5".
func (l *Lexicon) statements(text string) []statement {
	if len(text) > longestTitle+expr.MaxLength {
		return nil
	}
	text = strings.Clone(text) // or the memo would keep the whole file
	return l.stated.Get(text, func() []statement {
		if at := strings.IndexAny(text, "=:"); at > 0 {
			if topic := l.topicOf(text[:at]); topic.takesSentence() {
				return []statement{{topic: topic, value: strings.TrimSpace(text[at+1:]), to: len(text)}}
			}
		}
		if len(text) > longestTitle {
			return nil
		}
		var found []statement
		for _, s := range slices.Concat(l.assignmentsIn(text), l.numbersIn(text), l.casesIn(text)) {
			if !slices.ContainsFunc(found, s.clashesWith) {
				found = append(found, s)
			}
		}
		return found
	})
}

// span is where a group of a pattern matched.
type span struct{ from, to int }

func (s span) of(text string) string { return text[s.from:s.to] }

// matches returns, for each match, the spans of the whole and then of each group.
func matches(pattern lazy.Pattern, text string) [][]span {
	var all [][]span
	for _, indexes := range pattern().FindAllStringSubmatchIndex(text, -1) {
		var spans []span
		for pair := range slices.Chunk(indexes, 2) {
			spans = append(spans, span{pair[0], pair[1]})
		}
		all = append(all, spans)
	}
	return all
}

// assignmentsIn finds each "name = value". The name is the most of the words before the sign that make one.
func (l *Lexicon) assignmentsIn(text string) []statement {
	const shortestCaseLabel = 3 // so that "f = 3" is no case
	if !strings.ContainsAny(text, "=:") {
		return nil
	}
	var found []statement
	for _, match := range matches(assignment, text) {
		words, value := match[1], match[2]
		for name := words.of(text); name != ""; _, name, _ = strings.Cut(name, " ") {
			topic := l.nameOf(name)
			isFunction := topic.is(problems.ChooseObjective) || topic.is(problems.ChooseCase) && len(name) < shortestCaseLabel
			if topic != "" && !isFunction {
				found = append(found, statement{topic, value.of(text), words.to - len(name), value.to})
				break
			}
		}
	}
	return found
}

// numbersIn finds those that stand next to their names with no sign between, as in "lr0.01" and "50 steps".
func (l *Lexicon) numbersIn(text string) []statement {
	if !strings.ContainsAny(text, digits) {
		return nil
	}
	var found []statement
	for _, match := range matches(runTogether, text) {
		name, value := match[1], match[2]
		found = append(found, statement{l.nameOf(name.of(text)), value.of(text), name.from, value.to})
	}
	for _, match := range matches(stepsAfter, text) {
		whole, count := match[0], match[1]
		found = append(found, statement{Topic(problems.ChooseSteps), count.of(text), whole.from, whole.to})
	}
	return found
}

func (l *Lexicon) casesIn(text string) []statement {
	if !l.Problem.HasCases() {
		return nil
	}
	var found []statement
	for _, match := range matches(caseMention, text) {
		name := match[1]
		if _, err := l.Problem.CaseNamed(name.of(text)); err == nil {
			found = append(found, statement{Topic(problems.ChooseCase), name.of(text), name.from, name.to})
		}
	}
	return found
}

// WithoutChoices parts a header such as "w (η = 0.5)" into the choices that it states, and the rest.
// run is the whole header where it states any, and otherwise "".
func (l *Lexicon) WithoutChoices(header string) (run, rest string) {
	if len(l.Problem.Choose) == 0 {
		return "", header
	}
	found := slices.DeleteFunc(slices.Clone(l.statements(header)), func(s statement) bool {
		isOpen := s.topic.isGreek() || l.Problem.Leaves(problems.Choice(s.topic))
		return !isOpen || s.topic.is(problems.ChooseObjective)
	})
	if len(found) == 0 {
		return "", header
	}
	slices.SortFunc(found, func(a, b statement) int { return b.from - a.from })
	rest = header
	for _, s := range found {
		rest = rest[:s.from] + rest[s.to:]
	}
	return header, strings.ReplaceAll(rest, ",", " ")
}

// LabelsIn returns what a header, or the name of a sheet or a file, states.
func (l *Lexicon) LabelsIn(v *View, text string) []Label {
	var labels []Label
	for _, s := range l.statements(text) {
		labels = append(labels, Label{v, s.topic, sheet.Cell{Text: s.value}})
	}
	return labels
}
