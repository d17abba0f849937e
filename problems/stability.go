package problems

import (
	"fmt"
	"sync"

	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// stabilities keeps what is the costliest part of drawing a variant. Plain descent on a quadratic is as stable
// from any start, so many students share an answer. The zero value is ready, and safe for concurrent use.
type stabilities struct {
	mutex sync.Mutex
	known map[string]descent.Stability
}

func (s *stabilities) of(d descent.Descent) descent.Stability {
	const mostKept = 5000
	if !d.IsPlain() {
		return d.Stability()
	}
	anyStart := stepKey(d)
	ownStart := fmt.Sprint(anyStart, Tuple(d.Start), d.Steps)
	s.mutex.Lock()
	stability, isKnown := s.known[anyStart]
	if !isKnown {
		stability, isKnown = s.known[ownStart]
	}
	s.mutex.Unlock()
	if isKnown {
		return stability
	}
	stability = d.Stability()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.known == nil || len(s.known) >= mostKept {
		s.known = map[string]descent.Stability{}
	}
	if isQuadratic := stability.Growth > 0; isQuadratic {
		s.known[anyStart] = stability
	} else {
		s.known[ownStart] = stability
	}
	return stability
}

// stepKey gives all that a constant can change in a plain descent, apart from its start and length.
func stepKey(d descent.Descent) string {
	parts := []string{describePoints(d.Data)}
	for _, n := range []number.Number{d.Eta, d.StopBelow} {
		parts = append(parts, n.String())
	}
	for _, e := range []*expr.Expr{d.Objective, d.Model, d.Cost, d.Penalty} {
		if e != nil {
			parts = append(parts, e.String())
		}
	}
	return fmt.Sprintf("%q", parts)
}
