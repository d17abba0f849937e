package printed

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// withListsApart gives a line to each list of a dictionary or a tuple, as in {'w': […], 'b': […]}.
func withListsApart(lines []scanned) []scanned {
	if !slices.ContainsFunc(lines, func(line scanned) bool { return len(line.figures) >= 2*leastBareHistory }) {
		return lines
	}
	apart := make([]scanned, 0, len(lines))
	for _, line := range lines {
		lists := line.lists()
		if lists == nil {
			lists = line.returned()
		}
		if lists == nil {
			apart = append(apart, line)
		}
		for _, list := range lists {
			apart = append(apart, scan(list, inNames, len(line.figures)+1))
		}
	}
	return apart
}

// lists returns nil unless a line is several long lists, and no matrix.
func (s *scanned) lists() []Line {
	if len(s.figures) < 2*leastBareHistory {
		return nil
	}
	pieces := strings.SplitAfter(s.Text, "]")
	const rowsOfAMatrix = 3
	var lists []Line
	number := s.Number
	for i, piece := range pieces {
		open := strings.LastIndex(piece, "[")
		if open < 0 && i > 0 && !strings.ContainsAny(piece, "0123456789") {
			continue // the brackets that close it all
		}
		isMatrix := strings.Count(piece, "[") > 1 && strings.Count(s.Text, "[") > rowsOfAMatrix
		if open < 0 || isMatrix || len(strings.Fields(piece[open:])) < leastBareHistory {
			return nil
		}
		name := strings.TrimLeft(piece[:open], punctuation)
		if name == "" {
			name = fmt.Sprintf("list_%d ", len(lists)+1)
		}
		number += strings.Count(piece[:open], "\n")
		lists = append(lists, Line{Number: number, Text: strings.TrimRight(name, "(\n") + piece[open:]})
		number += strings.Count(piece[open:], "\n")
	}
	if len(lists) < 2 {
		return nil
	}
	return lists
}

// returned parts a tuple of a few results, such as the last weights and then the whole run. It is nil otherwise.
func (s *scanned) returned() []Line {
	inside, isTuple := strings.CutPrefix(s.Text, "(")
	if !isTuple || len(s.figures) < 2*leastBareHistory || !strings.HasSuffix(inside, ")") {
		return nil
	}
	items := splitAt(strings.TrimSuffix(inside, ")"), ",")
	if len(items) >= leastHistory {
		return nil
	}
	var lines []Line
	number := s.Number
	for _, item := range items {
		text := strings.TrimLeft(item, " \n")
		number += strings.Count(item, "\n")
		first := number - strings.Count(text, "\n")
		lines = append(lines, Line{Number: first}, Line{Number: first, Text: text})
	}
	return lines[1:]
}

// historiesSideBySide makes one table of the lists that a run has kept, one for each quantity.
func historiesSideBySide(lines []scanned) (rows []Row, used int) {
	var columns [][]Row
	for used < len(lines) && len(columns) < widestTable {
		from := used + blanksAt(lines[used:])
		column, length := namedHistory(lines[from:])
		isApart := func(other []Row) bool { return !mayStandBeside(column, other) }
		if length == 0 || slices.ContainsFunc(columns, isApart) {
			break
		}
		columns = append(columns, column)
		used = from + length
	}
	if len(columns) < 2 {
		return nil, 0
	}
	for i, column := range columns {
		for r, cells := range column {
			if r == len(rows) {
				rows = append(rows, make(Row, len(columns)))
				for j := range rows[r] {
					rows[r][j].Line = cells[0].Line
				}
			}
			rows[r][i] = cells[0]
		}
	}
	return rows, used
}

// namedHistory returns a flat list as a column under its name, which may be on the line before.
func namedHistory(lines []scanned) (column []Row, used int) {
	if len(lines) > 1 && lines[0].figures == nil && lines[1].isBare() {
		column = []Row{rowOf([]string{nameIn(lines[0].Text)}, lines[0].Number)}
		lines = lines[1:]
	}
	var rows []Row
	switch {
	case len(lines) == 0:
	case column != nil && len(lines[0].figures) == 1:
		rows, used = records(lines)
	case len(lines[0].figures) >= leastHistory && lines[0].seriesStart() == 0:
		rows, used = history(lines)
	}
	used += len(column)
	column = append(column, rows...)
	if len(rows) < leastHistory || len(rows[0]) > 1 || column[0].IsNumbers() {
		return nil, 0
	}
	return column, used
}

// mayStandBeside allows for the start, which the weights have and the costs may not.
func mayStandBeside(column, other []Row) bool {
	longerBy := len(column) - len(other)
	isNamesake := column[0][0].Text == other[0][0].Text
	return !isNamesake && -1 <= longerBy && longerBy <= 1 && !shareAStart(column[1][0], other[1][0])
}

// shareAStart spots two runs. The weights of one run may well all start at 0 or at 1.
func shareAStart(first, other Cell) bool {
	start, _ := strconv.ParseFloat(first.Text, 64) // anything else counts as 0
	return first.Text == other.Text && start != 0 && start != 1
}
