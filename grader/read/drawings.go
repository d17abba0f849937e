package read

import (
	"encoding/xml"
	"path"
	"strings"

	"stepcheck/grader/sheet"
)

// Drawing is what floats over one sheet of a workbook, or fills a sheet that has no cells.
type Drawing struct {
	Sheet string
	// Images has the names that ExhibitsOf gives them.
	Images []string
	Charts []Chart
	// Words has the text of each text box.
	Words []string
}

// Chart is the data of a workbook's chart, from which it can be drawn again.
type Chart struct {
	Title  string
	Series []Series
	// Kind is the element that holds its first plot, as in "scatterChart".
	Kind string
	// Across and Up are its axes.
	Across, Up Axis
}

// Axis is one of a chart's axes.
type Axis struct {
	Title         string
	IsLogarithmic bool
}

// Series is one line or set of points. X is empty where the points are only counted.
type Series struct {
	Name string
	X, Y []string
	// Colour is six hexadecimal digits, or empty where the workbook's theme chooses.
	Colour             string
	HasLine, HasPoints bool
}

// mostDrawn bounds the charts of one workbook, and mostPoints those of one series.
const mostDrawn, mostPoints = 60, 20_000

// DrawingsOf returns the drawings of an .xlsx file. The book, which may be nil, gives the values that a chart has
// not saved with itself. Whatever is damaged is left out.
func DrawingsOf(content []byte, book *sheet.Book) []Drawing {
	const workbookPart = "xl/workbook.xml"
	p := partsOf(content)
	if !p.has(workbookPart) || p.checkSizes() != nil {
		return nil
	}
	contents, _ := decode[struct {
		Sheets []struct {
			Name string `xml:"name,attr"`
			ID   string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}](p, workbookPart)
	links, _ := p.links(workbookPart)
	r := drawingReader{parts: p, book: book, seen: map[string]bool{}}
	var drawings []Drawing
	for _, s := range contents.Sheets {
		for _, link := range links {
			if link.ID == s.ID {
				drawing := Drawing{Sheet: s.Name}
				r.follow(link.From(workbookPart), &drawing)
				drawings = append(drawings, drawing)
			}
		}
	}
	return drawings
}

type drawingReader struct {
	parts  parts
	book   *sheet.Book
	seen   map[string]bool
	charts int
}

// follow adds what a sheet or a drawing links to.
func (r *drawingReader) follow(part string, drawing *Drawing) {
	if r.seen[partKey(part)] {
		return
	}
	r.seen[partKey(part)] = true
	links, _ := r.parts.links(part) // most sheets have none
	for _, link := range links {
		switch target := link.From(part); link.Kind() {
		case "drawing":
			if !r.seen[partKey(target)] {
				drawing.Words = append(drawing.Words, r.textBoxes(target)...)
			}
			r.follow(target, drawing)
		case "image":
			drawing.Images = append(drawing.Images, path.Base(partKey(target)))
		case "chart":
			if r.charts++; r.charts <= mostDrawn {
				drawing.Charts = append(drawing.Charts, r.chart(target))
			}
		}
	}
}

func (r *drawingReader) textBoxes(part string) []string {
	decoder, err := r.parts.open(part)
	var boxes []string
	for err == nil {
		var token xml.Token
		token, err = decoder.Token()
		if element, isStart := token.(xml.StartElement); isStart && element.Name.Local == "txBody" {
			var body richText
			if err = decoder.DecodeElement(&body, &element); body.String() != "" {
				boxes = append(boxes, body.String())
			}
		}
	}
	return boxes
}

type richText struct {
	Paragraphs []struct {
		Runs []string `xml:"r>t"`
	} `xml:"p"`
}

func (t richText) String() string {
	var lines []string
	for _, paragraph := range t.Paragraphs {
		lines = append(lines, strings.Join(paragraph.Runs, ""))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
