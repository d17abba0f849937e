package problems

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/reference"
	"stepcheck/reference/number"
)

// movement is how one value of the state changes over a run.
type movement struct {
	name       string
	start, end number.Number
	// largestStep and size are the most that it moves in one step, and the most that it is.
	largestStep, size number.Wide
}

func movementsOf(r *reference.Recurrence) []movement {
	state := r.OfKind(reference.State)
	movements := make([]movement, len(state))
	r.Run(number.DefaultBits, func(row int, values reference.Row) {
		for k, at := range state {
			m, value := &movements[k], values[at]
			if row == 0 {
				*m = movement{name: r.Columns[at].ID(), start: value, end: value}
			}
			m.largestStep = m.largestStep.Max(value.Sub(m.end).Wide().Abs())
			m.size = m.size.Max(value.Wide().Abs())
			m.end = value
		}
	})
	return movements
}

// warningsOfRun finds what spoils any run, whatever its rule.
func (p *Problem) warningsOfRun(r *reference.Recurrence) []Warning {
	whyNoValue := "the run reaches a point where the function has no value; try another start or a smaller η"
	whyStill := "the run ends where it starts; check η and the start"
	if p.Iteration != nil {
		whyNoValue = "the run reaches a point where a formula has no value; try another start or fewer steps"
		whyStill = "the run ends where it starts; check the rule and the start"
	}
	movements := movementsOf(r)
	switch {
	case slices.ContainsFunc(movements, func(m movement) bool { return !m.end.IsDefined() }):
		return []Warning{{FlawNoValue, whyNoValue}}
	case !slices.ContainsFunc(movements, func(m movement) bool { return !m.end.Equal(m.start) }):
		return []Warning{{FlawStandstill, whyStill}}
	case p.Task != AskTable || p.Leaves(ChooseEta) || p.Leaves(ChooseStart):
		return nil
	}
	return p.Marking.warningsOfSteps(movements)
}

// warningsOfSteps finds the values whose every step could be lost in rounding to the least precision.
func (m Marking) warningsOfSteps(movements []movement) []Warning {
	// A step is told from none when it is two units of the last digit, and is well marked when it has two digits.
	const leastUnits, wantedDigits = 2, 2
	var names []string
	var largest number.Wide
	enough := m
	for _, move := range movements {
		if move.largestStep.IsZero() || !move.size.IsFinite() {
			continue
		}
		lastPlace := max(-m.Decimals, move.size.Magnitude()-m.Figures+1)
		if !move.largestStep.Less(number.PowerOfTen(lastPlace).Scale(leastUnits)) {
			continue
		}
		names = append(names, move.name)
		largest = largest.Max(move.largestStep)
		wantedPlace := move.largestStep.Magnitude() - wantedDigits + 1
		enough.Decimals = max(enough.Decimals, -wantedPlace)
		enough.Figures = max(enough.Figures, move.size.Magnitude()-wantedPlace+1)
	}
	if names == nil {
		return nil
	}
	text := fmt.Sprintf("no step moves %s by more than %s, which is too little to mark with %s. ",
		strings.Join(names, ", "), largest.Text(wantedDigits), m.Precision())
	if max(enough.Decimals, enough.Figures) > mostDigits {
		return []Warning{{FlawSmallSteps, text + "No precision would do, so make the steps larger"}}
	}
	text += fmt.Sprintf("Under [marking], decimals = %d and figures = %d would do", enough.Decimals, enough.Figures)
	return []Warning{{FlawSmallSteps, text}}
}
