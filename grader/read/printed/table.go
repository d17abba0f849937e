package printed

import (
	"slices"
	"strings"
	"unicode/utf8"

	"stepcheck/reference/lazy"
)

// headedTable lays out a line of names, and the rows that are lined up under it.
func headedTable(lines []scanned) (rows []Row, used int) {
	head := &lines[0]
	// One ruled line may stand under the header.
	first := 1 + min(1, blanksAt(lines[1:]))
	if first >= len(lines) || head.isBare() && !isNumberedHeader(head, &lines[first]) {
		return nil, 0
	}
	if separator := separatorIn(head.Text); separator != "" {
		return partedTable(lines, first, separator)
	}
	return alignedTable(lines, first)
}

// isNumberedHeader spots the 0, 1, … over the columns of a DataFrame that has no names.
func isNumberedHeader(head, next *scanned) bool {
	isIndented := strings.HasPrefix(head.Text, "  ")
	return isIndented && head.figures[0].text == "0" && len(next.figures) == len(head.figures)+1
}

// separatorIn returns what parts a line into cells, unless that is only spaces or the commas of a sentence.
func separatorIn(text string) string {
	for _, separator := range []string{"\t", "|", ";", ","} {
		isInProse := separator != "\t" && separator != "|" && strings.Contains(text, separator+" ")
		if !isInProse && strings.Contains(text, separator) && len(splitAt(text, separator)) > 1 {
			if separator != "," || !decimalComma().MatchString(text) {
				return separator
			}
		}
	}
	return ""
}

var decimalComma = lazy.Regexp(`[=:≈] *[-−]?\d+,\d+(?: |\.?$)`)

// splitAt parts a line outside its brackets and quotation marks.
func splitAt(text, separator string) []string {
	if separator == "|" {
		text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
	}
	var fields []string
	var from, depth int
	isQuoted := false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"':
			isQuoted = !isQuoted
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth = max(0, depth-1)
		case c == separator[0] && depth == 0 && !isQuoted && len(fields) < widestTable:
			fields = append(fields, strings.Trim(text[from:i], ` "`))
			from = i + 1
		}
	}
	return append(fields, strings.Trim(text[from:], ` "`))
}

// widestTable bounds the cells that a line is parted into. The last has the rest.
const widestTable = 1000

func partedTable(lines []scanned, first int, separator string) (rows []Row, used int) {
	header := splitAt(lines[0].Text, separator)
	if lines[0].figures != nil && lines[0].isLike(&lines[first]) || slices.ContainsFunc(header, isNumber) {
		return nil, 0
	}
	rows = []Row{rowOf(header, lines[0].Number)}
	for at := first; at < len(lines); at++ {
		// Some tables have a ruled line under every row.
		if separator == "|" && lines[at].isBlank() && !lines[at-1].isBlank() {
			continue
		}
		fields := splitAt(lines[at].Text, separator)
		isHeader := lines[at].Text == lines[0].Text
		if len(fields) == 1 || isHeader || len(fields) != len(header) && !slices.ContainsFunc(fields, isNumber) {
			break
		}
		rows = append(rows, rowOf(fields, lines[at].Number))
		used = at + 1
	}
	return rows, used
}

func isNumber(text string) bool { return text != "" && numberLength(text, 0, 0) == len(text) }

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

// alignedTable reads a table that is lined up with spaces. An index may have no header, or one on a line of its own.
func alignedTable(lines []scanned, first int) (rows []Row, used int) {
	head := &lines[0]
	indexName := ""
	if next := &lines[first]; next.figures == nil && strings.HasPrefix(head.Text, " ") && first+1 < len(lines) {
		indexName = strings.TrimSpace(next.Text)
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
	header := headerOf(head, width)
	if header == nil {
		return nil, 0
	}
	names := textsOf(header)
	if len(header) < width {
		names = slices.Insert(names, 0, indexName)
	}
	rows = []Row{rowOf(names, head.Number)}
	for at := first; at < len(lines) && isAlignedRow(&lines[at]) && lines[at].Text != head.Text; at++ {
		texts := underHeader(cellsOf(&lines[at]), header, width)
		if texts == nil {
			break
		}
		rows = append(rows, rowOf(texts, lines[at].Number))
		used = at + 1
	}
	return rows, used
}

func isAlignedRow(line *scanned) bool {
	isNamed := slices.ContainsFunc(line.figures, func(f figure) bool { return strings.ContainsAny(f.before, "=:") })
	isOneArray := line.figures != nil && line.figures[0].depth > 0
	return !isNamed && !isOneArray && !strings.Contains(line.Text, "\n") && (line.figures != nil || isEllipsis(line.Text))
}

// headerOf parts a line into as many names as there are columns, with or without an index.
func headerOf(head *scanned, width int) []field {
	text := head.Text
	if strings.HasPrefix(text, "# ") {
		text = " " + text[1:] // as numpy saves it
	}
	if strings.HasSuffix(text, ":") {
		return nil
	}
	wide := fieldsOf(text, betweenWideGaps)
	narrow := fieldsOf(strings.ReplaceAll(text, ", ", "  "), betweenSpaces)
	if head.figures != nil && !head.isBare() {
		narrow = nil // a title, such as "eta = 0.5"
	}
	hasRoomForIndex := strings.HasPrefix(head.Text, "  ")
	for _, header := range [][]field{wide, narrow} {
		if len(header) == width || len(header) == width-1 && hasRoomForIndex {
			return header
		}
	}
	return nil
}

// underHeader puts the cells of a short row under the nearest names. It returns nil for a line that is no row.
func underHeader(cells, header []field, width int) []string {
	if len(cells) == width {
		return textsOf(cells)
	}
	if len(cells) > width || len(cells) < 2 || slices.ContainsFunc(cells, func(c field) bool { return !isValue(c.text) }) {
		return nil
	}
	if len(header) < width {
		header = slices.Insert(slices.Clone(header), 0, field{})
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
