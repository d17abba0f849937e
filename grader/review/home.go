package review

import (
	"fmt"
	"net/http"
	"slices"

	"stepcheck/grader/class"
	"stepcheck/grader/page"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

// frame is what both pages have.
type frame struct {
	Title, Marker string
	Share         Share
	// Undo names the marker's last action, and UndoWords says what it was.
	Undo, UndoWords string
	Order           order
	// Variant is whose numbers the key is to have.
	Variant problems.StudentID
}

func (s *Server) frame(o order) frame {
	f := frame{Title: s.desk.Set.Title, Marker: s.desk.Marker, Share: s.share, Order: o}
	own := s.desk.OwnActions()
	if len(own) == 0 || len(own[len(own)-1].Decisions) == 0 {
		return f
	}
	last := own[len(own)-1]
	first := last.Decisions[0]
	who := string(first.Student)
	if at := s.desk.Find(first.Student); at >= 0 {
		who = s.desk.Results[at].Label()
	}
	if others := len(last.Decisions) - 1; others > 0 {
		who += " and " + report.Count(others, "other")
	}
	what := "no mark"
	switch {
	case first.IsCell():
		what = fmt.Sprintf("%s as “%s”", first.Cell.At, first.ReadAs)
	case first.Points != nil:
		what = report.Marks(*first.Points)
	case first.Comment != "":
		what = "a comment"
	}
	f.Undo = string(last.ID)
	f.UndoWords = fmt.Sprintf("%s, %s: %s", who, first.Item, what)
	return f
}

type home struct {
	frame
	Items    []itemLine
	Students []studentLine
	Clashes  []link
	// Left counts the open marks in the marker's share, and LeftInClass all of them.
	Left, LeftInClass int
	IsWritten         bool
	Files             []link
	Lists             []class.List
}

type link struct{ Text, Address string }

type itemLine struct {
	problems.Item
	Done, All int
	Address   string
}

type studentLine struct {
	link
	Total string
	Left  int
}

var homePage = page.New[home](files)

func (s *Server) home(w http.ResponseWriter, _ *http.Request) error {
	h := home{frame: s.frame(byItem), IsWritten: s.desk.IsWritten()}
	items := class.Items(s.desk.Set)
	for _, item := range items {
		if line := s.lineFor(item); line.All > 0 {
			h.Items = append(h.Items, line)
		}
	}
	for i, r := range s.desk.Results {
		line := s.lineOf(i, items)
		h.LeftInClass += line.Left
		if s.share.has(i) {
			h.Left += line.Left
			h.Students = append(h.Students, line)
		}
		for _, review := range r.Reviews {
			if review.IsClash {
				address := s.address(task{student: i, item: review.Item, order: byItem})
				h.Clashes = append(h.Clashes, link{Text: r.Label() + ", " + review.Reason, Address: address})
			}
		}
	}
	for _, usual := range []string{class.GradebookName, class.ZipName, class.GradesName, class.PageName} {
		if name := s.desk.Current(usual); name != "" {
			h.Files = append(h.Files, link{Text: name, Address: "results/" + name})
		}
	}
	if s.written != nil {
		h.Lists = s.written.Lists()
		if s.written.Kept != nil {
			h.Lists = append(h.Lists, class.List{Title: "Kept", Names: s.written.Kept})
		}
	}
	content, err := homePage.Render("home", h)
	return send(w, htmlType, content, err)
}

// firstToDo returns the first of some tasks that is open, or else the first.
func (s *Server) firstToDo(tasks []task) task {
	return tasks[max(0, slices.IndexFunc(tasks, s.isOpen))]
}

func (s *Server) countOpen(tasks []task) (count int) {
	for _, t := range tasks {
		if s.isOpen(t) {
			count++
		}
	}
	return count
}

func (s *Server) lineFor(item problems.Item) itemLine {
	tasks := s.queue(task{student: -1, item: item.ID, order: byItem})
	if tasks == nil {
		return itemLine{}
	}
	done := len(tasks) - s.countOpen(tasks)
	return itemLine{Item: item, Done: done, All: len(tasks), Address: s.address(s.firstToDo(tasks))}
}

func (s *Server) lineOf(student int, items []problems.Item) studentLine {
	r := s.desk.Results[student]
	tasks := make([]task, len(items))
	for i, item := range items {
		tasks[i] = task{student: student, item: item.ID, order: byStudent}
	}
	return studentLine{
		link:  link{Text: r.Label(), Address: s.address(s.firstToDo(tasks))},
		Total: report.Marks(r.Total()),
		Left:  s.countOpen(tasks),
	}
}
