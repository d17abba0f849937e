package grader

import (
	"slices"
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/problems"
	"stepcheck/reference/expr"
)

// caseColumn finds which case each line is about.
type caseColumn struct {
	marker *marker
	block  *layout.Block
	pos    int // 0 where there is none
	// cases holds those of the latest line that named any, or those of a label near the table.
	cases []*problems.Case
	// loose counts the lines whose case is known only by its digits, as 2 for f2.
	loose int
	// constants identify the cases where no column names them.
	constants []layout.Field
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
	if constants := layout.Fields(b.Columns, layout.OfKind(layout.Constant)); c.pos == 0 && constants != nil && len(constants) == len(m.Cases[0].Values) {
		for _, f := range constants {
			a.meanings[f.Pos] = f.Stem
		}
		c.constants = constants
		return c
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
	if c.constants != nil {
		c.cases = c.byConstants(line)
	} else if text := c.block.Cell(line, c.pos).Text; text != "" {
		if c.cases = c.marker.casesNamed(text); len(c.cases) == 1 && !strings.Contains(strings.ToLower(text), strings.ToLower(c.cases[0].Name[:1])) {
			c.loose++
		}
	}
	return c.cases, c.cases != nil
}

func (c *caseColumn) byConstants(line layout.Line) []*problems.Case {
	for i, known := range c.marker.Cases {
		if !slices.ContainsFunc(c.constants, func(f layout.Field) bool {
			_, value := c.block.Value(line, f)
			return !value.IsNumber() || !value.Interval(c.marker.least()).Contains(known.Values[expr.Name(f.Stem)].Wide())
		}) {
			return []*problems.Case{&c.marker.Cases[i]}
		}
	}
	return nil
}

func (c *caseColumn) unknown() report.Cell {
	_, err := c.marker.CaseNamed("")
	return report.Cell{Label: "an answer", Verdict: report.Unreadable, Message: "It is not clear what this is about: " + err.Error() + "."}
}
