package web

import (
	"fmt"

	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
)

// checked marks an upload, and replies with one view of the report.
func (s *Server) checked(view func(*work, *report.Report) (reply, error)) func(*request, *offer) (reply, error) {
	return func(r *request, o *offer) (reply, error) {
		u, err := s.receive(r)
		if err != nil {
			return reply{}, err
		}
		return inTurn(r.Context(), s.workers, func() (reply, error) {
			w, err := gather(o, u)
			if err != nil {
				return reply{}, err
			}
			if w.isEmpty() {
				return reply{}, w.whyEmpty()
			}
			marked, err := o.grader.Check(w.files)
			if err != nil {
				return reply{}, s.advise(w, err)
			}
			marked.Notes = append(marked.Notes, w.notesOnMends()...)
			marked.Notes = append(marked.Notes, w.notesOnOwners()...)
			return view(w, marked)
		})
	}
}

func (w *work) notesOnMends() []string {
	const counted = "This counts %s that you changed on the page. Your own file is as it was: " +
		"make the same changes in it, or hand in the marked workbook."
	const unworked = "The page cannot work out %s after your change. " +
		"Make it in your spreadsheet, and add the file again."
	var mended, open int
	for _, s := range w.sheets {
		mended += len(s.mends)
		open += len(filter(s.set, func(cell sheet.Cell) bool { return cell.Kind == sheet.Uncalculated }))
	}
	var notes []string
	if mended > 0 {
		notes = append(notes, fmt.Sprintf(counted, report.Count(mended, "cell")))
	}
	if open > 0 {
		notes = append(notes, fmt.Sprintf(unworked, report.Count(open, "formula")))
	}
	return notes
}
