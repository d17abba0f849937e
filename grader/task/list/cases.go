package list

import (
	"slices"
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/problems"
	"stepcheck/reference/expr"
)

// CaseColumn finds which case each line of a block is about.
type CaseColumn struct {
	// Pos is the column that names them, or 0 where there is none.
	Pos int

	list  *List
	block *layout.Block
	// current holds the cases of the latest line that named any, or those of a label near the table.
	current []*problems.Case
	// constants identify the cases where no column names them.
	constants []layout.Field
}

// CaseColumn looks for the cases in a column, by their constants, and then in a label.
func (l *List) CaseColumn(b *layout.Block, s choice.Scope) *CaseColumn {
	p := l.Problem
	c := &CaseColumn{list: l, block: b}
	if !p.HasCases() {
		c.current = AllCases(p)
		return c
	}
	constants := layout.Fields(b.Columns, layout.OfKind(layout.Constant))
	switch headed := layout.Fields(b.Columns, layout.OfChoice(problems.ChooseCase)); {
	case headed != nil:
		c.Pos = headed[0].Pos
	case constants != nil && len(constants) == len(p.Cases[0].Values):
		for _, f := range constants {
			l.Meanings[f.Pos] = f.Stem
		}
		c.constants = constants
		return c
	default:
		c.Pos = unheadedCases(p, b)
	}
	if c.Pos > 0 && c.Pos < b.First() {
		l.columns = slices.Insert(slices.Clone(l.columns), 0, layout.Column{Pos: c.Pos})
	}
	if label, found := s.Find(layout.Topic(problems.ChooseCase)); found && c.Pos == 0 {
		c.current = l.Cases(label.Value.Text)
	}
	l.Meanings[c.Pos] = p.CaseLabel
	return c
}

// unheadedCases returns the position of a first column of cases that has any header, or none; or else 0.
func unheadedCases(p *task.Problem, b *layout.Block) int {
	namesCase := func(pos int) bool { return len(b.Body) > 0 && CasesNamed(p, b.Cell(b.Body[0], pos).Text) != nil }
	switch {
	case mayHeadCases(b.Columns[0]) && namesCase(b.First()):
		return b.First()
	case namesCase(b.First() - 1):
		return b.First() - 1
	}
	return 0
}

func mayHeadCases(c layout.Column) bool {
	if len(c.Meanings) == 0 {
		return true
	}
	vague := []layout.Kind{layout.Counter, layout.Question, layout.Claim}
	return slices.Contains(vague, c.Meanings[0].Kind) || c.Meanings[0].IsWorked()
}

// AllCases lists a problem's cases. One with a single function has one, with no name.
func AllCases(p *task.Problem) []*problems.Case {
	cases := make([]*problems.Case, len(p.Cases))
	for i := range cases {
		cases[i] = &p.Cases[i]
	}
	return cases
}

var wordsForAll = []string{"all", "any", "every", "general"}

// CasesNamed reads one case, a list of them, or "all".
func CasesNamed(p *task.Problem, text string) []*problems.Case {
	if word, _, _ := strings.Cut(strings.ToLower(text), " "); slices.Contains(wordsForAll, word) {
		return AllCases(p)
	}
	var cases []*problems.Case
	isSeparator := func(r rune) bool { return strings.ContainsRune(",;&", r) }
	for name := range strings.FieldsFuncSeq(strings.ReplaceAll(text, " and ", ","), isSeparator) {
		c, err := p.CaseNamed(name)
		if err != nil {
			if whole, err := p.CaseNamed(text); err == nil {
				return []*problems.Case{whole}
			}
			return nil
		}
		cases = append(cases, c)
	}
	return cases
}

// Of returns a line's cases, or nil where it names something that is not one. A blank repeats the line above.
func (c *CaseColumn) Of(line layout.Line) []*problems.Case {
	if c.constants != nil {
		c.current = c.byConstants(line)
	} else if text := c.block.Cell(line, c.Pos).Text; text != "" {
		c.current = c.list.Cases(text)
	}
	return c.current
}

// Cases is CasesNamed, and also notes where a case goes only by its digits.
func (l *List) Cases(text string) []*problems.Case {
	cases := CasesNamed(l.Problem, text)
	if len(cases) == 1 && !strings.Contains(strings.ToLower(text), strings.ToLower(cases[0].Name[:1])) {
		l.loose++
	}
	return cases
}

func (c *CaseColumn) byConstants(line layout.Line) []*problems.Case {
	p := c.list.Problem
	for _, known := range AllCases(p) {
		differs := func(f layout.Field) bool {
			_, value := c.block.Value(line, f)
			return !value.IsNumber() || !value.Interval(p.Least()).Contains(known.Values[expr.Name(f.Stem)].Wide())
		}
		if !slices.ContainsFunc(c.constants, differs) {
			return []*problems.Case{known}
		}
	}
	return nil
}

// Unknown is the verdict on an answer whose case is not known.
func (c *CaseColumn) Unknown() task.Answer {
	_, err := c.list.Problem.CaseNamed("")
	message := "It is not clear what this is about: " + err.Error() + "."
	return task.Answer{Cell: report.Cell{Label: "an answer", Verdict: report.Unreadable, Message: message}}
}
