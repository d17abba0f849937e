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
	all, used := recordsAt(lines)
	if len(all) < leastRecords || len(all[0]) > 1 && areWholeRuns(all, lines) {
		return nil, 0
	}
	return rowsOf(all), used
}

func recordsAt(lines []scanned) (all []record, used int) {
	first, used := firstRecord(lines)
	if first == nil {
		return nil, 0
	}
	all = []record{first}
	gap := blanksAt(lines[used:])
	for {
		from := used + blanksAt(lines[used:])
		next, length := recordLike(first, lines[from:])
		// A gap that is wider than the usual one parts two runs.
		if len(next) < len(first) || from-used > gap {
			return all, used
		}
		all = append(all, next)
		used = from + length
	}
}

// areWholeRuns tells a loop over η, each turn of which prints a whole run, from a loop over steps.
// Such runs are longer than they are many.
func areWholeRuns(all []record, lines []scanned) bool {
	if isCounted(all) {
		return false
	}
	longest := 0
	for i, line := range all[0] {
		longest = max(longest, len(line.figures)-line.seriesStart())
		if i < len(lines) {
			_, steps := countedNames(lines[i:min(len(lines), longestRecord)])
			longest = max(longest, steps)
		}
	}
	return longest >= leastHistory && longest > len(all)
}

var countsOfRuns = []string{"case", "run", "trial", "eta", "rate"}

// isCounted reports whether the first number of each record counts the steps.
func isCounted(all []record) bool {
	for i := 1; i < len(all); i++ {
		if !all[i][0].follows(all[i-1][0]) {
			return false
		}
	}
	name := strings.ToLower(all[0][0].figures[0].before)
	isInName := func(word string) bool { return strings.Contains(name, word) }
	return !slices.ContainsFunc(countsOfRuns, isInName)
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
	window := lines[:min(len(lines), 2*longestRecord)]
	end := 1
	for end < len(window) && !window[end].isLike(&lines[0]) {
		end++
	}
	if end == len(window) {
		return nil, 0
	}
	for i := range lines[:end] {
		line := &lines[i]
		if line.isBlank() {
			continue
		}
		if len(first) == longestRecord || line.isArithmetic() || slices.ContainsFunc(first, line.isLike) {
			return nil, 0
		}
		first = append(first, line)
		used = i + 1
	}
	return first, used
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
	usual := all[0].remark()
	hasRemarks := slices.ContainsFunc(all, func(r record) bool { return r.remark() != "" && r.remark() != usual })
	if hasRemarks {
		header = append(header, Cell{Text: all[0].remarkName(), Line: all[0].last().Number})
	}
	rows := make([]Row, 0, len(all)+1)
	if slices.ContainsFunc(header, func(c Cell) bool { return c.Text != "" }) {
		rows = append(rows, header)
	}
	for _, r := range all {
		row := make(Row, 0, len(header))
		for _, line := range r {
			for _, f := range line.figures {
				row = append(row, Cell{Text: f.text, Line: line.Number})
			}
		}
		if hasRemarks {
			row = append(row, Cell{Text: r.remark(), Line: r.last().Number})
		}
		rows = append(rows, row)
	}
	dropTotals(rows[len(rows)-len(all):])
	return rows
}

// remark is the words after the last number, such as "converges".
func (r record) remark() string {
	words := nameIn(r.last().after)
	return strings.TrimSpace(words[strings.IndexAny(words, "=:")+1:])
}

func (r record) remarkName() string {
	words := nameIn(r.last().after)
	if at := strings.IndexAny(words, "=:"); at > 0 {
		return nameIn(words[:at])
	}
	return "result"
}

func (r record) last() *scanned { return r[len(r)-1] }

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

// dropTotals reads "epoch 3/100" as 3, where the column goes on as 4/100 and so on.
func dropTotals(rows []Row) {
	for column, cell := range rows[0] {
		_, total, _ := strings.Cut(cell.Text, "/")
		isOther := func(row Row) bool { return !strings.HasSuffix(row[column].Text, "/"+total) }
		if total == "" || slices.ContainsFunc(rows, isOther) {
			continue
		}
		for _, row := range rows {
			row[column].Text = strings.TrimSuffix(row[column].Text, "/"+total)
		}
	}
}

// countedNames lays out a run that was printed as "x1 = …", "x2 = …" and so on.
func countedNames(lines []scanned) (rows []Row, used int) {
	// Fewer are more likely to be the weights of one step.
	const leastSteps = 4
	var all []record
	for _, line := range lines {
		if line.figures == nil {
			break
		}
		counted := scan(line.Line, asCounters, len(line.figures)+len(line.Text))
		hasSubscript := len(counted.figures) > len(line.figures)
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
	own, isWhole := s.figures[0].count()
	before, wasWhole := previous.figures[0].count()
	hasSameName := nameIn(s.figures[0].before) == nameIn(previous.figures[0].before)
	isAlike := hasSameName && len(s.figures) == len(previous.figures)
	return isWhole && wasWhole && isAlike && own == before+1
}

func (f figure) count() (count int, isWhole bool) {
	text, _, _ := strings.Cut(f.text, "/")
	count, err := strconv.Atoi(text)
	return count, err == nil
}
