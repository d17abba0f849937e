package predictions

import (
	"maps"
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/grader/task/list"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

func isHeader(columns []layout.Column) bool { return predictionFields(columns) != nil }

// predictionFields returns the columns of predictions, unless the table is one of descent.
func predictionFields(columns []layout.Column) []layout.Field {
	if layout.Has(columns, isOfDescent) {
		return nil
	}
	if fields := layout.Fields(columns, layout.OfRole(layout.RolePred)); fields != nil {
		return fields
	}
	givens := layout.Fields(columns, layout.OfRole(layout.RoleGiven))
	if len(givens) <= 1 {
		return nil
	}
	// Beside the test inputs, a plain y is the prediction.
	y := slices.MaxFunc(givens, func(a, b layout.Field) int { return a.Index - b.Index })
	y.Doubtful = true
	return []layout.Field{y}
}

func isOfDescent(m layout.Meaning) bool {
	isUpdate := m.Is(layout.RoleWeight) && m.Age == layout.New
	return isUpdate || m.Is(layout.RoleGradient) || m.Kind == layout.Claim
}

func (k *kind) isInput(m layout.Meaning) bool {
	return m.Is(layout.RoleGiven) && m.Index < len(k.Base.Inputs)
}

func (f finder) judgeBlock(b *layout.Block, s choice.Scope) *task.Piece {
	inputs := layout.Fields(b.Columns, f.isInput)
	fields := predictionFields(b.Columns)
	switch {
	case inputs != nil && f.isAboutOtherPoints(b, inputs):
		return nil
	case inputs == nil && isWorking(b):
		return nil
	case fields[0].Doubtful && hasUnreadNumbersAfter(b, fields[0]):
		return nil
	}
	l := list.Under(f.Problem, b)
	for _, input := range inputs {
		l.Meanings[input.Pos] = string(f.Base.Inputs[input.Index])
	}
	latest := map[problems.Choice]layout.Label{}
	for i, test := range f.testsIn(b, inputs) {
		line := b.Body[i]
		f.noteChoices(l, b, line, latest)
		for _, field := range fields {
			if test < 0 || field.Doubtful && f.mayBeData(field, test) {
				continue
			}
			cell, value := b.Value(line, field)
			isNoteUnder := value.Kind == written.Blank && !l.Adjoins(cell)
			isNoteAbove := value.Kind == written.Unreadable && inputs == nil && l.IsEmpty()
			if isNoteUnder || isNoteAbove {
				continue
			}
			s.Own = slices.AppendSeq(f.Lexicon.LabelsIn(b.View, field.Run), maps.Values(latest))
			l.Meanings[field.Pos] = "prediction"
			f.answers.Add(b.Sheet, cell.At)
			f.add(l, cell, value, test, f.runIn(s))
		}
	}
	piece := l.Piece()
	switch {
	case piece == nil:
	case inputs != nil: // the test inputs make it this problem's, even where no value can be read
		piece.Tentative = piece.Size == 0
		piece.Points = piece.Size
	case l.Accepted() == 0 && isUnexplained(b, s): // the points of a graph, say
		piece.Tentative = true
	}
	return piece
}

// hasUnreadNumbersAfter spots the predictions that follow a true y, under a header in another language.
func hasUnreadNumbersAfter(b *layout.Block, y layout.Field) bool {
	return slices.ContainsFunc(b.Columns, func(c layout.Column) bool {
		return c.Pos > y.Pos && c.Meanings == nil && holdsNumbers(b, c)
	})
}

// isWorking spots a block of some descent, whose predictions are at its own points, by its other columns of numbers.
func isWorking(b *layout.Block) bool {
	const several = 2
	others := 0
	for _, c := range b.Columns {
		isOther := c.Meanings == nil || c.Meanings[0].IsWorked() && !c.Meanings[0].Is(layout.RolePred)
		if isOther && holdsNumbers(b, c) {
			others++
		}
	}
	return others >= several && !layout.Has(b.Columns, layout.OfKind(layout.Choice))
}

func holdsNumbers(b *layout.Block, c layout.Column) bool {
	return len(b.Body) > 0 && b.Style.Read(b.Cell(b.Body[0], c.Pos)).IsNumber()
}

// isUnexplained reports whether a block has a column that is not understood, and no choices.
func isUnexplained(b *layout.Block, s choice.Scope) bool {
	isUnknown := func(c layout.Column) bool { return c.Meanings == nil }
	return slices.ContainsFunc(b.Columns, isUnknown) && len(s.Choices("").Labels) == 0
}

// noteChoices takes those in a line's own columns. One that is left blank holds from the line above.
func (k *kind) noteChoices(l *list.List, b *layout.Block, line layout.Line, latest map[problems.Choice]layout.Label) {
	for _, f := range layout.Fields(b.Columns, layout.OfKind(layout.Choice)) {
		if cell := b.Cell(line, f.Pos); cell.Text != "" {
			latest[f.Choice] = layout.Label{View: b.View, Topic: layout.Topic(f.Choice), Value: cell}
			l.Meanings[f.Pos] = k.ChoiceLabel(f.Choice)
		}
	}
}

// mayBeData reports whether a column with a given's name may hold just that at a test input.
func (k *kind) mayBeData(f layout.Field, test int) bool {
	return f.Index < len(k.Base.Inputs) || slices.ContainsFunc(k.Base.Data, func(point reference.Point) bool {
		return slices.EqualFunc(point[:len(point)-1], k.Tests[test], number.Number.Equal)
	})
}

// testsIn returns which test each line is about, or -1: by its inputs, or where there are none by its place.
func (k *kind) testsIn(b *layout.Block, inputs []layout.Field) []int {
	var tests []int
	for i, line := range b.Body {
		switch {
		case inputs != nil:
			tests = append(tests, k.pointIn(b, line, inputs, k.Tests))
		case line.Index == b.Body[0].Index+i:
			tests = append(tests, i%len(k.Tests))
		}
	}
	holdsWholeRuns := len(tests)%len(k.Tests) == 0 && layout.Has(b.Columns, layout.OfKind(layout.Choice))
	if inputs == nil && len(tests) > len(k.Tests) && !holdsWholeRuns {
		return nil
	}
	return tests
}

func (k *kind) pointIn(b *layout.Block, line layout.Line, inputs []layout.Field, points []reference.Point) int {
	values := make([]number.Interval, len(inputs))
	for i, f := range inputs {
		_, value := b.Value(line, f)
		if !value.IsNumber() {
			return -1
		}
		values[i] = value.Interval(k.Least())
	}
	return slices.IndexFunc(points, func(point reference.Point) bool {
		return slices.EqualFunc(inputs, values, func(f layout.Field, value number.Interval) bool {
			return value.Contains(point[f.Index].Wide())
		})
	})
}

// isAboutOtherPoints spots another problem's data, which may well include a test input.
func (k *kind) isAboutOtherPoints(b *layout.Block, inputs []layout.Field) bool {
	var tests, others int
	for _, line := range b.Body {
		switch _, value := b.Value(line, inputs[0]); {
		case k.pointIn(b, line, inputs, k.Tests) >= 0:
			tests++
		case value.IsNumber() && k.pointIn(b, line, inputs, k.Base.Data) < 0:
			others++
		}
	}
	return others >= tests
}
