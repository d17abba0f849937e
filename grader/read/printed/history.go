package printed

import (
	"slices"
	"strings"
)

// The fewest numbers that are taken for a run, and not for one step's: in a flat array, and in no brackets at all.
const (
	leastHistory     = 5
	leastBareHistory = 10
)

// history lays out a whole run that was printed as one list or array, with a row to each of its items.
func history(lines []scanned) (rows []Row, used int) {
	line := &lines[0]
	start := line.seriesStart()
	if len(line.figures)-start <= leastRecords || line.isArithmetic() {
		return nil, 0
	}
	items, rest := itemsOf(line.figures[start:], line.Number)
	isFlat := len(items[0].figures) == 1
	isUnlike := func(item scanned) bool { return len(item.figures) != len(items[0].figures) }
	switch {
	case len(items) <= leastRecords || slices.ContainsFunc(items, isUnlike):
		return nil, 0
	case rest != nil && !isEllipsis(rest[0].before):
		return nil, 0
	case isFlat && len(items) < leastHistory && rest == nil, isOneOfMany(lines, len(items)):
		return nil, 0
	}
	title, name := line.titleOf(start)
	if title != "" {
		rows = append(rows, rowOf([]string{title}, line.Number))
	}
	// The first item has the words that open the whole list.
	items[0].figures = slices.Clone(items[0].figures)
	items[0].figures[0].before = items[1].figures[0].before
	if items[0].isBare() {
		items[0].figures[0].before = name
	}
	all := make([]record, len(items))
	for i := range items {
		all[i] = record{&items[i]}
	}
	return append(rows, rowsOf(all)...), 1
}

// seriesStart returns the first number of a line's list, or of a long row of numbers that ends it.
// It is past the last where there is neither.
func (s *scanned) seriesStart() int {
	opensList := func(f figure) bool { return strings.Contains(f.before, "[") }
	if start := slices.IndexFunc(s.figures, opensList); start >= 0 {
		return start
	}
	start := len(s.figures) - 1
	for start > 0 && strings.Trim(s.figures[start].before, " \t,;→") == "" {
		start--
	}
	least := leastBareHistory
	if start >= 0 && strings.Contains(s.figures[len(s.figures)-1].before, "→") {
		least = leastHistory
	}
	if len(s.figures)-start < least {
		return len(s.figures)
	}
	return start
}

// isOneOfMany reports whether an array is printed by a loop over steps.
func isOneOfMany(lines []scanned, length int) bool {
	// A step's working may be as long as this, and only a title shows that such lines are runs.
	const longestRow = 20
	all, _ := recordsAt(lines[:min(len(lines), 2*longestRecord)])
	if len(all) < leastRecords {
		return false
	}
	isTitled := len(all[0]) > 1 || lines[0].seriesStart() > 0
	return !areWholeRuns(all, lines) || !isTitled && length <= longestRow
}

// titleOf returns what a line says before its array, and the array's own name.
func (s *scanned) titleOf(start int) (title, name string) {
	var words strings.Builder
	for _, f := range s.figures[:start] {
		words.WriteString(f.before + f.text)
	}
	name, _, _ = strings.Cut(s.figures[start].before, "[")
	title = strings.TrimSpace(words.String())
	if isNumber(title) {
		title = "for " + title // or it would be taken for the first of the list
	}
	return title, name
}

func isEllipsis(words string) bool { return strings.Contains(words, "...") }

// itemsOf parts the numbers of a list at its outermost level. It stops where the list ends, or leaves some out:
// nothing says which steps those after the gap are.
func itemsOf(figures []figure, line int) (items []scanned, rest []figure) {
	line += strings.Count(figures[0].before, "\n")
	outermost := figures[0].depth
	for i := 1; i < len(figures); i++ {
		if lowest := lowestDepth(figures[i-1].depth, figures[i].before); lowest > 0 {
			outermost = min(outermost, lowest)
		}
	}
	from := 0
	first := line
	for i := 1; i <= len(figures); i++ {
		if i < len(figures) {
			line += strings.Count(figures[i].before, "\n")
		}
		if i < len(figures) && lowestDepth(figures[i-1].depth, figures[i].before) > outermost {
			continue
		}
		items = append(items, scanned{Line: Line{Number: first}, figures: figures[from:i]})
		if i < len(figures) && endsList(figures[i-1], figures[i], outermost) {
			return items, figures[i:]
		}
		from = i
		first = line
	}
	return items, nil
}

func endsList(last, next figure, outermost int) bool {
	return isEllipsis(next.before) || lowestDepth(last.depth, next.before) < outermost
}

// lowestDepth follows the brackets in the text between two numbers.
func lowestDepth(depth int, between string) int {
	lowest := depth
	for i := range len(between) {
		switch between[i] {
		case '[', '(', '{':
			depth++
		case ']', ')', '}':
			depth--
			lowest = min(lowest, depth)
		}
	}
	return lowest
}
