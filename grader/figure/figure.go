// Package figure draws the course's figures, and a student's own run.
package figure

import (
	"bytes"
	"image/color"
	"image/png"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Figure is one or more panels, side by side and in rows.
type Figure struct {
	Name    string // fit for a file name
	Caption string
	panels  []*plot.Plot
	columns int
}

const (
	panelWidth, panelHeight = 9.5 * vg.Centimeter, 7.5 * vg.Centimeter
	loneWidth               = 15 * vg.Centimeter
	// DPI is the resolution of a PNG.
	DPI = 120
)

func newFigure(name, caption string, panels ...*plot.Plot) Figure {
	columns := min(len(panels), 3)
	if len(panels) == 4 {
		columns = 2
	}
	return Figure{name, caption, panels, columns}
}

func (f Figure) rows() int { return (len(f.panels) + f.columns - 1) / f.columns }

func (f Figure) size() (width, height vg.Length) {
	if len(f.panels) == 1 {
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
	tiles := draw.Tiles{Rows: f.rows(), Cols: f.columns, PadX: 2 * pad, PadY: 2 * pad, PadTop: pad, PadBottom: pad, PadLeft: pad, PadRight: pad}
	for i, panel := range f.panels {
		panel.Draw(tiles.At(draw.New(canvas), i%f.columns, i/f.columns))
	}
}

// SVG returns the figure as a document.
func (f Figure) SVG() []byte {
	canvas := vgsvg.New(f.size())
	f.draw(canvas)
	var content bytes.Buffer
	_, _ = canvas.WriteTo(&content) // a buffer cannot fail
	// Arial has the same widths, for systems without Liberation.
	return bytes.ReplaceAll(content.Bytes(), []byte("font-family:Liberation Sans"), []byte("font-family:Liberation Sans,Arial,sans-serif"))
}

// Element returns the figure as an <svg> element for a page. All its text is escaped.
func (f Figure) Element() string {
	_, element, _ := strings.Cut(string(f.SVG()), "<svg")
	return "<svg" + element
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
	palette = []color.RGBA{{0x00, 0x72, 0xb2, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}}
)

func newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	sans := func(size vg.Length) font.Font { return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size} }
	p.Title.TextStyle.Font, p.Legend.TextStyle.Font = sans(10), sans(8)
	p.Title.Padding, p.Legend.Top, p.Legend.ThumbnailWidth, p.Legend.Padding = 4, true, 14, 1.5
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Tick.Length, axis.Tick.Marker = sans(9), sans(8), 4, plainTicks{}
	}
	return p
}
