// Package pasted finds a problem's own statement in a student's file, so that it is not taken for an answer.
package pasted

import (
	"slices"
	"strings"
	"unicode"

	"stepcheck/grader/sheet"
	"stepcheck/problems"
)

// leastLetters is about a line of prose. Less may be the student's own copy of the model, or of a header.
const leastLetters = 60

// Statements is all that some problems tell a student, apart from their titles.
type Statements struct {
	// text has only the letters and digits, since pasting breaks lines anywhere and takes commas for separators.
	text string
	// breaks holds where each paragraph begins, and where the last one ends.
	breaks []int
}

// Of gathers the statements of some problems, in the order that they are shown.
func Of(all []*problems.Problem) *Statements {
	s := &Statements{breaks: []int{0}}
	for _, p := range all {
		paragraphs := strings.Split(p.Statement, "\n")
		for _, given := range p.Givens() {
			paragraphs = append(paragraphs, given.String())
		}
		for _, paragraph := range append(paragraphs, p.HandIn()...) {
			s.text += letters(paragraph)
			s.breaks = append(s.breaks, len(s.text))
		}
	}
	return s
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// Without returns a sheet less each run of lines that repeats whole paragraphs. It is the same sheet where none does.
func (s *Statements) Without(page *sheet.Sheet) *sheet.Sheet {
	lines := linesOf(page)
	repeated := map[sheet.Address]bool{}
	for len(lines) > 0 {
		run := lines[:s.repeatedAtStart(lines)]
		if lengthOf(run) >= leastLetters {
			for _, l := range run {
				for _, cell := range l.cells {
					repeated[cell.At] = true
				}
			}
		}
		lines = lines[max(1, len(run)):]
	}
	if len(repeated) == 0 {
		return page
	}
	rest := *page
	rest.Cells = slices.DeleteFunc(slices.Clone(page.Cells), func(c sheet.Cell) bool { return repeated[c.At] })
	return &rest
}

// MayBeOn is a quick test of a sheet: some cell of any statement has several words, however it was broken up.
func MayBeOn(page *sheet.Sheet) bool {
	return slices.ContainsFunc(page.Cells, func(c sheet.Cell) bool { return strings.Count(c.Text, " ") > 1 })
}

// repeatedAtStart counts the first lines that together are whole paragraphs, in any order.
func (s *Statements) repeatedAtStart(lines []line) int {
	count := 0
	for {
		longest := 0
		for _, from := range s.breaks {
			longest = max(longest, s.repeatedFrom(from, lines[count:]))
		}
		if longest == 0 {
			return count
		}
		count += longest
	}
}

// repeatedFrom counts the first lines that follow the text from one break to another.
func (s *Statements) repeatedFrom(at int, lines []line) int {
	count := 0
	for i, l := range lines {
		if !strings.HasPrefix(s.text[at:], l.letters) {
			break
		}
		at += len(l.letters)
		if _, isBreak := slices.BinarySearch(s.breaks, at); isBreak {
			count = i + 1
		}
	}
	return count
}

// line is the first cells of a row, up to a gap. The student's own work may stand after that.
type line struct {
	cells   []sheet.Cell
	letters string
}

func linesOf(page *sheet.Sheet) []line {
	var lines []line
	for cells := page.Cells; len(cells) > 0; {
		first := cells[0].At
		var text strings.Builder
		length := 0
		for length < len(cells) && cells[length].At == (sheet.Address{Row: first.Row, Col: first.Col + length}) {
			text.WriteString(letters(cells[length].Text))
			length++
		}
		if text.Len() > 0 {
			lines = append(lines, line{cells[:length], text.String()})
		}
		for len(cells) > 0 && cells[0].At.Row == first.Row {
			cells = cells[1:]
		}
	}
	return lines
}

func lengthOf(lines []line) int {
	length := 0
	for _, l := range lines {
		length += len(l.letters)
	}
	return length
}
