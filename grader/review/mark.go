package review

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"stepcheck/grader/class"
	"stepcheck/grader/decision"
	"stepcheck/grader/exhibit"
	"stepcheck/grader/page"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
)

// marking is the page for one student's item.
type marking struct {
	frame
	Student class.Result
	Item    problems.Item
	// Decide and Read are where the forms go.
	Decide, Read               string
	Position, Count, Left      int
	Previous, Next, OtherOrder string

	// Problem is the program's marking, where the item is a problem.
	Problem   *report.Problem
	Exhibits  []shown
	Originals []link

	Reasons []string
	Cells   []cellForm
	// Decisions are those that the new one will replace. Current is what the form begins with.
	Decisions []decision.Standing
	Current   decision.Decision
	Twins     []twin
	Earlier   []reusable
	Parts     []partLine
}

// shown is an exhibit on the page. Those that are unlikely to bear on the item are folded.
type shown struct {
	exhibit.Exhibit
	Picture, Pages, Original string
	IsFolded                 bool
}

// cellForm is a cell that can be typed in.
type cellForm struct {
	class.OpenCell
	Where     string
	Decisions []decision.Standing
	Twins     []twin
}

// Key names the cell to the form.
func (c cellForm) Key() string { return fmt.Sprintf("%q", c.Cell) }

// ReadAs is the reading that stands.
func (c cellForm) ReadAs() string {
	if c.Decisions == nil || decision.Clash(c.Decisions) {
		return ""
	}
	return c.Decisions[0].ReadAs
}

type partLine struct {
	link
	Mark              string
	IsOpen, IsCurrent bool
}

var markingPage = page.New[marking](files)

func (s *Server) markPage(w http.ResponseWriter, r *http.Request) error {
	t, item, err := s.taskOf(r)
	if err != nil {
		return err
	}
	marks := s.desk.Mark(t.student)
	student := s.desk.Results[t.student]
	m := marking{
		frame: s.frame(t.order), Student: student, Item: item,
		Decide:    "decide?" + s.query(t),
		Read:      "read?" + s.query(t),
		Reasons:   student.Reasons(item.ID),
		Cells:     s.cellsOf(t),
		Decisions: student.DecisionsOn(item.ID, decision.Cell{}),
		Twins:     s.markTwins(t),
		Earlier:   s.reusable(item.ID),
		Parts:     s.partsOf(t),
	}
	m.Variant = student.Variant
	m.Current = current(m.Decisions)
	if item.ID == class.WholeMark {
		m.Reasons = student.Reasons()
	}
	if at := slices.IndexFunc(marks.Problems, func(p report.Problem) bool { return p.ID == item.ID }); at >= 0 {
		m.showProblem(&marks.Problems[at])
	}
	m.showWork(s.galleryOf(t.student))
	s.addNeighbours(&m, t)
	content, err := markingPage.Render("marking", m)
	return send(w, htmlType, content, err)
}

// current puts together decisions that agree, as a mark in a sheet and a comment on the page do.
func current(decisions []decision.Standing) decision.Decision {
	var all decision.Decision
	if decision.Clash(decisions) {
		return all
	}
	for _, d := range decisions {
		if d.Points != nil {
			all.Points = d.Points
			all.Met = d.Met
		}
		if all.Comment != "" && d.Comment != "" && all.Comment != d.Comment {
			d.Comment = all.Comment + " " + d.Comment
		}
		all.Comment = cmp.Or(d.Comment, all.Comment)
	}
	return all
}

func (m *marking) showProblem(p *report.Problem) {
	m.Problem = p
	for i, c := range m.Cells {
		at, _ := sheet.ParseAddress(c.At) // it was written from one
		m.Cells[i].Where = p.Where(report.Place{File: c.File, Sheet: c.Sheet, At: at})
	}
}

