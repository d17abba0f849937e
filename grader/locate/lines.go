package locate

import (
	"slices"

	"stepcheck/reference"
)

// nextLine goes down a table, past notes, totals and a header that is written again. At its end, it looks for the rest.
func (w *walker) nextLine() (line, bool) {
	origin, isBroken := w.last().origin, false
	for gap := 0; gap < longestGap; gap++ {
		origin = origin.plus(w.stride)
		if w.keeps != nil && !w.keeps(origin) {
			gap -= oneIf(origin.compare(w.origins[len(w.origins)-1]) < 0)
			continue
		}
		if !w.holdsWork(origin, isBroken) {
			isBroken = isBroken || len(w.taken) > 1 || w.hasWords(origin)
			continue
		}
		next, verdict := w.place(origin, isBroken)
		if verdict == belongs {
			return next, true
		}
		if verdict == ends {
			break
		}
	}
	return w.elsewhere()
}

// holdsWork reports whether a line has numbers in the lanes. One with only its count or its givens was left empty.
func (w *walker) holdsWork(origin Place, isBroken bool) bool {
	if w.filled(origin, w.walked) > 0 {
		return true
	}
	if isBroken || w.model.AnyLength {
		return false
	}
	isCounted := w.pace.counter != noField && w.cell(origin, w.pace.counter).isFigures()
	return isCounted || slices.ContainsFunc(w.walked, func(l lane) bool { return w.cell(origin, l.field).isFigures() })
}

func (w *walker) hasWords(origin Place) bool {
	for i, field := range w.fields {
		cell := w.index.at(origin.plus(field.offset.whole()))
		if field.isCore && cell.isLabel() && i != w.pace.counter {
			if !w.index.at(w.last().origin.plus(field.offset.whole())).isLabel() {
				return true
			}
		}
	}
	return false
}

// isHeader reports whether a line has no plain number in the lanes, where the last line had.
func (w *walker) isHeader(origin Place) bool {
	hasFigures := func(origin Place) bool {
		return slices.ContainsFunc(w.walked, func(l lane) bool { return w.cell(origin, l.field).isFigures() })
	}
	return !hasFigures(origin) && hasFigures(w.last().origin)
}

type verdict int

const (
	belongs verdict = iota
	isAside
	ends
)

// place decides which row a line of numbers is, if it is one.
func (w *walker) place(origin Place, isBroken bool) (line, verdict) {
	previous := w.last().row
	row, isStated := w.pace.rowOf(w.Frame, w.model, origin, previous)
	next := line{origin, row}
	isCountedAgain := row <= previous
	if isCountedAgain {
		next.row = previous + w.pace.rows
	}
	fit := w.probe(next)
	switch {
	case w.restates(origin) && (!isStated || row == previous || w.pace.point != noField):
		return line{origin, previous}, belongs
	case isCountedAgain && row <= w.pace.rows && !fitsWell(w.probeLinks(next)):
		return next, ends
	case fitsWell(fit) || fit.fits > 0 && fit.misses == 0 && !isBroken:
		return next, belongs
	}
	if other, found := w.otherRow(origin, fit, isStated); found {
		return other, belongs
	}
	countsOn := isStated && !isCountedAgain && w.pace.counter != noField
	switch isNote := !countsOn && w.hasWords(origin); {
	case isNote && (w.filled(origin, w.leading) == 0 || w.model.AnyLength):
		return next, isAside
	case isBroken && !countsOn && !w.hasRoomFor(origin):
		return next, ends
	case isBroken && !w.hasSameHeader(origin):
		return next, ends
	}
	return next, belongs
}

// restates reports whether a line has the same state as the last, and one of the two has nothing else.
func (w *walker) restates(origin Place) bool {
	last := w.last().origin
	for _, l := range w.leading {
		own, earlier := w.cell(origin, l.field), w.cell(last, l.field)
		if own == nil || earlier == nil || own.value != earlier.value {
			return false
		}
	}
	return len(w.leading) > 0 && (w.isBare(origin) != w.isBare(last))
}

// isBare reports whether a line holds nothing but the state, and perhaps its count.
func (w *walker) isBare(origin Place) bool {
	others := 0
	for i, field := range w.fields {
		carries := func(l lane) bool { return l.field == i && w.model.kind(l.column).IsCarried() }
		isState := slices.ContainsFunc(w.walked, carries)
		others += oneIf(field.isCore && !isState && w.cell(origin, i).isFigures())
	}
	return others <= 1 && !slices.ContainsFunc(w.others, func(l lane) bool {
		return w.model.kind(l.column) == reference.Working && w.cell(origin, l.field).isNumber()
	})
}

