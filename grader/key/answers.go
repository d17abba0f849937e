package key

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/claim"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

func (w writer) noteConvention() {
	names := w.ConventionNames()
	if len(names) < 2 {
		return
	}
	text := conventionIntro + string(w.Convention)
	if cost := w.Conventions()[0].Cost; len(w.Costs) > 1 {
		text += fmt.Sprintf(" (Cost = %s)", cost)
	}
	if w.Pinned != "" {
		w.note(text + ". It is pinned, so no other is accepted.")
	} else {
		w.note(text + ". A student may use any one of: " + strings.Join(names, ", ") + ".")
	}
}

func (w writer) solve(choices problems.Choices) (*reference.Solution, error) {
	solution, err := w.Table(choices).Solve()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", w.ID, err)
	}
	if solution.SureRows < len(solution.Rows) {
		w.note(fmt.Sprintf("From row %d on, the run magnifies rounding so much, or is so near its limit, "+
			"that not all %d digits of every cell could be confirmed.",
			solution.SureRows, number.FullDigits))
	}
	w.Runs = append(w.Runs, Run{solution, choices})
	return solution, nil
}

func (w writer) writeFormulas() error {
	t := w.Asked(w.Conventions()[0])
	g := w.add(&Grid{Header: w.Headers()})
	hasPrompt := func(q problems.Question) bool { return q.Prompt != "" || q.Optional }
	hasPrompts := slices.ContainsFunc(w.Questions, hasPrompt)
	if hasPrompts && w.blank {
		g.Header = append(g.Header, "what goes there")
	}
	for _, q := range w.Questions {
		row := []Cell{text(q.Name), w.answer(func() Cell { return text(q.Key(t)) })}
		if hasPrompts && w.blank {
			row = append(row, text(strings.TrimSpace(q.Prompt+map[bool]string{true: " (if you wish)"}[q.Optional])))
		}
		g.Rows = append(g.Rows, row)
	}
	if w.blank || w.Base.Steps == 0 {
		return nil
	}
	solution, err := w.solve(w.Defaults())
	if err != nil {
		return err
	}
	passes := solution.PassOf(len(solution.Rows) - 1)
	if passes < solution.Passes {
		w.note(fmt.Sprintf("The procedure stops early, after pass %d.", passes))
	} else if solution.Stop != nil {
		w.note(fmt.Sprintf("The procedure makes all %d passes without stopping early.", passes))
	}
	w.note(w.Divergence(w.Conventions()[0]))
	g = w.add(&Grid{Title: "The weights as the procedure runs", Header: []string{"after pass"}, Aside: true})
	for _, weight := range w.Base.Weights {
		g.Header = append(g.Header, string(weight))
	}
	for _, pass := range milestones(passes) {
		row := []Cell{value(number.Int(pass))}
		for _, weight := range solution.StateAt(pass * solution.RowsPerPass()) {
			row = append(row, value(weight))
		}
		g.Rows = append(g.Rows, row)
	}
	return nil
}

// milestones returns 1, 2, 5, 10, 20, 50 and so on, and then last.
func milestones(last int) []int {
	var steps []int
	for power := 1; power < last; power *= 10 {
		steps = append(steps, power, 2*power, 5*power)
	}
	return append(slices.DeleteFunc(steps, func(step int) bool { return step >= last }), last)
}

func (w writer) writePredictions() error {
	choices := w.Defaults()
	g := w.add(&Grid{Header: w.Headers(), Labels: w.labels(choices, w.Choose)})
	var final []number.Number
	if !w.blank {
		solution, err := w.solve(choices)
		if err != nil {
			return err
		}
		final = solution.Final()
		w.note("The fitted model is y = " + w.Base.Fitted(rounded(final)).Simplify().String() + ".")
		w.note(w.Divergence(w.Conventions()[0]))
		if w.Follows != "" {
			w.note("A student's prediction is marked from their own " + string(w.Follows) + ". " +
				"Where it is smaller than any decimal place, 0 is a right rounding.")
		}
	}
	for _, test := range w.Tests {
		var row []Cell
		for _, input := range test {
			row = append(row, value(input))
		}
		g.Rows = append(g.Rows, append(row, w.answer(func() Cell { return value(w.Base.Predict(final, test)) })))
	}
	return nil
}

func rounded(values []number.Number) []number.Number {
	short := slices.Clone(values)
	for i, v := range values {
		if parsed, err := number.Parse(v.Text(shownDigits)); err == nil {
			short[i] = parsed
		}
	}
	return short
}

