package grader

import (
	"errors"
	"slices"

	"stepcheck/grader/report"
	"stepcheck/problems"
)

// Detect marks files against whichever built-in problems they plainly belong to.
// Work on several problems of one set is marked as that set.
func Detect(change problems.Options, options Options, files Files) (*report.Report, error) {
	graderOf := func(set *problems.Set, err error) (*Grader, error) {
		if err == nil {
			set, err = set.With(change)
		}
		if err != nil {
			return nil, err
		}
		return New(set, options), nil
	}
	// Most files hold only tables of the first set, and reading the whole course would double the wait.
	if g, err := graderOf(problems.Load(string(problems.SetNames[0]))); err == nil {
		if s, matched, err := g.examine(files); err == nil && len(matched.unexplained(s).views) == 0 {
			return g.reportFound(s, matched)
		}
	}
	g, err := graderOf(problems.Course())
	if err != nil {
		return nil, err
	}
	s, matched, err := g.examine(files)
	if err != nil {
		return nil, err
	}
	return g.reportFound(s, matched)
}

func (g *Grader) reportFound(s *submission, matched *matching) (*report.Report, error) {
	found := slices.DeleteFunc(slices.Clone(g.Set.Problems), func(p *problems.Problem) bool {
		return !slices.ContainsFunc(matched.pieces, func(piece *piece) bool { return piece.marker.Problem == p }) &&
			!slices.ContainsFunc(s.tags, func(t tag) bool { return t.id == p.ID })
	})
	set, err := setOf(found, g.Set)
	if err != nil {
		return nil, err
	}
	return g.report(set, s, matched), nil
}

func setOf(found []*problems.Problem, course *problems.Set) (*problems.Set, error) {
	if len(found) == 0 {
		return nil, errors.New("no problem was recognised; say which with --problem")
	}
	if len(found) == 1 {
		return problems.Alone(found[0]), nil
	}
	sets, err := problems.BuiltInSets()
	for _, set := range sets {
		if !slices.ContainsFunc(found, func(p *problems.Problem) bool { return set.Problem(p.ID) == nil }) {
			for i, p := range set.Problems {
				set.Problems[i] = course.Problem(p.ID)
			}
			return set, nil
		}
	}
	return &problems.Set{Title: "Problems from several sets", Problems: found}, err
}

// meantFor returns a piece that fits another problem of the course, where nothing fits this one.
func (g *Grader) meantFor(s *submission, m *matching) *piece {
	const poorly, beyondChance = 0.75, 5
	if slices.ContainsFunc(m.pieces, func(p *piece) bool { return p.size == 0 || p.understood() > poorly && !p.foreign }) || g.course() == nil {
		return nil
	}
	for _, p := range g.course().match(s).pieces {
		if p.marker.ID == g.Set.ID || s.budget.IsSpent() {
			return nil
		}
		isInstead := len(m.pieces) == 0 || slices.ContainsFunc(m.pieces, p.overlaps) && p.size >= beyondChance
		if isInstead && p.fitsWell() && (!p.slipped || p.size >= 4*beyondChance) {
			return p
		}
	}
	return nil
}
