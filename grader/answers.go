package grader

import (
	"slices"
	"strings"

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
		for i, b := range blocks {
			pieces = append(pieces, judge(b, scope{labelled: labels, region: regions[i]}))
		}
	}
	return slices.DeleteFunc(pieces, func(p *piece) bool { return p == nil })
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

// caseColumn finds which case each line is about.
type caseColumn struct {
	marker *marker
	block  *layout.Block
	pos    int // 0 where there is none
	// cases holds those of the latest line that named any, or those of a label near the table.
	cases []*problems.Case
	// loose counts the lines whose case is known only by its digits, as 2 for f2.
	loose int
}

func (m *marker) caseColumn(b *layout.Block, s scope, a *answers) *caseColumn {
	c := &caseColumn{marker: m, block: b}
	if !m.HasCases() {
		c.cases = []*problems.Case{&m.Cases[0]}
		return c
	}
	if fields := layout.Fields(b.Columns, layout.OfChoice(problems.ChooseCase)); fields != nil {
		c.pos = fields[0].Pos
	}
	// The cases may have any header, or none.
	for _, pos := range []int{b.First(), b.First() - 1} {
		isFree := pos < b.First() || len(b.Columns[0].Meanings) == 0 || b.Columns[0].Meanings[0].Kind == layout.Counter ||
			b.Columns[0].Meanings[0].Kind == layout.Question || b.Columns[0].Meanings[0].Kind == layout.Claim || b.Columns[0].Meanings[0].IsWorked()
		if c.pos == 0 && isFree && len(b.Body) > 0 && m.casesNamed(b.Cell(b.Body[0], pos).Text) != nil {
			c.pos = pos
		}
	}
	if c.pos == b.First()-1 && c.pos > 0 {
		a.columns = slices.Insert(slices.Clone(a.columns), 0, layout.Column{Pos: c.pos})
	}
	if label, found := s.find(layout.Topic(problems.ChooseCase)); found && c.pos == 0 {
		c.cases = m.casesNamed(label.Value.Text)
	}
	a.meanings[c.pos] = m.CaseLabel
	return c
}

// casesNamed reads one case, a list of them, or "all".
func (m *marker) casesNamed(text string) []*problems.Case {
	var cases []*problems.Case
	if word, _, _ := strings.Cut(strings.ToLower(text), " "); word == "all" || word == "any" || word == "every" || word == "general" {
		for i := range m.Cases {
			cases = append(cases, &m.Cases[i])
		}
		return cases
	}
	for name := range strings.FieldsFuncSeq(strings.ReplaceAll(text, " and ", ","), func(r rune) bool { return r == ',' || r == ';' || r == '&' }) {
		c, err := m.CaseNamed(name)
		if err != nil {
			if whole, err := m.CaseNamed(text); err == nil {
				return []*problems.Case{whole}
			}
			return nil
		}
		cases = append(cases, c)
	}
	return cases
}

// of returns a line's cases, and false where it names something that is not one. A blank repeats the line above.
func (c *caseColumn) of(line layout.Line) ([]*problems.Case, bool) {
	if text := c.block.Cell(line, c.pos).Text; text != "" {
		if c.cases = c.marker.casesNamed(text); len(c.cases) == 1 && !strings.Contains(strings.ToLower(text), strings.ToLower(c.cases[0].Name[:1])) {
			c.loose++
		}
	}
	return c.cases, c.cases != nil
}

func (c *caseColumn) unknown() report.Cell {
	_, err := c.marker.CaseNamed("")
	return report.Cell{Label: "an answer", Verdict: report.Unreadable, Message: "It is not clear what this is about: " + err.Error() + "."}
}