// caseCells begins a row with the case's name, where cases have names.
func (w writer) caseCells(c *problems.Case, rest ...Cell) []Cell {
	if w.HasCases() {
		return append([]Cell{text(c.Name)}, rest...)
	}
	return rest
}

func (w writer) writeMinima() {
	g := w.add(&Grid{Header: w.Headers()})
	for i, c := range w.Cases {
		row := w.caseCells(&w.Cases[i])
		for _, n := range append(slices.Clone(c.Bowl.Minimiser), c.Bowl.Minimum) {
			row = append(row, w.answer(func() Cell { return value(n) }))
		}
		g.Rows = append(g.Rows, row)
	}
}

func (w writer) writeRegimes() {
	g, dimensions := w.add(&Grid{Header: w.Headers()}), len(w.Base.Weights)
	for i := range w.Cases {
		c := &w.Cases[i]
		for _, regime := range c.Bowl.Regimes() {
			words := Cell{Text: claim.WordsFor(regime, dimensions), Options: claim.RegimeWords(dimensions)}
			rates := w.answer(func() Cell { return text(claim.RangeOf(c.Bowl, regime)) })
			g.Rows = append(g.Rows, w.caseCells(c, rates, words))
		}
	}
	if w.blank {
		return
	}
	w.note("Each step multiplies the distance to the minimum by r = 1 − ηa, where a is the curvature. " +
		"Any one η inside a range is a right answer too.")
	header := w.caseCells(&problems.Case{Name: w.CaseLabel}, text("when"), text("what the iterates do"))
	g = w.add(&Grid{Title: "Regime map", Header: texts(header, 0), Aside: true})
	for i := range w.Cases {
		g.Rows = append(g.Rows, w.regimeMap(&w.Cases[i], w.Cases[i].Bowl)...)
	}
}

func (w writer) regimeMap(c *problems.Case, bowl *quadratic.Quadratic) [][]Cell {
	var rows [][]Cell
	for _, piece := range bowl.Pieces() {
		behaviour := bowl.Behaviour(piece.Example())
		parts := []string{behaviour[0].String()}
		if behaviour.Count(behaviour[0]) < len(behaviour) {
			parts = nil
			for k, motion := range behaviour {
				parts = append(parts, bowl.Modes[k].Name+" "+motion.String())
			}
		}
		rows = append(rows, w.caseCells(c, text(piece.String()), text(strings.Join(parts, "; "))))
	}
	return rows
}

func (w writer) writeOutcomes() error {
	study, err := w.Study()
	if err != nil {
		return err
	}
	g := w.add(&Grid{Header: w.Headers()})
	if !w.blank {
		g.Header = append(g.Header, "first test input gives", "furthest from the limit")
	}
	for _, run := range w.Examples() {
		row := []Cell{value(run.Eta), value(number.Int(run.Steps)), {Blank: true, Options: claim.OutcomeWords}}
		if !w.blank {
			result := study.Run(run.Eta, run.Steps)
			// The closed form is as good as gonum's eigenvectors, which is to about 15 digits.
			first := value(rounded(result.Predictions)[0])
			row = append(row[:2], text(result.Outcome.String()), first, text(result.Gap.Text(3)))
		}
		g.Rows = append(g.Rows, row)
	}
	if w.blank {
		return nil
	}
	var eigenvalues []string
	for range len(study.Weights) - len(study.Bowl.Modes) {
		eigenvalues = append(eigenvalues, "0")
	}
	for _, mode := range study.Bowl.Modes {
		eigenvalues = append(eigenvalues, mode.Curvature.Text(shownDigits))
	}
	w.note(fmt.Sprintf("The Hessian's eigenvalues are %s. A run diverges when α > 2/λmax = %s, or α < 0.",
		strings.Join(eigenvalues, ", "), study.Bowl.StableBelow().Exact()))
	if study.Bowl.Minimiser == nil {
		w.note("The Hessian is singular, so there is no unique minimiser, and the limit depends on the start.")
	}
	w.note("Between slow and converged, either word is right. " +
		"NaN and inf are right where the run has left float64's range.")
	header := []string{"when", "what the iterates do"}
	w.add(&Grid{Title: "Regime map", Header: header, Aside: true, Rows: w.regimeMap(nil, study.Bowl)})
	return nil
}
