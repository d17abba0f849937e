package grader

import (
	"slices"
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
)

func (m *marker) testSlot(test int) slot {
	return slot("the prediction at " + problems.Tuple(m.Tests[test]))
}

func (m *marker) requiredPredictions() []requirement {
	required := make([]requirement, len(m.Tests))
	for i := range required {
		required[i].slot = m.testSlot(i)
	}
	return required
}

// predictor judges the predictions of one run.
type predictor struct {
	*marker
	choices problems.Choices
	table   *piece // the student's own, if they are to follow through from one
}

func (m *marker) findPredictions(s *submission, tables *matching) []*piece {
	base := predictor{marker: m, choices: m.Settings}
	for _, p := range tables.pieces {
		if p.marker.ID == m.Follows && len(p.final) == len(m.Base.Weights) {
			base.table = p
		}
	}
	pieces := m.blockPieces(s, func(columns []layout.Column) bool { return predictionFields(columns) != nil }, base.judgeBlock)
	var labels *labelled
	for _, v := range s.views {
		for _, list := range m.lexicon.Lists(v, m.testNamed) {
			list = slices.DeleteFunc(list, func(item layout.Item) bool {
				// A bare "Prediction" also heads a formula, and a column.
				value := v.Style.Read(item.Answer)
				return !strings.ContainsAny(item.Name.Text, "0123456789") && (value.Kind == written.Unreadable || value.Kind == written.Blank || len(item.Line.Cells) > 2)
			})
			if len(list) == 0 {
				continue
			}
			if labels == nil {
				labels = m.labelsAround(s, nil)
			}
			a := listed(v, list)
			p, obstacle := base.within(scope{labelled: labels, region: a.region}, a)
			for _, item := range list {
				a.add(item.Line, item.Answer, m.testSlot(item.Question), p.cell(a, item.Question, v.Style.Read(item.Answer), obstacle))
			}
			pieces = append(pieces, a.piece(m))
		}
	}
	return pieces
}

var (
	predictionLabel = lazy.Regexp(`^(?:(?:the|predict\w*|pred|value|answer|model|yhat|[fyh]|at|for|when|of)[\s_]*)*\(?\s*(?:\pL\d?\s*=\s*)?(-?\d[-\d.,; ]*)\)?[\s=:]*$`)
	predictionWord  = lazy.Regexp(`^(?:predict\w*|pred|answer)$`)
)

// testNamed returns the test input that a label such as "f(4)" or "prediction at x = 4" is about, or -1.
func (m *marker) testNamed(label string) int {
	label = strings.ToLower(expr.Plain(label))
	if len(m.Tests) == 1 && (predictionWord().MatchString(label) || label == string(m.ID)) {
		return 0
	}
	match := predictionLabel().FindStringSubmatch(label)
	if match == nil || !strings.ContainsAny(label, "( =") {
		return -1
	}
	parts := written.Split(match[1], len(m.Base.Inputs))
	return slices.IndexFunc(m.Tests, func(test reference.Point) bool {
		return slices.EqualFunc(test, parts, func(input number.Number, text string) bool {
			value, err := number.Parse(text)
			return err == nil && value.Equal(input)
		})
	})
}

// predictionFields returns the columns of predictions, unless the table is one of descent.
func predictionFields(columns []layout.Column) []layout.Field {
	isDescent := layout.Fields(columns, func(f layout.Meaning) bool {
		return f.Is(reference.RoleGradient) || f.Is(reference.RoleWeight) && f.Age == layout.New || f.Kind == layout.Claim
	}) != nil
	fields := layout.Fields(columns, hasRole(reference.RolePred))
	if givens := layout.Fields(columns, hasRole(reference.RoleGiven)); fields == nil && len(givens) > 1 {
		// Beside the test inputs, a plain y is the prediction.
		y := slices.MaxFunc(givens, func(a, b layout.Field) int { return a.Index - b.Index })
		y.Doubtful = true
		fields = []layout.Field{y}
	}
	if isDescent {
		return nil
	}
	return fields
}

// within returns the predictor for the choices around some answers, or says what it lacks.
func (p predictor) within(s scope, a *answers) (predictor, string) {
	chosen := s.choices(layout.AnyTrack)
	if lacking := p.lacking(chosen.Choices); len(lacking) > 0 || len(chosen.faults) > 0 {
		return p, p.askFor(lacking, chosen.faults)
	}
	p.choices = chosen.Or(p.Defaults())
	described := p.describe(chosen, p.choices)
	isNew := !strings.Contains(a.reading, described)
	if isNew {
		a.reading = strings.TrimPrefix(a.reading+"; "+described, "; ")
	}
	if table := reference.NewTable(p.descent(p.choices, 0, false)); p.closedForm(0) == nil && table.CheckSize() != nil {
		return p, table.CheckSize().Error()
	} else if p.closedForm(0) == nil && isNew && !s.budget.Spend(table.Work()) {
		return p, "there is too much to check"
	}
	return p, ""
}

