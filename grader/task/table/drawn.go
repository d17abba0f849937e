package table

import (
	"math"
	"slices"

	"stepcheck/grader/report"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// drawn returns the student's own state, row by row.
func (j *judgement) drawn() report.Run {
	state := j.OfKind(reference.State)
	run := report.Run{Weights: make([][]number.Wide, len(state))}
	for _, at := range state {
		run.Names = append(run.Names, j.Columns[at].ID()+j.caption())
	}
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

// caption tells a run from the student's others.
func (j *judgement) caption() string {
	switch {
	case j.form.Track != "":
		return ", " + j.form.Track.Title()
	case j.run.Cover != "" && j.form.Has(problems.ChooseEta):
		return ", η = " + j.form.Text(problems.ChooseEta)
	}
	return ""
}
