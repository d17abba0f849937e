// Package outcomes marks claims about how runs at given learning rates and lengths turn out.
package outcomes

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"stepcheck/grader/claim"
	"stepcheck/grader/layout"
	"stepcheck/grader/memo"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/grader/task/list"
	"stepcheck/problems"
	"stepcheck/reference/descent"
	"stepcheck/reference/number"
)

type kind struct {
	*task.Problem
	study      func() *descent.Study
	understood memo.Map[string, bool]
}

// New prepares to mark a problem that asks for outcomes.
func New(p *task.Problem) task.Kind {
	return &kind{Problem: p, study: sync.OnceValue(func() *descent.Study {
		study, _ := p.Study() // it was checked when the problem was read
		return study
	})}
}

func slotOf(run problems.Choices) task.Slot {
	return task.Slot(fmt.Sprintf("α = %s, %s", run.Eta.Exact(), report.Count(run.Steps, "iteration")))
}

func (k *kind) Slots() []task.Requirement {
	var required []task.Requirement
	for _, run := range k.Examples() {
		required = append(required, task.Requirement{
			Slot:     slotOf(run),
			Expected: func() string { return k.study().Run(run.Eta, run.Steps).Outcome.String() },
		})
	}
	return required
}

func (k *kind) Find(s *task.Submission) []*task.Piece {
	return slices.Concat(
		list.FindBlocks(k.Problem, s, isHeader, k.judgeBlock),
		list.FindGrids(k.Problem, s, k.axes, k.judgeGrid),
		list.FindUnheaded(k.Problem, s, k.axes, k.judgeBlock))
}

func isHeader(columns []layout.Column) bool {
	return layout.Has(columns, layout.OfChoice(problems.ChooseEta)) && layout.Has(columns, layout.OfKind(layout.Claim))
}

// runCells is the cells that say which run a claim is about.
type runCells map[problems.Choice]sheet.Cell

var choicesOfARun = []problems.Choice{problems.ChooseEta, problems.ChooseSteps}

func (k *kind) judgeBlock(b *layout.Block, s choice.Scope) *task.Piece {
	l := list.Under(k.Problem, b)
	words := layout.Fields(b.Columns, layout.OfKind(layout.Claim))[0].Pos
	l.Meanings[words] = "outcome"
	// A blank repeats the line above; the length may also be a label near the table.
	latest := runCells{}
	if label, found := s.Find(layout.Topic(problems.ChooseSteps)); found {
		latest[problems.ChooseSteps] = label.Value
	}
	for _, line := range b.Body {
		for _, chosen := range choicesOfARun {
			for _, f := range layout.Fields(b.Columns, layout.OfChoice(chosen)) {
				l.Meanings[f.Pos] = k.ChoiceLabel(chosen)
				if cell := b.Cell(line, f.Pos); cell.Text != "" {
					latest[chosen] = cell
				}
			}
		}
		k.add(l, b.Cell(line, words), latest)
	}
	if isUnheaded := b.Top > b.Head.Index; isUnheaded && !k.asksAny(l) {
		return nil
	}
	return l.Piece()
}

// add judges the words in a cell as the outcome of a run.
func (k *kind) add(l *list.List, words sheet.Cell, cells runCells) {
	run, err := k.readRun(l.View, cells)
	if err != nil {
		if words.Text != "" && l.Adjoins(words) {
			c := report.Cell{Label: "a run", Verdict: report.Unreadable, Message: task.Sentence(err.Error())}
			l.Add(words, task.Answer{Cell: c})
		}
		return
	}
	isAsked := slices.ContainsFunc(k.Examples(), func(asked problems.Choices) bool { return slotOf(asked) == slotOf(run) })
	if words.Text != "" || isAsked {
		l.Add(words, task.Answer{Cell: k.judge(run, words.Text), Slot: slotOf(run), IsClaim: true})
	}
}

func (k *kind) readRun(v *layout.View, cells runCells) (problems.Choices, error) {
	var run problems.Choices
	for _, chosen := range choicesOfARun {
		if err := k.read(v, &run, chosen, cells[chosen]); err != nil {
			return run, fmt.Errorf("the %s could not be read: %w", k.ChoiceLabel(chosen), err)
		}
	}
	for _, asked := range k.Examples() {
		if asked.Steps == run.Steps && k.standsFor(run.Eta, asked.Eta) {
			run.Eta = asked.Eta
		}
	}
	return run, nil
}

// standsFor reports whether a rate is one of the study's with a float's noise, or one such as 1/30 rounded.
func (k *kind) standsFor(given, asked number.Number) bool {
	const float32Digits = 6
	rounded, _ := number.Parse(asked.Text(float32Digits))
	if rounded.Equal(asked) {
		return given.Agrees(asked, float32Digits)
	}
	return given.Agrees(asked, k.Marking.Figures-1)
}

// read takes one choice from a cell, which may name it too, as "10 iterations" does.
func (k *kind) read(v *layout.View, run *problems.Choices, chosen problems.Choice, cell sheet.Cell) error {
	label := layout.Label{View: v, Topic: layout.Topic(chosen), Value: cell}
	if stated := k.Lexicon.LabelsIn(v, cell.Text); len(stated) == 1 {
		label.Topic = stated[0].Topic
		if !v.Style.Read(cell).IsNumber() {
			label.Value = stated[0].Value
		}
	}
	if label.Topic != layout.Topic(chosen) {
		return errors.New("it is the value of something else")
	}
	return choice.Read(k.Problem, run, chosen, label)
}

func (k *kind) judge(run problems.Choices, text string) report.Cell {
	truth := k.study().Run(run.Eta, run.Steps).Outcome
	outcome, isUnderstood := claim.ReadOutcome(text)
	c := report.Cell{Label: string(slotOf(run)), Verdict: outcome.Judge(truth), Expected: truth.String()}
	switch {
	case text == "":
		c.Verdict = report.Missing
	case !isUnderstood:
		c.Verdict = report.Unreadable
		c.Message = task.NotUnderstood(claim.OutcomeWords)
	case c.Verdict == report.Imprecise:
		c.Message = "That is true, but say how far the run has got by its last iteration."
	case c.Verdict == report.Wrong:
		c.Message = k.hint(run)
	}
	return c
}

func (k *kind) hint(run problems.Choices) string {
	const digits = 5
	modes := k.study().Bowl.Modes
	steepest := modes[len(modes)-1].Ratio(run.Eta).Text(digits)
	flattest := modes[0].Ratio(run.Eta).Text(digits)
	return fmt.Sprintf("At this α each step multiplies the error by r = 1 − αλ: "+
		"%s in the steepest direction, and %s in the flattest. Work out what that leaves after %s. "+
		"A run has converged when every test prediction is within %s of its limit.",
		steepest, flattest, report.Count(run.Steps, "step"), k.Near.Exact())
}
