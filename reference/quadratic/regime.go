package quadratic

import (
	"slices"

	"stepcheck/reference/number"
)

// boundaryDigits is how closely an irrational threshold must be met for η to count as on it.
const boundaryDigits = 25

// Motion is what descent does in one mode, or a set of such things.
type Motion uint8

// The motions, in order of growing η.
const (
	RunsAway   Motion = 1 << iota // r > 1
	Still                         // r = 1
	OneSided                      // 0 < r < 1
	Lands                         // r = 0
	Oscillates                    // −1 < r < 0
	Bounces                       // r = −1
	Diverges                      // r < −1

	Converges = OneSided | Lands | Oscillates
	AnyMotion = RunsAway | Still | Converges | Bounces | Diverges
)

// String says what the iterates do.
func (m Motion) String() string {
	return map[Motion]string{
		RunsAway: "runs away on one side", Still: "never moves", OneSided: "converges from one side",
		Lands: "lands on the minimum in one step", Oscillates: "oscillates and converges",
		Bounces: "oscillates for ever", Diverges: "oscillates and diverges",
	}[m]
}

// Ratio returns r = 1 − η·a.
func (m Mode) Ratio(eta number.Number) number.Number { return number.Int(1).Sub(eta.Mul(m.Curvature)) }

// Motion says what η does in this mode.
func (m Mode) Motion(eta number.Number) Motion {
	step := eta.Mul(m.Curvature)
	for boundary, on := range []Motion{Still, Lands, Bounces} {
		edge := number.Int(boundary)
		if step.Equal(edge) || !m.isShort(eta) && step.Agrees(edge, boundaryDigits) {
			return on
		}
		if step.Cmp(edge) < 0 {
			return on >> 1
		}
	}
	return Diverges
}

// isShort reports whether both the curvature and η are exact as they stand.
func (m Mode) isShort(eta number.Number) bool {
	exact, _ := number.Parse(m.Curvature.Text(boundaryDigits))
	return eta.IsExact() && exact.Equal(m.Curvature)
}

// Behaviour is the motion in each mode.
type Behaviour []Motion

// Behaviour says what η does in each mode.
func (q *Quadratic) Behaviour(eta number.Number) Behaviour {
	behaviour := make(Behaviour, len(q.Modes))
	for i, mode := range q.Modes {
		behaviour[i] = mode.Motion(eta)
	}
	return behaviour
}

// Overall is the motion of the whole run, which is that of its steepest mode.
func (b Behaviour) Overall() Motion {
	if len(b) == 0 {
		return Still
	}
	if overall := slices.Max(b); overall != Lands || slices.Min(b) == Lands {
		return overall
	}
	return OneSided
}

// Count returns how many modes have one of the motions.
func (b Behaviour) Count(motions Motion) int {
	count := 0
	for _, motion := range b {
		if motion&motions != 0 {
			count++
		}
	}
	return count
}

// Regime is a kind of run that students are asked to find a step size for.
type Regime string

// The regimes.
const (
	NoOscillation Regime = "one-sided"
	OneCoordinate Regime = "oscillation in one coordinate"
	Oscillatory   Regime = "oscillatory"
	Divergent     Regime = "divergent"
)

// Regimes lists the regimes that are asked about q.
func (q *Quadratic) Regimes() []Regime {
	if len(q.Weights) == 1 {
		return []Regime{NoOscillation, Oscillatory, Divergent}
	}
	return []Regime{NoOscillation, OneCoordinate, Oscillatory, Divergent}
}

// Shows reports whether b is an example of the regime. Oscillation in one coordinate is also oscillatory.
func (b Behaviour) Shows(regime Regime) bool {
	switch overall := b.Overall(); regime {
	case NoOscillation:
		return overall&(OneSided|Lands) != 0
	case OneCoordinate:
		return overall == Oscillates && b.Count(Oscillates) == 1
	case Oscillatory:
		return overall == Oscillates
	default:
		return overall == Diverges
	}
}

