package locate

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"stepcheck/reference"
)

const (
	// anchorRows is how many rows of a column are looked for by value.
	anchorRows = 6
	// anchorColumns bounds the columns that are.
	anchorColumns = 48
	// mostHits is how often a value may occur and still say where something is.
	mostHits = 120
	// leastBits is the evidence that makes one cell an anchor: about a digit and a half.
	leastBits = 4
	// mostStrides is how many are tried in one search.
	mostStrides = 8
)

// hit is a cell that holds a value which was looked for.
type hit struct {
	*Cell
	bits float64
}

// hits returns the free cells that hold a multiple of a target, in reading order.
func (ix *Index) hits(t *targets, want *target, multiple float64, isFree func(*Cell) bool) []hit {
	if want == nil {
		return nil
	}
	value := want.mid * multiple
	within := math.Abs(multiple)*(want.radius+2*shareOfSurprise*math.Abs(want.mid)) + t.drift*t.least.of(value)
	var found []hit
	for _, cell := range ix.near(value, within) {
		if bits, matches := t.match(cell, want, multiple); matches && isFree(cell) {
			found = append(found, hit{cell, bits})
		}
	}
	slices.SortFunc(found, func(a, b hit) int { return a.compare(b.Place) })
	return found
}

// lead is one column's place in row 0, if it lies on a stride.
type lead struct {
	origin, stride Place
}

// ballot counts the evidence for each stride, and for each lead on it.
type ballot struct {
	index  *Index
	isFree func(*Cell) bool
	// votes goes by stride and sheet, since the columns of one run share both.
	votes map[lead]map[Place]float64
	// anchors holds a cell that voted for each lead.
	anchors map[lead]anchor
}

func (b *ballot) vote(cell Place, row int, stride Place, bits float64) {
	origin := cell.whole().minus(stride.times(row))
	key := lead{Place{Sheet: max(0, origin.Sheet)}, stride}
	if b.votes[key] == nil {
		b.votes[key] = map[Place]float64{}
	}
	b.votes[key][origin] += bits
	if _, isKnown := b.anchors[lead{origin, stride}]; !isKnown {
		b.anchors[lead{origin, stride}] = anchor{cell.whole(), row}
	}
}

func (ix *Index) newBallot(isFree func(*Cell) bool) *ballot {
	return &ballot{index: ix, isFree: isFree, votes: map[lead]map[Place]float64{}, anchors: map[lead]anchor{}}
}

// seek looks for the first rows of some columns by value, and lets their anchors vote.
func (b *ballot) seek(m *Model, t *targets, columns []int) {
	for _, column := range columns[:min(len(columns), anchorColumns)] {
		var above []hit
		for row := range anchorRows {
			here := slices.DeleteFunc(b.index.hits(t, t.at(row, column), 1, b.isFree), func(h hit) bool {
				return h.bits < leastBits && m.Action(row, column) != reference.Take
			})
			if len(here) > mostHits {
				here = nil
			}
			b.voteForPairs(above, here, row)
			if row <= 1 && m.Action(row, column) == reference.WorkOut {
				b.voteByShape(m, here, row, column)
			}
			above = here
		}
	}
}

// voteForPairs takes the distance between a column's anchors in two rows for a stride.
func (b *ballot) voteForPairs(above, here []hit, row int) {
	for _, first := range above {
		for _, second := range here {
			stride := second.minus(first.Place)
			if _, isStride := axisOf(stride); isStride {
				b.vote(second.Place, row, stride, first.bits+second.bits)
			}
		}
	}
}

// voteByShape guesses strides from one anchor, for work that leaves the key in its first step. The next is on the next
// sheet, or in the next run of numbers that is as long, or one line for each column of its kind further on.
func (b *ballot) voteByShape(m *Model, anchors []hit, row, column int) {
	const mostAnchors, lesserShare = 2, 0.25
	for _, h := range anchors[:min(len(anchors), mostAnchors)] {
		strides := []Place{throughSheets.step(1)}
		for _, a := range []axis{down, across} {
			strides = append(strides, b.index.repeats(h.whole(), a)...)
			if m.Columns[column].Detail {
				strides = append(strides, a.step(len(m.family(column))))
			}
		}
		for _, stride := range strides {
			if b.index.at(h.plus(stride)).isNumber() {
				b.vote(h.Place, row, stride, lesserShare*h.bits)
			}
		}
	}
}

// repeats returns the first distances along an axis at which a cell's run of numbers, and the words before it, recur.
func (ix *Index) repeats(p Place, a axis) []Place {
	const furthest, most = 200, 2
	type shape struct {
		before, after int
		opening       string
	}
	shapeAt := func(p Place) (s shape) {
		for s.before < furthest && ix.at(p.minus(a.step(s.before+1))).isFigures() {
			s.before++
		}
		for s.after < furthest && ix.at(p.plus(a.step(s.after+1))).isFigures() {
			s.after++
		}
		s.opening = appearance(ix.at(p.minus(a.step(s.before + 1))))
		return s
	}
	own := shapeAt(p)
	var strides []Place
	for n := own.after + 2; n < furthest && len(strides) < most; n++ {
		there := p.plus(a.step(n))
		opensAlike := !ix.at(there.minus(a.step(own.before+1))).isFigures() && ix.at(there).isFigures()
		if opensAlike && shapeAt(there) == own && ix.looksLike(p, there) {
			strides = append(strides, a.step(n))
		}
	}
	return strides
}

// frames returns those through the anchors, the best attested first.
func (b *ballot) frames(m *Model) []*Frame {
	totals := map[lead]float64{}
	for key, origins := range b.votes {
		// Summed in order, so that the result does not vary from run to run.
		for _, origin := range slices.SortedFunc(maps.Keys(origins), Place.compare) {
			totals[key] += origins[origin]
		}
	}
	keys := slices.SortedFunc(maps.Keys(totals), func(x, y lead) int {
		return cmp.Or(cmp.Compare(totals[y], totals[x]), x.origin.compare(y.origin), x.stride.compare(y.stride))
	})
	var frames []*Frame
	for _, key := range keys[:min(len(keys), mostStrides)] {
		likeliest := lead{likeliestOrigin(b.votes[key], key.stride), key.stride}
		if known := b.anchors[likeliest]; !b.index.isInOneLongTable(known.Place, key.stride, len(m.Columns)) {
			frames = append(frames, b.index.frameOn(known, key.stride))
		}
	}
	return frames
}

// likeliestOrigin returns the best attested lead of the best attested block.
func likeliestOrigin(votes map[Place]float64, stride Place) Place {
	const mostWeighed = 200
	origins := slices.SortedFunc(maps.Keys(votes), func(x, y Place) int {
		return cmp.Or(cmp.Compare(votes[y], votes[x]), x.compare(y))
	})
	origins = origins[:min(len(origins), mostWeighed)]
	a, _ := axisOf(stride)
	best, most := origins[0], 0.0
	for _, origin := range origins {
		inBlock := 0.0
		for _, other := range origins {
			if distance := a.line(other.minus(origin)); 2*max(distance, -distance) < a.line(stride) {
				inBlock += votes[other]
			}
		}
		if inBlock > most {
			best, most = origin, inBlock
		}
	}
	return best
}
