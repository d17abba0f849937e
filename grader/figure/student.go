package figure

import (
	"gonum.org/v1/plot/vg/draw"

	"stepcheck/grader/report"
	"stepcheck/reference/number"
)

// Student draws the weights as the student wrote them, and marks the rows with a wrong cell. It holds nothing from the key.
func Student(runs []report.Run) (Figure, bool) {
	var all []*series
	var usual number.Wide
	slips := &series{name: "row with a wrong cell", colour: red, glyph: draw.RingGlyph{}, large: true}
	for _, run := range runs {
		for k, weights := range run.Weights {
			if len(all) == len(palette) || len(weights) == 0 {
				break
			}
			s := path(report.Safe(run.Names[k], 40), palette[len(all)], len(weights))
			for _, i := range sampled(len(weights) - 1) {
				if weights[i].IsFinite() {
					s.add(float64(run.Steps[i]), weights[i])
				}
			}
			for _, i := range run.Slips[:min(len(run.Slips), mostMarked)] {
				slips.add(float64(run.Steps[i]), weights[i])
			}
			if len(s.y) > 1 {
				all, usual = append(all, s), usual.Max(s.y[0].Abs())
			}
		}
	}
	if all == nil {
		return Figure{}, false
	}
	return newFigure("run", "Your weights at each step", panel("", "step", "weight", scaleFor(usual, all...), append(all, slips)...)), true
}
