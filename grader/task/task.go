// Package task says what a kind of question must do, and holds what the kinds share:
// a student's submission, the pieces of work in it, and the sheet that marks are written on.
package task

import (
	"stepcheck/grader/layout"
	"stepcheck/grader/memo"
	"stepcheck/problems"
)

// Kind is one kind of question, prepared for one problem. It must be safe for concurrent use.
type Kind interface {
	// Find returns everything in a submission that could be work on the problem.
	Find(*Submission) []*Piece
	// Slots lists what makes up a whole answer.
	Slots() []Requirement
}

// Surveyor is a Kind that looks twice. Every problem takes its quick look before any looks harder at what is left.
type Surveyor interface {
	// Survey takes the first look, and returns the second.
	Survey(*Submission) func() []*Piece
}

// Settler is a Kind whose answers bear on each other, in whichever lists they stand.
type Settler interface {
	// Settle may lower the answers' shares, and returns remarks that say why.
	Settle([]*Answer) []string
}

// Slot is one of the equal shares of a problem's marks: an answer, a claim or a run.
type Slot string

// Requirement is a slot that a whole answer fills.
type Requirement struct {
	Slot Slot
	// Expected gives the answer, for a revealed report. It may be nil.
	Expected func() string
	// Optional is set for a slot that shares the marks only where it is answered.
	Optional bool
}

// Problem is a problem with what every kind needs in order to read and mark it.
type Problem struct {
	*problems.Problem
	Lexicon *layout.Lexicon
	// Accepted is the problem's conventions, with the default first.
	Accepted []problems.Convention
	// Reveal puts expected values and working in the report.
	Reveal bool

	divergences memo.Map[problems.ConventionName, string]
}

// NewProblem prepares a problem.
func NewProblem(p *problems.Problem, reveal bool) *Problem {
	return &Problem{Problem: p, Lexicon: layout.NewLexicon(p), Accepted: p.Conventions(), Reveal: reveal}
}

// DivergenceRemark says, where it is so, that the problem's own run diverges.
func (p *Problem) DivergenceRemark(convention problems.Convention) string {
	return p.divergences.Get(convention.Name, func() string { return p.Divergence(convention) })
}
