package locate

import (
	"cmp"
	"iter"
	"slices"

	"stepcheck/reference"
)

// Trial is a frame with the models that it could be work on, the likeliest first.
type Trial struct {
	Frame  *Frame
	Models []*Model
}

// Problem is what a search needs to know of an exercise. Its models can depend on what a student states near the work.
type Problem interface {
	// Trials parts a table into the runs that it may hold, each with its models.
	Trials(table *Frame) []Trial
	// ModelsOn returns the models of work on a sheet that is laid out in any other way.
	ModelsOn(sheet Sheet) []*Model
}

// Search looks for one problem's runs.
type Search struct {
	*Index
	problem Problem
	// used holds the cells of all readings so far, and settled those of the ones that are anchored and complete.
	used, settled cellSet
	// open holds those of the used ones that only a patchy reading has.
	open cellSet
	// doubtful holds the readings that rest on headers, or on a known mistake.
	anchored, doubtful []*Reading
	// unanchored holds the frames that the numbers have not accounted for, with the likeliest guess at each.
	unanchored []pending
}

type pending struct {
	Trial
	labelled *draft
}

// mostRuns bounds the runs of one problem in one submission.
const mostRuns = 400

// Search finds the runs that the key, or a header, leads to and that the numbers then bear out.
func (ix *Index) Search(problem Problem) *Search {
	s := &Search{Index: ix, problem: problem, used: ix.newSet(), settled: ix.newSet(), open: ix.newSet()}
	for _, table := range ix.Tables() {
		if !table.isUsedUp(s.isUnused) {
			s.readTable(table)
		}
	}
	for _, r := range s.anchored {
		s.use(r)
	}
	s.readStrides(false)
	return s
}

func (s *Search) isUnused(c *Cell) bool { return !s.used.has(c) }

func (s *Search) isUnsettled(c *Cell) bool { return !s.settled.has(c) }

func (s *Search) isUnexplained(c *Cell) bool {
	return (!s.used.has(c) || s.open.has(c)) && !s.explained.has(c)
}

func (s *Search) use(r *Reading) {
	isSettled := r.isSettled()
	for _, cell := range append(r.Work(), r.Surplus...) {
		if r.isPatchy && !s.used.has(cell) {
			s.open.set(cell, true)
		} else if !r.isPatchy {
			s.open.set(cell, false)
		}
		s.used.set(cell, true)
		if isSettled {
			s.settled.set(cell, true)
		}
	}
	// A bare column from any start may be part of a run on a larger problem.
	mayBeAPart := r.Model.AnyStart && !r.HasOwnNames
	if r.Anchored && r.Complete && !r.isPatchy && !mayBeAPart {
		for _, f := range r.Finds {
			s.explained.set(f.Cell, true)
		}
		for _, cell := range r.Surplus {
			s.explained.set(cell, true)
		}
	}
}

// isUsedUp reports whether a frame's first lines have no number left that could be work.
func (f *Frame) isUsedUp(isFree func(*Cell) bool) bool {
	hasFree, hasTaken := false, false
	for i, field := range f.fields {
		hasWork, isTaken, onlyCounts := false, false, true
		for _, origin := range f.origins[:min(len(f.origins), headLines)] {
			if cell := f.cell(origin, i); field.isCore && cell.isNumber() {
				hasWork = true
				isTaken = isTaken || !isFree(cell)
				_, isCount := count(cell)
				onlyCounts = onlyCounts && isCount
			}
		}
		if hasWork && !isTaken && !onlyCounts {
			return false
		}
		hasFree = hasFree || hasWork && !isTaken
		hasTaken = hasTaken || isTaken
	}
	// Whole numbers that are left beside a run are its counts and its data.
	return hasTaken || !hasFree
}

// hasFreeWork reports whether enough numbers are left to be worth looking through. Whole numbers seldom are work.
func (s *Search) hasFreeWork(isFree func(*Cell) bool) bool {
	free := 0
	for i := 0; i < len(s.cells) && free < 2; i++ {
		cell := &s.cells[i]
		free += oneIf(cell.IsNumber() && (cell.LastPlace < 0 || cell.Figures > 2) && isFree(cell))
	}
	return free > 1
}

