// Package formula judges a formula or a blank by what it works out to, so any equivalent form is right.
package formula

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"stepcheck/grader/memo"
	"stepcheck/grader/mistake"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
)

// Judgement is the verdict on one answer.
type Judgement struct {
	Verdict report.Verdict
	Mistake report.MistakeID
	Message string
}

var correct = Judgement{Verdict: report.Correct}

// Judge marks the answers to one problem under one convention. It is safe for concurrent use.
type Judge struct {
	Table      *reference.Recurrence
	problem    *problems.Problem
	run        descent.Descent
	vocabulary expr.Vocabulary
	least      written.Precision
	// samples give every name a value, and each earlier step its right one.
	samples []expr.Values
	// mistaken has each known mistake's form of the table.
	mistaken func() []rewriting
	// compared remembers verdicts, since most of a class writes the same few formulas.
	compared memo.Map[answered, Judgement]
}

type rewriting struct {
	mistake *reference.Mistake
	table   *reference.Recurrence
}

type answered struct{ question, formula string }

func rewritingsOf(t *reference.Recurrence) []rewriting {
	var all []rewriting
	for mistake, other := range t.Rewritings() {
		if len(other.Columns) == len(t.Columns) {
			all = append(all, rewriting{mistake, other})
		}
	}
	return all
}

// NewJudge draws the points at which formulas are compared. They are the same on every run.
func NewJudge(p *problems.Problem, convention problems.Convention) *Judge {
	const count, seed = 8, 20260101
	t := p.Asked(convention)
	run := p.Descent(problems.Choices{}, convention)
	j := &Judge{Table: t, problem: p, run: run, vocabulary: p.Vocabulary(), least: written.Least(p.Marking)}
	j.mistaken = sync.OnceValue(func() []rewriting { return rewritingsOf(t) })
	random := rand.New(rand.NewPCG(seed, seed))
	for i := range count {
		values := t.Values()
		for _, name := range slices.Concat(run.Weights, run.Givens(), []expr.Name{descent.Eta}) {
			// Half are positive, for logarithms; the others have signs, to tell x from |x|.
			size := 200 + random.IntN(1800)
			if i >= count/2 && name != descent.Eta && (random.IntN(2) == 0 || i == count-1) {
				size = -size
			}
			values[name] = number.Fraction(size, 997)
		}
		for _, at := range t.OfKind(reference.Working) {
			values[t.Columns[at].Name] = t.Columns[at].Formula.Eval(values)
		}
		j.samples = append(j.samples, values)
	}
	return j
}

// same reports whether two formulas agree wherever the right one has a value.
func (j *Judge) same(given, right *expr.Expr) bool {
	const digits = 30
	compared := false
	for _, values := range j.samples {
		if want := right.Eval(values); want.IsFinite() {
			got := given.Eval(values)
			bothVanish := want.IsZero() && got.Add(number.Int(1)).Agrees(number.Int(1), digits)
			if compared = true; !want.Agrees(got, digits) && !bothVanish {
				return false
			}
		}
	}
	return compared
}

var (
	ending      = lazy.Regexp(`\s*(?:#.*)?$`)
	assignments = lazy.Regexp(`:=|<-|←|[-+]=|=`)
)

func tidy(text string) string {
	return strings.TrimRight(ending().ReplaceAllString(expr.Plain(strings.TrimPrefix(text, "'")), ""), ";:,. ")
}

// Answer judges the text that a student gave for a question. It follows from own, and adds to it.
func (j *Judge) Answer(q problems.Question, text string, own Own) Judgement {
	if len(text) > expr.MaxLength {
		return unreadable(fmt.Errorf("an expression may have up to %d characters", expr.MaxLength))
	}
	switch text = tidy(text); {
	case q.Names != nil:
		return j.names(q, text)
	case q.Condition != nil:
		return j.condition(q, text)
	}
	sides, signs := assignments().Split(j.ownStatement(q, text), -1), assignments().FindAllString(text, 1)
	last := sides[len(sides)-1]
	if q.Assigns != "" && len(sides) > 1 {
		if target := j.target(sides[0]); target != "" && target != q.Assigns {
			return wrong("", fmt.Sprintf("This sets %s. Check which variable the blank is for.", j.Table.Label(target)))
		}
		if sign := signs[0]; sign == "-=" || sign == "+=" {
			last = fmt.Sprintf("%s %c (%s)", j.Table.Label(q.Assigns), sign[0], last)
		}
	}
	given, err := j.problem.Parse(last, j.vocabulary)
	if err != nil {
		return unreadable(err)
	}
	judgement := j.compared.Get(answered{q.Name, strings.Clone(last)}, func() Judgement { return j.compare(q, given) })
	if judgement.Verdict != report.Wrong || j.isRounding(q, last) {
		return correct
	}
	isCarried := j.isCarried(q, given, own)
	if own.keep(q, given); isCarried {
		return carried
	}
	if loose, err := expr.ParseLoosely(last, j.vocabulary); err == nil && j.compare(q, loose) == correct {
		const twoWays = "This can be read in two ways. " +
			"Use brackets to show how far the exponent or the divisor reaches."
		return Judgement{Verdict: report.Unchecked, Message: twoWays}
	}
	return judgement
}

