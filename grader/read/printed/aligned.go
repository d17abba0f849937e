package printed

import (
	"slices"
	"strings"
	"unicode/utf8"

	"stepcheck/reference/lazy"
)

// field is a cell of a table that is lined up with spaces.
type field struct {
	text     string
	from, to int // in characters
}

var (
	betweenWideGaps = lazy.Regexp(`\S+(?: \S+)*`)
	betweenSpaces   = lazy.Regexp(`[[(][^][()]*[])]|\S+`)
)

func fieldsOf(line string, pattern lazy.Pattern) []field {
	var fields []field
	var at, column int
	for _, match := range pattern().FindAllStringIndex(line, widestTable) {
		text := line[match[0]:match[1]]
		from := column + utf8.RuneCountInString(line[at:match[0]])
		column = from + utf8.RuneCountInString(text)
		at = match[1]
		fields = append(fields, field{text: text, from: from, to: column})
	}
	return fields
}

// cellsOf parts a row at its wide gaps, and between numbers, which pandas may leave only one space between.
func cellsOf(line *scanned) []field {
	words := fieldsOf(line.Text, betweenSpaces)
	var cells []field
	for i, word := range words {
		isNear := i > 0 && word.from == words[i-1].to+1
		if isNear && (!isValue(word.text) || !isValue(cells[len(cells)-1].text)) {
			cells[len(cells)-1].text += " " + word.text
			cells[len(cells)-1].to = word.to
		} else {
			cells = append(cells, word)
		}
	}
	return cells
}

func isValue(text string) bool {
	isBracketed := text[0] == '(' || text[0] == '['
	return isNumber(text) || isBracketed || slices.Contains([]string{"-", "..", "...", "None", "NA"}, text)
}

func textsOf(fields []field) []string {
	texts := make([]string, len(fields))
	for i, f := range fields {
		texts[i] = f.text
	}
	return texts
}

// wrapMark ends a header that pandas goes on with further down.
const wrapMark = `  \`

// alignedTable reads a table that is lined up with spaces, and joins any columns that were wrapped.
func alignedTable(lines []scanned, first int) (rows []Row, used int) {
	rows, used = alignedPart(lines, first)
	for head := 0; used > 0 && strings.HasSuffix(lines[head].Text, wrapMark); {
		head = used + blanksAt(lines[used:])
		if head+1 >= len(lines) {
			break
		}
		rest, length := alignedPart(lines[head:], 1)
		if length == 0 || len(rest) != len(rows) {
			break
		}
		index := 0 // the columns that each part repeats
		for index < min(len(rest[0]), len(rows[0])) && rest[0][index].Text == rows[0][index].Text {
			index++
		}
		for i := range rows {
			rows[i] = append(rows[i], rest[i][index:]...)
		}
		used = head + length
	}
	return rows, used
}

// alignedPart allows for an index that has no header, or one on a line of its own.
func alignedPart(lines []scanned, first int) (rows []Row, used int) {
	head := lines[0]
	head.Text = strings.TrimSuffix(head.Text, wrapMark)
	var index []field
	if next := &lines[first]; next.figures == nil && strings.HasPrefix(head.Text, " ") && first+1 < len(lines) {
		index = fieldsOf(next.Text, betweenSpaces)
		first++
	}
	// The first row may lack some cells, as a starting row does.
	width := 0
	for i := first; i < min(len(lines), first+2) && isAlignedRow(&lines[i]); i++ {
		width = max(width, len(cellsOf(&lines[i])))
	}
	if width < 2 || head.isLike(&lines[first]) {
		return nil, 0
	}
	header := headerOf(&head, index, width)
	if header == nil {
		return nil, 0
	}
	rows = []Row{rowOf(textsOf(header), head.Number)}
	for at := first; at < len(lines) && isAlignedRow(&lines[at]) && lines[at].Text != head.Text; at++ {
		if lines[at].figures != nil {
			texts := underHeader(cellsOf(&lines[at]), header)
			if texts == nil {
				break
			}
			rows = append(rows, rowOf(texts, lines[at].Number))
		}
		used = at + 1
	}
	return rows, used
}

func isAlignedRow(line *scanned) bool {
	if line.figures == nil {
		return isEllipsis(line.Text)
	}
	isNamed := slices.ContainsFunc(line.figures, func(f figure) bool { return strings.ContainsAny(f.before, "=:") })
	isArray := line.figures[0].depth > 0 || strings.Contains(line.Text, "\n")
	return !isNamed && !isArray
}

// Unnamed heads a DataFrame's index, or one of its columns, where pandas shows nothing or only a number.
func Unnamed(header string) string {
	if header == "" {
		return "index"
	}
	return "column " + header
}

// headerOf parts a line into as many names as there are columns, after those of any index.
func headerOf(head *scanned, index []field, width int) []field {
	text := head.Text
	if strings.HasPrefix(text, "# ") {
		text = " " + text[1:] // as numpy saves it
	}
	if strings.HasSuffix(text, ":") {
		return nil
	}
	wide := fieldsOf(text, betweenWideGaps)
	narrow := fieldsOf(strings.ReplaceAll(text, ", ", "  "), betweenSpaces)
	if head.figures != nil && !head.isBare() || slices.ContainsFunc(narrow, field.isOfATitle) {
		narrow = nil // a title, such as "eta = 0.5" or "With momentum"
	}
	hasRoomForIndex := strings.HasPrefix(head.Text, "  ")
	for _, header := range [][]field{wide, narrow} {
		if index == nil && len(header) == width-1 && hasRoomForIndex {
			index = []field{{text: Unnamed("")}}
		}
		if len(index)+len(header) != width {
			continue
		}
		for i := range header {
			if head.isBare() {
				header[i].text = Unnamed(header[i].text)
			}
		}
		return slices.Concat(index, header)
	}
	return nil
}

var wordsOfTitles = []string{"with", "without", "using", "for", "of", "the", "descent", "method", "results"}

// isOfATitle spots a word that heads no column by itself.
func (f field) isOfATitle() bool { return slices.Contains(wordsOfTitles, strings.ToLower(f.text)) }

// underHeader puts the cells of a short row under the nearest names. It returns nil for a line that is no row.
func underHeader(cells, header []field) []string {
	width := len(header)
	if len(cells) == width {
		return textsOf(cells)
	}
	const mostBlanksToACell = 2
	isSparse := len(cells) < max(2, width/(mostBlanksToACell+1))
	hasWords := slices.ContainsFunc(cells, func(c field) bool { return !isValue(c.text) })
	if len(cells) > width || isSparse || hasWords {
		return nil
	}
	texts := make([]string, width)
	column := 0
	for _, cell := range cells {
		for column+1 < width && cell.distanceTo(header[column+1]) < cell.distanceTo(header[column]) {
			column++
		}
		if texts[column] != "" {
			return nil
		}
		texts[column] = cell.text
	}
	return texts
}

// distanceTo allows for columns that are lined up at either edge.
func (f field) distanceTo(other field) int {
	return min(max(f.from-other.from, other.from-f.from), max(f.to-other.to, other.to-f.to))
}
