package class

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/decision"
	"stepcheck/grader/handback"
	"stepcheck/grader/report"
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

// Result is one student's marks: the program's, and those that people have given.
type Result struct {
	*Work
	Status Status
	// Reviews says what needs a person, apart from the items that are always theirs, which are Pending.
	Reviews []Review
	Pending []problems.Item
	// Points is not final unless the status is Graded. AtStake is how much a review could change it.
	Points, AtStake, PersonPoints float64
	// Given holds the marks that people have given, and Decisions how they came about.
	Given     map[problems.ID]*report.Override
	Decisions []decision.Standing

	handedBack
	remarks []string
}

// handedBack is what was written for the student.
type handedBack struct {
	Page     string // within the output folder; empty without feedback
	comment  string
	obstacle handback.Obstacle
}

// Review is one thing for a person to look at.
type Review struct {
	Item    problems.ID
	Reason  string
	IsClash bool
}

// settle puts people's decisions together with the program's marks.
func (r *rulings) settle(w *Work) Result {
	result := Result{Work: w, Status: Graded, Given: map[problems.ID]*report.Override{}, Decisions: r.standing[w.ID]}
	for _, item := range r.items {
		ruled := r.on(item, w)
		if ruled.trouble != "" {
			review := Review{Item: item.ID, Reason: ruled.trouble, IsClash: ruled.isClash}
			result.Reviews = append(result.Reviews, review)
		}
		if ruled.mark != nil {
			result.Given[item.ID] = ruled.mark
		} else if ruled.comment != "" {
			result.remarks = append(result.remarks, fmt.Sprintf("From your marker, on %s: %s", item.ID, ruled.comment))
		}
	}
	for _, item := range r.set.ForPerson {
		if given := result.Given[item.ID]; given != nil {
			result.PersonPoints += given.Points
		} else {
			result.Pending = append(result.Pending, item)
		}
	}
	result.addUpProblems(r.set)
	if result.Reviews != nil {
		result.Status = w.Obstacle
	}
	return result
}

func (r *Result) addUpProblems(set *problems.Set) {
	total := r.Given[WholeMark]
	isAnyGiven := slices.ContainsFunc(r.Parts, func(p Part) bool { return r.Given[p.ID] != nil })
	for i, part := range r.Parts {
		r.Points += r.PointsFor(part.ID)
		isSuspected := part.Suspicions != nil && total == nil && r.Given[part.ID] == nil
		if isSuspected {
			r.Reviews = append(r.Reviews, Review{Item: part.ID, Reason: strings.Join(part.Suspicions, " ")})
		}
		for _, doubt := range part.Doubts {
			isSettled := total != nil || r.Given[part.ID] != nil || doubt.IsWhole && isAnyGiven
			if !isSettled {
				r.Reviews = append(r.Reviews, Review{Item: part.ID, Reason: doubt.Reason})
			}
		}
		switch {
		case isSuspected:
			r.AtStake += set.Problems[i].Marks
		case r.IsOpen(part.ID) || r.IsOpen(WholeMark):
			r.AtStake += set.Problems[i].Marks - r.PointsFor(part.ID)
		}
	}
	if total != nil {
		r.Points = total.Points
	}
}

// PointsFor returns an item's mark so far: a person's, or else the program's.
func (r Result) PointsFor(item problems.ID) float64 {
	if given := r.Given[item]; given != nil {
		return given.Points
	}
	if part := r.Part(item); part != nil {
		return part.Points
	}
	if item == WholeMark {
		return r.Points
	}
	return 0
}

// IsOpen reports whether an item waits for a person.
func (r Result) IsOpen(item problems.ID) bool {
	return slices.ContainsFunc(r.Reviews, func(review Review) bool { return review.Item == item }) ||
		slices.ContainsFunc(r.Pending, func(pending problems.Item) bool { return pending.ID == item })
}

// HasMarkFor reports whether an item has a mark of its own that stands.
func (r Result) HasMarkFor(item problems.ID) bool {
	isUnread := r.Obstacle != NeedsReview && r.Given[item] == nil
	return !r.IsOpen(item) && !isUnread
}

// IsFinal reports whether nothing waits for a person.
func (r Result) IsFinal() bool { return r.Status == Graded && r.Pending == nil }

// Total is all the marks so far.
func (r Result) Total() float64 { return r.Points + r.PersonPoints }

// DecisionsOn returns the standing decisions about an item's mark, or about one cell of it.
func (r Result) DecisionsOn(item problems.ID, cell decision.Cell) []decision.Standing {
	return about(r.Decisions, decision.Subject{Student: r.ID, Item: item, Cell: cell})
}

// Reasons says what needs a person about some items, or about all where none is named.
func (r Result) Reasons(items ...problems.ID) []string {
	var reasons []string
	for _, review := range r.Reviews {
		if (len(items) == 0 || slices.Contains(items, review.Item)) && !slices.Contains(reasons, review.Reason) {
			reasons = append(reasons, review.Reason)
		}
	}
	return reasons
}

// Reason says in one line what needs a person.
func (r Result) Reason(items ...problems.ID) string {
	const longest = 1000
	return report.Safe(strings.Join(r.Reasons(items...), " "), longest)
}

// tell makes the student's report agree with the result.
func (r Result) tell(marks *report.Report) {
	marks.Total = r.Given[WholeMark]
	for i := range marks.Problems {
		marks.Problems[i].Override = r.Given[marks.Problems[i].ID]
	}
	for i := range marks.ForPerson {
		marks.ForPerson[i].Override = r.Given[marks.ForPerson[i].ID]
	}
	marks.Notes = append(marks.Notes, r.remarks...)
	marks.AgreeWithOverrides()
	if r.Status != Graded && marks.Review == nil {
		marks.Review = []report.Reason{{Cause: report.Unsettled, Message: "This mark is not final yet."}}
	}
}
