package grader

import (
	"slices"
	"strings"
	"testing"

	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/problems"
)

var onePage = &layout.View{Book: &sheet.Book{Name: "work"}, Sheet: &sheet.Sheet{}}

func problemNamed(id problems.ID) *task.Problem {
	return &task.Problem{Problem: &problems.Problem{ID: id}}
}

// inRows is a candidate that uses the first column of some rows.
func inRows(p *task.Problem, evidence task.Evidence, rows ...int) *candidate {
	piece := &task.Piece{Problem: p, Evidence: evidence, Slots: []task.Slot{"the table"}, Size: len(rows)}
	for _, row := range rows {
		piece.Cells.Add(onePage.Sheet, sheet.Address{Row: row, Col: 1})
	}
	piece.Regions = (&task.Submission{Views: []*layout.View{onePage}}).RegionsOf(&piece.Cells)
	return &candidate{Piece: piece}
}

func TestEachKindOfEvidenceOutweighsAllAfterIt(t *testing.T) {
	t.Parallel()
	kinds := []struct {
		name string
		give func(*candidate)
	}{
		{"tag", func(c *candidate) { c.isTagged = true }},
		{"anchor", func(c *candidate) { c.Anchored = true }},
		{"known mistake", func(c *candidate) { c.KnownMistake = true }},
		{"points", func(c *candidate) { c.Points = 1 }},
		{"labels", func(c *candidate) { c.Named = 1 }},
		{"title", func(c *candidate) { c.title = 1 }},
		{"length", func(c *candidate) { c.Complete = true }},
	}
	for i, kind := range kinds {
		winner := inRows(problemNamed("a"), task.Evidence{}, 1)
		loser := inRows(problemNamed("b"), task.Evidence{Fitting: 9}, 1)
		kind.give(winner)
		for _, lesser := range kinds[i+1:] {
			lesser.give(loser)
		}
		if m := assign([]*candidate{loser, winner}); !slices.Equal(m.chosen, []*candidate{winner}) {
			t.Errorf("%s does not decide", kind.name)
		}
	}
}

func TestOfTwoAnchorsTheOneWithMoreCellsWins(t *testing.T) {
	t.Parallel()
	fewer := inRows(problemNamed("a"), task.Evidence{Anchored: true, Fitting: 6, KnownMistake: true}, 1)
	more := inRows(problemNamed("b"), task.Evidence{Anchored: true, Fitting: 7}, 1)
	if m := assign([]*candidate{fewer, more}); !slices.Equal(m.chosen, []*candidate{more}) {
		t.Errorf("chose %v", m.chosen)
	}
}

func TestATieIsUndecidedUntilOneProblemIsAnswered(t *testing.T) {
	t.Parallel()
	a, b := problemNamed("a"), problemNamed("b")
	tied := []*candidate{inRows(a, task.Evidence{Points: 2}, 1), inRows(b, task.Evidence{Points: 2, Fitting: 1}, 1)}
	m := assign(tied)
	if len(m.chosen) > 0 || len(m.undecided) != 1 || !strings.Contains(m.undecided[0].String(), "on b or a") {
		t.Errorf("chose %v, and left %v", m.chosen, m.undecided)
	}
	plain := inRows(b, task.Evidence{}, 5)
	if m = assign(append(tied, plain)); !slices.Equal(m.chosen, []*candidate{tied[0], plain}) {
		t.Errorf("chose %v, and left %v", m.chosen, m.undecided)
	}
}

func TestInterleavedRunsAreNoRivals(t *testing.T) {
	t.Parallel()
	odd := inRows(problemNamed("a"), task.Evidence{Anchored: true}, 1, 3, 5)
	even := inRows(problemNamed("b"), task.Evidence{Anchored: true}, 2, 4, 6)
	rectangle := inRows(problemNamed("c"), task.Evidence{}, 4)
	rectangle.Cells = task.Cells{}
	if m := assign([]*candidate{odd, even, rectangle}); !slices.Equal(m.chosen, []*candidate{odd, even}) {
		t.Errorf("chose %v", m.chosen)
	}
}

func TestAnIDBeatsAKeywordAndANearerNameAFurtherOne(t *testing.T) {
	t.Parallel()
	p := &problems.Problem{ID: "line-table", Keywords: []string{"linear"}}
	previous := -1
	for _, names := range []struct{ file, sheet, above string }{
		{file: "nonlinear.csv"},
		{file: "linear.csv"},
		{sheet: "Linear"},
		{above: "A linear model"},
		{file: "line_table.csv", above: "A linear model"},
		{above: "Line table"},
	} {
		title := sheet.Cell{At: sheet.Address{Row: 1, Col: 1}, Text: names.above}
		page := &sheet.Sheet{Name: names.sheet, Cells: []sheet.Cell{title}}
		under := sheet.Range{}.Including(sheet.Address{Row: 2, Col: 1})
		rank := titleFor(p, task.Region{View: &layout.View{Book: &sheet.Book{Name: names.file}, Sheet: page},
			Range: under})
		if rank <= previous {
			t.Errorf("%+v ranks %d, after %d", names, rank, previous)
		}
		previous = rank
	}
}
