// Package unread accounts for everything in a student's files that was not marked.
// What is not known to be a given is named, so that a failure to read never passes for a failure to answer.
package unread

import (
	"slices"
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
)

const (
	// leastWords is more than a cover sheet has, with its title, course and name.
	leastWords = 20
	// mostBlocks is how many are named one by one on a sheet. More are named together.
	mostBlocks  = 4
	longestName = 200
)

// Account is what is known of a submission once its work is matched.
type Account struct {
	*task.Submission
	Problems []*task.Problem
	// Pieces holds all the work that was recognised, whether or not it counted.
	Pieces []*task.Piece
	// Templates holds the sheets that are a template's, whose words and whose marks are no student's.
	Templates map[*sheet.Sheet]bool
	// Marks lists what each part of the set is worth, as a template's contents do.
	Marks []float64
}

// Find names each file, sheet, picture and block of numbers that is not accounted for.
func (a Account) Find() []report.Unread {
	known := newKnown(a)
	var books []*sheet.Book
	pages := map[*sheet.Book][]*page{}
	for _, v := range a.Upright() {
		if pages[v.Book] == nil {
			books = append(books, v.Book)
		}
		pages[v.Book] = append(pages[v.Book], newPage(v, a, known))
	}
	var unread []report.Unread
	for _, book := range books {
		unread = append(unread, a.inBook(book, pages[book])...)
	}
	return unread
}

func (a Account) inBook(book *sheet.Book, pages []*page) []report.Unread {
	var unread, pictures []report.Unread
	for _, p := range pages {
		unread = append(unread, p.unread()...)
		if p.Sheet.Pictures > 0 {
			pictures = append(pictures, picturesOn(p.View))
		}
	}
	isRecognised := slices.ContainsFunc(pages, func(p *page) bool { return p.isRecognised })
	holdsOnlyGivens := !isRecognised && unread == nil && slices.ContainsFunc(pages, (*page).hasNumbers)
	isOnlyPictures := unread == nil && pictures != nil
	if isRecognised || holdsOnlyGivens || isOnlyPictures {
		return append(unread, pictures...)
	}
	return append(pictures, report.Unread{
		Kind:       report.UnreadFile,
		File:       book.Name,
		Message:    report.Safe(book.Name, longestName) + ": nothing here was recognised as work on a problem.",
		MayReplace: a.mayReplace(book.Name),
	})
}

func (a Account) mayReplace(file string) bool {
	return len(a.Earlier) > 0 && !slices.Contains(a.Earlier, file)
}

func (p *page) unread() []report.Unread {
	blocks := p.unreadBlocks()
	if !p.isRecognised && (blocks != nil || p.isProse()) {
		return []report.Unread{in(p.View, p.Sheet.Extent(), report.UnreadSheet, "nothing here was recognised")}
	}
	if len(blocks) > mostBlocks {
		rest := blocks[mostBlocks-1]
		for _, block := range blocks[mostBlocks:] {
			rest = rest.Including(block.From).Including(block.To)
		}
		blocks = append(blocks[:mostBlocks-1], rest)
	}
	var unread []report.Unread
	for _, block := range blocks {
		unread = append(unread, in(p.View, block, report.UnreadNumbers, "these numbers were not recognised"))
	}
	return unread
}

func (p *page) isProse() bool {
	words := 0
	for _, cell := range p.rest {
		if !p.Style.Read(cell).IsNumber() {
			words += len(strings.Fields(cell.Text))
		}
	}
	return words >= leastWords
}

func in(v *layout.View, cells sheet.Range, kind report.UnreadKind, what string) report.Unread {
	message := task.Region{View: v, Range: cells}.Source() + ": " + what + " as work on a problem."
	return report.Unread{Kind: kind, File: v.Book.Name, Sheet: v.Sheet.Name, Range: cells, Message: message}
}

func picturesOn(v *layout.View) report.Unread {
	message := nameOf(v.Book, v.Sheet) + " holds " + report.Count(v.Sheet.Pictures, "picture") +
		" that only a person can read."
	return report.Unread{Kind: report.UnreadPicture, File: v.Book.Name, Sheet: v.Sheet.Name, Message: message}
}

// Hidden names a sheet that was left out because it is hidden.
func Hidden(book *sheet.Book, s *sheet.Sheet) report.Unread {
	message := nameOf(book, s) + " is hidden, so it was not marked."
	return report.Unread{Kind: report.UnreadHidden, File: book.Name, Sheet: s.Name, Message: message}
}

// Refused names a file that could not be opened.
func (a Account) Refused(refusal *sheet.Refusal) report.Unread {
	const longestMessage = 400
	unread := report.Unread{
		Kind:       report.UnreadFile,
		File:       refusal.File,
		Message:    report.Safe(refusal.Error(), longestMessage) + ".",
		MayReplace: a.mayReplace(refusal.File),
	}
	if refusal.Cause == sheet.Drawing {
		unread.Kind = report.UnreadPicture
		unread.Message = report.Safe(refusal.File, longestName) + " is left for a person to look at."
		unread.MayReplace = false
	}
	return unread
}

func nameOf(book *sheet.Book, s *sheet.Sheet) string {
	if s.Name == "" {
		return report.Safe(book.Name, longestName)
	}
	return report.Safe(book.Name+", sheet "+s.Name+",", longestName)
}
