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

	// overall and byCoordinate hold the motions that the words allow.
	overall      quadratic.Motion
	byCoordinate map[int]quadratic.Motion
	// oneOscillates and allOscillate are set where the words say how many coordinates do.
	oneOscillates bool
	allOscillate  bool
}

const (
	sameSide   = quadratic.OneSided | quadratic.Lands
	sideToSide = quadratic.Oscillates | quadratic.Bounces | quadratic.Diverges
	growing    = quadratic.Diverges | quadratic.RunsAway
	inNoRegime = quadratic.Bounces | quadratic.Still | quadratic.RunsAway
)

// isAmong reports whether there are some motions, and all of them are in a set.
func isAmong(motions, set quadratic.Motion) bool { return motions != 0 && motions&^set == 0 }

// motionsOfIdeas has the motions of which each idea is true.
var motionsOfIdeas = map[idea]quadratic.Motion{
	converges:   quadratic.Converges,
	diverges:    growing,
	oscillates:  sideToSide,
	oneSided:    sameSide | quadratic.RunsAway,
	neverMoves:  quadratic.Still,
	oneStep:     quadratic.Lands,
	regimeOne:   sameSide,
	regimeTwo:   quadratic.Oscillates,
	regimeThree: quadratic.Diverges,
}

// motions returns those of which the whole statement is true. Alone, "one-sided"
// and "oscillatory" are the names of regimes, and so say that the run converges.
func (s statement) motions() quadratic.Motion {
	if s.says.has(away) {
		s.says |= diverges
	}
	allowed := quadratic.AnyMotion
	for idea, motions := range motionsOfIdeas {
		if s.says.has(idea) {
			allowed &= motions
		}
		if s.denies.has(idea) {
			allowed &^= motions
		}
	}
	saysHowItEnds := (s.says | s.denies).has(converges | diverges)
	mayNameRegime := allowed != quadratic.AnyMotion && allowed&quadratic.Converges != 0
	switch {
	case s.says.has(forEver) && !s.says.has(diverges|converges|neverMoves):
		return allowed & quadratic.Bounces
	case mayNameRegime && !saysHowItEnds:
		return allowed & quadratic.Converges
	}
	return allowed
}

// ReadRegime returns false where the words are not understood.
func ReadRegime(text string, coordinates []expr.Name) (Regime, bool) {
	clauses, isUnderstood := readClauses(text, coordinates)
	r := Regime{byCoordinate: map[int]quadratic.Motion{}}
	var ofTheRun, previous statement
	var mentioned idea
	for _, c := range clauses {
		mentioned |= c.says
		if c.isOnly(0) { // "oscillates in w1 and w2"
			c.statement = previous
		}
		previous = c.statement
		for _, k := range c.coordinates {
			r.byCoordinate[k] = c.motions()
		}
		if c.coordinates == nil {
			ofTheRun.add(c.statement)
		}
	}
	if ofTheRun.isOnly(oneCoordinate) { // the regime's short name
		ofTheRun.says |= oscillates
		mentioned |= oscillates
	}
	r.overall = ofTheRun.motions()
	saysNothing := r.overall == quadratic.AnyMotion && !r.namesCoordinates()
	if !isUnderstood || saysNothing {
		return r, false
	}
	r.completeCoordinates(ofTheRun.says)
	r.name(mentioned, len(coordinates))
	return r, true
}

// completeCoordinates reads what is said of each coordinate in the light of what is said of the run.
func (r *Regime) completeCoordinates(ofTheRun idea) {
	for k, allowed := range r.byCoordinate {
		switch {
		case allowed == quadratic.AnyMotion: // "w1 only", with the verb elsewhere or left out
			r.byCoordinate[k] = statement{says: ofTheRun | oscillates}.motions()
		case allowed == quadratic.Oscillates && ofTheRun.has(diverges):
			r.byCoordinate[k] = sideToSide
		}
	}
}

// name works out which regime the words single out.
func (r *Regime) name(mentioned idea, dimensions int) {
	oscillating := r.coordinatesAmong(quadratic.Oscillates)
	saysOne := mentioned.has(oneCoordinate) || oscillating == 1
	oscillatesInOne := dimensions > 1 && mentioned.has(oscillates) && saysOne
	runDiverges := isAmong(r.overall, growing) && r.overall != quadratic.RunsAway
	switch {
	case runDiverges || r.coordinatesAmong(growing) > 0:
		r.Names = quadratic.Divergent
	case oscillatesInOne && r.overall&quadratic.Oscillates != 0:
		r.Names = quadratic.OneCoordinate
		r.overall = quadratic.Oscillates
		r.oneOscillates = mentioned.has(oneCoordinate | only)
	case oscillating > 1 || r.overall == quadratic.Oscillates:
		r.Names = quadratic.Oscillatory
		r.allOscillate = mentioned.has(allCoordinates)
	case isAmong(r.overall, sameSide) || dimensions > 0 && r.coordinatesAmong(sameSide) == dimensions:
		r.Names = quadratic.NoOscillation
	default:
		r.Vague = r.overall&^inNoRegime != 0
	}
}

// coordinatesAmong counts those that are said to have one of some motions.
func (r *Regime) coordinatesAmong(set quadratic.Motion) int {
	count := 0
	for _, allowed := range r.byCoordinate {
		if isAmong(allowed, set) {
			count++
		}
	}
	return count
}

// isTrueOf reports whether every part of the claim holds for a step size's behaviour in q.
func (r *Regime) isTrueOf(q *quadratic.Quadratic, b quadratic.Behaviour) bool {
	for k, allowed := range r.byCoordinate {
		if allowed&motionOf(q, b, k) == 0 {
			return false
		}
	}
	switch oscillating := b.Count(quadratic.Oscillates); {
	case r.oneOscillates && oscillating != 1:
		return false
	case r.allOscillate && oscillating != len(q.Weights):
		return false
	}
	return r.overall&b.Overall() != 0
}

// motionOf returns what may be said of a coordinate. One that starts at its optimum has no mode, and stays there.
func motionOf(q *quadratic.Quadratic, b quadratic.Behaviour, coordinate int) quadratic.Motion {
	at := slices.IndexFunc(q.Modes, func(m quadratic.Mode) bool { return m.Name == string(q.Weights[coordinate]) })
	if at < 0 {
		return quadratic.Still | sameSide
	}
	return b[at]
}

func (r *Regime) namesCoordinates() bool { return len(r.byCoordinate) > 0 }
