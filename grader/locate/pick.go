package locate

import (
	"slices"

	"stepcheck/reference"
)

// picker chooses between the columns that a field fits equally, as a prediction at x = 0 and the intercept do.
type picker struct {
	*draft
	placed []bool
	// picked goes by offset. It is kept only for blocks.
	picked   map[Place]lane
	previous int
}

func (p *picker) note(l lane) {
	p.placed[l.column] = true
	p.previous = l.column
	if !p.isTable {
		p.picked[p.fields[l.field].offset] = l
	}
}

// pickAll takes the fields in order, so that each guides those after it.
func (p *picker) pickAll(open [][]lane) {
	for _, candidates := range open {
		p.pick(candidates)
	}
	for i, l := range p.others {
		p.others[i].followsOn = p.goesWith(l, -1)
	}
}

// dropLoners takes out the lanes of a block that could be chance, and would blame a cell.
func (p *picker) dropLoners() {
	p.others = slices.DeleteFunc(p.others, func(l lane) bool {
		isLoner := p.netBits(l) == 0 && !p.goesWithNeighbour(l)
		return !p.isTable && l.misses > 0 && (isLoner || !varies(p.sample[l.field]))
	})
}

func (p *picker) pick(candidates []lane) {
	chosen := candidates[0]
	if len(candidates) > 1 {
		least := p.doubts(chosen)
		for _, l := range candidates[1:] {
			if doubts := p.doubts(l); slices.Compare(doubts[:], least[:]) < 0 {
				chosen = l
				least = doubts
			}
		}
	}
	p.others = append(p.others, chosen)
	p.note(chosen)
}

// doubts ranks what speaks against a lane, the weightiest first.
func (p *picker) doubts(l lane) [7]int {
	isSame := func(other lane) bool { return other.column == l.column && other.multiple == l.multiple }
	return [...]int{
		oneIf(!p.isNamed(l) && !p.goesWithNeighbour(l)),
		oneIf(p.placed[l.column] && p.isTable),
		oneIf(p.isOutOfStep(l)),
		oneIf(l.multiple != 1),
		oneIf(p.placed[l.column]),
		oneIf(p.placed[l.column] && slices.ContainsFunc(p.others, isSame)),
		oneIf(l.column < p.previous), // people write working in the order that they do it
	}
}

// isOutOfStep reports whether working in a block is of another row than the working just to its left.
func (p *picker) isOutOfStep(l lane) bool {
	left, isPicked := p.picked[p.fields[l.field].offset.minus(across.step(1))]
	isWorking := func(l lane) bool { return p.model.kind(l.column) == reference.Working }
	return isPicked && isWorking(left) && isWorking(l) && left.shift != l.shift
}

func (p *picker) goesWithNeighbour(l lane) bool { return p.goesWith(l, -1) || p.goesWith(l, 1) }

// goesWith reports whether the cell to one side of a lane's has the same of the next point, or repeats the same state.
func (p *picker) goesWith(l lane, side int) bool {
	if p.isTable {
		return false
	}
	for _, a := range []axis{down, across} {
		other, isPicked := p.picked[p.fields[l.field].offset.plus(a.step(side))]
		if !isPicked || other.shift != l.shift || other.multiple != l.multiple {
			continue
		}
		isNextPoint := other.column == l.column+side && slices.Contains(p.model.family(l.column), other.column)
		if isNextPoint || other.column == l.column && p.model.kind(l.column).IsCarried() {
			return true
		}
	}
	return false
}
