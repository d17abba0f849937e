package table

import (
	"stepcheck/grader/task"
	"stepcheck/problems"
	"stepcheck/reference"
)

const theTable task.Slot = "the table"

func (m *marker) Slots() []task.Requirement {
	var required []task.Requirement
	switch m.Cover {
	case problems.CoverRegimes:
		for _, regime := range regimesOfRuns {
			required = append(required, task.Requirement{Slot: regimeRun(regime)})
		}
	case problems.CoverCases:
		for i := range m.Cases {
			required = append(required, task.Requirement{Slot: m.caseRun(&m.Cases[i])})
		}
	case problems.CoverMomentum:
		required = []task.Requirement{{Slot: trackRun(true)}, {Slot: trackRun(false)}}
	default:
		required = []task.Requirement{{Slot: theTable}}
	}
	return required
}

var regimesOfRuns = []reference.Regime{reference.NoOscillation, reference.Oscillatory, reference.Divergent}

func regimeRun(regime reference.Regime) task.Slot { return task.Slot("a run that is " + regime) }

func (m *marker) caseRun(c *problems.Case) task.Slot { return task.Slot("a run on " + m.CaseTitle(c)) }

func trackRun(plain bool) task.Slot {
	if plain {
		return "plain descent"
	}
	return "descent with momentum"
}

// slot returns the share of the marks that a run counts towards, or "".
func (r *run) slot() task.Slot {
	switch m := r.marker; m.Cover {
	case problems.CoverRegimes:
		behaviour := r.bowl().From(r.reference.Table.Start).Behaviour(r.reference.Table.Eta)
		for _, regime := range regimesOfRuns {
			if behaviour.Shows(regime) {
				return regimeRun(regime)
			}
		}
		return ""
	case problems.CoverCases:
		return m.caseRun(r.choices.Or(m.Defaults()).Case)
	case problems.CoverMomentum:
		return trackRun(r.plain)
	default:
		return theTable
	}
}

// bowl returns the run's function as a quadratic, or nil.
func (r *run) bowl() *reference.Quadratic {
	t := r.reference.Table
	bowl, _ := reference.NewQuadratic(t.Total(), t.Weights)
	return bowl
}
