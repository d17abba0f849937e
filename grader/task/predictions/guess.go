package predictions

import (
	"math"
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task/choice"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/lazy"
)

// leadingChoices reads the cells before a series: the choices that are named, and the bare numbers that could be some.
func (k *kind) leadingChoices(s series) (named, bare []layout.Label) {
	if len(k.Choose) == 0 {
		return nil, nil
	}
	for _, cell := range slices.Backward(s.leading) {
		if s.IsPhrase(cell) {
			named = append(named, k.Lexicon.LabelsIn(s.View, cell.Text)...)
			continue
		}
		if chosen := k.choiceAcross(s, cell); chosen != "" {
			named = append(named, layout.Label{View: s.View, Topic: layout.Topic(chosen), Value: cell})
		} else if chosen := choiceLike(s.Style.Read(cell)); k.Leaves(chosen) {
			bare = append(bare, layout.Label{View: s.View, Topic: layout.Topic(chosen), Value: cell})
		}
	}
	return named, bare
}

func (k *kind) choiceAcross(s series, cell sheet.Cell) problems.Choice {
	for _, heading := range s.crossings(cell) {
		for _, m := range k.Lexicon.Read(heading.Text) {
			if m.Kind == layout.Choice && k.Leaves(m.Choice) {
				return m.Choice
			}
		}
	}
	return ""
}

// choiceLike returns the choice that a bare number looks like, or "". People choose round rates, and below 1.
func choiceLike(value written.Value) problems.Choice {
	const mostFiguresInRate = 3
	if !value.IsNumber() {
		return ""
	}
	n := value.Number.Float64()
	switch {
	case n > 0 && n < 1 && value.Figures <= mostFiguresInRate:
		return problems.ChooseEta
	case n > 1 && n <= reference.MaxRows && n == math.Trunc(n):
		return problems.ChooseSteps
	}
	return ""
}

// guess is a run that some predictions may be from, with the labels that were taken for it on trust.
type guess struct {
	labels  []layout.Label
	targets []target
}

// guessKey identifies the choices that are stated for some series on a sheet.
type guessKey struct {
	sheet  *sheet.Sheet
	stated string
}

// guessesIn lists the run that is stated or assumed, and then those that
// take what is not stated from labels in words that are not understood.
func (s *search) guessesIn(scope choice.Scope) []guess {
	stated := scope.Choices("")
	key := guessKey{scope.Sheet, choice.Key(stated.Choices)}
	if stated.Faults != nil {
		return nil
	}
	if guesses, isKnown := s.guesses[key]; isKnown {
		return guesses
	}
	combinations := [][]layout.Label{nil}
	for _, chosen := range []problems.Choice{problems.ChooseEta, problems.ChooseSteps} {
		if s.Leaves(chosen) && !stated.Has(chosen) {
			combinations = withEach(combinations, s.looseLabels(scope.View, chosen))
		}
	}
	var guesses []guess
	for _, labels := range combinations {
		trial := scope
		trial.Own = slices.Concat(scope.Own, labels)
		guesses = append(guesses, guess{labels, s.targetsOf(s.runOf(trial.Choices("")))})
	}
	s.guesses[key] = guesses
	return guesses
}

// withEach returns some combinations as they are, and then with each of the labels added.
func withEach(combinations [][]layout.Label, labels []layout.Label) [][]layout.Label {
	all := slices.Clone(combinations)
	for _, label := range labels {
		for _, combination := range combinations {
			all = append(all, append(slices.Clip(combination), label))
		}
	}
	return all
}

var valueInWords = lazy.Regexp(`\pL\)?\s*[=:]\s*(\d(?:[\d.,]*\d)?(?:[eE]-?\d+)?)`)

// looseLabels returns the first few numbers on a sheet that have words with them, and look like a choice.
func (s *search) looseLabels(v *layout.View, chosen problems.Choice) []layout.Label {
	const mostTried = 4
	key := guessKey{v.Sheet, string(chosen)}
	if labels, isKnown := s.loose[key]; isKnown {
		return labels
	}
	var labels []layout.Label
	for _, cell := range v.Sheet.Cells {
		if !v.IsPhrase(cell) || len(labels) >= mostTried {
			continue
		}
		for _, value := range valuesNear(v, cell) {
			isRepeat := slices.ContainsFunc(labels, func(l layout.Label) bool { return l.Value.Text == value.Text })
			if !isRepeat && !written.IsWords(value) && choiceLike(v.Style.Read(value)) == chosen {
				labels = append(labels, layout.Label{View: v, Topic: layout.Topic(chosen), Value: value})
			}
		}
	}
	s.loose[key] = labels
	return labels
}

// valuesNear returns the values that some words give, and the cells beside and under them.
func valuesNear(v *layout.View, words sheet.Cell) []sheet.Cell {
	const mostInWords = 4
	at := words.At
	values := []sheet.Cell{
		v.Sheet.Cell(sheet.Address{Row: at.Row, Col: at.Col + 1}),
		v.Sheet.Cell(sheet.Address{Row: at.Row + 1, Col: at.Col}),
	}
	for _, match := range valueInWords().FindAllStringSubmatch(words.Text, mostInWords) {
		values = append(values, sheet.Cell{At: at, Text: match[1]})
	}
	return values
}
