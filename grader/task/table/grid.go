package table

import (
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader/follow"
	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/written"
	"stepcheck/reference"
	"stepcheck/reference/lazy"
)

// grid is the rows of a block that hold work, with every field read.
type grid struct {
	task.Region
	block  *layout.Block
	fields []layout.Field
	rows   []gridRow
	asides []layout.Line // the other lines: notes, labels and totals
}

type gridRow struct {
	line    layout.Line
	entries []follow.Entry // by field
	// pass is the number in a banner such as "Pass 2" above the row, or 0.
	pass    int
	isStart bool // it is labelled so
}

var (
	wholeNumber = lazy.Regexp(`^\D{0,24}?(\d{1,9})(?:\.0*|st|nd|rd|th)?(?:[ :)]\D{0,24})?$`)
	stepLabel   = lazy.Regexp(`(?i)^(?:\pL+ )*(?:pass|epoch|iter\w*|step|point|row|[tjkn])\W*\d`)
	passBanner  = lazy.Regexp(`(?i)^\W*(?:(?:pass|epoch|iteration|j)\s*=?\s*(\d+)|(\d+)\w\w (?:pass|epoch|iteration))\b`)
	comment     = lazy.Regexp(`^(?:[#%*(]|//|--)[^!?]*\pL[^!?]*[=: ]`)
	startLabel  = lazy.Regexp(`(?i)^\W*(?:start|init|begin)`)
	footerLabel = lazy.Regexp(`(?i)^\W*(?:totals?|sums?|σ|∑|means?|averages?|avg|final|answers?|results?|min|max|check|change|so|therefore)\b`)
)

func isTableField(m layout.Meaning) bool {
	return m.Kind == layout.Quantity || m.Kind == layout.Counter || m.Kind == layout.Choice || m.Kind == layout.Claim || m.Kind == layout.Method
}

func newGrid(b *layout.Block) *grid {
	g := &grid{block: b, fields: layout.Fields(b.Columns, isTableField)}
	g.addUnheadedCounter()
	pass := 0
	entries := make([]follow.Entry, len(b.Body)*len(g.fields))
	for _, line := range b.Body {
		row := gridRow{line: line, entries: entries[:len(g.fields):len(g.fields)]}
		for i, f := range g.fields {
			cell, value := b.Value(line, f)
			row.entries[i] = follow.Entry{Value: value, At: cell.At, Text: cell.Text}
		}
		label := ""
		if cells := b.Between(line, b.First()-1, b.Last()); len(cells) > 0 && cells[0].Kind == sheet.Typed && (cells[0].Text[0] > '9' || comment().MatchString(cells[0].Text)) {
			label = cells[0].Text
		}
		if label != "" {
			if banner := passBanner().FindStringSubmatch(label); banner != nil {
				pass, _ = strconv.Atoi(banner[1] + banner[2])
			}
			row.isStart = startLabel().MatchString(label)
		}
		if row.pass = pass; g.holdsWork(row, label) {
			g.rows, entries = append(g.rows, row), entries[len(g.fields):]
		} else {
			g.asides = append(g.asides, line)
		}
	}
	g.settleJ()
	g.refuseSplitNumbers()
	g.Region = task.Region{View: b.View, Range: b.Extent(0)}
	if len(g.rows) > 0 {
		g.Range = b.Extent(g.rows[len(g.rows)-1].line.Index)
	}
	return g
}

// addUnheadedCounter takes a column of whole numbers with no header, such as a data frame's index, as a counter.
func (g *grid) addUnheadedCounter() {
	b := g.block
	if slices.ContainsFunc(g.fields, func(f layout.Field) bool { return f.Kind == layout.Counter }) || b.Cell(b.Head, b.First()-1).Text != "" {
		return
	}
	count := 0
	for _, line := range b.Body {
		if wholeNumber().MatchString(b.Cell(line, b.First()-1).Text) {
			count++
		}
	}
	if count > 1 && count >= len(b.Body)-1 {
		counter := layout.Meaning{Kind: layout.Counter}
		g.fields = slices.Insert(g.fields, 0, layout.Field{Meaning: counter, Pos: b.First() - 1})
		b.Columns = slices.Insert(slices.Clone(b.Columns), 0, layout.Column{Pos: b.First() - 1, Meanings: []layout.Meaning{counter}})
	}
}

