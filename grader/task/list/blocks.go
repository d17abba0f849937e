package list

import (
	"fmt"
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
)

const (
	// MaxLines is the longest list of answers. A longer block is most likely some other table.
	MaxLines = 500
	// costOfAnswer is what judging one takes from the budget, which is then good for a few thousand.
	costOfAnswer = 3000
)

// Judge returns the piece of work in a block, or nil where there is none.
type Judge func(*layout.Block, choice.Scope) *task.Piece

// FindBlocks judges each block that has a wanted header.
func FindBlocks(p *task.Problem, s *task.Submission, wanted func([]layout.Column) bool, judge Judge) []*task.Piece {
	var blocks []*layout.Block
	for _, v := range s.Views {
		blocks = append(blocks, p.Lexicon.Blocks(v, wanted)...)
	}
	return JudgeBlocks(p, s, blocks, judge)
}

// JudgeBlocks judges each block, with the labels that are outside them all.
func JudgeBlocks(p *task.Problem, s *task.Submission, blocks []*layout.Block, judge Judge) []*task.Piece {
	if len(blocks) == 0 {
		return nil
	}
	regions := make([]task.Region, len(blocks))
	for i, b := range blocks {
		regions[i] = unbroken(b)
	}
	labels := choice.Collect(p, s.Views, regions)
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
	if p == nil {
		return nil
	}
	p.Obstacle = fmt.Sprintf("a list of answers may have up to %d lines", MaxLines)
	p.Write = func(m *task.Marks) {
		first := p.Regions[0].Place(p.Regions[0].From)
		c := report.Cell{Place: first, Label: "a list", Verdict: report.Unchecked, Message: task.Sentence(p.Obstacle)}
		m.Answer(task.Answer{Cell: c})
	}
	return p
}
