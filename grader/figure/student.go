package figure

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg/draw"

	"stepcheck/grader/report"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Student draws runs as the student wrote them, and rings the rows with a wrong cell.
// It marks no minimum, and chooses each view by the student's numbers alone, so it gives no answer away.
func Student(runs []report.Run) []Figure {
	var figures []Figure
	for _, run := range runs {
		own := ownRun{run}
		if rows := own.rowsInView(); len(rows) > 1 && run.Function != nil {
			switch len(run.Names) {
			case 1:
				figures = append(figures, own.figure("iterates", "Your iterates on the function", own.onCurve(rows)))
			case 2:
				figures = append(figures, own.figure("contours", "Your path over the contours", own.onContours(rows)))
			}
		}
		for first := 0; first < len(run.Names); first += len(palette) {
			if history := own.history(first, min(first+len(palette), len(run.Names))); history != nil {
				figures = append(figures, own.figure("steps", "Your "+own.subject()+" at each step", history))
			}
		}
	}
	return figures
}

// ownRun is a student's run. A row is a position in its Steps.
type ownRun struct{ report.Run }

const (
	longestName  = 20
	longestTitle = 120
	// largestDrawn leaves room to square a value.
	largestDrawn = 1e40
)

func (r ownRun) name(k int) string { return report.Safe(r.Names[k], longestName) }

func (r ownRun) noun() string { return cmp.Or(r.Noun, "value") }

func (r ownRun) subject() string {
	if len(r.Names) == 1 {
		return r.name(0)
	}
	return r.noun() + "s"
}

func (r ownRun) figure(name, caption string, p *Panel) Figure {
	if r.Title != "" {
		caption += ": " + report.Safe(r.Title, longestTitle)
	}
	f := newFigure(name, caption, p)
	f.isSmall = true
	return f
}

func (r ownRun) variables() []expr.Name {
	names := make([]expr.Name, len(r.Names))
	for k, name := range r.Names {
		names[k] = expr.Name(name)
	}
	return names
}

func (r ownRun) at(k, row int) float64 { return r.Weights[k][row].Float64() }

// rowsInView lists the whole rows, up to where a run that diverges would shrink its first steps to a dot.
func (r ownRun) rowsInView() []int {
	const leastRows, mostGrowth = 4, 25
	if len(r.Steps) == 0 {
		return nil
	}
	var rows []int
	reach := 0.0 // of the first few rows
	for _, row := range sampled(len(r.Steps) - 1) {
		if !r.isWhole(row) {
			continue
		}
		rows = append(rows, row)
		distance := r.distance(rows[0], row)
		if len(rows) <= leastRows {
			reach = max(reach, distance)
		} else if distance > mostGrowth*reach && r.turnsBack(rows) {
			return rows[:len(rows)-1]
		}
	}
	return rows
}

func (r ownRun) isWhole(row int) bool {
	for k := range r.Weights {
		if !(math.Abs(r.at(k, row)) < largestDrawn) {
			return false
		}
	}
	return true
}

func (r ownRun) distance(from, to int) float64 {
	distance := 0.0
	for k := range r.Weights {
		distance = math.Hypot(distance, r.at(k, to)-r.at(k, from))
	}
	return distance
}

// turnsBack tells a run that swings ever wider from a slow one that has come a long way.
func (r ownRun) turnsBack(rows []int) bool {
	last := rows[len(rows)-3:]
	return r.distance(last[0], last[2]) < r.distance(last[1], last[2])
}

// span returns the middle of the values that one weight takes, and how far they reach from it.
func (r ownRun) span(k int, rows []int) (middle, reach float64) {
	low := math.Inf(1)
	high := math.Inf(-1)
	for _, row := range rows {
		low = min(low, r.at(k, row))
		high = max(high, r.at(k, row))
	}
	middle = (low + high) / 2
	if reach = (high - low) / 2; reach <= 1e-6*math.Abs(middle) {
		reach = max(1, math.Abs(middle))
	}
	return middle, reach
}

// trail returns the path through some rows, its start, and the rings.
func (r ownRun) trail(rows []int, place func(row int) (float64, number.Wide)) []*series {
	name := "your steps"
	if last := rows[len(rows)-1]; r.isWhole(len(r.Steps)-1) && last < len(r.Steps)-1 {
		name = "your first steps"
	}
	steps := path(name, palette[0], len(rows))
	slips := newSlips()
	for _, row := range rows {
		steps.add(place(row))
		if slices.Contains(r.Slips, row) {
			slips.add(place(row))
		}
	}
	return []*series{steps, marker("start", black, draw.BoxGlyph{}, steps.x[0], steps.y[0]), slips}
}

func newSlips() *series {
	return &series{name: "step with a wrong cell", colour: red, glyph: ring{}, large: true}
}

// room is how far a view reaches, as a multiple of the run's own reach. It shows both sides of where a run ends.
const room = 1.6

func (r ownRun) onCurve(rows []int) *Panel {
	f := expr.Sampler(r.Function, r.variables())
	middle, reach := r.span(0, rows)
	function := curve("", grey, middle-room*reach, middle+room*reach, f)
	trail := r.trail(rows, func(row int) (float64, number.Wide) { return r.at(0, row), f(r.at(0, row)) })
	return panel("", r.name(0), "L("+r.name(0)+")", linear, append([]*series{function}, trail...)...)
}

func (r ownRun) onContours(rows []int) *Panel {
	s := &surface{f: expr.Sampler(r.Function, r.variables())}
	_, across := r.span(0, rows)
	_, up := r.span(1, rows)
	const aspect = 1.25 // of the plotted area, so that a round bowl looks round
	reach := room * max(across/aspect, up)
	for axis, stretch := range []float64{aspect, 1} {
		middle, _ := r.span(axis, rows)
		s.low[axis] = middle - stretch*reach
		s.high[axis] = middle + stretch*reach
	}
	p := newPanel("", r.name(0), r.name(1))
	p.Add(contours{s, s.levels()})
	place := func(row int) (float64, number.Wide) { return r.at(0, row), r.Weights[1][row] }
	for _, part := range r.trail(rows, place) {
		part.drawOn(p, linear)
	}
	return p
}

// history draws some of the weights against the step. It is nil where none has two values.
func (r ownRun) history(first, end int) *Panel {
	var all []*series
	var usual number.Wide
	slips := newSlips()
	for k := first; k < end && len(r.Steps) > 0; k++ {
		s := path(r.name(k), palette[k-first], len(r.Steps))
		for _, row := range sampled(len(r.Steps) - 1) {
			if r.Weights[k][row].IsFinite() {
				s.add(float64(r.Steps[row]), r.Weights[k][row])
			}
		}
		for _, row := range r.Slips[:min(len(r.Slips), mostMarked)] {
			slips.add(float64(r.Steps[row]), r.Weights[k][row])
		}
		if len(s.y) > 1 {
			all = append(all, s)
			usual = usual.Max(s.y[0].Abs())
		}
	}
	if all == nil {
		return nil
	}
	label := r.noun()
	if len(r.Names) == 1 {
		label = r.name(0)
		all[0].name = ""
	}
	return panel("", "step", label, scaleFor(usual, all...), append(all, slips)...)
}
