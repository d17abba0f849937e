package locate

import (
	"math"
	"strconv"

	"stepcheck/reference"
	"stepcheck/reference/lazy"
)

// noField stands for a field that there is not.
const noField = -1

// pace is a way of telling which row of the recurrence each line is.
type pace struct {
	// rows is how many a line stands for: one, or a whole pass.
	rows int
	// counter is the field that counts the lines, and point the one that holds each line's first given.
	counter, point int
}

var countInWords = lazy.Regexp(`^\D{0,24}?(\d{1,9})(?:\.0*|st|nd|rd|th)?(?:[ :)]\D{0,24})?$`)

// count returns the whole number in a cell such as "3" or "Pass 3".
func count(c *Cell) (int, bool) {
	const largest = 1e15
	switch {
	case c == nil:
		return 0, false
	case c.IsNumber():
		return int(c.value), c.value >= 0 && c.value < largest && c.value == math.Trunc(c.value)
	}
	match := countInWords().FindStringSubmatch(c.Text)
	if match == nil {
		return 0, false
	}
	n, err := strconv.Atoi(match[1])
	return n, err == nil
}

// rowOf returns the row of a line, given that of the line before. It returns false where the line does not say.
func (p pace) rowOf(f *Frame, m *Model, origin Place, previous int) (row int, isStated bool) {
	if p.counter != noField {
		if n, isCount := count(f.cell(origin, p.counter)); isCount {
			return n * p.rows, true
		}
	}
	if p.point != noField {
		cell := f.cell(origin, p.point)
		for row := max(previous, 0) + 1; cell != nil && row <= max(previous, 0)+len(m.points); row++ {
			if math.Abs(m.points[m.PointOf(row)][0]-cell.value) <= m.least.unit(cell) {
				return row, true
			}
		}
	}
	return previous + p.rows, false
}

// line is an origin with its row.
type line struct {
	origin Place
	row    int
}

func (p pace) lines(f *Frame, m *Model, origins []Place) []line {
	lines := make([]line, 0, len(origins))
	previous := -p.rows
	for _, origin := range origins {
		row, _ := p.rowOf(f, m, origin, previous)
		if row <= previous {
			break
		}
		lines = append(lines, line{origin, row})
		previous = row
	}
	return lines
}

// paces lists the ways of pacing a frame, the likeliest first.
func (f *Frame) paces(m *Model) []pace {
	inOrder := pace{1, noField, noField}
	if !f.isTable {
		return []pace{inOrder}
	}
	paces := []pace{inOrder}
	if counter := f.counter(); counter != noField && !f.isHeadedAsGiven(counter, m) {
		paces = []pace{{1, counter, noField}, inOrder}
	}
	if m.RowsPerPass() == 1 {
		return paces
	}
	var byPass []pace
	for _, p := range paces {
		p.rows = m.RowsPerPass()
		if head := f.origins[:min(len(f.origins), headLines)]; len(p.lines(f, m, head)) == len(head) {
			byPass = append(byPass, p)
		}
	}
	if point := f.pointsWithGaps(m); point != noField {
		paces = append([]pace{{1, noField, point}}, paces...)
	}
	isShort := len(f.origins) <= m.Passes+1 && len(f.origins) < m.LastRow()
	if isShort && len(f.fields) <= len(m.state)+1 {
		return append(byPass, paces...)
	}
	return append(paces, byPass...)
}

// counter returns the first field whose whole numbers rise down the first lines. One that begins at 0 or 1 is
// better than one that numbers the lines of a longer table.
func (f *Frame) counter() int {
	found := noField
	head := f.origins[:min(len(f.origins), headLines)]
	for i := range f.fields {
		counted, last := 0, -1
		for _, origin := range head {
			if n, isCount := count(f.cell(origin, i)); isCount && n > last {
				counted++
				last = n
			} else if isCount {
				break
			}
		}
		isBeforeTheWork := f.fields[i].isCore && i < 2+f.firstCore() && i+1 < len(f.fields)
		countsAll := f.fields[i].isCore && counted == len(head) && counted > 2
		if !countsAll && (!isBeforeTheWork || counted < min(len(head), 3)) {
			continue
		}
		first, _ := count(f.cell(head[0], i))
		if first <= 1 && (found == noField || last-first == counted-1) {
			return i
		}
		if found == noField {
			found = i
		}
	}
	return found
}

func (f *Frame) firstCore() int {
	for i, field := range f.fields {
		if field.isCore {
			return i
		}
	}
	return 0
}

// pointsWithGaps returns a field that holds the problem's points in order, with a few left out.
func (f *Frame) pointsWithGaps(m *Model) int {
	if len(f.origins) >= m.LastRow() || len(f.origins) <= m.Passes || m.OfKind(reference.Given) == nil {
		return noField
	}
	for i := range f.fields {
		p, row, isStated := pace{1, noField, i}, 0, true
		for k := 0; k < len(f.origins) && isStated; k++ {
			row, isStated = p.rowOf(f, m, f.origins[k], row)
		}
		if gaps := row - len(f.origins); isStated && gaps > 0 && gaps <= m.Passes && row <= m.LastRow() {
			return i
		}
	}
	return noField
}

func (f *Frame) isHeadedAsGiven(field int, m *Model) bool {
	found := f.labelOf(field, m)
	return found.isOwn && m.right.kind(found.columns[0]) == reference.Given
}

// isUnlikelyByPass reports whether a draft takes each line for a pass, with too many lines and nothing to show for it.
func (d *draft) isUnlikelyByPass() bool {
	return d.hasTooManyPasses() && !d.isSound()
}

func (d *draft) hasTooManyPasses() bool { return d.pace.rows > 1 && len(d.origins) > d.model.Passes+1 }
