package layout

import (
	"slices"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
	"stepcheck/problems"
)

// Column is one column of a table. It has no Meanings where its header is not understood.
type Column struct {
	Pos      int
	Header   string
	Meanings []Meaning
}

// Ignore is the header that --column gives a column to leave it out.
const Ignore = "ignore"

// maxColumns is the most words in a header.
const maxColumns = 1200

// header reads line i as a header, with the help of the line above it.
func (l *Lexicon) header(v *View, i int) (columns []Column, twoLines bool) {
	line := v.Lines[i]
	var above Line
	if i > 0 && v.Lines[i-1].Index == line.Index-1 && v.Lines[i-1].words == len(v.Lines[i-1].Cells) {
		above = v.Lines[i-1]
	}
	if l.isListOfChoices(above) {
		above = Line{}
	}
	if line.words == 0 || max(line.words, above.words) > maxColumns {
		return nil, false
	}
	if line.words > 1 && line.words == len(line.Cells) && len(line.Cells) <= len(problems.AllChoices) && l.isListOfChoices(line) {
		return nil, false
	}
	for _, pos := range v.positions(line, above) {
		own, over, group := v.Cell(line, pos), v.Cell(above, pos), v.groupOver(above, pos)
		next := v.Cell(line, pos+1)
		if !v.InRange(own.At) || own.Text != "" && !written.IsWords(own) {
			continue
		}
		column := Column{Pos: pos, Header: own.Text}
		isLabel := next.Text != "" && !written.IsWords(next) && v.Style.Read(next).IsNumber()
		if corrected, ok := v.hints.Headers[v.PosName(pos)]; ok {
			column.Meanings = l.Read(corrected)
		} else if !isLabel && l.readUnder(&column, over.Text, group, columns) {
			twoLines = true
		}
		if column.Header != "" || column.Meanings != nil {
			columns = append(columns, column)
		}
	}
	return columns, twoLines
}

// isListOfChoices tells "case = 5, η = 0.5" above a table from the "η = 0.5, η = 1.5" over two runs in it.
func (l *Lexicon) isListOfChoices(line Line) bool {
	var topics []Topic
	for _, cell := range line.Cells {
		stated := l.statements(cell.Text)
		if len(stated) == 0 || slices.Contains(topics, stated[0].topic) {
			return false
		}
		topics = append(topics, stated[0].topic)
	}
	return true
}

// readUnder reads a header together with the one that it is under, and reports whether that one counted.
func (l *Lexicon) readUnder(column *Column, over, group string, earlier []Column) bool {
	own := column.Header
	column.Meanings = l.Read(own)
	// Only a weight's name changes its role under another header, as w0 does under "Gradient".
	keepsRole := func(joined Meaning) bool {
		alone := column.Meanings[0]
		return joined.Kind == alone.Kind && (joined.Role == alone.Role || alone.Role == RoleWeight)
	}
	if group != "" && own != "" {
		joined := l.Read(group + " " + own)
		isRepeat := slices.ContainsFunc(earlier, func(c Column) bool { return slices.Equal(c.Meanings, joined) })
		// A title such as "Gradient descent" is over every column, and says nothing about any.
		if joined != nil && !isRepeat && !slices.Equal(joined, column.Meanings) && (column.Meanings == nil || keepsRole(joined[0])) {
			column.Header, column.Meanings = group+" "+own, joined
			return true
		}
	}
	if column.Meanings == nil && over != "" && l.Read(over) != nil {
		column.Header, column.Meanings = strings.TrimSpace(over+" "+own), l.Read(over)
		return true
	}
	return false
}

func (v *View) positions(lines ...Line) []int {
	var positions []int
	for _, line := range lines {
		for _, cell := range line.Cells {
			if line.words == 0 || written.IsWords(cell) {
				positions = append(positions, v.PosOf(cell.At))
			}
		}
	}
	for name := range v.hints.Headers {
		if at, err := sheet.ParseAddress(name + "1"); err == nil && !v.Sideways {
			positions = append(positions, at.Col)
		}
	}
	slices.Sort(positions)
	return slices.Compact(positions)
}

// groupOver returns the text above that spans pos: by a merge, or else by being the nearest to its left.
func (v *View) groupOver(above Line, pos int) string {
	at, exact := v.search(above, pos)
	if !exact {
		at--
	}
	if at < 0 {
		return ""
	}
	group := above.Cells[at]
	const mostMerges = 1000
	for _, merge := range v.Sheet.Merges[:min(len(v.Sheet.Merges), mostMerges)] {
		if merge.From == group.At && v.PosOf(merge.To) < pos {
			return ""
		}
	}
	return group.Text
}

// understood counts the columns that mean something.
func understood(columns []Column) int {
	count := 0
	for _, c := range columns {
		count += min(1, len(c.Meanings))
	}
	return count
}

// segments parts a header line into the tables that stand side by side in it.
// Where a blank column may be only a spacer, it gives both the parts and their whole.
func segments(columns []Column) [][]Column {
	repeats := func(group []Column, c Column) bool {
		return len(c.Meanings) > 0 && !c.Meanings[0].Is(RoleWeight) && slices.ContainsFunc(group, func(other Column) bool {
			return slices.Equal(other.Meanings, c.Meanings) && (c.Meanings[0].Kind != Counter || squash(other.Header) == squash(c.Header))
		})
	}
	var groups [][]Column
	for i, c := range columns {
		beginsTable := len(c.Meanings) > 0 && (c.Meanings[0].Kind == Counter || c.Meanings[0].Kind == Choice || c.Meanings[0].Is(RoleGiven))
		if i == 0 || c.Pos > columns[i-1].Pos+1 || beginsTable && repeats(groups[len(groups)-1], c) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], c)
	}
	groups = slices.DeleteFunc(groups, func(group []Column) bool { return understood(group) == 0 })
	var found [][]Column
	const widestSpacer = 2
	for first := 0; first < len(groups); {
		whole, end := groups[first], first+1
		for ; end < len(groups) && groups[end][0].Pos <= whole[len(whole)-1].Pos+1+widestSpacer &&
			!slices.ContainsFunc(groups[end], func(c Column) bool { return repeats(whole, c) }); end++ {
			whole = slices.Concat(whole, groups[end])
		}
		if end > first+1 {
			found = append(found, whole)
		}
		found, first = append(found, groups[first:end]...), end
	}
	return found
}
