package grader

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"stepcheck/grader/follow"
	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

// labelled is the labels of one submission, as one problem reads them.
type labelled struct {
	marker *marker
	labels []layout.Label
	tables []region
	budget *follow.Budget
}

func (m *marker) labelsAround(s *submission, tables []region) *labelled {
	l := &labelled{marker: m, tables: tables, budget: s.budget}
	if len(m.Choose) == 0 && m.Task == problems.AskTable && m.Cover == "" {
		return l
	}
	for _, v := range s.views {
		if !v.Sideways {
			ranges := l.rangesOn(v.Sheet)
			l.labels = append(l.labels, m.lexicon.Labels(v, func(at sheet.Address) bool {
				return slices.ContainsFunc(ranges, func(r sheet.Range) bool { return r.Holds(at) })
			})...)
		}
	}
	// "Loss" and "f" head many things that are not the function, or the case.
	l.labels = slices.DeleteFunc(l.labels, func(label layout.Label) bool {
		_, err := m.CaseNamed(label.Value.Text)
		return label.Topic == layout.Topic(problems.ChooseObjective) && label.Style.Read(label.Value).IsNumber() ||
			label.Topic == layout.Topic(problems.ChooseCase) && err != nil && len(label.Value.Text) > len("case 10")
	})
	return l
}

func (l *labelled) rangesOn(s *sheet.Sheet) []sheet.Range {
	var ranges []sheet.Range
	for _, table := range l.tables {
		if table.Sheet == s {
			ranges = append(ranges, table.Range)
		}
	}
	return ranges
}

// scope is where one run's choices are looked for, nearest first.
type scope struct {
	*labelled
	region
	own []layout.Label // from its own columns and headers
}

// find looks in the run's own columns, around it, in the sheet's name, elsewhere in the file, and in the file's name.
func (s scope) find(topic layout.Topic) (layout.Label, bool) {
	on := func(labels []layout.Label, keep func(layout.Label) bool) []layout.Label {
		return slices.DeleteFunc(slices.Clone(labels), func(l layout.Label) bool { return l.Topic != topic || keep != nil && !keep(l) })
	}
	if own := on(s.own, nil); len(own) > 0 {
		return own[0], true
	}
	ranges := s.rangesOn(s.Sheet)
	if near, ok := layout.Nearest(on(s.labels, func(l layout.Label) bool { return l.Sheet == s.Sheet }), topic, s.Range, ranges); ok {
		return near, true
	}
	if topic == layout.TopicRegime || topic == layout.TopicTrack {
		return layout.Label{}, false
	}
	name := filepath.Base(s.Book.Name)
	elsewhere := on(s.labels, func(l layout.Label) bool { return l.Book == s.Book && isParameterSheet(l.Sheet) })
	for _, labels := range [][]layout.Label{
		on(s.marker.lexicon.LabelsIn(s.View, s.Sheet.Name), nil), elsewhere,
		on(s.marker.lexicon.LabelsIn(s.View, strings.TrimSuffix(name, filepath.Ext(name))), nil),
	} {
		if len(labels) > 0 && !slices.ContainsFunc(labels, func(l layout.Label) bool { return l.Value.Text != labels[0].Value.Text }) {
			return labels[0], true
		}
	}
	return layout.Label{}, false
}

// isParameterSheet tells a short list of settings from a sheet with work of its own.
func isParameterSheet(s *sheet.Sheet) bool {
	const mostCells = 20
	return len(s.Cells) <= mostCells && !slices.ContainsFunc(s.Cells, func(c sheet.Cell) bool { return strings.HasPrefix(c.Text, ProblemTag) })
}

// chosen is the choices of one run, and where each came from.
type chosen struct {
	problems.Choices
	labels map[problems.Choice]layout.Label
	// faults holds the labels that could not be read.
	faults []report.Cell
}

func placeOf(l layout.Label) report.Place { return region{View: l.View}.place(l.Value.At) }

// choices reads what is left to the student. --set has the last word.
func (s scope) choices(track layout.Track) chosen {
	m := s.marker
	c := chosen{Choices: m.Settings, labels: map[problems.Choice]layout.Label{}}
	greek := s.greekLetters()
	for _, choice := range slices.DeleteFunc(slices.Clone(problems.AllChoices), func(c problems.Choice) bool { return !m.Leaves(c) }) {
		label, found := s.find(layout.Topic(choice))
		if own, ok := s.find(layout.EtaOf(track)); ok && choice == problems.ChooseEta {
			label, found = own, true
		}
		if !found && len(greek) > 0 && (choice == problems.ChooseEta || choice == problems.ChooseBeta) {
			label, found, greek = greek[0], true, greek[1:]
		}
		if (!found || label.Value.Text == "") && choice == problems.ChooseStart {
			label, found = s.startByWeight()
		} else if !found && choice == problems.ChooseCase {
			label, found = s.caseByConstants()
		}
		if !found || label.Value.Text == "" || c.Has(choice) || choice == problems.ChooseSteps && m.Task == problems.AskTable {
			continue
		}
		c.labels[choice] = label
		if err := m.readChoice(&c.Choices, choice, label); err != nil {
			c.faults = append(c.faults, report.Cell{
				Place: placeOf(label), Label: string(choice), Written: label.Value.Text, Verdict: report.Unreadable,
				Message: fmt.Sprintf("The %s could not be read: %s.", choice, report.Safe(err.Error(), 160)),
			})
		}
	}
	return c
}

