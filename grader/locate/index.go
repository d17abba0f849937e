package locate

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
)

// Sheet is one of a student's sheets, with the way that its file writes numbers.
type Sheet struct {
	*sheet.Sheet
	Book  *sheet.Book
	Style written.Style
}

// Hints are a user's corrections to how a file is read.
type Hints struct {
	Range sheet.Range
	// Headers gives a column, by its letter, the header to use. In a table on its side the key is a row's number.
	Headers map[string]string
}

// Cell is a cell that is not empty, or one of several numbers in a cell.
type Cell struct {
	Place
	written.Value
	Text string
	// isWords is set where it could be a label, though "j = 2" is a number too.
	isWords bool
	// parts counts the numbers that it holds, where that is several.
	parts int
	// name is what a sentence calls a number inside it, as in "w1 = 0.4".
	name  string
	value float64
	// serial is its position in the index.
	serial int32
}

func (c *Cell) isNumber() bool { return c != nil && (c.IsNumber() || c.Kind == written.Overflow) }

// isFigures reports whether a cell holds numbers and no words.
func (c *Cell) isFigures() bool { return c != nil && !c.isWords && (c.isNumber() || c.parts > 0) }

func (c *Cell) isLabel() bool { return c != nil && c.isWords }

// Index holds every cell of one submission, by place and by value.
type Index struct {
	Sheets []Sheet
	hints  Hints
	cells  []Cell // in reading order
	// rowStarts holds, by sheet and row, the position of the row's first cell. A sheet that is mostly gaps has none.
	rowStarts [][]int32
	// byValue and tables are made when they are first needed.
	byValue []*Cell
	tables  []*Frame
	numbers int
	// explained holds the cells that some problem's numbers account for.
	explained cellSet
}

// NewIndex reads the numbers on some sheets.
func NewIndex(sheets []Sheet, hints Hints) *Index {
	ix := &Index{Sheets: sheets, hints: hints}
	size := 0
	for _, s := range sheets {
		size += len(s.Cells)
	}
	ix.cells = make([]Cell, 0, size)
	for i, s := range sheets {
		for _, cell := range s.Cells {
			isInRange := hints.Range == (sheet.Range{}) || hints.Range.Holds(cell.At)
			if isInRange && (s.Origins == nil || !s.Origins.Of(cell.At).IsCode) {
				ix.add(Place{Sheet: i, Row: cell.At.Row, Col: cell.At.Col}, cell, s.Style)
			}
		}
	}
	ix.explained = ix.newSet()
	for i := range sheets {
		ix.rowStarts = append(ix.rowStarts, rowStartsOf(ix.onSheet(i)))
	}
	return ix
}

func rowStartsOf(cells []Cell) []int32 {
	const rowsPerCell = 16
	if len(cells) == 0 || cells[len(cells)-1].Row > rowsPerCell*len(cells) {
		return nil
	}
	last := cells[len(cells)-1]
	starts := make([]int32, 0, last.Row+2)
	for i := range cells {
		for len(starts) <= cells[i].Row {
			starts = append(starts, cells[i].serial)
		}
	}
	return append(starts, last.serial+1)
}

// cellSet is a set of the cells of one index.
type cellSet []bool

func (ix *Index) newSet() cellSet { return make(cellSet, len(ix.cells)) }

func (s cellSet) has(c *Cell) bool { return c != nil && c.Kind != written.Blank && s[c.serial] }

func (s cellSet) set(c *Cell, isIn bool) {
	if c.Kind != written.Blank {
		s[c.serial] = isIn
	}
}

func (ix *Index) add(at Place, cell sheet.Cell, style written.Style) {
	c := Cell{Place: at, Text: cell.Text, isWords: written.IsWords(cell)}
	colon := strings.LastIndex(cell.Text, ": ")
	isIntroduced := c.isWords && colon > 0 // as in "Final w: 2.1"
	if isIntroduced {
		cell.Text = "value =" + cell.Text[colon+1:]
	}
	if c.isWords && !written.MayBeNumber(cell.Text) {
		c.Value = written.Words
		ix.keep(c)
		return
	}
	c.Value = style.Read(cell)
	parts := style.Parts(cell, c.Value)
	if parts != nil {
		c.Value = written.Value{Kind: written.Unreadable, Why: "This should be one number."}
		c.parts = len(parts)
	}
	hasNoName := c.Kind == written.Overflow || c.Kind == written.Blank || parts != nil && parts[0].Name == ""
	c.isWords = isIntroduced || c.isWords && !hasNoName
	ix.keep(c)
	for i, part := range parts {
		at.Part = i + 1
		ix.keep(Cell{Place: at, Value: part.Value, Text: part.Text, name: part.Name})
	}
}

