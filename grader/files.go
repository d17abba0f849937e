package grader

import (
	"errors"
	"fmt"
	"slices"

	"stepcheck/grader/follow"
	"stepcheck/grader/layout"
	"stepcheck/grader/pasted"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/unread"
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
	files   Files
	tags    []tag
	refused []*sheet.Refusal
	// hidden names the sheets that were left out for being hidden.
	hidden []report.Unread
}

// visibility says which sheets are opened.
type visibility int

const (
	visibleOnly visibility = iota
	withHidden
)

func (g *Grader) open(files Files, shown visibility) (*submission, error) {
	if len(files.Books)+len(files.Refused) == 0 {
		const message = "it is empty, with no files in it"
		return nil, &sheet.Refusal{File: "the submission", Cause: sheet.Empty, Message: message}
	}
	s := &submission{
		Submission: &task.Submission{Earlier: files.Earlier, Budget: &follow.Budget{}, Hints: g.options.Hints},
		files:      files,
		refused:    slices.Clone(files.Refused),
	}
	for _, book := range files.Books {
		book = g.attemptsIn(s, book, shown)
		s.Views = append(s.Views, layout.Views(book, g.options.Hints)...)
		s.tags = append(s.tags, tagsOf(book)...)
	}
	if len(s.Views)+len(s.refused)+len(s.hidden) == 0 {
		return nil, &CannotCheck{Reason: fmt.Sprintf("there is no sheet named %q", g.options.Hints.Sheet)}
	}
	// A broken workbook says more about what went wrong than a picture beside it.
	slices.SortStableFunc(s.refused, func(a, b *sheet.Refusal) int {
		return oneIf(a.Cause == sheet.Drawing) - oneIf(b.Cause == sheet.Drawing)
	})
	return s, nil
}

// attemptsIn returns a copy of a book without what is no attempt: hidden sheets, and a pasted statement.
func (g *Grader) attemptsIn(s *submission, book *sheet.Book, shown visibility) *sheet.Book {
	rest := *book
	rest.Sheets = nil
	for _, page := range book.Sheets {
		// With --sheet, only the one that is named is read, hidden or not.
		isLeftOut := page.Hidden && shown == visibleOnly && g.options.Hints.Sheet == ""
		if !isLeftOut {
			rest.Sheets = append(rest.Sheets, g.withoutStatements(page))
		} else if len(page.Cells) > 0 {
			s.hidden = append(s.hidden, unread.Hidden(book, page))
		}
	}
	return &rest
}

func (g *Grader) withoutStatements(page *sheet.Sheet) *sheet.Sheet {
	if !pasted.MayBeOn(page) {
		return page
	}
	rest := g.statements().Without(page)
	// Where this problem's statement was pasted, those of the rest of its set may have been too.
	isPasted := rest != page && tagsOf(&sheet.Book{Sheets: []*sheet.Sheet{page}}) == nil
	if isPasted && g.course() != nil {
		return g.course().statements().Without(rest)
	}
	return rest
}

func (s *submission) fileNames() string {
	const mostNamed = 5
	var names []string
	for _, book := range s.files.Books {
		names = append(names, book.Name)
	}
	return report.List(names, mostNamed)
}
