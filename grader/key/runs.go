package key

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/landscape"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

func startOf(weight expr.Name) expr.Name { return "@start " + weight }

// labels writes out some choices. In a template, those that are the student's are blank.
func (w writer) labels(c problems.Choices, choices []problems.Choice) [][]Cell {
	var labels [][]Cell
	for _, choice := range problems.AllChoices {
		if !slices.Contains(choices, choice) || !c.Has(choice) {
			continue
		}
		values := []Cell{text(c.Text(choice))}
		switch choice {
		case problems.ChooseEta:
			values = []Cell{{Number: c.Eta, Parameter: choice.Parameter()}}
		case problems.ChooseBeta:
			values = []Cell{{Number: c.Beta, Parameter: choice.Parameter()}}
		case problems.ChooseSteps:
			values = []Cell{value(number.Int(c.Steps))}
		case problems.ChooseStart:
			if w.Iteration != nil && !w.Leaves(choice) {
				labels = append(labels, w.starts(c)...)
				continue
			}
			values = nil
			for k, start := range c.Start {
				values = append(values, Cell{Number: start, Parameter: startOf(w.Base.Weights[k])})
			}
		case problems.ChooseCase, problems.ChooseObjective:
		}
		if w.blank && w.Leaves(choice) && !w.Settings.Has(choice) {
			values = slices.Repeat([]Cell{{Blank: true, Options: w.optionsFor(choice)}}, len(values))
		}
		labels = append(labels, append([]Cell{text(w.ChoiceLabel(choice))}, values...))
	}
	return labels
}

// starts names each value of the state, as their order says nothing in a rule of the author's own.
func (w writer) starts(c problems.Choices) [][]Cell {
	var labels [][]Cell
	for k, name := range w.Base.Weights {
		labels = append(labels, []Cell{text("start " + string(name)), {Number: c.Start[k], Parameter: startOf(name)}})
	}
	return labels
}

// constants gives a cell to each parameter that is neither a choice nor a datum.
func (w writer) constants(c problems.Choices) [][]Cell {
	var labels [][]Cell
	for _, p := range w.Table(c).Parameters {
		isChoice := p.Name == problems.ChooseEta.Parameter() || p.Name == problems.ChooseBeta.Parameter()
		if p.Label != "" && !isChoice {
			labels = append(labels, []Cell{text(p.ID()), {Number: p.Value, Parameter: p.Name}})
		}
	}
	return labels
}

func (w writer) optionsFor(choice problems.Choice) []string {
	var names []string
	for _, c := range w.Cases {
		if choice == problems.ChooseCase {
			names = append(names, c.Name)
		}
	}
	return names
}

func (w writer) writeRuns() error {
	if w.Base.Data != nil && !w.blank {
		w.writeData()
	}
	for i, choices := range w.runsToShow() {
		isLength := func(c problems.Choice) bool { return c == problems.ChooseSteps }
		shown := slices.DeleteFunc(slices.Clone(w.Choose), isLength)
		if !w.blank {
			shown = append(shown, problems.ChooseEta, problems.ChooseBeta, problems.ChooseStart)
		}
		g := w.add(&Grid{Labels: w.labels(choices, shown)})
		if !w.blank {
			g.Labels = append(g.Labels, w.constants(choices)...)
		}
		if len(w.runsToShow()) > 1 {
			g.Title = fmt.Sprintf("Run %d", i+1)
		}
		if w.blank {
			w.writeBlankRun(g, choices)
		} else if err := w.writeRun(g, choices); err != nil {
			return err
		}
	}
	if len(w.Choose) == 0 {
		w.note(w.Divergence(w.Conventions()[0]))
	} else {
		w.note("This is an example. Each student is marked on their own choices.")
	}
	return nil
}

// runsToShow gives a whole answer's worth of runs, making them up where the problem lists none.
func (w writer) runsToShow() []problems.Choices {
	runs := w.Examples()
	if len(w.Problem.Runs) > 0 || w.Settings.Has(problems.ChooseCase) || w.Settings.Has(problems.ChooseEta) {
		return runs
	}
	switch example := runs[0]; w.Cover {
	case problems.CoverCases:
		runs = nil
		for i := range w.Cases {
			example.Case = &w.Cases[i]
			runs = append(runs, example)
		}
	case problems.CoverRegimes:
		runs = nil
		for _, regime := range []quadratic.Regime{quadratic.NoOscillation, quadratic.Oscillatory, quadratic.Divergent} {
			whole, _ := w.Cases[0].Bowl.Range(regime)
			example.Eta = whole.Example()
			runs = append(runs, example)
		}
	case problems.CoverMomentum:
	}
	return runs
}

