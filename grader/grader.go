// Package grader marks one student's files: it finds the pieces of work in them,
// matches each to its problem, and puts the verdicts together in a report.
package grader

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"stepcheck/grader/follow"
	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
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
	course func() *Grader
}

// New returns a grader for a set.
func New(set *problems.Set, options Options) *Grader {
	g := &Grader{Set: set, options: options}
	for _, p := range set.Problems {
		g.markers = append(g.markers, newMarker(p, options.Reveal))
		if p.Follows != "" && set.Problem(p.Follows) == nil {
			unmarked := newMarker(p.AsTable(), false)
			unmarked.onlyFollowed = true
			g.markers = append(g.markers, unmarked)
		}
	}
	g.course = sync.OnceValue(func() *Grader {
		course, err := problems.Course()
		if err != nil || !set.BuiltIn || len(set.Problems) > 1 {
			return nil
		}
		return New(course, Options{Hints: options.Hints})
	})
	return g
}

// CannotCheck is the error for files that were read, but hold nothing that can be marked.
type CannotCheck struct{ Reason string }

func (e *CannotCheck) Error() string { return e.Reason }

// Files is one student's files: those that were read, and the reasons why others were not.
type Files struct {
	Books   []*sheet.Book
	Refused []*sheet.Refusal
	// Earlier names the files that count only for what a later version does not answer.
	Earlier []string
	cells   int
}

// Add takes the result of reading one file.
func (f *Files) Add(book *sheet.Book, err error) {
	if refusal, ok := errors.AsType[*sheet.Refusal](err); ok {
		f.Refused = append(f.Refused, refusal)
	} else if err != nil {
		f.Refused = append(f.Refused, &sheet.Refusal{Cause: sheet.Damaged, Message: err.Error()})
	} else if f.cells += book.Cells(); f.cells > sheet.MaxCells {
		f.Refused = append(f.Refused, &sheet.Refusal{File: book.Name, Cause: sheet.TooLarge,
			Message: fmt.Sprintf("too large: together the files have more than %d cells", sheet.MaxCells)})
	} else {
		f.Books = append(f.Books, book)
	}
}

// Check marks one student's files. The error is a *sheet.Refusal or a *CannotCheck.
func (g *Grader) Check(files Files) (*report.Report, error) {
	s, matched, err := g.examine(files)
	if err != nil {
		return nil, err
	}
	return g.report(g.Set, s, matched), nil
}

// submission is one student's files, seen both ways up.
type submission struct {
	views   []*layout.View
	tags    []tag
	refused []*sheet.Refusal
	earlier []string
	budget  *follow.Budget
}

func (g *Grader) examine(files Files) (*submission, *matching, error) {
	s := &submission{earlier: files.Earlier, budget: &follow.Budget{}}
	for _, book := range files.Books {
		views, err := layout.Views(book, g.options.Hints)
		if err != nil {
			files.Add(nil, err)
			continue
		}
		s.views, s.tags = append(s.views, views...), append(s.tags, tagsOf(book)...)
	}
	// A broken workbook says more about what went wrong than a picture beside it.
	s.refused = slices.Clone(files.Refused)
	slices.SortStableFunc(s.refused, func(a, b *sheet.Refusal) int { return btoi(a.Cause == sheet.Drawing) - btoi(b.Cause == sheet.Drawing) })
	if len(files.Books)+len(s.refused) == 0 {
		return nil, nil, &sheet.Refusal{File: "the submission", Cause: sheet.Empty, Message: "it is empty, with no files in it"}
	}
	if len(s.views) == 0 && len(s.refused) == 0 {
		return nil, nil, &CannotCheck{fmt.Sprintf("there is no sheet named %q", g.options.Hints.Sheet)}
	}
	matched := g.match(s)
	if s.budget.IsSpent() {
		return nil, nil, &sheet.Refusal{File: s.fileNames(), Cause: sheet.TooLarge,
			Message: "too large: there are too many tables, or too many long or faulty runs, to check together; hand in fewer, or only some rows of each"}
	}
	return s, matched, g.refuse(s, matched)
}

func (s *submission) fileNames() string {
	var names []string
	for _, v := range s.views {
		if !slices.Contains(names, v.Book.Name) {
			names = append(names, v.Book.Name)
		}
	}
	return report.List(names, 5)
}

