package key

import (
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"

	"stepcheck/grader/figure"
	"stepcheck/grader/sheet"
	"stepcheck/grader/xlsx"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/expr"
)

func (l Live) isWorked() bool {
	return l.Solution != nil && l.Columns[l.Column].Kind != reference.Given
}

func (p *Paper) takesWords() bool {
	return p.Task == problems.AskFormulas || p.Task == problems.AskRegimes
}

func absolute(at sheet.Address) string {
	return fmt.Sprintf("$%s$%d", sheet.ColumnName(at.Col), at.Row)
}

// addFormulas gives each cell of a run its column's own expression, printed with cell addresses.
func (s *sheetWriter) addFormulas(g *Grid) {
	const longestFormula = 8000 // what Excel takes
	for col, live := range g.Columns {
		for i := 0; live.Solution != nil && i < len(g.Rows); i++ {
			formula, isLive := s.formula(g, live, i)
			if isLive && textOf(g.Rows[i][col]) == "" && len(formula) <= longestFormula {
				s.rows[s.firstRows[g]+i-1].cells[col].Formula = formula
			}
		}
	}
}

// formula returns false where the cell is a constant, or is worked from one that a spreadsheet cannot hold.
func (s *sheetWriter) formula(g *Grid, live Live, i int) (formula string, isLive bool) {
	row, column := live.FirstRow()+i, live.Columns[live.Column]
	start := func(c reference.Column) string {
		if c.Kind == reference.State {
			return absolute(s.parameters[g][startOf(c.Name)])
		}
		return expr.Const(c.Start).Formula(nil)
	}
	switch {
	case column.Kind == reference.Given:
		return absolute(s.parameters[nil][reference.DatumOf(column.Name, live.PointOf(row))]), true
	case live.Action(row, live.Column) == reference.Take:
		return start(column), column.Kind == reference.State
	}
	isLive = true
	formula = column.Formula.Formula(func(name expr.Name) string {
		at := live.Named(name)
		if own, isLabel := s.parameters[g][name]; isLabel {
			return absolute(own)
		} else if at < 0 {
			return absolute(s.parameters[nil][name])
		}
		from, col := i, slices.Index(g.Columns, Live{live.Solution, at})
		if at >= live.Column {
			from--
		}
		if from < 0 {
			return start(live.Columns[at])
		}
		isLive = isLive && textOf(g.Rows[from][col]) == ""
		return sheet.Address{Row: s.firstRows[g] + from, Col: col + 1}.String()
	})
	return formula, isLive
}

// reserve leaves room for a drawing under a caption, and returns the cell of its corner.
func (s *sheetWriter) reserve(caption string, pixels int) string {
	const rowPixels = 20
	s.gap()
	s.line(xlsx.Look{Bold: true}, caption)
	corner := sheet.Address{Row: s.nextRow(), Col: 1}.String()
	for range pixels/rowPixels + 1 {
		s.rows = append(s.rows, sheetRow{height: xlsx.LineHeight})
	}
	return corner
}

func (s *sheetWriter) addChart(g *Grid) {
	const width, height = 640, 260
	first, last := s.firstRows[g], s.firstRows[g]+len(g.Rows)-1
	cells := func(col, from, to int) string {
		return fmt.Sprintf("'%s'!%s:%s", s.name, absolute(sheet.Address{Row: from, Col: col + 1}), absolute(sheet.Address{Row: to, Col: col + 1}))
	}
	noun := g.Columns[1].Noun
	ink := excelize.Font{Color: "333333"} // the library's own is nearly white
	chart := &excelize.Chart{
		Format: excelize.GraphicOptions{Positioning: "oneCell"},
		Type:   excelize.Line, Dimension: excelize.ChartDimension{Width: width, Height: height}, Legend: excelize.ChartLegend{Position: "right"},
		XAxis: excelize.ChartAxis{Font: ink, Title: axisTitle(map[string]string{"j": "pass j, a row for each point", "t": "step t"}[g.Header[0]]), TickLabelPosition: excelize.ChartTickLabelLow},
		YAxis: excelize.ChartAxis{Font: ink, Title: axisTitle(noun), MajorGridLines: true, NumFmt: excelize.ChartNumFmt{CustomNumFmt: "General"}},
	}
	for col, live := range g.Columns {
		if live.Solution != nil && live.Columns[live.Column].Kind == reference.State {
			chart.Series = append(chart.Series, excelize.ChartSeries{
				Name: cells(col, first-1, first-1), Categories: cells(0, first, last), Values: cells(col, first, last),
				Marker: excelize.ChartMarker{Symbol: "none"},
			})
		}
	}
	caption := "The " + noun + "s, live: this chart follows the yellow cells"
	if g.Title != "" {
		caption += " (" + g.Title + ")"
	}
	corner := s.reserve(caption, height)
	s.decorate = append(s.decorate, func() { s.Try(s.AddChart(s.name, corner, chart)) })
}

func (s *sheetWriter) addPicture(p picture) {
	const widest, screenDPI = 720, 96
	width, height := p.Pixels()
	scale := min(float64(screenDPI)/figure.DPI, widest/float64(width))
	corner := s.reserve(p.Caption, int(float64(height)*scale))
	s.decorate = append(s.decorate, func() {
		s.Try(s.AddPictureFromBytes(s.name, corner, &excelize.Picture{
			Extension: ".png", File: p.png,
			Format: &excelize.GraphicOptions{AltText: p.Caption, ScaleX: scale, ScaleY: scale, Positioning: "oneCell", LockAspectRatio: true},
		}))
	})
}

func axisTitle(text string) excelize.ChartTitle {
	return excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: text}}}
}
