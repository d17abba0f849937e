package predictions

import (
	"fmt"

	"stepcheck/grader/report"
	"stepcheck/grader/task/choice"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

// run is the descent that some predictions come from.
type run struct {
	choices problems.Choices
	// source says where each choice was found.
	source string
	// obstacle says why it cannot be worked out.
	obstacle string
}

// runIn reads the choices around some answers, and charges the budget for their run.
func (f finder) runIn(s choice.Scope) run {
	r := f.runOf(s.Choices(""))
	key := choice.Key(r.choices)
	if r.obstacle != "" || f.paidFor[key] {
		return r
	}
	work, err := f.workOf(r)
	switch {
	case err != nil:
		r.obstacle = err.Error()
	case len(f.Choose) > 0 && !f.submission.Budget.Spend(work):
		r.obstacle = "there is too much to check"
	default:
		f.paidFor[key] = true
	}
	return r
}

func (k *kind) runOf(made choice.Made) run {
	if obstacle := made.Obstacle(); obstacle != "" {
		return run{obstacle: obstacle}
	}
	choices := made.Or(k.Defaults())
	return run{choices: choices, source: made.Describe(choices)}
}

// workOf returns what it costs to work a run out, or why it is past a limit.
func (k *kind) workOf(r run) (int, error) {
	const costOfClosedForm = 20_000
	if k.closedForm(0) != nil {
		return costOfClosedForm, nil
	}
	table := k.Descent(r.choices, k.Accepted[0]).Build()
	return table.Work(), table.CheckSize()
}

// closedForm returns the cost as a quadratic, where the run can be worked without stepping through it.
func (k *kind) closedForm(convention int) *quadratic.Quadratic {
	return k.bowls.Get(convention, func() *quadratic.Quadratic {
		d := k.Descent(problems.Choices{}, k.Accepted[convention])
		if d.PerPoint() || d.InBatches() || !d.IsPlain() {
			return nil
		}
		bowl, _ := quadratic.New(d.Total(), d.Weights)
		return bowl
	})
}

func (k *kind) finalWeights(r run, convention int) []number.Number {
	return k.finals.Get(runKey{choice.Key(r.choices), convention}, func() []number.Number {
		d := k.Descent(r.choices, k.Accepted[convention])
		if bowl := k.closedForm(convention); bowl != nil {
			return bowl.After(d.Start, d.Eta, d.Steps)
		}
		return d.Build().Final()
	})
}

// predictions returns the key's, at each test input.
func (k *kind) predictions(r run, convention int) []number.Wide {
	return k.values.Get(runKey{choice.Key(r.choices), convention}, func() []number.Wide {
		return k.predictWith(k.finalWeights(r, convention))
	})
}

func (k *kind) predictWith(weights []number.Number) []number.Wide {
	values := make([]number.Wide, len(k.Tests))
	for i, test := range k.Tests {
		values[i] = k.Base.Predict(weights, test).Wide()
	}
	return values
}

// whyFree explains an answer that takes no work, because of the run that the student chose. Otherwise it is "".
func (k *kind) whyFree(r run, value written.Value) string {
	const advice = "so these predictions earn nothing. Choose a run that fits the data."
	if r.obstacle != "" || choice.Key(r.choices) == choice.Key(k.Defaults()) {
		return ""
	}
	var what string
	switch {
	case value.Kind == written.Overflow:
		what = "NaN and inf can be written without making the run"
	case k.isTrivial(r):
		what = "the model hardly moves from its start"
	default:
		return ""
	}
	steps := report.Count(r.choices.Steps, "iteration")
	return fmt.Sprintf("With α = %s and %s, %s, %s", r.choices.Eta.Exact(), steps, what, advice)
}

// isTrivial reports whether most of what the start predicts would pass for what the run does.
func (k *kind) isTrivial(r run) bool {
	return k.trivial.Get(choice.Key(r.choices), func() bool {
		after := k.predictions(r, 0)
		unmoved := 0
		for test, before := range k.predictWith(r.choices.Start) {
			if k.Least().Blur(k.tolerated(after[test])).Contains(before) {
				unmoved++
			}
		}
		return 2*unmoved > len(k.Tests)
	})
}

func (k *kind) tolerated(value number.Wide) number.Interval {
	return number.Point(value).Widen(value.Abs().Scale(k.Marking.Tolerance))
}
