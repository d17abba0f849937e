package printed

import (
	"slices"
	"strings"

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

// separators has the plainest first.
var separators = [...]string{"\t", "|", ";", ","}

// separatorIn returns what parts a line into cells, unless that is only spaces or the commas of a sentence.
func separatorIn(text string) string {
	for _, separator := range separators {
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

func isNumber(text string) bool { return text != "" && numberLength(text, 0, true) == len(text) }
