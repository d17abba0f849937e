package claim

import (
	"slices"

	"stepcheck/reference/expr"
	"stepcheck/reference/quadratic"
)

// Regime is what a student says that descent does.
type Regime struct {
	// Names is the regime that the words single out, if they do.
	Names quadratic.Regime
	// Vague is set where they are true of several, as "converges" is.
	Vague bool

	overall      quadratic.Motion
	byCoordinate map[int]quadratic.Motion
	oneAlone     bool // exactly one coordinate oscillates
	all          bool
}

// RegimeWords lists accepted ways to name each regime, for feedback and drop-downs.
func RegimeWords(dimensions int) []string {
	if dimensions == 1 {
		return []string{"one-sided", "oscillates and converges", "oscillates and diverges", "oscillates for ever"}
	}
	return []string{"no oscillation", "oscillation in one coordinate", "oscillatory", "divergent"}
}

// WordsFor returns the usual name of a regime.
func WordsFor(regime quadratic.Regime, dimensions int) string {
	order := []quadratic.Regime{quadratic.NoOscillation, quadratic.OneCoordinate, quadratic.Oscillatory, quadratic.Divergent}
	if dimensions == 1 && regime == quadratic.OneCoordinate {
		return string(regime)
	} else if dimensions == 1 {
		order = slices.Delete(order, 1, 2)
	}
	return RegimeWords(dimensions)[slices.Index(order, regime)]
}

const (
	sameSide   = quadratic.OneSided | quadratic.Lands
	sideToSide = quadratic.Oscillates | quadratic.Bounces | quadratic.Diverges
	growing    = quadratic.Diverges | quadratic.RunsAway
)

// motions returns the motions of which all the ideas are true. Alone, "one-sided"
// and "oscillatory" are the names of regimes, and so say that the run converges.
func motions(says, denies idea) quadratic.Motion {
	if says&away != 0 {
		says |= diverges
	}
	allowed := quadratic.AnyMotion
	for _, rule := range []struct {
		idea    idea
		motions quadratic.Motion
	}{
		{converges, quadratic.Converges}, {diverges, growing}, {oscillates, sideToSide}, {oneSided, sameSide | quadratic.RunsAway},
		{neverMoves, quadratic.Still}, {oneStep, quadratic.Lands},
		{regimeOne, sameSide}, {regimeTwo, quadratic.Oscillates}, {regimeThree, quadratic.Diverges},
	} {
		if says&rule.idea != 0 {
			allowed &= rule.motions
		}
		if denies&rule.idea != 0 {
			allowed &^= rule.motions
		}
	}
	switch {
	case says&forEver != 0 && says&(diverges|converges|neverMoves) == 0:
		allowed &= quadratic.Bounces
	case (says|denies)&(converges|diverges) == 0 && allowed&quadratic.Converges != 0 && allowed != quadratic.AnyMotion:
		allowed &= quadratic.Converges
	}
	return allowed
}

// ReadRegime returns false where the words are not understood.
func ReadRegime(text string, coordinates []expr.Name) (Regime, bool) {
	clauses, ok := readClauses(text, coordinates)
	r := Regime{byCoordinate: map[int]quadratic.Motion{}}
	var says, denies, everything idea
	var previous clause
	for _, c := range clauses {
		everything |= c.says
		if c.says&^only == 0 && c.denies == 0 { // "oscillates in w1 and w2"
			c.says, c.denies = previous.says, previous.denies
		}
		for _, k := range c.coordinates {
			r.byCoordinate[k] = motions(c.says, c.denies)
		}
		if previous = c; c.coordinates == nil {
			says, denies = says|c.says, denies|c.denies
		}
	}
	if says&^only == oneCoordinate && denies == 0 { // the regime's short name
		says, everything = says|oscillates, everything|oscillates
	}
	r.overall = motions(says, denies)
	if !ok || r.overall == quadratic.AnyMotion && len(r.byCoordinate) == 0 {
		return r, false
	}
	for k, allowed := range r.byCoordinate {
		if allowed == quadratic.AnyMotion { // "w1 only", with the verb elsewhere or left out
			r.byCoordinate[k] = motions(says|oscillates, 0)
		} else if allowed == quadratic.Oscillates && says&diverges != 0 {
			r.byCoordinate[k] = sideToSide
		}
	}
	r.name(everything, len(coordinates))
	return r, true
}

func (r *Regime) name(says idea, dimensions int) {
	oscillating, steady, diverging := 0, 0, 0
	for _, allowed := range r.byCoordinate {
		switch {
		case allowed == quadratic.Oscillates:
			oscillating++
		case allowed&^sameSide == 0:
			steady++
		case allowed&^growing == 0:
			diverging++
		}
	}
	inOne := dimensions > 1 && says&oscillates != 0 && (says&oneCoordinate != 0 || oscillating == 1)
	switch {
	case diverging > 0 || r.overall&quadratic.Diverges != 0 && r.overall&^growing == 0:
		r.Names = quadratic.Divergent
	case inOne && r.overall&quadratic.Oscillates != 0:
		r.Names, r.overall = quadratic.OneCoordinate, quadratic.Oscillates
		r.oneAlone = says&(oneCoordinate|only) != 0
	case oscillating > 1 || r.overall == quadratic.Oscillates:
		r.Names, r.all = quadratic.Oscillatory, says&allCoordinates != 0
	case steady == dimensions || r.overall != 0 && r.overall&^sameSide == 0:
		r.Names = quadratic.NoOscillation
	default:
		const otherRows = quadratic.Bounces | quadratic.Still | quadratic.RunsAway
		r.Vague = r.overall&^otherRows != 0
	}
}

// IsTrueOf reports whether every part of the claim holds for a step size's behaviour in q.
func (r Regime) IsTrueOf(q *quadratic.Quadratic, b quadratic.Behaviour) bool {
	for k, allowed := range r.byCoordinate {
		motion := quadratic.Still // a coordinate that starts at its optimum
		if at := slices.IndexFunc(q.Modes, func(m quadratic.Mode) bool { return m.Name == string(q.Weights[k]) }); at >= 0 {
			motion = b[at]
		} else if allowed&sameSide != 0 {
			continue
		}
		if allowed&motion == 0 {
			return false
		}
	}
	count := b.Count(quadratic.Oscillates)
	return r.overall&b.Overall() != 0 && (!r.oneAlone || count == 1) && (!r.all || count == len(q.Weights))
}

// NamesCoordinates reports whether the claim is about particular weights.
func (r Regime) NamesCoordinates() bool { return len(r.byCoordinate) > 0 }
