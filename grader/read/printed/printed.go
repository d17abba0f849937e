// Package printed turns what a program printed into rows, with one quantity to a column.
package printed

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Line is a line of text, with the number that a person would find it by.
type Line struct {
	Number int
	Text   string
}

// Cell is a number or some words, and the line that it is on. Its Text may be empty.
type Cell struct {
	Text string
	Line int
}

// Row starts in the first column. An empty one is a gap.
type Row []Cell

// IsNumbers reports whether a row has no words.
func (r Row) IsNumbers() bool {
	return !slices.ContainsFunc(r, func(c Cell) bool { return c.Text != "" && !isNumber(c.Text) })
}

// ErrTooLarge means that the text has more numbers than were allowed.
var ErrTooLarge = errors.New("too many numbers")

// Lay arranges some lines that hold up to most numbers. A line that is like no other stays whole, in one cell.
func Lay(lines []Line, most int) ([]Row, error) {
	all, err := scanAll(tidy(lines), most)
	if err != nil {
		return nil, err
	}
	all = regrouped(all)
	l := layout{working: workingShapes(all)}
	for len(all) > 0 {
		all = all[l.take(all):]
	}
	return l.rows, nil
}

func scanAll(lines []Line, most int) ([]scanned, error) {
	all := make([]scanned, len(lines))
	for i, line := range lines {
		all[i] = scan(line, inNames, most)
		most -= all[i].size()
		if most < 0 {
			return nil, ErrTooLarge
		}
	}
	return all, nil
}

// regrouped brings out the loops and the lists, where the line ends hide them.
func regrouped(lines []scanned) []scanned {
	lines = withListsApart(withoutInterruptions(lines))
	tellApartByName(lines)
	return lines
}

// layout is the rows so far.
type layout struct {
	rows    []Row
	working map[string]bool
}

// take lays out whatever the lines start with, and returns how many that used.
func (l *layout) take(lines []scanned) int {
	if lines[0].isBlank() {
		l.rows = append(l.rows, nil)
		return 1
	}
	rows, used := firstForm(lines)
	if used == 0 {
		l.rows = append(l.rows, l.lone(&lines[0]))
		return 1
	}
	l.rows = append(l.rows, rows...)
	return used
}

// form is one way of printing a run. It uses no lines where they do not start with it.
type form func([]scanned) (rows []Row, used int)

func firstForm(lines []scanned) (rows []Row, used int) {
	if lines[0].isBlank() {
		return nil, 0
	}
	for _, lay := range [...]form{historiesSideBySide, history, headedTable, records, countedNames} {
		if rows, used := lay(lines); used > 0 {
			return rows, used
		}
	}
	return nil, 0
}

// lone parts a line only where its writer did, or where it is a step's working.
func (l *layout) lone(line *scanned) Row {
	if l.working[line.shape] || line.isBare() {
		return line.labelled()
	}
	if separator := separatorIn(line.Text); separator != "" {
		return rowOf(splitAt(line.Text, separator), line.Number)
	}
	return Row{{Text: strings.TrimSpace(line.Text), Line: line.Number}}
}

// workingShapes finds the lines that recur with results in them. The title of a run may recur too, but what
// a student chooses has few digits.
func workingShapes(lines []scanned) map[string]bool {
	counts := map[string]int{}
	working := map[string]bool{}
	for i := range lines {
		line := &lines[i]
		counts[line.shape]++
		if !working[line.shape] && slices.ContainsFunc(line.figures, figure.isResult) && !line.isArithmetic() {
			working[line.shape] = true
		}
	}
	maps.DeleteFunc(working, func(shape string, _ bool) bool { return counts[shape] < leastRecords })
	return working
}

// isResult passes over the noise of a float, which makes 0.17 into 0.16999999999999998.
func (f figure) isResult() bool {
	const longestChoice, sureDigits = len("0.0001"), 12
	text := strings.TrimRight(f.text, "0")
	if value, err := strconv.ParseFloat(f.text, 64); err == nil && len(text) > sureDigits {
		text = strconv.FormatFloat(value, 'g', sureDigits, 64)
	}
	return len(text) > longestChoice
}

func rowOf(texts []string, line int) Row {
	row := make(Row, len(texts))
	for i, text := range texts {
		row[i] = Cell{Text: text, Line: line}
	}
	return row
}
