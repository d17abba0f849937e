// Package list gathers answers that are each judged alone, such as formulas, single values and claims, into pieces.
package list

import (
	"maps"
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/problems"
)

// List is some answers that stand together.
type List struct {
	task.Region
	Problem *task.Problem
	// Meanings names the columns that were used, by position.
	Meanings map[int]string
	Remarks  []string
	// HowRead holds what was settled in reading it, such as the student's choices.
	HowRead    []string
	Convention problems.ConventionName

	columns []layout.Column
	answers []task.Answer
	// loose counts the lines whose case is known only by its digits, as 2 for f2.
	loose int
}

// Under begins the list under a block's header.
func Under(p *task.Problem, b *layout.Block) *List {
	region := task.Region{View: b.View, Range: b.Extent(0)}
	return &List{Region: region, Problem: p, Meanings: map[int]string{}, columns: b.Columns}
}

// Over begins a list in a rectangle, with whatever words are over it as its header.
func Over(p *task.Problem, r task.Region) *List {
	l := &List{Region: r, Problem: p, Meanings: map[int]string{}}
	above := r.Line(r.LineOf(r.From) - 1)
	for pos := r.PosOf(r.From); pos <= r.PosOf(r.To); pos++ {
		column := layout.Column{Pos: pos}
		if header := r.Cell(above, pos); r.IsPhrase(header) {
			column.Header = header.Text
		}
		l.columns = append(l.columns, column)
	}
	return l
}

// OfItems begins the list of answers to some named questions.
func OfItems(p *task.Problem, v *layout.View, items []layout.Item) *List {
	l := &List{Region: task.Region{View: v}, Problem: p, Meanings: map[int]string{v.PosOf(items[0].Name.At): "question"}}
	for _, item := range items {
		l.Range = l.Including(item.Name.At)
		l.Meanings[v.PosOf(item.Answer.At)] = "answer"
	}
	for _, pos := range slices.Sorted(maps.Keys(l.Meanings)) {
		l.columns = append(l.columns, layout.Column{Pos: pos, Header: l.Meanings[pos]})
	}
	return l
}

// Add records the verdict on a cell.
func (l *List) Add(cell sheet.Cell, a task.Answer) {
	a.Place = l.Place(cell.At)
	a.Written = cell.Text
	a.Share = task.ShareOf(a.Verdict)
	l.answers = append(l.answers, a)
	l.Range = l.Including(cell.At)
}

// Adjoins reports whether a cell's line comes straight after the list so far.
func (l *List) Adjoins(cell sheet.Cell) bool { return l.LineOf(cell.At) <= l.LineOf(l.To)+1 }

// Answers reports whether the list has a cell for a slot.
func (l *List) Answers(slot task.Slot) bool {
	return slices.ContainsFunc(l.answers, func(a task.Answer) bool { return a.Slot == slot })
}

// IsEmpty reports whether nothing has been added.
func (l *List) IsEmpty() bool { return len(l.answers) == 0 }

// Given counts the answers that are not blank.
func (l *List) Given() int {
	return l.count(func(v report.Verdict) bool { return v != report.Missing })
}

// Judged counts the answers that were understood.
func (l *List) Judged() int { return l.count(report.Verdict.Judged) }

// Accepted counts the answers that cost nothing.
func (l *List) Accepted() int { return l.count(report.Verdict.Accepted) }

func (l *List) count(holds func(report.Verdict) bool) int {
	count := 0
	for _, a := range l.answers {
		if holds(a.Verdict) {
			count++
		}
	}
	return count
}

// IsMostlyRight reports whether more than half of the answers are accepted, and more than one.
func (l *List) IsMostlyRight() bool { return l.Accepted() > 1 && 2*l.Accepted() > l.Given() }

// IsMostlyUnderstood reports whether more than half of the answers could be judged.
func (l *List) IsMostlyUnderstood() bool { return 2*l.Judged() > l.Given() }

// Piece returns the list as a piece of work, or nil where nothing has been added.
func (l *List) Piece() *task.Piece {
	if l.IsEmpty() {
		return nil
	}
	p := &task.Piece{
		Problem:   l.Problem,
		Regions:   []task.Region{l.Region},
		Evidence:  l.evidence(),
		Size:      l.Given(),
		Tentative: l.Judged() == 0,
		Write:     l.write,
	}
	for _, a := range l.answers {
		isRepeatable := a.IsClaim || len(l.Problem.Choose) > 0
		if a.Slot != "" && a.Verdict != report.Missing && !isRepeatable {
			p.Slots = append(p.Slots, a.Slot)
		}
	}
	return p
}

func (l *List) evidence() task.Evidence {
	isKnownMistake := func(a task.Answer) bool { return a.Mistake != "" }
	// Where the cases go by other names than the problem's, a right answer or two may be luck.
	isOwn := l.loose == 0
	return task.Evidence{
		Anchored:     isOwn && l.Accepted() > 0 || l.IsMostlyRight(),
		Fitting:      l.Accepted(),
		KnownMistake: isOwn && slices.ContainsFunc(l.answers, isKnownMistake),
		Named:        l.Judged() - l.loose,
	}
}

func (l *List) write(m *task.Marks) {
	for _, a := range l.answers {
		m.Answer(a)
	}
	for _, remark := range l.Remarks {
		m.Remark(remark)
	}
	m.Convention = l.Convention
	table := m.Show(l.Region, l.columns, l.lines(), func(c layout.Column) string { return l.Meanings[c.Pos] })
	table.Reading = append(table.Reading, l.HowRead...)
}

// lines returns those that hold answers, in order.
func (l *List) lines() []layout.Line {
	answered := map[int]bool{}
	for _, a := range l.answers {
		answered[l.LineOf(a.At)] = true
	}
	var lines []layout.Line
	for _, index := range slices.Sorted(maps.Keys(answered)) {
		lines = append(lines, l.Line(index))
	}
	return lines
}
