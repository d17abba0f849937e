package printed

import (
	"slices"
	"strconv"
	"strings"
)

const (
	// leastRecords is the fewest that show a loop.
	leastRecords = 2
	// longestRecord bounds the lines that one turn of a loop is taken to print.
	longestRecord = 60
)

// record is the lines that one turn of a loop printed.
type record []*scanned

// records lays out the turns of a loop, a row to each, under the names that were printed with the numbers.
func records(lines []scanned) (rows []Row, used int) {
	first, used := firstRecord(lines)
	if first == nil {
		return nil, 0
	}
	all := []record{first}
	gap := blanksAt(lines[used:])
	for {
		from := used + blanksAt(lines[used:])
		next, length := recordLike(first, lines[from:])
		// A gap that is wider than the usual one parts two runs.
		if len(next) < len(first) || from-used > gap {
			break
		}
		all = append(all, next)
		used = from + length
	}
	if len(all) < leastRecords {
		return nil, 0
	}
	return rowsOf(all), used
}

func blanksAt(lines []scanned) int {
	count := 0
	for count < len(lines) && lines[count].isBlank() {
		count++
	}
	return count
}

// firstRecord takes the lines up to the next one like the first, provided that no two of them are alike.
func firstRecord(lines []scanned) (first record, used int) {
	if lines[0].figures == nil {
		return nil, 0
	}
	for i := range lines[:min(len(lines), 2*longestRecord)] {
		line := &lines[i]
		switch {
		case line.isBlank():
			continue
		case i > 0 && line.isLike(first[0]):
			return withoutArithmetic(first), used
		case len(first) == longestRecord || slices.ContainsFunc(first, line.isLike):
			return nil, 0
		}
		first = append(first, line)
		used = i + 1
	}
	return nil, 0
}

func withoutArithmetic(r record) record {
	if slices.ContainsFunc(r, (*scanned).isArithmetic) {
		return nil
	}
	return r
}

func (s *scanned) isLike(other *scanned) bool {
	return s.shape == other.shape && (s.figures != nil || s.Text == other.Text)
}

// recordLike returns as many of the first lines as are like a record's.
func recordLike(model record, lines []scanned) (like record, used int) {
	for _, wanted := range model {
		at := used + blanksAt(lines[used:])
		if at == len(lines) || !lines[at].isLike(wanted) {
			break
		}
		like = append(like, &lines[at])
		used = at + 1
	}
	return like, used
}

func rowsOf(all []record) []Row {
	header := all[0].header()
	rows := make([]Row, 0, len(all)+1)
	if slices.ContainsFunc(header, func(c Cell) bool { return c.Text != "" }) {
		rows = append(rows, header)
	}
	hasRemarks := slices.ContainsFunc(all, func(r record) bool { return r.remark() != all[0].remark() })
	for _, r := range all {
		row := make(Row, 0, len(header))
		for _, line := range r {
			for _, f := range line.figures {
				row = append(row, Cell{Text: f.text, Line: line.Number})
			}
		}
		if hasRemarks {
			row = append(row, Cell{Text: r.remark(), Line: r[len(r)-1].Number})
		}
		rows = append(rows, row)
	}
	dropTotals(rows[len(rows)-len(all):])
	return rows
}

// remark is the words after the last number, such as "converges".
func (r record) remark() string { return nameIn(r[len(r)-1].after) }

// header names a bare line's numbers by the line before, where that is only a name.
func (r record) header() Row {
	var header Row
	for i, line := range r {
		names := line.names()
		if i > 0 && r[i-1].figures == nil && line.isBare() {
			copy(names, namesOfGroup(r[i-1].Text, len(names)))
		}
		header = append(header, rowOf(names, line.Number)...)
	}
	return header
}

// dropTotals reads "epoch 3/100" as 3, where the first column goes on as 4/100 and so on.
func dropTotals(rows []Row) {
	_, total, _ := strings.Cut(rows[0][0].Text, "/")
	isOther := func(row Row) bool { return !strings.HasSuffix(row[0].Text, "/"+total) }
	if total == "" || slices.ContainsFunc(rows, isOther) {
		return
	}
	for _, row := range rows {
		row[0].Text = strings.TrimSuffix(row[0].Text, "/"+total)
	}
}

// countedNames lays out a run that was printed as "x1 = …", "x2 = …" and so on.
func countedNames(lines []scanned) (rows []Row, used int) {
	// Fewer are more likely to be the weights of one step.
	const leastSteps = 4
	var all []record
	for _, line := range lines {
		counted := scan(line.Line, asCounters, len(line.figures)+len(line.Text))
		hasSubscript := line.figures != nil && len(counted.figures) > len(line.figures)
		if !hasSubscript || counted.isArithmetic() || all != nil && !counted.follows(all[len(all)-1][0]) {
			break
		}
		all = append(all, record{&counted})
	}
	if len(all) < leastSteps {
		return nil, 0
	}
	rows = rowsOf(all)
	if header := rows[0]; len(rows) > len(all) && header[1].Text == "" {
		header[1].Text = strings.TrimRight(header[0].Text, "_")
		header[0].Text = "step"
	}
	return rows, len(all)
}

func (s *scanned) follows(previous *scanned) bool {
	own, _ := strconv.Atoi(s.figures[0].text)
	before, _ := strconv.Atoi(previous.figures[0].text)
	return len(s.figures) == len(previous.figures) && s.figures[0].before == previous.figures[0].before && own == before+1
}