// refuse explains why there is nothing to mark, if that is so.
func (g *Grader) refuse(s *submission, m *matching) error {
	var blocked *piece
	marked := false
	for _, p := range m.pieces {
		if p.obstacle != "" && blocked == nil {
			blocked = p
		}
		marked = marked || !p.marker.onlyFollowed && p.obstacle == ""
	}
	if !marked && len(s.refused) > 0 && (len(s.views) == 0 || s.refused[0].Cause != sheet.Drawing) {
		return s.refused[0]
	}
	if other := g.meantFor(s, m); other != nil {
		return &CannotCheck{fmt.Sprintf("%s: this looks like %s, not %s; check it with --problem %[2]s", other.place(), other.marker.ID, g.Set.ID)}
	}
	switch {
	case marked:
		return nil
	case len(m.undecided) > 0:
		return &CannotCheck{m.undecided[0].String() + "; say which with --problem"}
	case blocked != nil:
		return &CannotCheck{blocked.place() + ": " + blocked.obstacle}
	case slices.ContainsFunc(s.tags, func(t tag) bool { return g.Set.Problem(t.id) != nil }):
		return nil // a template that is still empty
	case len(g.Set.Problems) == 1:
		return &CannotCheck{fmt.Sprintf("%s: no table for %s was found; it needs a header row with columns such as %s",
			s.fileNames(), g.Set.ID, strings.Join(g.Set.Problems[0].Headers(), ", "))}
	}
	return &CannotCheck{s.fileNames() + ": no table was found; each needs a header row that names its columns, as `stepcheck show` describes"}
}

func (g *Grader) report(set *problems.Set, s *submission, m *matching) *report.Report {
	r := &report.Report{Set: set.ID, Title: set.Title, Revealed: g.options.Reveal}
	for _, p := range set.Problems {
		at := slices.IndexFunc(g.markers, func(m *marker) bool { return m.Problem == p })
		r.Problems = append(r.Problems, g.markers[at].report(m))
	}
	for _, item := range set.ForPerson {
		r.ForPerson = append(r.ForPerson, report.Item{Item: item})
	}
	for _, doubt := range m.undecided {
		r.Unmarked = append(r.Unmarked, doubt.String()+", so it was not marked. Put the problem's id in a title above it.")
	}
	r.HasRivalFiles = slices.ContainsFunc(m.repeats, func(repeat *piece) bool {
		book := repeat.regions[0].Book
		return !slices.Contains(s.earlier, book.Name) && slices.ContainsFunc(m.pieces, func(p *piece) bool { return p.marker == repeat.marker && p.regions[0].Book != book })
	})
	r.AddUp()
	for _, refusal := range s.refused {
		// Pictures are expected where a person marks drawings, unless they may hold a problem that is otherwise missing.
		if isMissing := slices.ContainsFunc(r.Problems, func(p report.Problem) bool { return !p.Attempted }); refusal.Cause == sheet.Drawing && !isMissing {
			r.Notes = append(r.Notes, report.Safe(refusal.File, 200)+" is left for a person to look at.")
		} else {
			r.Unmarked = append(r.Unmarked, report.Safe(refusal.Error(), 400)+".")
		}
	}
	r.Unmarked = append(r.Unmarked, s.unused(m, r)...)
	return r
}

// unused lists the sheets on which nothing was recognised, where they might hold a problem that is missing.
func (s *submission) unused(m *matching, r *report.Report) []string {
	const leastCells = 6
	var unused []string
	for _, v := range s.views {
		isOn := func(p *piece) bool {
			return slices.ContainsFunc(p.regions, func(r region) bool { return r.Sheet == v.Sheet })
		}
		if v.Sideways || slices.ContainsFunc(slices.Concat(m.pieces, m.repeats), isOn) ||
			slices.ContainsFunc(m.undecided, func(d doubt) bool { return isOn(d[0]) }) ||
			slices.ContainsFunc(s.tags, func(t tag) bool { return t.sheet == v.Sheet }) ||
			!slices.ContainsFunc(r.Problems, func(p report.Problem) bool { return !p.Attempted }) {
			continue
		}
		if len(v.Sheet.Cells) >= leastCells {
			whole := region{v, v.Sheet.Extent()}
			unused = append(unused, whole.table().Source()+": nothing here was recognised as work on a problem. If it is, check its header row.")
		}
	}
	return unused
}

// Unmarked returns the report for files that could not be checked: no marks, and the reason.
func (g *Grader) Unmarked(reason error) *report.Report {
	r := g.report(g.Set, &submission{}, &matching{})
	r.Unmarked, r.Unread = []string{report.Safe(reason.Error(), 600) + "."}, true
	return r
}
