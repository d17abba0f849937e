package locate

import (
	"math"
	"slices"

	"stepcheck/grader/written"
	"stepcheck/reference"
)

// grain is a precision as the size of its last digit: so much, or so large a share, whichever is more.
type grain struct{ absolute, relative float64 }

func grainOf(p written.Precision) grain {
	return grain{math.Pow10(-p.Decimals), math.Pow10(1 - p.Figures)}
}

func (g grain) of(value float64) float64 { return max(g.absolute, math.Abs(value)*g.relative) }

// unit is how far a cell may be from the value that it stands for.
func (g grain) unit(c *Cell) float64 {
	if c.Kind != written.Rounded {
		return 0
	}
	if c.value == 0 {
		return g.absolute
	}
	return min(math.Pow10(int(c.LastPlace)), g.of(c.value))
}

// target is what one cell should hold, given the student's own earlier cells.
type target struct {
	ball
	// surprise is how far the value is from a guess that takes no work: 0, or the value in the row before.
	surprise float64
	// isCopied is set for a given or a start, which no constant was keyed in for.
	isCopied bool
	// written is the student's own value, where the cell has been found.
	written *Find
}

// targets holds those of some rows.
type targets struct {
	rows  [][]target // nil for a row that was not wanted
	least grain
	// drift is how many units a cell may be off by.
	drift float64
}

// keyDrift lets a cell match the key after a few rows of rounding.
const keyDrift = 3

func (t *targets) at(row, column int) *target {
	if row < 0 || row >= len(t.rows) || t.rows[row] == nil || !isFinite(t.rows[row][column].mid) {
		return nil
	}
	return &t.rows[row][column]
}

// Slack in a match: for a constant that was keyed in short, and for 32-bit floats.
const (
	shareOfSurprise = 1e-3
	floatNoise      = 1e-6
)

// bitsPerFigure bounds what a short number can prove, since short numbers are common.
const bitsPerFigure = math.Ln10 / math.Ln2

// match reports whether a cell holds a multiple of a target, and how unlikely that is by chance.
func (t *targets) match(c *Cell, want *target, multiple float64) (bits float64, matches bool) {
	size := math.Abs(multiple)
	miss := math.Abs(c.value - multiple*want.mid)
	room := size * (want.radius + floatNoise*math.Abs(want.mid))
	if !want.isCopied {
		room += size * shareOfSurprise * want.surprise
	}
	if !(miss <= room+t.drift*t.least.of(c.value)) {
		return 0, false
	}
	if room += t.drift * t.least.unit(c); miss > room {
		return 0, false
	}
	// A cell that is nearer than it need be is as unlikely as that, however roughly the student works.
	if c.Kind == written.Rounded && c.value != 0 {
		const eitherSide = 2
		room = min(room, eitherSide*miss+max(t.least.unit(c), floatNoise*math.Abs(c.value)))
	}
	if want.surprise*size <= room {
		return 0, true
	}
	bits = math.Log2(want.surprise * size / room)
	if c.Kind == written.Rounded {
		bits = min(bits, bitsPerFigure*float64(c.Figures))
	}
	return bits, true
}

// chain works a recurrence row by row, going on from the student's own cells wherever they are known.
type chain struct {
	*Model
	// grain is how the student rounds what they work out.
	grain  grain
	values []ball
	// before holds the values of the last row that was looked at.
	before []float64
	row    int
}

func (m *Model) newChain(g grain) *chain {
	width := len(m.Columns)
	return &chain{Model: m, grain: g, values: make([]ball, width), before: make([]float64, width), row: -1}
}

func (c *chain) clone() *chain {
	other := *c
	other.values = slices.Clone(c.values)
	other.before = slices.Clone(c.before)
	return &other
}

// mostDoubt bounds the share of a value that rounding is taken to explain. Plain error bounds
// grow with each row that is not written, though the errors themselves do not.
const mostDoubt = 0.05

