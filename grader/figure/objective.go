package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg/draw"

	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

func parabolaPanel(title string, bowl *quadratic.Quadratic) *Panel {
	w, best, least := string(bowl.Weights[0]), bowl.Minimiser[0].Float64(), bowl.Minimum.Wide()
	reach := max(5, math.Abs(best))
	function := curve("L("+w+")", red, best-reach, best+reach, expr.Sampler(bowl.Function, bowl.Weights))
	// The star sits on the w axis, under the minimum.
	floor := least.Sub(function.y[0].Sub(least).Scale(0.2))
	drop := &series{colour: grey, line: true, dashed: true, x: []float64{best, best}, y: []number.Wide{floor, least}}
	return panel(title, w, "L("+w+")", linear, function, drop,
		marker("L* = "+bowl.Minimum.Text(4), blue, draw.CircleGlyph{}, best, least),
		marker(w+"* = "+bowl.Minimiser[0].Text(4), green, star{}, best, floor))
}

// inView returns how many rows of a run stay near enough to its start to share a picture with it.
func inView(s *descent.Solved) int {
	const leastRows, farther = 3, 5
	size := func(row int) float64 {
		distance := 0.0
		for k, weight := range s.StateAt(row) {
			distance = math.Hypot(distance, weight.Sub(s.Start[k]).Float64())
		}
		return distance
	}
	if !s.Stability().Diverges {
		return len(s.Rows)
	}
	for row := 1; row < len(s.Rows); row++ {
		if !(size(row) <= farther*size(1)) && (row >= leastRows || !(size(row) < 1e3*size(1))) {
			return row
		}
	}
	return len(s.Rows)
}

func withCutNote(title string, shown, rows int) string {
	if shown < rows {
		return title + "\n(only the first steps fit)"
	}
	return title
}

// iteratesPanel gives runs from one start on one function the same stretch of it, unless they differ in η.
func iteratesPanel(run Run, all []Run) *Panel {
	f, w := expr.Sampler(run.Objective, run.Weights), string(run.Weights[0])
	low, high := math.Inf(1), math.Inf(-1)
	for _, other := range all {
		if other.Objective.Equal(run.Objective) && other.Eta.Equal(run.Eta) {
			for _, row := range sampled(inView(other.Solved) - 1) {
				at := other.StateAt(row)[0].Float64()
				low, high = min(low, at), max(high, at)
			}
		}
	}
	if bowl, err := quadratic.New(run.Objective, run.Weights); err == nil {
		best := bowl.Minimiser[0].Float64()
		reach := max(high-best, best-low)
		low, high = best-reach, best+reach
	}
	shown := inView(run.Solved)
	iterates := path("iterates", palette[0], 0)
	for _, row := range sampled(shown - 1) {
		at := run.StateAt(row)[0].Float64()
		iterates.add(at, f(at))
	}
	margin := max(0.08*(high-low), 1e-3)
	return panel(withCutNote(run.Title, shown, len(run.Rows)), w, "L("+w+")", linear,
		curve("L("+w+")", red, low-margin, high+margin, f), iterates,
		marker("start", black, draw.BoxGlyph{}, iterates.x[0], iterates.y[0]))
}

// historyPanel draws w − w* where there is one minimum, and otherwise w.
func historyPanel(run Run) *Panel {
	columns, label := run.Of(descent.Distances), "distance from the minimum"
	if columns == nil {
		columns, label = run.OfKind(reference.State), "weight"
	}
	var all []*series
	var usual number.Wide
	for i, at := range columns[:min(len(columns), len(palette))] {
		s := path(run.Columns[at].Label, palette[i], len(run.Rows))
		for _, row := range sampled(len(run.Rows) - 1) {
			s.add(float64(row), run.Rows[row][at].Wide())
		}
		all, usual = append(all, s), usual.Max(s.y[0].Abs())
	}
	if len(all) == 1 {
		label, all[0].name = all[0].name, ""
	}
	zero := &series{
		colour: grey,
		line:   true,
		dashed: true,
		x:      []float64{0, float64(len(run.Rows) - 1)},
		y:      make([]number.Wide, 2),
	}
	return panel(run.Title, "step t", label, scaleFor(usual, all...), slices.Insert(all, 0, zero)...)
}
