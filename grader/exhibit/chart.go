package exhibit

import (
	"bytes"
	"encoding/hex"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"stepcheck/grader/read"
	"stepcheck/grader/report"
)

var drawnKinds = []string{"scatterChart", "lineChart", "areaChart", "bubbleChart"}

// redrawn draws a chart from its data. A workbook keeps no picture of it.
func redrawn(chart read.Chart) (e Exhibit) {
	const width, height, margin = 16 * vg.Centimeter, 10 * vg.Centimeter, 3 * vg.Millimeter
	const longestLabel = 80
	e = Exhibit{Kind: Unshown, Title: "chart", Text: "This chart cannot be drawn here."}
	if !slices.Contains(drawnKinds, chart.Kind) {
		return e
	}
	p := plot.New()
	p.Title.Text = report.Safe(chart.Title, longestLabel)
	p.X.Label.Text = report.Safe(chart.Across.Title, longestLabel)
	p.Y.Label.Text = report.Safe(chart.Up.Title, longestLabel)
	p.Legend.Top = true
	p.Legend.Left = true
	p.Legend.Padding = vg.Millimeter
	hasPoints := false
	for i, series := range chart.Series {
		points := pointsOf(series, chart)
		line, marks, err := plotter.NewLinePoints(points)
		if err != nil || len(points) == 0 {
			continue
		}
		hasPoints = true
		line.Color = colourOf(series, i)
		marks.Color = line.Color
		marks.Shape = draw.CircleGlyph{}
		var legend []plot.Thumbnailer
		if series.HasLine {
			p.Add(line)
			legend = append(legend, line)
		}
		if series.HasPoints || !series.HasLine {
			p.Add(marks)
			legend = append(legend, marks)
		}
		if series.Name != "" {
			p.Legend.Add(report.Safe(series.Name, longestLabel), legend...)
		}
	}
	if !hasPoints {
		return e
	}
	scale(&p.X, chart.Across)
	scale(&p.Y, chart.Up)
	canvas := vgsvg.New(width, height)
	p.Draw(draw.Crop(draw.New(canvas), margin, -margin, margin, -margin))
	var content bytes.Buffer
	_, _ = canvas.WriteTo(&content) // a buffer cannot fail
	const title = "chart, drawn again from its data without trend lines or shapes"
	return Exhibit{Kind: Picture, Title: title, MediaType: "image/svg+xml", Content: content.Bytes()}
}

// scale also widens a range that is too narrow for ticks to be found in it.
func scale(axis *plot.Axis, saved read.Axis) {
	const narrowest, margin = 1e-9, 0.01
	if size := max(math.Abs(axis.Min), math.Abs(axis.Max)); axis.Max-axis.Min <= narrowest*size {
		axis.Min -= margin * size
		axis.Max += margin * size
	}
	if saved.IsLogarithmic {
		axis.Scale = plot.LogScale{}
		axis.Tick.Marker = plot.LogTicks{Prec: -1}
	}
}

// pointsOf counts the points from 1 where the chart does: in any but a scatter chart, or where X has words.
func pointsOf(series read.Series, chart read.Chart) plotter.XYs {
	isWords := func(text string) bool {
		_, err := strconv.ParseFloat(text, 64)
		return err != nil && text != ""
	}
	isScatter := chart.Kind == "scatterChart" || chart.Kind == "bubbleChart"
	hasX := isScatter && series.X != nil && !slices.ContainsFunc(series.X, isWords)
	var points plotter.XYs
	for i, text := range series.Y {
		y, isShown := coordinate(text, chart.Up)
		x := float64(i + 1)
		if hasX && isShown {
			if isShown = i < len(series.X); isShown {
				x, isShown = coordinate(series.X[i], chart.Across)
			}
		}
		if isShown {
			points = append(points, plotter.XY{X: x, Y: y})
		}
	}
	return points
}

func coordinate(text string, axis read.Axis) (value float64, isShown bool) {
	const largest, smallest = 1e100, 1e-100
	value, err := strconv.ParseFloat(text, 64)
	if math.Abs(value) < smallest {
		value = 0
	}
	return value, err == nil && math.Abs(value) < largest && (value > 0 || !axis.IsLogarithmic)
}

func colourOf(series read.Series, position int) color.Color {
	const channels = 3
	if rgb, err := hex.DecodeString(series.Colour); err == nil && len(rgb) == channels {
		return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: math.MaxUint8}
	}
	// A workbook's first series is usually blue.
	const blue = 2
	return plotutil.DarkColors[(blue+position)%len(plotutil.DarkColors)]
}
