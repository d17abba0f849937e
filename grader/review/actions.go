package review

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"stepcheck/grader/class"
	"stepcheck/grader/decision"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

// Each action answers with the address to go to.

const longestComment = 2000

var errChanged = errors.New("this student's work has changed since the page was opened; load the page again")

func goTo(w http.ResponseWriter, address string) error {
	return send(w, textType, []byte(address), nil)
}

// decisionIn begins a decision with what every form says: whose it is, and what the marker had before them.
func (s *Server) decisionIn(r *http.Request, t task) (decision.Decision, error) {
	result := s.desk.Results[t.student]
	d := decision.Decision{Subject: decision.Subject{Student: result.ID, Item: t.item}, Work: r.PostFormValue("work")}
	for _, id := range r.PostForm["seen"] {
		d.Replaces = append(d.Replaces, decision.ID(id))
	}
	if d.Work != string(result.Digest) {
		return d, errChanged
	}
	return d, nil
}

// withTwins repeats a decision for those twins whom the marker was shown.
func withTwins(d decision.Decision, twins []twin, r *http.Request) []decision.Decision {
	all := []decision.Decision{d}
	for _, other := range twins {
		if r.PostFormValue("for-all") != "" && slices.Contains(r.PostForm["twin"], string(other.ID)) {
			d.Student = other.ID
			d.Cell = other.cell
			d.Work = string(other.Digest)
			d.Replaces = nil
			all = append(all, d)
		}
	}
	return all
}

func (s *Server) decide(w http.ResponseWriter, r *http.Request) error {
	t, item, err := s.taskOf(r)
	if err != nil {
		return err
	}
	d, err := s.decisionIn(r, t)
	if err != nil {
		return err
	}
	d.Comment = report.Safe(strings.TrimSpace(r.PostFormValue("comment")), longestComment)
	if text := strings.TrimSpace(r.PostFormValue("points")); text != "" {
		points, err := class.ReadPoints(text, item)
		if err != nil {
			return err
		}
		d.Points = &points
		d.Met, d.Unmet = partRubric(item, r.PostForm["met"], points)
	}
	isBlank := d.Points == nil && d.Comment == ""
	if isBlank && d.Replaces == nil {
		return goTo(w, s.after(t))
	}
	if d.Points == nil && decision.Clash(s.desk.Results[t.student].DecisionsOn(t.item, decision.Cell{})) {
		return errors.New("the markers disagree here; give the mark that is to stand")
	}
	var twins []twin
	if d.Points != nil {
		twins = s.markTwins(t)
	}
	if err := s.desk.Decide(r.Context(), withTwins(d, twins, r)); err != nil {
		return err
	}
	return goTo(w, s.after(t))
}

// partRubric tells the student the rubric's lines only where they add up to the mark.
func partRubric(item problems.Item, ticked []string, points float64) (met, unmet []string) {
	sum := 0.0
	for _, line := range item.Rubric {
		if slices.Contains(ticked, line.Text) {
			met = append(met, line.Text)
			sum += line.Marks
		} else {
			unmet = append(unmet, line.Text)
		}
	}
	if report.Marks(sum) != report.Marks(points) {
		return nil, nil
	}
	return met, unmet
}

// readCell stays on the page, so that the marker sees what their reading comes to.
func (s *Server) readCell(w http.ResponseWriter, r *http.Request) error {
	const longestReading = 300
	t, _, err := s.taskOf(r)
	if err != nil {
		return err
	}
	d, err := s.decisionIn(r, t)
	if err != nil {
		return err
	}
	cells := s.cellsOf(t)
	at := slices.IndexFunc(cells, func(c cellForm) bool { return c.Key() == r.PostFormValue("cell") })
	if at < 0 {
		return errChanged
	}
	d.Cell = cells[at].Cell
	d.Written = cells[at].Written
	d.ReadAs = report.Safe(strings.TrimSpace(r.PostFormValue("read-as")), longestReading)
	if d.ReadAs == "" && d.Replaces == nil {
		return errors.New("type the cell as you read it, or give the mark below")
	}
	if err := s.desk.Decide(r.Context(), withTwins(d, cells[at].Twins, r)); err != nil {
		return err
	}
	return goTo(w, s.address(t))
}

// undo takes back the action that the page named, and goes to it.
func (s *Server) undo(w http.ResponseWriter, r *http.Request) error {
	own := s.desk.OwnActions()
	at := slices.IndexFunc(own, func(a decision.Action) bool { return string(a.ID) == r.PostFormValue("action") })
	if at < 0 {
		return errors.New("that has been undone already; load the page again")
	}
	if err := s.desk.Undo(r.Context(), own[at].ID); err != nil {
		return err
	}
	for _, d := range own[at].Decisions {
		if student := s.desk.Find(d.Student); student >= 0 {
			return goTo(w, s.address(task{student: student, item: d.Item, order: order(r.FormValue("by"))}))
		}
	}
	return goTo(w, "./")
}

func (s *Server) write(w http.ResponseWriter, r *http.Request) error {
	outcome, err := s.desk.Write(r.Context())
	if err != nil {
		return err
	}
	s.written = outcome
	return goTo(w, "./")
}
