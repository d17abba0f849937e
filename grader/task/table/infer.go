package table

import (
	"maps"
	"slices"

	"stepcheck/grader/locate"
	"stepcheck/grader/task/choice"
	"stepcheck/grader/task/list"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

const (
	// mostInferred bounds the tables of one submission whose choices are read off their rows.
	mostInferred = 40
	// mostWindows bounds the sets of neighbouring columns that are tried as the state.
	mostWindows = 8
	// mostInferredDigits is the longest that a student's own η or β is taken to be.
	mostInferredDigits = 4
)

// infer adds the forms in which the choices that are stated nowhere are those that the first rows imply.
func (f *finder) infer(s *setting, frame *locate.Frame) {
	series := frame.Series()
	for _, track := range f.Tracks() {
		made, isPossible := s.made[track]
		open := f.unstated(made.Firm())
		if !isPossible || open == nil || made.Faults != nil || series == nil || f.inferred == mostInferred {
			continue
		}
		f.inferred++
		for _, choices := range f.implied(made.Firm(), open, series) {
			for _, candidate := range f.formsOf(choices) {
				if !slices.ContainsFunc(s.forms, func(other form) bool { return other.key() == candidate.key() }) {
					s.forms = append(s.forms, candidate)
				}
			}
		}
	}
}

// unstated lists the choices that are open, and that rows can settle.
func (k *kind) unstated(choices problems.Choices) []problems.Choice {
	var open []problems.Choice
	for _, c := range []problems.Choice{problems.ChooseCase, problems.ChooseEta, problems.ChooseBeta} {
		isNeedless := c == problems.ChooseBeta && choices.Track == problems.Plain
		if k.Leaves(c) && !choices.Has(c) && !isNeedless {
			open = append(open, c)
		}
	}
	return open
}

// implied returns each way of making the open choices under which some neighbouring series go as the recurrence does.
func (k *kind) implied(known problems.Choices, open []problems.Choice, series [][]written.Value) []problems.Choices {
	cases := []*problems.Case{known.Case}
	if open[0] == problems.ChooseCase {
		cases, open = list.AllCases(k.Problem), open[1:]
	}
	var found []problems.Choices
	for _, known.Case = range cases {
		for _, convention := range k.conventions(known.Track) {
			f := form{Choices: known, convention: convention}
			r := k.roughs.Get(f.key(), func() *reference.Rough { return reference.NewRough(k.recurrence(f)) })
			size := len(r.OfKind(reference.State))
			for from := 0; from+size <= min(len(series), mostWindows+size); from++ {
				for _, states := range k.pathsOf(r.Recurrence, known, series[from:from+size]) {
					found = append(found, fitting{Rough: r, states: states, least: k.Least()}.solve(known, open, 1)...)
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b problems.Choices) int { return len(choice.Key(a)) - len(choice.Key(b)) })
	return found
}

// pathsOf returns the states that some series could be, each from a row that a run can be started at.
func (k *kind) pathsOf(r *reference.Recurrence, known problems.Choices, series [][]written.Value) [][][]written.Value {
	rows := len(slices.MinFunc(series, func(a, b []written.Value) int { return len(a) - len(b) }))
	states := make([][]written.Value, rows)
	for row := range states {
		for _, values := range series {
			states[row] = append(states[row], values[row])
		}
	}
	paths := [][][]written.Value{states}
	if start := k.startOf(known); start != nil {
		var first []written.Value
		for _, value := range start {
			first = append(first, written.Value{Kind: written.Exact, Number: value.Wide()})
		}
		paths = append(paths, slices.Insert(slices.Clone(states), 0, first))
	}
	// A slip in the first steps is passed over, where a row needs nothing but the state before it.
	const pastASlip = 3
	if r.Points == nil && r.OfKind(reference.Memory) == nil && rows > pastASlip {
		paths = append(paths, states[pastASlip-1:], states[pastASlip:])
	}
	return paths
}

// fitting is a recurrence, the states that a student wrote for its first rows, and the parameters read off them so far.
type fitting struct {
	*reference.Rough
	states [][]written.Value
	least  written.Precision
	fitted map[expr.Name]number.Wide
}

func (f fitting) with(name expr.Name, value number.Wide) fitting {
	fitted := map[expr.Name]number.Wide{name: value}
	maps.Copy(fitted, f.fitted)
	f.fitted = fitted
	return f
}

func (f fitting) workTo(row int) []number.Wide {
	start := make([]number.Wide, len(f.states[0]))
	for k, value := range f.states[0] {
		start[k] = value.Number
	}
	return f.StateAt(row, start, f.fitted)
}

// solve reads each open parameter off the first row that depends on it, and wants the next row to bear them out.
func (f fitting) solve(known problems.Choices, open []problems.Choice, row int) []problems.Choices {
	if row+len(open) >= len(f.states) {
		return nil
	}
	if len(open) == 0 {
		if f.isBorneOut(row) {
			return []problems.Choices{known}
		}
		return nil
	}
	name := open[0].Parameter()
	value, depends := f.valueOf(name, row)
	if !depends {
		return f.solve(known, open, row+1)
	}
	if value.Sign() <= 0 || !f.with(name, value).isNearly(row+len(open), hopelessShare) && len(open) == 1 {
		return nil
	}
	var found []problems.Choices
	for _, rounded := range value.Roundings(mostInferredDigits) {
		if next := f.with(name, rounded.Wide()); next.isBorneOut(row) {
			found = append(found, next.solve(known.With(open[0], rounded), open[1:], row+1)...)
		}
	}
	return found
}

// valueOf solves for a parameter in the value of the state that it moves most. A step is linear in η, and in β.
func (f fitting) valueOf(name expr.Name, row int) (value number.Wide, depends bool) {
	atZero := f.with(name, number.Wide{}).workTo(row)
	var steepest number.Wide
	for i, atOne := range f.with(name, number.Float(1)).workTo(row) {
		if slope := atOne.Sub(atZero[i]); steepest.Less(slope.Abs()) {
			steepest = slope.Abs()
			value = f.states[row][i].Number.Sub(atZero[i]).Div(slope)
		}
	}
	return value, !steepest.IsZero()
}

// A row is borne out to within one share of its step. Past the other, no rounding of the parameter could help.
const borneOutShare, hopelessShare = 0.02, 0.3

func (f fitting) isBorneOut(row int) bool { return f.isNearly(row, borneOutShare) }

func (f fitting) isNearly(row int, shareOfStep float64) bool {
	for i, worked := range f.workTo(row) {
		own := f.states[row][i].Interval(f.least)
		step := worked.Sub(f.states[row-1][i].Number).Abs()
		if !own.Widen(own.Width().Add(step.Scale(shareOfStep))).Contains(worked) {
			return false
		}
	}
	return true
}
