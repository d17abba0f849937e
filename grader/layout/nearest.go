package layout

import (
	"cmp"
	"slices"

	"stepcheck/grader/sheet"
)

// Nearest picks the label of a topic that belongs to a table. tables holds every table on that
// sheet, this one included. Labels belong to the table under them, unless the first table has none
// above it and the last has one under it.
func Nearest(labels []Label, topic Topic, table sheet.Range, tables []sheet.Range) (Label, bool) {
	labels = slices.DeleteFunc(slices.Clone(labels), func(l Label) bool { return l.Topic != topic })
	if len(labels) == 0 {
		return Label{}, false
	}
	around := surroundingsOf(table, tables, labels)
	nearest := slices.MinFunc(labels, func(a, b Label) int {
		return around.distance(a.Value.At).compare(around.distance(b.Value.At))
	})
	// A claim about one run says nothing about the next.
	mayBeShared := topic != TopicRegime && topic != TopicTrack
	return nearest, mayBeShared || around.distance(nearest.Value.At).owner == thisTable
}

// surroundings is how a sheet's labels stand to one of its tables.
type surroundings struct {
	table sheet.Range
	// previousEnd is the last row of the table above this one, or 0.
	previousEnd int
	// labelsFollow is set where each table has its labels under it.
	labelsFollow bool
	// labelsAreRight is set where it has none to its left.
	labelsAreRight bool
}

func surroundingsOf(table sheet.Range, tables []sheet.Range, labels []Label) surroundings {
	s := surroundings{table: table}
	firstEnd, lastEnd := table.To, table.To.Row
	for _, other := range tables {
		firstEnd.Row = min(firstEnd.Row, other.To.Row)
		firstEnd.Col = min(firstEnd.Col, other.To.Col)
		lastEnd = max(lastEnd, other.To.Row)
		sharesColumns := other.From.Col <= table.To.Col && table.From.Col <= other.To.Col
		if sharesColumns && other.To.Row < table.From.Row {
			s.previousEnd = max(s.previousEnd, other.To.Row)
		}
	}
	opensSheet := slices.ContainsFunc(labels, func(l Label) bool { return l.Value.At.Row <= firstEnd.Row })
	closesSheet := slices.ContainsFunc(labels, func(l Label) bool { return l.Value.At.Row > lastEnd })
	s.labelsFollow = !opensSheet && closesSheet
	s.labelsAreRight = !slices.ContainsFunc(labels, func(l Label) bool { return l.Value.At.Col <= firstEnd.Col })
	return s
}

// owner is the table that a label's row makes it belong to, in order of preference.
type owner int

const (
	thisTable owner = iota
	earlierTable
	otherTable
)

// distance is compared field by field.
type distance struct {
	owner owner
	// onWrongSide is 1 for a label to the left, on a sheet whose labels are to the right.
	onWrongSide int
	// halfColumns lets a label to the left win over one as far to the right.
	halfColumns int
	rows        int
}

func (d distance) compare(other distance) int {
	return cmp.Or(
		cmp.Compare(d.owner, other.owner),
		d.onWrongSide-other.onWrongSide,
		d.halfColumns-other.halfColumns,
		d.rows-other.rows)
}

func (s surroundings) distance(at sheet.Address) distance {
	from, to := s.table.From, s.table.To
	d := distance{
		halfColumns: max(0, 2*(from.Col-at.Col)-1, 2*(at.Col-to.Col)),
		rows:        max(from.Row-at.Row, at.Row-from.Row),
	}
	if at.Col < from.Col && s.labelsAreRight {
		d.onWrongSide = 1
	}
	isBelow := at.Row > to.Row
	if isBelow {
		d.rows = at.Row - to.Row
	}
	switch {
	case isBelow != s.labelsFollow:
		d.owner = otherTable
	case at.Row <= s.previousEnd:
		d.owner = earlierTable
	}
	return d
}
