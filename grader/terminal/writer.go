// Package terminal writes reports and tables as text.
package terminal

import (
	"strings"

	"github.com/mattn/go-runewidth"

	"stepcheck/grader/report"
	"stepcheck/reference/lazy"
)

const (
	width       = 100
	longestLine = 4000
)

// Colour is an ANSI colour code.
type Colour string

// Writer builds text in which nothing that it is given can act on a terminal.
type Writer struct {
	Coloured bool
	// OmitsTables is for text that will not be shown in letters of one width.
	OmitsTables bool
	text        strings.Builder
	owesGap     bool
}

func (w *Writer) String() string { return w.text.String() }

// Gap leaves one blank line before whatever comes next.
func (w *Writer) Gap() { w.owesGap = w.text.Len() > 0 }

func (w *Writer) paint(colour Colour, text string) string {
	if !w.Coloured || colour == "" {
		return text
	}
	return "\x1b[" + string(colour) + "m" + text + "\x1b[0m"
}

func (w *Writer) put(line string) {
	if w.owesGap {
		w.text.WriteByte('\n')
	}
	w.text.WriteString(strings.TrimRight(line, " ") + "\n")
	w.owesGap = false
}

// Line writes one line.
func (w *Writer) Line(text string) { w.Painted("", text) }

// Painted writes one line in a colour.
func (w *Writer) Painted(colour Colour, text string) {
	w.put(w.paint(colour, report.Safe(text, longestLine)))
}

// Paragraph wraps text, with indent before each line.
func (w *Writer) Paragraph(indent, text string) {
	line := ""
	for word := range strings.FieldsSeq(report.Safe(text, longestLine)) {
		if line != "" && runewidth.StringWidth(indent+line+word) > width {
			w.put(indent + line)
			line = ""
		}
		line += word + " "
	}
	w.put(indent + line)
}

// cell is text, and a mark that stands after it.
type cell struct {
	text, mark string
	colour     Colour
}

var numeric = lazy.Regexp(`^(?:[-−]?[\d.,]+(?:[eE][-+]?\d+)?|)$`)

// Table aligns rows under a header, which may be nil: numbers to the right, and words to the left.
func (w *Writer) Table(header []string, rows [][]string) {
	cells := make([][]cell, len(rows))
	for i, row := range rows {
		for _, text := range row {
			cells[i] = append(cells[i], cell{text: text})
		}
	}
	w.table(header, cells)
}

func (w *Writer) table(header []string, rows [][]cell) {
	body := rows
	if header != nil {
		rows = append([][]cell{nil}, rows...)
		for _, text := range header {
			rows[0] = append(rows[0], cell{text: text, colour: bold})
		}
	}
	widths, marks, words := map[int]int{}, map[int]int{}, map[int]int{}
	for _, row := range rows {
		for k := range row {
			row[k].text = report.Safe(row[k].text, longestLine)
			widths[k] = max(widths[k], runewidth.StringWidth(row[k].text))
			marks[k] = max(marks[k], runewidth.StringWidth(row[k].mark))
		}
	}
	for _, row := range body {
		for k, c := range row {
			if !numeric().MatchString(c.text) {
				words[k]++
			}
		}
	}
	for _, row := range rows {
		parts := make([]string, len(row))
		for k, c := range row {
			padding := strings.Repeat(" ", widths[k]-runewidth.StringWidth(c.text))
			marked := w.paint(c.colour, c.text+c.mark) + strings.Repeat(" ", marks[k]-runewidth.StringWidth(c.mark))
			if parts[k] = padding + marked; 2*words[k] > len(body) {
				parts[k] = marked + padding
			}
		}
		w.put("  " + strings.Join(parts, "  "))
	}
}
