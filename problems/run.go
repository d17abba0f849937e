package problems

import (
	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Track tells apart the runs of a comparison. It is empty where there is none.
type Track string

// The tracks.
const (
	Plain        Track = "plain"
	WithMomentum Track = "momentum"
)

// Title names the run in a sentence.
func (t Track) Title() string {
	return map[Track]string{Plain: "plain descent", WithMomentum: "descent with momentum"}[t]
}

// Tracks lists the runs that stand side by side for one set of choices.
func (p *Problem) Tracks() []Track {
	if p.Cover == CoverMomentum {
		return []Track{Plain, WithMomentum}
	}
	return []Track{""}
}

// Recurrence returns the run for some choices under a convention, as a key shows it.
func (p *Problem) Recurrence(choices Choices, convention Convention) *reference.Recurrence {
	return p.recurrence(choices, convention, p.Required.inDetail)
}

// InDetail is Recurrence with all the working that people may show.
func (p *Problem) InDetail(choices Choices, convention Convention) *reference.Recurrence {
	return p.recurrence(choices, convention, true)
}

func (p *Problem) recurrence(choices Choices, convention Convention, inDetail bool) *reference.Recurrence {
	var r *reference.Recurrence
	switch d := p.Descent(choices, convention); {
	case p.Iteration != nil:
		it := *p.Iteration
		it.Start = d.Start
		it.Steps = d.Steps
		r = it.Build()
	case inDetail:
		r = d.BuildInDetail()
	default:
		r = d.Build()
	}
	p.Required.applyTo(r)
	r.PutFirst(p.Mistakes)
	return r
}

// Table returns the run under the first accepted convention.
func (p *Problem) Table(choices Choices) *reference.Recurrence {
	return p.Recurrence(choices, p.Conventions()[0])
}

// Parameter is the name by which formulas refer to a choice that is one number.
func (c Choice) Parameter() expr.Name {
	return map[Choice]expr.Name{ChooseEta: descent.Eta, ChooseBeta: descent.Beta}[c]
}

// With returns c with another value for a choice that is one number.
func (c Choices) With(choice Choice, value number.Number) Choices {
	if choice == ChooseBeta {
		c.Beta = value
	} else {
		c.Eta = value
	}
	return c
}