func (p predictor) judgeBlock(b *layout.Block, s scope) *piece {
	a := answersIn(b)
	inputs := layout.Fields(b.Columns, func(f layout.Meaning) bool { return f.Is(reference.RoleGiven) && f.Index < len(p.Base.Inputs) })
	fields, latest := predictionFields(b.Columns), map[problems.Choice]layout.Label{}
	if inputs != nil && p.isAboutOtherPoints(b, inputs) {
		return nil
	}
	for i, line := range b.Body {
		test := p.testIn(b, i, inputs)
		for _, f := range layout.Fields(b.Columns, layout.OfKind(layout.Choice)) {
			if cell := b.Cell(line, f.Pos); cell.Text != "" {
				latest[f.Choice], a.meanings[f.Pos] = layout.Label{View: b.View, Topic: layout.Topic(f.Choice), Value: cell}, p.ChoiceLabel(f.Choice)
			}
		}
		for _, f := range fields {
			cell, value := b.Value(line, f)
			if isProse := value.Kind == written.Blank && line.Index > b.LineOf(a.To)+1; isProse || test < 0 || f.Doubtful && (f.Index < len(p.Base.Inputs) || p.isTrainingPoint(test)) || inputs == nil && value.Kind == written.Unreadable && len(a.cells) == 0 {
				continue
			}
			s.own = p.lexicon.LabelsIn(b.View, f.Run)
			for _, label := range latest {
				s.own = append(s.own, label)
			}
			own, obstacle := p.within(s, a)
			a.meanings[f.Pos] = "prediction"
			a.add(line, cell, p.testSlot(test), own.cell(a, test, value, obstacle))
		}
	}
	for _, f := range inputs {
		a.meanings[f.Pos] = string(p.Base.Inputs[f.Index])
	}
	piece := a.piece(p.marker)
	switch isUnknown := func(c layout.Column) bool { return c.Meanings == nil }; {
	case piece == nil:
	case inputs != nil: // the test inputs make it this problem's, even where no value can be read
		piece.sense = max(piece.sense, min(piece.size, 1))
	case a.accepted() == 0 && len(s.choices(layout.AnyTrack).labels) == 0 && slices.ContainsFunc(b.Columns, isUnknown): // the points of a graph, say
		piece.sense = 0
	}
	return piece
}

func (p predictor) isTrainingPoint(test int) bool {
	return slices.ContainsFunc(p.Base.Data, func(point reference.Point) bool {
		return slices.EqualFunc(point[:len(point)-1], p.Tests[test], number.Number.Equal)
	})
}

// testIn returns which test a line is about: by its inputs, or where there are none by its place.
func (p predictor) testIn(b *layout.Block, i int, inputs []layout.Field) int {
	if inputs == nil {
		unbroken := 0
		for unbroken < len(b.Body) && b.Body[unbroken].Index == b.Body[0].Index+unbroken {
			unbroken++
		}
		if i >= unbroken || unbroken > len(p.Tests) && (unbroken%len(p.Tests) != 0 || layout.Fields(b.Columns, layout.OfKind(layout.Choice)) == nil) {
			return -1
		}
		return i % len(p.Tests)
	}
	return p.pointIn(b, b.Body[i], inputs, p.Tests)
}

func (p predictor) pointIn(b *layout.Block, line layout.Line, inputs []layout.Field, points []reference.Point) int {
	return slices.IndexFunc(points, func(point reference.Point) bool {
		return !slices.ContainsFunc(inputs, func(f layout.Field) bool {
			_, value := b.Value(line, f)
			return !value.IsNumber() || !value.Interval(p.least()).Contains(point[f.Index].Wide())
		})
	})
}

// isAboutOtherPoints spots another problem's data, which may well include a test input.
func (p predictor) isAboutOtherPoints(b *layout.Block, inputs []layout.Field) bool {
	tests, others := 0, 0
	for _, line := range b.Body {
		switch _, value := b.Value(line, inputs[0]); {
		case p.pointIn(b, line, inputs, p.Tests) >= 0:
			tests++
		case value.IsNumber() && p.pointIn(b, line, inputs, p.Base.Data) < 0:
			others++
		}
	}
	return others >= tests
}