// otherRow returns a row that a line clearly fits better: the same again, or one after some that were left out.
func (w *walker) otherRow(origin Place, usual tally, isStated bool) (line, bool) {
	const mostLeftOut = 3
	last := w.last().row + w.pace.rows
	if !isStated {
		last += w.model.RowsPerPass() + mostLeftOut
	}
	best, most := line{}, max(usual.bits+leastBits, margin)
	if !isStated && len(w.origins) == w.model.lastRow() { // there is a line for each row
		last = w.last().row
	}
	for row := w.last().row + w.pace.rows; row <= min(last, w.model.lastRow()+1); row += w.pace.rows {
		if fit := w.probe(line{origin, row}); fit.misses == 0 && fit.bits > most {
			best = line{origin, row}
			most = fit.bits
		}
	}
	again := line{origin, w.last().row}
	fit := w.probe(again)
	fitsBetter := fit.misses == 0 && fit.bits > most
	if w.pace.rows == 1 && w.isPassEnd() && fitsBetter && w.movedBefore() {
		return again, true
	}
	return best, best != line{}
}

// isPassEnd reports whether the last line has the state at the end of a pass over several points.
func (w *walker) isPassEnd() bool {
	row := w.last().row + w.shift()
	return w.model.RowsPerPass() > 1 && row > 0 && row%w.model.RowsPerPass() == 0
}

// movedBefore tells a state that is written again from one that never moves.
func (w *walker) movedBefore() bool {
	isNewRow := len(w.taken) > 1 && w.taken[len(w.taken)-2].row != w.last().row
	return isNewRow && slices.ContainsFunc(w.leading, func(l lane) bool {
		own, earlier := w.cell(w.last().origin, l.field), w.cell(w.taken[len(w.taken)-2].origin, l.field)
		return own != nil && earlier != nil && own.value != earlier.value
	})
}

// hasRoomFor reports whether the lines from an origin on would fit in what is left of a run of fixed length.
func (w *walker) hasRoomFor(origin Place) bool {
	if w.model.AnyLength {
		return false
	}
	room := (w.model.LastRow()-w.last().row)/w.pace.rows + 1
	for ; room >= 0 && w.filled(origin, w.walked) > 0; origin = origin.plus(w.stride) {
		room--
	}
	return room >= 0
}

// hasSameHeader reports whether the words just above a line, if they head most lanes, are the table's own header.
func (w *walker) hasSameHeader(origin Place) bool {
	same, other := w.headersOver(origin)
	return other <= same || 2*other <= len(w.walked)
}

func (w *walker) headersOver(origin Place) (same, other int) {
	for _, l := range w.walked {
		field := w.fields[l.field]
		if cell := w.index.at(origin.minus(w.stride).plus(field.offset.whole())); cell.isLabel() {
			isSame := slices.Contains(field.headers, cell.Text)
			same += oneIf(isSame)
			other += oneIf(!isSame)
		}
	}
	return same, other
}

// elsewhere looks for the rest of a run at the top of another table: by its numbers, or else by the same header.
func (w *walker) elsewhere() (line, bool) {
	row := w.last().row + w.pace.rows
	isDone := row+w.shift()*w.pace.rows > w.model.lastRow()
	if isDone || w.keeps != nil || len(w.leading) == 0 || len(w.taken) == 1 {
		return line{}, false
	}
	isTop := func(origin Place) bool {
		isNew := !slices.ContainsFunc(w.taken, func(l line) bool { return l.origin == origin })
		hasState := w.filled(origin, w.leading) == len(w.leading)
		return isNew && hasState && !w.cell(origin.minus(w.stride), w.leading[0].field).isFigures()
	}
	for _, row := range []int{row, w.last().row} { // the next table may open with the state again
		found, isFound := w.lookUp(row, isTop)
		if isFound && (row > w.last().row || fitsWell(w.probe(line{found.origin.plus(w.stride), row + w.pace.rows}))) {
			return found, true
		}
	}
	if w.model.RowsPerPass() == 1 || len(w.taken) < w.model.RowsPerPass() {
		return line{}, false
	}
	for _, table := range w.index.Tables() {
		origin := table.origins[0].plus(table.fields[table.firstCore()].offset).minus(w.fields[w.firstCore()].offset)
		isAnother := table.axis == w.axis && table.Range().From != w.Range().From
		isLater := isAnother && table.origins[0].compare(w.origins[0]) >= 0
		same, other := w.headersOver(origin)
		hasSameHeaders := same > 0 && other == 0
		if isLater && hasSameHeaders && isTop(origin) && w.hasRoomFor(origin) {
			return line{origin, row}, w.filled(origin, w.walked) > 0
		}
	}
	return line{}, false
}
