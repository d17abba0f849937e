// Package figure draws the course's figures, and a student's own run.
package figure

import (
	"bytes"
	"image/color"
	"image/png"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// Figure is one or more panels, side by side and in rows.
type Figure struct {
	Name    string // fit for a file name
	Caption string
	panels  []*Panel
	columns int
	// isSmall is set where it must fit a phone without being shrunk.
	isSmall bool
}

// Panel is a plot with its legend under it, where it can cover nothing.
type Panel struct {
	*plot.Plot
	legend legend
}

const (
	panelWidth, panelHeight = 9.5 * vg.Centimeter, 7.5 * vg.Centimeter
	loneWidth, smallWidth   = 15 * vg.Centimeter, 9 * vg.Centimeter
	// DPI is the resolution of a PNG.
	DPI = 120
)

func newFigure(name, caption string, panels ...*Panel) Figure {
	columns := min(len(panels), 3)
	if len(panels) == 4 {
		columns = 2
	}
	return Figure{Name: name, Caption: caption, panels: panels, columns: columns}
}

func (f Figure) rows() int { return (len(f.panels) + f.columns - 1) / f.columns }

func (f Figure) size() (width, height vg.Length) {
	switch {
	case f.isSmall:
		return smallWidth, panelHeight
	case len(f.panels) == 1:
		return loneWidth, panelHeight * 1.1
	}
	return vg.Length(f.columns) * panelWidth, vg.Length(f.rows()) * panelHeight
}

// Pixels returns the size of the PNG.
func (f Figure) Pixels() (width, height int) {
	w, h := f.size()
	return int(w.Dots(DPI)), int(h.Dots(DPI))
}

func (f Figure) draw(canvas vg.CanvasSizer) {
	const pad = 3 * vg.Millimeter
	tiles := draw.Tiles{
		Rows: f.rows(), Cols: f.columns,
		PadX: 2 * pad, PadY: 2 * pad, PadTop: pad, PadBottom: pad, PadLeft: pad, PadRight: pad,
	}
	for i, panel := range f.panels {
		tile := tiles.At(draw.New(canvas), i%f.columns, i/f.columns)
		panel.Draw(panel.legend.drawUnder(tile))
	}
}

// SVG returns the figure as a document. Its text is drawn as outlines, so it needs none of the reader's fonts.
func (f Figure) SVG() []byte { return []byte(f.Element()) }

// Element returns the figure as an <svg> element for a page.
func (f Figure) Element() string {
	canvas := newSVGCanvas(f.size())
	f.draw(canvas)
	return canvas.element()
}

// PNG returns the figure as an image.
func (f Figure) PNG() []byte {
	canvas := vgimg.NewWith(vgimg.UseWH(f.size()), vgimg.UseDPI(DPI))
	f.draw(canvas)
	var content bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&content, canvas.Image()) // a buffer cannot fail
	return content.Bytes()
}

var (
	red   = color.RGBA{0xd6, 0x27, 0x28, 0xff}
	blue  = color.RGBA{0x1f, 0x4e, 0xc8, 0xff}
	green = color.RGBA{0x1a, 0x96, 0x41, 0xff}
	black = color.RGBA{0x22, 0x22, 0x22, 0xff}
	grey  = color.RGBA{0x99, 0x99, 0x99, 0xff}
	// palette is Okabe and Ito's, which colour-blind readers can tell apart.
	palette = []color.RGBA{
		{0x00, 0x72, 0xb2, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff},
		{0xcc, 0x79, 0xa7, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff},
	}
)

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// textSize is 12 pixels on a page.
const textSize = 9

func newPanel(title, x, y string) *Panel {
	p := plot.New()
	p.Title.Text = title
	p.Title.TextStyle.Font = sans(textSize + 1)
	p.Title.Padding = 4
	p.X.Label.Text = x
	p.Y.Label.Text = y
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font = sans(textSize)
		axis.Tick.Label.Font = sans(textSize)
		axis.Tick.Length = 4
		axis.Tick.Marker = plainTicks{}
	}
	return &Panel{Plot: p}
}
