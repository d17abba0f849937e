package minima

import (
	"cmp"
	"slices"
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/list"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

const (
	// leastTelling is how many right answers other than 0 it takes to find a list with no help from its header.
	leastTelling = 2
	// mostBeside is how many columns may stand on either side of one of answers: the cases, constants and checks.
	mostBeside = 8
)

// findByNumbers finds the lists whose headers are not understood, or that have none.
func (k kind) findByNumbers(s *task.Submission) []*task.Piece {
	telling := k.tellingAnswers()
	var pieces []*task.Piece
	for _, v := range s.Views {
		tried := map[sheet.Range]bool{}
		across := s.View(v.Sheet, !v.Sideways)
		for _, line := range across.Lines {
			for _, column := range across.Figures(line) {
				if !k.mayBeAnswers(v, column, telling) || list.InRun(s, v.Sheet, column[0].At) {
					continue
				}
				b := k.blockAround(v, column)
				if extent := b.Extent(b.Body[len(b.Body)-1].Index); !tried[extent] {
					tried[extent] = true
					pieces = append(pieces, k.judgeByNumbers(b)...)
				}
			}
		}
	}
	return pieces
}

// tellingAnswers lists those other than 0, which stands all over any sheet.
func (k kind) tellingAnswers() []number.Wide {
	var telling []number.Wide
	for _, c := range list.AllCases(k.Problem) {
		for part := range k.MinimumHeaders() {
			if exact := valueOf(c, part); !exact.IsZero() {
				telling = append(telling, exact.Wide())
			}
		}
	}
	return telling
}

// mayBeAnswers reports whether a column of figures is no longer than the list of cases, and has a telling answer.
func (k kind) mayBeAnswers(v *layout.View, column []sheet.Cell, telling []number.Wide) bool {
	const shortest = 2
	if len(column) > len(k.Cases) || len(column) < min(shortest, len(k.Cases)) {
		return false
	}
	return slices.ContainsFunc(column, func(cell sheet.Cell) bool {
		value := v.Style.Read(cell)
		return value.IsNumber() && slices.ContainsFunc(telling, value.Interval(k.Least()).Contains)
	})
}

// blockAround returns the lines of a column, as far as they go unbroken on either side, under whatever is over them.
func (k kind) blockAround(v *layout.View, column []sheet.Cell) *layout.Block {
	top := v.LineOf(column[0].At)
	b := &layout.Block{View: v, Top: top, Head: v.Line(top - 1), Body: v.LinesBetween(top, top+len(column)-1)}
	isFilled := func(pos int) bool {
		return slices.ContainsFunc(b.Body, func(line layout.Line) bool { return v.Cell(line, pos).Text != "" })
	}
	pos := v.PosOf(column[0].At)
	first, last := pos, pos
	for first > pos-mostBeside-len(k.Base.Weights) && isFilled(first-1) {
		first--
	}
	for last < pos+mostBeside+len(k.Base.Weights) && isFilled(last+1) {
		last++
	}
	for pos := first; pos <= last; pos++ {
		c := layout.Column{Pos: pos}
		if over := v.Cell(b.Head, pos); written.IsWords(over) {
			b.Top = b.Head.Index
			c.Header = over.Text
			c.Meanings = k.Lexicon.Read(over.Text)
		}
		b.Columns = append(b.Columns, c)
	}
	return b
}

// judgeByNumbers returns the piece of work in a block, if some of its columns are the answers beyond chance.
func (k kind) judgeByNumbers(b *layout.Block) []*task.Piece {
	cases, casePos := k.casesOf(b)
	if cases == nil {
		return nil
	}
	var best []field
	var bestFit fit
	for _, fields := range k.arrangements(b, k.figuresIn(b, cases, casePos)) {
		if found := k.fitOf(b, cases, fields); found.isBeyondChance() && found.right > bestFit.right {
			best, bestFit = fields, found
		}
	}
	if best == nil {
		return nil
	}
	l := list.Under(k.Problem, b)
	l.Meanings[casePos] = k.CaseLabel
	l.HowRead = []string{"These answers were found by their numbers."}
	for i, line := range b.Body {
		k.judgeLine(l, line, cases[i:i+1], best)
	}
	return []*task.Piece{l.Piece()}
}

// casesOf returns each line's case, from the first column that names them. With none, a whole list is in order.
func (k kind) casesOf(b *layout.Block) (cases []*problems.Case, pos int) {
	for _, column := range b.Columns {
		cases = nil
		for _, line := range b.Body {
			c := k.caseIn(b.Cell(line, column.Pos).Text)
			if c == nil || slices.Contains(cases, c) {
				break
			}
			cases = append(cases, c)
		}
		if len(cases) == len(b.Body) {
			return cases, column.Pos
		}
	}
	if len(b.Body) == len(k.Cases) {
		return list.AllCases(k.Problem), 0
	}
	return nil, 0
}

// caseIn reads a case's name, which may come after a word in any language, as in "Fall 3". It may return nil.
func (k kind) caseIn(text string) *problems.Case {
	_, afterWord, _ := strings.Cut(text, " ")
	whole, _ := k.CaseNamed(text)
	last, _ := k.CaseNamed(afterWord)
	return cmp.Or(whole, last)
}
