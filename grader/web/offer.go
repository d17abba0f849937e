package web

import (
	"cmp"
	"slices"
	"sync"

	"stepcheck/grader"
	"stepcheck/problems"
)

// offerID names a set, as "lab" does, or one of its problems, as "lab/momentum" does.
type offerID string

// offer is a problem or a set that can be picked. A student has one draft for each.
type offer struct {
	*problems.Set
	id     offerID
	grader *grader.Grader
	// within is the set that a problem is in. It is nil for a set.
	within *offer
	// counts lists the other offers whose drafts are marked with this one's:
	// a set's problems, or a table that is followed.
	counts []*offer
	// form is nil for a set.
	form func() (*form, error)
}

func offersOf(sets []*problems.Set, reveal bool) map[offerID]*offer {
	offers := map[offerID]*offer{}
	add := func(id offerID, set *problems.Set) *offer {
		offers[id] = &offer{Set: set, id: id, grader: grader.New(set, grader.Options{Reveal: reveal})}
		return offers[id]
	}
	for _, set := range sets {
		whole := add(offerID(set.ID), set)
		for _, p := range set.Problems {
			part := add(whole.id+"/"+offerID(p.ID), alone(p, set.Options))
			part.within = whole
			part.form = sync.OnceValues(func() (*form, error) { return formOf(part.Set) })
			whole.counts = append(whole.counts, part)
		}
		for _, part := range whole.counts {
			if followed := whole.part(part.Problems[0].Follows); followed != nil {
				part.counts = []*offer{followed}
			}
		}
	}
	return offers
}

// alone returns one problem as a set, with those of the server's options that it takes, for its template to record.
func alone(p *problems.Problem, options problems.Options) *problems.Set {
	set := problems.Alone(p)
	takes := func(one problems.Options) bool {
		_, err := set.With(one)
		return err == nil
	}
	if !takes(problems.Options{Convention: options.Convention}) {
		options.Convention = ""
	}
	options.Settings = slices.DeleteFunc(slices.Clone(options.Settings), func(setting string) bool {
		return !takes(problems.Options{Settings: []string{setting}})
	})
	set.Options = options
	return set
}

// whole returns the set that an offer is, or is in.
func (o *offer) whole() *offer { return cmp.Or(o.within, o) }

// part returns the offer of one of a set's problems, or nil.
func (o *offer) part(id problems.ID) *offer {
	for _, part := range o.counts {
		if part.ID == id {
			return part
		}
	}
	return nil
}

// counted returns the offer that has an id, if its draft is marked with this one's. It is nil otherwise.
func (o *offer) counted(id offerID) *offer {
	if id == o.id || id == "" {
		return o
	}
	for _, other := range o.counts {
		if other.id == id {
			return other
		}
	}
	return nil
}

// offerOf finds a problem in any set, looking first in the one that the student is in. It is nil if there is none.
func (s *Server) offerOf(id problems.ID, near *offer) *offer {
	found := near.whole().part(id)
	for _, set := range s.sets {
		if found == nil {
			found = s.offers[offerID(set.ID)].part(id)
		}
	}
	return found
}
