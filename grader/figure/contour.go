package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// surface is a function of two weights on a square grid.
type surface struct {
	f         func(...float64) number.Wide
	low, high [2]float64
	samples   [gridSize][gridSize]float64
}

const gridSize = 48

func (s *surface) x(column int) float64 { return s.at(0, float64(column)/(gridSize-1)) }
func (s *surface) y(row int) float64    { return s.at(1, float64(row)/(gridSize-1)) }

func (s *surface) at(axis int, share float64) float64 {
	return s.low[axis] + share*(s.high[axis]-s.low[axis])
}

// levels samples the function, and returns heights whose contours are about evenly spaced.
func (s *surface) levels() []float64 {
	var heights, levels []float64
	for column := range gridSize {
		for row := range gridSize {
			s.samples[column][row] = s.f(s.x(column), s.y(row)).Float64()
			if !(math.Abs(s.samples[column][row]) < 1e100) {
				return nil
			}
			heights = append(heights, s.samples[column][row])
		}
	}
	slices.Sort(heights)
	const count = 8
	// The nudge keeps a contour from passing exactly through a grid point.
	nudge := 1e-7 * (heights[len(heights)-1] - heights[0])
	for i := 1.0; i <= count; i++ {
		share := i / (count + 0.5)
		levels = append(levels, heights[int(float64(len(heights))*share*share)]+nudge)
	}
	return slices.Compact(levels)
}

// field is the negative gradient of a surface.
type field struct {
	*surface
	gradient [2]func(...float64) number.Wide
}

// Plot draws arrows of one length, as they point on the page.
func (s field) Plot(c draw.Canvas, p *plot.Plot) {
	const arrows, length, head = 9, 9, 3
	toX, toY := p.Transforms(&c)
	style := draw.LineStyle{Color: color.Gray{Y: 0x77}, Width: 0.6}
	for i := range arrows * arrows {
		x, y := s.at(0, (float64(i%arrows)+0.5)/arrows), s.at(1, (float64(i/arrows)+0.5)/arrows)
		dx := -s.gradient[0](x, y).Float64() * float64(toX(x+1)-toX(x))
		dy := -s.gradient[1](x, y).Float64() * float64(toY(y+1)-toY(y))
		if !(math.Hypot(dx, dy) > 1e-9) {
			continue
		}
		along := func(from vg.Point, turn, distance float64) vg.Point {
			sin, cos := math.Sincos(math.Atan2(dy, dx) + turn)
			return from.Add(vg.Point{X: vg.Length(distance * cos), Y: vg.Length(distance * sin)})
		}
		centre := vg.Point{X: toX(x), Y: toY(y)}
		tip := along(centre, 0, length/2.0)
		const barbTurn = 2.7
		shaft := []vg.Point{along(centre, math.Pi, length/2.0), tip}
		barbs := []vg.Point{along(tip, barbTurn, head), tip, along(tip, -barbTurn, head)}
		c.StrokeLines(style, shaft, barbs)
	}
}

// contourPanel draws f around its minimiser and the run. Either may be nil.
func contourPanel(
	title string,
	f *expr.Expr,
	weights []expr.Name,
	minimiser []number.Number,
	run *descent.Solved,
) *Panel {
	s := &surface{f: expr.Sampler(f, weights)}
	var points [][]number.Number
	var marks []*series
	if run != nil {
		shown, trajectory := inView(run), path("", palette[4], 0)
		for _, row := range sampled(shown - 1) {
			at := run.StateAt(row)
			points = append(points, at)
			trajectory.add(at[0].Float64(), at[1].Wide())
		}
		title = withCutNote(title, shown, len(run.Rows))
		marks = append(marks, trajectory, marker("", black, draw.BoxGlyph{}, trajectory.x[0], trajectory.y[0]))
	}
	centre := minimiser
	if minimiser == nil {
		centre = points[len(points)-1]
	} else {
		marks = append(marks, marker("", green, star{}, minimiser[0].Float64(), minimiser[1].Wide()))
	}
	reach := map[bool]float64{true: 5, false: 1e-3}[run == nil]
	for _, at := range points {
		reach = max(reach, 1.15*at[0].Sub(centre[0]).Abs().Float64(), 1.15*at[1].Sub(centre[1]).Abs().Float64())
	}
	p := newPanel(title, string(weights[0]), string(weights[1]))
	arrows := field{surface: s}
	for axis := range 2 {
		s.low[axis] = centre[axis].Float64() - reach
		s.high[axis] = centre[axis].Float64() + reach
		arrows.gradient[axis] = expr.Sampler(f.Derive(weights[axis]), weights)
	}
	if levels := s.levels(); len(levels) > 1 {
		p.Add(contours{s, levels}, arrows)
	}
	for _, mark := range marks {
		mark.drawOn(p, linear)
	}
	return p
}
