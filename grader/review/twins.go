package review

import (
	"slices"

	"stepcheck/grader/class"
	"stepcheck/grader/decision"
)

// twin is another student with the same unreadable answer, and where theirs is.
type twin struct {
	class.Result
	cell decision.Cell
}

func isSameAnswer(a, b class.OpenCell) bool {
	return a.IsUnreadable && b.IsUnreadable && a.Label == b.Label && a.Written == b.Written
}

// undecided returns the other students whose item nobody has given a mark, in any marker's share.
func (s *Server) undecided(t task) []class.Result {
	var others []class.Result
	for i, r := range s.desk.Results {
		isUndecided := r.IsOpen(t.item) && r.DecisionsOn(t.item, decision.Cell{}) == nil
		if isUndecided && i != t.student && r.Part(t.item) != nil {
			others = append(others, r)
		}
	}
	return others
}

// cellTwins returns those who wrote the very same words for the same question.
func (s *Server) cellTwins(t task, cell class.OpenCell) []twin {
	var twins []twin
	for _, r := range s.undecided(t) {
		for _, open := range r.Part(t.item).Open {
			if isSameAnswer(cell, open) && r.DecisionsOn(t.item, open.Cell) == nil {
				twins = append(twins, twin{Result: r, cell: open.Cell})
				break
			}
		}
	}
	return twins
}

// markTwins returns those to whom the same mark is due: they have the same marks so far,
// and nothing else in doubt than the same unreadable answers.
func (s *Server) markTwins(t task) []twin {
	own := s.desk.Results[t.student].Part(t.item)
	if own == nil || !own.HangsOnCells {
		return nil
	}
	var twins []twin
	for _, r := range s.undecided(t) {
		other := r.Part(t.item)
		// The same words may be right for one student's numbers, and wrong for another's.
		if s.desk.Set.Problem(t.item).Varies() && r.Variant != s.desk.Results[t.student].Variant {
			continue
		}
		if other.HangsOnCells && other.Points == own.Points && slices.EqualFunc(own.Open, other.Open, isSameAnswer) {
			twins = append(twins, twin{Result: r})
		}
	}
	return twins
}
