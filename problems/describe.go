package problems

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
)

// Given is one line of what a problem gives.
type Given struct{ Name, Value string }

func (g Given) String() string { return g.Name + " — " + g.Value }

// ChoiceLabel is the name that students are asked to write a choice under.
func (p *Problem) ChoiceLabel(choice Choice) string {
	switch {
	case choice == ChooseCase:
		return p.CaseLabel
	case choice == ChooseSteps && p.Task != AskTable:
		return "iterations"
	case choice == ChooseEta && p.Base.Model != nil && !p.Base.PerPoint():
		return "alpha"
	}
	return string(choice)
}

func joinNames(names []expr.Name) string {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = string(name)
	}
	return strings.Join(texts, ", ")
}

// FunctionName returns L(w) or f(w1, w2).
func (p *Problem) FunctionName() string {
	letter := "f"
	if len(p.Base.Weights) == 1 {
		letter = "L"
	}
	return letter + "(" + joinNames(p.Base.Weights) + ")"
}

// Givens lists the model or functions, the data, and the choices that are not the student's. It holds no answer.
func (p *Problem) Givens() []Given {
	var givens []Given
	add := func(name, value string) { givens = append(givens, Given{name, value}) }
	d := p.Descent(Choices{}, p.Conventions()[0])
	if p.Student != "" {
		add("Numbers for", string(p.Student))
	} else if p.Varies() {
		add("Numbers", "an example; each student has their own")
	}
	if p.Iteration != nil {
		return append(givens, p.iterationGivens(d)...)
	}
	if d.Network.Cells != nil {
		add("Working", describeCells(d.Network.Cells))
	}
	switch {
	case d.Model != nil:
		add("Model", "y = "+d.Written().String())
		add("Cost", p.describeCost())
		if d.Penalty != nil {
			add("Penalty", d.Penalty.String()+", added once to the cost of each update")
		}
		if d.Data != nil {
			add("Training points", "("+joinNames(d.Givens())+") = "+describePoints(d.Data))
		}
	case p.HasCases():
		for i, c := range p.Cases {
			parts := []string{p.FunctionName() + " = " + c.Objective.String()}
			for _, name := range slices.Sorted(maps.Keys(c.Values)) {
				parts = append(parts, string(name)+" = "+c.Values[name].Exact())
			}
			add(Capitalised(p.CaseTitle(&p.Cases[i])), strings.Join(parts, ", "))
		}
	case !p.Leaves(ChooseObjective):
		add("Function", p.FunctionName()+" = "+d.Written().String())
	}
	if p.Tests != nil {
		add("Test inputs", joinNames(d.Inputs)+" = "+describePoints(p.Tests))
	}
	return append(givens, p.runGivens(d)...)
}

func (p *Problem) runGivens(d descent.Descent) []Given {
	var givens []Given
	add := func(choice Choice, name, value string) {
		switch {
		case !p.Leaves(choice) || p.Settings.Has(choice):
			givens = append(givens, Given{name, value})
		case slices.Contains(p.Assume, choice):
			givens = append(givens, Given{name, "your choice, or else " + value})
		}
	}
	if d.Steps == 0 && p.Task != AskOutcomes {
		return nil
	}
	add(ChooseStart, p.startTitle(), joinNames(d.Weights)+" = "+strings.Trim(Tuple(d.Start), "()"))
	if p.Task == AskOutcomes {
		return givens
	}
	if d.Eta.IsDefined() {
		add(ChooseEta, "Learning rate", describeRate(d))
	}
	if d.Optimizer.Name != "" {
		givens = append(givens, p.optimizerGiven(d.Optimizer))
	}
	if d.Beta.IsDefined() {
		add(ChooseBeta, "Momentum", d.Beta.Exact())
	}
	length := "Steps"
	if d.PerPoint() || d.InBatches() {
		length = "Passes"
	}
	add(ChooseSteps, length, fmt.Sprint(d.Steps))
	if d.StopBelow.IsDefined() {
		givens = append(givens, Given{"Small enough", "a size below " + d.StopBelow.Exact()})
	}
	return givens
}

