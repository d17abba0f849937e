package choice

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/claim"
	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

// Made is the choices of one run, and where each came from.
type Made struct {
	problems.Choices
	Labels map[problems.Choice]layout.Label
	// Faults holds the labels that could not be read.
	Faults []report.Cell

	from *Labels
}

// Choices reads what is left to the student. --set has the last word.
func (s Scope) Choices(track problems.Track) Made {
	p := s.labels.problem
	made := Made{Choices: p.Settings, Labels: map[problems.Choice]layout.Label{}, from: s.labels}
	greek := s.greekLetters()
	for _, choice := range problems.AllChoices {
		if !p.Leaves(choice) || slices.Contains(s.labels.ignored, choice) {
			continue
		}
		label, found := s.labelFor(choice, track)
		mayBeGreek := choice == problems.ChooseEta || choice == problems.ChooseBeta
		if !found && mayBeGreek && len(greek) > 0 {
			label, found = greek[0], true
			greek = greek[1:]
		}
		if found && label.Value.Text != "" && !made.Has(choice) {
			made.take(choice, label)
		}
	}
	return made
}

func (m *Made) take(choice problems.Choice, label layout.Label) {
	const longestReason = 160
	err := Read(m.from.problem, &m.Choices, choice, label)
	if err != nil && isFromCode(label) {
		return // the name is some other variable's
	}
	m.Labels[choice] = label
	if err != nil {
		m.Faults = append(m.Faults, report.Cell{
			Place:   PlaceOf(label),
			Where:   whereIs(label),
			Label:   string(choice),
			Written: label.Value.Text,
			Verdict: report.Unreadable,
			Message: fmt.Sprintf("The %s could not be read: %s.", choice, report.Safe(err.Error(), longestReason)),
		})
	}
}

func (s Scope) labelFor(choice problems.Choice, track problems.Track) (layout.Label, bool) {
	if choice == problems.ChooseEta {
		if own, found := s.Find(layout.EtaOf(track)); found {
			return own, true
		}
	}
	label, found := s.Find(layout.Topic(choice))
	switch {
	case choice == problems.ChooseStart && label.Value.Text == "":
		return s.startByWeight()
	case choice == problems.ChooseCase && !found:
		return s.caseByConstants()
	}
	return label, found
}

// greekLetters returns the labels α and γ, which stand in that order for whichever of η and β has no label.
func (s Scope) greekLetters() []layout.Label {
	if !s.labels.problem.Leaves(problems.ChooseBeta) {
		return nil
	}
	var labels []layout.Label
	for _, topic := range []layout.Topic{layout.TopicAlpha, layout.TopicGamma} {
		if label, found := s.Find(topic); found {
			labels = append(labels, label)
		}
	}
	return labels
}

// startByWeight joins labels such as "w1(0)" and "w2(0)".
func (s Scope) startByWeight() (layout.Label, bool) {
	var joined layout.Label
	for k, w := range s.labels.problem.Base.Weights {
		label, found := s.Find(layout.StartOf(w))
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
func (s Scope) caseByConstants() (layout.Label, bool) {
	var last layout.Label
	cases := slices.DeleteFunc(slices.Clone(s.labels.problem.Cases), func(c problems.Case) bool {
		for name, value := range c.Values {
			label, found := s.Find(layout.ConstantOf(name))
			if !found {
				continue
			}
			last = label
			if label.Style.Read(label.Value).Number != value.Wide() {
				return true
			}
		}
		return false
	})
	if len(cases) != 1 || last.View == nil {
		return last, false
	}
	last.Value = sheet.Cell{Text: cases[0].Name}
	return last, true
}

// Read sets one choice from its label, whose numbers are written in the style of its file.
func Read(p *task.Problem, into *problems.Choices, choice problems.Choice, label layout.Label) error {
	text := label.Value.Text
	if isOneNumber(p, choice) {
		isNumber := label.Style.Read(label.Value).IsNumber()
		if !isNumber && choice == problems.ChooseEta {
			return readEtaOfCase(p, into, label)
		} else if !isNumber {
			return errNotANumber
		}
		text, _ = label.Style.For(label.Value).Plain(text)
	} else if parts := strings.Split(text, ";"); len(parts) > 1 || choice == problems.ChooseObjective {
		for i := range parts {
			parts[i] = label.Style.WithPoints(parts[i])
		}
		text = strings.Join(parts, ";")
	}
	return p.Read(into, choice, text)
}

var errNotANumber = errors.New("it is not a number")

// readEtaOfCase reads an η that is in terms of the case's constants, as 1.5/a is.
func readEtaOfCase(p *task.Problem, into *problems.Choices, label layout.Label) error {
	c := into.Case
	if c == nil || c.Bowl == nil {
		return errNotANumber
	}
	reader := claim.EtaReader{Style: label.Style, Least: p.Least(), Bowl: c.Bowl, Constants: c.Values}
	eta, err := reader.Read(label.Value.Text)
	if err != nil || eta.Impossible || !eta.IsOne() {
		return errNotANumber
	}
	into.Eta = eta.From
	return nil
}

func isOneNumber(p *task.Problem, choice problems.Choice) bool {
	if choice == problems.ChooseStart {
		return len(p.Base.Weights) == 1
	}
	return choice != problems.ChooseCase && choice != problems.ChooseObjective
}

// Key identifies choices to every digit.
func Key(c problems.Choices) string {
	parts := []string{c.Text(problems.ChooseCase), c.Text(problems.ChooseSteps), c.Text(problems.ChooseObjective)}
	parts = append(parts, string(c.Track))
	for _, n := range append([]number.Number{c.Eta, c.Beta}, c.Start...) {
		parts = append(parts, n.String())
	}
	return strings.Join(parts, "|")
}
