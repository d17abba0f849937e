package figure

import (
	"fmt"
	"hash/crc32"
	"html"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// svgCanvas draws text as outlines, each defined once. The library's canvas either relies on the
// reader's fonts or embeds a whole one, which is a hundred times the size of a figure.
type svgCanvas struct {
	width, height vg.Length
	body          []byte
	definitions   []byte
	defined       map[rune]bool
	pen
	saved []pen
}

// pen is what Push saves.
type pen struct {
	colour    color.NRGBA
	lineWidth vg.Length
	dashes    []vg.Length
	groups    int // the <g> elements that have been opened since Push
}

// ownPrefix stands in ids for one that sets this figure's apart from the others' on a page.
const ownPrefix = "\x00"

func newSVGCanvas(width, height vg.Length) *svgCanvas {
	c := &svgCanvas{width: width, height: height, defined: map[rune]bool{}}
	vg.Initialize(c)
	return c
}

func (c *svgCanvas) element() string {
	const frame = `<svg xmlns="http://www.w3.org/2000/svg" width="%.1[1]fpt" height="%.1[2]fpt" ` +
		`viewBox="0 0 %.1[1]f %.1[2]f"><defs>%[3]s</defs><rect width="100%%" height="100%%" fill="#fff"/>` +
		`<g transform="matrix(1 0 0 -1 0 %.1[2]f)" stroke-linejoin="round">%[4]s%[5]s</g></svg>`
	whole := fmt.Sprintf(frame, c.width, c.height, c.definitions, c.body, strings.Repeat("</g>", c.groups))
	return strings.ReplaceAll(whole, ownPrefix, fmt.Sprintf("f%x-", crc32.ChecksumIEEE(c.body)))
}

func (c *svgCanvas) write(format string, values ...any) {
	c.body = fmt.Appendf(c.body, format, values...)
}

func (c *svgCanvas) Size() (width, height vg.Length) { return c.width, c.height }

func (c *svgCanvas) SetLineWidth(width vg.Length) { c.lineWidth = width }

func (c *svgCanvas) SetLineDash(dashes []vg.Length, _ vg.Length) { c.dashes = dashes }

func (c *svgCanvas) SetColor(colour color.Color) {
	if colour == nil {
		colour = color.Black
	}
	c.colour = color.NRGBAModel.Convert(colour).(color.NRGBA)
}

func (c *svgCanvas) Rotate(radians float64) { c.transform("rotate(%g)", radians*180/math.Pi) }

func (c *svgCanvas) Translate(by vg.Point) { c.transform("translate(%.1f %.1f)", by.X, by.Y) }

func (c *svgCanvas) Scale(x, y float64) { c.transform("scale(%g %g)", x, y) }

func (c *svgCanvas) transform(format string, values ...any) {
	c.write(`<g transform="`+format+`">`, values...)
	c.groups++
}

func (c *svgCanvas) Push() {
	c.saved = append(c.saved, c.pen)
	c.groups = 0
}

func (c *svgCanvas) Pop() {
	c.body = append(c.body, strings.Repeat("</g>", c.groups)...)
	last := len(c.saved) - 1
	c.pen = c.saved[last]
	c.saved = c.saved[:last]
}

func (c *svgCanvas) paint() string {
	return fmt.Sprintf("#%02x%02x%02x", c.colour.R, c.colour.G, c.colour.B)
}

func (c *svgCanvas) Stroke(path vg.Path) {
	if c.lineWidth <= 0 {
		return
	}
	c.write(`<path fill="none" stroke="%s" stroke-width="%g"`, c.paint(), c.lineWidth)
	if len(c.dashes) > 0 {
		c.write(` stroke-dasharray="%s"`, strings.Trim(fmt.Sprint(c.dashes), "[]"))
	}
	c.endPath(path)
}

func (c *svgCanvas) Fill(path vg.Path) {
	c.write(`<path fill="%s"`, c.paint())
	c.endPath(path)
}

// endPath writes lines and arcs, which are all that the figures have.
func (c *svgCanvas) endPath(path vg.Path) {
	c.write(` d="`)
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			c.point('M', part.Pos)
		case vg.ArcComp:
			c.arc(part)
		case vg.CloseComp:
			c.write("Z")
		default:
			c.point('L', part.Pos)
		}
	}
	c.write(`"/>`)
}

func (c *svgCanvas) point(command byte, at vg.Point) {
	c.body = strconv.AppendFloat(append(c.body, command), float64(at.X), 'f', 1, 64)
	c.body = strconv.AppendFloat(append(c.body, ' '), float64(at.Y), 'f', 1, 64)
}

// arc goes in two halves, since SVG cannot draw a whole circle as one.
func (c *svgCanvas) arc(part vg.PathComp) {
	sweep := 0
	if part.Angle > 0 {
		sweep = 1
	}
	for _, share := range []float64{0.5, 1} {
		sin, cos := math.Sincos(part.Start + share*part.Angle)
		c.write("A%.1[1]f %.1[1]f 0 0 %[2]d", part.Radius, sweep)
		c.point(' ', part.Pos.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(part.Radius)))
	}
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	text = strings.ReplaceAll(text, ownPrefix, "")
	size := float64(face.Font.Size) / unitsPerEm
	c.write(`<g aria-label="%s" fill="%s"`, html.EscapeString(text), c.paint())
	c.write(` transform="matrix(%g 0 0 %g %.1f %.1f)">`, size, -size, at.X, at.Y)
	x := 0.0
	for _, character := range text {
		shape := outlineOf(face, character)
		if !c.defined[character] {
			c.defined[character] = true
			c.definitions = fmt.Appendf(c.definitions, `<path id="%s%x" d="%s"/>`, ownPrefix, character, shape.path)
		}
		c.write(`<use href="#%s%x" x="%d"/>`, ownPrefix, character, int(x))
		x += shape.advance
	}
	c.write("</g>")
}

// DrawImage is there for the interface. No figure has an image.
func (c *svgCanvas) DrawImage(vg.Rectangle, image.Image) {}
