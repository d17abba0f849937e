package locate

import (
	"slices"

	"stepcheck/grader/written"
	"stepcheck/reference"
)

// complete turns a guess at the state into a reading of the whole run.
func (d *draft) complete(isFree func(*Cell) bool) *Reading {
	d.setLines(d.walk(isFree))
	t := d.expect(d.leading)
	d.retally(t)
	d.findWorking(t, finally)
	d.findMemory()
	d.findStillState(t)
	evidence := Evidence{Anchored: d.isAnchored(), Fitting: d.evidence().fits * len(d.lines) / len(d.sample[0])}
	if d.model != d.model.right {
		evidence = Evidence{Mistaken: evidence.Anchored}
		d.takeAsRight()
	}
	d.dropCoincidences()
	d.takeWhatFeeds()
	if d.isTable {
		d.holdToLabels()
		d.takeAsLabelled()
	} else {
		d.lineUpFamilies()
	}
	d.sortOutEquals()
	isLabelled := d.isTable && d.hasOwnLabels()
	if !evidence.Anchored && !evidence.Mistaken && !isLabelled {
		return nil
	}
	r := &Reading{Model: d.model, Frame: d.Frame, Evidence: evidence, ByPass: d.pace.rows > 1}
	r.Named = d.named()
	r.HasOwnNames = d.isTable && d.hasOwnNames()
	r.isSound = d.isSound()
	r.isSparse = d.isSparse()
	r.isPatchy = d.isPatchy()
	strangers := append(d.strangers(), d.strangersAtTheEnd()...)
	r.add(d, slices.DeleteFunc(d.finds(), func(f Find) bool { return slices.Contains(strangers, f.Cell) }))
	if r.Beyond && len(d.leading) > 0 {
		r.Surplus = d.surplus()
	}
	r.Points = r.points()
	return r
}

// surplus returns the numbers of the last line, and of those that go on from it without a break.
func (d *draft) surplus() []*Cell {
	var cells []*Cell
	fields := d.part().Fields
	for at := d.lines[len(d.lines)-1]; d.cell(at.origin, d.leading[0].field).isNumber(); {
		for _, field := range fields {
			if cell := d.index.at(field.At(at.origin)); cell.isNumber() {
				cells = append(cells, cell)
			}
		}
		next := line{origin: at.origin.plus(d.stride)}
		if !d.isTable {
			next.origin = d.originAfter(at.origin)
		}
		next.row, _ = d.pace.rowOf(d.Frame, d.model, next.origin, at.row)
		if next.row <= at.row || d.beginsAgain(next) {
			break
		}
		at = next
	}
	return cells
}

// beginsAgain reports whether a line holds the start, as that of another run would.
func (d *draft) beginsAgain(at line) bool {
	cells := make([]*Cell, len(d.model.state))
	for _, l := range d.leading {
		cells[slices.Index(d.model.state, l.column)] = d.cell(at.origin, l.field)
	}
	return d.isStart(cells) || d.keeps != nil && !d.keeps(at.origin)
}

func (d *draft) isPatchy() bool {
	following := 0
	for _, column := range d.model.state {
		leads := func(l lane) bool { return l.column == column && l.net() > 0 }
		// A block may have been cut so that some of the state is seen from the next.
		isInNextBlock := func(l lane) bool { return !d.isTable && l.column == column && l.net() > 1 }
		following += oneIf(slices.ContainsFunc(d.leading, leads) || slices.ContainsFunc(d.others, isInNextBlock))
	}
	isVouchedFor := d.isTable && d.hasOwnLabels() && d.hasOwnNames()
	return following > 0 && following < len(d.model.state) && !isVouchedFor
}

func (d *draft) isSparse() bool {
	if !d.isTable || d.keeps != nil || len(d.leading) == 0 {
		return false
	}
	if tally := d.leading[0].tally; 2*(tally.fits+tally.misses) < len(d.sample[0]) && d.pace.counter == noField {
		return true
	}
	skips, repeats := 0, 0
	for i := 1; i < len(d.lines); i++ {
		next := d.lines[i-1].origin.plus(d.stride)
		holdsNumber := func(f field) bool { return d.index.at(next.plus(f.offset)).isFigures() }
		skips += oneIf(next != d.lines[i].origin && slices.ContainsFunc(d.fields, holdsNumber))
		repeats += oneIf(d.repeatsState(d.lines[i-1].origin, d.lines[i].origin))
	}
	const oneIn = 3
	return 2*skips >= len(d.lines) || oneIn*repeats >= len(d.lines) && d.leading[0].misses > 1
}

// repeatsState reports whether two lines hold the same state, as the points of one batch do.
func (d *draft) repeatsState(origin, other Place) bool {
	return !slices.ContainsFunc(d.leading, func(l lane) bool {
		a, b := d.cell(origin, l.field), d.cell(other, l.field)
		return !a.isNumber() || !b.isNumber() || a.value != b.value
	})
}

// takeAsRight reads with the right model what was found with a mistaken one.
func (d *draft) takeAsRight() {
	for _, lanes := range [][]lane{d.leading, d.others} {
		for i := range lanes {
			lanes[i].column -= d.model.extra()
		}
	}
	d.model = d.model.right
	d.equals = make([][]lane, len(d.fields))
}