func (w writer) dataTitle() string {
	if w.Iteration != nil {
		return "Points"
	}
	return "Training data"
}

func (w writer) writeData() {
	g := w.add(&Grid{Title: w.dataTitle(), Aside: true})
	for _, given := range w.Base.Givens() {
		g.Header = append(g.Header, string(given))
	}
	for i, point := range w.Base.Data {
		row := make([]Cell, len(point))
		for k, given := range w.Base.Givens() {
			row[k] = Cell{Number: point[k], Parameter: reference.DatumOf(given, i)}
		}
		g.Rows = append(g.Rows, row)
	}
}

func (w writer) writeRun(g *Grid, choices problems.Choices) error {
	g.Header = w.Headers()[:1]
	g.Columns = []Live{{}}
	for _, choices.Track = range w.Tracks() {
		solution, err := w.solve(choices)
		if err != nil {
			return err
		}
		for _, at := range append(solution.Shown(), details(solution.Recurrence)...) {
			header := fmt.Sprintf("%s (%s)", solution.Columns[at].Label, choices.Track)
			g.Header = append(g.Header, strings.TrimSuffix(header, " ()"))
			g.Columns = append(g.Columns, Live{solution, at})
		}
		w.noteEnd(g, choices.Track, w.solved(Run{solution, choices}))
	}
	first := g.Columns[1].Solution
	for row := first.FirstRow(); row < len(first.Rows); row++ {
		cells := make([]Cell, len(g.Columns))
		cells[0] = value(number.Int(first.PassOf(row)))
		for i, live := range g.Columns[1:] {
			cells[i+1] = value(live.Rows[row][live.Column])
		}
		g.Rows = append(g.Rows, cells)
	}
	return nil
}

// details lists the columns that a key has only because its formulas refer to them.
func details(r *reference.Recurrence) []int {
	return slices.DeleteFunc(r.OfKind(reference.Working), func(at int) bool { return !r.Columns[at].Detail })
}

// noteEnd says which regime a run is in, or which valley it ends in.
func (w writer) noteEnd(g *Grid, name problems.Track, s *descent.Solved) {
	if s.Objective == nil {
		return
	}
	if bowl, err := quadratic.New(s.Objective, s.Weights); err == nil && s.IsPlain() && name == "" {
		regime := bowl.From(s.Start).Behaviour(s.Eta).Overall()
		g.Title = strings.TrimPrefix(g.Title+": ", ": ") + "it " + regime.String()
	}
	if len(s.Weights) > 1 || name == "" {
		return
	}
	text := fmt.Sprintf("The %s run finishes at %s", name, s.Final()[0].Text(shownDigits))
	valleys := landscape.New(s.Objective, s.Weights[0], s.Start[0].Float64())
	if valley, ok := valleys.Downhill(s.Final()[0].Float64()); ok {
		kind := map[bool]string{true: "global", false: "local"}[valleys.IsGlobal(valley)]
		text += fmt.Sprintf(", in the valley of the %s minimum at %.6g", kind, valley.At)
	}
	w.note(text + ".")
}

// Rows that a template offers.
const (
	freeRunRows    = 10
	comparisonRows = 40 // momentum takes a while to settle
	mostBlankRows  = 1000
)

func (w writer) writeBlankRun(g *Grid, choices problems.Choices) {
	t := w.Table(choices)
	g.Header = w.Headers()
	isComparison := len(w.Tracks()) > 1
	if isComparison && len(t.Starts()) == 1 {
		for _, track := range w.Tracks() {
			g.Labels = append(g.Labels, []Cell{text(string(track) + " ends at"), {Blank: true}})
		}
	}
	last := t.LastRow()
	if w.Leaves(problems.ChooseSteps) && !w.Settings.Has(problems.ChooseSteps) {
		last = freeRunRows
		if isComparison {
			last = comparisonRows
		}
	}
	rows := make([]int, 0, last+1)
	for row := t.FirstRow(); row <= last && last <= mostBlankRows; row++ {
		rows = append(rows, row)
	}
	for _, pass := range milestones(t.Passes) {
		if last > mostBlankRows {
			rows = append(rows, pass*t.RowsPerPass())
		}
	}
	for _, row := range rows {
		cells := slices.Repeat([]Cell{{Blank: true}}, len(g.Header))
		cells[0] = value(number.Int(t.PassOf(row)))
		for i, at := range t.Shown() {
			kind := t.Columns[at].Kind
			isGiven := kind == reference.Given || kind == reference.State && !w.Leaves(problems.ChooseStart)
			if t.Action(row, at) == reference.Take && isGiven && !isComparison {
				cells[i+1] = value(t.Fixed(row, at))
			}
		}
		g.Rows = append(g.Rows, cells)
	}
}
