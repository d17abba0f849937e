package web

import (
	"fmt"
	"net/http"
	"strings"

	"stepcheck/grader"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

var errNoStudent = refuse(http.StatusBadRequest, "Each student has numbers of their own here. Give your student id.")

// variantOf returns an offer with the numbers of the student who asks. It is drawn each time, so no id is kept.
func (s *Server) variantOf(r *request, o *offer) (*offer, error) {
	student := problems.StudentID(strings.TrimSpace(r.URL.Query().Get("student")))
	if student == "" {
		return nil, errNoStudent
	}
	return inTurn(r.Context(), s.workers, func() (*offer, error) {
		own, err := o.whole().For(student)
		if err != nil {
			return nil, err
		}
		return offersOf([]*problems.Set{own}, s.reveal)[o.id], nil
	})
}

// notesOnOwners points out a template that was made for another id, which would otherwise just be wrong throughout.
func (w *work) notesOnOwners() []string {
	const differs = "%s was made for the id %s, and is marked here by the numbers of %s."
	const longestID = 200
	given := string(w.picked.Student)
	var notes []string
	for _, book := range w.files.Books {
		owner := strings.TrimSpace(string(grader.MadeWith(book).Student))
		if given != "" && owner != "" && !strings.EqualFold(owner, given) {
			notes = append(notes, fmt.Sprintf(differs, book.Name, report.Safe(owner, longestID), given))
		}
	}
	return notes
}
