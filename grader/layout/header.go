package layout

import (
	"slices"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
	"stepcheck/problems"
)

// maxColumns is the most phrases in a header. A line with more is a column of text, seen from the side.
const maxColumns = 1200

// header is a line read as one. Its top is the line above, where the two make one header.
type header struct {
	top     int
	columns []Column
}

// headers reads each line of a view.
func (l *Lexicon) headers(v *View) []header {
	headers := make([]header, len(v.Lines))
	for i, line := range v.Lines {
		headers[i] = header{line.Index, l.Header(v, line)}
		if i == 0 || !l.maySpan(v, v.Lines[i-1], headers[i-1].columns, line) {
			continue
		}
		upper := headers[i-1].columns
		if joined := l.join(upper, headers[i].columns); understood(joined) > understood(headers[i].columns) {
			headers[i] = header{line.Index - 1, joined}
			headers[i-1].columns = nil
		}
	}
	return headers
}

// Header reads one line as a header.
func (l *Lexicon) Header(v *View, line Line) []Column {
	if line.phrases == 0 || line.phrases > maxColumns || l.isListOfChoices(line) {
		return nil
	}
	var columns []Column
	for _, cell := range line.Cells {
		if !v.IsPhrase(cell) || !v.InRange(cell.At) {
			continue
		}
		column := Column{Pos: v.PosOf(cell.At), Header: cell.Text}
		if isLabel := v.isNumber(v.Cell(line, column.Pos+1)); !isLabel {
			column.Meanings = l.Read(cell.Text)
		}
		columns = append(columns, column)
	}
	return l.corrected(v, line, columns)
}

// corrected gives columns the headers that the user's hints have for them, blank ones included.
func (l *Lexicon) corrected(v *View, line Line, columns []Column) []Column {
	for name, hint := range v.hints.Headers {
		pos, isOfView := v.posNamed(name)
		cell := v.Cell(line, pos)
		if isFigure := cell.Text != "" && !written.IsWords(cell); isOfView && !isFigure && v.InRange(cell.At) {
			columns = withColumn(columns, Column{Pos: pos, Header: cell.Text, Meanings: l.Read(hint)})
		}
	}
	return columns
}

// withColumn puts a column in its place among others, instead of any that is there.
func withColumn(columns []Column, c Column) []Column {
	at, isThere := searchColumns(columns, c.Pos)
	if isThere {
		columns[at] = c
		return columns
	}
	return slices.Insert(columns, at, c)
}

func searchColumns(columns []Column, pos int) (int, bool) {
	return slices.BinarySearchFunc(columns, pos, func(c Column, pos int) int { return c.Pos - pos })
}

// isListOfChoices tells "α = 0.01, iterations = 50" above a list from the "α = 0.01, α = 0.005" over two runs in it.
func (l *Lexicon) isListOfChoices(line Line) bool {
	isFewPhrases := line.isAllPhrases() && line.phrases > 1 && line.phrases <= len(problems.AllChoices)
	if !isFewPhrases {
		return false
	}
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

// maySpan tells the second line of a header from the first line of a list. upper is the line above, as a header.
func (l *Lexicon) maySpan(v *View, above Line, upper []Column, line Line) bool {
	isUnderWords := above.Index == line.Index-1 && above.isAllPhrases() && understood(upper) > 0
	if !isUnderWords || line.phrases == 0 || line.phrases > maxColumns {
		return false
	}
	under := v.Between(line, upper[0].Pos, upper[len(upper)-1].Pos)
	if slices.ContainsFunc(under, func(c sheet.Cell) bool { return v.Style.Read(c).IsNumber() }) {
		return false
	}
	regimesAreAnswers := Has(upper, OfKind(Claim))
	return slices.ContainsFunc(line.Cells, func(c sheet.Cell) bool {
		meanings := l.Read(c.Text)
		return meanings != nil && (meanings[0].Kind != Regime || !regimesAreAnswers)
	})
}

// join reads each column that means nothing by itself with the words over it, as where a cell spans both lines.
func (l *Lexicon) join(upper, lower []Column) []Column {
	joined := slices.Clone(lower)
	for _, over := range upper {
		var own Column
		if at, isThere := searchColumns(lower, over.Pos); isThere {
			own = lower[at]
		}
		if own.Meanings != nil || over.Meanings == nil {
			continue
		}
		over.Header = strings.TrimSpace(over.Header + " " + own.Header)
		if together := l.Read(over.Header); together != nil {
			over.Meanings = together
		}
		joined = withColumn(joined, over)
	}
	return joined
}
