package unread

import (
	"math"
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/written"
	"stepcheck/reference/lazy"
)

// leastWholeNumbers is how many make a block. One or two are as likely to be a year, or a student's id.
const leastWholeNumbers = 3

// page is a sheet, less the work on it.
type page struct {
	*layout.View
	known *known
	// isRecognised is set where the sheet holds some work, or is a template's.
	isRecognised bool
	rest         map[sheet.Address]sheet.Cell
}

func newPage(v *layout.View, a Account, k *known) *page {
	p := &page{View: v, known: k, isRecognised: a.Templates[v.Sheet], rest: map[sheet.Address]sheet.Cell{}}
	isTaken := make([]bool, len(v.Sheet.Cells))
	for _, piece := range a.Pieces {
		for _, r := range piece.Regions {
			if r.Sheet == v.Sheet {
				p.isRecognised = true
				takeOut(piece, r, isTaken)
			}
		}
	}
	for i, cell := range v.Sheet.Cells {
		// Code is not the work, only how it was done.
		if !isTaken[i] && v.InRange(cell.At) && !v.Sheet.Origins.Of(cell.At).IsCode {
			p.rest[cell.At] = cell
		}
	}
	return p
}

// takeOut removes the lines that a piece uses, as far as they run unbroken on either side of it.
func takeOut(piece *task.Piece, r task.Region, isTaken []bool) {
	isUsed := func(c sheet.Cell) bool { return piece.Uses(r.Sheet, c.At) }
	first, last := r.PosOf(r.From), r.PosOf(r.To)
	for _, line := range r.LinesBetween(r.LineOf(r.From), r.LineOf(r.To)) {
		if !slices.ContainsFunc(r.Between(line, first, last), isUsed) {
			continue
		}
		from, to := first, last
		for r.Cell(line, from-1).Text != "" {
			from--
		}
		for r.Cell(line, to+1).Text != "" {
			to++
		}
		for _, cell := range r.Between(line, from, to) {
			i, _ := slices.BinarySearchFunc(r.Sheet.Cells, cell.At, byAddress)
			isTaken[i] = true
		}
	}
}

func byAddress(c sheet.Cell, at sheet.Address) int { return c.At.Compare(at) }

func (p *page) hasNumbers() bool {
	return slices.ContainsFunc(p.Sheet.Cells, func(c sheet.Cell) bool { return p.Style.Read(c).IsNumber() })
}

// unreadBlocks returns the rectangle around each group of touching cells that holds numbers of the student's own.
func (p *page) unreadBlocks() []sheet.Range {
	var blocks []sheet.Range
	seen := map[sheet.Address]bool{}
	for _, cell := range p.Sheet.Cells {
		if _, isLeft := p.rest[cell.At]; !isLeft || seen[cell.At] {
			continue
		}
		block := p.touching(cell, seen)
		if !p.holdsOwnNumbers(block) {
			continue
		}
		var bounds sheet.Range
		for _, member := range block {
			bounds = bounds.Including(member.At)
		}
		blocks = append(blocks, bounds)
	}
	return blocks
}

func neighbours(at sheet.Address) [4]sheet.Address {
	return [...]sheet.Address{
		{Row: at.Row - 1, Col: at.Col}, {Row: at.Row + 1, Col: at.Col},
		{Row: at.Row, Col: at.Col - 1}, {Row: at.Row, Col: at.Col + 1},
	}
}

func (p *page) touching(first sheet.Cell, seen map[sheet.Address]bool) []sheet.Cell {
	block := []sheet.Cell{first}
	seen[first.At] = true
	for i := 0; i < len(block); i++ {
		for _, at := range neighbours(block[i].At) {
			if cell, isLeft := p.rest[at]; isLeft && !seen[at] {
				seen[at] = true
				block = append(block, cell)
			}
		}
	}
	return block
}

func (p *page) holdsOwnNumbers(block []sheet.Cell) bool {
	wholeNumbers := 0
	for _, cell := range block {
		if cell.Kind == sheet.Uncalculated {
			return true
		}
		for _, value := range p.numbersIn(cell) {
			switch {
			case p.known.isGiven(value) || p.isCounter(cell, value) || p.known.isChoice(p.Sheet, cell.At):
			case isWhole(value):
				wholeNumbers++
			case !p.known.repeatsWork(value):
				return true
			}
		}
	}
	return wholeNumbers >= leastWholeNumbers
}

// resultInText has a decimal point after a sign of equality, or several decimals, unlike the 3.1 of "Lab 3.1".
var resultInText = lazy.Regexp(`[=≈:]\s*(-?\d+\.\d+(?:[eE][-+]?\d+)?)|(-?\d+\.\d{3,}(?:[eE][-+]?\d+)?)`)

// numbersIn returns a cell's number, or else the results that its words give.
func (p *page) numbersIn(cell sheet.Cell) []written.Value {
	const mostInText = 50
	if written.IsWords(cell) && !written.MayBeNumber(cell.Text) {
		return nil
	}
	if value := p.Style.Read(cell); value.IsNumber() {
		return []written.Value{value}
	}
	var values []written.Value
	for _, match := range resultInText().FindAllStringSubmatch(cell.Text, mostInText) {
		if value := p.Style.Read(sheet.Cell{Text: match[1] + match[2]}); value.IsNumber() {
			values = append(values, value)
		}
	}
	return values
}

func isWhole(v written.Value) bool {
	const largestCount = 1e15 // beyond this every float is whole
	n := v.Number.Float64()
	return n == math.Trunc(n) && math.Abs(n) < largestCount
}

// isCounter reports whether a whole number stands next to the one before or after it.
func (p *page) isCounter(cell sheet.Cell, value written.Value) bool {
	if !isWhole(value) {
		return false
	}
	around := neighbours(cell.At)
	return slices.ContainsFunc(around[:], func(at sheet.Address) bool {
		next := p.Style.Read(p.Sheet.Cell(at))
		return next.IsNumber() && math.Abs(next.Number.Float64()-value.Number.Float64()) == 1
	})
}
