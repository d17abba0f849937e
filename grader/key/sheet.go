package key

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"stepcheck/grader"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/xlsx"
	"stepcheck/problems"
	"stepcheck/reference/expr"
)

var (
	blankLook     = xlsx.Look{Boxed: true, Fill: "FFFBE6"}
	parameterLook = xlsx.Look{Boxed: true, Fill: "FFFBE6", Colour: "1F4EC8"}
)

// sheetWriter lays a sheet out in memory, since a formula may refer to a cell further down.
type sheetWriter struct {
	*xlsx.File
	name  string
	paper *Paper

	rows   []sheetRow
	widths []float64
	frozen int
	// parameters holds the cells that formulas refer to: the data, and each run's own labels.
	parameters map[*Grid]map[expr.Name]sheet.Address
	firstRows  map[*Grid]int
	decorate   []func()
}

type sheetRow struct {
	cells       []excelize.Cell
	isParagraph bool // it spans the sheet, and wraps
	isGap       bool // a page may end here
	height      float64
}

const (
	leastWidth   = 13
	leastInAll   = 104
	widestColumn = 62
)

func newSheetWriter(file *xlsx.File, name string, p *Paper) *sheetWriter {
	s := &sheetWriter{
		File: file, name: name, paper: p,
		firstRows: map[*Grid]int{}, parameters: map[*Grid]map[expr.Name]sheet.Address{nil: {}},
	}
	for _, g := range p.Grids {
		for col, header := range g.Header {
			if col == len(s.widths) {
				s.widths = append(s.widths, leastWidth)
			}
			s.widths[col] = max(s.widths[col], float64(min(len(header), 24)+2))
			for _, row := range g.Rows[:min(len(g.Rows), mostPrintedRows)] {
				s.widths[col] = max(s.widths[col], float64(utf8.RuneCountInString(textOf(row[col]))+2))
				if row[col].Blank && g.Columns == nil && len(g.Header) <= 3 && p.Task != problems.AskTable {
					s.widths[col] = max(s.widths[col], 32)
				}
			}
			s.widths[col] = min(s.widths[col], widestColumn)
		}
	}
	for _, g := range p.Grids {
		for _, label := range g.Labels {
			s.widths[0] = max(s.widths[0], float64(len(label[0].Text)+3))
		}
	}
	for s.width() < leastInAll {
		s.widths = append(s.widths, leastWidth)
	}
	return s
}

// textOf returns "" for a number that a spreadsheet can hold.
func textOf(c Cell) string {
	size := math.Abs(c.Number.Float64())
	isInRange := c.Number.IsZero() || size > 1e-300 && size < 1e300
	if isInRange || !c.Number.IsDefined() {
		return c.Text
	}
	return c.Number.Text(shownDigits)
}

func (s *sheetWriter) width() float64 {
	sum := 0.0
	for _, width := range s.widths {
		sum += width
	}
	return sum
}

func (s *sheetWriter) nextRow() int { return len(s.rows) + 1 }

func (s *sheetWriter) gap() { s.rows = append(s.rows, sheetRow{isGap: true}) }

func (s *sheetWriter) line(look xlsx.Look, text string) {
	cell := excelize.Cell{StyleID: s.Style(look), Value: report.Safe(text, excelize.TotalCellChars/2)}
	s.rows = append(s.rows, sheetRow{cells: []excelize.Cell{cell}})
}

func (s *sheetWriter) paragraph(text string) {
	if text != "" {
		s.line(xlsx.Look{Wrap: true}, text)
		_, width := s.paragraphSpan()
		row := &s.rows[len(s.rows)-1]
		row.isParagraph, row.height = true, xlsx.Height(text, width)
	}
}

func (s *sheetWriter) paragraphSpan() (columns int, width float64) {
	for ; width < leastInAll; columns++ {
		width += s.widths[columns]
	}
	return columns, width
}

func (s *sheetWriter) heading() {
	s.line(xlsx.Title, fmt.Sprintf("%s (%s)", s.paper.Title, report.Worth(s.paper.Marks)))
	s.rows[0].height = 21
	s.line(xlsx.Quiet, grader.ProblemTag+s.paper.Ref())
}

func (s *sheetWriter) layOutTemplate(set *problems.Set) {
	s.heading()
	isAlone := len(set.Problems) == 1 // and so it holds what the contents would
	if isAlone {
		for _, tag := range s.paper.origin(set) {
			s.line(xlsx.Quiet, tag)
		}
	}
	for _, line := range s.paper.Preamble() {
		s.paragraph(line)
	}
	if isAlone {
		s.gap()
		s.labels(nil, [][]Cell{{text(nameLabel), {Blank: true}}})
	}
	for _, g := range s.paper.Grids {
		s.grid(g)
	}
}

// layOutKey puts the answer first, so that its header can stay in view.
func (s *sheetWriter) layOutKey(pictures []picture) {
	s.heading()
	s.paragraph(strings.ReplaceAll(s.paper.Statement, "\n", " "))
	answers := slices.DeleteFunc(slices.Clone(s.paper.Grids), func(g *Grid) bool { return g.Aside })
	for _, g := range answers {
		s.grid(g)
	}
	if len(answers) == 1 {
		s.frozen = s.firstRows[answers[0]] - 1
	}
	s.gap()
	s.line(xlsx.Look{Bold: true}, "Given")
	for _, given := range s.paper.Givens() {
		s.paragraph(given.String())
	}
	if s.paper.Notes != nil {
		s.gap()
		s.line(xlsx.Look{Bold: true}, "For the marker")
	}
	for _, note := range s.paper.Notes {
		s.paragraph(note)
	}
	s.line(xlsx.Quiet, keyNotice)
	for _, g := range s.paper.Grids {
		if g.Aside {
			s.grid(g)
		}
	}
	for _, g := range answers {
		if g.Columns != nil {
			s.addFormulas(g)
			s.addChart(g)
		}
	}
	for _, p := range pictures {
		s.addPicture(p)
	}
}

