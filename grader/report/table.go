package report

import (
	"slices"
	"strconv"

	"stepcheck/grader/sheet"
)

// Excerpt returns at most about so many rows: the first, the last, and those around
// a cell that needs attention. A nil row stands for those that are left out.
func (t Table) Excerpt(most int) [][]Shown {
	if len(t.Rows) <= most {
		return t.Rows
	}
	needsAttention := func(i int) bool {
		isFaulty := func(s Shown) bool { return s.Verdict != "" && !s.Verdict.Accepted() }
		return i >= 0 && i < len(t.Rows) && slices.ContainsFunc(t.Rows[i], isFaulty)
	}
	var rows [][]Shown
	for i, row := range t.Rows {
		switch {
		case i < most/4 || i >= len(t.Rows)-2,
			len(rows) < most && slices.ContainsFunc([]int{i - 1, i, i + 1}, needsAttention):
			rows = append(rows, row)
		case rows[len(rows)-1] != nil:
			rows = append(rows, nil)
		}
	}
	return rows
}

// LineHeader says what LineName gives.
func (t Table) LineHeader() string {
	if t.Sideways {
		return "column"
	}
	if t.Origins != nil {
		return t.Origins.Of(t.Range.To).Unit
	}
	return "row"
}

// LineName returns a row's number in the file, or its column's letter in a table on its side.
func (t Table) LineName(row []Shown) string {
	if t.Sideways {
		return sheet.ColumnName(row[0].At.Col)
	}
	if t.Origins != nil {
		return strconv.Itoa(t.Origins.Of(row[0].At).Number)
	}
	return strconv.Itoa(row[0].At.Row)
}

// Short returns the cell's text, with a long decimal cut to fit a table.
func (s Shown) Short() string {
	const longest, digits = 11, 7
	if len(s.Text) > longest {
		if value, err := strconv.ParseFloat(s.Text, 64); err == nil && value != 0 {
			return strconv.FormatFloat(value, 'g', digits, 64)
		}
	}
	return s.Text
}
