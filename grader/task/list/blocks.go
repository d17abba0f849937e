package list

import (
	"fmt"
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/problems"
)

const (
	// MaxLines is the longest list of answers. A longer block is most likely some other table.
	MaxLines = 500
	// costOfAnswer is what judging one takes from the budget, which is then good for a few thousand.
	costOfAnswer = 3000
)

// Judge returns the piece of work in a block, or nil where there is none.
type Judge func(*layout.Block, choice.Scope) *task.Piece

// FindBlocks judges each block that has a wanted header, and is not a run.
func FindBlocks(p *task.Problem, s *task.Submission, wanted func([]layout.Column) bool, judge Judge) []*task.Piece {
	var blocks []*layout.Block
	for _, v := range s.Views {
		blocks = append(blocks, p.Lexicon.Blocks(v, wanted)...)
	}
	blocks = slices.DeleteFunc(blocks, func(b *layout.Block) bool { return holdsRun(s, b) })
	return judgeBlocks(p, s, blocks, judge)
}

// holdsRun reports whether the working at the top of a block belongs to a run.
func holdsRun(s *task.Submission, b *layout.Block) bool {
	const linesTried = 3
	for _, f := range layout.Fields(b.Columns, layout.Meaning.IsWorked) {
		for _, line := range b.Body[:min(len(b.Body), linesTried)] {
			if InRun(s, b.Sheet, b.Address(line.Index, f.Pos)) {
				return true
			}
		}
	}
	return false
}

// InRun reports whether a cell is in a run whose numbers fit its problem beyond chance.
func InRun(s *task.Submission, page *sheet.Sheet, at sheet.Address) bool {
	return slices.ContainsFunc(s.Runs, func(run *task.Piece) bool { return run.Anchored && run.Uses(page, at) })
}

// FindGrids judges each grid, whichever way up it is. axes describes them in the style of a view's file.
func FindGrids(p *task.Problem, s *task.Submission, axes func(*layout.View) layout.Axes, judge Judge) []*task.Piece {
	var grids []*layout.Block
	for _, v := range s.Views {
		grids = append(grids, p.Lexicon.Grids(v, axes(v))...)
	}
	return judgeBlocks(p, s, grids, judge)
}

// FindUnheaded judges each list of claims that has no header to go by, and keeps those that are mostly right.
func FindUnheaded(p *task.Problem, s *task.Submission, axes func(*layout.View) layout.Axes, judge Judge) []*task.Piece {
	var blocks []*layout.Block
	for _, v := range s.Views {
		blocks = append(blocks, p.Lexicon.Unheaded(v, axes(v))...)
	}
	blocks = slices.DeleteFunc(blocks, func(b *layout.Block) bool {
		eta := layout.Fields(b.Columns, layout.OfChoice(problems.ChooseEta))[0]
		return InRun(s, b.Sheet, b.Address(b.Top, eta.Pos))
	})
	return slices.DeleteFunc(judgeBlocks(p, s, blocks, judge), func(piece *task.Piece) bool {
		namesOwnCases := piece.Named > 0
		return 2*piece.Fitting <= piece.Size || !namesOwnCases
	})
}

// judgeBlocks judges each block, with the labels that are outside them all.
func judgeBlocks(p *task.Problem, s *task.Submission, blocks []*layout.Block, judge Judge) []*task.Piece {
	if len(blocks) == 0 {
		return nil
	}
	regions := make([]task.Region, len(blocks))
	for i, b := range blocks {
		regions[i] = unbroken(b)
	}
	// A header with nothing under it may be the title of the list after it.
	labels := choice.Collect(p, s.Views, slices.DeleteFunc(slices.Clone(regions), isOneCell))
	var pieces []*task.Piece
	for i, b := range blocks {
		if s.Budget.IsSpent() {
			break
		}
		if piece := judgeSome(b, labels.Around(regions[i]), judge); piece != nil {
			s.Budget.Spend(costOfAnswer * piece.Size)
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

func isOneCell(r task.Region) bool { return r.From == r.To }

// unbroken returns the header and the lines that follow it with no gap. Labels may come after those.
func unbroken(b *layout.Block) task.Region {
	last := b.Head.Index
	for _, line := range b.Body {
		if line.Index == last+1 {
			last++
		}
	}
	return task.Region{View: b.View, Range: b.Extent(last)}
}

func judgeSome(b *layout.Block, s choice.Scope, judge Judge) *task.Piece {
	if len(b.Body) <= MaxLines {
		return judge(b, s)
	}
	b.Body = slices.Clip(b.Body[:MaxLines])
	p := judge(b, s)
	if p == nil || b.LineOf(p.Regions[0].To) < b.Body[MaxLines-1].Index {
		return p // the list is short, and the rest is something under it
	}
	p.Obstacle = fmt.Sprintf("a list of answers may have up to %d lines", MaxLines)
	p.Write = func(m *task.Marks) {
		first := p.Regions[0].Place(p.Regions[0].From)
		c := report.Cell{Place: first, Label: "a list", Verdict: report.Unchecked, Message: task.Sentence(p.Obstacle)}
		m.Answer(task.Answer{Cell: c})
	}
	return p
}
