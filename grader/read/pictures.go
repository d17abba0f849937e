package read

import (
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// pictureCounter finds what may hold work that cannot be read. Charts, comments and buttons hold none.
type pictureCounter struct {
	parts      parts
	drawings   map[string]int // the counts so far, since many links may lead to one part
	richValues *richValues
}

func newPictureCounter(p parts) *pictureCounter {
	return &pictureCounter{parts: p, drawings: map[string]int{}}
}

// imageFunctions put an image in their cell: Excel's, Google Sheets' and WPS Office's.
var imageFunctions = []string{"IMAGE", "DISPIMG"}

// isInCell reports whether an image is placed in the cell. Its saved value is then only a stand-in.
func (c *pictureCounter) isInCell(raw rawCell) bool {
	function, _, isCall := strings.Cut(raw.formula, "(")
	if isCall && slices.Contains(imageFunctions, strings.TrimPrefix(function, "_xlfn.")) {
		return true
	}
	if raw.richValue == "" || raw.kind != "e" {
		return false
	}
	if c.richValues == nil {
		c.richValues = readRichValues(c.parts)
	}
	return c.richValues.mayBeImage(raw.richValue)
}

// over counts the pictures that float over a sheet's cells.
func (c *pictureCounter) over(part string, controls map[string]bool) int {
	links, _ := c.parts.links(part) // most sheets have none
	count := 0
	for _, link := range links {
		switch link.Kind() {
		case "oleObject", "package":
			count++
		case "drawing":
			count += c.inDrawing(link.From(part), controls)
		}
	}
	return count
}

func (c *pictureCounter) inDrawing(part string, controls map[string]bool) int {
	if count, isKnown := c.drawings[partKey(part)]; isKnown {
		return count
	}
	count := 0
	decoder, err := c.parts.open(part)
	if err == nil {
		count, err = countDrawn(decoder, controls)
	}
	// A damaged drawing does not spoil the cells, but it may have held work.
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		count = max(count, 1)
	}
	c.drawings[partKey(part)] = count
	return count
}

func countDrawn(decoder *xml.Decoder, controls map[string]bool) (int, error) {
	count := 0
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return count, nil
		} else if err != nil {
			return count, err
		}
		element, isStart := token.(xml.StartElement)
		if !isStart {
			continue
		}
		switch element.Name.Local {
		case "Fallback":
			// This is the same thing again for older programs: ink as an image, or a new kind of chart as an apology.
			err = decoder.Skip()
		case "pic", "contentPart", "sp", "graphicFrame":
			var s shape
			s, err = readShape(decoder, element, controls)
			if s.hasContent && !s.isControl {
				count++
			}
		}
		if err != nil {
			return count, err
		}
	}
}

// shape is one thing in a drawing.
type shape struct {
	hasContent bool // an image, ink, words or an equation
	isControl  bool // a button or the like, whose words are its caption
}

// readShape reads on to the end of the element that has just started.
func readShape(decoder *xml.Decoder, start xml.StartElement, controls map[string]bool) (shape, error) {
	s := shape{
		hasContent: start.Name.Local == "pic" || start.Name.Local == "contentPart",
		isControl:  attribute(start, "macro") != "",
	}
	inText := false
	for depth := 1; depth > 0; {
		token, err := decoder.Token()
		if err != nil {
			return s, err
		}
		switch element := token.(type) {
		case xml.StartElement:
			depth++
			inText = element.Name.Local == "t"
			s.hasContent = s.hasContent || isImageOrSmartArt(element)
			s.isControl = s.isControl || marksControl(element, controls)
		case xml.CharData:
			isWords := inText && strings.TrimSpace(string(element)) != ""
			s.hasContent = s.hasContent || isWords
		case xml.EndElement:
			depth--
			inText = false
		}
	}
	return s, nil
}

func isImageOrSmartArt(element xml.StartElement) bool {
	isSmartArt := element.Name.Local == "graphicData" && path.Base(attribute(element, "uri")) == "diagram"
	return isSmartArt || element.Name.Local == "blip"
}

// marksControl reports whether the shape only stands for a control or an embedded object that the sheet lists.
// Excel says so in the shape, and LibreOffice only by its id.
func marksControl(element xml.StartElement, controls map[string]bool) bool {
	isListed := element.Name.Local == "cNvPr" && controls[attribute(element, "id")]
	return isListed || element.Name.Local == "compatExt"
}
