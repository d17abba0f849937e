package predictions

import (
	"slices"
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task/list"
	"stepcheck/grader/written"
	"stepcheck/reference"
	"stepcheck/reference/expr"
)

// mostLeading is how many cells before the predictions may say which run they are from.
const mostLeading = 3

// series is a cell for each test, along one line of a view.
type series struct {
	*layout.View
	line   layout.Line
	cells  []sheet.Cell
	values []written.Value
	// leading holds the cells before them in the line.
	leading []sheet.Cell
	// crossing holds the lines that may say what each of its cells is.
	crossing []layout.Line
	// inputs is where the test inputs stand beside it, if they do.
	inputs sheet.Range
}

func (s series) hasInputs() bool { return s.inputs != sheet.Range{} }

func (s series) extent() sheet.Range {
	extent := sheet.Range{}.Including(s.cells[0].At).Including(s.cells[len(s.cells)-1].At)
	if s.hasInputs() {
		return extent.Including(s.inputs.From).Including(s.inputs.To)
	}
	return extent
}

// seriesAt takes a cell for each test from a line. leadEnd is the position of the last cell that may lead them.
func (k *kind) seriesAt(v *layout.View, line layout.Line, first, leadEnd int) series {
	s := series{View: v, line: line, leading: v.Between(line, leadEnd-mostLeading+1, leadEnd)}
	for test := range k.Tests {
		cell := v.Cell(line, first+test)
		s.cells = append(s.cells, cell)
		s.values = append(s.values, v.Style.Read(cell))
	}
	return s
}

// besideInputs finds the test inputs, in order along a line, and returns the series beside each such place.
func (k *kind) besideInputs(v *layout.View) [][]series {
	var groups [][]series
	for _, line := range v.Lines {
		for _, stretch := range v.Figures(line) {
			for _, cell := range stretch[:max(0, len(stretch)-len(k.Tests)+1)] {
				first := v.PosOf(cell.At)
				if lines := k.inputLines(v, line, first); lines != nil {
					groups = append(groups, k.seriesAfter(v, lines, first, v.PosOf(stretch[0].At)))
				}
			}
		}
	}
	return groups
}

// inputLines returns the lines that hold the tests from some position on: one for each input, or one of tuples.
func (k *kind) inputLines(v *layout.View, line layout.Line, first int) []layout.Line {
	count := len(k.Base.Inputs)
	holds := func(line layout.Line, input, parts int) bool {
		for test, point := range k.Tests {
			_, value := v.Value(line, layout.Field{Pos: first + test, Part: input, Parts: parts})
			if !k.isGiven(value, point, input) {
				return false
			}
		}
		return true
	}
	areTuples := count > 1 && strings.ContainsAny(v.Cell(line, first).Text, "([ ;")
	var lines []layout.Line
	for input := range count {
		switch {
		case areTuples && holds(line, input, count):
			lines = []layout.Line{line}
		case !areTuples && holds(v.Line(line.Index+input), input, 1):
			lines = append(lines, v.Line(line.Index+input))
		default:
			return nil
		}
	}
	return lines
}

func (k *kind) isGiven(value written.Value, point reference.Point, input int) bool {
	return value.IsNumber() && value.Interval(k.Least()).Contains(point[input].Wide())
}

// seriesAfter returns the lines that follow the inputs. top is where their stretch begins, with any training points.
func (k *kind) seriesAfter(v *layout.View, inputs []layout.Line, first, top int) []series {
	last := inputs[len(inputs)-1].Index
	where := sheet.Range{}.Including(v.Address(inputs[0].Index, first)).Including(v.Address(last, first+len(k.Tests)-1))
	var group []series
	for i, line := range v.LinesBetween(last+1, last+list.MaxLines) {
		if line.Index != last+1+i || len(v.Between(line, first, first+len(k.Tests)-1)) == 0 {
			break
		}
		s := k.seriesAt(v, line, first, top-1)
		s.crossing = inputs
		s.inputs = where
		group = append(group, s)
	}
	return group
}

// alone finds each stretch of figures, or list in one cell, that has a number for each test and little else.
func (k *kind) alone(v *layout.View) []series {
	var all []series
	var header layout.Line
	for _, line := range v.Lines {
		figures := 0
		for _, stretch := range v.Figures(line) {
			figures += len(stretch)
			if extra := len(stretch) - len(k.Tests); extra >= 0 && extra <= min(mostLeading, 2*len(k.Choose)) {
				first := v.PosOf(stretch[extra].At)
				s := k.seriesAt(v, line, first, first-1)
				s.crossing = []layout.Line{header}
				all = append(all, s)
			}
		}
		if 2*figures < len(line.Cells) {
			header = line
		}
		if !v.Sideways && len(k.Tests) > 1 {
			all = append(all, k.printedIn(v, line)...)
		}
	}
	return all
}

// printedIn finds the arrays in a line's cells, as in "predictions: [9.5 10.2]".
func (k *kind) printedIn(v *layout.View, line layout.Line) []series {
	var all []series
	for i, cell := range line.Cells {
		open := strings.LastIndex(cell.Text, "[")
		if open < 0 || len(cell.Text) > expr.MaxLength || !v.InRange(cell.At) {
			continue
		}
		s := series{View: v, line: line, leading: slices.Clone(line.Cells[max(0, i-mostLeading):i])}
		s.leading = append(s.leading, sheet.Cell{At: cell.At, Text: strings.Trim(cell.Text[:open], " =:")})
		for _, text := range written.Split(cell.Text[open:], len(k.Tests)) {
			part := sheet.Cell{At: cell.At, Text: text}
			s.cells = append(s.cells, part)
			s.values = append(s.values, v.Style.Read(part))
		}
		if s.cells != nil {
			all = append(all, s)
		}
	}
	return all
}

// resembles reports whether most of a series' values are of the same size as another's.
func (s series) resembles(other series) bool {
	near := 0
	for test, value := range s.values {
		if isWithinTwofold(value, other.values[test].Number) {
			near++
		}
	}
	return 2*near > len(s.values)
}
