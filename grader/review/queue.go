package review

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader/class"
	"stepcheck/grader/decision"
	"stepcheck/grader/intake"
	"stepcheck/problems"
)

// Share is one marker's part of a class: every Of-th student, from the Number-th. The zero Share is everyone.
type Share struct{ Number, Of int }

// ParseShare reads "2/3".
func ParseShare(text string) (Share, error) {
	first, second, _ := strings.Cut(text, "/")
	number, numberErr := strconv.Atoi(first)
	of, ofErr := strconv.Atoi(second)
	if numberErr != nil || ofErr != nil || number < 1 || number > of {
		return Share{}, fmt.Errorf("%q is not a share; the second of three is 2/3", text)
	}
	return Share{Number: number, Of: of}, nil
}

func (s Share) has(student int) bool { return s.Of == 0 || student%s.Of == s.Number-1 }

// order is how the marker goes through the class.
type order string

const (
	byItem    order = "item"
	byStudent order = "student"
)

// task is one student's item, on the way through the class.
type task struct {
	student int // in the desk's results
	item    problems.ID
	order   order
}

// isForPerson reports whether a person has an item to mark, or has marked it.
func isForPerson(r class.Result, item problems.ID) bool {
	return r.IsOpen(item) || slices.ContainsFunc(r.Decisions, func(d decision.Standing) bool { return d.Item == item })
}

// queue returns the marker's tasks in the order of one of them, which it always includes.
func (s *Server) queue(current task) []task {
	var tasks []task
	items := class.Items(s.desk.Set)
	for i, r := range s.desk.Results {
		for _, item := range items {
			t := task{student: i, item: item.ID, order: current.order}
			isOnTheWay := current.order == byStudent || item.ID == current.item
			if t == current || isOnTheWay && s.share.has(i) && isForPerson(r, item.ID) {
				tasks = append(tasks, t)
			}
		}
	}
	return tasks
}

func (s *Server) isOpen(t task) bool { return s.desk.Results[t.student].IsOpen(t.item) }

// after returns the address of the next task that is still open, or else of the first page.
func (s *Server) after(current task) string {
	tasks := s.queue(current)
	at := slices.Index(tasks, current)
	for _, t := range slices.Concat(tasks[at+1:], tasks[:at]) {
		if s.isOpen(t) {
			return s.address(t)
		}
	}
	return "./"
}

func (s *Server) query(t task) string {
	student := string(s.desk.Results[t.student].ID)
	return url.Values{"student": {student}, "item": {string(t.item)}, "by": {string(t.order)}}.Encode()
}

func (s *Server) address(t task) string { return "mark?" + s.query(t) }

func (s *Server) taskOf(r *http.Request) (task, problems.Item, error) {
	t := task{student: s.desk.Find(intake.StudentID(r.FormValue("student"))), order: byItem}
	if order(r.FormValue("by")) == byStudent {
		t.order = byStudent
	}
	for _, item := range class.Items(s.desk.Set) {
		if string(item.ID) == r.FormValue("item") && t.student >= 0 {
			t.item = item.ID
			return t, item, nil
		}
	}
	return task{}, problems.Item{}, errNotHere
}