// Stretch is a range of η. An undefined end is unbounded.
type Stretch struct {
	From, To         number.Number
	WithFrom, WithTo bool
}

// Example returns a round η inside s.
func (s Stretch) Example() number.Number {
	switch {
	case s.From.Equal(s.To):
		return s.From
	case !s.From.IsDefined():
		return s.To.Sub(number.Fraction(1, 10))
	case !s.To.IsDefined():
		s.To = s.From.Mul(number.Fraction(3, 2)).Abs()
		if s.From.IsZero() {
			s.To = number.Int(1)
		}
	}
	middle := s.From.Add(s.To).Div(number.Int(2))
	for digits := 2; digits < boundaryDigits; digits++ {
		if round, _ := number.Parse(middle.Text(digits)); round.Cmp(s.From) > 0 && round.Cmp(s.To) < 0 {
			return round
		}
	}
	return middle
}

// Holds reports whether η is in s.
func (s Stretch) Holds(eta number.Number) bool {
	return (!s.From.IsDefined() || eta.Cmp(s.From) > 0 || s.WithFrom && eta.Equal(s.From)) &&
		(!s.To.IsDefined() || eta.Cmp(s.To) < 0 || s.WithTo && eta.Equal(s.To))
}

// String writes s as an inequality.
func (s Stretch) String() string {
	less := map[bool]string{false: " < ", true: " ≤ "}
	switch {
	case s.From.Equal(s.To):
		return "η = " + s.From.Exact()
	case !s.From.IsDefined():
		return "η" + less[s.WithTo] + s.To.Exact()
	case !s.To.IsDefined():
		return "η" + map[bool]string{false: " > ", true: " ≥ "}[s.WithFrom] + s.From.Exact()
	}
	return s.From.Exact() + less[s.WithFrom] + "η" + less[s.WithTo] + s.To.Exact()
}

// Thresholds lists, in order, each η at which some mode's motion changes.
func (q *Quadratic) Thresholds() []number.Number {
	thresholds := []number.Number{number.Int(0)}
	for _, mode := range q.Modes {
		thresholds = append(thresholds, number.Int(1).Div(mode.Curvature), number.Int(2).Div(mode.Curvature))
	}
	slices.SortFunc(thresholds, number.Number.Cmp)
	return slices.CompactFunc(thresholds, func(a, b number.Number) bool { return a.Agrees(b, boundaryDigits) })
}

// StableBelow is the η at which descent stops converging: 2 over the largest curvature.
func (q *Quadratic) StableBelow() number.Number {
	steepest := slices.MaxFunc(q.Modes, func(a, b Mode) int { return a.Curvature.Cmp(b.Curvature) })
	return number.Int(2).Div(steepest.Curvature)
}

// Pieces cuts the line of η at the thresholds and at the extra points, so that
// the behaviour is the same throughout each piece. Each cut is a piece of its own.
func (q *Quadratic) Pieces(extra ...number.Number) []Stretch {
	cuts := append(q.Thresholds(), slices.DeleteFunc(extra, func(n number.Number) bool { return !n.IsFinite() })...)
	slices.SortFunc(cuts, number.Number.Cmp)
	var pieces []Stretch
	var from number.Number
	for _, cut := range slices.CompactFunc(cuts, number.Number.Equal) {
		pieces = append(pieces, Stretch{From: from, To: cut}, Stretch{cut, cut, true, true})
		from = cut
	}
	return append(pieces, Stretch{From: from})
}

// Range returns every η that shows the regime, and false where none does.
func (q *Quadratic) Range(regime Regime) (whole Stretch, possible bool) {
	for _, piece := range q.Pieces() {
		if !q.Behaviour(piece.Example()).Shows(regime) {
			continue
		}
		if !possible {
			whole, possible = piece, true
		}
		whole.To, whole.WithTo = piece.To, piece.WithTo
	}
	return whole, possible
}
