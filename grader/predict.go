package grader

import (
	"fmt"
	"slices"

	"stepcheck/grader/report"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// closedForm returns the cost as a quadratic, where the run can be worked without stepping through it.
func (p predictor) closedForm(convention int) *reference.Quadratic {
	return p.bowls.Get(convention, func() *reference.Quadratic {
		d := p.descent(problems.Choices{}, convention, false)
		if d.PerPoint() || d.Beta.IsDefined() {
			return nil
		}
		bowl, _ := reference.NewQuadratic(d.Total(), d.Weights)
		return bowl
	})
}

func (p predictor) finalWeights(convention int) []number.Number {
	return p.finals.Get(solving{choices: key(p.choices), convention: convention}, func() []number.Number {
		d := p.descent(p.choices, convention, false)
		if bowl := p.closedForm(convention); bowl != nil {
			return bowl.After(d.Start, d.Eta, d.Steps)
		}
		return reference.NewTable(d).Final()
	})
}

// from judges a prediction from some weights, as they are or rounded before they were used.
func (p predictor) from(weights []number.Interval, test int, value written.Value) report.Cell {
	model := p.Base.Model.Substitute(reference.Bind(p.Base.Inputs, p.Tests[test]).Bindings())
	predict := expr.Compile(model, func(name expr.Name) int { return slices.Index(p.Base.Weights, name) },
		func(n number.Number) number.Interval { return number.Point(n.Wide()) })
	hint := "This is not what the final weights give. Put them into the model again, with this input."
	if len(p.Choose) > 0 {
		hint = fmt.Sprintf("This is not what the weights give after %s at α = %s.", report.Count(p.choices.Steps, "iteration"), p.choices.Eta.Exact())
	}
	c := p.valueCell(string(p.testSlot(test)), value, predict(weights), hint)
	for _, precision := range p.least().AndFiner() {
		for _, truncate := range []bool{false, true} {
			rounded := make([]number.Interval, len(weights))
			for k, weight := range weights {
				rounded[k] = number.Point(precision.Round(weight.Mid(), truncate))
			}
			if c.Verdict == report.Wrong && value.IsNumber() && predict(rounded).Meets(value.Interval(p.least())) {
				return report.Cell{Label: c.Label, Verdict: report.Correct, Message: "Right, with the weights rounded before they were used."}
			}
		}
	}
	return c
}

func (p predictor) cell(a *answers, test int, value written.Value, obstacle string) report.Cell {
	if obstacle != "" && value.Kind != written.Blank {
		return report.Cell{Label: string(p.testSlot(test)), Verdict: report.Unchecked, Message: sentence(obstacle)}
	} else if obstacle != "" {
		return report.Cell{Label: string(p.testSlot(test)), Verdict: report.Missing}
	}
	var best report.Cell
	isNear := false
	for convention := range p.conventions {
		var weights []number.Interval
		for _, weight := range p.finalWeights(convention) {
			weights = append(weights, number.Point(weight.Wide()))
		}
		c := p.from(weights, test, value)
		if convention == 0 || shareOf(c.Verdict) > shareOf(best.Verdict) {
			best, a.convention = c, p.conventions[convention].Name
		}
		ratio := value.Number.Div(p.Base.Predict(p.finalWeights(convention), p.Tests[test]).Wide()).Float64()
		isNear = isNear || value.IsNumber() && ratio >= 0.5 && ratio <= 2
	}
	isZero := value.IsNumber() && value.Number.IsZero()
	switch {
	case p.table != nil && (!best.Verdict.Accepted() || isZero):
		if best = p.from(p.table.final, test, value); best.Verdict == report.Correct && p.table.slipped {
			best.Verdict, best.Message = report.Carried, "Worked correctly from your own table."
		}
	case p.table == nil && p.Follows != "" && (isZero || isNear && best.Verdict == report.Wrong):
		best.Verdict, best.Mistake = report.Unchecked, ""
		best.Message = fmt.Sprintf("Rounding in the table could give this, but so could a guess. Hand in your %s with it.", p.Follows)
	}
	return best
}
