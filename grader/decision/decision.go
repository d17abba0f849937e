// Package decision keeps what markers decide on the review page. Nothing is ever rewritten: each sitting adds to a
// file of its own, so that several markers' files can be put together in any order.
package decision

import (
	"cmp"
	"slices"
	"time"

	"stepcheck/grader/intake"
	"stepcheck/problems"
)

// ID names an Action.
type ID string

// Subject is what a decision is about: a student's mark for an item, or one cell of their work on it.
type Subject struct {
	Student intake.StudentID `json:"student"`
	Item    problems.ID      `json:"item"`
	Cell    Cell             `json:"cell,omitzero"`
}

// Cell is a place in a student's files.
type Cell struct {
	File  string `json:"file,omitempty"`
	Sheet string `json:"sheet,omitempty"`
	At    string `json:"at"`
}

// IsCell reports whether the subject is a cell, and not a mark.
func (s Subject) IsCell() bool { return s.Cell != Cell{} }

// Decision is a mark, a comment or a reading of a cell. One that is none of them only takes back what it replaces.
type Decision struct {
	Subject
	Points  *float64 `json:"points,omitempty"`
	Comment string   `json:"comment,omitempty"`
	// Met and Unmet part the lines of the item's rubric, where the marker used it.
	Met   []string `json:"met,omitempty"`
	Unmet []string `json:"unmet,omitempty"`
	// Written is what the cell holds, and ReadAs what the marker takes it for.
	Written string `json:"written,omitempty"`
	ReadAs  string `json:"read_as,omitempty"`
	// Work identifies the files that the marker saw.
	Work string `json:"work,omitempty"`
	// Replaces names the decisions on this subject that the marker saw. Any other is a rival.
	Replaces []ID `json:"replaces,omitempty"`
}

func (d Decision) isEmpty() bool { return d.Points == nil && d.Comment == "" && d.ReadAs == "" }

// Action is what one key did, for one student or for all who gave the same answer.
type Action struct {
	ID        ID         `json:"id"`
	By        string     `json:"by"`
	At        time.Time  `json:"at"`
	Decisions []Decision `json:"decisions,omitempty"`
	Undoes    ID         `json:"undoes,omitempty"`
}

// Standing is a decision that has been neither undone nor replaced.
type Standing struct {
	Decision
	ID ID
	By string
}

// InForce returns the actions that have not been undone, the earliest first.
func InForce(actions []Action) []Action {
	isVoid := map[ID]bool{}
	for _, a := range actions {
		isVoid[a.Undoes] = true
	}
	var kept []Action
	for _, a := range actions {
		if !isVoid[a.ID] && a.Undoes == "" {
			kept = append(kept, a)
			isVoid[a.ID] = true // a file may have been copied twice
		}
	}
	slices.SortStableFunc(kept, func(a, b Action) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.ID, b.ID)) })
	return kept
}

// Resolve returns each student's standing decisions. The time settles nothing, since clocks and copies differ.
func Resolve(actions []Action) map[intake.StudentID][]Standing {
	type key struct {
		ID
		Subject
	}
	replaces := map[key][]ID{}
	for _, a := range actions {
		for _, d := range a.Decisions {
			replaces[key{a.ID, d.Subject}] = d.Replaces
		}
	}
	// What a replaced decision had replaced stays so, even if that decision is undone afterwards.
	isReplaced := map[key]bool{}
	var retire func(key)
	retire = func(later key) {
		for _, id := range replaces[later] {
			if earlier := (key{id, later.Subject}); !isReplaced[earlier] {
				isReplaced[earlier] = true
				retire(earlier)
			}
		}
	}
	inForce := InForce(actions)
	for _, a := range inForce {
		for _, d := range a.Decisions {
			retire(key{a.ID, d.Subject})
		}
	}
	standing := map[intake.StudentID][]Standing{}
	for _, a := range inForce {
		for _, d := range a.Decisions {
			if !isReplaced[key{a.ID, d.Subject}] && !d.isEmpty() {
				standing[d.Student] = append(standing[d.Student], Standing{Decision: d, ID: a.ID, By: a.By})
			}
		}
	}
	return standing
}

// Clash reports whether decisions on one subject give different marks, or different readings.
func Clash(rivals []Standing) bool {
	return slices.ContainsFunc(rivals, func(a Standing) bool {
		return slices.ContainsFunc(rivals, func(b Standing) bool {
			areMarks := a.Points != nil && b.Points != nil
			return areMarks && *a.Points != *b.Points || a.ReadAs != b.ReadAs
		})
	})
}
