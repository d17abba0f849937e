package layout

import (
	"slices"

	"stepcheck/grader/sheet"
)

// Nearest picks the label of a topic that belongs to a table. tables holds every table on that
// sheet, this one included. Labels belong to the table under them, unless the first table has none above it.
func Nearest(labels []Label, topic Topic, table sheet.Range, tables []sheet.Range) (Label, bool) {
	labels = slices.DeleteFunc(slices.Clone(labels), func(l Label) bool { return l.Topic != topic })
	firstEnd, previousEnd := table.To.Row, 0
	for _, other := range tables {
		firstEnd = min(firstEnd, other.To.Row)
		if other.To.Row < table.From.Row && other.From.Col <= table.To.Col && table.From.Col <= other.To.Col {
			previousEnd = max(previousEnd, other.To.Row)
		}
	}
	comeAfter := !slices.ContainsFunc(labels, func(l Label) bool { return l.Value.At.Row <= firstEnd })
	leftmost := slices.MinFunc(append([]sheet.Range{table}, tables...), func(a, b sheet.Range) int { return a.To.Col - b.To.Col })
	toTheRight := 0
	if !slices.ContainsFunc(labels, func(l Label) bool { return l.Value.At.Col <= leftmost.To.Col }) {
		toTheRight = 1000
	}
	distance := func(l Label) int {
		at := l.Value.At
		// Beside two tables, a label to the left is the likelier, unless the first table has none there.
		aside := max(0, 2*(table.From.Col-at.Col)-1, 2*(at.Col-table.To.Col))
		if at.Col < table.From.Col {
			aside += toTheRight
		}
		const wholeTable, far = 1000, 1 << 40
		switch {
		case at.Row > table.To.Row && comeAfter:
			return aside*wholeTable + at.Row - table.To.Row
		case at.Row > table.To.Row || comeAfter:
			return 2*far + aside + max(at.Row-table.To.Row, table.From.Row-at.Row)
		case at.Row <= previousEnd:
			return far + aside*wholeTable + table.From.Row - at.Row
		}
		return aside*wholeTable + max(table.From.Row-at.Row, at.Row-table.From.Row)
	}
	if len(labels) == 0 {
		return Label{}, false
	}
	nearest := slices.MinFunc(labels, func(a, b Label) int { return distance(a) - distance(b) })
	// A claim about one run says nothing about the next.
	return nearest, distance(nearest) < 1<<40 || topic != TopicRegime && topic != TopicTrack
}
