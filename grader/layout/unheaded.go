package layout

import (
	"slices"

	"stepcheck/grader/sheet"
	"stepcheck/problems"
)

const (
	// shortestUnheaded is the fewest lines that make a list of claims without the help of a header.
	shortestUnheaded = 3
	cellsInClaim     = 3
)

// arrangement says where a claim's step size and its other choice stand, counting from its words.
type arrangement struct{ eta, side int }

var arrangements = []arrangement{{eta: -1, side: -2}, {eta: -2, side: -1}, {eta: 1, side: -1}}

// Unheaded finds the lists whose header is lacking or not understood. Each of their lines holds
// what a grid would spread out: a step size, a value of the side's choice, and some words.
func (l *Lexicon) Unheaded(v *View, axes Axes) []*Block {
	var blocks []*Block
	// passed has the last line that was taken, for each position of the words.
	passed := map[int]int{}
	for i, line := range v.Lines {
		if line.phrases == 0 || len(line.Cells) < cellsInClaim {
			continue
		}
		for _, cell := range line.Cells {
			pos := v.PosOf(cell.At)
			if line.Index <= passed[pos] || len(blocks) == maxBlocks || !axes.isWords(v, cell) {
				continue
			}
			b := axes.listFrom(v, v.Lines[i:], pos)
			if b == nil {
				continue
			}
			passed[pos] = b.Body[len(b.Body)-1].Index
			if len(b.Body) >= shortestUnheaded && !l.hasClaimsHeader(b) {
				blocks = append(blocks, b)
			}
		}
	}
	return blocks
}

// listFrom returns the list that begins with the first of some lines, and has its words at a position; or nil.
func (a Axes) listFrom(v *View, lines []Line, pos int) *Block {
	for _, at := range arrangements {
		holds := func(line Line, offset int, accepts func(sheet.Cell) bool) bool {
			cell := v.Cell(line, pos+offset)
			return cell.Text != "" && v.InRange(cell.At) && accepts(cell)
		}
		length := 0
		for i, line := range lines {
			isNext := line.Index == lines[0].Index+i
			if !isNext || !holds(line, at.side, a.GivesSide) || !holds(line, at.eta, a.GivesEta) {
				break
			}
			length++
		}
		if length == 0 {
			continue
		}
		b := &Block{View: v, Top: lines[0].Index, Head: v.Line(lines[0].Index - 1), Body: lines[:length]}
		for offset, m := range map[int]Meaning{
			0:       {Kind: Claim},
			at.eta:  {Kind: Choice, Choice: problems.ChooseEta},
			at.side: {Kind: Choice, Choice: a.Side},
		} {
			b.Columns = withColumn(b.Columns, Column{Pos: pos + offset, Meanings: []Meaning{m}})
		}
		return b
	}
	return nil
}

// hasClaimsHeader reports whether the nearest header over a block names its step sizes and its words, or a run's.
func (l *Lexicon) hasClaimsHeader(b *Block) bool {
	for _, line := range slices.Backward(b.LinesBetween(1, b.Head.Index)) {
		columns := slices.DeleteFunc(l.Header(b.View, line), func(c Column) bool {
			return c.Pos < b.First() || c.Pos > b.Last() || c.meaning().Kind == Regime
		})
		if understood(columns) > 0 {
			namesClaims := Has(columns, OfKind(Claim)) && Has(columns, OfChoice(problems.ChooseEta))
			return namesClaims || Has(columns, Meaning.IsWorked)
		}
	}
	return false
}
