// Package key lays out a problem's answer, or the blanks for it, and writes it as
// text, JSON, CSV, a workbook with live formulas, or a page.
package key

import (
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Paper is one problem, answered or blank.
type Paper struct {
	*problems.Problem
	Convention problems.ConventionName
	Grids      []*Grid
	Runs       []Run
	// Notes are for a marker. A template has none.
	Notes []string
}

// Run is one solved run.
type Run struct {
	*reference.Solution
	Choices problems.Choices
}

// solved returns a run with the descent that it is of.
func (p *Paper) solved(run Run) *descent.Solved {
	return &descent.Solved{Descent: p.Descent(run.Choices, p.Conventions()[0]), Solution: run.Solution}
}

// Grid is a table, with the labelled values that go above it.
type Grid struct {
	Title  string
	Labels [][]Cell // a name, then its values
	Header []string
	Rows   [][]Cell
	// Aside is set where the grid informs, and is not part of the answer.
	Aside bool
	// Columns says which column of which run each is, where the grid is a descent. The first counts, and has no run.
	Columns []Live
}

// Live is a column of a solved table.
type Live struct {
	*reference.Solution
	Column int
}

// Cell is text, a number, or in a template a blank to fill.
type Cell struct {
	Text   string
	Number number.Number
	Blank  bool
	// Options are the words that a blank may be filled with.
	Options []string
	// Parameter is the name by which formulas refer to the cell.
	Parameter expr.Name
}

func text(t string) Cell { return Cell{Text: t} }

func value(n number.Number) Cell {
	if !n.IsDefined() {
		return text("NaN")
	}
	return Cell{Number: n}
}

// String writes the cell with so many significant digits.
func (c Cell) String(digits int) string {
	if c.Number.IsDefined() {
		return c.Number.Text(digits)
	}
	return c.Text
}

func texts(cells []Cell, digits int) []string {
	written := make([]string, len(cells))
	for i, cell := range cells {
		written[i] = cell.String(digits)
	}
	return written
}

// Solve answers every problem of a set.
func Solve(set *problems.Set) ([]*Paper, error) { return papers(set, false) }

// Blanks lays out a template for every problem of a set. It solves nothing, so it has no answer to hide.
func Blanks(set *problems.Set) ([]*Paper, error) { return papers(set, true) }

func papers(set *problems.Set, blank bool) ([]*Paper, error) {
	var all []*Paper
	for _, p := range set.Problems {
		w := writer{Paper: &Paper{Problem: p, Convention: p.Conventions()[0].Name}, blank: blank}
		if err := w.write(); err != nil {
			return nil, err
		}
		all = append(all, w.Paper)
	}
	return all, nil
}

// writer fills a Paper.
type writer struct {
	*Paper
	blank bool
}

func (w writer) write() error {
	if !w.blank && w.Remarks != "" {
		w.Notes = append(w.Notes, w.Remarks)
	}
	if w.Student != "" {
		w.note("These are the numbers of " + string(w.Student) + ".")
	} else if w.Varies() {
		w.note("These numbers are an example. Each student has their own, which --student gives.")
	}
	w.noteConvention()
	switch w.Task {
	case problems.AskTable:
		return w.writeRuns()
	case problems.AskFormulas:
		return w.writeFormulas()
	case problems.AskPredictions:
		return w.writePredictions()
	case problems.AskMinima:
		w.writeMinima()
	case problems.AskRegimes:
		w.writeRegimes()
	case problems.AskOutcomes:
		return w.writeOutcomes()
	}
	return nil
}

// answer returns the cell, or a blank in a template.
func (w writer) answer(cell func() Cell) Cell {
	if w.blank {
		return Cell{Blank: true}
	}
	return cell()
}

func (w writer) add(g *Grid) *Grid {
	w.Grids = append(w.Grids, g)
	return g
}

func (w writer) note(text string) {
	if text != "" && !w.blank {
		w.Notes = append(w.Notes, text)
	}
}
