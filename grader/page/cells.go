package page

import (
	"html"
	"html/template"
	"slices"
	"strings"
	"unicode/utf8"

	"stepcheck/grader/report"
)

// cells writes a row of a marked table. In the template it would take most of the time of a page.
func cells(row []report.Shown) template.HTML {
	var text strings.Builder
	for _, cell := range row {
		class, verdict := string(cell.Verdict), string(cell.Verdict)
		if isWords(cell.Text) {
			class += " words"
		}
		text.WriteString(`<td class="` + class + `" data-at="` + cell.At.String() + `">`)
		text.WriteString(`<span>` + html.EscapeString(cell.Short()) + `</span>`)
		if verdict != "" {
			text.WriteString(`<b role="img" aria-label="` + verdict + `" title="` + verdict + `">`)
			text.WriteString(cell.Verdict.Symbol() + `</b>`)
		}
		text.WriteString(`</td>`)
	}
	return template.HTML(text.String())
}

func isWords(text string) bool { return strings.Trim(text, "0123456789.,-−+eE/ ") != "" }

// labelled is a cell under its column's header.
type labelled struct {
	Header string
	report.Shown
}

// rowAt returns the student's row that holds a place, to be shown where the whole table may not fit.
// Of a long row, it is the cells that lead up to the place.
func rowAt(p *report.Problem, place report.Place) []labelled {
	const most, mostAfter = 12, 2
	for _, table := range p.Tables {
		if table.File != place.File || table.Sheet != place.Sheet {
			continue
		}
		for _, row := range table.Rows {
			at := slices.IndexFunc(row, func(cell report.Shown) bool { return cell.At == place.At })
			if at < 0 {
				continue
			}
			to := min(len(row), len(table.Header), max(most, at+1+mostAfter))
			var cells []labelled
			for i := max(0, to-most); i < to; i++ {
				cells = append(cells, labelled{Header: table.Header[i], Shown: row[i]})
			}
			return cells
		}
	}
	return nil
}

// band is some columns of a table.
type band struct {
	Header []string
	Lines  []bandLine
}

type bandLine struct {
	Name  string
	Cells []report.Shown
}

// bands cuts a table that is too wide for paper into several that fit. It returns nil for one that fits whole.
func bands(table report.Table) []band {
	// In characters, at the size that style.css prints tables in. Words wrap, and numbers do not.
	const pageWidth, padding, widestWords = 115, 4, 14
	rows := table.Excerpt(mostRows)
	widthOf := func(column int) int {
		width := min(utf8.RuneCountInString(table.Header[column]), widestWords)
		for _, row := range rows {
			if column >= len(row) {
				continue
			}
			if text := row[column].Short(); isWords(text) {
				width = max(width, min(len(text), widestWords))
			} else {
				width = max(width, len(text))
			}
		}
		return width + padding
	}
	starts := []int{0}
	used := 0
	for column := range table.Header {
		width := widthOf(column)
		if used += width; used > pageWidth {
			starts = append(starts, column)
			used = width
		}
	}
	if len(starts) == 1 {
		return nil
	}
	var all []band
	for i, to := range append(starts[1:], len(table.Header)) {
		own := band{Header: table.Header[starts[i]:to]}
		for _, row := range rows {
			line := bandLine{Name: "…"}
			if len(row) >= to {
				line = bandLine{Name: table.LineName(row), Cells: row[starts[i]:to]}
			}
			own.Lines = append(own.Lines, line)
		}
		all = append(all, own)
	}
	return all
}