// holdsWork tells a row of the table from a note, a label or a line of totals.
func (g *grid) holdsWork(row gridRow, label string) bool {
	var numbers, words, labels int
	for i, f := range g.fields {
		switch e := row.entries[i]; {
		case f.IsWorked():
			if e.Kind == written.Unreadable && g.block.Cell(row.line, f.Pos).Kind == sheet.Typed {
				words++
			} else if e.Kind != written.Blank {
				numbers++
			}
		case e.IsNumber() && f.Kind != layout.Choice && f.Kind != layout.Method && (e.Text != label || f.Kind == layout.Quantity && len(label) < len("x = 0.125")):
			labels++
		}
	}
	switch first := g.fields[0]; {
	case labels == 0 && footerLabel().MatchString(label) && !stepLabel().MatchString(label):
		return false
	case row.isStart:
		return numbers > 0 && len(g.rows) == 0
	case label != "" && labels == 0 && !first.IsWorked() && first.Kind != layout.Choice && row.entries[0].Text == label:
		return stepLabel().MatchString(label) && numbers > 0 // "after pass 1", but not "eta" or "w1(0)"
	case label != "" && numbers+words == 0 && first.Kind == layout.Counter && row.entries[0].Text == label && !stepLabel().MatchString(label):
		return false // a name and its value, which has fallen under x
	case labels > 0:
		return true
	}
	return numbers > 0 && (label == "" || numbers > words || passBanner().MatchString(label))
}

// whole returns the number in a counter's cell.
func whole(e follow.Entry) (int, bool) {
	if e.IsNumber() {
		n := e.Number.Float64()
		return int(n), n == float64(int(n)) && n >= 0
	}
	match := wholeNumber().FindStringSubmatch(e.Text)
	if match == nil {
		return 0, false
	}
	n, err := strconv.Atoi(match[1])
	return n, err == nil
}

// settleJ tells the counter j from the cost J by the numbers under it.
func (g *grid) settleJ() {
	for i, f := range g.fields {
		if !f.Is(reference.RoleCost) || !strings.EqualFold(g.block.Cell(g.block.Head, f.Pos).Text, "j") {
			continue
		}
		if i == 0 && !slices.ContainsFunc(g.rows, func(row gridRow) bool { _, ok := whole(row.entries[i]); return !ok }) {
			g.fields[i].Meaning = layout.Meaning{Kind: layout.Counter}
		}
	}
}

var (
	beforeComma = lazy.Regexp(`^[-−]?\d+$`)
	afterComma  = lazy.Regexp(`^\d+(?:\.\d+)?$`)
)

// refuseSplitNumbers finds rows of a CSV file where a comma inside a number has pushed every later cell along.
func (g *grid) refuseSplitNumbers() {
	b := g.block
	if b.Book.Separator != ',' || b.Sideways || len(b.Head.Cells) == 0 {
		return
	}
	width := b.Head.Cells[len(b.Head.Cells)-1].At.Col
	overflows := func(row gridRow) bool {
		cells, isSplit := row.line.Cells, false
		for i := 1; i < len(cells); i++ {
			isSplit = isSplit || cells[i].At.Col > b.First()+1 && beforeComma().MatchString(cells[i-1].Text) && afterComma().MatchString(cells[i].Text)
		}
		return isSplit && width == b.Last() && b.Style.Read(b.Cell(row.line, width+1)).IsNumber()
	}
	var split []gridRow
	hasPoints := false
	for _, row := range g.rows {
		if row.line.Cells[len(row.line.Cells)-1].At.Col > width && overflows(row) {
			split = append(split, row)
		}
	}
	for _, row := range split {
		hasPoints = hasPoints || slices.ContainsFunc(row.line.Cells, func(c sheet.Cell) bool { return strings.Contains(c.Text, ".") })
	}
	for _, row := range split {
		isGrouped := slices.ContainsFunc(row.line.Cells[1:], func(c sheet.Cell) bool {
			digits, _, _ := strings.Cut(c.Text, ".")
			return len(digits) == 3 && afterComma().MatchString(c.Text)
		})
		for i, f := range g.fields {
			if f.IsWorked() && (!hasPoints || isGrouped && len(split) < len(g.rows)-1) {
				row.entries[i].Value = written.Value{Kind: written.Unreadable,
					Why: "This row has more cells than the header, so a comma inside a number may have split it. Use a decimal point and no thousands commas."}
			}
		}
	}
}

func (g *grid) lines() []layout.Line {
	lines := make([]layout.Line, len(g.rows))
	for i, row := range g.rows {
		lines[i] = row.line
	}
	return lines
}

// fieldsWhere returns the positions in g.fields of those that keep accepts.
func (g *grid) fieldsWhere(keep func(layout.Meaning) bool) []int {
	var found []int
	for i, f := range g.fields {
		if keep(f.Meaning) {
			found = append(found, i)
		}
	}
	return found
}

func hasRole(role reference.Role) func(layout.Meaning) bool {
	return func(m layout.Meaning) bool { return m.Is(role) }
}

// isFilled reports whether any row has something in a field.
func isFilled(rows []gridRow, field int) bool {
	return slices.ContainsFunc(rows, func(row gridRow) bool { return row.entries[field].Kind != written.Blank })
}
