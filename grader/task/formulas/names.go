package formulas

import (
	"slices"
	"strings"
	"unicode"

	"stepcheck/grader/layout"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
)

var formulaWord = lazy.Regexp(
	`(?i)\s+(?:function|formula|expression|equation)\b|^(?:formula|expression) for (?:the )?`)

// questionNamed returns the position of the question that a label names, or -1.
func (k *kind) questionNamed(label string) int {
	name := fold(label)
	isName := func(other string) bool { return fold(other) == name }
	hasName := func(q problems.Question) bool { return isName(q.Name) || slices.ContainsFunc(q.Also, isName) }
	if at := slices.IndexFunc(k.Questions, hasName); at >= 0 {
		return at
	}
	if bare := formulaWord().ReplaceAllString(label, ""); bare != label {
		return k.questionNamed(bare)
	}
	meanings := k.Lexicon.Read(label)
	if len(meanings) != 1 || meanings[0].Doubtful {
		return -1
	}
	return slices.IndexFunc(k.Questions, func(q problems.Question) bool { return k.asksFor(q, meanings[0]) })
}

func fold(text string) string {
	isPunctuation := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.TrimFunc(expr.Fold(expr.Plain(text)), isPunctuation)
}

var roles = map[reference.Quantity]layout.Role{
	descent.Predictions: layout.RolePred,
	descent.Losses:      layout.RoleLoss,
	descent.Costs:       layout.RoleCost,
	descent.Gradients:   layout.RoleGradient,
	descent.Weights:     layout.RoleWeight,
}

// asksFor reports whether a question is about the column that a header would mean.
func (k *kind) asksFor(q problems.Question, meaning layout.Meaning) bool {
	table := k.judge(0).Table
	at := table.Named(q.Step)
	if at < 0 || !meaning.Is(roles[table.Columns[at].Quantity]) {
		return false
	}
	if !meaning.OfWeight() {
		return true
	}
	weight, isOwn := k.Lexicon.Namings[0][meaning.Stem]
	isWorkedOut := !meaning.Is(layout.RoleWeight) || meaning.Age == layout.New
	return isOwn && weight == table.Columns[at].Index && isWorkedOut
}