func (s *sheetWriter) cell(g *Grid, c Cell, at sheet.Address, look xlsx.Look) excelize.Cell {
	if c.Parameter != "" && s.paper.Task == problems.AskTable {
		if g.Aside {
			g = nil
		}
		s.parameters[g][c.Parameter], look = at, parameterLook
	}
	if c.Options != nil {
		s.decorate = append(s.decorate, func() { s.addDropDown(at, c.Options) })
	}
	switch text := textOf(c); {
	case c.Blank:
		look = blankLook
		// As text, "-2*Loss" is not taken for a formula, nor 1/2 for a date.
		if s.paper.takesWords() {
			look.Format = "@"
		}
		return excelize.Cell{StyleID: s.Style(look)}
	case text != "" || !c.Number.IsDefined():
		if look.Format, look.Wrap = "", len(text) > widestColumn-2 && look.Boxed; c.Number.IsDefined() {
			look.Align = "right"
		}
		return excelize.Cell{StyleID: s.Style(look), Value: report.Safe(text, excelize.TotalCellChars/2)}
	}
	return excelize.Cell{StyleID: s.Style(look), Value: c.Number.Float64()}
}

func (s *sheetWriter) addDropDown(at sheet.Address, options []string) {
	list := excelize.NewDataValidation(true)
	list.Sqref = at.String()
	// The list only suggests, so one that is too long or awkward for a spreadsheet is left out.
	if !strings.ContainsAny(strings.Join(options, ""), `,="`) && list.SetDropList(options) == nil {
		s.Try(s.AddDataValidation(s.name, list))
	}
}

func (s *sheetWriter) labels(g *Grid, labels [][]Cell) {
	for _, label := range labels {
		row := sheetRow{cells: []excelize.Cell{{StyleID: s.Style(xlsx.Look{Bold: true}), Value: label[0].Text}}}
		for _, c := range label[1:] {
			at := sheet.Address{Row: s.nextRow(), Col: len(row.cells) + 1}
			row.cells = append(row.cells, s.cell(g, c, at, xlsx.Look{}))
		}
		s.rows = append(s.rows, row)
	}
}

func (s *sheetWriter) grid(g *Grid) {
	s.parameters[g] = map[expr.Name]sheet.Address{}
	s.gap()
	if g.Title != "" {
		s.line(xlsx.Look{Bold: true}, g.Title)
	}
	if s.labels(g, g.Labels); g.Labels != nil {
		s.rows = append(s.rows, sheetRow{})
	}
	var header sheetRow
	for _, text := range g.Header {
		header.cells = append(header.cells, excelize.Cell{StyleID: s.Style(xlsx.Header), Value: text})
	}
	s.rows = append(s.rows, header)
	s.firstRows[g] = s.nextRow()
	for _, cells := range g.Rows {
		var row sheetRow
		for col, c := range cells {
			isWorked := g.Columns != nil && g.Columns[col].isWorked()
			look := xlsx.Look{Boxed: true, Shrink: c.Number.IsDefined(), Format: numberFormat(c, isWorked)}
			row.cells = append(row.cells, s.cell(g, c, sheet.Address{Row: s.nextRow(), Col: col + 1}, look))
			if height := xlsx.Height(c.Text, widestColumn-2); height > xlsx.LineHeight {
				row.height = height
			}
		}
		s.rows = append(s.rows, row)
	}
}

// numberFormat goes by the value, since a format with conditions loses minus signs in LibreOffice.
func numberFormat(c Cell, isWorked bool) string {
	switch size := math.Abs(c.Number.Float64()); {
	case size >= 1e7 || size > 0 && size < 1e-6 || isWorked && size > 0 && size < 1e-3:
		return "0.0000E+00"
	case isWorked:
		return "0.0000"
	}
	return ""
}

// flush streams the sheet, which is the only way to save a value with a formula. Charts and the like must come first.
func (s *sheetWriter) flush() {
	s.Try(s.SetSheetView(s.name, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	for _, decorate := range s.decorate {
		decorate()
	}
	s.setUpPages()
	stream, err := s.NewStreamWriter(s.name)
	if s.Try(err); err != nil {
		return
	}
	for col, width := range s.widths {
		s.Try(stream.SetColWidth(col+1, col+1, width))
	}
	if s.frozen > 0 {
		s.Try(stream.SetPanes(xlsx.Frozen(s.frozen)))
	}
	for i, row := range s.rows {
		first := sheet.Address{Row: i + 1, Col: 1}.String()
		if last, _ := s.paragraphSpan(); row.isParagraph {
			s.Try(stream.MergeCell(first, sheet.Address{Row: i + 1, Col: last}.String()))
		}
		s.Try(stream.SetRow(first, xlsx.Values(row.cells), excelize.RowOpts{Height: row.height}))
	}
	s.Try(stream.Flush())
}
