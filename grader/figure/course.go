package figure

import (
	"slices"

	"stepcheck/problems"
	"stepcheck/reference/descent"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

// Run is a solved descent, with the title that it goes under.
type Run struct {
	*descent.Solved
	Title string
}

// mostPanels bounds one figure.
const mostPanels = 12

// Of returns the figures for a problem, which are chosen by its shape. runs are its key's.
func Of(p *problems.Problem, runs []Run) []Figure {
	switch {
	case p.Task == problems.AskOutcomes:
		return ofStudy(p)
	case p.Task == problems.AskMinima:
		return ofMinima(p)
	case p.Task == problems.AskRegimes:
		return ofObjective(examplesOfRegimes(p))
	case len(runs) == 0:
		return nil
	case p.Base.Model != nil:
		return ofModel(p, runs[len(runs)-1])
	}
	return ofObjective(runs[:min(len(runs), mostPanels)])
}

func ofMinima(p *problems.Problem) []Figure {
	cases := p.Cases[:min(len(p.Cases), mostPanels)]
	panels := make([]*Panel, len(cases))
	for i, c := range cases {
		switch title := p.CaseTitle(&cases[i]) + ": " + shortened(c.Objective.String()); len(p.Base.Weights) {
		case 1:
			panels[i] = parabolaPanel(title, c.Bowl)
		case 2:
			panels[i] = contourPanel(title, c.Objective, c.Bowl.Weights, c.Bowl.Minimiser, nil)
		default:
			return nil
		}
	}
	return []Figure{newFigure("minima", "Each function and its minimum", panels...)}
}

func shortened(text string) string {
	const most = 44
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// examplesOfRegimes runs the case with the most regimes once in each.
func examplesOfRegimes(p *problems.Problem) []Run {
	byRegimes := func(a, b problems.Case) int { return len(a.Bowl.Thresholds()) - len(b.Bowl.Thresholds()) }
	c := slices.MaxFunc(p.Cases, byRegimes)
	const steps, away = 10, 4
	start := c.Bowl.Limit(p.Base.Start)
	for k := range start {
		start[k] = start[k].Add(number.Int(away + k))
	}
	var runs []Run
	for _, regime := range c.Bowl.Regimes() {
		whole, possible := c.Bowl.Range(regime)
		if !possible {
			continue
		}
		eta := whole.Example()
		switch regime { // nearer the edge, an oscillation lasts long enough to see, and a divergence stays on the page
		case quadratic.Oscillatory:
			eta = quadratic.Stretch{From: eta, To: whole.To}.Example()
		case quadratic.Divergent:
			eta = quadratic.Stretch{From: whole.From, To: whole.From.Mul(number.Fraction(11, 10))}.Example()
		case quadratic.NoOscillation, quadratic.OneCoordinate:
		}
		d := descent.Descent{Weights: p.Base.Weights, Start: start, Eta: eta, Steps: steps, Objective: c.Objective}
		if solution, err := descent.Solve(d); err == nil {
			runs = append(runs, Run{solution, p.CaseTitle(&c) + ", η = " + eta.Exact() + ": " + string(regime)})
		}
	}
	return runs
}

func ofObjective(runs []Run) []Figure {
	var paths, histories []*Panel
	for _, run := range runs {
		histories = append(histories, historyPanel(run))
		switch len(run.Weights) {
		case 1:
			paths = append(paths, iteratesPanel(run, runs))
		case 2:
			var minimiser []number.Number
			if bowl, err := quadratic.New(run.Objective, run.Weights); err == nil {
				minimiser = bowl.Minimiser
			}
			paths = append(paths, contourPanel(run.Title, run.Objective, run.Weights, minimiser, run.Solved))
		}
	}
	history := newFigure("steps", "The weights at each step", histories...)
	switch {
	case paths == nil:
		return []Figure{history}
	case len(runs[0].Weights) == 1:
		return []Figure{newFigure("iterates", "The iterates on the function", paths...), history}
	}
	return []Figure{newFigure("contours", "Contours, the negative gradient, and the trajectory", paths...), history}
}
