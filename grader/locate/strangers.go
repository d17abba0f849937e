package locate

import (
	"math"
	"slices"

	"stepcheck/reference"
)

// People do not lay out every block alike: the first may have more columns, and the data may be written only once.
// What stands in a lane's place there is a stranger, and taking it for working would blame cells that are right.

// strangers returns the cells of the first lines that miss, where the work plainly goes on without them.
func (d *draft) strangers() []*Cell {
	var strangers []*Cell
	var t *targets
	for i := range d.sample[0] {
		if !d.isTable || d.isInAnotherTable(i) {
			if t == nil {
				t = d.expect(d.leading)
			}
			strangers = append(strangers, d.strangersIn(i, t)...)
		}
	}
	return strangers
}

func (d *draft) isInAnotherTable(line int) bool {
	apart := d.lines[line].origin.minus(d.origins[0])
	return apart.Sheet != 0 || d.axis.other().line(apart) != 0
}

func (d *draft) strangersIn(line int, t *targets) []*Cell {
	var missed []*Cell
	var missedIn []int
	for _, l := range d.others {
		if d.missesAt(l, line, t) && !d.model.kind(l.column).IsCarried() {
			if !d.stateFollows(d.rowOf(l, line)+oneIf(d.model.StateFirst), t) {
				return nil
			}
			missed = append(missed, d.sample[l.field][line])
			missedIn = append(missedIn, d.model.family(l.column)[0])
		}
	}
	// One cell that nothing is worked from is a miscopy. Most of a family is a different column.
	isMostlyMissed := func(first int) bool {
		members := len(slices.DeleteFunc(slices.Clone(missedIn), func(other int) bool { return other != first }))
		isFamily := d.model.Columns[first].Detail || d.model.kind(first) == reference.Given
		return isFamily && members > 1 && 2*members > len(d.model.family(first))
	}
	if !slices.ContainsFunc(missedIn, isMostlyMissed) {
		return nil
	}
	return missed
}

func (d *draft) missesAt(l lane, line int, t *targets) bool {
	cell, want := d.sample[l.field][line], t.at(d.rowOf(l, line), l.column)
	if cell == nil || !cell.IsNumber() || want == nil {
		return false
	}
	_, matches := t.match(cell, want, l.multiple)
	return !matches
}

// stateFollows reports whether no value of the state that is written for a row misses.
func (d *draft) stateFollows(row int, t *targets) bool {
	return !slices.ContainsFunc(d.model.state, func(column int) bool {
		want := t.at(row, column)
		if want == nil || want.written == nil {
			return false
		}
		_, matches := t.match(want.written.Cell, want, 1)
		return !matches
	})
}

// strangersAtTheEnd returns what stands where a block after the last would repeat the state, and does not repeat it.
func (d *draft) strangersAtTheEnd() []*Cell {
	if d.isTable {
		return nil
	}
	last := d.lines[len(d.lines)-1]
	ending := append(slices.Clone(d.lines[max(0, len(d.lines)-2):]), line{d.blockAfter(last.origin), last.row + 1})
	finalIn := func(l lane) *Cell {
		for _, at := range ending {
			if at.row+l.shift == d.model.lastRow() {
				return d.cell(at.origin, l.field)
			}
		}
		return nil
	}
	var strangers []*Cell
	for _, own := range d.leading {
		final := finalIn(own)
		for _, l := range d.others {
			repeat := finalIn(l)
			if l.column != own.column || l.shift >= own.shift || !final.isNumber() || !repeat.isNumber() {
				continue
			}
			if math.Abs(repeat.value-final.value) > d.grain.unit(repeat) {
				strangers = append(strangers, repeat)
			}
		}
	}
	return strangers
}
