package exhibit

import (
	"slices"
	"strings"

	"stepcheck/grader"
	"stepcheck/grader/intake"
	"stepcheck/grader/key"
	"stepcheck/grader/read"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
)

// Grid is the rows and columns of a sheet that hold anything.
type Grid struct {
	Columns []string
	Rows    []Row
	IsCut   bool
}

// Row is one row of a Grid.
type Row struct {
	Number int
	Cells  []string
}

// inWorkbook returns a file's pictures, and what else is on its sheets if it has any.
func inWorkbook(file intake.Opened, images []read.Image, set *problems.Set) []Exhibit {
	var sheets []*sheet.Sheet
	if file.Book != nil {
		sheets = file.Book.Sheets
	}
	items := map[string]problems.ID{}
	var prose, grids []Exhibit
	for _, s := range sheets {
		item, isTemplate := placeOf(s, set)
		items[s.Name] = item.ID
		if words := proseOn(s, item); words != "" && (item.ID != "" || !isTemplate && s.Name != "") {
			prose = append(prose, text(Prose, titleOf(s.Name), words))
			prose[len(prose)-1].Item = item.ID
		}
		if len(s.Cells) > 0 && item.ID == "" && s.Name != "" {
			grids = append(grids, Exhibit{Kind: Cells, Title: titleOf(s.Name), Grid: gridOf(s)})
		}
	}
	var drawn []Exhibit
	isPlaced := map[string]bool{}
	for _, drawing := range read.DrawingsOf(file.Content, file.Book) {
		for _, e := range inDrawing(drawing, images) {
			e.Item = items[drawing.Sheet]
			drawn = append(drawn, e)
		}
		for _, name := range drawing.Images {
			isPlaced[name] = true
		}
	}
	for _, image := range images {
		if !isPlaced[image.Name] {
			drawn = append(drawn, picture(image))
		}
	}
	return slices.Concat(prose, drawn, grids)
}

func titleOf(sheetName string) string { return "sheet " + sheetName }

func inDrawing(drawing read.Drawing, images []read.Image) []Exhibit {
	var all []Exhibit
	for _, image := range images {
		if slices.Contains(drawing.Images, image.Name) {
			image.Name = titleOf(drawing.Sheet)
			all = append(all, picture(image))
		}
	}
	for _, chart := range drawing.Charts {
		e := redrawn(chart)
		e.Title = titleOf(drawing.Sheet) + ", " + e.Title
		all = append(all, e)
	}
	for _, words := range drawing.Words {
		all = append(all, text(Prose, titleOf(drawing.Sheet)+", text box", words))
	}
	return all
}

// placeOf returns the item that a template's sheet is the place for, if it is one.
func placeOf(s *sheet.Sheet, set *problems.Set) (item problems.Item, isTemplate bool) {
	for _, cell := range s.Cells {
		id, isTag := strings.CutPrefix(cell.Text, grader.ProblemTag)
		at := slices.IndexFunc(set.ForPerson, func(item problems.Item) bool { return string(item.ID) == id })
		if isTag && at >= 0 {
			return set.ForPerson[at], true
		}
		isTemplate = isTemplate || isTag || strings.HasPrefix(cell.Text, grader.SetTag)
	}
	return problems.Item{}, isTemplate
}

// proseOn returns the sentences on a sheet. In an item's own place, it is all that the student wrote.
func proseOn(s *sheet.Sheet, item problems.Item) string {
	const leastWords = 6
	var prose strings.Builder
	row := 0
	for _, cell := range s.Cells {
		isLabel := item.ID == "" && len(strings.Fields(cell.Text)) < leastWords
		if isLabel || slices.Contains(key.PlaceWords(item), cell.Text) {
			continue
		}
		if cell.At.Row == row {
			prose.WriteString("\t" + cell.Text)
		} else {
			prose.WriteString("\n" + cell.Text)
		}
		row = cell.At.Row
	}
	return strings.TrimSpace(prose.String())
}

func gridOf(s *sheet.Sheet) Grid {
	const mostRows, mostColumns, longestCell = 150, 40, 300
	var columns []int
	for _, cell := range s.Cells {
		if at, isKnown := slices.BinarySearch(columns, cell.At.Col); !isKnown {
			columns = slices.Insert(columns, at, cell.At.Col)
		}
	}
	grid := Grid{IsCut: len(columns) > mostColumns}
	columns = columns[:min(len(columns), mostColumns)]
	for _, column := range columns {
		grid.Columns = append(grid.Columns, sheet.ColumnName(column))
	}
	for i, cell := range s.Cells {
		if i == 0 || s.Cells[i-1].At.Row != cell.At.Row {
			if len(grid.Rows) == mostRows {
				grid.IsCut = true
				break
			}
			grid.Rows = append(grid.Rows, Row{Number: cell.At.Row, Cells: make([]string, len(columns))})
		}
		if at, isShown := slices.BinarySearch(columns, cell.At.Col); isShown {
			grid.Rows[len(grid.Rows)-1].Cells[at] = report.Safe(report.Shown{Text: cell.Text}.Short(), longestCell)
		}
	}
	return grid
}
