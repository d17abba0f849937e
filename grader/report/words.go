package report

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"stepcheck/grader/sheet"
)

// Symbol marks a verdict without colour.
func (v Verdict) Symbol() string {
	switch v {
	case Correct:
		return "✓"
	case Carried:
		return "→"
	case Imprecise:
		return "≈"
	case Wrong:
		return "✗"
	case Missing:
		return "∅"
	case Unreadable:
		return "?"
	case Unchecked:
		return "!"
	}
	return ""
}

// Marks writes points to at most two decimals.
func Marks(points float64) string {
	return strconv.FormatFloat(math.Round(points*100)/100, 'f', -1, 64)
}

// Worth writes points with their unit.
func Worth(points float64) string {
	if Marks(points) == "1" {
		return "1 mark"
	}
	return Marks(points) + " marks"
}

// Percent writes a share to at most one decimal. Only all of something is 100%.
func Percent(share float64) string {
	tenths := math.Round(share * 1000)
	if tenths == 1000 && share < 1-1e-9 {
		tenths--
	}
	return strconv.FormatFloat(tenths/10, 'f', -1, 64) + "%"
}

// Count writes "1 cell" or "2 cells".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Safe makes a student's text fit for one line of output: no control characters, and at most so many others.
func Safe(text string, most int) string {
	if len(text) <= most && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	runes := []rune(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == 0xfffe, r == 0xffff:
			return unicode.ReplacementChar
		}
		return r
	}, text[:min(len(text), 4*most+4)]))
	if len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return string(runes)
}

// List joins up to most items, and counts the rest.
func List[T any](items []T, most int) string {
	texts := make([]string, min(most, len(items)))
	for i := range texts {
		texts[i] = fmt.Sprint(items[i])
	}
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(texts, ", "), len(items)-most)
	}
	return strings.Join(texts, ", ")
}

// Summary is the one total of all that has been marked: "61 of 68 (89.7%), and 32 awaiting a person".
func (r *Report) Summary() string {
	isOverridden := func(p Problem) bool { return p.Override != nil }
	if r.Refused && r.Total == nil && !slices.ContainsFunc(r.Problems, isOverridden) {
		return "none yet, because the work could not be read"
	}
	given, worth := r.PersonPoints()
	points := r.Points + given
	outOf := r.MaxPoints + worth - r.PendingPoints
	text := fmt.Sprintf("%s of %s (%s)", Marks(points), Marks(outOf), Percent(points/max(outOf, 1e-9)))
	if r.PendingPoints > 0 {
		text += fmt.Sprintf(", and %s awaiting a person", Marks(r.PendingPoints))
	}
	return text
}

// Summary is the problem's mark in a few words.
func (p Problem) Summary() string {
	text := Marks(p.Points) + " of " + Marks(p.MaxPoints)
	switch {
	case p.InTotal:
		return "included in your marker's total"
	case p.Override != nil:
		return text + ", from your marker"
	case p.MayBeUnread:
		return "not marked yet"
	case !p.Attempted:
		return text + ", not attempted"
	case p.NeedsPerson():
		return text + " so far; a person must look at some cells"
	}
	return text
}

// Headline says where the finding is and what was written.
func (f Finding) Headline() string {
	switch {
	case f.Written != "":
		return f.Label + ": you wrote " + f.Written
	case f.Verdict == Missing:
		return f.Label + ": missing"
	}
	return f.Label
}

// othersElsewhere leaves out the cells on the finding's own printed line, unless they are all that there is.
func (f Finding) othersElsewhere() []sheet.Address {
	isHere := func(at sheet.Address) bool { return f.Origins != nil && f.Origins.Of(at) == f.Origins.Of(f.At) }
	if elsewhere := slices.DeleteFunc(slices.Clone(f.Others), isHere); len(elsewhere) > 0 {
		return elsewhere
	}
	return f.Others
}

