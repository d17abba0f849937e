package locate

import "slices"

// LookHarder looks for work that leaves the key at once. It should be called when every problem has been
// searched for, since it is slow, and looks only at what none of them has explained.
func (s *Search) LookHarder() {
	if !s.isAnswered() {
		s.readUnanchored()
	}
	if !slices.ContainsFunc(slices.Concat(s.anchored, s.doubtful), isComplete) {
		s.readLeftovers()
	}
	s.readLoosely()
}

func isComplete(r *Reading) bool { return r.Complete }

// isAnswered reports whether a whole run of fixed length is found, so that nothing doubtful could count instead.
func (s *Search) isAnswered() bool {
	isWholeRun := func(r *Reading) bool { return r.Complete && !r.Model.AnyLength && r.isSound }
	return slices.ContainsFunc(s.anchored, isWholeRun)
}

// mostUnanchored bounds the frames that are searched without an anchor.
const mostUnanchored = 60

// readUnanchored reads the tables that leave the key at once: by position, by known mistakes, or by headers alone.
func (s *Search) readUnanchored() {
	labelledFirst := func(a, b pending) int { return oneIf(b.labelled != nil) - oneIf(a.labelled != nil) }
	slices.SortStableFunc(s.unanchored, labelledFirst)
	tried := 0
	for _, p := range s.unanchored {
		if tried == mostUnanchored || p.Frame.isUsedUp(s.isUnexplained) {
			continue
		}
		tried++
		s.readRunsIn(p)
	}
}

// readRunsIn reads one frame. Where a run may have any length, another may stand beside it.
func (s *Search) readRunsIn(p pending) {
	for r := s.readHard(p); r != nil; r = s.readHard(p) {
		if !r.Anchored {
			s.doubtful = append(s.doubtful, r)
			s.use(r)
			return
		}
		mayHaveAnother := r.Model.AnyLength && r.isSettled() && len(s.anchored) < mostRuns
		s.keep(r)
		if !mayHaveAnother {
			return
		}
		p.labelled = nil
	}
}

func (s *Search) readHard(p pending) *Reading {
	var patchy *Reading
	for _, guess := range []func(func(*Cell) bool) *draft{p.guessByPosition, p.guessByMistake} {
		if d := guess(s.isUnexplained); d != nil && d.isAnchored() && (p.labelled == nil || d.overrules(p.labelled)) {
			switch r := d.complete(s.isUnexplained); {
			case r == nil || !r.Anchored && !r.Mistaken:
			case r.Anchored && r.isPatchy:
				patchy = r
			default:
				return r
			}
		}
	}
	if patchy != nil || p.labelled == nil {
		return patchy
	}
	if _, labelled := p.guess(s.isUnexplained); labelled != nil {
		return labelled.complete(s.isUnexplained)
	}
	return nil
}

// readLeftovers looks for blocks that follow a known mistake.
func (s *Search) readLeftovers() {
	if len(s.anchored) == 0 && s.hasFreeWork(s.isUnexplained) {
		s.readStrides(true)
	}
}

// readLoosely looks for cells on no stride. In a run of a step or two, any stride may be chance, so this is its rival.
func (s *Search) readLoosely() {
	isSure := func(r *Reading) bool {
		isSettledTable := r.Frame != nil && r.Frame.isTable && r.isSettled()
		return r.Complete && (r.Model.LastRow() > looseWorkingRows || isSettledTable)
	}
	if slices.ContainsFunc(slices.Concat(s.anchored, s.doubtful), isSure) {
		return
	}
	for _, m := range slices.Concat(s.models()...) {
		if len(s.anchored) > 0 && m.LastRow() > looseWorkingRows {
			return
		}
		copy(s.used, s.explained)
		for _, own := range s.anchored {
			for _, cell := range own.Work() {
				s.used.set(cell, false)
			}
		}
		if !s.hasFreeWork(s.isUnused) {
			return
		}
		if r := s.looseReading(m); r != nil {
			s.keep(r)
			return
		}
	}
}
