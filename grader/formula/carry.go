package formula

import (
	"slices"

	"stepcheck/grader/report"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
)

// Own holds a student's wrong formulas for Pred and Loss, which later ones may rightly be worked from.
type Own expr.Bindings

// keep records a wrong formula for a step that others use.
func (own Own) keep(q problems.Question, given *expr.Expr) {
	if q.Step == descent.Pred || q.Step == descent.Loss {
		own[q.Step] = given
	}
}

func (own Own) expand(e *expr.Expr, t *reference.Recurrence) *expr.Expr {
	for _, name := range []expr.Name{descent.Loss, descent.Pred} {
		if own[name] != nil {
			e = e.Substitute(expr.Bindings{name: own[name]})
		} else if at := t.Named(name); at >= 0 {
			e = e.Substitute(expr.Bindings{name: t.Columns[at].Formula})
		}
	}
	return e
}

var carried = Judgement{Verdict: report.Carried, Message: "Worked correctly from your own earlier formula."}

// isCarried reports whether an answer is right given the student's own Pred and Loss.
func (j *Judge) isCarried(q problems.Question, given *expr.Expr, own Own) bool {
	if len(own) == 0 || q.Step == "" || q.Step == descent.Pred || !j.run.PerPoint() || j.misuse(q, given) != "" {
		return false
	}
	t := j.Table
	if model := own[descent.Pred]; model != nil && j.run.Network.Cells == nil && isAsHard(model, j.run.Model) {
		d := j.run
		d.Model = model
		t = d.BuildInDetail()
	}
	return j.same(own.expand(given, t), Own{}.expand(q.Formula(t), t))
}

// isAsHard keeps a trivial Prediction from making its derivatives free.
func isAsHard(model, right *expr.Expr) bool {
	namesIn := func(e *expr.Expr) []expr.Name { return slices.Sorted(slices.Values(e.Names())) }
	return model.HasCalls() == right.HasCalls() && slices.Equal(namesIn(model), namesIn(right))
}
