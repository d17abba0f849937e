package figure

import (
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"stepcheck/reference/number"
)

// scale places values of any size on an axis.
type scale int

const (
	linear scale = iota
	logarithmic
	signedLog // linear near 0, and logarithmic in both directions beyond
)

func (s scale) place(y number.Wide) float64 {
	switch {
	case s == linear:
		return y.Float64()
	case s == logarithmic && y.Sign() <= 0:
		return math.NaN()
	case s == logarithmic:
		return y.Log10()
	}
	return float64(y.Sign()) * y.Abs().Add(number.Float(1)).Log10()
}

// Ticks labels whole powers of ten.
func (s scale) Ticks(low, high float64) []plot.Tick {
	if s == logarithmic && high-low < 1.5 {
		ticks := plainTicks{}.Ticks(math.Pow(10, low), math.Pow(10, high))
		for i := range ticks {
			ticks[i].Value = math.Log10(max(ticks[i].Value, math.SmallestNonzeroFloat64))
		}
		return ticks
	}
	var ticks []plot.Tick
	step := max(1, roundStep(high-low))
	for power := math.Ceil(low/step) * step; power <= high; power += step {
		value := number.Decimal{Digits: "1", Exponent: int(power)}
		if s == signedLog {
			value = number.Decimal{Negative: power < 0, Digits: "1", Exponent: int(math.Abs(power))}
		}
		if s == signedLog && power == 0 {
			value = number.Decimal{}
		}
		label := value.String()
		if value.Exponent > 3 || value.Exponent < -3 {
			label = map[bool]string{true: "-"}[value.Negative] + "1e" + strconv.Itoa(value.Exponent)
		}
		ticks = append(ticks, plot.Tick{Value: s.place(value.Wide()), Label: label})
	}
	return ticks
}

// roundStep is 1, 2 or 5 times a power of ten, and cuts span into about five parts.
func roundStep(span float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(span/6)))
	for _, multiple := range []float64{1, 2, 5} {
		if span/(multiple*power) <= 7 {
			return multiple * power
		}
	}
	return 10 * power
}

// plainTicks stands in for the library's, whose search takes most of the time of a small figure.
type plainTicks struct{ whole bool }

func (t plainTicks) Ticks(low, high float64) []plot.Tick {
	step := roundStep(high - low)
	if t.whole {
		step = max(1, step)
	}
	var ticks []plot.Tick
	for i := 0.0; i < 10; i++ {
		if at := (math.Ceil(low/step) + i) * step; at <= high {
			ticks = append(ticks, plot.Tick{Value: at, Label: strconv.FormatFloat(at+0, 'g', 8, 64)})
		}
	}
	return ticks
}

// series is points that may be joined by a line, marked, or both.
type series struct {
	name   string
	x      []float64
	y      []number.Wide
	colour color.RGBA
	line   bool
	dashed bool
	glyph  draw.GlyphDrawer
	large  bool
}

func (s *series) add(x float64, y number.Wide) { s.x, s.y = append(s.x, x), append(s.y, y) }

// mostMarked is the most points that each get a marker.
const mostMarked = 70

// path is a line through some steps, with a dot on each where they are few.
func path(name string, colour color.RGBA, steps int) *series {
	s := &series{name: name, colour: colour, line: true}
	if steps <= mostMarked {
		s.glyph = draw.CircleGlyph{}
	}
	return s
}

func marker(name string, colour color.RGBA, glyph draw.GlyphDrawer, x float64, y number.Wide) *series {
	return &series{name: name, colour: colour, glyph: glyph, large: true, x: []float64{x}, y: []number.Wide{y}}
}

// scaleFor turns to a signed log where the values run away from the size that they began at.
func scaleFor(usual number.Wide, all ...*series) scale {
	limit := usual.Abs().Max(number.Float(1)).Scale(100)
	for _, s := range all {
		for _, y := range s.y {
			if y.IsFinite() && limit.Less(y.Abs()) {
				return signedLog
			}
		}
	}
	return linear
}

func panel(title, x, y string, by scale, all ...*series) *Panel {
	p := newPanel(title, x, y+map[scale]string{logarithmic: " (log scale)", signedLog: " (signed log scale)"}[by])
	if by != linear {
		p.Y.Tick.Marker = by
	}
	whole := true
	for _, s := range all {
		s.drawOn(p, by)
		for _, at := range s.x {
			whole = whole && at == math.Trunc(at)
		}
	}
	p.X.Tick.Marker = plainTicks{whole}
	if !(p.Y.Max-p.Y.Min > 1e-9*math.Abs(p.Y.Max)) {
		p.Y.Min, p.Y.Max = p.Y.Min-1, p.Y.Max+1
	}
	return p
}

func (s *series) drawOn(p *Panel, by scale) {
	var points plotter.XYs
	for i, x := range s.x {
		if y := by.place(s.y[i]); math.Abs(y) < 1e100 && math.Abs(x) < 1e100 {
			points = append(points, plotter.XY{X: x, Y: y})
		}
	}
	if len(points) == 0 {
		return
	}
	var thumbnails []plot.Thumbnailer
	if s.line {
		line := &plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: s.colour, Width: 1.3}}
		if s.dashed {
			line.Dashes, line.Width = []vg.Length{4, 3}, 1
		}
		p.Add(line)
		thumbnails = append(thumbnails, line)
	}
	if s.glyph != nil {
		dots := &plotter.Scatter{XYs: points, GlyphStyle: draw.GlyphStyle{Color: s.colour, Shape: s.glyph, Radius: 2}}
		if s.large {
			dots.Radius = 3.5
		}
		p.Add(dots)
		thumbnails = append(thumbnails, dots)
	}
	if s.name != "" {
		p.legend = append(p.legend, legendEntry{s.name, thumbnails})
	}
}

// ring is a marker that goes round another.
type ring struct{}

func (ring) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	radius := 1.4 * style.Radius
	c.SetLineStyle(draw.LineStyle{Color: style.Color, Width: 1.4})
	var circle vg.Path
	circle.Move(at.Add(vg.Point{X: radius}))
	circle.Arc(at, radius, 0, 2*math.Pi)
	c.Stroke(circle)
}

// star is a five-pointed marker.
type star struct{}

func (star) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	points := make([]vg.Point, 10)
	for i := range points {
		radius, angle := style.Radius*[]vg.Length{1.7, 0.7}[i%2], math.Pi*(0.5+float64(i)/5)
		points[i] = at.Add(vg.Point{X: radius * vg.Length(math.Cos(angle)), Y: radius * vg.Length(math.Sin(angle))})
	}
	c.FillPolygon(style.Color, points)
}

// curve samples f from one end to the other.
func curve(name string, colour color.RGBA, from, to float64, f func(...float64) number.Wide) *series {
	const samples = 200
	s := &series{name: name, colour: colour, line: true}
	for i := range samples + 1 {
		x := from + (to-from)*float64(i)/samples
		s.add(x, f(x))
	}
	return s
}

// sampled returns at most a few hundred of the numbers from 0 to last, the first ones all included.
func sampled(last int) []int {
	const first, rest = 100, 200
	var steps []int
	for t := range last {
		// An odd stride keeps an oscillation visible.
		if t < first || t%(last/rest|1) == 0 {
			steps = append(steps, t)
		}
	}
	return append(steps, last)
}
