package grader

import (
	"slices"

	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/unread"
	"stepcheck/problems"
)

// unread names all that was neither marked nor known to be a given.
func (g *Grader) unread(s *submission, m *matching) []report.Unread {
	account := unread.Account{Submission: s.Submission, Templates: map[*sheet.Sheet]bool{}}
	for _, own := range g.markers {
		account.Problems = append(account.Problems, own.Problem)
		account.Marks = append(account.Marks, own.Marks)
	}
	for _, item := range g.Set.ForPerson {
		account.Marks = append(account.Marks, item.Marks)
	}
	for _, t := range s.tags {
		account.Templates[t.sheet] = true
	}
	for _, c := range slices.Concat(m.chosen, slices.Concat(m.undecided...)) {
		account.Pieces = append(account.Pieces, c.Piece)
	}
	var all []report.Unread
	for _, tied := range m.undecided {
		all = append(all, tied.unread())
	}
	for _, refusal := range s.refused {
		all = append(all, account.Refused(refusal))
	}
	return slices.Concat(all, account.Find(), s.hidden)
}

func (r rivals) unread() report.Unread {
	where := r[0].Regions[0]
	return report.Unread{
		Kind:    report.UnreadUndecided,
		File:    where.Book.Name,
		Sheet:   where.Sheet.Name,
		Range:   where.Range,
		Message: r.String() + ", so it was not marked. Put the problem's id in a title above it.",
	}
}

// tellUnread puts what was not read into words: as warnings where it may matter, and otherwise as notes.
func tellUnread(r *report.Report) {
	var warnings, notes []string
	for _, u := range r.Unread {
		if r.MayMatter(u) {
			warnings = append(warnings, u.Message)
		} else {
			notes = append(notes, u.Message)
		}
	}
	r.Unmarked = abridged(warnings)
	r.Notes = append(r.Notes, abridged(notes)...)
}

func abridged(messages []string) []string {
	const mostTold = 8
	if len(messages) <= mostTold {
		return messages
	}
	rest := report.Count(len(messages)-mostTold, "more part")
	return append(messages[:mostTold], "The same goes for "+rest+" of the files.")
}

// weighHidden marks the files again with their hidden sheets, and notes each problem that could gain by them.
func (g *Grader) weighHidden(r *report.Report, set *problems.Set, s *submission) {
	if s.hidden == nil || r.Score == 1 {
		return
	}
	whole, err := g.open(s.files, withHidden)
	if err != nil {
		return
	}
	for i, other := range g.score(set, whole, g.match(whole)).Problems {
		p := &r.Problems[i]
		isDisputed := other.NeedsPerson() && !p.NeedsPerson()
		p.HasHiddenWork = other.Score > p.Score || isDisputed || whole.Budget.IsSpent()
	}
}
