package locate

import (
	"slices"

	"stepcheck/reference"
)

// walker follows a draft's lanes from its first line to the end of the run, and gives each line its row.
type walker struct {
	*draft
	isFree func(*Cell) bool
	walked []lane // in the order that they are worked
	// chain has reached the last row whose state is known. It is nil past the farthest row.
	chain *chain
	taken []line
}

// walk returns the lines of the run.
func (d *draft) walk(isFree func(*Cell) bool) []line {
	w := &walker{draft: d, isFree: isFree, walked: d.lanes(), chain: d.model.newChain(d.grain)}
	w.take(w.first())
	for w.last().row+w.shift()*w.pace.rows <= w.model.lastRow() {
		next, found := w.next()
		if !found {
			break
		}
		w.take(next)
	}
	return w.taken
}

// first returns the line that the run begins on. The first block may stand apart, under a title and the data.
func (w *walker) first() line {
	usual := w.lines[0]
	if w.isTable {
		return usual
	}
	fit := w.probe(usual)
	second := w.origins[1]
	isBefore := func(origin Place) bool { return w.isNext(origin, second) }
	if fit.misses > 0 || fit.fits == 0 {
		if elsewhere, found := w.lookUp(usual.row, isBefore); found && w.probe(elsewhere).bits > fit.bits+margin {
			return elsewhere
		}
	}
	return usual
}

// isNext reports whether one block could be the next after another: a little further along, or on a later sheet.
func (w *walker) isNext(from, to Place) bool {
	const mostStridesAway = 3
	gap := to.minus(from)
	a, isForward := axisOf(gap)
	isInLine := isForward && a == w.axis || w.axis == throughSheets && gap.Sheet > 0
	return isInLine && w.axis.line(gap) <= mostStridesAway*w.axis.line(w.stride)
}

func (w *walker) last() line { return w.taken[len(w.taken)-1] }

func (w *walker) take(l line) {
	w.taken = append(w.taken, l)
	row := l.row + w.shift()*w.pace.rows
	if row > farthestRow {
		w.chain = nil
	}
	for w.chain != nil && w.chain.row < row {
		w.chain.advance(w.stateIn(l, w.chain.row+1), nil)
	}
	for at := 0; w.chain != nil && at < len(w.chain.values); at++ {
		w.chain.before[at] = w.chain.values[at].mid
	}
}

// stateIn returns what a line says of the state in a row.
func (w *walker) stateIn(l line, row int) []Find {
	if row != l.row+w.shift()*w.pace.rows {
		return nil
	}
	finds := make([]Find, 0, len(w.leading))
	for _, lane := range w.leading {
		cell := w.cell(l.origin, lane.field)
		// Before the first block there may be anything.
		if cell != nil && cell.IsNumber() && (w.isTable || row > 0) {
			finds = append(finds, Find{Cell: cell, Row: row, Column: lane.column, Multiple: 1})
		}
	}
	sortFinds(finds)
	return finds
}

// ahead returns the targets of the rows that a line would hold, from the row that the chain has reached.
func (w *walker) ahead(l line) func(lane) *target {
	c := w.chain.clone()
	rows := map[int][]target{}
	for shift := w.shift() - 1; shift <= w.shift()+1; shift++ {
		row := l.row + shift*w.pace.rows
		isWanted := slices.ContainsFunc(w.walked, func(l lane) bool { return l.shift >= shift })
		if row <= c.row || row > farthestRow || !isWanted {
			continue
		}
		for c.row < row-1 {
			c.advance(nil, nil)
		}
		rows[shift] = make([]target, len(c.values))
		c.advance(w.stateIn(l, row), rows[shift])
	}
	return func(lane lane) *target {
		switch row := l.row + lane.shift*w.pace.rows; {
		case row == w.chain.row && row >= 0:
			value := w.chain.values[lane.column]
			return &target{ball: value, surprise: max(value.mid, -value.mid)}
		case rows[lane.shift] != nil && isFinite(rows[lane.shift][lane.column].mid):
			return &rows[lane.shift][lane.column]
		}
		return nil
	}
}

// probe counts how a line would fit.
func (w *walker) probe(l line) tally { return w.probeLanes(l, w.walked) }

// probeLinks counts only the cells that tie a line to the one before. The rest would fit in any run.
func (w *walker) probeLinks(l line) tally {
	isFromOwnState := func(other lane) bool {
		isWorking := w.model.kind(other.column) == reference.Working
		return other.shift > w.shift() || isWorking && w.model.StateFirst && other.shift == w.shift()
	}
	return w.probeLanes(l, slices.DeleteFunc(slices.Clone(w.walked), isFromOwnState))
}

func (w *walker) probeLanes(l line, lanes []lane) tally {
	var sum tally
	if w.chain == nil {
		return sum
	}
	t, targetOf := &targets{least: w.model.least, drift: 1}, w.ahead(l)
	for _, lane := range lanes {
		if cell, want := w.cell(l.origin, lane.field), targetOf(lane); cell != nil && cell.IsNumber() && want != nil {
			sum.count(t.match(cell, want, lane.multiple))
		}
	}
	return sum
}