// readTable reads each run in a table: side by side, and one under another.
func (s *Search) readTable(table *Frame) {
	for _, trial := range s.problem.Trials(table) {
		for len(s.anchored) < mostRuns {
			best, labelled := trial.guess(s.isUnused)
			var r *Reading
			if best != nil && best.isWorthFollowing(best == labelled) {
				r = best.with(best.leading).withWorking(best).complete(s.isUnused)
			}
			if r == nil || !r.Anchored && !r.isSettled() {
				s.unanchored = append(s.unanchored, pending{trial, labelled})
				break
			}
			if r.isPatchy {
				s.anchored = append(s.anchored, r) // with its cells left open to the other frames
				break
			}
			s.keep(r)
			if rest := trial.Frame.after(r); rest != nil {
				s.readTable(rest)
			}
			if trial.Frame.isUsedUp(s.isUnused) {
				break
			}
		}
	}
}

// isWorthFollowing leaves a single line for later, since it is more often part of a block, or a run seen from the side.
func (d *draft) isWorthFollowing(isLabelled bool) bool {
	if len(d.origins) == 1 && d.model.lastRow() > 1 {
		return false
	}
	return d.evidence().bits >= d.index.chance() || isLabelled && d.isSound()
}

func (d *draft) withWorking(from *draft) *draft {
	d.others = slices.Clone(from.others)
	return d
}

// after returns the lines of a table that come after a reading, where another run could begin.
func (f *Frame) after(r *Reading) *Frame {
	origins := r.Parts[0].Origins
	next := slices.IndexFunc(f.origins, func(origin Place) bool { return origin.compare(origins[len(origins)-1]) > 0 })
	if next < 1 || next == len(f.origins)-1 || r.Beyond {
		return nil
	}
	return f.from(f.origins[next:])
}

func (s *Search) keep(r *Reading) {
	s.anchored = append(s.anchored, r)
	s.use(r)
}

// guess returns the best guess at a frame's state, and the best of those that its headers suggest.
func (t Trial) guess(isFree func(*Cell) bool) (best, labelled *draft) {
	var drafts []*draft
	for d := range t.drafts(isFree) {
		drafts = append(drafts, d)
		if !d.isTable {
			continue
		}
		for _, guess := range d.guessesByLabel() {
			tried := d.tried(guess)
			if tried.isUnlikelyByPass() {
				continue
			}
			if labelled = better(labelled, tried); labelled.isFlawless() {
				return labelled, labelled
			}
		}
		if labelled != nil && labelled.hasOnlySlips() {
			return labelled, labelled
		}
	}
	for _, d := range drafts {
		for _, guess := range d.guessesByKey() {
			best = better(best, d.tried(guess))
		}
		if best != nil && best.isFlawless() {
			break
		}
	}
	if best != nil && best.evidence().bits >= margin {
		best = best.mended()
	}
	if labelled != nil && !best.overrules(labelled) {
		best = labelled
	}
	return best, labelled
}

// overrules reports whether the numbers are clear enough to go against the headers.
func (d *draft) overrules(labelled *draft) bool {
	return d != nil && d.isAnchored() && d.bits() > labelled.bits()+margin
}

// drafts yields an empty draft of the frame for each model, at each pace.
func (t Trial) drafts(isFree func(*Cell) bool) iter.Seq[*draft] {
	return func(yield func(*draft) bool) {
		g := t.Frame.grain(t.Models[0].least)
		for _, m := range t.Models {
			for _, p := range t.Frame.paces(m) {
				if !yield(newDraft(t.Frame, m, p, g, isFree)) {
					return
				}
			}
		}
	}
}

// isFlawless reports whether nothing could be gained by trying further guesses.
func (d *draft) isFlawless() bool { return d.isBeyondDoubt() && d.evidence().misses == 0 }

// hasOnlySlips reports whether a guess by the problem's own names leaves so little unexplained that no other could win.
func (d *draft) hasOnlySlips() bool {
	const fitsPerMiss = 4
	evidence := d.evidence()
	return d.isBeyondDoubt() && d.hasOwnNames() && d.isSound() && evidence.fits >= fitsPerMiss*evidence.misses
}

func (d *draft) isBeyondDoubt() bool {
	isOdd := func(l lane) bool { return l.multiple != 1 || l.misses > 0 && d.model.kind(l.column) == reference.Given }
	isWhole := len(d.leading) == len(d.model.state) && !d.missesStart
	return isWhole && !slices.ContainsFunc(d.others, isOdd) && d.evidence().bits >= d.index.chance()+4*margin
}

