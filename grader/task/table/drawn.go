package table

import (
	"math"
	"slices"
	"strings"

	"stepcheck/grader/report"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// drawn returns the student's own state, row by row.
func (j *judgement) drawn() report.Run {
	state := j.OfKind(reference.State)
	run := report.Run{Title: j.title(), Noun: j.Noun, Weights: make([][]number.Wide, len(state))}
	for _, at := range state {
		run.Names = append(run.Names, j.Columns[at].ID())
	}
	run.Function = j.function(run.Names)
	for _, mark := range j.Marks {
		if len(run.Steps) == 0 || run.Steps[len(run.Steps)-1] != mark.Row {
			run.Steps = append(run.Steps, mark.Row)
			for k := range run.Weights {
				run.Weights[k] = append(run.Weights[k], number.Float(math.NaN()))
			}
		}
		step := len(run.Steps) - 1
		if k := slices.Index(state, mark.Column); k >= 0 && mark.IsNumber() && !mark.IsRepeat {
			run.Weights[k][step] = mark.Number
		}
		if mark.Verdict == report.Wrong {
			run.Slips = append(run.Slips, step)
		}
	}
	run.Slips = slices.Compact(run.Slips)
	return run
}

// title tells a run from the student's others.
func (j *judgement) title() string {
	choices := j.form.Or(j.run.Defaults())
	var parts []string
	if j.form.Track != "" {
		parts = append(parts, j.form.Track.Title())
	}
	if choices.Case != nil {
		parts = append(parts, j.run.CaseTitle(choices.Case))
	}
	if isSteady := j.run.Base.Schedule == nil; isSteady && choices.Has(problems.ChooseEta) {
		parts = append(parts, "η = "+choices.Text(problems.ChooseEta))
	}
	if choices.Has(problems.ChooseBeta) && j.form.Track != problems.Plain {
		parts = append(parts, "β = "+choices.Text(problems.ChooseBeta))
	}
	return strings.Join(parts, ", ")
}

// function returns what the run descends, if that is a function of these names alone.
func (j *judgement) function(names []string) *expr.Expr {
	choices := j.form.Or(j.run.Defaults())
	function := choices.Objective
	if choices.Case != nil {
		function = choices.Case.Objective
	}
	isOther := func(name expr.Name) bool { return !slices.Contains(names, string(name)) }
	if function == nil || slices.ContainsFunc(function.Names(), isOther) {
		return nil
	}
	return function
}
