package locate

import (
	"cmp"
	"maps"
	"slices"
)

// anchor is a cell that holds a column's value in a row.
type anchor struct {
	Place
	row int
}

// frameOn makes a frame of the numbers in the same block as an anchor.
func (ix *Index) frameOn(known anchor, stride Place) *Frame {
	a, _ := axisOf(stride)
	f := &Frame{index: ix, axis: a, stride: stride, origins: make([]Place, max(headLines, known.row+1))}
	f.origins[known.row] = known.Place
	for row := known.row; row > 0; row-- {
		f.origins[row-1] = f.blockBefore(f.origins[row])
	}
	for row := known.row + 1; row < len(f.origins); row++ {
		f.origins[row] = f.blockAfter(f.origins[row-1])
	}
	f.top = f.origins[0]
	for _, offset := range f.offsetsInBlock() {
		headers := ix.wordsBeside(f.origins[1].plus(offset))
		f.fields = append(f.fields, field{offset: offset, isCore: true, headers: headers})
	}
	return f
}

// wordsBeside returns the labels just to the left of a cell and just over it.
func (ix *Index) wordsBeside(p Place) []string {
	var words []string
	for _, a := range []axis{across, down} {
		if cell := ix.at(p.whole().minus(a.step(1))); cell.isLabel() {
			words = append(words, cell.Text)
		}
	}
	return words
}

// isInOneLongTable reports whether a stride spans more like lines than a step has cells. Some number
// in a long, smooth column is near any value, and that makes no block.
func (ix *Index) isInOneLongTable(p, stride Place, cellsInStep int) bool {
	a, _ := axisOf(stride)
	f := &Frame{index: ix, axis: a, stride: a.step(cellsInStep + 1)}
	return a != throughSheets && a.line(stride) > cellsInStep && f.linesAlike(p, p.plus(a.step(1))) > cellsInStep
}

func (f *Frame) blockAfter(origin Place) Place  { return f.nextAlike(origin, 1) }
func (f *Frame) blockBefore(origin Place) Place { return f.nextAlike(origin, -1) }

// nextAlike returns the place that is to a neighbouring block what an origin is to its own. That is one stride away,
// unless the gaps between blocks are uneven, and another distance lines up more of the two.
func (f *Frame) nextAlike(origin Place, direction int) Place {
	best := origin.plus(f.stride.times(direction))
	if f.axis == throughSheets || !f.index.at(origin).isNumber() {
		return best
	}
	stride := f.axis.line(f.stride)
	most := f.linesAlike(origin, best)
	if most < stride {
		const oneIn = 4 // a stride each way holds about two blocks, and half of one must line up
		most = max(most, (f.linesAlike(origin, origin)-1)/oneIn)
		// In a plain run of numbers, any distance lines up about as well.
		most = max(most, f.linesAlike(origin, origin.minus(f.axis.step(direction))))
	}
	for off := 1; off <= 2*longestGap && off < stride && most < stride; off++ {
		for _, distance := range []int{stride + off, stride - off} {
			other := origin.plus(f.axis.step(distance * direction))
			if alike := f.linesAlike(origin, other); alike > most && 2*distance > stride {
				best = other
				most = alike
			}
		}
	}
	return best
}

// linesAlike counts the filled lines that look the same around two cells, as far as the first that does not.
func (f *Frame) linesAlike(p, q Place) int {
	alike := 0
	for _, direction := range []int{1, -1} {
		for n := oneIf(direction < 0); n < f.axis.line(f.stride); n++ {
			step := f.axis.step(n * direction)
			own := f.lookOf(p.plus(step))
			if own != f.lookOf(q.plus(step)) {
				if n == 0 {
					return 0
				}
				break
			}
			alike += oneIf(own != [3]string{})
		}
	}
	return alike
}

// lookOf is the appearance of a cell, and of those to either side of it in its line.
func (f *Frame) lookOf(p Place) [3]string {
	side := f.axis.other().step(1)
	p = p.whole()
	at := f.index.at
	return [3]string{appearance(at(p.minus(side))), appearance(at(p)), appearance(at(p.plus(side)))}
}

