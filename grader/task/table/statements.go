package table

import (
	"fmt"

	"stepcheck/grader/claim"
	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/problems"
	"stepcheck/reference/descent"
	"stepcheck/reference/landscape"
	"stepcheck/reference/quadratic"
)

// writeStatements marks what is said beside a descent on a function: its regime, the function, and where it ends.
func (j *judgement) writeStatements(m *task.Marks) {
	r, d := j.run, j.descent()
	if d.Objective == nil {
		return
	}
	if label, found := r.setting.scope.Find(layout.TopicRegime); found && d.IsPlain() && bowlOf(d) != nil {
		j.charge(m, j.statedRegime(m, label, d), "regime", j.Marking.Slip)
	}
	if len(d.Weights) > 1 || r.Cover != problems.CoverMomentum && r.LeastMinima == 0 {
		return
	}
	terrain := r.landscapes.Get(d.Objective.String()+d.Start[0].String(), func() *landscape.Landscape {
		return landscape.New(d.Objective, d.Weights[0], d.Start[0].Float64())
	})
	if r.LeastMinima > 0 {
		j.charge(m, j.statedFunction(d, terrain), "function", j.Marking.Method)
	}
	if label, found := r.setting.scope.Find(layout.EndOf(j.form.Track)); found {
		j.charge(m, j.statedEnd(label, terrain), "end", j.Marking.Slip)
	}
}

// charge lists a statement, and takes a share from the run where it is wrong.
func (j *judgement) charge(m *task.Marks, c report.Cell, what string, share float64) {
	fault := "a wrong "
	if c.Verdict == report.Imprecise {
		fault, share = "a vague ", j.Marking.Imprecise
	}
	if !c.Verdict.Judged() || c.Verdict.Accepted() {
		share = 0
	}
	m.AddShared(c, share)
	if share > 0 {
		j.score.Deduct(fault+what, share)
	}
}

func (j *judgement) statedFunction(d descent.Descent, terrain *landscape.Landscape) report.Cell {
	const longestFunction = 200
	c := report.Cell{Label: "the function", Written: d.Objective.String(), Verdict: report.Correct}
	if label, isStated := j.run.made().Labels[problems.ChooseObjective]; isStated {
		c.Place = choice.PlaceOf(label)
		c.Written = label.Value.Text
	}
	if found := len(terrain.Minima); found < j.run.LeastMinima {
		c.Verdict = report.Wrong
		c.Mistake = "too-few-minima"
		c.Message = fmt.Sprintf(
			"It was read as %s. It needs at least %d local minima, and a search from -%g to %[3]g finds %d.",
			report.Safe(d.Objective.String(), longestFunction), j.run.LeastMinima, landscape.SearchRadius, found)
	}
	return c
}

func (j *judgement) statedRegime(m *task.Marks, label layout.Label, d descent.Descent) report.Cell {
	c := report.Cell{Place: choice.PlaceOf(label), Label: "the regime of the run", Written: label.Value.Text}
	words, isUnderstood := claim.ReadRegime(label.Value.Text, d.Weights)
	if !isUnderstood {
		c.Verdict = report.Unreadable
		c.Message = task.NotUnderstood(claim.RegimeWords(len(d.Weights)))
		return c
	}
	bowl := bowlOf(d)
	judged := claim.Judge(bowl, d.Start, claim.Eta{Stretch: quadratic.Stretch{From: d.Eta, To: d.Eta}}, words)
	c.Verdict = judged.Verdict
	c.Message = judged.Message
	if c.Verdict == report.Wrong && !j.run.Reveal {
		// The iterates from the run's own start would be its key.
		c.Message = claim.Explain(bowl.From(d.Start), nil, d.Eta)
	}
	m.Remark(judged.Remark)
	return c
}