func (p *Problem) describeCost() string {
	var costs []string
	for _, c := range p.Conventions() {
		if text := c.Cost.String(); !slices.Contains(costs, text) {
			costs = append(costs, text)
		}
	}
	text := strings.Join(costs, " or ") + map[descent.Update]string{
		descent.Each: ", one point at a time",
		descent.Sum:  ", summed over the points",
		descent.Mean: ", averaged over the points",
	}[p.Base.Update]
	if p.Base.InBatches() {
		text += fmt.Sprintf(" of each batch; the batches are of %d points, taken in order", p.Base.Batch)
	}
	if len(costs) > 1 {
		text += "; keep to one"
	}
	return text
}

func describePoints(points []reference.Point) string {
	texts := make([]string, len(points))
	for i, point := range points {
		texts[i] = Tuple(point)
	}
	return strings.Join(texts, ", ")
}

// Capitalised returns text with its first letter in upper case.
func Capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// MinimumHeaders names each weight's optimum, and then the least value.
func (p *Problem) MinimumHeaders() []string {
	var headers []string
	for _, w := range p.Base.Weights {
		headers = append(headers, string(w)+"*")
	}
	return append(headers, p.FunctionName()[:1]+"*")
}

// Headers returns the header row of the plainest answer.
func (p *Problem) Headers() []string {
	var headers []string
	if p.HasCases() && p.Task != AskTable {
		headers = []string{p.CaseLabel}
	}
	switch p.Task {
	case AskFormulas:
		return []string{"question", "answer"}
	case AskPredictions:
		return append(strings.Split(joinNames(p.Base.Inputs), ", "), "prediction")
	case AskMinima:
		return append(headers, p.MinimumHeaders()...)
	case AskRegimes:
		return append(headers, "eta", "regime")
	case AskOutcomes:
		return []string{"alpha", "iterations", "outcome"}
	default:
		return p.tableHeaders()
	}
}

func (p *Problem) tableHeaders() []string {
	t := p.Table(Choices{})
	headers := []string{t.Counter}
	for _, track := range p.Tracks() {
		for _, at := range t.Shown() {
			if column := t.Columns[at]; track == "" {
				headers = append(headers, column.Label)
			} else if column.Required {
				headers = append(headers, fmt.Sprintf("%s (%s)", column.Name, track))
			}
		}
	}
	return headers
}

// HandIn says what to hand in, in a few sentences.
func (p *Problem) HandIn() []string {
	lines := []string{"A table with the header: " + strings.Join(p.Headers(), ", ") + "."}
	switch p.Task {
	case AskTable:
		lines = append(lines, p.tableRules()...)
	case AskFormulas:
		var names []string
		for _, q := range p.Questions {
			name := q.Name
			if q.Optional {
				name += " (optional)"
			}
			if q.Prompt != "" {
				name += " (" + q.Prompt + ")"
			}
			names = append(names, name)
		}
		return append(lines, "One row for each of: "+strings.Join(names, ", ")+".",
			"Any equal form is right. Loss may use the name Pred, a derivative may use Pred and Loss, "+
				"and an update may use only its own derivative.")
	case AskRegimes:
		return append(lines, "One row for each regime of each "+p.CaseLabel+". "+
			"Give one η, or the whole range, or write impossible where no η will do.")
	case AskOutcomes:
		var runs []string
		for _, run := range p.Examples() {
			runs = append(runs, fmt.Sprintf("(%s, %d)", run.Eta.Exact(), run.Steps))
		}
		return append(lines, "One row for each run: "+strings.Join(runs, ", ")+".", fmt.Sprintf(
			"The outcome is diverges; converged, if every test prediction is within %s of its limit; "+
				"or slow, if one is more than %s away.", p.Near.Exact(), p.Far.Exact()))
	case AskPredictions, AskMinima:
	}
	var labels []string
	for _, choice := range p.Choose {
		if choice != ChooseSteps || p.Task != AskTable {
			labels = append(labels, p.ChoiceLabel(choice))
		}
	}
	if labels != nil {
		const above = "Above it, your choices, each as a name with its value in the next cell: "
		lines = append(lines, above+strings.Join(labels, ", ")+".")
	}
	return append(lines, "Give "+p.Marking.Precision()+".")
}
