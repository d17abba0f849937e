package locate

import (
	"math"
	"slices"

	"stepcheck/reference"
)

const (
	// headLines is how many lines a guess at the state is tried on.
	headLines = 6
	// sampleLines is how many decide what the other fields are.
	sampleLines = 40
)

// lane says that a field holds a multiple of a column, so many lines' worth of rows after its line's own.
type lane struct {
	field, column, shift int
	multiple             float64
	// followsOn is set in a block where the cell before it has the same of the point before.
	followsOn bool
	tally
	// inherited counts the fits that only repeat a miss in another lane.
	inherited int
}

func (l lane) ownNet() int { return l.net() - 2*l.inherited }

// draft is a reading of one frame in the making.
type draft struct {
	*Frame
	model *Model
	pace  pace
	grain grain
	lines []line
	// sample holds the cells of the first lines, by field and then by line.
	sample [][]*Cell
	heads  [][]head
	labels []label
	// counts says which fields look like the count of a pass or a step.
	counts []bool
	// leading holds the state, one lane for each column of it that is found. The rest is worked out from those.
	leading []lane
	others  []lane
	// equals holds, by field, the lanes that fit it as well as the one that it was given.
	equals [][]lane
	// isTaken says which fields an earlier reading has.
	isTaken []bool
	// missesStart is set where the first line is taken for the start, and is not the problem's.
	missesStart bool
}

func newDraft(f *Frame, m *Model, p pace, g grain, isFree func(*Cell) bool) *draft {
	d := &draft{Frame: f, model: m, pace: p, grain: g}
	d.setLines(p.lines(f, m, f.origins[:min(len(f.origins), headLines)]))
	d.labels = make([]label, len(f.fields))
	for i := range f.fields {
		d.labels[i] = f.labelOf(i, m)
	}
	d.isTaken = make([]bool, len(f.fields))
	for i, cells := range d.sample {
		isTaken := func(c *Cell) bool { return c != nil && !isFree(c) }
		d.isTaken[i] = i == p.counter || slices.ContainsFunc(cells, isTaken)
	}
	return d
}

func (d *draft) setLines(lines []line) {
	d.lines = lines
	sampled := min(len(lines), sampleLines)
	cells := make([]*Cell, 0, sampled*len(d.fields))
	d.sample = make([][]*Cell, len(d.fields))
	for i := range d.fields {
		for _, l := range lines[:sampled] {
			cells = append(cells, d.cell(l.origin, i))
		}
		d.sample[i] = cells[len(cells)-sampled:]
	}
	d.heads = headsOf(d.sample)
	d.counts = make([]bool, len(d.fields))
	for i := range d.fields {
		d.counts[i] = d.isTable && d.isCounter(i)
	}
}

// with returns a copy that has other leading lanes, and no others yet.
func (d *draft) with(leading []lane) *draft {
	other := *d
	other.leading = slices.Clone(leading)
	other.others = nil
	other.missesStart = false
	return &other
}

func (d *draft) rowOf(l lane, line int) int { return d.lines[line].row + l.shift*d.pace.rows }

// shift is that of the leading lanes, which all have the same.
func (d *draft) shift() int {
	if len(d.leading) == 0 {
		return 0
	}
	return d.leading[0].shift
}

func (d *draft) lanes() []lane { return slices.Concat(d.leading, d.others) }

func (d *draft) uses(field int) bool {
	hasField := func(l lane) bool { return l.field == field }
	return slices.ContainsFunc(d.leading, hasField) || slices.ContainsFunc(d.others, hasField)
}

// sampled returns the numbers in some lanes, in the order that they are worked.
func (d *draft) sampled(lanes []lane) []Find {
	lines := min(len(d.lines), sampleLines)
	finds := make([]Find, 0, len(lanes)*lines)
	for i := range lines {
		for k := range lanes {
			l := &lanes[k]
			if cell := d.sample[l.field][i]; cell != nil && cell.IsNumber() {
				finds = append(finds, Find{Cell: cell, Row: d.rowOf(*l, i), Column: l.column, Multiple: l.multiple})
			}
		}
	}
	sortFinds(finds)
	return finds
}

func sortFinds(finds []Find) {
	asWorked := func(a, b Find) int {
		if a.Row != b.Row {
			return a.Row - b.Row
		}
		return a.Column - b.Column
	}
	if !slices.IsSortedFunc(finds, asWorked) {
		slices.SortStableFunc(finds, asWorked)
	}
}

// rows lists those that a lane could put the sample in.
func (d *draft) rows() []int {
	lines := d.lines[:min(len(d.lines), sampleLines)]
	rows := make([]int, 0, 3*len(lines))
	for _, l := range lines {
		for shift := d.shift() - 1; shift <= d.shift()+1; shift++ {
			rows = append(rows, l.row+shift*d.pace.rows)
		}
	}
	return rows
}

