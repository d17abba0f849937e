package grader

import (
	"cmp"
	"slices"
)

// tie is the least difference in fit that tells two problems apart.
const tie = 0.15

// contenders judges the pieces that could be chosen, and returns them best first. Naming the mistakes
// in a table that is really another problem's is slow, so one that cannot beat a rival is dropped unjudged.
func contenders(pool []*piece) []*piece {
	byFit := func(a, b *piece) int { return cmp.Compare(b.fit(), a.fit()) }
	waiting := slices.Clone(pool)
	slices.SortStableFunc(waiting, byFit)
	var leaders []*piece
	for i := 0; i < len(waiting); {
		switch p := waiting[i]; {
		case slices.ContainsFunc(leaders, func(l *piece) bool { return l.overlaps(p) && (p.judge == nil || l.fit() > p.fit()+tie) }):
			i++
		case p.judge == nil:
			leaders, i = append(leaders, p), i+1
		default:
			p.judged()
			slices.SortStableFunc(waiting[i:], byFit)
		}
	}
	waiting = slices.DeleteFunc(slices.Clone(pool), func(p *piece) bool { return p.judge != nil })
	slices.SortStableFunc(waiting, byFit)
	return waiting
}

// assign gives each stretch of cells to the problem that it fits best. Ties wait for
// the clear cases, which may leave only one problem unanswered.
func assign(pool []*piece) *matching {
	waiting, m := contenders(pool), &matching{}
	for _, isLastRound := range []bool{false, true} {
		var tied []*piece
		for i, p := range waiting {
			if m.takes(p) {
				continue
			}
			if slices.ContainsFunc(tied, p.overlaps) {
				tied = append(tied, p)
				continue
			}
			rivals := doubt{p}
			for _, other := range waiting[i+1:] {
				if other.fit() < p.fit()-tie {
					break
				}
				if other.marker != p.marker && other.overlaps(p) && !m.takes(other) {
					rivals = append(rivals, other)
				}
			}
			if len(rivals) > 1 && !isLastRound {
				tied = append(tied, p)
			} else {
				m.place(rivals)
			}
		}
		waiting = tied
	}
	slices.SortStableFunc(m.pieces, func(a, b *piece) int { return slices.Index(pool, a) - slices.Index(pool, b) })
	return m
}

// takes reports whether some of p's cells are spoken for.
func (m *matching) takes(p *piece) bool {
	return slices.ContainsFunc(m.pieces, p.overlaps) || slices.ContainsFunc(m.repeats, p.overlaps) ||
		slices.ContainsFunc(m.undecided, func(d doubt) bool { return d[0].overlaps(p) })
}

func (m *matching) place(rivals doubt) {
	open := slices.DeleteFunc(slices.Clone(rivals), func(p *piece) bool {
		return slices.ContainsFunc(m.pieces, func(other *piece) bool {
			return other.marker == p.marker && slices.ContainsFunc(p.slots, func(s slot) bool { return slices.Contains(other.slots, s) })
		})
	})
	switch {
	case len(open) == 0 && rivals[0].isSlight: // the final weights, written again
	case len(open) == 0:
		m.repeats = append(m.repeats, rivals[0])
	case slices.ContainsFunc(open, func(p *piece) bool { return p.marker != open[0].marker }):
		m.undecided = append(m.undecided, open)
	default:
		m.pieces = append(m.pieces, open[0])
	}
}
