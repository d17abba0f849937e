package figure

import (
	"fmt"
	"strings"
	"sync"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
)

// unitsPerEm is the scale of an outline. Whole units are fine enough to print.
const unitsPerEm = 500

// outline is the shape of one character, with y running down.
type outline struct {
	path    string
	advance float64
}

// outlines holds each character's *outline. Every figure has the one typeface.
var outlines sync.Map

func outlineOf(face font.Face, character rune) *outline {
	if known, found := outlines.Load(character); found {
		return known.(*outline)
	}
	// A character that the font lacks has glyph 0, which is an empty box.
	glyph, _ := face.Face.GlyphIndex(nil, character)
	segments, _ := face.Face.LoadGlyph(nil, glyph, fixed.I(unitsPerEm), nil)
	face.Font.Size = unitsPerEm
	shape := &outline{path: pathOf(segments), advance: float64(face.Width(string(character)))}
	outlines.Store(character, shape)
	return shape
}

var commands = map[sfnt.SegmentOp]struct {
	letter string
	points int
}{
	sfnt.SegmentOpMoveTo: {"M", 1},
	sfnt.SegmentOpLineTo: {"L", 1},
	sfnt.SegmentOpQuadTo: {"Q", 2},
	sfnt.SegmentOpCubeTo: {"C", 3},
}

func pathOf(segments sfnt.Segments) string {
	var path strings.Builder
	for _, segment := range segments {
		command := commands[segment.Op]
		before := command.letter
		for _, point := range segment.Args[:command.points] {
			fmt.Fprintf(&path, "%s%d %d", before, point.X.Round(), point.Y.Round())
			before = " "
		}
	}
	return path.String()
}
