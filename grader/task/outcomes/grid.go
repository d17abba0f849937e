package outcomes

import (
	"slices"
	"strings"

	"stepcheck/grader/claim"
	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/grader/task/list"
	"stepcheck/grader/written"
	"stepcheck/problems"
)

// axes describes a grid with a learning rate over each column, a length on each line, and an outcome in each cell.
func (k *kind) axes(v *layout.View) layout.Axes {
	gives := func(chosen problems.Choice) func(sheet.Cell) bool {
		return func(c sheet.Cell) bool { return k.read(v, &problems.Choices{}, chosen, c) == nil }
	}
	return layout.Axes{
		Side:      problems.ChooseSteps,
		GivesEta:  gives(problems.ChooseEta),
		GivesSide: gives(problems.ChooseSteps),
		IsAnswer:  k.isOutcome,
	}
}

func (k *kind) isOutcome(c sheet.Cell) bool {
	return k.understood.Get(strings.Clone(c.Text), func() bool {
		_, isUnderstood := claim.ReadOutcome(c.Text)
		return isUnderstood
	})
}

func (k *kind) judgeGrid(b *layout.Block, _ choice.Scope) *task.Piece {
	l := list.Under(k.Problem, b)
	l.Meanings[b.First()] = k.ChoiceLabel(problems.ChooseSteps)
	for _, line := range b.Body {
		for _, column := range b.Columns[1:] {
			l.Meanings[column.Pos] = "the outcome at that α"
			words := b.Cell(line, column.Pos)
			if b.Style.Read(words).Kind == written.Blank { // a dash, for a run that was not made
				words.Text = ""
			}
			k.add(l, words, runCells{
				problems.ChooseEta:   b.Cell(b.Head, column.Pos),
				problems.ChooseSteps: b.Cell(line, b.First()),
			})
		}
	}
	piece := l.Piece()
	if piece == nil || !l.IsMostlyUnderstood() {
		return nil
	}
	// A grid of regimes, with its cases numbered, looks the same but has none of the study's runs.
	if !k.asksAny(l) {
		piece.Evidence = task.Evidence{}
		piece.Tentative = true
	}
	return piece
}

func (k *kind) asksAny(l *list.List) bool {
	return slices.ContainsFunc(k.Examples(), func(run problems.Choices) bool { return l.Answers(slotOf(run)) })
}