// readStrides finds runs in blocks and on sheets of their own, and adds to each run the working that is laid out so.
func (s *Search) readStrides(withMistakes bool) {
	for _, r := range s.anchored {
		if !withMistakes && !r.isSparse && (r.Complete || r.lacksItsEnd()) && s.hasFreeWork(s.isUnused) {
			s.addWorking(r)
		}
	}
	for _, models := range s.models() {
		groups := [][]*Model{models}
		if withMistakes {
			groups = slices.Collect(slices.Chunk(models[0].mistaken(), 1))
		}
		for _, group := range groups {
			for len(s.anchored) < mostRuns && s.hasFreeWork(s.isUnsettled) && s.readBestStride(group) {
			}
		}
	}
}

// models lists those of every sheet that have a key to look for. Sheets that have the same come once.
func (s *Search) models() [][]*Model {
	var all [][]*Model
	for _, sheet := range s.Sheets {
		models := slices.DeleteFunc(s.problem.ModelsOn(sheet), func(m *Model) bool { return m.AnyStart })
		if len(models) > 0 && !slices.ContainsFunc(all, func(other []*Model) bool { return slices.Equal(other, models) }) {
			all = append(all, models)
		}
	}
	return all
}

// readBestStride reports whether it has found a whole run, so that there could be another.
func (s *Search) readBestStride(models []*Model) bool {
	isRight := models[0] == models[0].right
	isFree := s.isUnsettled
	if !isRight {
		isFree = s.isUnexplained
	}
	b := s.newBallot(isFree)
	for _, m := range models {
		b.seek(m, m.key(), m.state)
		if isRight {
			b.seek(m, m.key(), m.OfKind(reference.Working, reference.Memory))
		}
	}
	var best *Reading
	for _, f := range b.frames(models[0]) {
		if isTable := f.stride == f.axis.step(1) && f.axis != throughSheets; isTable && s.used.has(s.at(f.origins[1])) {
			continue
		}
		trial := Trial{f, models}
		d, _ := trial.guess(isFree)
		if isRight && (d == nil || !d.isWholeState()) {
			d = better(d, trial.guessByPosition(isFree))
		}
		if d == nil {
			continue
		}
		if r := d.complete(isFree); r != nil && r.hasAStep() && (best == nil || r.Fitting > best.Fitting) {
			best = r
		}
		if best != nil && best.Complete && best.isSound {
			break
		}
	}
	if best == nil {
		return false
	}
	s.keep(best)
	if best.Anchored && s.hasFreeWork(s.isUnused) {
		s.addWorking(best)
	}
	return best.isSettled()
}

func (d *draft) isWholeState() bool { return d.isAnchored() && len(d.leading) == len(d.model.state) }

// guessByPosition is for work that leaves the key at once. In blocks, the labels beside the cells come first.
func (t Trial) guessByPosition(isFree func(*Cell) bool) *draft {
	var best *draft
	for d := range t.drafts(isFree) {
		if !d.isTable {
			best = better(best, d.bestOf(d.guessesByLabel()))
		}
		if d.isTable || best == nil || !best.isWholeState() {
			best = better(best, d.bestOf(append(d.guessesByPosition(), d.withoutState()...)))
		}
	}
	return best
}

// withoutState is the guess that a table shows only working.
func (d *draft) withoutState() [][]lane {
	if d.model.AnyStart || !d.isTable || len(d.fields) > widestTable/4 {
		return nil
	}
	return [][]lane{{}}
}

// guessByMistake tries the keys of the known mistakes.
func (t Trial) guessByMistake(isFree func(*Cell) bool) *draft {
	var best *draft
	for d := range t.drafts(isFree) {
		if d.hasTooManyPasses() {
			continue
		}
		for _, d.model = range d.model.mistaken() {
			for _, guess := range d.guessesByKey() {
				if len(guess) == len(d.model.state) {
					best = better(best, d.tried(guess))
				}
			}
		}
	}
	return best
}

// LookHarder looks for work that leaves the key at once. It should be called when every problem has been
// searched for, since it is slow, and looks only at what none of them has explained.
func (s *Search) LookHarder() {
	if !s.isAnswered() {
		s.readUnanchored()
	}
	if !slices.ContainsFunc(slices.Concat(s.anchored, s.doubtful), isComplete) {
		s.readLeftovers()
	}
}

