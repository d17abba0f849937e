package class

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"stepcheck/grader"
	"stepcheck/grader/intake"
	"stepcheck/grader/marked"
	"stepcheck/grader/page"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
)

// Status is Graded, or what is in the way.
type Status string

// The statuses, apart from those that are a sheet.Cause.
const (
	Graded       Status = "graded"
	NeedsReview  Status = "needs-review"
	Unrecognised Status = "not-recognised"
	Failed       Status = "failed"
)

// Result is all that is kept of one student, so that a large class fits in memory.
type Result struct {
	ID      intake.StudentID
	Name    string
	Late    bool
	Attempt string
	Status  Status
	// Reviews says what needs a person, apart from the items that are always theirs, which are Pending.
	Reviews []Review
	Pending []problems.Item

	// Points is a lower bound unless the status is Graded. AtStake is how much a review could add.
	Points, AtStake, PersonPoints float64
	ByProblem                     []float64
	Mistakes                      []Occurrence
	FirstSlips                    []FirstSlip
	Page                          string // within the output folder; empty without feedback

	basis         basis
	hasRivalFiles bool
}

// Review is one thing for a person to look at.
type Review struct {
	Item   problems.ID
	Reason string
}

// Occurrence is a named mistake in a problem.
type Occurrence struct {
	Problem problems.ID
	Mistake report.MistakeID
}

// FirstSlip is where a student's table first goes wrong.
type FirstSlip struct {
	Problem problems.ID
	report.Spot
}

type marker struct {
	grader    *grader.Grader
	folder    *folder
	marksOnly bool
}

// mark returns an error only where the results cannot be written.
func (m marker) mark(student intake.Student, fileName string, overrides []override) (Result, error) {
	r, books, failure := m.check(student)
	if failure != nil {
		r = m.grader.Unmarked(failure)
	}
	if student.Attempt != "" {
		r.Notes = append(r.Notes, student.Attempt)
	}
	applyOverrides(r, overrides)
	result := summarise(student, r, failure)
	further := m.leftBehind(student, r)
	if slices.ContainsFunc(overrides, func(o override) bool { return !o.isRemark }) {
		var isStale bool
		if result.basis, isStale = basisOf(student, overrides, m.folder.earlier.Bases[student.ID]); isStale {
			further = append(further, Review{wholeMark, staleReason})
		}
	}
	if further != nil {
		result.Reviews, result.Status, result.AtStake = append(result.Reviews, further...), statusOf(failure), r.MaxPoints-r.Points
	}
	if m.marksOnly {
		return result, nil
	}
	result.Page = path.Join(FeedbackName, fileName+".html")
	content, err := page.Feedback(r, report.Safe(result.Label(), 200))
	errs := []error{err, m.folder.write(result.Page, content)}
	if failure == nil {
		// The page has all the findings, so a copy that cannot be made is no reason to stop.
		copies, _ := marked.Workbooks(r, books)
		for i, content := range copies {
			errs = append(errs, m.folder.write(path.Join(FeedbackName, fileName+strings.Replace(marked.Numbered(".xlsx", i), "-", "+", 1)), content))
		}
	}
	return result, errors.Join(errs...)
}

// check keeps a fault in the program, too, from reaching anyone else.
func (m marker) check(student intake.Student) (r *report.Report, books []*sheet.Book, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("stepcheck failed on this submission (%v); a person must mark it", cause)
		}
	}()
	files := intake.Read(student.Files)
	files.Earlier = student.Earlier
	r, err = m.grader.Check(files)
	return r, files.Books, err
}

// Label is the name and the id together.
func (r Result) Label() string {
	if r.Name == "" || strings.HasPrefix(string(r.ID), r.Name) {
		return string(r.ID)
	}
	return r.Name + " (" + string(r.ID) + ")"
}

func summarise(student intake.Student, r *report.Report, failure error) Result {
	result := Result{ID: student.ID, Name: student.Name, Late: student.Late, Attempt: student.Attempt, Status: Graded, Points: r.Points, hasRivalFiles: r.HasRivalFiles}
	result.PersonPoints, _ = r.PersonPoints()
	for _, item := range r.ForPerson {
		if item.Override == nil {
			result.Pending = append(result.Pending, item.Item)
		}
	}
	for _, p := range r.Problems {
		points := p.Points
		if r.Refused && !isOverridden(p) {
			points = math.NaN()
		}
		result.ByProblem = append(result.ByProblem, points)
		result.addFindings(p)
	}
	if r.NeedsPerson() {
		result.Status = statusOf(failure)
		result.addReviews(r)
	}
	return result
}

func (r *Result) addReviews(marks *report.Report) {
	inDoubt := map[problems.ID]bool{}
	for _, reason := range marks.Review {
		item := cmp.Or(reason.Problem, wholeMark)
		inDoubt[item] = true
		r.Reviews = append(r.Reviews, Review{item, reason.Message})
	}
	for _, p := range marks.Problems {
		if inDoubt[p.ID] || inDoubt[wholeMark] {
			r.AtStake += p.MaxPoints - p.Points
		}
	}
}

func isOpen(p report.Problem) bool { return !p.Attempted && !isOverridden(p) }

func isOverridden(p report.Problem) bool { return p.Override != nil }

func statusOf(failure error) Status {
	if refusal, ok := errors.AsType[*sheet.Refusal](failure); ok {
		return Status(refusal.Cause)
	} else if _, ok := errors.AsType[*grader.CannotCheck](failure); ok {
		return Unrecognised
	} else if failure != nil {
		return Failed
	}
	return NeedsReview
}

func (r *Result) addFindings(p report.Problem) {
	hasSlipped := false
	for _, f := range p.Findings {
		if found := (Occurrence{p.ID, f.Mistake}); f.Mistake != "" && !slices.Contains(r.Mistakes, found) {
			r.Mistakes = append(r.Mistakes, found)
		}
		if f.Spot != nil && !hasSlipped {
			r.FirstSlips, hasSlipped = append(r.FirstSlips, FirstSlip{p.ID, *f.Spot}), true
		}
	}
}

var reservedOnWindows = strings.Fields("con prn aux nul com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9")

// fileNames gives each student a name that is safe on any system, and distinct whatever the letter case.
func fileNames(students []intake.Student) []string {
	names, taken := make([]string, len(students)), map[string]bool{}
	for i, student := range students {
		label := string(student.ID)
		if student.Name != "" && !strings.HasPrefix(label, student.Name) {
			label = student.Name + "_" + label
		}
		runes := []rune(strings.TrimLeft(strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
				return r
			}
			return '_'
		}, norm.NFC.String(label)), "-_"))
		const longest = 50
		stem := string(runes[:min(len(runes), longest)])
		if stem == "" || slices.Contains(reservedOnWindows, strings.ToLower(stem)) {
			stem += "student"
		}
		names[i] = stem
		for n := 2; taken[strings.ToLower(names[i])]; n++ {
			names[i] = fmt.Sprintf("%s~%d", stem, n)
		}
		taken[strings.ToLower(names[i])] = true
	}
	return names
}