// expect works the recurrence from the cells of some lanes.
func (d *draft) expect(lanes []lane) *targets {
	return d.model.expect(d.sampled(lanes), d.rows(), d.grain)
}

// hopeless is how many misses end the count of a lane that has hardly any fits.
const hopeless = 3

// tally counts how a lane fits. A cell that another lane has already is compared with what is written there.
func (d *draft) tally(l lane, t *targets, givesUp bool) tally {
	var sum tally
	for i, cell := range d.sample[l.field] {
		if cell == nil || !cell.IsNumber() {
			continue
		}
		want := t.at(d.rowOf(l, i), l.column)
		if want == nil {
			continue
		}
		if own := want.written; own != nil && own.Cell != cell {
			copied := ball{own.value / own.Multiple, t.least.unit(own.Cell)}
			want = &target{ball: copied, surprise: want.surprise}
		}
		bits, matches := t.match(cell, want, l.multiple)
		sum.count(bits, matches)
		if d.rowOf(l, i) == 0 && d.model.kind(l.column).IsCarried() {
			sum.startBits += bits
		}
		if givesUp && sum.misses >= hopeless*(1+sum.fits) {
			break
		}
	}
	return sum
}

// retally counts the leading lanes again. Another start is no miss, since the work may follow from it.
func (d *draft) retally(t *targets) {
	for k := range d.leading {
		l := &d.leading[k]
		l.tally = d.tally(*l, t, false)
		first := d.sample[l.field][0]
		holdsStart := d.rowOf(*l, 0) == 0 && first != nil && first.IsNumber()
		if want := t.at(0, l.column); holdsStart && want != nil {
			if _, matches := t.match(first, want, 1); !matches {
				l.misses--
				d.missesStart = d.isTable && !d.model.AnyStart
			}
		}
	}
}

// evidence sums up the lanes of work. Givens, and cells that only repeat others, are not work.
func (d *draft) evidence() tally {
	var sum tally
	counted := make([]bool, len(d.model.Columns))
	for _, lanes := range [...][]lane{d.leading, d.others} {
		for _, l := range lanes {
			if d.model.kind(l.column) != reference.Given && !counted[l.column] {
				counted[l.column] = true
				l.bits = d.netBits(l)
				sum.add(l.tally)
			}
		}
	}
	return sum
}

// netBits is a lane's evidence, less what it took to pick it from all that were tried and to excuse its misses.
func (d *draft) netBits(l lane) float64 {
	const shifts, bitsPerMiss = 3, 2
	picking := math.Log2(float64(shifts * len(d.model.Columns)))
	if d.model.kind(l.column) == reference.State {
		picking = math.Log2(float64(shifts * len(d.model.state)))
	}
	if !d.isTable {
		picking += math.Log2(float64(len(d.fields)))
	}
	// The data stands in every block, and may be like some working by chance.
	if !d.isTable && l.fits > 1 && !varies(d.sample[l.field]) {
		return 0
	}
	if l.followsOn || d.isNamed(l) {
		picking = 0
	}
	return max(0, l.bits-l.startBits-picking-bitsPerMiss*float64(l.misses))
}

// bits is the evidence for this way of reading the frame. Givens count here, since they tell which row a line is.
func (d *draft) bits() float64 {
	bits := d.evidence().bits
	if d.missesStart {
		bits -= margin
	}
	for _, l := range d.others {
		if d.model.kind(l.column) == reference.Given {
			bits += d.netBits(l)
		}
	}
	return bits
}

// margin is how far beyond chance, in bits, the evidence must go: odds of about 250 to 1.
const margin = 8

// isAnchored reports whether the numbers alone show the frame to be work on the model.
// Where some of the state is not there, all the rest must fit, or it may be work on a smaller model.
func (d *draft) isAnchored() bool {
	evidence := d.evidence()
	if len(d.leading) < len(d.model.state) && !d.isSound() {
		return false
	}
	needed := d.index.chance() + margin
	if !evidence.mostlyFits() {
		// A habit may spoil all of the state, and leave a column of working beyond doubt.
		return d.isTable && slices.ContainsFunc(d.others, func(l lane) bool {
			return d.model.kind(l.column) == reference.Working && l.misses == 0 && d.netBits(l) >= 2*needed
		})
	}
	return evidence.bits >= needed
}

// isSound reports whether most of each column of the state follows from the row before.
func (d *draft) isSound() bool {
	return !slices.ContainsFunc(d.leading, func(l lane) bool { return l.net() <= 0 })
}

// onlyCounts reports whether a lane would take a count for work, as the j of a pass for the cost J.
func (d *draft) onlyCounts(l lane) bool {
	return d.counts[l.field] && !d.labels[l.field].isOwn && d.model.kind(l.column) != reference.Given
}
