package read

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"stepcheck/grader/sheet"
)

// The parts of DrawingML charts that say what is plotted (ECMA-376 part 1, 21.2).
type (
	chartXML struct {
		Title richText `xml:"chart>title>tx>rich"`
		Area  struct {
			Elements []plotXML `xml:",any"`
		} `xml:"chart>plotArea"`
	}
	// plotXML is a plot or an axis.
	plotXML struct {
		XMLName xml.Name
		Series  []seriesXML `xml:"ser"`
		Title   richText    `xml:"title>tx>rich"`
		LogBase *valueXML   `xml:"scaling>logBase"`
	}
	valueXML struct {
		Value string `xml:"val,attr"`
	}
	seriesXML struct {
		Name         dataXML   `xml:"tx"`
		Categories   dataXML   `xml:"cat"`
		Values       dataXML   `xml:"val"`
		X            dataXML   `xml:"xVal"`
		Y            dataXML   `xml:"yVal"`
		NoLine       *valueXML `xml:"spPr>ln>noFill"`
		LineColour   valueXML  `xml:"spPr>ln>solidFill>srgbClr"`
		Symbol       valueXML  `xml:"marker>symbol"`
		MarkerColour valueXML  `xml:"marker>spPr>solidFill>srgbClr"`
	}
	dataXML struct {
		Text    string `xml:"v"`
		Sources []struct {
			Reference string     `xml:"f"`
			Numbers   []pointXML `xml:"numCache>pt"`
			Strings   []pointXML `xml:"strCache>pt"`
			Literals  []pointXML `xml:"pt"`
		} `xml:",any"`
	}
	pointXML struct {
		Index int    `xml:"idx,attr"`
		Value string `xml:"v"`
	}
)

func (r *drawingReader) chart(part string) Chart {
	const mostSeries = 30
	saved, _ := decode[chartXML](r.parts, part) // a damaged one is listed, with nothing to draw
	chart := Chart{Title: saved.Title.String()}
	var axes []Axis
	for _, element := range saved.Area.Elements {
		name := element.XMLName.Local
		if strings.HasSuffix(name, "Ax") {
			axes = append(axes, Axis{Title: element.Title.String(), IsLogarithmic: element.LogBase != nil})
		}
		for _, s := range element.Series[:min(len(element.Series), mostSeries-len(chart.Series))] {
			chart.Kind = cmp.Or(chart.Kind, name)
			chart.Series = append(chart.Series, r.series(s))
		}
	}
	if len(axes) >= 2 {
		chart.Across = axes[0]
		chart.Up = axes[1]
	}
	return chart
}

func (r *drawingReader) series(s seriesXML) Series {
	return Series{
		Name:      cmp.Or(s.Name.Text, strings.Join(r.values(s.Name), " ")),
		X:         slices.Concat(r.values(s.X), r.values(s.Categories)),
		Y:         slices.Concat(r.values(s.Y), r.values(s.Values)),
		Colour:    cmp.Or(s.LineColour.Value, s.MarkerColour.Value),
		HasLine:   s.NoLine == nil,
		HasPoints: s.Symbol.Value != "none",
	}
}

// values returns what the chart has saved. A program that writes workbooks may save only a reference.
func (r *drawingReader) values(data dataXML) []string {
	if len(data.Sources) == 0 {
		return nil
	}
	source := data.Sources[0]
	var values []string
	for _, point := range slices.Concat(source.Numbers, source.Strings, source.Literals) {
		if point.Index >= len(values) && point.Index < mostPoints && point.Value != "" {
			values = append(append(values, make([]string, point.Index-len(values))...), point.Value)
		}
	}
	if values != nil || r.book == nil {
		return values
	}
	split := strings.LastIndex(source.Reference, "!")
	name := strings.ReplaceAll(strings.Trim(source.Reference[:max(split, 0)], "'"), "''", "'")
	cells, err := sheet.ParseRange(strings.ReplaceAll(source.Reference[split+1:], "$", ""))
	at := slices.IndexFunc(r.book.Sheets, func(s *sheet.Sheet) bool { return s.Name == name })
	if err != nil || at < 0 {
		return nil
	}
	for row := cells.From.Row; row <= cells.To.Row && len(values) < mostPoints; row++ {
		for col := cells.From.Col; col <= cells.To.Col; col++ {
			values = append(values, r.book.Sheets[at].Cell(sheet.Address{Row: row, Col: col}).Text)
		}
	}
	return values
}
