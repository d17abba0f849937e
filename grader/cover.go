package grader

import (
	"stepcheck/problems"
	"stepcheck/reference"
)

const theTable slot = "the table"

func (m *marker) requiredRuns() []requirement {
	var required []requirement
	switch m.Cover {
	case problems.CoverRegimes:
		for _, regime := range regimesOfRuns {
			required = append(required, requirement{slot: regimeRun(regime)})
		}
	case problems.CoverCases:
		for i := range m.Cases {
			required = append(required, requirement{slot: m.caseRun(&m.Cases[i])})
		}
	case problems.CoverMomentum:
		required = []requirement{{slot: trackRun(true)}, {slot: trackRun(false)}}
	default:
		required = []requirement{{slot: theTable}}
	}
	return required
}

var regimesOfRuns = []reference.Regime{reference.NoOscillation, reference.Oscillatory, reference.Divergent}

func regimeRun(regime reference.Regime) slot { return slot("a run that is " + regime) }

func (m *marker) caseRun(c *problems.Case) slot { return slot("a run on " + m.CaseTitle(c)) }

func trackRun(plain bool) slot {
	if plain {
		return "plain descent"
	}
	return "descent with momentum"
}

// slot returns the share of the marks that a run counts towards, or "".
func (r *run) slot() slot {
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