func (m *marking) showWork(g *gallery) {
	for i, file := range g.files {
		m.Originals = append(m.Originals, link{Text: file.Name, Address: "original?" + g.query(i)})
	}
	isUnfound := m.Item.ID == class.WholeMark || m.Problem != nil && !m.Problem.Attempted
	var own, rest []shown
	for i, e := range g.exhibits {
		isRaw := e.Kind == exhibit.Cells || e.Kind == exhibit.Listing
		view := shown{
			Exhibit: e, Picture: "picture?" + g.query(i), Pages: "pages?" + g.query(i),
			Original: m.Originals[e.File].Address,
			IsFolded: e.Item != "" || isRaw && !isUnfound,
		}
		if e.Item == m.Item.ID {
			view.IsFolded = false
			view.Item = ""
			own = append(own, view)
		} else {
			rest = append(rest, view)
		}
	}
	weight := func(view shown) int {
		if view.IsFolded {
			return 2
		} else if view.Kind == exhibit.Cells || view.Kind == exhibit.Listing {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(rest, func(a, b shown) int { return weight(a) - weight(b) })
	m.Exhibits = slices.Concat(own, rest)
}

// HasWorkInView reports whether anything is unfolded.
func (m marking) HasWorkInView() bool {
	return m.Problem != nil || slices.ContainsFunc(m.Exhibits, func(view shown) bool { return !view.IsFolded })
}

// IsUnderTotal reports whether a total stands in the place of this problem's mark.
func (m marking) IsUnderTotal() bool {
	return m.Problem != nil && m.Student.Given[class.WholeMark] != nil
}

// SoFar is the program's mark, or "" for an item that it never marks.
func (m marking) SoFar() string {
	if m.Problem != nil {
		return report.Marks(m.Problem.Points)
	} else if m.Item.ID == class.WholeMark {
		return report.Marks(m.Student.Points)
	}
	return ""
}

// criterion is a line of the rubric, with the key that ticks it.
type criterion struct {
	problems.Criterion
	Key   string
	IsMet bool
}

// Rubric has the item's lines.
func (m marking) Rubric() []criterion {
	var lines []criterion
	for i, line := range m.Item.Rubric {
		isMet := slices.Contains(m.Current.Met, line.Text)
		lines = append(lines, criterion{Criterion: line, Key: string(rune('a' + i)), IsMet: isMet})
	}
	return lines
}

func (s *Server) addNeighbours(m *marking, t task) {
	tasks := s.queue(t)
	at := slices.Index(tasks, t)
	m.Position = at + 1
	m.Count = len(tasks)
	m.Left = s.countOpen(tasks)
	if at > 0 {
		m.Previous = s.address(tasks[at-1])
	}
	if at+1 < len(tasks) {
		m.Next = s.address(tasks[at+1])
	}
	t.order = map[order]order{byItem: byStudent, byStudent: byItem}[t.order]
	m.OtherOrder = s.address(t)
}

// cellsOf returns the cells that are open, and those that have been typed in.
func (s *Server) cellsOf(t task) []cellForm {
	student := s.desk.Results[t.student]
	part := student.Part(t.item)
	if part == nil {
		return nil
	}
	var cells []cellForm
	add := func(cell class.OpenCell) {
		if !slices.ContainsFunc(cells, func(c cellForm) bool { return c.Cell == cell.Cell }) {
			decisions := student.DecisionsOn(t.item, cell.Cell)
			cells = append(cells, cellForm{OpenCell: cell, Decisions: decisions, Twins: s.cellTwins(t, cell)})
		}
	}
	// A cell that was typed in holds the reading now, unless the student has since written something else there.
	for _, d := range student.Decisions {
		isRewritten := slices.ContainsFunc(part.Open, func(open class.OpenCell) bool {
			return open.Cell == d.Cell && open.Written != d.ReadAs && open.Written != d.Written
		})
		if d.Item == t.item && d.IsCell() && !isRewritten {
			add(class.OpenCell{Cell: d.Cell, Written: d.Written})
		}
	}
	for _, open := range part.Open {
		add(open)
	}
	return cells
}

func (s *Server) partsOf(t task) []partLine {
	student := s.desk.Results[t.student]
	var lines []partLine
	for _, item := range class.Items(s.desk.Set) {
		mark := report.Marks(student.PointsFor(item.ID))
		if student.IsOpen(item.ID) {
			mark = "?"
		}
		name := string(item.ID)
		if item.ID == class.WholeMark {
			name = "the problems' total"
		}
		lines = append(lines, partLine{
			link:      link{Text: name, Address: s.address(task{student: t.student, item: item.ID, order: t.order})},
			Mark:      mark + " of " + report.Marks(item.Marks),
			IsOpen:    student.IsOpen(item.ID),
			IsCurrent: item.ID == t.item,
		})
	}
	return lines
}

// reusable is a comment that has been given for an item, and the mark that went with it.
type reusable struct {
	Comment, Points string
	uses            int
}

// reusable returns every marker's comments, the most used first.
func (s *Server) reusable(item problems.ID) []reusable {
	const most = 30
	uses := map[reusable]int{}
	for _, r := range s.desk.Results {
		for _, d := range r.DecisionsOn(item, decision.Cell{}) {
			given := reusable{Comment: d.Comment}
			if d.Points != nil {
				given.Points = report.Marks(*d.Points)
			}
			if d.Comment != "" {
				uses[given]++
			}
		}
	}
	var all []reusable
	for given, count := range uses {
		given.uses = count
		all = append(all, given)
	}
	slices.SortFunc(all, func(a, b reusable) int {
		return cmp.Or(b.uses-a.uses, cmp.Compare(a.Comment, b.Comment), cmp.Compare(a.Points, b.Points))
	})
	return all[:min(len(all), most)]
}
