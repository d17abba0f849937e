package grader

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/problems"
)

// candidate is a piece of work, with what the names around it add to its own evidence.
type candidate struct {
	*task.Piece
	marker *marker
	// isTagged is set where it stands under the tag of its problem's template.
	isTagged bool
	// title is higher the more plainly a title, sheet or file names its problem, and 0 where none does.
	title     int
	isEarlier bool
}

// kindsOfEvidence decides between rivals for the same cells. The first kind that tells two apart settles it.
var kindsOfEvidence = []func(*candidate) int{byTag, byAnchor, byKnownMistake, byPoints, byLabels, byTitle, byLength}

func byTag(c *candidate) int { return oneIf(c.isTagged) }

// byAnchor counts the cells that fit only where there is an anchor, since otherwise they may do so by chance.
func byAnchor(c *candidate) int { return oneIf(c.Anchored) * (1 + c.Fitting) }

func byKnownMistake(c *candidate) int { return oneIf(c.KnownMistake) }
func byPoints(c *candidate) int       { return c.Points }
func byLabels(c *candidate) int       { return c.Named }
func byTitle(c *candidate) int        { return c.title }
func byLength(c *candidate) int       { return oneIf(c.Complete) }

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// strongerFirst orders candidates by their evidence. It is 0 where nothing tells them apart.
func strongerFirst(a, b *candidate) int {
	for _, strength := range kindsOfEvidence {
		if order := cmp.Compare(strength(b), strength(a)); order != 0 {
			return order
		}
	}
	return 0
}

// titleFor ranks how a problem is named around a region: its id beats a keyword, and a nearer name a further one.
func titleFor(p *problems.Problem, r task.Region) int {
	furthestFirst := []string{filepath.Base(r.Book.Name), r.Sheet.Name, textAbove(r)}
	rank := 0
	for i, text := range furthestFirst {
		words := spaced(text)
		mentions := func(phrase string) bool { return strings.Contains(words, spaced(phrase)) }
		if mentions(string(p.ID)) {
			rank = len(furthestFirst) + i + 1
		} else if slices.ContainsFunc(p.Keywords, mentions) {
			rank = max(rank, i+1)
		}
	}
	return rank
}

// spaced writes the words of some text in lower case, with one space on either side of each.
func spaced(text string) string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), isSeparator), " ") + " "
}

func textAbove(r task.Region) string {
	const rowsAbove = 3
	byRow := func(c sheet.Cell, row int) int { return c.At.Row - row }
	first, _ := slices.BinarySearchFunc(r.Sheet.Cells, r.From.Row-rowsAbove, byRow)
	var above []string
	for _, cell := range r.Sheet.Cells[first:] {
		if cell.At.Row >= r.From.Row {
			break
		}
		if cell.At.Col >= r.From.Col-1 && cell.At.Col <= r.To.Col {
			above = append(above, cell.Text)
		}
	}
	return strings.Join(above, " ")
}
