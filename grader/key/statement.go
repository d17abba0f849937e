package key

import (
	"slices"
	"strings"

	"stepcheck/grader/page"
	"stepcheck/problems"
)

// Statement is the questions, for one student or for all. It is made from Blanks, so it holds no answer.
type Statement struct {
	*problems.Set
	// Name is the student's, where a class list gives one.
	Name   string
	Papers []*Paper
}

var statementTemplate = page.New[[]Statement](pages)

// Statements writes one page to print, on which each statement begins a sheet of paper.
func Statements(statements ...Statement) ([]byte, error) {
	return statementTemplate.Render("statements", statements)
}

// Paragraphs is the problem's own statement.
func (p *Paper) Paragraphs() []string {
	return slices.DeleteFunc(strings.Split(p.Statement, "\n"), func(line string) bool { return line == "" })
}
