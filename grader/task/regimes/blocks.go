package regimes

import (
	"cmp"
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/grader/task/list"
	"stepcheck/problems"
	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
)

// isHeader wants a column of step sizes and one of regimes, or else a column for each regime.
func isHeader(columns []layout.Column) bool {
	return hasClaimPerLine(columns) || len(regimeColumns(columns)) > 1
}

func hasClaimPerLine(columns []layout.Column) bool {
	return layout.Has(columns, layout.OfChoice(problems.ChooseEta)) && layout.Has(columns, layout.OfKind(layout.Claim))
}

// regimeColumns returns the columns that are headed by a regime, and hold step sizes.
func regimeColumns(columns []layout.Column) []layout.Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c layout.Column) bool {
		return len(c.Meanings) != 1 || c.Meanings[0].Kind != layout.Regime
	})
}

var inTermsOfA = lazy.Regexp(`/\s*\(?\d*\s*a\b`)

func (k *kind) judgeBlock(b *layout.Block, scope choice.Scope) *task.Piece {
	l := list.Under(k.Problem, b)
	cases := l.CaseColumn(b, scope)
	previous := b.Head.Index
	for _, line := range b.Body {
		named := cases.Of(line)
		isAfterGap := line.Index > previous+1
		if isAfterGap && (named == nil || !k.holdsClaim(b, line)) {
			break
		}
		// A title, or a line of something else, parts the list from what follows as a gap does.
		if isForeign := cases.Pos != 0 && named == nil; (isForeign || isAfterGap) && lacksWords(b, line) {
			continue
		}
		previous = line.Index
		for _, s := range k.statementsIn(l, b, line) {
			about := named
			if cases.Pos == 0 && named == nil && inTermsOfA().MatchString(s.eta.Text) {
				about = list.AllCases(k.Problem)
			}
			if about == nil && s.eta.Text != "" && s.words.Text != "" {
				l.Add(s.marked, cases.Unknown())
			}
			for _, c := range about {
				k.add(l, c, s)
			}
		}
	}
	// Seen from the side, any list of regimes looks like a header.
	if !hasClaimPerLine(b.Columns) && !l.IsMostlyUnderstood() {
		return nil
	}
	return l.Piece()
}

// lacksWords reports whether a line has nothing, or only a number, where its regime would be.
func lacksWords(b *layout.Block, line layout.Line) bool {
	fields := layout.Fields(b.Columns, layout.OfKind(layout.Claim))
	if fields == nil {
		return false
	}
	words := b.Cell(line, fields[0].Pos)
	return words.Text == "" || b.Style.Read(words).IsNumber()
}

// holdsClaim tells more of the list from a note under it.
func (k *kind) holdsClaim(b *layout.Block, line layout.Line) bool {
	words := layout.Fields(b.Columns, layout.OfKind(layout.Claim))
	if words == nil || k.isRegime(b.Cell(line, words[0].Pos).Text) {
		return true
	}
	etas := layout.Fields(b.Columns, layout.OfChoice(problems.ChooseEta))
	return etas != nil && b.Style.Read(b.Cell(line, etas[0].Pos)).IsNumber()
}

func (k *kind) statementsIn(l *list.List, b *layout.Block, line layout.Line) []statement {
	start := k.startIn(l, b, line)
	if hasClaimPerLine(b.Columns) {
		pos := layout.Fields(b.Columns, layout.OfKind(layout.Claim))[0].Pos
		l.Meanings[pos] = "regime"
		words := b.Cell(line, pos)
		return []statement{{eta: etaIn(l, b, line), words: words, marked: words, start: start}}
	}
	var statements []statement
	for _, column := range regimeColumns(b.Columns) {
		l.Meanings[column.Pos] = "η for that regime"
		eta := b.Cell(line, column.Pos)
		words := sheet.Cell{Text: column.Header}
		statements = append(statements, statement{eta: eta, words: words, marked: eta, start: start})
	}
	return statements
}

// etaIn returns a line's step size, joining the two ends of a range that has a column for each.
func etaIn(l *list.List, b *layout.Block, line layout.Line) sheet.Cell {
	ends := map[layout.End]sheet.Cell{}
	for _, f := range slices.Backward(layout.Fields(b.Columns, layout.OfChoice(problems.ChooseEta))) {
		ends[f.End] = b.Cell(line, f.Pos)
		l.Meanings[f.Pos] = "η"
	}
	lower, upper := ends[layout.Lower], ends[layout.Upper]
	if ends[layout.Whole].Text != "" || lower.Text+upper.Text == "" {
		return ends[layout.Whole]
	}
	text := "(" + cmp.Or(lower.Text, "0") + "; " + cmp.Or(upper.Text, "∞") + ")"
	return sheet.Cell{At: cmp.Or(lower.At, upper.At), Text: text}
}

// startIn returns the start that a line of claims gives, or nil.
func (k *kind) startIn(l *list.List, b *layout.Block, line layout.Line) []number.Number {
	var choices problems.Choices
	for _, f := range layout.Fields(b.Columns, layout.OfChoice(problems.ChooseStart)) {
		label := layout.Label{View: b.View, Value: b.Cell(line, f.Pos)}
		if choice.Read(k.Problem, &choices, problems.ChooseStart, label) == nil {
			l.Meanings[f.Pos] = "start"
		}
	}
	return choices.Start
}
