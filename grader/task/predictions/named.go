package predictions

import (
	"slices"
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/task"
	"stepcheck/grader/task/list"
	"stepcheck/grader/written"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
)

// findNamed finds the predictions that each have a label, such as "f(4)".
func (f finder) findNamed() []*task.Piece {
	var pieces []*task.Piece
	for _, v := range f.submission.Views {
		for _, items := range f.Lexicon.Lists(v, f.testNamed) {
			items = slices.DeleteFunc(items, func(item layout.Item) bool { return isSomethingElse(v, item) })
			if len(items) == 0 {
				continue
			}
			l := list.OfItems(f.Problem, v, items)
			r := f.runIn(f.labels().Around(l.Region))
			for _, item := range items {
				f.answers.Add(v.Sheet, item.Answer.At)
				f.add(l, item.Answer, v.Style.Read(item.Answer), item.Question, r)
			}
			pieces = append(pieces, l.Piece())
		}
	}
	return pieces
}

// isSomethingElse spots a bare "Prediction" that heads a formula, or a column.
func isSomethingElse(v *layout.View, item layout.Item) bool {
	if strings.ContainsAny(item.Name.Text, "0123456789") {
		return false
	}
	const nameAndValue = 2
	kind := v.Style.Read(item.Answer).Kind
	return kind == written.Unreadable || kind == written.Blank || len(item.Line.Cells) > nameAndValue
}

var (
	predictionLabel = lazy.Regexp(`^(?:(?:the|predict\w*|pred|value|answer|model|yhat|[fyh]|at|for|when|of)[\s_]*)*` +
		`\(?\s*(?:\pL\d?\s*=\s*)?(-?\d[-\d.,; ]*)\)?[\s=:]*$`)
	predictionWord = lazy.Regexp(`^(?:predict\w*|pred|answer)$`)
)

// testNamed returns the test input that a label such as "f(4)" or "prediction at x = 4" is about, or -1.
func (k *kind) testNamed(label string) int {
	label = strings.ToLower(expr.Plain(label))
	if len(k.Tests) == 1 && (predictionWord().MatchString(label) || label == string(k.ID)) {
		return 0
	}
	match := predictionLabel().FindStringSubmatch(label)
	if match == nil || !strings.ContainsAny(label, "( =") {
		return -1
	}
	parts := written.Split(match[1], len(k.Base.Inputs))
	return slices.IndexFunc(k.Tests, func(test reference.Point) bool {
		return slices.EqualFunc(test, parts, func(input number.Number, text string) bool {
			value, err := number.Parse(text)
			return err == nil && value.Equal(input)
		})
	})
}
