package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"stepcheck/grader"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
)

// move is an offer to take some work to the problem that it fits.
type move struct {
	To      link       `json:"to"`
	Sources []sourceID `json:"sources"`
}

func sentence(err error) string {
	const longest = 800
	return strings.TrimSuffix(report.Safe(err.Error(), longest), ".") + "."
}

// advise adds to a refusal what can be done about it on the page.
func (s *Server) advise(w *work, err error) *refusal {
	cannot, isRefusal := errors.AsType[*grader.CannotCheck](err)
	advised := refuse(http.StatusUnprocessableEntity, sentence(err))
	if !isRefusal {
		return advised
	}
	sources := w.ownSources(cannot.Place.File)
	for _, id := range cannot.Candidates {
		if other := s.offerOf(id, w.picked); other != nil && other != w.picked && sources != nil {
			advised.Moves = append(advised.Moves, move{other.link(), sources})
		}
	}
	if cannot.HasHiddenSheets {
		advised.Message += " If the work is on one, unhide it in your spreadsheet, and add the file again."
	}
	switch where := w.sheetAt(cannot.Place); {
	case cannot.Lacking != nil && where != nil && where.isTyped:
		const unfilled = "%s of %s cannot be marked yet. Fill in %s, above its table."
		lacking := strings.Join(cannot.Lacking, " and ")
		advised.Message = fmt.Sprintf(unfilled, cmp.Or(where.Name, "Your run"), where.draft.ID, lacking)
	case cannot.Candidates != nil && advised.Moves == nil:
		advised.Message += " Remove it here, and give your work on the problem that you picked."
	case cannot.FoundNothing && w.picked.form != nil:
		advised.Message += " The empty table on this page shows what is wanted."
	case cannot.FoundNothing:
		advised.Message += " Pick one problem to see what it wants."
	}
	return advised
}

// misplaced offers to move a file that is work on another problem. Beside other work, the grader does not refuse it.
func (s *Server) misplaced(w *work) *refusal {
	const mostTried = 5
	books := w.files.Books
	if w.picked.form == nil || len(books) == 1 {
		return nil
	}
	follows := w.picked.Problems[0].Follows
	for _, book := range books[:min(len(books), mostTried)] {
		if w.ownSources(book.Name) == nil {
			continue
		}
		_, err := w.picked.grader.Check(grader.Files{Books: []*sheet.Book{book}})
		cannot, isRefusal := errors.AsType[*grader.CannotCheck](err)
		if isRefusal && cannot.Candidates != nil && !slices.Contains(cannot.Candidates, follows) {
			return s.advise(w, cannot)
		}
	}
	return nil
}

// ownSources lists what the picked problem's draft has of a book: one file, or its typed runs.
func (w *work) ownSources(book string) []sourceID {
	var sources []sourceID
	for _, s := range w.sheets {
		if s.book.Name == book && s.draft == w.picked && !slices.Contains(sources, s.source) {
			sources = append(sources, s.source)
		}
	}
	return sources
}

// whyEmpty says what to do first.
func (w *work) whyEmpty() error {
	advice := "Type or paste your answers into the table, or add a file."
	switch {
	case len(w.refused) > 0:
		return w.refused[0]
	case w.picked.form == nil:
		advice = "Add a file with your work, or pick a problem and type it in."
	}
	return refuse(http.StatusUnprocessableEntity, "There is nothing to check yet. "+advice)
}
