package figure

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg/draw"

	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

func ofModel(p *problems.Problem, run Run) []Figure {
	solutions := []*descent.Solved{run.Solved}
	if stability := run.Stability(); stability.Diverges && stability.SafeEta.IsDefined() {
		safer := run.Descent
		safer.Eta = stability.SafeEta
		if solution, err := descent.Solve(safer); err == nil {
			solutions = append(solutions, solution)
		}
	}
	var fits, costs []*Panel
	rate := map[string]string{"eta": "η", "alpha": "α"}[p.ChoiceLabel(problems.ChooseEta)]
	for i, s := range solutions {
		title := rate + " = " + s.Eta.Exact()
		if len(solutions) > 1 {
			title += []string{", which diverges", ", which does not"}[i]
		}
		if len(s.Inputs) == 1 {
			fits = append(fits, fitPanel(title, s, p.Tests))
		} else if p.Tests != nil {
			predicted := predictions("", 0, &s.Descent, s.Final(), p.Tests)
			fits = append(fits, predictionPanel(title, s.Data, predicted))
		}

		costs = append(costs, panel(title, "step", "cost over all points", logarithmic, costLine(s)))
	}
	figures := []Figure{newFigure("cost", "The cost at each step", costs...)}
	if len(run.Inputs) == 1 {
		return slices.Insert(figures, 0, newFigure("fit", "The fitted model and the training points", fits...))
	} else if fits != nil {
		return append(figures, newFigure("predictions", "The test predictions", fits...))
	}
	return figures
}

func predictionPanel(title string, data []reference.Point, predicted ...*series) *Panel {
	return panel(title, "test input", "prediction", scaleFor(largestY(data), predicted...), predicted...)
}

func costLine(s *descent.Solved) *series {
	cost := costOf(s.Total(), s.Weights)
	line := path("", palette[0], len(s.Rows))
	for _, row := range sampled(len(s.Rows) - 1) {
		line.add(float64(row), cost(s.StateAt(row)))
	}
	return line
}

// costOf works exactly, since a converged cost is far below float64's noise.
func costOf(total *expr.Expr, weights []expr.Name) func([]number.Number) number.Wide {
	program := expr.Compile(total, func(name expr.Name) int { return slices.Index(weights, name) }, expr.Exactly)
	return func(at []number.Number) number.Wide { return program(at).Wide() }
}

func largestY(data []reference.Point) number.Wide {
	var largest number.Wide
	for _, point := range data {
		largest = largest.Max(point[len(point)-1].Wide().Abs())
	}
	return largest
}

func fitPanel(title string, s *descent.Solved, tests []reference.Point) *Panel {
	points := &series{
		name:   "training points",
		colour: black,
		glyph:  draw.CircleGlyph{},
		large:  len(s.Data) < mostMarked,
	}
	predicted := &series{name: "prediction", colour: green, glyph: star{}, large: true}
	for _, point := range s.Data {
		points.add(point[0].Float64(), point[1].Wide())
	}
	for _, test := range tests {
		predicted.add(test[0].Float64(), s.Predict(s.Final(), test).Wide())
	}
	inputs := slices.Concat(points.x, predicted.x)
	margin := max(0.1*(slices.Max(inputs)-slices.Min(inputs)), 0.1)
	from, to := slices.Min(inputs)-margin, slices.Max(inputs)+margin
	all := []*series{curve("fitted model", palette[0], from, to, expr.Sampler(s.Fitted(s.Final()), s.Inputs))}
	if law := powerLaw(s); law != nil {
		exact := curve("y = "+law.String(), grey, from, to, expr.Sampler(law, s.Inputs))
		exact.dashed, all = true, append(all, exact)
	}
	all = append(all, points, predicted)
	return panel(title, string(s.Inputs[0]), "y", scaleFor(largestY(s.Data), all...), all...)
}

// powerLaw returns x² or x³ where every training point lies on it.
func powerLaw(s *descent.Solved) *expr.Expr {
	for _, power := range []int{2, 3} {
		isOff := func(p reference.Point) bool { return !p[0].Pow(number.Int(power)).Equal(p[1]) }
		if !slices.ContainsFunc(s.Data, isOff) {
			return expr.Var(s.Inputs[0]).Pow(expr.Int(power))
		}
	}
	return nil
}

func predictions(
	name string,
	colour int,
	d *descent.Descent,
	weights []number.Number,
	tests []reference.Point,
) *series {
	s := path(name, palette[colour%len(palette)], len(tests))
	for i, test := range tests {
		s.add(float64(i+1), d.Predict(weights, test).Wide())
	}
	return s
}

// ofStudy keeps diverging runs in panels of their own, where they cannot flatten the rest.
func ofStudy(p *problems.Problem) []Figure {
	study, err := p.Study()
	if err != nil {
		return nil
	}
	runs := p.Examples()
	cost := costOf(study.Total(), study.Weights)
	var costs, predicted [2][]*series
	for _, run := range runs[:min(len(runs), mostPanels)] {
		side := 0
		if study.Run(run.Eta, run.Steps).Outcome&(descent.Diverged|descent.Overflowed) != 0 {
			side = 1
		}
		name := "α = " + run.Eta.Exact()
		label := fmt.Sprintf("%s, %d steps", name, run.Steps)
		final := study.Bowl.After(study.Start, run.Eta, run.Steps)
		own := predictions(label, len(predicted[side]), &study.Descent, final, study.Tests)
		predicted[side] = append(predicted[side], own)
		goesFurther := func(other problems.Choices) bool { return other.Eta.Equal(run.Eta) && other.Steps > run.Steps }
		if slices.ContainsFunc(runs, goesFurther) {
			continue
		}
		line := path(name, palette[len(costs[side])%len(palette)], run.Steps)
		const samples = 80
		for i := range min(samples, run.Steps) + 1 {
			t := i * run.Steps / min(samples, run.Steps)
			// Below this the closed form shows only the rounding of its eigenvectors.
			if value := cost(study.Bowl.After(study.Start, run.Eta, t)); number.Float(1e-24).Less(value) {
				line.add(float64(t), value)
			}
		}
		costs[side] = append(costs[side], line)
	}
	var costPanels, predictionPanels []*Panel
	for side, title := range []string{"Runs that converge", "Runs that diverge"} {
		if costs[side] != nil {
			costPanels = append(costPanels, panel(title, "iteration", "cost", logarithmic, costs[side]...))
			predictionPanels = append(predictionPanels, predictionPanel(title, study.Data, predicted[side]...))
		}
	}
	return []Figure{
		newFigure("cost", "Cost against iteration, for each learning rate", costPanels...),
		newFigure("predictions", "The test predictions of each run", predictionPanels...),
	}
}
