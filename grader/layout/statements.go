package layout

import (
	"slices"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/problems"
	"stepcheck/reference/expr"
)

// statement is a label within one piece of text.
type statement struct {
	topic Topic
	value string
	from  int // where it stands in the text
	to    int
}

// statements finds the labels inside one piece of text, such as "Case 5, η = 1.5".
func (l *Lexicon) statements(text string) []statement {
	const longestTitle = 300
	if len(text) > longestTitle+expr.MaxLength {
		return nil
	}
	text = strings.Clone(text) // or the memo would keep the whole file
	return l.stated.Get(text, func() []statement {
		if at := strings.IndexAny(text, "=:"); at > 0 {
			topic, _ := l.topicOf(text[:at])
			if topic == Topic(problems.ChooseObjective) || topic == TopicRegime || topic == EndOf(problems.Plain) || topic == EndOf(problems.WithMomentum) {
				return []statement{{topic, strings.TrimSpace(text[at+1:]), 0, len(text)}}
			}
		}
		if len(text) > longestTitle {
			return nil
		}
		return l.choicesIn(text)
	})
}

func (l *Lexicon) choicesIn(text string) []statement {
	var found []statement
	add := func(topic Topic, value string, from, to int) {
		if !slices.ContainsFunc(found, func(s statement) bool { return s.topic == topic || from < s.to && s.from < to }) {
			found = append(found, statement{topic, value, from, to})
		}
	}
	for _, m := range assignment().FindAllStringSubmatchIndex(text, -1) {
		for name := text[m[2]:m[3]]; name != ""; _, name, _ = strings.Cut(name, " ") {
			if topic, ok := l.topicOf(name); ok && topic != Topic(problems.ChooseObjective) && (topic != Topic(problems.ChooseCase) || len(name) > 2) {
				add(topic, text[m[4]:m[5]], m[3]-len(name), m[1])
				break
			}
		}
	}
	for _, m := range runTogether().FindAllStringSubmatchIndex(text, -1) {
		topic, _ := l.topicOf(text[m[2]:m[3]])
		add(topic, text[m[4]:m[5]], m[2], m[1])
	}
	for _, m := range stepsAfter().FindAllStringSubmatchIndex(text, -1) {
		add(Topic(problems.ChooseSteps), text[m[2]:m[3]], m[0], m[1])
	}
	for _, m := range caseMention().FindAllStringSubmatchIndex(text, -1) {
		if _, err := l.Problem.CaseNamed(text[m[2]:m[3]]); err == nil && l.Problem.HasCases() {
			add(Topic(problems.ChooseCase), text[m[2]:m[3]], m[2], m[3])
		}
	}
	return found
}

// WithoutChoices parts a header such as "w (η = 0.5)" into the choices that it states, and the rest.
func (l *Lexicon) WithoutChoices(header string) (run, rest string) {
	rest = header
	found := slices.DeleteFunc(slices.Clone(l.statements(header)), func(s statement) bool { return !l.Problem.Leaves(problems.Choice(s.topic)) && !s.topic.isGreek() })
	slices.SortFunc(found, func(a, b statement) int { return b.from - a.from })
	for _, s := range found {
		if s.topic != Topic(problems.ChooseObjective) {
			run, rest = header, rest[:s.from]+rest[s.to:]
		}
	}
	if run != "" {
		rest = strings.ReplaceAll(rest, ",", " ")
	}
	return run, rest
}

// LabelsIn returns what a header, or the name of a sheet or a file, states.
func (l *Lexicon) LabelsIn(v *View, text string) []Label {
	var labels []Label
	for _, s := range l.statements(text) {
		labels = append(labels, Label{v, s.topic, sheet.Cell{Text: s.value}})
	}
	return labels
}
