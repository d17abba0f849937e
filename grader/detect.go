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
		if s, matched, err := g.examine(files); err == nil && matched.explainsAll(s) {
			return g.markFound(s, matched)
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
	return g.markFound(s, matched)
}

func (m *matching) explainsAll(s *submission) bool {
	isDoubtful := func(c *candidate) bool { return !c.needsNoSecondOpinion() }
	return len(m.unexplained(s)) == 0 && !slices.ContainsFunc(m.chosen, isDoubtful)
}

func (g *Grader) markFound(s *submission, matched *matching) (*report.Report, error) {
	found := slices.DeleteFunc(slices.Clone(g.Set.Problems), func(p *problems.Problem) bool {
		hasWork := slices.ContainsFunc(matched.chosen, func(c *candidate) bool { return c.Problem.Problem == p })
		return !hasWork && !s.hasTag(p.ID)
	})
	set, err := setOf(found, g.Set)
	if err != nil {
		return nil, err
	}
	return g.mark(set, s, matched)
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
