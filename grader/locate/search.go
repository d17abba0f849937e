package locate

import (
	"slices"

	"stepcheck/reference"
)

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
		isListed := slices.ContainsFunc(all, func(other []*Model) bool { return slices.Equal(other, models) })
		if len(models) > 0 && !isListed {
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