// Readings returns the runs that share no cell, in the order that they are written.
func (s *Search) Readings() []*Reading {
	readings := slices.DeleteFunc(slices.Concat(s.anchored, s.doubtful), func(r *Reading) bool { return !r.isAttempt() })
	slices.SortStableFunc(readings, func(a, b *Reading) int {
		return cmp.Or(b.standing()-a.standing(), oneIf(b.Anchored)*(b.Fitting-a.Fitting))
	})
	clear(s.used)
	readings = slices.DeleteFunc(readings, func(r *Reading) bool {
		overlaps := slices.ContainsFunc(r.Work(), func(c *Cell) bool { return s.used.has(c) })
		if !overlaps {
			s.use(r)
		}
		return overlaps
	})
	for _, r := range readings {
		if !r.Model.AnyLength && r.Frame != nil && r.lacksItsEnd() {
			s.looseSearch(r, r.Frame.grain(r.Model.least)).run(false)
			r.Complete = r.Complete || r.reaches(r.Model.LastRow())
		}
	}
	slices.SortStableFunc(readings, func(a, b *Reading) int { return a.Finds[0].compare(b.Finds[0].Place) })
	return readings
}

// standing ranks the kinds of evidence for a reading, the weakest at 0.
func (r *Reading) standing() int {
	holds := []bool{true, r.Anchored, r.Mistaken, r.Anchored && !r.isPatchy}
	for !holds[len(holds)-1] {
		holds = holds[:len(holds)-1]
	}
	return len(holds) - 1
}

// isSettled reports whether no other reading of the same cells could be better.
func (r *Reading) isSettled() bool {
	isSure := r.Anchored && 2*r.Fitting > r.Size()
	if r.isSound {
		isSure = r.Anchored || r.HasOwnNames
	}
	return isSure && r.Complete && !r.isSparse && !r.isPatchy
}

// hasAStep reports whether any of the state has moved on from the start. A stride takes that to bear it out.
func (r *Reading) hasAStep() bool {
	return slices.ContainsFunc(r.Finds, func(f Find) bool {
		return f.Row > 0 && f.isNumber() && r.Model.kind(f.Column) == reference.State
	})
}

func isComplete(r *Reading) bool { return r.Complete }

// isAnswered reports whether a whole run of fixed length is found, so that nothing doubtful could count instead.
func (s *Search) isAnswered() bool {
	return slices.ContainsFunc(s.anchored, func(r *Reading) bool { return r.Complete && !r.Model.AnyLength && r.isSound })
}

// lacksItsEnd reports whether all that could be missing is the last state. A long run need not show the rows before it.
func (r *Reading) lacksItsEnd() bool {
	last := r.Model.LastRow()
	isNearly := r.Complete || r.Model.StateFirst && r.reaches(last-1) || r.isSound && last > looseRows
	return isNearly && !r.reaches(last)
}

// mostUnanchored bounds the frames that are searched without an anchor.
const mostUnanchored = 60

// readUnanchored reads the tables that leave the key at once: by position, by known mistakes, or by headers alone.
func (s *Search) readUnanchored() {
	slices.SortStableFunc(s.unanchored, func(a, b pending) int { return oneIf(b.labelled != nil) - oneIf(a.labelled != nil) })
	tried := 0
	for _, p := range s.unanchored {
		if tried == mostUnanchored || p.Frame.isUsedUp(s.isUnexplained) {
			continue
		}
		tried++
		r := s.readHard(p)
		for ; r != nil && r.Anchored && r.isSettled() && len(s.anchored) < mostRuns; r = s.readHard(p) {
			s.keep(r) // another run may stand beside it
			if p.labelled = nil; !r.Model.AnyLength {
				r = nil
				break
			}
		}
		if r != nil && r.Anchored {
			s.keep(r)
		} else if r != nil {
			s.doubtful = append(s.doubtful, r)
			s.use(r)
		}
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

// readLeftovers looks for blocks that follow a known mistake, and then for cells on no stride.
func (s *Search) readLeftovers() {
	if !s.hasFreeWork(s.isUnexplained) {
		return
	}
	if len(s.anchored) == 0 {
		s.readStrides(true)
	}
	for _, m := range slices.Concat(s.models()...) {
		if len(s.anchored) > 0 && m.LastRow() > looseWorkingRows {
			return
		}
		copy(s.used, s.explained)
		if r := s.looseReading(m); r != nil {
			s.keep(r)
			return
		}
	}
}
