package key

import (
	"fmt"
	"slices"
	"strconv"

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
	c := &liveCell{sheetWriter: s, grid: g, Live: live, row: live.FirstRow() + i, isLive: true}
	switch column := live.Columns[live.Column]; {
	case column.Kind == reference.Given:
		return c.given(live.Column), true
	case live.Action(c.row, live.Column) == reference.Take:
		return c.start(live.Column), column.Kind == reference.State
	default:
		formula = column.Formula.Formula(c.address)
		return formula, c.isLive
	}
}

// liveCell finds the cells that one formula refers to.
type liveCell struct {
	*sheetWriter
	Live
	grid   *Grid
	row    int
	isLive bool
}

func (c *liveCell) address(name expr.Name) string {
	if own, isLabel := c.parameters[c.grid][name]; isLabel {
		return absolute(own)
	}
	at := c.Named(name)
	if at < 0 {
		return absolute(c.parameters[nil][name])
	}
	switch column := c.Columns[at]; {
	case column.Kind == reference.Count && c.Points == nil:
		return c.inTable(c.row, 0)
	case column.Kind == reference.Count:
		return strconv.Itoa(c.row)
	case column.Kind == reference.Given && column.Detail:
		return c.given(at)
	case column.Kind == reference.Held:
		return c.inRow(c.row-1, c.Named(column.Formula.Names()[0]))
	case at >= c.Column:
		return c.inRow(c.row-1, at)
	}
	return c.inRow(c.row, at)
}

func (c *liveCell) inRow(row, column int) string {
	if row < c.FirstRow() {
		return c.start(column)
	}
	return c.inTable(row, slices.Index(c.grid.Columns, Live{c.Solution, column}))
}

func (c *liveCell) inTable(row, col int) string {
	i := row - c.FirstRow()
	c.isLive = c.isLive && textOf(c.grid.Rows[i][col]) == ""
	return sheet.Address{Row: c.firstRows[c.grid] + i, Col: col + 1}.String()
}

func (c *liveCell) given(column int) string {
	if datum := c.Datum(c.row, column); datum != "" {
		return absolute(c.parameters[nil][datum])
	}
	return expr.Const(c.Fixed(c.row, column)).Formula(nil)
}

func (c *liveCell) start(column int) string {
	if c.Columns[column].Kind == reference.State {
		return absolute(c.parameters[c.grid][startOf(c.Columns[column].Name)])
	}
	return expr.Const(c.Columns[column].Start).Formula(nil)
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
		top, bottom := sheet.Address{Row: from, Col: col + 1}, sheet.Address{Row: to, Col: col + 1}
		return fmt.Sprintf("'%s'!%s:%s", s.name, absolute(top), absolute(bottom))
	}
	noun := g.Columns[1].Noun
	ink := excelize.Font{Color: "333333"} // the library's own is nearly white
	chart := &excelize.Chart{
		Format:    excelize.GraphicOptions{Positioning: "oneCell"},
		Type:      excelize.Line,
		Dimension: excelize.ChartDimension{Width: width, Height: height},
		Legend:    excelize.ChartLegend{Position: "right"},
		XAxis: excelize.ChartAxis{
			Font: ink, Title: axisTitle(counterTitle(g.Columns[1].Recurrence)),
			TickLabelPosition: excelize.ChartTickLabelLow,
		},
		YAxis: excelize.ChartAxis{
			Font: ink, Title: axisTitle(noun), MajorGridLines: true,
			NumFmt: excelize.ChartNumFmt{CustomNumFmt: "General"},
		},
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
			Format: &excelize.GraphicOptions{
				AltText: p.Caption, ScaleX: scale, ScaleY: scale, Positioning: "oneCell", LockAspectRatio: true,
			},
		}))
	})
}

func counterTitle(r *reference.Recurrence) string {
	switch {
	case r.Batches != nil:
		return "pass, a row for each batch"
	case r.Points != nil:
		return "pass, a row for each point"
	}
	return "step"
}

func axisTitle(text string) excelize.ChartTitle {
	return excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: text}}}
}