// Details returns the sentences under the headline.
func (f Finding) Details() []string {
	var lines []string
	if f.Message != "" {
		lines = append(lines, f.Message)
	}
	switch {
	case f.Working != "":
		lines = append(lines, "From your own numbers: "+f.Working)
	case f.Expected != "":
		lines = append(lines, "Expected: "+f.Expected)
	}
	const listed = 8
	switch isGathered := f.Habit && f.Mistake == ""; {
	case f.Count > 1 && isGathered:
		lines = append(lines, fmt.Sprintf("The others are at %s.", f.Origins.NameAll(f.Others, listed)))
	case f.Count > 1 && f.Verdict == Wrong:
		others := f.Origins.NameAll(f.othersElsewhere(), listed)
		lines = append(lines, fmt.Sprintf("The same mistake explains %s, and is charged once.", others))
	case len(f.Others) > 0 && len(f.Others) == f.Count-1:
		lines = append(lines, fmt.Sprintf("The same goes for %s.", f.Origins.NameAll(f.Others, listed)))
	case f.Count > 1:
		lines = append(lines, fmt.Sprintf("The same goes for %s.", Count(f.Count-1, "more cell")))
	}
	switch n := len(f.Spoiled); {
	case n == 1:
		lines = append(lines, "The cell that depends on it is worked correctly from your value.")
	case n > 1:
		lines = append(lines, fmt.Sprintf("The %d cells that depend on it are worked correctly from your value.", n))
	}
	return lines
}

// Source names the file, sheet and range.
func (t Table) Source() string {
	parts := []string{t.File}
	if t.Sheet != "" {
		parts = append(parts, "sheet "+t.Sheet)
	}
	return Safe(strings.Join(append(parts, t.Origins.NameRange(t.Range)), ", "), 200)
}

// HowRead says which column was taken as what, and anything else that was settled in reading.
func (t Table) HowRead() []string {
	var taken, ignored, lines []string
	for _, c := range t.Columns {
		switch {
		case c.Meaning != "":
			taken = append(taken, t.nameOf(c)+" = "+c.Meaning)
		case t.Origins != nil:
			ignored = append(ignored, t.nameOf(c))
		default:
			ignored = append(ignored, fmt.Sprintf("%s (%s)", c.Letter, c.Header))
		}
	}
	if taken != nil {
		lines = append(lines, "Read as: "+List(taken, 24))
	}
	if ignored != nil {
		lines = append(lines, "Ignored: "+List(ignored, 12))
	}
	return append(lines, t.Reading...)
}

// Summary is the item's mark in a few words.
func (i Item) Summary() string {
	if i.Override != nil {
		return Marks(i.Override.Points) + " of " + Marks(i.Marks) + ", from your marker"
	}
	return Marks(i.Marks) + " awaiting a person"
}

// Heading names the problem.
func (p Problem) Heading() string { return fmt.Sprintf("%s: %s", p.ID, p.Title) }

// Where names a place as briefly as the problem's tables allow.
func (p Problem) Where(place Place) string {
	text := p.originsAt(place).Name(place.At)
	isElsewhere := func(t Table) bool { return t.Sheet != place.Sheet }
	if text != "" && place.Sheet != "" && slices.ContainsFunc(p.Tables, isElsewhere) {
		text = place.Sheet + "!" + text
	}
	if text != "" && slices.ContainsFunc(p.Tables, func(t Table) bool { return t.File != place.File }) {
		text = filepath.Base(place.File) + ", " + text
	}
	return Safe(text, 120)
}

// Tally is how many cells have one verdict.
type Tally struct {
	Verdict Verdict
	Count   int
}

// Tally counts the cells of each verdict that occurs.
func (p Problem) Tally() []Tally {
	counts := map[Verdict]int{}
	for i := range p.Cells {
		counts[p.Cells[i].Verdict]++
	}
	var tallies []Tally
	for _, verdict := range Verdicts {
		if counts[verdict] > 0 {
			tallies = append(tallies, Tally{verdict, counts[verdict]})
		}
	}
	return tallies
}
