package grader

import (
	"errors"
	"fmt"
	"slices"

	"stepcheck/grader/follow"
	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
)

// Files is one student's files: those that were read, and the reasons why others were not.
type Files struct {
	Books   []*sheet.Book
	Refused []*sheet.Refusal
	// Earlier names the files that count only for what a later version does not answer.
	Earlier []string
	cells   int
}

// Add takes the result of reading one file.
func (f *Files) Add(book *sheet.Book, err error) {
	if err != nil {
		f.Refused = append(f.Refused, refusalOf(err))
		return
	}
	f.cells += book.Cells()
	if f.cells > sheet.MaxCells {
		message := fmt.Sprintf("too large: together the files have more than %d cells", sheet.MaxCells)
		f.Refused = append(f.Refused, &sheet.Refusal{File: book.Name, Cause: sheet.TooLarge, Message: message})
		return
	}
	f.Books = append(f.Books, book)
}

func refusalOf(err error) *sheet.Refusal {
	if refusal, ok := errors.AsType[*sheet.Refusal](err); ok {
		return refusal
	}
	return &sheet.Refusal{Cause: sheet.Damaged, Message: err.Error()}
}

// submission adds what only the matching needs to know.
type submission struct {
	*task.Submission
	tags    []tag
	refused []*sheet.Refusal
}

func (g *Grader) open(files Files) (*submission, error) {
	if len(files.Books)+len(files.Refused) == 0 {
		return nil, &sheet.Refusal{File: "the submission", Cause: sheet.Empty, Message: "it is empty, with no files in it"}
	}
	s := &submission{
		Submission: &task.Submission{Earlier: files.Earlier, Budget: &follow.Budget{}},
		refused:    slices.Clone(files.Refused),
	}
	for _, book := range files.Books {
		views, err := layout.Views(book, g.options.Hints)
		if err != nil {
			s.refused = append(s.refused, refusalOf(err))
			continue
		}
		s.Views = append(s.Views, views...)
		s.tags = append(s.tags, tagsOf(book)...)
	}
	if len(s.Views)+len(s.refused) == 0 {
		return nil, &CannotCheck{fmt.Sprintf("there is no sheet named %q", g.options.Hints.Sheet)}
	}
	// A broken workbook says more about what went wrong than a picture beside it.
	slices.SortStableFunc(s.refused, func(a, b *sheet.Refusal) int {
		return oneIf(a.Cause == sheet.Drawing) - oneIf(b.Cause == sheet.Drawing)
	})
	return s, nil
}

func (s *submission) fileNames() string {
	const mostNamed = 5
	var names []string
	for _, v := range s.Views {
		if !slices.Contains(names, v.Book.Name) {
			names = append(names, v.Book.Name)
		}
	}
	return report.List(names, mostNamed)
}