// isRounding reports whether the answer is a plain number, and the text a right rounding of it.
func (j *Judge) isRounding(q problems.Question, text string) bool {
	value := written.Style{}.Read(sheet.Cell{Text: strings.TrimSpace(text)})
	isPlainNumber := q.Answer != nil && q.Answer.Names() == nil
	return isPlainNumber && value.IsNumber() && value.Interval(j.least).Contains(q.Answer.Eval(nil).Wide())
}

func (j *Judge) target(text string) expr.Name {
	return j.vocabulary[expr.Fold(strings.TrimSpace(text))]
}

// ownStatement picks, from several statements, the one that sets the question's variable.
func (j *Judge) ownStatement(q problems.Question, text string) string {
	endsStatement := func(r rune) bool { return r == ';' || r == ':' || r == '\n' }
	for statement := range strings.FieldsFuncSeq(strings.ReplaceAll(text, ":=", "="), endsStatement) {
		sides := assignments().Split(statement, -1)
		if q.Assigns != "" && len(sides) > 1 && j.target(sides[0]) == q.Assigns {
			return statement
		}
	}
	return text
}

func unreadable(err error) Judgement {
	const longestReason = 120
	message := "This could not be read: " + report.Safe(err.Error(), longestReason) + "."
	return Judgement{Verdict: report.Unreadable, Message: message}
}

func wrong(mistake report.MistakeID, message string) Judgement {
	return Judgement{report.Wrong, mistake, message}
}

// mayUse lists the earlier steps that an answer may name.
func (j *Judge) mayUse(q problems.Question) []expr.Name {
	at := j.Table.Named(q.Step)
	var cells []expr.Name
	for _, cell := range j.run.Network.Cells {
		if cell.Name == q.Step {
			return cells
		}
		cells = append(cells, cell.Name)
	}
	switch {
	case q.Answer != nil:
		return q.Answer.Names()
	case q.Step == descent.Pred:
		return cells
	case q.Step == descent.Loss:
		return []expr.Name{descent.Pred}
	case at >= 0 && j.Table.Columns[at].Kind == reference.State:
		return []expr.Name{descent.GradientOf(q.Step)}
	}
	return append(cells, descent.Pred, descent.Loss)
}

// misuse returns a step that an answer names and may not, or "".
func (j *Judge) misuse(q problems.Question, given *expr.Expr) expr.Name {
	for _, name := range given.Names() {
		isStep := name != descent.Eta && !slices.Contains(j.run.Weights, name) && !slices.Contains(j.run.Givens(), name)
		if isStep && !slices.Contains(j.mayUse(q), name) {
			return name
		}
	}
	return ""
}

func (j *Judge) compare(q problems.Question, given *expr.Expr) Judgement {
	reading := "It was read as " + report.Safe(given.Text(j.Table.Label), 200) + ". "
	if name := j.misuse(q, given); name != "" {
		return wrong("", reading+"It uses "+j.Table.Label(name)+", which this formula has to be worked out without.")
	}
	right := q.Formula(j.Table)
	knowsEta := right.Uses(descent.Eta) && j.run.Eta.IsDefined()
	withEta := expr.Bindings{descent.Eta: expr.Const(j.run.Eta)}
	if j.same(given, right) || knowsEta && j.same(given, right.Substitute(withEta)) {
		return correct
	}
	if q.Step == descent.Cost && (j.same(given, right.Mul(expr.Int(2))) || j.same(given, right.Div(expr.Int(2)))) {
		return wrong(descent.CostFactor, reading+
			"That is off by a factor of 2 from the cost that the other formulas use. Keep to one cost throughout.")
	}
	if known := j.name(q, given); known != nil {
		return wrong(known.ID, reading+known.Hint)
	}
	if j.same(given.Neg(), right) {
		return wrong(mistake.DroppedSign, reading+"It has the wrong sign.")
	}
	return wrong("", reading+"That is not equal to the right formula.")
}

// name finds the mistake whose rewritten formula equals the student's.
func (j *Judge) name(q problems.Question, given *expr.Expr) *reference.Mistake {
	if q.Step == "" {
		return nil
	}
	right := q.Formula(j.Table)
	for _, other := range j.mistaken() {
		if theirs := q.Formula(other.table); !theirs.Equal(right) && j.same(given, theirs) {
			return other.mistake
		}
	}
	withoutEta := right.Substitute(expr.Bindings{descent.Eta: expr.Int(1)})
	if q.Assigns != "" && j.same(given, withoutEta) {
		return j.Table.Mistake(descent.WrongEta)
	}
	return nil
}
