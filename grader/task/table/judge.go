package table

import (
	"cmp"
	"slices"

	"stepcheck/grader/follow"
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
	var best *judgement
	for _, candidate := range r.followed(worked) {
		if best != nil && !best.couldGainBy(candidate.Trail) || r.submission.Budget.IsSpent() {
			continue
		}
		diagnosis := candidate.known.Diagnose(candidate.Trail)
		if j := (&judgement{diagnosis, r, candidate.form, score.Of(diagnosis)}); best == nil || j.isBetter(best) {
			best = j
		}
	}
	return best
}

// followed is a run that has been followed down under one convention. Its causes are still to be found.
type followed struct {
	*follow.Trail
	known *mistake.Known
	form  form
}

// followed tries each convention, until one fits. Those with the fewest faults come first.
func (r *run) followed(f form) []followed {
	// Another convention changes whole columns, and so could do nothing for so few faults.
	const cellsPerSlip = 25
	var all []followed
	others := slices.DeleteFunc(r.conventions(f.Track), func(c int) bool { return c == f.convention })
	for _, f.convention = range slices.Insert(others, 0, f.convention) {
		known := r.solved(f)
		all = append(all, followed{known.Follow(r.work(known.Recurrence), r.Marking), known, f})
		if latest := all[len(all)-1].Trail; cellsPerSlip*faults(latest) <= len(latest.Marks) {
			break
		}
	}
	slices.SortStableFunc(all, func(a, b followed) int { return faults(a.Trail) - faults(b.Trail) })
	return all
}

func faults(t *follow.Trail) int { return t.Count(report.Wrong) + t.Count(report.Unchecked) }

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

// couldGainBy reports whether a convention that has no fewer faults is worth a search for their causes.
// It is where they might be one known mistake, and these are not.
func (j *judgement) couldGainBy(other *follow.Trail) bool {
	isFew := !slices.ContainsFunc(j.Causes, mistake.Cause.IsWholesale) && j.score.Lost() <= j.Marking.Method
	isOneKnown := len(j.Causes) == 1 && !j.Causes[0].IsGathered && j.wrongFormulas() == 0
	return !isFew && (!isOneKnown || faults(other) == faults(j.Trail))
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

// blamesMoreThan reports whether it faults all the cells that another judgement does, and some that are right there.
func (j *judgement) blamesMoreThan(other *judgement) bool {
	if len(j.Marks) != len(other.Marks) {
		return false
	}
	blamesAnother := false
	for i, mark := range other.Marks {
		if !mark.Follows() && j.Marks[i].Follows() {
			return false
		}
		isExcused := mark.Follows() || mark.Verdict == report.Imprecise || mark.Verdict == report.Unchecked
		blamesAnother = blamesAnother || isExcused && j.Marks[i].Verdict == report.Wrong
	}
	return blamesAnother && (other.Count(report.Unchecked) == 0 || other.Count(report.Wrong) == 0)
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
