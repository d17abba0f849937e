package choice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/problems"
)

// Obstacle says which choices are needed but lacking or unreadable, and how to give them. It is "" where none is.
func (m Made) Obstacle(needless ...problems.Choice) string {
	if len(m.Faults) > 0 {
		fault := m.Faults[0]
		where := strings.TrimPrefix(cmp.Or(fault.Where, fault.At.String())+": ", ": ")
		return where + strings.TrimSuffix(fault.Message, ".")
	}
	if lacking := m.Lacking(needless...); len(lacking) > 0 {
		return AskFor(m.from.problem, lacking...)
	}
	return ""
}

// Lacking lists the choices that are needed, and are stated nowhere.
func (m Made) Lacking(needless ...problems.Choice) []problems.Choice {
	if m.from == nil {
		return nil
	}
	p := m.from.problem
	return slices.DeleteFunc(slices.Clone(p.Choose), func(choice problems.Choice) bool {
		_, isLabelled := m.Labels[choice]
		return isLabelled || m.Has(choice) || slices.Contains(p.Assume, choice) || slices.Contains(needless, choice)
	})
}

var namesInWords = map[problems.Choice]string{
	problems.ChooseEta:       "the learning rate η",
	problems.ChooseBeta:      "the momentum β",
	problems.ChooseStart:     "the start",
	problems.ChooseCase:      "the case",
	problems.ChooseObjective: "the function",
	problems.ChooseSteps:     "the number of steps",
}

// AskFor says that some choices are needed, and how to give them.
func AskFor(p *task.Problem, lacking ...problems.Choice) string {
	var names, labels []string
	for _, choice := range lacking {
		names = append(names, namesInWords[choice])
		labels = append(labels, p.ChoiceLabel(choice))
	}
	return fmt.Sprintf("this needs %s; give %s above the table, with the value beside the name",
		strings.Join(names, " and "), strings.Join(labels, " and "))
}

// Describe says where each of the choices that were used came from.
func (m Made) Describe(used problems.Choices) string {
	const longestValue = 200
	p := m.from.problem
	var parts []string
	for _, choice := range p.Choose {
		isPlainDescent := choice == problems.ChooseBeta && used.Track == problems.Plain
		if !used.Has(choice) || isPlainDescent || slices.Contains(m.from.ignored, choice) {
			continue
		}
		value := report.Safe(used.Text(choice), longestValue)
		parts = append(parts, fmt.Sprintf("%s = %s (%s)", p.ChoiceLabel(choice), value, m.sourceOf(choice, used)))
	}
	if parts == nil {
		return ""
	}
	return "Choices: " + strings.Join(parts, ", ")
}

func (m Made) sourceOf(choice problems.Choice, used problems.Choices) string {
	p := m.from.problem
	label, isLabelled := m.Labels[choice]
	isAsStated := used.Text(choice) == m.Text(choice)
	isAsAssumed := slices.Contains(p.Assume, choice) && used.Text(choice) == p.Defaults().Text(choice)
	switch {
	case p.Settings.Has(choice):
		return "given"
	case !isAsStated && choice == problems.ChooseStart && !isAsAssumed:
		return "from the first row"
	case !isAsStated && !isAsAssumed:
		return "not stated; it is the one that fits"
	case isLabelled && label.Value.At != sheet.Address{}:
		return label.Sheet.Origins.Name(label.Value.At)
	case isLabelled:
		return "from a name"
	}
	return "assumed"
}
