package grader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/task"
)

// matching says which problem each piece of work belongs to.
type matching struct {
	chosen    []*candidate // in the order that they were found
	undecided []rivals
}

// rivals are candidates for the same cells that the evidence cannot tell apart.
type rivals []*candidate

func (r rivals) String() string {
	var ids []string
	for _, c := range r {
		if !slices.Contains(ids, string(c.Problem.ID)) {
			ids = append(ids, string(c.Problem.ID))
		}
	}
	return fmt.Sprintf("%s could be work on %s", r[0].Source(), strings.Join(ids, " or "))
}

func (r rivals) areOfOneProblem() bool {
	return !slices.ContainsFunc(r, func(c *candidate) bool { return c.Problem != r[0].Problem })
}

func (c *candidate) overlaps(other *candidate) bool { return c.Overlaps(other.Piece) }

// assign gives each stretch of cells to the problem with the strongest evidence.
func assign(pool []*candidate) *matching {
	ranked := slices.Clone(pool)
	slices.SortStableFunc(ranked, func(a, b *candidate) int {
		// Of two readings that are alike for one problem, the one that makes more of the cells is taken.
		return cmp.Or(strongerFirst(a, b), b.Fitting-a.Fitting, b.Size-a.Size)
	})
	m := &matching{}
	// Ties wait for the clear cases, which may leave only one of their problems unanswered.
	var waiting []*candidate
	for i, c := range ranked {
		switch {
		case m.hasTaken(c):
		case slices.ContainsFunc(waiting, c.overlaps) || !m.rivalsOf(c, ranked[i+1:]).areOfOneProblem():
			waiting = append(waiting, c)
		default:
			m.settle(rivals{c})
		}
	}
	for i, c := range waiting {
		if !m.hasTaken(c) {
			m.settle(m.rivalsOf(c, waiting[i+1:]))
		}
	}
	m.chosen = slices.DeleteFunc(slices.Clone(pool), func(c *candidate) bool { return !slices.Contains(m.chosen, c) })
	return m
}

// hasTaken reports whether some of a candidate's cells are spoken for.
func (m *matching) hasTaken(c *candidate) bool {
	return slices.ContainsFunc(m.chosen, c.overlaps) ||
		slices.ContainsFunc(m.undecided, func(r rivals) bool { return c.overlaps(r[0]) })
}

// rivalsOf returns a candidate and its equals among those that are ranked after it.
func (m *matching) rivalsOf(c *candidate, after []*candidate) rivals {
	found := rivals{c}
	for _, other := range after {
		if strongerFirst(c, other) != 0 {
			break
		}
		if other.Problem != c.Problem && c.overlaps(other) && !m.hasTaken(other) {
			found = append(found, other)
		}
	}
	return found
}

func (m *matching) settle(tied rivals) {
	open := slices.DeleteFunc(slices.Clone(tied), m.hasAnswered)
	switch {
	case len(open) == 0 && tied[0].Tentative: // the final weights written again, say
	case len(open) == 0:
		m.chosen = append(m.chosen, tied[0])
	case open.areOfOneProblem():
		m.chosen = append(m.chosen, open[0])
	default:
		m.undecided = append(m.undecided, open)
	}
}

// hasAnswered reports whether a candidate would be a second attempt within one version of the work.
func (m *matching) hasAnswered(c *candidate) bool {
	return slices.ContainsFunc(m.chosen, func(other *candidate) bool {
		return other.isEarlier == c.isEarlier && !other.IsBlank() && c.Repeats(other.Piece)
	})
}

func (m *matching) pieces(keep func(*candidate) bool) []*task.Piece {
	var pieces []*task.Piece
	for _, c := range m.chosen {
		if keep(c) {
			pieces = append(pieces, c.Piece)
		}
	}
	return pieces
}
