package problems

import (
	"errors"
	"slices"
	"strings"

	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
)

// Question is one formula or blank. Exactly one of Step, Answer, Names and Condition is set.
type Question struct {
	Name     string
	Also     []string // other names that students give it
	Prompt   string
	Optional bool

	Step      expr.Name // the answer is this column's formula
	Answer    *expr.Expr
	Assigns   expr.Name // the variable that Answer is given to, if any
	Names     []expr.Name
	Condition *Condition
}

// Condition is the test Less < More.
type Condition struct{ Less, More *expr.Expr }

var comparison = lazy.Regexp(`<=?|>=?`)

// ErrNotACondition is returned for text without exactly one comparison.
var ErrNotACondition = errors.New("a condition needs one < or >")

// ParseCondition reads a < b or b > a. It does not tell < from ≤.
func (p *Problem) ParseCondition(text string) (*Condition, error) {
	text = expr.Plain(text)
	sides := comparison().Split(text, -1)
	if len(sides) != 2 {
		return nil, ErrNotACondition
	}
	if strings.Contains(text, ">") {
		sides[0], sides[1] = sides[1], sides[0]
	}
	less, lessErr := p.Parse(sides[0], p.Vocabulary())
	more, moreErr := p.Parse(sides[1], p.Vocabulary())
	if lessErr != nil {
		return nil, lessErr
	}
	return &Condition{less, more}, moreErr
}

// Vocabulary returns the names that a formula about the problem may use.
func (p *Problem) Vocabulary() expr.Vocabulary {
	v := expr.Knowing(slices.Concat(p.Base.Weights, namesOf(p.Base.Network.Cells))...)
	if p.Base.Model != nil {
		for _, given := range p.Base.Givens() {
			v.Spell(given)
		}
		for _, given := range p.Base.Givens() {
			v.Spell(given, string(given)+"i")
		}
		v.Spell(descent.Pred, "prediction", "predicted", "yhat", "ypred")
		v.Spell(descent.Y, "ytrue", "actual", "target")
		v.Spell(descent.Loss, "loss", "l")
	}
	v.Spell(descent.Eta, "eta", "η", "alpha", "α", "lr", "learningrate")
	v.Spell(descent.Cost, "cost")
	for _, w := range p.Base.Weights {
		v.Spell(descent.GradientOf(w), "d"+string(w))
		if digits, numbered := strings.CutPrefix(string(w), "w"); numbered {
			v.Spell(w, "ω"+digits)
		}
	}
	return v
}

// Formula returns the right answer to a question that has a Step or an Answer. t is from Asked.
func (q Question) Formula(t *reference.Recurrence) *expr.Expr {
	if q.Answer != nil {
		return q.Answer
	}
	return t.Columns[t.Named(q.Step)].Formula
}

// Key writes the right answer.
func (q Question) Key(t *reference.Recurrence) string {
	switch {
	case q.Names != nil:
		labels := make([]string, len(q.Names))
		for i, name := range q.Names {
			labels[i] = t.Label(name)
		}
		return strings.Join(labels, ", ")
	case q.Condition != nil:
		return q.Condition.Less.Text(t.Label) + " < " + q.Condition.More.Text(t.Label)
	case q.Assigns != "":
		return t.Label(q.Assigns) + " := " + q.Formula(t).Text(t.Label)
	}
	return q.Formula(t).Text(t.Label)
}

// Asked returns the recurrence that questions are about: one point's, which has its Cost too, or else a whole step's.
func (p *Problem) Asked(convention Convention) *reference.Recurrence {
	if p.Base.PerPoint() {
		return p.InDetail(Choices{}, convention)
	}
	return p.Recurrence(Choices{}, convention)
}
