// Package formulas marks lists of formulas, and of the blanks in a procedure.
package formulas

import (
	"slices"
	"strings"

	"stepcheck/grader/formula"
	"stepcheck/grader/layout"
	"stepcheck/grader/memo"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/list"
	"stepcheck/problems"
)

type kind struct {
	*task.Problem
	judges memo.Map[int, *formula.Judge] // by convention
}

// New prepares to mark a problem that asks for formulas.
func New(p *task.Problem) task.Kind { return &kind{Problem: p} }

func (k *kind) judge(convention int) *formula.Judge {
	return k.judges.Get(convention, func() *formula.Judge {
		return formula.NewJudge(k.Problem.Problem, k.Accepted[convention])
	})
}

func (k *kind) Slots() []task.Requirement {
	var required []task.Requirement
	for _, q := range k.Questions {
		required = append(required, task.Requirement{
			Slot:     task.Slot(q.Name),
			Expected: func() string { return q.Key(k.judge(0).Table) },
			Optional: q.Optional,
		})
	}
	return required
}

func (k *kind) Find(s *task.Submission) []*task.Piece {
	var pieces []*task.Piece
	for _, v := range s.Views {
		for _, items := range k.Lexicon.Lists(v, k.questionNamed) {
			if k.areValues(v, items) {
				continue
			}
			if piece := k.judgeList(v, items).Piece(); piece != nil {
				pieces = append(pieces, piece)
			}
		}
	}
	return pieces
}

// areValues tells one step's working, such as "Loss, 3" and "Dw0, -6", from the formulas for it.
func (k *kind) areValues(v *layout.View, items []layout.Item) bool {
	mayBeNumber := len(items) == 1 && k.Questions[items[0].Question].Answer != nil
	return !mayBeNumber && !slices.ContainsFunc(items, func(item layout.Item) bool {
		return !v.Style.Read(item.Answer).IsNumber()
	})
}

// judgeList marks a list under the convention that suits most of it.
func (k *kind) judgeList(v *layout.View, items []layout.Item) *list.List {
	var best *list.List
	for convention := range k.Accepted {
		l := k.judgeUnder(convention, v, items)
		if best != nil && l.Accepted() <= best.Accepted() {
			continue
		}
		best = l
		if k.Base.Steps > 0 {
			l.Remarks = []string{k.DivergenceRemark(k.Accepted[convention])}
		}
		if l.Accepted() == len(items) {
			break
		}
	}
	return best
}

func (k *kind) judgeUnder(convention int, v *layout.View, items []layout.Item) *list.List {
	l := list.OfItems(k.Problem, v, items)
	l.Convention = k.Accepted[convention].Name
	judge := k.judge(convention)
	header := v.LineBefore(items[0].Line)
	own := formula.Own{}
	for _, item := range items {
		q := k.Questions[item.Question]
		c := report.Cell{Label: q.Name, Verdict: report.Missing, Expected: q.Key(judge.Table)}
		if item.Answer.Text != "" {
			judgement := judge.Answer(q, answerText(v, item, q, header), own)
			c.Verdict = judgement.Verdict
			c.Mistake = judgement.Mistake
			c.Message = judgement.Message
		} else if q.Optional {
			continue
		}
		l.Add(item.Answer, task.Answer{Cell: c, Slot: task.Slot(q.Name)})
	}
	return l
}

// answerText puts back together a list of names that the commas of a CSV file have parted.
func answerText(v *layout.View, item layout.Item, q problems.Question, header layout.Line) string {
	if q.Names == nil {
		return v.Style.WithPoints(item.Answer.Text)
	}
	names := []string{item.Answer.Text}
	for pos := v.PosOf(item.Answer.At) + 1; ; pos++ {
		next := v.Cell(item.Line, pos)
		isName := next.Kind == sheet.Typed && next.Text != "" && !strings.Contains(next.Text, " ")
		if !isName || v.Cell(header, pos).Text != "" {
			return strings.Join(names, ", ")
		}
		names = append(names, next.Text)
	}
}
