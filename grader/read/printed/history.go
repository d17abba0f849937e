package printed

import (
	"slices"
	"strings"
)

// leastHistory is the fewest numbers in a flat array that are taken for a run, and not for the weights of one step.
const leastHistory = 5

// history lays out a whole run that was printed as one list or array, with a row to each of its items.
func history(lines []scanned) (rows []Row, used int) {
	line := &lines[0]
	start := slices.IndexFunc(line.figures, func(f figure) bool { return strings.Contains(f.before, "[") })
	if start < 0 || line.isArithmetic() {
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
	case isFlat && (len(items) < leastHistory && rest == nil || isOneOfMany(lines, len(items))):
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

// isOneOfMany reports whether an array is printed by a loop, and so is one step's.
// The runs of a loop over η are longer than they are many.
func isOneOfMany(lines []scanned, length int) bool {
	const mostWeights = 50
	if length > mostWeights {
		return false
	}
	rows, _ := records(lines[:min(len(lines), longestRecord)])
	return len(rows) > min(length, leastHistory)
}

// titleOf returns what a line says before its array, and the array's own name.
func (s *scanned) titleOf(start int) (title, name string) {
	var words strings.Builder
	for _, f := range s.figures[:start] {
		words.WriteString(f.before + f.text)
	}
	name, _, _ = strings.Cut(s.figures[start].before, "[")
	return strings.TrimSpace(words.String()), name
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
	return isEllipsis(next.before) || lowestDepth(last.depth, next.before) < max(1, outermost)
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