func fitsWell(t tally) bool { return t.fits > t.misses && t.bits >= leastBits }

// filled counts the lanes that have a free number at an origin, apart from givens.
func (w *walker) filled(origin Place, lanes []lane) int {
	filled := 0
	for _, l := range lanes {
		cell := w.cell(origin, l.field)
		if w.model.kind(l.column) != reference.Given && cell.isNumber() && w.isFree(cell) {
			filled += oneIf(!cell.isWords || !w.isHeader(origin))
		}
	}
	return filled
}

func (w *walker) next() (line, bool) {
	if w.isTable {
		return w.nextLine()
	}
	return w.nextBlock()
}

// nextBlock goes on by the stride, or to where the numbers go on, since the gaps between blocks may be uneven.
func (w *walker) nextBlock() (line, bool) {
	next := line{w.originAfter(w.last().origin), w.last().row + 1}
	fit := w.probe(next)
	if fit.mostlyFits() && fit.misses == 0 && 2*w.filled(next.origin, w.walked) > len(w.walked) {
		return next, true
	}
	isNear := func(origin Place) bool { return w.isNext(w.last().origin, origin) && !w.readsAgain(origin) }
	if elsewhere, found := w.lookUp(next.row, isNear); found && w.probe(elsewhere).bits > fit.bits+margin {
		return elsewhere, true
	}
	if fitsWell(fit) {
		return next, true
	}
	// Blocks may be tiled, so that the next begins a new band.
	tiled, isFound := w.lookUp(next.row, w.isNewBlock)
	if isFound && w.probeLinks(tiled).bits > w.index.chance()+margin {
		return tiled, true
	}
	// With nothing to go by, the block is where the state looks as it did.
	for _, origin := range w.around(next.origin) {
		if w.looksLikeABlock(origin) {
			return line{origin, next.row}, true
		}
	}
	return next, len(w.taken) == 1
}

// isNewBlock reports whether an origin is clear of the blocks so far, and most of its lanes are filled.
func (w *walker) isNewBlock(origin Place) bool {
	isTaken := slices.ContainsFunc(w.taken, func(l line) bool { return l.origin == origin })
	isFilled := 2*w.filled(origin, w.walked) > len(w.walked)
	return !isTaken && isFilled && !w.readsAgain(origin) && w.index.looksLike(w.last().origin, origin)
}

// readsAgain reports whether a block at an origin would take its state from cells that the last one has already.
func (w *walker) readsAgain(origin Place) bool {
	return len(w.leading) > 0 && slices.ContainsFunc(w.others, func(l lane) bool {
		cell := w.cell(w.last().origin, l.field)
		return cell != nil && cell == w.cell(origin, w.leading[0].field) && l.column == w.leading[0].column
	})
}

// originAfter keeps to the frame's own origins while the walk does, since the first may be no cell.
func (f *Frame) originAfter(origin Place) Place {
	if at := slices.Index(f.origins, origin); at >= 0 && at+1 < len(f.origins) {
		return f.origins[at+1]
	}
	return f.blockAfter(origin)
}

// around lists an origin, and then those a little before and after it.
func (w *walker) around(origin Place) []Place {
	origins := []Place{origin}
	for n := 1; n <= longestGap && 2*n < w.axis.line(w.stride); n++ {
		origins = append(origins, origin.plus(w.axis.step(n)), origin.minus(w.axis.step(n)))
	}
	return origins
}

func (w *walker) looksLikeABlock(origin Place) bool {
	alike, filled := 0, 0
	for _, l := range w.walked {
		offset := w.fields[l.field].offset
		if w.index.at(w.last().origin.plus(offset)).isNumber() {
			filled++
			isAlike := w.index.looksLike(w.last().origin.plus(offset), origin.plus(offset))
			alike += oneIf(isAlike && w.cell(origin, l.field).isNumber())
		}
	}
	const leastShare = 0.8
	return filled > 0 && float64(alike) >= leastShare*float64(filled)
}

// lookUp searches by value for the line that holds a row.
func (w *walker) lookUp(row int, allowed func(origin Place) bool) (best line, found bool) {
	if w.chain == nil {
		return best, false
	}
	const mostLanes = 12
	t, targetOf := &targets{least: w.model.least, drift: 1}, w.ahead(line{Place{Sheet: -1}, row})
	tried, most := map[Place]bool{}, w.index.chance()
	for _, l := range w.walked[:min(len(w.walked), mostLanes)] {
		hits := w.index.hits(t, targetOf(l), l.multiple, w.isFree)
		for _, h := range hits[:min(len(hits), mostHits)] {
			candidate := line{h.minus(w.fields[l.field].offset), row}
			if h.bits < leastBits || tried[candidate.origin] || !allowed(candidate.origin) {
				continue
			}
			tried[candidate.origin] = true
			if fit := w.probe(candidate); fit.fits >= fit.misses && fit.bits > most {
				best = candidate
				most = fit.bits
				found = true
			}
		}
	}
	return best, found
}
