package grader

import (
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/task"
)

// match finds the runs, then the other answers, and gives each piece to its problem.
func (g *Grader) match(s *submission) *matching {
	pool := g.candidates(s, s.Submission, func(m *marker) bool { return m.findsRuns })
	runs := assign(pool)
	rest := *s.Submission
	rest.Views = runs.unexplained(s)
	rest.Runs = runs.pieces(func(*candidate) bool { return true })
	others := g.candidates(s, &rest, func(m *marker) bool { return !m.findsRuns })
	return assign(append(pool, slices.DeleteFunc(others, runs.marksAlready)...))
}

// candidates returns what some of the markers find in a part of a submission.
func (g *Grader) candidates(s *submission, part *task.Submission, searches func(*marker) bool) []*candidate {
	finders := make([]func() []*task.Piece, len(g.markers))
	for i, m := range g.markers {
		if searches(m) {
			finders[i] = m.survey(part)
		}
	}
	var found []*candidate
	for i, m := range g.markers {
		if finders[i] == nil || s.Budget.IsSpent() {
			continue
		}
		for _, piece := range finders[i]() {
			c := &candidate{
				Piece:     piece,
				marker:    m,
				isTagged:  s.tagOver(piece.Regions[0]) == m.ID,
				title:     titleFor(m.Problem.Problem, piece.Regions[0]),
				isEarlier: s.IsEarlier(piece),
			}
			if c.isTagged || g.isPlausible(c) && !g.isTaggedForAnother(s, c) {
				found = append(found, c)
			}
		}
	}
	return found
}

// isPlausible keeps a stray word or number from being an answer, unless there is nothing else that it could be.
func (g *Grader) isPlausible(c *candidate) bool {
	// Code may state a choice, but heads no answers.
	if r := c.Regions[0]; !c.marker.findsRuns && !c.Anchored && r.Sheet.Origins.Of(r.From).IsCode {
		return false
	}
	if c.marker.onlyFollowed {
		return !c.Tentative && (c.Fitting > 0 || c.KnownMistake)
	}
	return !c.Tentative || len(g.Set.Problems) == 1
}

// isTaggedForAnother reports whether a candidate is in another problem's part of a template.
// Faultless work may have been put there for want of a part of its own.
func (g *Grader) isTaggedForAnother(s *submission, c *candidate) bool {
	id := s.tagOver(c.Regions[0])
	if id == "" {
		return false
	}
	isFaultless := c.Anchored && c.Fitting >= c.Size
	return s.hasTag(c.Problem.ID) || g.Set.Problem(id) != nil && !isFaultless
}

// unexplained returns the views of the sheets that hold anything more than one anchored run.
func (m *matching) unexplained(s *submission) []*layout.View {
	return slices.DeleteFunc(slices.Clone(s.Views), func(v *layout.View) bool {
		return slices.ContainsFunc(m.chosen, func(c *candidate) bool {
			r := c.Regions[0]
			isAnchoredRun := c.marker.findsRuns && c.Anchored
			return isAnchoredRun && r.Sheet == v.Sheet && r.Range == v.Sheet.Extent()
		})
	})
}

// marksAlready reports whether a candidate is only a statement that stands beside a run.
func (m *matching) marksAlready(c *candidate) bool {
	r := c.Regions[0]
	isHeld := func(statement report.Place) bool { return r.Holds(statement.At) && statement == r.Place(statement.At) }
	return c.Size == 1 && slices.ContainsFunc(m.chosen, func(run *candidate) bool {
		return slices.ContainsFunc(run.Beside, isHeld)
	})
}
