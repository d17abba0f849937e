package web

import (
	"maps"
	"slices"

	"stepcheck/grader/page"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
)

// result is a report as the page takes it: the verdicts for its grids, and the words that go under them.
type result struct {
	Summary string        `json:"summary"`
	Report  string        `json:"report"` // as HTML
	Sheets  []*sheetMarks `json:"sheets"`
	// First is the cell to begin with, if any needs attention.
	First *target `json:"first"`
	// Misplaced is set where a file that stands beside the work is for another problem.
	Misplaced *refusal `json:"misplaced"`
}

type sheetMarks struct {
	Source sourceID                   `json:"source"`
	Sheet  int                        `json:"sheet"`
	Cells  map[sheet.Address]cellMark `json:"cells"`
	// Values holds the formulas' results that a mend has changed.
	Values map[sheet.Address]string `json:"values"`
	Slips  []slip                   `json:"slips"`
	// IsUsed is set where something on the sheet was marked.
	IsUsed bool `json:"isUsed"`
	// First is the earliest cell that was marked.
	First sheet.Address `json:"first"`
}

type cellMark struct {
	Verdict report.Verdict `json:"verdict"`
	Symbol  string         `json:"symbol"`
	Label   string         `json:"label"`
	// Message is set only for a cell that needs attention.
	Message string `json:"message,omitempty"`
}

// slip is some wrong cells, and the typed cells that were worked from them, which a mend leaves to be redone.
type slip struct {
	Cells   []sheet.Address `json:"cells"`
	Spoiled []sheet.Address `json:"spoiled"`
}

// target is a cell that the page can go to.
type target struct {
	Draft  offerID       `json:"draft"`
	Source sourceID      `json:"source"`
	Sheet  int           `json:"sheet"`
	At     sheet.Address `json:"at"`
}

// targetOf returns nil for a cell that is not in the work.
func (w *work) targetOf(place report.Place) *target {
	s := w.sheetAt(place)
	if s == nil || place.At == (sheet.Address{}) {
		return nil
	}
	return &target{Draft: s.draft.id, Source: s.source, Sheet: s.number, At: place.At}
}

var reportTemplate = page.New[reportView](files)

func (s *Server) marks(w *work, r *report.Report) (reply, error) {
	view := reportView{Report: r, work: w}
	words, err := reportTemplate.Render("marks", view)
	if err != nil {
		return reply{}, err
	}
	all := result{Summary: r.Summary(), Report: string(words), First: view.first(), Misplaced: s.misplaced(w)}
	for _, shown := range w.sheets {
		all.Sheets = append(all.Sheets, shown.marksIn(r))
	}
	return jsonReply(all)
}

func (s *shownSheet) marksIn(r *report.Report) *sheetMarks {
	m := &sheetMarks{
		Source: s.source,
		Sheet:  s.number,
		Cells:  map[sheet.Address]cellMark{},
		Values: map[sheet.Address]string{},
		Slips:  []slip{},
	}
	for _, cell := range s.set {
		if !cell.Formula.IsZero() {
			m.Values[cell.At] = textOf(cell)
		}
	}
	for _, p := range r.Problems {
		for _, cell := range p.Cells {
			if s.holds(cell.Place) {
				m.add(cell)
			}
		}
		for _, f := range p.Findings {
			typed := filter(f.Spoiled, func(at sheet.Address) bool { return s.Cell(at).Formula.IsZero() })
			if s.holds(f.Place) && len(typed) > 0 {
				m.Slips = append(m.Slips, slip{slices.Concat([]sheet.Address{f.At}, f.Others), typed})
			}
		}
	}
	if m.IsUsed = len(m.Cells) > 0; m.IsUsed {
		m.First = slices.MinFunc(slices.Collect(maps.Keys(m.Cells)), sheet.Address.Compare)
	}
	return m
}

func (s *shownSheet) holds(place report.Place) bool {
	return place.File == s.book.Name && place.Sheet == s.Name && place.At != sheet.Address{}
}

// add keeps the first fault of a cell that is judged more than once.
func (m *sheetMarks) add(cell report.Cell) {
	if earlier, found := m.Cells[cell.At]; found && !earlier.Verdict.Accepted() {
		return
	}
	mark := cellMark{Verdict: cell.Verdict, Symbol: cell.Verdict.Symbol(), Label: cell.Label}
	if !cell.Verdict.Accepted() {
		mark.Message = cell.Message
	}
	m.Cells[cell.At] = mark
}
