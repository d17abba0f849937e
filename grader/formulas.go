package grader

import (
	"slices"
	"strings"
	"unicode"

	"stepcheck/grader/formula"
	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
)

func (m *marker) formulaJudge(convention int) *formula.Judge {
	return m.formulas.Get(convention, func() *formula.Judge { return formula.NewJudge(m.Problem, m.conventions[convention]) })
}

func (m *marker) requiredFormulas() []requirement {
	var required []requirement
	for _, q := range m.Questions {
		required = append(required, requirement{slot: slot(q.Name), expected: func() string { return q.Key(m.formulaJudge(0).Table) }, optional: q.Optional})
	}
	return required
}

var formulaWord = lazy.Regexp(`(?i)\s+(?:function|formula|expression|equation)\b|^(?:formula|expression) for (?:the )?`)

// questionNamed returns the position of the question that a label names, or -1.
func (m *marker) questionNamed(label string) int {
	fold := func(text string) string {
		return strings.TrimFunc(expr.Fold(expr.Plain(text)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	name := fold(label)
	if at := slices.IndexFunc(m.Questions, func(q problems.Question) bool {
		return fold(q.Name) == name || slices.ContainsFunc(q.Also, func(other string) bool { return fold(other) == name })
	}); at >= 0 {
		return at
	}
	if bare := formulaWord().ReplaceAllString(label, ""); bare != label {
		return m.questionNamed(bare)
	}
	meanings := m.lexicon.Read(label)
	return slices.IndexFunc(m.Questions, func(q problems.Question) bool {
		table := m.formulaJudge(0).Table
		at := table.Named(q.Step)
		if at < 0 || len(meanings) != 1 || !meanings[0].Is(table.Columns[at].Role) || meanings[0].Doubtful {
			return false
		}
		k, own := m.lexicon.Namings[0][meanings[0].Stem]
		isUpdate := table.Columns[at].Role != reference.RoleWeight || meanings[0].Age == layout.New
		return !meanings[0].OfWeight() || own && k == table.Columns[at].Index && isUpdate
	})
}

func (m *marker) findFormulas(s *submission) []*piece {
	var pieces []*piece
	for _, v := range s.views {
		for _, list := range m.lexicon.Lists(v, m.questionNamed) {
			hasFormula := slices.ContainsFunc(list, func(item layout.Item) bool {
				return item.Answer.Text == "" || !v.Style.Read(item.Answer).IsNumber()
			})
			if hasFormula || len(list) == 1 && m.Questions[list[0].Question].Answer != nil {
				pieces = append(pieces, m.judgeFormulas(v, list).piece(m))
			}
		}
	}
	return slices.DeleteFunc(pieces, func(p *piece) bool { return p == nil })
}

// listed begins the answers of a list of questions.
func listed(v *layout.View, list []layout.Item) *answers {
	name, answer := v.PosOf(list[0].Name.At), v.PosOf(list[0].Answer.At)
	a := &answers{region: region{View: v}, columns: []layout.Column{{Pos: answer, Header: "answer"}}, meanings: map[int]string{name: "question", answer: "answer"}}
	if name != answer {
		a.columns = slices.Insert(a.columns, 0, layout.Column{Pos: name, Header: "question"})
	}
	for _, item := range list {
		a.Range = a.Including(item.Name.At)
	}
	return a
}

// judgeFormulas marks a list under the convention that suits most of it.
func (m *marker) judgeFormulas(v *layout.View, list []layout.Item) *answers {
	var best *answers
	for convention := range m.conventions {
		a, judge, own := listed(v, list), m.formulaJudge(convention), formula.Own{}
		for _, item := range list {
			q := m.Questions[item.Question]
			c := report.Cell{Label: q.Name, Verdict: report.Missing, Expected: q.Key(judge.Table)}
			if item.Answer.Text != "" {
				judgement := judge.Answer(q, m.answerText(v, item, q, v.LineBefore(list[0].Line)), own)
				c.Verdict, c.Mistake, c.Message = judgement.Verdict, judgement.Mistake, judgement.Message
			} else if q.Optional {
				continue
			}
			a.add(item.Line, item.Answer, slot(q.Name), c)
		}
		if a.convention = m.conventions[convention].Name; best == nil || a.accepted() > best.accepted() {
			best = a
			if m.Base.Steps > 0 {
				a.remarks = []string{m.divergence(m.conventions[convention])}
			}
		}
	}
	return best
}

// answerText puts back together a list of names that the commas of a CSV file have parted.
func (m *marker) answerText(v *layout.View, item layout.Item, q problems.Question, header layout.Line) string {
	if q.Names == nil {
		return v.Style.WithPoints(item.Answer.Text)
	}
	names := []string{item.Answer.Text}
	for pos := v.PosOf(item.Answer.At) + 1; ; pos++ {
		next := v.Cell(item.Line, pos)
		if next.Kind != sheet.Typed || next.Text == "" || strings.Contains(next.Text, " ") || v.Cell(header, pos).Text != "" {
			return strings.Join(names, ", ")
		}
		names = append(names, next.Text)
	}
}
