package class

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"stepcheck/grader"
	"stepcheck/grader/decision"
	"stepcheck/grader/intake"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
)

// Work is all that is kept of the program's marking of one student, so that a large class fits in memory,
// and the review page can open without marking anyone again.
type Work struct {
	ID      intake.StudentID
	Name    string `json:",omitempty"`
	Login   string `json:",omitempty"`
	Late    bool   `json:",omitempty"`
	Attempt string `json:",omitempty"`
	// Obstacle is the status for as long as a person is needed.
	Obstacle Status
	// Digest identifies the files, and Readings the cells that a marker had typed in.
	Digest   digest
	Readings digest `json:",omitempty"`
	Parts    []Part
	// Variant is whose numbers it was marked by, of those that Identity allows.
	Identity identity           `json:",omitzero"`
	Variant  problems.StudentID `json:",omitempty"`
	// Alike lists, in order, the students whose work shares something with this that chance would not give.
	Alike []intake.StudentID `json:",omitempty"`

	hasRivalFiles bool
}

// Part is the program's marking of one problem.
type Part struct {
	ID        problems.ID
	Points    float64    `json:",omitempty"`
	Attempted bool       `json:",omitempty"`
	Doubts    []Doubt    `json:",omitempty"`
	Open      []OpenCell `json:",omitempty"`
	// Suspicions are the signs that the work is not the student's own.
	Suspicions []string `json:",omitempty"`
	// HangsOnCells is set where nothing is in doubt but the cells in Open, all of which are unreadable.
	HangsOnCells bool `json:",omitempty"`

	faults    []fault
	firstSlip *report.Spot
}

// Doubt is a reason for a person to give the problem's mark.
type Doubt struct {
	Reason string
	// IsWhole is set where it bears on no problem in particular, so that a mark for any of them settles it.
	IsWhole bool `json:",omitempty"`
}

// OpenCell is a cell that the program could not read, or could not judge.
type OpenCell struct {
	decision.Cell
	Label, Written string
	IsUnreadable   bool `json:",omitempty"`
}

// Label is the name and the id together.
func (w *Work) Label() string { return labelOf(string(w.ID), w.Name) }

func labelOf(id, name string) string {
	if strings.Contains(id, name) {
		return id
	}
	return name + " (" + id + ")"
}

// Part returns the part for a problem, or nil.
func (w *Work) Part(id problems.ID) *Part {
	if at := slices.IndexFunc(w.Parts, func(p Part) bool { return p.ID == id }); at >= 0 {
		return &w.Parts[at]
	}
	return nil
}

func summarise(student intake.Student, r *report.Report, books []*sheet.Book) *Work {
	w := &Work{
		ID: student.ID, Name: student.Name, Login: student.Login, Late: student.Late, Attempt: student.Attempt,
		hasRivalFiles: r.HasRivalFiles,
	}
	for _, p := range r.Problems {
		part := Part{ID: p.ID, Points: p.Points, Attempted: p.Attempted}
		part.addFaults(p)
		part.addOpenCells(p, books)
		// Work that was not read can only add to a problem that lacks something, so the person is asked about those.
		for _, reason := range r.Review {
			if reason.Problem == p.ID || reason.Problem == "" && p.LosesToAbsence() {
				part.Doubts = append(part.Doubts, Doubt{Reason: reason.Message})
				part.HangsOnCells = part.HangsOnCells && reason.Cause == report.OpenCells
			}
		}
		w.Parts = append(w.Parts, part)
	}
	for _, reason := range r.Review {
		if reason.Problem == "" && !slices.ContainsFunc(r.Problems, report.Problem.LosesToAbsence) {
			w.doubtWhole(reason.Message)
		}
	}
	return w
}

func (w *Work) doubtWhole(reason string) {
	for i := range w.Parts {
		w.Parts[i].Doubts = append(w.Parts[i].Doubts, Doubt{Reason: reason, IsWhole: true})
		w.Parts[i].HangsOnCells = false
	}
}

// leaveUnmarked gives the marker one reason, in the place of the one that the student is given.
func (w *Work) leaveUnmarked(reason string) {
	w.Obstacle = NeedsReview
	for i := range w.Parts {
		w.Parts[i].Doubts = []Doubt{{Reason: reason}}
	}
}

func (part *Part) addOpenCells(p report.Problem, books []*sheet.Book) {
	const most = 40
	isAllListed := true
	for _, c := range p.Cells {
		if !c.Verdict.NeedsPerson() {
			continue
		}
		page := sheetOf(books, c.File, c.Sheet)
		place := decision.Cell{File: c.File, Sheet: c.Sheet, At: c.At.String()}
		isListed := slices.ContainsFunc(part.Open, func(open OpenCell) bool { return open.Cell == place })
		if page == nil || place.At == "" || len(part.Open) == most {
			isAllListed = false
		} else if !isListed {
			// The report has only the start of a long answer, and two that start alike may end differently.
			part.Open = append(part.Open, OpenCell{
				Cell: place, Label: c.Label, Written: page.Cell(c.At).Text,
				IsUnreadable: c.Verdict == report.Unreadable,
			})
		}
	}
	isUnchecked := func(open OpenCell) bool { return !open.IsUnreadable }
	part.HangsOnCells = part.Open != nil && isAllListed && !slices.ContainsFunc(part.Open, isUnchecked)
}

func statusOf(failure error) Status {
	if refusal, ok := errors.AsType[*sheet.Refusal](failure); ok {
		return Status(cmp.Or(refusal.Cause, sheet.Damaged))
	} else if _, ok := errors.AsType[*grader.CannotCheck](failure); ok {
		return Unrecognised
	} else if failure != nil {
		return Failed
	}
	return NeedsReview
}

// keptWork is the file in which a run leaves everyone's Work.
type keptWork struct {
	// Rules identifies the program and the problems that it was marked by.
	Rules digest
	All   []*Work
}

func (job Job) rules() digest {
	options, _ := json.Marshal(job.Set.Options) // it is plain data
	text := fmt.Appendf(options, "%q %q", job.Version, job.Set.ID)
	for _, source := range job.Set.Sources {
		text = append(text, source.Content...)
	}
	return digestOf(text)
}

func (job Job) keepWork(results []Result) ([]byte, error) {
	kept := keptWork{Rules: job.rules()}
	for _, r := range results {
		kept.All = append(kept.All, r.Work)
	}
	return json.Marshal(kept)
}

// readKeptWork returns what still holds of the last run's work. The rest has to be marked again.
func (job Job) readKeptWork(f *folder) map[intake.StudentID]*Work {
	var kept keptWork
	byID := map[intake.StudentID]*Work{}
	content, err := os.ReadFile(f.path(workName))
	if err != nil || json.Unmarshal(content, &kept) != nil || kept.Rules != job.rules() {
		return byID
	}
	for _, w := range kept.All {
		if w != nil && len(w.Parts) == len(job.Set.Problems) {
			byID[w.ID] = w
		}
	}
	return byID
}
