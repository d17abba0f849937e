package table

import (
	"cmp"
	"slices"

	"stepcheck/grader/locate"
	"stepcheck/grader/mistake"
	"stepcheck/grader/report"
	"stepcheck/grader/score"
	"stepcheck/grader/written"
	"stepcheck/problems"
)

// judgement is a run that has been followed down under one convention.
type judgement struct {
	*mistake.Diagnosis
	run   *run
	form  form
	score score.Score
}

// judge marks the run under the convention that suits it best. It returns nil where there is an obstacle.
func (r *run) judge() *judgement {
	if r.obstacle != "" {
		return nil
	}
	worked := r.form
	worked.inDetail = r.showsDetail()
	if r.reading.Model.AnyLength {
		r.submission.Budget.Spend(r.sized().Work())
	}
	best := r.judgeAs(worked)
	for _, worked.convention = range r.conventions(worked.Track) {
		if worked.convention == r.form.convention || !best.couldGain() || r.submission.Budget.IsSpent() {
			continue
		}
		if other := r.judgeAs(worked); other.isBetter(best) {
			best = other
		}
	}
	return best
}

func (r *run) judgeAs(f form) *judgement {
	known := r.solved(f)
	diagnosis := known.Diagnose(known.Follow(r.work(known.Recurrence), r.Marking))
	return &judgement{diagnosis, r, f, score.Of(diagnosis)}
}

// showsDetail reports whether the run has working that the plain recurrence lacks.
func (r *run) showsDetail() bool {
	model := r.reading.Model
	isShown := make([]bool, len(model.Columns))
	for _, f := range r.reading.Finds {
		isShown[f.Column] = isShown[f.Column] || model.Columns[f.Column].Detail && f.IsNumber()
	}
	if !slices.Contains(isShown, true) {
		return false
	}
	plain := r.recurrence(r.form)
	for at, column := range model.Columns {
		if isShown[at] && plain.Named(column.Name) < 0 {
			return true
		}
	}
	return false
}

func (r *run) lastWrittenRow() int {
	for _, f := range slices.Backward(r.reading.Finds) {
		if isWritten(f) {
			return f.Row
		}
	}
	return 0
}

func isWritten(f locate.Find) bool { return f.Kind != written.Blank }

// couldGain is false where one thing at most is wrong, as at least one is under any convention that fits less well.
func (j *judgement) couldGain() bool {
	const noise = 1e-9
	return j.score.Lost() > min(j.Marking.Slip, j.Marking.Notation)+noise
}

// isBetter prefers the higher score, then the smaller loss, then a mistake with a name of its own.
// It never blames more cells in order to find fewer causes.
func (j *judgement) isBetter(other *judgement) bool {
	if j.blamesMoreThan(other) {
		return false
	}
	order := cmp.Or(
		cmp.Compare(j.score.Value(), other.score.Value()),
		cmp.Compare(other.score.Lost(), j.score.Lost()),
		other.wrongFormulas()-j.wrongFormulas(),
	)
	return order > 0 || other.blamesMoreThan(j)
}

// blamesMoreThan reports whether it calls wrong all the cells that another judgement does, and some that are right there.
func (j *judgement) blamesMoreThan(other *judgement) bool {
	if len(j.Marks) != len(other.Marks) || j.Count(report.Wrong) <= other.Count(report.Wrong) {
		return false
	}
	for i, mark := range other.Marks {
		if mark.IsFaulty() && !j.Marks[i].IsFaulty() {
			return false
		}
	}
	return other.Count(report.Unchecked) == 0 || other.Count(report.Wrong) == 0
}

func (j *judgement) wrongFormulas() int {
	count := 0
	for _, cause := range j.Causes {
		if cause.Mistake != nil && cause.Mistake.ID == mistake.WrongFormula {
			count++
		}
	}
	return count
}

func (j *judgement) convention() problems.Convention { return j.run.Accepted[j.form.convention] }
