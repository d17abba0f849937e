package figure

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// legend names the series of a panel.
type legend []legendEntry

type legendEntry struct {
	name       string
	thumbnails []plot.Thumbnailer
}

const (
	legendLine     vg.Length = 13
	thumbnailWidth vg.Length = 14
	thumbnailGap   vg.Length = 3
	entryGap       vg.Length = 9
)

// drawUnder draws the entries in as many lines as they need at the foot of a canvas, and returns the rest of it.
func (l legend) drawUnder(c draw.Canvas) draw.Canvas {
	style := draw.TextStyle{Color: black, Font: sans(textSize), Handler: plot.DefaultTextHandler, YAlign: draw.YCenter}
	lefts := make([]vg.Length, len(l))
	lines := make([]int, len(l))
	var used vg.Length
	count := 0
	for i, entry := range l {
		width := thumbnailWidth + thumbnailGap + style.Width(entry.name)
		if i == 0 || used+width > c.Size().X {
			used = 0
			count++
		}
		lefts[i] = used
		lines[i] = count
		used += width + entryGap
	}
	for i, entry := range l {
		corner := c.Min.Add(vg.Point{X: lefts[i], Y: vg.Length(count-lines[i]) * legendLine})
		box := c
		box.Rectangle = vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: thumbnailWidth, Y: legendLine})}
		for _, thumbnail := range entry.thumbnails {
			thumbnail.Thumbnail(&box)
		}
		c.FillText(style, vg.Point{X: box.Max.X + thumbnailGap, Y: box.Center().Y}, entry.name)
	}
	return draw.Crop(c, 0, 0, vg.Length(count)*legendLine, 0)
}
