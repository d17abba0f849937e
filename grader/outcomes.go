package grader

import (
	"fmt"
	"slices"

	"stepcheck/grader/claim"
	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
	"stepcheck/reference"
)

func (m *marker) study() *reference.Study {
	return m.studies.Get(struct{}{}, func() *reference.Study {
		study, _ := m.Study() // it was checked when the problem was read
		return study
	})
}

func runSlot(run problems.Choices) slot {
	return slot(fmt.Sprintf("α = %s, %s", run.Eta.Exact(), report.Count(run.Steps, "iteration")))
}

func (m *marker) requiredOutcomes() []requirement {
	var required []requirement
	for _, run := range m.Examples() {
		required = append(required, requirement{slot: runSlot(run), expected: func() string { return m.study().Run(run.Eta, run.Steps).Outcome.String() }})
	}
	return required
}

func (m *marker) findOutcomes(s *submission) []*piece {
	wanted := func(columns []layout.Column) bool {
		return layout.Fields(columns, layout.OfChoice(problems.ChooseEta)) != nil && layout.Fields(columns, layout.OfKind(layout.Claim)) != nil
	}
	return m.blockPieces(s, wanted, m.judgeOutcomes)
}

func (m *marker) judgeOutcomes(b *layout.Block, s scope) *piece {
	a := answersIn(b)
	words := layout.Fields(b.Columns, layout.OfKind(layout.Claim))[0].Pos
	a.meanings[words] = "outcome"
	// A blank repeats the line above; the length may also be a label near the table.
	latest := map[problems.Choice]sheet.Cell{}
	if label, found := s.find(layout.Topic(problems.ChooseSteps)); found {
		latest[problems.ChooseSteps] = label.Value
	}
	for _, line := range b.Body {
		var run problems.Choices
		var fault error
		for _, choice := range []problems.Choice{problems.ChooseEta, problems.ChooseSteps} {
			for _, f := range layout.Fields(b.Columns, layout.OfChoice(choice)) {
				if a.meanings[f.Pos] = m.ChoiceLabel(choice); b.Cell(line, f.Pos).Text != "" {
					latest[choice] = b.Cell(line, f.Pos)
				}
			}
			if err := m.readChoice(&run, choice, layout.Label{View: b.View, Value: latest[choice]}); err != nil {
				fault = fmt.Errorf("the %s could not be read: %w", m.ChoiceLabel(choice), err)
			}
		}
		switch cell := b.Cell(line, words); {
		case fault != nil && (cell.Text == "" || line.Index > b.LineOf(a.To)+1):
		case fault != nil:
			a.add(line, cell, "", report.Cell{Label: "a run", Verdict: report.Unreadable, Message: sentence(fault.Error())})
		case cell.Text != "":
			a.add(line, cell, runSlot(run), m.outcomeCell(run, cell.Text))
		case slices.ContainsFunc(m.Examples(), func(asked problems.Choices) bool { return runSlot(asked) == runSlot(run) }):
			a.add(line, cell, runSlot(run), m.outcomeCell(run, ""))
		}
	}
	return a.piece(m)
}

func (m *marker) outcomeCell(run problems.Choices, text string) report.Cell {
	study := m.study()
	result := study.Run(run.Eta, run.Steps)
	c := report.Cell{Label: string(runSlot(run)), Expected: result.Outcome.String()}
	outcome, understood := claim.ReadOutcome(text)
	switch c.Verdict = outcome.Judge(result.Outcome); {
	case text == "":
		c.Verdict = report.Missing
	case !understood:
		c.Verdict, c.Message = report.Unreadable, notUnderstood(claim.OutcomeWords)
	case c.Verdict == report.Imprecise:
		c.Message = "That is true, but say how far the run has got by its last iteration."
	case c.Verdict == report.Wrong:
		steepest, flattest := study.Bowl.Modes[len(study.Bowl.Modes)-1], study.Bowl.Modes[0]
		c.Message = fmt.Sprintf("At this α each step multiplies the error by r = 1 − αλ: %s in the steepest direction, and %s in the flattest. "+
			"Work out what that leaves after %s. A run has converged when every test prediction is within %s of its limit.",
			steepest.Ratio(run.Eta).Text(5), flattest.Ratio(run.Eta).Text(5), report.Count(run.Steps, "step"), m.Near.Exact())
	}
	return c
}
