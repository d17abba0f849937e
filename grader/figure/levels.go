package figure

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// contours draws a sampled surface's level lines by marching squares.
// The library's differ in bytes from run to run, and a student's feedback must not.
type contours struct {
	*surface
	levels []float64
}

// DataRange makes the axes span the surface.
func (c contours) DataRange() (xmin, xmax, ymin, ymax float64) {
	return c.low[0], c.high[0], c.low[1], c.high[1]
}

func (c contours) Plot(canvas draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&canvas)
	var lines vg.Path
	for _, level := range c.levels {
		for square := range (gridSize - 1) * (gridSize - 1) {
			for i, at := range c.crossings(square%(gridSize-1), square/(gridSize-1), level) {
				if point := (vg.Point{X: toX(at[0]), Y: toY(at[1])}); i%2 == 0 {
					lines.Move(point)
				} else {
					lines.Line(point)
				}
			}
		}
	}
	canvas.SetLineStyle(draw.LineStyle{Color: palette[5], Width: 0.8})
	canvas.Stroke(lines)
}

// crossings returns where a level crosses the sides of one square. They come in pairs.
func (c contours) crossings(column, row int, level float64) [][2]float64 {
	corners := [...][2]int{{column, row}, {column + 1, row}, {column + 1, row + 1}, {column, row + 1}}
	var points [][2]float64
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		here := c.samples[from[0]][from[1]]
		there := c.samples[to[0]][to[1]]
		if (here < level) == (there < level) {
			continue
		}
		share := (level - here) / (there - here)
		x := c.x(from[0]) + share*(c.x(to[0])-c.x(from[0]))
		y := c.y(from[1]) + share*(c.y(to[1])-c.y(from[1]))
		points = append(points, [2]float64{x, y})
	}
	return points
}