// greekLetters returns the labels α and γ, which stand in that order for whichever of η and β has no label.
func (s scope) greekLetters() []layout.Label {
	if !s.marker.Leaves(problems.ChooseBeta) {
		return nil
	}
	var labels []layout.Label
	for _, topic := range []layout.Topic{layout.TopicAlpha, layout.TopicGamma} {
		if label, found := s.find(topic); found {
			labels = append(labels, label)
		}
	}
	return labels
}

func (m *marker) readChoice(c *problems.Choices, choice problems.Choice, label layout.Label) error {
	text := label.Value.Text
	if isOneNumber := choice != problems.ChooseCase && choice != problems.ChooseObjective && (choice != problems.ChooseStart || len(m.Base.Weights) == 1); isOneNumber {
		if !label.Style.Read(label.Value).IsNumber() {
			return errors.New("it is not a number")
		}
		text, _ = label.Style.For(label.Value).Plain(text)
	} else if parts := strings.Split(text, ";"); len(parts) > 1 || choice == problems.ChooseObjective {
		for i := range parts {
			parts[i] = label.Style.WithPoints(parts[i])
		}
		text = strings.Join(parts, ";")
	}
	return m.Read(c, choice, text)
}

// startByWeight joins labels such as "w1(0)" and "w2(0)".
func (s scope) startByWeight() (layout.Label, bool) {
	var joined layout.Label
	for k, w := range s.marker.Base.Weights {
		label, found := s.find(layout.StartOf(w))
		if !found {
			return label, false
		}
		if k == 0 {
			joined = label
		} else {
			joined.Value.Text += "; " + label.Value.Text
		}
	}
	return joined, true
}

// caseByConstants finds the one case that has the constants which are labelled, as in "a = 10".
func (s scope) caseByConstants() (layout.Label, bool) {
	var found layout.Label
	cases := slices.DeleteFunc(slices.Clone(s.marker.Cases), func(c problems.Case) bool {
		for name, value := range c.Values {
			if label, ok := s.find(layout.ConstantOf(name)); ok {
				if found = label; label.Style.Read(label.Value).Number != value.Wide() {
					return true
				}
			}
		}
		return false
	})
	if len(cases) != 1 || found.View == nil {
		return found, false
	}
	found.Value = sheet.Cell{Text: cases[0].Name}
	return found, true
}

// lacking lists the choices that are needed, and are neither made nor assumed.
func (m *marker) lacking(c problems.Choices, needless ...problems.Choice) []problems.Choice {
	return slices.DeleteFunc(slices.Clone(m.Choose), func(choice problems.Choice) bool {
		return c.Has(choice) || slices.Contains(m.Assume, choice) || slices.Contains(needless, choice)
	})
}

var choiceNames = map[problems.Choice]string{
	problems.ChooseEta: "the learning rate η", problems.ChooseBeta: "the momentum β", problems.ChooseStart: "the start",
	problems.ChooseCase: "the case", problems.ChooseObjective: "the function", problems.ChooseSteps: "the number of steps",
}

// askFor says what is needed and how to give it.
func (m *marker) askFor(lacking []problems.Choice, faults []report.Cell) string {
	if len(faults) > 0 {
		return strings.TrimPrefix(faults[0].At.String()+": ", ": ") + strings.TrimSuffix(faults[0].Message, ".")
	}
	var names, labels []string
	for _, choice := range lacking {
		names, labels = append(names, choiceNames[choice]), append(labels, m.ChoiceLabel(choice))
	}
	return fmt.Sprintf("this needs %s; above the table, write %s with the value in the next cell, or pass --set %s=…",
		strings.Join(names, " and "), strings.Join(labels, " and "), labels[0])
}

// describe says where each choice came from.
func (m *marker) describe(c chosen, used problems.Choices) string {
	var parts []string
	for _, choice := range m.Choose {
		label, isLabelled := c.labels[choice]
		source := "assumed"
		switch {
		case used.Text(choice) == "" || choice == problems.ChooseSteps && m.Task == problems.AskTable:
			continue
		case choice == problems.ChooseBeta && !c.Has(choice) && !slices.Contains(m.Assume, choice): // the run is plain descent
			continue
		case m.Settings.Has(choice):
			source = "from --set"
		case used.Text(choice) != c.Text(choice) && !slices.Contains(m.Assume, choice):
			source = "from the first row"
		case used.Text(choice) != c.Text(choice) && used.Text(choice) != m.Defaults().Text(choice):
			source = "not stated; it is the one that fits"
		case isLabelled && label.Value.At != sheet.Address{}:
			source = label.Value.At.String()
		case isLabelled:
			source = "from a name"
		}
		parts = append(parts, fmt.Sprintf("%s = %s (%s)", m.ChoiceLabel(choice), report.Safe(used.Text(choice), 200), source))
	}
	if parts == nil {
		return ""
	}
	return "Choices: " + strings.Join(parts, ", ")
}

// key identifies choices to every digit.
func key(c problems.Choices) string {
	parts := []string{c.Text(problems.ChooseCase), c.Text(problems.ChooseSteps), c.Text(problems.ChooseObjective)}
	for _, n := range append([]number.Number{c.Eta, c.Beta}, c.Start...) {
		parts = append(parts, n.String())
	}
	return strings.Join(parts, "|")
}