// advance works the next row, and fills in wanted unless that is nil. own holds the row's finds, by column.
func (c *chain) advance(own []Find, wanted []target) {
	c.row++
	for at := range c.Columns {
		value := c.work(at)
		if wanted != nil {
			surprise := min(math.Abs(value.mid), math.Abs(value.mid-c.before[at]))
			// From a start of 0, the first errors are the data itself.
			if c.row <= 1 && c.kind(at) == reference.Working && c.data[sizeOf(value.mid)] {
				surprise = 0
			}
			wanted[at] = target{ball: value, surprise: surprise, isCopied: c.Action(c.row, at) == reference.Take}
		}
		for len(own) > 0 && own[0].Column < at {
			own = own[1:]
		}
		if len(own) > 0 && own[0].Column == at && isFinite(value.mid+own[0].value) {
			value = c.adopt(&own[0], value)
			if wanted != nil {
				wanted[at].written = &own[0]
			}
		}
		if math.IsNaN(value.mid) && c.Action(c.row, at) == reference.Skip {
			continue
		}
		if c.values[c.slots[at]] = value; wanted != nil && c.kind(at) != reference.Given {
			c.before[at] = value.mid
		}
	}
}

func (c *chain) work(at int) ball {
	switch column := &c.Columns[at]; c.Action(c.row, at) {
	case reference.Skip:
		return ball{mid: math.NaN()}
	case reference.Take:
		if column.Kind == reference.Given {
			return ball{mid: c.points[c.PointOf(c.row)][column.Index]}
		}
		if column.Kind == reference.Count {
			return ball{mid: float64(c.row)}
		}
		return exactly(column.Start)
	default:
		value := c.programs[at](c.values)
		unit := c.grain.of(value.mid)
		value.radius += unit
		if most := mostDoubt*math.Abs(value.mid) + mostUnits*unit; column.Kind.IsCarried() && !(value.radius <= most) {
			value.radius = most
		}
		return value
	}
}

// mostUnits is how many last digits rounding may add up to, in a value near 0.
const mostUnits = 30

// adopt goes on from a written cell. One that is short because it is exact does not widen the doubt.
func (c *chain) adopt(own *Find, worked ball) ball {
	value := own.value / own.Multiple
	unit := c.least.unit(own.Cell) / math.Abs(own.Multiple)
	return ball{value, min(unit, math.Abs(value-worked.mid)+worked.radius)}
}

// farthestRow is the last that the search works out. Further rows are placed by their count.
const farthestRow = 3000

// expect returns the targets of some rows. own must be in order of row, then column.
func (m *Model) expect(own []Find, rows []int, g grain) *targets {
	last := min(slices.Max(rows), farthestRow, m.lastRow())
	t := &targets{rows: make([][]target, max(last, 0)+1), least: m.least, drift: 1}
	space := make([]target, 0, min(len(rows), last+1)*len(m.Columns))
	for _, row := range rows {
		if row >= 0 && row <= last && t.rows[row] == nil {
			space = space[:len(space)+len(m.Columns)]
			t.rows[row] = space[len(space)-len(m.Columns):]
		}
	}
	c := m.newChain(g)
	for row := 0; row <= last; row++ {
		from := 0
		for from < len(own) && own[from].Row < row {
			from++
		}
		to := from
		for to < len(own) && own[to].Row == row {
			to++
		}
		c.advance(own[from:to], t.rows[row])
		own = own[to:]
	}
	return t
}

// tally is how well some cells fit.
type tally struct {
	fits, misses int
	bits         float64
	// startBits is the part of bits that comes from the start, which is given, and so is no evidence of work.
	startBits float64
}

func (t *tally) count(bits float64, matches bool) {
	if matches {
		t.fits++
		t.bits += bits
	} else {
		t.misses++
	}
}

func (t *tally) add(other tally) {
	t.fits += other.fits
	t.misses += other.misses
	t.bits += other.bits
}

func (t tally) net() int { return t.fits - t.misses }

func (t tally) mostlyFits() bool { return t.fits > 0 && t.fits >= t.misses }
