// Package report is the result of marking one student's work, as plain data.
// Every view is drawn from it, so a report made without reveal has nothing to leak.
package report

import (
	"math"
	"slices"

	"stepcheck/grader/sheet"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Verdict is the judgement of one cell.
type Verdict string

// The verdicts.
const (
	Correct    Verdict = "correct"
	Carried    Verdict = "carried"
	Imprecise  Verdict = "imprecise"
	Wrong      Verdict = "wrong"
	Missing    Verdict = "missing"
	Unreadable Verdict = "unreadable"
	Unchecked  Verdict = "unchecked"
)

// Verdicts lists them all, best first.
var Verdicts = []Verdict{Correct, Carried, Imprecise, Wrong, Missing, Unreadable, Unchecked}

// Accepted reports whether the cell costs nothing.
func (v Verdict) Accepted() bool { return v == Correct || v == Carried }

// NeedsPerson reports whether the program left the cell to a person.
func (v Verdict) NeedsPerson() bool { return v == Unreadable || v == Unchecked }

// Judged reports whether the program could tell if the cell is right.
func (v Verdict) Judged() bool { return v != Missing && !v.NeedsPerson() }

// MistakeID names a kind of mistake.
type MistakeID = reference.MistakeID

// Report is one student's marks.
type Report struct {
	Set   problems.ID `json:"set,omitempty"`
	Title string      `json:"title"`
	// Score is Points over MaxPoints, which are the marks that the program gives.
	Score     float64 `json:"score"`
	Points    float64 `json:"points"`
	MaxPoints float64 `json:"max_points"`
	// Total is a person's mark in the place of all the problems' together.
	Total     *Override `json:"total_override,omitempty"`
	Problems  []Problem `json:"problems"`
	ForPerson []Item    `json:"for_person,omitempty"`
	// PendingPoints is the worth of the items for a person that nobody has marked yet.
	PendingPoints float64 `json:"pending_points"`
	// Unread lists all that was neither marked nor known to be a given.
	Unread []Unread `json:"unread,omitempty"`
	// Unmarked says in words what of that may change the mark. Notes has the rest.
	Unmarked []string `json:"unmarked,omitempty"`
	// Review says why a person is needed. AddUp sets it.
	Review []Reason `json:"review,omitempty"`
	// HasRivalFiles is set where files that are not known to be versions of each other answer the same problem.
	HasRivalFiles bool `json:"-"`
	// Refused is set where none of the work could be read.
	Refused  bool     `json:"-"`
	Notes    []string `json:"notes,omitempty"`
	Revealed bool     `json:"revealed"`
}

// Item is a drawing or a piece of prose.
type Item struct {
	problems.Item
	Override *Override `json:"override,omitempty"`
}

// Override is a person's mark.
type Override struct {
	Points  float64 `json:"points"`
	Comment string  `json:"comment,omitempty"`
}

// Problem is the marking of one problem.
type Problem struct {
	ID         problems.ID             `json:"id"`
	Title      string                  `json:"title"`
	Attempted  bool                    `json:"attempted"`
	Convention problems.ConventionName `json:"convention,omitempty"`
	Score      float64                 `json:"score"`
	Points     float64                 `json:"points"`
	MaxPoints  float64                 `json:"max_points"`
	Override   *Override               `json:"override,omitempty"`
	// InTotal is set where a person's total stands in the place of every problem's own mark.
	InTotal bool `json:"-"`
	// MayBeUnread is set where no attempt was found, and a person has still to look through what was not read.
	MayBeUnread bool `json:"-"`
	// Arithmetic shows how Score comes about, a line at a time.
	Arithmetic []string  `json:"arithmetic,omitempty"`
	Findings   []Finding `json:"findings,omitempty"`
	Remarks    []string  `json:"remarks,omitempty"`
	// Doubts holds the reasons to think that the work was misread.
	Doubts []string `json:"doubts,omitempty"`
	// HasHiddenWork is set where a hidden sheet would change the mark.
	HasHiddenWork bool    `json:"hidden_work,omitempty"`
	Tables        []Table `json:"tables,omitempty"`
	Cells         []Cell  `json:"cells"`
}

// Place is where something stands in a student's files.
type Place struct {
	File  string        `json:"file,omitempty"`
	Sheet string        `json:"sheet,omitempty"`
	At    sheet.Address `json:"at"`
}

// Cell is one judged cell. One that is absent from the file has no address.
type Cell struct {
	Place
	// Where is set in a file that has no grid, as in "cell 7, output line 12". At is then in the marked workbook.
	Where   string    `json:"where,omitempty"`
	Label   string    `json:"label"` // as in "pass 1, point (3, 9), Dw1"
	Written string    `json:"written,omitempty"`
	Verdict Verdict   `json:"verdict"`
	Mistake MistakeID `json:"mistake,omitempty"`
	Message string    `json:"message,omitempty"`
	// Expected and Working are set only where the report is Revealed.
	Expected string `json:"expected,omitempty"`
	Working  string `json:"working,omitempty"`
}

// Finding is one cause: a slip, a habit, or a group of cells that are missing or left to a person.
type Finding struct {
	Cell // the first cell of it
	// Others are the further cells that it explains, and Spoiled those that are worked rightly from them.
	Others  []sheet.Address `json:"others,omitempty"`
	Spoiled []sheet.Address `json:"spoiled,omitempty"`
	Count   int             `json:"count"`
	// Title is the mistake's plain name, and Cost the share of the problem's marks that the finding loses.
	Title string  `json:"title,omitempty"`
	Cost  float64 `json:"cost,omitempty"`
	Habit bool    `json:"habit,omitempty"`
	Spot  *Spot   `json:"-"`
	// Origins names Others and Spoiled in a file that has no grid.
	Origins sheet.Origins `json:"-"`
}

// Spot is a finding's place in the reference table, which is the same for every student.
type Spot struct {
	Row, Column           int
	RowLabel, ColumnLabel string
}

// Table is a piece of a student's work, and how it was read.
type Table struct {
	File     string        `json:"file,omitempty"`
	Sheet    string        `json:"sheet,omitempty"`
	Range    sheet.Range   `json:"range"`
	Where    string        `json:"where,omitempty"`
	Origins  sheet.Origins `json:"-"`
	Sideways bool          `json:"sideways,omitempty"`
	Columns  []Column      `json:"columns,omitempty"`
	Reading  []string      `json:"reading,omitempty"`
	// Header and Rows are the table as the student wrote it, turned upright.
	Header []string  `json:"-"`
	Rows   [][]Shown `json:"-"`
	Runs   []Run     `json:"-"`
}

// Column says what one of the student's columns was taken as.
type Column struct {
	Letter  string `json:"column"` // or the row's number, in a table on its side
	Header  string `json:"header"`
	Meaning string `json:"meaning"` // empty where it was ignored
}

// Shown is a cell of a Table. One that was not judged has no verdict.
type Shown struct {
	At      sheet.Address
	Text    string
	Verdict Verdict
}

// Run is the student's own weights, for drawing. It holds nothing from the key.
type Run struct {
	// Title tells it from the student's other runs, as in "case 5, η = 1.5". Noun is the word for one of Names.
	Title, Noun string
	// Function is what it descends, where that is an expression in Names alone.
	Function *expr.Expr

	Names   []string
	Steps   []int
	Weights [][]number.Wide // by weight, then as Steps; NaN where none could be read
	Slips   []int           // the positions in Steps of rows with a wrong cell
}

// AddUp works out the points and scores from those of the parts, and what is left for a person.
func (r *Report) AddUp() {
	r.Points, r.MaxPoints, r.PendingPoints, r.Score = 0, 0, 0, 0
	for i := range r.Problems {
		p := &r.Problems[i]
		if p.Points = p.Score * p.MaxPoints; p.Override != nil {
			p.Points = p.Override.Points
		}
		p.Score, p.Points = tidy(p.Score), tidy(p.Points)
		r.Points, r.MaxPoints = tidy(r.Points+p.Points), tidy(r.MaxPoints+p.MaxPoints)
	}
	if r.Total != nil {
		r.Points = r.Total.Points
	}
	for _, item := range r.ForPerson {
		if item.Override == nil {
			r.PendingPoints += item.Marks
		}
	}
	if r.MaxPoints > 0 {
		r.Score = tidy(r.Points / r.MaxPoints)
	}
	r.Review = r.reasons()
}

// PersonPoints returns the marks that a person has given for drawings and prose, and their worth in all.
func (r *Report) PersonPoints() (given, worth float64) {
	for _, item := range r.ForPerson {
		if worth += item.Marks; item.Override != nil {
			given += item.Override.Points
		}
	}
	return given, worth
}

// tidy drops binary noise, so that ten deductions of 0.1 leave 0.
func tidy(x float64) float64 { return math.Round(x*1e9) / 1e9 }

// NeedsPerson reports whether a cell was left to a person who has not marked the problem since.
func (p Problem) NeedsPerson() bool {
	return p.Override == nil && slices.ContainsFunc(p.Findings, func(f Finding) bool { return f.Verdict.NeedsPerson() })
}
