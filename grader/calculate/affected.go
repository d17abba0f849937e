package calculate

import (
	"slices"
	"strings"

	"github.com/xuri/efp"

	"stepcheck/grader/sheet"
)

// Affected lists the formulas that are new or out of date, once some cells of a book have been changed.
// It includes any that it cannot be sure of, since a value that is out of date would be marked wrong.
func Affected(book *sheet.Book, changed map[*sheet.Sheet][]sheet.Address) []Unsaved {
	t := tracer{calculator: calculator{book: book}, changed: changed, known: map[Cell]bool{}}
	for s, cells := range changed {
		for _, at := range cells {
			t.known[Cell{s, at}] = true
		}
	}
	var affected []Unsaved
	for _, s := range book.Sheets {
		for i := range s.Cells {
			if cell := &s.Cells[i]; !cell.Formula.IsZero() && t.isAffected(s, cell) {
				affected = append(affected, Unsaved{Sheet: s, Cells: sheet.Range{From: cell.At, To: cell.At}})
			}
		}
	}
	return affected
}

type tracer struct {
	calculator
	changed map[*sheet.Sheet][]sheet.Address
	known   map[Cell]bool
}

func (t *tracer) isAffected(s *sheet.Sheet, cell *sheet.Cell) bool {
	p := Cell{s, cell.At}
	if answer, isKnown := t.known[p]; isKnown || cell.Formula.IsZero() {
		return answer
	}
	t.known[p] = false // which ends a circle
	t.depth++
	t.known[p] = t.depth > maxDepth || t.readsAChange(s, cell.Formula.Text())
	t.depth--
	return t.known[p]
}

// indirectFunctions read cells that they do not name.
var indirectFunctions = []string{"INDIRECT", "OFFSET"}

func (t *tracer) readsAChange(on *sheet.Sheet, formula string) bool {
	if !t.spend(len(formula)) {
		return true
	}
	tokens := tokensOf(formula)
	return tokens == nil || slices.ContainsFunc(tokens, func(token efp.Token) bool {
		if token.TSubType == efp.TokenSubTypeRange {
			ref := t.resolve(token.TValue, on)
			return ref == nil || t.holdsAChange(ref.Sheet, ref.Range)
		}
		return token.TType == efp.TokenTypeFunction && slices.Contains(indirectFunctions, strings.ToUpper(token.TValue))
	})
}

func (t *tracer) holdsAChange(s *sheet.Sheet, cells sheet.Range) bool {
	// A cell that was emptied is no longer among the sheet's.
	if cells.From == cells.To && t.known[Cell{s, cells.From}] {
		return true
	}
	if cells.From != cells.To && t.spend(len(t.changed[s])) && slices.ContainsFunc(t.changed[s], cells.Holds) {
		return true
	}
	for cell := range t.cellsIn(s, cells) {
		if t.isAffected(s, cell) {
			return true
		}
	}
	return !t.spend(0)
}