func (ix *Index) keep(c Cell) {
	if c.Kind == written.Blank {
		return
	}
	c.serial = int32(len(ix.cells))
	c.value = math.NaN()
	if c.IsNumber() {
		c.value = c.Number.Float64()
		ix.numbers++
	}
	ix.cells = append(ix.cells, c)
}

func (ix *Index) search(p Place) (int, bool) {
	return ix.searchAmong(p, 0, len(ix.cells))
}

func (ix *Index) searchAmong(p Place, low, high int) (int, bool) {
	for low < high {
		middle := (low + high) / 2
		if ix.cells[middle].compare(p) < 0 {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(ix.cells) && ix.cells[low].Place == p
}

// at returns the cell at a place, or nil.
func (ix *Index) at(p Place) *Cell {
	if p.Sheet < 0 || p.Sheet >= len(ix.rowStarts) || p.Row < 0 {
		return nil
	}
	low, high := 0, len(ix.cells)
	if starts := ix.rowStarts[p.Sheet]; starts != nil {
		if p.Row+1 >= len(starts) {
			return nil
		}
		low, high = int(starts[p.Row]), int(starts[p.Row+1])
		// Most rows have no gaps.
		if i := low + p.Col - ix.cells[low].Col; i >= low && i < high && ix.cells[i].Place == p {
			return &ix.cells[i]
		}
	}
	if i, found := ix.searchAmong(p, low, high); found {
		return &ix.cells[i]
	}
	return nil
}

// between returns the cells from one place up to another, in reading order.
func (ix *Index) between(from, to Place) []Cell {
	first, _ := ix.search(from)
	end, _ := ix.search(to)
	return ix.cells[first:max(first, end)]
}

func (ix *Index) onSheet(i int) []Cell { return ix.between(Place{Sheet: i}, Place{Sheet: i + 1}) }

// near returns the numbers within some distance of a value.
func (ix *Index) near(value, within float64) []*Cell {
	if ix.byValue == nil {
		ix.byValue = make([]*Cell, 0, ix.numbers)
		for i := range ix.cells {
			if !math.IsNaN(ix.cells[i].value) {
				ix.byValue = append(ix.byValue, &ix.cells[i])
			}
		}
		slices.SortFunc(ix.byValue, func(a, b *Cell) int { return cmp.Compare(a.value, b.value) })
	}
	from := func(bound float64) int {
		byValue := func(c *Cell, bound float64) int { return cmp.Compare(c.value, bound) }
		i, _ := slices.BinarySearchFunc(ix.byValue, bound, byValue)
		return i
	}
	if !isFinite(value + within) {
		return nil
	}
	return ix.byValue[from(value-within):from(value+within)]
}

// chance is the evidence, in bits, that some number or other in the files would give.
func (ix *Index) chance() float64 {
	const fewestCounted = 16
	return math.Log2(float64(max(ix.numbers, fewestCounted)))
}

// looksLike reports whether two cells stand among the same kinds of neighbour, and the same labels.
func (ix *Index) looksLike(a, b Place) bool { return ix.unlikeness(a, b) <= mostUnlike }

const mostUnlike = 1

// unlikeness counts the sides on which two cells have different neighbours.
func (ix *Index) unlikeness(a, b Place) int {
	unlike := 0
	for _, side := range []Place{{Row: -1}, {Row: 1}, {Col: -1}, {Col: 1}} {
		if appearance(ix.at(a.whole().plus(side))) != appearance(ix.at(b.whole().plus(side))) {
			unlike++
		}
	}
	return unlike
}

// appearance is a cell without its digits, so that "Step 1" looks like "Step 2".
func appearance(c *Cell) string {
	switch {
	case c == nil:
		return ""
	case !c.isWords:
		return "0"
	}
	return strings.TrimRight(c.Text, "0123456789")
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
