package grader

import (
	"fmt"
	"slices"

	"stepcheck/grader/follow"
	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

// answers is a piece of work whose cells are each judged alone.
type answers struct {
	region
	columns []layout.Column
	lines   []layout.Line
	cells   []answered
	// meanings names the columns that were used, by position.
	meanings   map[int]string
	remarks    []string
	reading    string
	convention problems.ConventionName
}

type answered struct {
	report.Cell
	slot  slot
	claim *stepClaim
}

func answersIn(b *layout.Block) *answers {
	return &answers{region: region{b.View, b.Extent(0)}, columns: b.Columns, meanings: map[int]string{}}
}

// add records the verdict on a cell of a line.
func (a *answers) add(line layout.Line, cell sheet.Cell, in slot, c report.Cell) *answered {
	c.Place, c.Written = a.place(cell.At), cell.Text
	a.cells, a.Range = append(a.cells, answered{Cell: c, slot: in}), a.Including(cell.At)
	if len(a.lines) == 0 || a.lines[len(a.lines)-1].Index != line.Index {
		a.lines = append(a.lines, line)
	}
	return &a.cells[len(a.cells)-1]
}

func (a *answers) accepted() (count int) {
	for _, c := range a.cells {
		count += btoi(c.Verdict.Accepted())
	}
	return count
}

// piece returns nil where there are no answers.
func (a *answers) piece(m *marker) *piece {
	if len(a.cells) == 0 {
		return nil
	}
	p := &piece{marker: m, regions: []region{a.region}}
	for _, c := range a.cells {
		p.size += btoi(c.Verdict != report.Missing)
		p.sense += btoi(c.Verdict.Judged())
		p.leaning += 0.5 * shareOf(c.Verdict)
		if len(m.Choose) == 0 && !m.takesClaims() && c.slot != "" && c.Verdict != report.Missing {
			p.slots = append(p.slots, c.slot)
		}
	}
	p.write = func(s *sheetOfMarks) {
		for _, c := range a.cells {
			s.answer(c.slot, c.Cell)
			if c.claim != nil {
				s.claims = append(s.claims, *c.claim)
			}
		}
		for _, remark := range a.remarks {
			s.remark(remark)
		}
		s.Convention = a.convention
		table := s.show(a.region, a.columns, a.lines, func(c layout.Column) string { return a.meanings[c.Pos] })
		if a.reading != "" {
			table.Reading = append(table.Reading, a.reading)
		}
	}
	return p
}

// blockPieces judges each block that has a wanted header.
func (m *marker) blockPieces(s *submission, wanted func([]layout.Column) bool, judge func(*layout.Block, scope) *piece) []*piece {
	var blocks []*layout.Block
	var regions []region
	for _, v := range s.views {
		for _, b := range m.lexicon.Blocks(v, wanted) {
			// Only the header and the lines that follow it unbroken are surely the table; labels may come after.
			last := b.Head.Index
			for _, line := range b.Body {
				if line.Index == last+1 {
					last++
				}
			}
			blocks, regions = append(blocks, b), append(regions, region{v, b.Extent(last)})
		}
	}
	var pieces []*piece
	if len(blocks) > 0 {
		labels := m.labelsAround(s, regions)
		for i := 0; i < len(blocks) && !s.budget.IsSpent(); i++ {
			pieces = append(pieces, judgeSome(blocks[i], scope{labelled: labels, region: regions[i]}, judge))
		}
	}
	return slices.DeleteFunc(pieces, func(p *piece) bool { return p == nil })
}

// maxAnswerLines is the longest list of answers. A longer block is most likely some other table.
const maxAnswerLines = 500

func judgeSome(b *layout.Block, s scope, judge func(*layout.Block, scope) *piece) *piece {
	isLong := len(b.Body) > maxAnswerLines
	b.Body = b.Body[:min(len(b.Body), maxAnswerLines)]
	p := judge(b, s)
	if p != nil {
		s.budget.Spend(costOfAnswer * p.size)
	}
	if p != nil && isLong {
		p.obstacle = fmt.Sprintf("a list of answers may have up to %d lines", maxAnswerLines)
		p.write = func(s *sheetOfMarks) {
			s.add(report.Cell{Place: p.regions[0].place(p.regions[0].From), Label: "a list", Verdict: report.Unchecked, Message: sentence(p.obstacle)})
		}
	}
	return p
}

// judgeValue judges a single number against all that it could rightly be.
func (m *marker) judgeValue(v written.Value, right number.Interval) (report.Verdict, *follow.Mistake) {
	tolerated := right.Widen(right.Mid().Abs().Scale(m.Marking.Tolerance))
	switch {
	case v.Kind == written.Blank:
		return report.Missing, nil
	case v.Kind == written.Unreadable:
		return report.Unreadable, nil
	case v.Kind == written.Overflow && right.Mid().Overflows(), v.IsNumber() && v.Interval(m.least()).Meets(tolerated):
		return report.Correct, nil
	case v.IsCoarse(m.least()) && !v.Number.IsZero() && v.OwnInterval().Meets(right):
		return report.Imprecise, nil
	}
	return report.Wrong, follow.SlipIn(v, m.least(), right)
}

// valueCell is judgeValue with its message. hint is for a wrong value that has no named mistake.
func (m *marker) valueCell(label string, v written.Value, right number.Interval, hint string) report.Cell {
	verdict, mistake := m.judgeValue(v, right)
	c := report.Cell{Label: label, Verdict: verdict, Message: v.Why, Expected: right.Mid().Text(shownDigits)}
	switch {
	case mistake != nil:
		c.Mistake, c.Message = mistake.ID, mistake.Hint
	case verdict == report.Wrong:
		c.Message = hint
	case verdict == report.Imprecise:
		c.Message = m.tooFewDigits()
	}
	return c
}