// offsetsInBlock lists where the second and third blocks have numbers. The first may be laid out another way.
func (f *Frame) offsetsInBlock() []Place {
	const mostFields = 4000
	offsets := map[Place]bool{}
	blocks, isUneven := f.blocks()
	for _, centre := range f.origins[1:3] {
		if centre.Sheet < 0 || centre.Sheet >= len(f.index.Sheets) {
			continue
		}
		before, after := f.extentByGaps(centre)
		if isUneven {
			before, after = f.extentByLooks(blocks)
		}
		cells := f.index.onSheet(centre.Sheet)
		for k := range cells {
			offset := cells[k].minus(centre)
			if distance := f.axis.line(offset); cells[k].isNumber() && distance >= -before && distance <= after {
				offsets[offset] = true
			}
		}
	}
	nearest := slices.SortedFunc(maps.Keys(offsets), func(x, y Place) int {
		return cmp.Or(x.Row*x.Row+x.Col*x.Col-y.Row*y.Row-y.Col*y.Col, x.compare(y))
	})
	return slices.SortedFunc(slices.Values(nearest[:min(len(nearest), mostFields)]), Place.compare)
}

// blocks lists the first origins that are numbers, and reports whether the gaps between them are uneven.
func (f *Frame) blocks() (origins []Place, isUneven bool) {
	origin := f.origins[oneIf(!f.index.at(f.origins[0]).isNumber() || !f.index.looksLike(f.origins[0], f.origins[1]))]
	for len(origins) < sampleLines && f.index.at(origin).isNumber() {
		if n := len(origins); n > 1 {
			isUneven = isUneven || origin.minus(origins[n-1]) != origins[1].minus(origins[0])
		}
		origins = append(origins, origin)
		origin = f.originAfter(origin)
	}
	return origins, isUneven
}

// extentByLooks parts the lines between two origins where the gaps are uneven: those before the gap keep their
// distance from the first, in every block, and those after it from the second.
func (f *Frame) extentByLooks(blocks []Place) (before, after int) {
	first, second := blocks[1], blocks[2]
	gap := f.axis.line(second.minus(first))
	steadiness := func(cell Place, from Place, origins []Place) int {
		look, alike := f.lookOf(cell), 0
		for _, origin := range origins {
			alike += oneIf(f.lookOf(origin.plus(cell.minus(from))) == look)
		}
		return alike
	}
	favoursFirst, isFilled := make([]int, gap), make([]bool, gap)
	cells := f.index.onSheet(first.Sheet)
	for i := range cells {
		if line := f.axis.line(cells[i].minus(first)); line > 0 && line < gap {
			isFilled[line] = true
			favoursFirst[line] += steadiness(cells[i].Place, first, blocks[:len(blocks)-1])
			favoursFirst[line] -= steadiness(cells[i].Place, second, blocks[1:])
		}
	}
	for line := 1; line < gap; line++ {
		favoursFirst[line] += favoursFirst[line-1]
	}
	most := slices.Max(favoursFirst)
	earliestEnd := slices.Index(favoursFirst, most)
	for line := range gap {
		if isFilled[line] && favoursFirst[line] == most {
			after = line
		}
		if isFilled[line] && line > earliestEnd {
			before = max(before, gap-line)
		}
	}
	return before, after
}

// extentByGaps returns how many lines a block goes on before and after one of its cells, as far as the widest gap.
// Where there is no one such gap, it is a stride each way, so that each cell is there twice, and the fit decides
// which block it belongs to.
func (f *Frame) extentByGaps(centre Place) (before, after int) {
	stride := f.axis.line(f.stride)
	hasNumbers := make([]bool, 2*stride+1)
	cells := f.index.onSheet(centre.Sheet)
	for i := range cells {
		if distance := f.axis.line(cells[i].minus(centre)); max(distance, -distance) <= stride && cells[i].isFigures() {
			hasNumbers[stride+distance] = true
		}
	}
	backward := slices.Clone(hasNumbers[:stride+1])
	slices.Reverse(backward)
	before, isClearBefore := upToWidestGap(backward)
	after, isClearAfter := upToWidestGap(hasNumbers[stride:])
	if !isClearBefore || !isClearAfter || before+after >= stride {
		return stride - 1, stride - 1
	}
	return before, after
}

// upToWidestGap returns the last filled line before the widest gap, and whether any other gap is as wide.
func upToWidestGap(isFilled []bool) (last int, isOnly bool) {
	widest, from := 0, 0
	for line := 1; line <= len(isFilled); line++ {
		if line < len(isFilled) && !isFilled[line] {
			continue
		}
		if width := line - from - 1; width >= widest && width > 0 {
			isOnly = width > widest
			widest = width
			last = from
		}
		from = line
	}
	return last, isOnly
}
