package table

import (
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader/locate"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/reference"
)

// show returns the run as the student wrote it, with what each part was taken as.
func (r *run) show(m *task.Marks) []report.Table {
	var tables []report.Table
	for _, part := range r.reading.Parts {
		if part.IsTable {
			tables = append(tables, r.showLines(part)...)
		} else {
			tables = append(tables, r.showBlocks(part, m)...)
		}
	}
	if tables == nil {
		tables = []report.Table{r.showRegion(r.regions[0])}
	}
	if r.reading.ByPass {
		tables[0].Reading = append(tables[0].Reading, "Each row was read as a whole pass.")
	}
	if r.reading.Beyond {
		tables[0].Reading = append(tables[0].Reading, "The rows past the end of the problem were not marked.")
	}
	return tables
}

// showLines has a table for each sheet that a part is on.
func (r *run) showLines(part locate.Part) []report.Table {
	var tables []report.Table
	fields := slices.CompactFunc(slices.Clone(part.Fields), func(a, b locate.Field) bool {
		return a.Offset.Address() == b.Offset.Address()
	})
	for i, origin := range part.Origins {
		page := r.sheetOf(origin)
		if i == 0 || origin.Sheet != part.Origins[i-1].Sheet {
			tables = append(tables, r.headOf(part, fields, origin))
		}
		table := &tables[len(tables)-1]
		row := make([]report.Shown, len(fields))
		for k, field := range fields {
			row[k] = shown(page.Cell(field.At(origin).Address()))
			table.Range = table.Range.Including(row[k].At)
		}
		table.Rows = append(table.Rows, row)
	}
	tables[0].Range = tables[0].Range.Including(r.regions[0].From)
	return tables
}

func shown(cell sheet.Cell) report.Shown {
	return report.Shown{At: cell.At, Text: report.Safe(cell.Text, task.LongestQuote)}
}

func (r *run) headOf(part locate.Part, fields []locate.Field, origin locate.Place) report.Table {
	region := task.Region{View: r.submission.View(r.sheetOf(origin), r.regions[0].Sideways)}
	table := region.Table()
	if table.Sideways {
		table.Reading = []string{"The table is on its side, so each of its rows was read as a column."}
	}
	for _, field := range fields {
		var meanings []string
		for _, other := range part.Fields {
			if meaning := r.meaningOf(other); meaning != "" && other.Offset.Address() == field.Offset.Address() {
				meanings = append(meanings, meaning)
			}
		}
		column := report.Column{
			Letter:  region.PosName(region.PosOf(field.At(origin).Address())),
			Header:  report.Safe(field.Header, task.LongestQuote),
			Meaning: strings.Join(meanings, " and "),
		}
		table.Header = append(table.Header, column.Header)
		table.Columns = append(table.Columns, column)
	}
	return table
}

func (r *run) meaningOf(field locate.Field) string {
	const shownDigits = 4
	switch {
	case field.Column < 0 && field.IsCounter:
		return "count"
	case field.Column < 0:
		return ""
	}
	model := r.reading.Model
	column := model.Columns[field.Column]
	meaning := column.Label
	switch isState := column.Kind == reference.State; {
	case isState && field.Lag > 0 && !model.StateFirst:
		meaning = "old " + column.ID()
	case field.Lag < 0:
		meaning = "next " + meaning
	case field.Lag > 0:
		meaning += " of the row before"
	}
	if field.Multiple != 1 {
		meaning = strconv.FormatFloat(field.Multiple, 'g', shownDigits, 64) + " × " + meaning
	}
	if r.form.Track != "" {
		meaning += " in " + r.form.Track.Title()
	}
	return meaning
}

// showBlocks has the first block, and the first few that need attention.
func (r *run) showBlocks(part locate.Part, m *task.Marks) []report.Table {
	const mostShown = 4
	var tables []report.Table
	for _, origin := range part.Origins {
		block, needsAttention := r.blockAt(part, origin, m)
		if block.View != nil && (len(tables) == 0 || needsAttention && len(tables) < mostShown) {
			tables = append(tables, r.showRegion(block))
		}
	}
	if tables != nil {
		tables[0].Reading = []string{"Each step was read from a block like this one, " + apart(part.Stride) + "."}
	}
	return tables
}

func apart(stride locate.Place) string {
	switch {
	case stride.Sheet > 0:
		return "on a sheet of its own"
	case stride.Row > 0:
		return report.Count(stride.Row, "row") + " down from the last"
	}
	return report.Count(stride.Col, "column") + " across from the last"
}

// blockAt returns the rectangle around a block's marked cells. It has no view where there are none.
func (r *run) blockAt(part locate.Part, origin locate.Place, m *task.Marks) (block task.Region, needsAttention bool) {
	if origin.Sheet < 0 || origin.Sheet >= len(r.submission.Index().Sheets) {
		return block, false
	}
	page := task.Region{View: r.submission.View(r.sheetOf(origin), false)}
	for _, field := range part.Fields {
		at := field.At(origin).Address()
		if verdict := m.VerdictAt(page.Place(at)); verdict != "" {
			block = task.Region{View: page.View, Range: block.Including(at)}
			needsAttention = needsAttention || !verdict.Accepted()
		}
	}
	return block, needsAttention
}

// showRegion copies a rectangle, with the line above it and the column to its left, where labels stand.
func (r *run) showRegion(region task.Region) report.Table {
	const mostRows, mostColumns = 60, 24
	region.View = r.submission.View(region.Sheet, false)
	table := region.Table()
	first := max(1, region.From.Col-1)
	last := min(region.To.Col, first+mostColumns)
	for col := first; col <= last; col++ {
		table.Header = append(table.Header, sheet.ColumnName(col))
	}
	lines := region.LinesBetween(region.From.Row-1, region.To.Row)
	for _, line := range lines[:min(len(lines), mostRows)] {
		var row []report.Shown
		for col := first; col <= last; col++ {
			row = append(row, shown(region.Cell(line, col)))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