// finds returns every cell of every lane, in the order that they are written.
func (d *draft) finds() []Find {
	lanes, shift := d.lanes(), d.workingShift()
	slices.SortStableFunc(lanes, func(a, b lane) int { return a.field - b.field })
	lines := d.lines
	if !d.isTable { // a lane may have been seen from the block before or after its own
		first, last := lines[0], lines[len(lines)-1]
		before := line{d.blockBefore(first.origin), first.row - 1}
		lines = slices.Concat([]line{before}, lines, []line{{d.blockAfter(last.origin), last.row + 1}})
	}
	finds := make([]Find, 0, len(lines)*len(lanes))
	for i, at := range lines {
		for _, l := range lanes {
			row := at.row + l.shift*d.pace.rows
			find := Find{Cell: d.cellOrBlank(at.origin, l.field), Row: row, Column: l.column, Multiple: l.multiple}
			find.Old = !d.model.StateFirst && l.shift < shift
			// A line that sums the run up may have a word under any working.
			isRemark := i == len(lines)-1 && find.isWords && find.Kind == written.Unreadable
			if isRemark && !d.model.kind(l.column).IsCarried() {
				continue
			}
			if find.Row >= 0 && (d.isTable || d.isInBlock(lines, i, l)) {
				finds = append(finds, find)
			}
		}
	}
	return finds
}

func (d *draft) cellOrBlank(origin Place, field int) *Cell {
	at := origin.plus(d.fields[field].offset)
	if cell := d.index.at(at); cell != nil {
		return cell
	}
	if whole := d.index.at(at.whole()); whole != nil {
		const why = "This should hold several numbers, as the cells above and below it do."
		unreadable := written.Value{Kind: written.Unreadable, Why: why}
		return &Cell{Place: at, serial: whole.serial, Text: whole.Text, Value: unreadable}
	}
	return &Cell{Place: at}
}

// isInBlock reports whether a lane's cell is a number of the run, and not whatever stands before or after the blocks.
func (d *draft) isInBlock(lines []line, i int, l lane) bool {
	const edge = 2
	cell := d.cell(lines[i].origin, l.field)
	if !cell.isNumber() {
		return false
	}
	if i >= edge && i < len(lines)-edge {
		return true
	}
	unlike := d.index.unlikeness(cell.Place, lines[len(lines)/2].origin.plus(d.fields[l.field].offset))
	if lines[i].row+l.shift != 0 || d.model.Action(0, l.column) != reference.Take {
		return unlike <= mostUnlike && (d.model.kind(l.column).IsCarried() || d.hasMostWorking(lines[i], l.shift))
	}
	return d.holdsStart(lines[i], l) || unlike == 0 && !d.hasStartOf(l.column, lines[:edge+1])
}

func (d *draft) holdsStart(at line, l lane) bool {
	cell := d.cell(at.origin, l.field)
	if at.row+l.shift != 0 || !cell.isNumber() {
		return false
	}
	_, isStart := d.model.key().match(cell, d.model.key().at(0, l.column), l.multiple)
	return isStart
}

// hasStartOf reports whether any lane has a column's start, so that another number before the blocks is no miscopy.
func (d *draft) hasStartOf(column int, lines []line) bool {
	return slices.ContainsFunc(d.lanes(), func(l lane) bool {
		return l.column == column && slices.ContainsFunc(lines, func(at line) bool { return d.holdsStart(at, l) })
	})
}

// hasMostWorking reports whether most of the lanes of one row are filled at a line.
func (d *draft) hasMostWorking(at line, shift int) bool {
	filled := 0
	for _, l := range d.others {
		if l.shift == shift && !d.model.kind(l.column).IsCarried() {
			filled += 2*oneIf(d.cell(at.origin, l.field).isNumber()) - 1
		}
	}
	return filled > 0
}

func (d *draft) part() Part {
	part := Part{Stride: d.stride, IsTable: d.isTable || d.axis != throughSheets && d.axis.line(d.stride) == 1}
	for _, l := range d.lines {
		part.Origins = append(part.Origins, l.origin)
	}
	lanes, shift := d.lanes(), d.workingShift()
	first, last := len(d.fields), 0
	for _, l := range lanes {
		first = min(first, l.field)
		last = max(last, l.field)
	}
	for i, field := range d.fields {
		f := Field{Offset: field.offset, Column: -1, IsCounter: i == d.pace.counter || d.counts[i]}
		f.Varies = !d.isTaken[i] && varies(d.sample[i])
		if len(field.headers) > 0 {
			f.Header = field.headers[0]
		}
		if at := slices.IndexFunc(lanes, func(l lane) bool { return l.field == i }); at >= 0 {
			f.Column = lanes[at].column
			f.Multiple = lanes[at].multiple
			f.Lag = shift - lanes[at].shift
		}
		if isBetween := i > first && i < last; f.Column >= 0 || d.isTable && (field.isCore || isBetween) {
			part.Fields = append(part.Fields, f)
		}
	}
	return part
}

// isCounter reports whether a field holds small whole numbers that never fall, as the number of a pass does.
func (d *draft) isCounter(field int) bool {
	last, counted := 0, 0
	for _, cell := range d.sample[field] {
		n, isCount := count(cell)
		if cell != nil && (!isCount || n < last || n > d.lines[len(d.lines)-1].row+1) {
			return false
		}
		last = max(last, n)
		counted += oneIf(isCount)
	}
	return counted > 0
}
