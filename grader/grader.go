// Package grader marks one student's files. The packages under task find the pieces of work and judge them;
// this one matches each piece to its problem, and puts the report together.
package grader

import (
	"slices"
	"sync"

	"stepcheck/grader/layout"
	"stepcheck/grader/pasted"
	"stepcheck/grader/report"
	"stepcheck/grader/task"
	"stepcheck/problems"
)

// Options say how work is read and how much the report tells.
type Options struct {
	// Reveal puts expected values and working in the report.
	Reveal bool
	Hints  layout.Hints
}

// Grader marks work against one set. It solves each reference once, and is safe for concurrent use.
type Grader struct {
	Set     *problems.Set
	options Options
	markers []*marker
	// course is there to recognise work that was meant for another built-in problem.
	course     func() *Grader
	statements func() *pasted.Statements
}

// New returns a grader for a set.
func New(set *problems.Set, options Options) *Grader { return newSharing(set, options, nil) }

// For returns a grader for one student's numbers. What g has worked out for problems that do not vary is shared.
func (g *Grader) For(student problems.StudentID) (*Grader, error) {
	own, err := g.Set.For(student)
	if err != nil {
		return nil, err
	}
	return newSharing(own, g.options, g.markers), nil
}

func newSharing(set *problems.Set, options Options, shared []*marker) *Grader {
	g := &Grader{Set: set, options: options}
	for _, p := range set.Problems {
		if at := slices.IndexFunc(shared, func(m *marker) bool { return m.Problem.Problem == p }); at >= 0 {
			g.markers = append(g.markers, shared[at])
		} else {
			g.markers = append(g.markers, newMarker(p, options.Reveal))
		}
		if p.Follows != "" && set.Problem(p.Follows) == nil {
			unmarked := newMarker(p.AsTable(), false)
			unmarked.onlyFollowed = true
			g.markers = append(g.markers, unmarked)
		}
	}
	g.statements = sync.OnceValue(func() *pasted.Statements { return pasted.Of(set.Problems) })
	g.course = sync.OnceValue(func() *Grader {
		if !set.BuiltIn || len(set.Problems) > 1 {
			return nil
		}
		course, err := problems.Course()
		if err != nil {
			return nil
		}
		return New(course, Options{Hints: options.Hints})
	})
	return g
}

// Check marks one student's files. The error is a *sheet.Refusal or a *CannotCheck.
func (g *Grader) Check(files Files) (*report.Report, error) {
	if g.Set.IsExample() {
		return nil, problems.ErrNoStudent
	}
	s, matched, err := g.examine(files)
	if err != nil {
		return nil, err
	}
	return g.mark(g.Set, s, matched)
}

// Unmarked returns the report for files that could not be checked: no marks, and the reason.
func (g *Grader) Unmarked(reason error) *report.Report {
	const longestReason = 600
	r := g.score(g.Set, &submission{}, &matching{})
	r.Refused = true
	r.Unread = []report.Unread{{Kind: report.UnreadFile, Message: report.Safe(reason.Error(), longestReason) + "."}}
	tellUnread(r)
	r.AddUp()
	return r
}

// examine matches the work in some files, or says why there is none to mark.
func (g *Grader) examine(files Files) (*submission, *matching, error) {
	s, err := g.open(files, visibleOnly)
	if err != nil {
		return nil, nil, err
	}
	matched := g.match(s)
	return s, matched, s.mentionUnread(g.refuse(s, matched))
}

func (g *Grader) mark(set *problems.Set, s *submission, m *matching) (*report.Report, error) {
	r := g.score(set, s, m)
	if s.Budget.IsSpent() {
		return nil, s.tooLarge()
	}
	r.NamePlaces(s.files.Books)
	r.HasRivalFiles = m.hasRivalFiles()
	r.Unread = g.unread(s, m)
	tellUnread(r)
	g.weighHidden(r, set, s)
	r.AddUp()
	return r, nil
}

// score judges the chosen pieces, and adds up the marks.
func (g *Grader) score(set *problems.Set, s *submission, m *matching) *report.Report {
	r := &report.Report{Set: set.ID, Title: set.Title, Revealed: g.options.Reveal}
	for _, p := range set.Problems {
		own := g.markers[slices.IndexFunc(g.markers, func(m *marker) bool { return m.Problem.Problem == p })]
		pieces := m.pieces(func(c *candidate) bool { return c.marker == own })
		r.Problems = append(r.Problems, task.Mark(own.Problem, own.kind, s.Submission, pieces))
	}
	for _, item := range set.ForPerson {
		r.ForPerson = append(r.ForPerson, report.Item{Item: item})
	}
	r.AddUp()
	return r
}

// hasRivalFiles reports whether files that are not known to be versions of each other answer the same slot.
func (m *matching) hasRivalFiles() bool {
	current := m.pieces(func(c *candidate) bool { return !c.isEarlier && !c.IsBlank() })
	return slices.ContainsFunc(current, func(p *task.Piece) bool {
		return slices.ContainsFunc(current, func(other *task.Piece) bool {
			return p.Regions[0].Book != other.Regions[0].Book && p.Repeats(other)
		})
	})
}
