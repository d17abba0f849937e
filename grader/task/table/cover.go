package table

import (
	"fmt"

	"stepcheck/grader/task"
	"stepcheck/problems"
	"stepcheck/reference/descent"
	"stepcheck/reference/quadratic"
)

const theTable task.Slot = "the table"

func (k *kind) Slots() []task.Requirement {
	var required []task.Requirement
	switch k.Cover {
	case problems.CoverRegimes:
		for _, regime := range regimesOfRuns {
			required = append(required, task.Requirement{Slot: regimeRun(regime)})
		}
	case problems.CoverCases:
		for i := range k.Cases {
			required = append(required, task.Requirement{Slot: k.caseRun(&k.Cases[i])})
		}
	case problems.CoverMomentum:
		required = []task.Requirement{{Slot: trackRun(problems.Plain)}, {Slot: trackRun(problems.WithMomentum)}}
	default:
		required = []task.Requirement{{Slot: theTable}}
	}
	return required
}

var regimesOfRuns = []quadratic.Regime{quadratic.NoOscillation, quadratic.Oscillatory, quadratic.Divergent}

func regimeRun(regime quadratic.Regime) task.Slot { return task.Slot("a run that is " + regime) }

func (k *kind) caseRun(c *problems.Case) task.Slot { return task.Slot("a run on " + k.CaseTitle(c)) }

func trackRun(track problems.Track) task.Slot { return task.Slot(track.Title()) }

// slot returns the share of the marks that a run counts towards, or else says why there is none.
func (r *run) slot() (in task.Slot, whyNot string) {
	switch r.Cover {
	case problems.CoverRegimes:
		d := r.Descent(r.form.Choices, r.Accepted[0])
		behaviour := bowlOf(d).From(d.Start).Behaviour(d.Eta)
		for _, regime := range regimesOfRuns {
			if behaviour.Shows(regime) {
				return regimeRun(regime), ""
			}
		}
		return "", fmt.Sprintf("%s, which is none of the regimes asked for", bowlOf(d).Behaviour(d.Eta).Overall())
	case problems.CoverCases:
		return r.caseRun(r.form.Or(r.Defaults()).Case), ""
	case problems.CoverMomentum:
		return trackRun(r.form.Track), ""
	default:
		return theTable, ""
	}
}

func (j *judgement) descent() descent.Descent { return j.run.Descent(j.form.Choices, j.convention()) }

// bowlOf returns a descent's function as a quadratic, or nil.
func bowlOf(d descent.Descent) *quadratic.Quadratic {
	bowl, _ := quadratic.New(d.Total(), d.Weights)
	return bowl
}
