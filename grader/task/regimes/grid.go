package regimes

import (
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/grader/task/list"
	"stepcheck/grader/written"
	"stepcheck/problems"
)

// axes describes a grid with a step size over each column, a case on each line, and a regime in each cell.
func (k *kind) axes(v *layout.View) layout.Axes {
	return layout.Axes{
		Side: problems.ChooseCase,
		GivesEta: func(c sheet.Cell) bool {
			eta, err := k.readEta(v.Style, &k.Cases[0], c)
			return err == nil && !eta.Impossible && !k.isAssignedElse(c)
		},
		GivesSide: func(c sheet.Cell) bool { return list.CasesNamed(k.Problem, c.Text) != nil },
		IsAnswer:  func(c sheet.Cell) bool { return k.isRegime(c.Text) },
	}
}

// isAssignedElse spots the "a = 10" that would pass for a step size, since it has a value.
func (k *kind) isAssignedElse(c sheet.Cell) bool {
	name, _, isAssigned := strings.Cut(c.Text, "=")
	chosen, _ := k.ChoiceNamed(name)
	return isAssigned && written.IsWords(c) && !strings.ContainsAny(c.Text, "<>") && chosen != problems.ChooseEta
}

func (k *kind) judgeGrid(b *layout.Block, _ choice.Scope) *task.Piece {
	l := list.Under(k.Problem, b)
	l.Meanings[b.First()] = k.CaseLabel
	for _, line := range b.Body {
		cases := l.Cases(b.Cell(line, b.First()).Text)
		for _, column := range b.Columns[1:] {
			l.Meanings[column.Pos] = "the regime at that η"
			words := b.Cell(line, column.Pos)
			if b.Style.Read(words).Kind == written.Blank {
				continue
			}
			for _, c := range cases {
				k.add(l, c, statement{eta: b.Cell(b.Head, column.Pos), words: words, marked: words})
			}
		}
	}
	if !l.IsMostlyUnderstood() {
		return nil
	}
	return l.Piece()
}
