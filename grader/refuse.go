package grader

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/follow"
	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/problems"
)

// CannotCheck is the error for files that were read, but hold nothing that can be marked.
// Its words suit any view. The other fields are for a view to make its own advice from.
type CannotCheck struct {
	Reason string
	// Place is where the work begins, if some was found.
	Place report.Place
	// Candidates are the problems that it fits, where it is not known to be on the one that was asked.
	Candidates []problems.ID
	// Lacking holds the labels of the choices that a run needs and does not state.
	Lacking []string
	// FoundNothing is set where no cells fit a problem.
	FoundNothing bool
	// HasHiddenSheets and HasPictures say where else the work may be.
	HasHiddenSheets bool
	HasPictures     bool
}

func (e *CannotCheck) Error() string {
	text := e.Reason
	if e.HasPictures {
		text += "; pictures are not read"
	}
	if e.HasHiddenSheets {
		text += "; hidden sheets are not read"
	}
	return text
}

func startOf(piece *task.Piece) report.Place { return piece.Regions[0].Place(piece.Regions[0].From) }

// ambiguous is the refusal of work that fits several problems alike.
func ambiguous(tied rivals) *CannotCheck {
	refusal := &CannotCheck{Reason: tied.String(), Place: startOf(tied[0].Piece)}
	for _, c := range tied {
		if !slices.Contains(refusal.Candidates, c.Problem.ID) {
			refusal.Candidates = append(refusal.Candidates, c.Problem.ID)
		}
	}
	return refusal
}

// obstructed is the refusal of work that was found, but cannot be marked as it stands.
func obstructed(piece *task.Piece) *CannotCheck {
	reason := fmt.Sprintf("%s, on %s: %s", piece.Source(), piece.Problem.ID, piece.Obstacle)
	refusal := &CannotCheck{Reason: reason, Place: startOf(piece)}
	for _, choice := range piece.Lacking {
		refusal.Lacking = append(refusal.Lacking, piece.Problem.ChoiceLabel(choice))
	}
	return refusal
}

// refuse explains why there is nothing to mark, if that is so.
func (g *Grader) refuse(s *submission, m *matching) error {
	if s.Budget.IsSpent() {
		return s.tooLarge()
	}
	hasWork := slices.ContainsFunc(m.chosen, func(c *candidate) bool {
		return !c.marker.onlyFollowed && c.Obstacle == ""
	})
	isOnlyRefused := len(s.refused) > 0 && len(s.Views) == 0
	hasBrokenFile := len(s.refused) > 0 && s.refused[0].Cause != sheet.Drawing
	if !hasWork && (hasBrokenFile || isOnlyRefused) {
		return s.refused[0]
	}
	if other := g.meantFor(s, m); other != nil {
		return &CannotCheck{
			Reason:     fmt.Sprintf("%s: this looks like %s, not %s", other.Source(), other.Problem.ID, g.Set.ID),
			Candidates: []problems.ID{other.Problem.ID},
			Place:      startOf(other.Piece),
		}
	}
	blocked := m.pieces(func(c *candidate) bool { return c.Obstacle != "" })
	switch {
	case hasWork:
		return nil
	case len(m.undecided) > 0:
		return ambiguous(m.undecided[0])
	case len(blocked) > 0:
		return obstructed(blocked[0])
	case slices.ContainsFunc(s.tags, func(t tag) bool { return g.Set.Problem(t.id) != nil }):
		return nil // a template that is still empty
	case len(g.Set.Problems) == 1:
		const notFound = "%s: no table for %s was found; nothing fits it, by its numbers or by columns such as %s"
		columns := strings.Join(g.Set.Problems[0].Headers(), ", ")
		return &CannotCheck{Reason: fmt.Sprintf(notFound, s.fileNames(), g.Set.ID, columns), FoundNothing: true}
	}
	return &CannotCheck{Reason: s.fileNames() + ": no table was found that fits a problem", FoundNothing: true}
}

// mentionUnread adds to a refusal where else the work may be.
func (s *submission) mentionUnread(err error) error {
	refusal, isRefusal := errors.AsType[*CannotCheck](err)
	if !isRefusal {
		return err
	}
	refusal.HasHiddenSheets = s.hidden != nil
	refusal.HasPictures = slices.ContainsFunc(s.Views, func(v *layout.View) bool { return v.Sheet.Pictures > 0 })
	return refusal
}

func (s *submission) tooLarge() error {
	const message = "too large: there are too many tables, or too many long or faulty runs, to check together; " +
		"hand in fewer, or only some rows of each"
	return &sheet.Refusal{File: s.fileNames(), Cause: sheet.TooLarge, Message: message}
}

// meantFor returns work that plainly fits another problem of the course, where nothing fits this one.
func (g *Grader) meantFor(s *submission, m *matching) *candidate {
	if slices.ContainsFunc(m.chosen, (*candidate).needsNoSecondOpinion) || g.course() == nil {
		return nil
	}
	again := *s
	again.Submission = &task.Submission{Views: s.Views, Earlier: s.Earlier, Budget: &follow.Budget{}, Hints: s.Hints}
	again.OnlyPlainFits = true
	found := g.course().match(&again).chosen
	isOwn := func(c *candidate) bool { return c.Problem.ID == g.Set.ID }
	if again.Budget.IsSpent() || slices.ContainsFunc(found, isOwn) {
		return nil
	}
	// A student is turned away from a mark only on more cells than could fit by luck.
	const leastToOverrule = 5
	for _, c := range found {
		overrules := c.Fitting >= leastToOverrule && slices.ContainsFunc(m.chosen, c.overlaps)
		if c.fitsPlainly() && (len(m.chosen) == 0 || overrules) {
			return c
		}
	}
	return nil
}

// needsNoSecondOpinion saves a search of the whole course for work of which over three quarters fits.
func (c *candidate) needsNoSecondOpinion() bool {
	fitsMostly := 4*c.Fitting > 3*c.Size
	return c.Size == 0 || fitsMostly && c.Points >= 0
}

// fitsPlainly allows one faulty cell in twenty.
func (c *candidate) fitsPlainly() bool {
	const cellsPerSlip = 20
	return c.Anchored && c.Points >= 0 && c.Size-c.Fitting <= c.Size/cellsPerSlip
}
