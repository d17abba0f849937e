package report

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/problems"
)

// Unread is a part of a student's files that was neither marked nor known to be a given.
type Unread struct {
	Kind    UnreadKind  `json:"kind"`
	File    string      `json:"file,omitempty"`
	Sheet   string      `json:"sheet,omitempty"`
	Range   sheet.Range `json:"range,omitzero"`
	Message string      `json:"message"`
	// MayReplace is set for a file that may be a later version of one that was marked.
	MayReplace bool `json:"may_replace,omitempty"`
}

// UnreadKind is what was not read.
type UnreadKind string

// The things that may go unread.
const (
	UnreadFile    UnreadKind = "file"
	UnreadSheet   UnreadKind = "sheet"
	UnreadNumbers UnreadKind = "numbers"
	UnreadPicture UnreadKind = "picture"
	// UnreadHidden is a hidden sheet, which matters only where it would change the mark.
	UnreadHidden UnreadKind = "hidden-sheet"
	// UnreadUndecided is work that could be on several problems.
	UnreadUndecided UnreadKind = "undecided"
)

// Reason is one thing for a person to look at before the marks stand.
type Reason struct {
	Cause Cause `json:"cause"`
	// Problem is empty where the reason bears on the whole mark.
	Problem problems.ID `json:"problem,omitempty"`
	Message string      `json:"message"`
}

// Cause is the rule by which a person is needed.
type Cause string

// The causes.
const (
	// UnreadWork means that marks are lost to absence, and something is unread.
	UnreadWork       Cause = "unread-work"
	NothingAttempted Cause = "nothing-attempted"
	// Misreading means that a table looks more like a wrong reading than like wrong work.
	Misreading Cause = "possible-misreading"
	HiddenWork Cause = "hidden-sheet"
	OpenCells  Cause = "open-cells"
	// Unsettled is a reason that only a class's markers know of, such as two marks that disagree.
	Unsettled Cause = "unsettled"
)

// NeedsPerson reports whether the marks wait for a person. Drawings and prose, which always do, are not counted.
func (r *Report) NeedsPerson() bool { return len(r.reasons()) > 0 }

func (r *Report) reasons() []Reason {
	if r.Total != nil {
		return nil
	}
	var reasons []Reason
	for _, p := range r.Problems {
		reasons = append(reasons, p.reasons()...)
	}
	for _, unread := range r.Unread {
		if r.MayMatter(unread) {
			reasons = append(reasons, Reason{Cause: UnreadWork, Message: unread.Message})
		}
	}
	isAttempted := slices.ContainsFunc(r.Problems, func(p Problem) bool { return p.Attempted })
	if reasons == nil && !isAttempted && slices.ContainsFunc(r.Problems, Problem.LosesToAbsence) {
		reasons = append(reasons, Reason{Cause: NothingAttempted, Message: "No answer to any problem was found."})
	}
	return reasons
}

// MayMatter reports whether something unread could change marks that no person has set.
func (r *Report) MayMatter(unread Unread) bool {
	isOverridden := slices.ContainsFunc(r.Problems, func(p Problem) bool { return p.Override != nil })
	switch {
	case unread.Kind == UnreadHidden:
		return false
	case unread.MayReplace && !isOverridden:
		return true
	}
	return slices.ContainsFunc(r.Problems, Problem.LosesToAbsence)
}

func (p Problem) isSettled() bool { return p.Override != nil || p.Score >= 1 }

// LosesToAbsence reports whether the problem lacks something that unread work could hold.
func (p Problem) LosesToAbsence() bool {
	isMissing := func(f Finding) bool { return f.Verdict == Missing }
	return !p.isSettled() && (!p.Attempted || slices.ContainsFunc(p.Findings, isMissing))
}

func (p Problem) reasons() []Reason {
	const mostNamed = 4
	if p.isSettled() {
		return nil
	}
	var reasons []Reason
	add := func(cause Cause, text string) {
		reasons = append(reasons, Reason{Cause: cause, Problem: p.ID, Message: string(p.ID) + ": " + text})
	}
	var open []string
	for _, f := range p.Findings {
		if f.Verdict.NeedsPerson() {
			text := fmt.Sprintf("%s %s (%s)", p.Where(f.Place), f.Verdict, Count(f.Count, "cell"))
			open = append(open, strings.TrimSpace(text))
		}
	}
	if open != nil {
		add(OpenCells, List(open, mostNamed)+".")
	}
	for _, doubt := range p.Doubts {
		add(Misreading, doubt)
	}
	if p.HasHiddenWork {
		add(HiddenWork, "a hidden sheet would change the mark. Unhide it if it is meant to count.")
	}
	return reasons
}

// Warnings says in words what is in doubt: what was not read and may matter, and why a person is needed.
func (r *Report) Warnings() []string {
	warnings := slices.Clone(r.Unmarked)
	if r.Refused {
		return warnings
	}
	if slices.ContainsFunc(r.Review, func(reason Reason) bool { return reason.Cause == UnreadWork }) {
		warnings = append(warnings, "A person should look, since what was not read may change the mark.")
	}
	for _, reason := range r.Review {
		// Open cells have findings of their own.
		if reason.Cause != UnreadWork && reason.Cause != OpenCells {
			warnings = append(warnings, "A person should look. "+reason.Message)
		}
	}
	return warnings
}
