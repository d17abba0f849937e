package problems

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

// Limits on a problem.
const (
	maxWeights   = 50
	maxPoints    = 1000
	defaultMarks = 10
)

// builder turns a problem file into a Problem, and records each fault on the way.
type builder struct {
	*document
	loader loader
	set    *Set
	file   problemFile
	p      *Problem
}

func (b *builder) build() *Problem {
	f := &b.file
	b.p = &Problem{
		ID: b.set.ID, BuiltIn: b.set.BuiltIn, Title: cmp.Or(f.Title, string(b.set.ID)), Keywords: f.Keywords,
		Statement: strings.TrimSpace(f.Statement), Remarks: strings.TrimSpace(f.Remarks),
		Marks: *cmp.Or(f.Marks, new(float64(defaultMarks))), Task: cmp.Or(f.Ask, AskTable), Marking: DefaultMarking(),
		CaseLabel: cmp.Or(f.CaseLabel, "case"), Follows: f.Follows,
	}
	checkMarks(b.document, "marks", b.p.Marks)
	applyMarking(b.document, "marking", &b.p.Marking, f.Marking)
	oneOf(b, "ask", b.p.Task, AskTable, AskFormulas, AskPredictions, AskMinima, AskRegimes, AskOutcomes)

	b.readRun()
	switch {
	case f.Model != "" && (f.Objective != "" || f.Cases != nil):
		b.fault("model", "give a model or an objective, not both")
	case f.Model != "":
		b.readModel()
	case f.Objective != "" || f.Cases != nil:
		b.readObjectives()
	default:
		b.fault("objective", "give an objective to descend, or a model to fit")
	}
	if len(b.faults) == 0 {
		b.readTask()
	}
	return b.p
}

func oneOf[T ~string](b *builder, key string, value T, allowed ...T) {
	if !slices.Contains(allowed, value) {
		b.fault(key, "it must be one of "+strings.Trim(fmt.Sprintf("%q", allowed), "[]"))
	}
}

var digitSeparator = lazy.Regexp(`(\d)_(\d)`)

// number is undefined where the key is absent or wrong.
func (b *builder) number(key string, text scalar) number.Number {
	if text == "" {
		return number.Number{}
	}
	value, err := readNumber(digitSeparator().ReplaceAllString(string(text), "$1$2"))
	b.check(key, err)
	return value
}

func (b *builder) numbers(key string, texts []scalar, count int, what string) []number.Number {
	if len(texts) != count || slices.Contains(texts, "") {
		b.fault(key, fmt.Sprintf("it needs %d numbers (%s), and has %d", count, what, len(texts)))
	}
	values := make([]number.Number, len(texts))
	for i, text := range texts {
		values[i] = b.number(key, text)
	}
	return values
}

func (b *builder) expression(key, text string, vocabulary expr.Vocabulary) *expr.Expr {
	e, err := expr.Parse(text, vocabulary)
	if err != nil {
		b.check(key, err)
		return expr.Int(0)
	}
	return e
}

var validName = lazy.Regexp(`^\pL[\pL\d_]{0,29}$`)

// names checks that each is a name, and differs from the others and from those taken.
func (b *builder) names(key string, texts []string, taken ...expr.Name) []expr.Name {
	known, names := expr.Knowing(taken...), []expr.Name{}
	for _, text := range texts {
		name := expr.Name(expr.Plain(text))
		if _, clash := known[expr.Fold(string(name))]; clash || expr.IsReserved(name) {
			b.fault(key, fmt.Sprintf("the name %q is already in use (letter case does not count)", text))
		} else if !validName().MatchString(string(name)) {
			b.fault(key, fmt.Sprintf("%q is not a name: use a letter, then letters or digits", text))
		}
		known.Spell(name)
		names = append(names, name)
	}
	return names
}

func (b *builder) readRun() {
	f, d := &b.file, &b.p.Base
	var taken []expr.Name
	if f.Model != "" {
		taken = []expr.Name{descent.Y, descent.Pred, "loss", "cost"}
	}
	if d.Weights = b.names("weights", f.Weights, taken...); len(d.Weights) == 0 || len(d.Weights) > maxWeights {
		b.fault("weights", fmt.Sprintf(`name from 1 to %d weights, as in ["w0", "w1"]`, maxWeights))
	}
	d.Start = slices.Repeat([]number.Number{number.Int(0)}, len(d.Weights))
	if f.Start != nil {
		d.Start = b.numbers("start", f.Start, len(d.Weights), "one for each weight")
	}
	d.Eta, d.Beta, d.StopBelow = b.number("eta", f.Eta), b.number("momentum", f.Momentum), b.number("stop_below", f.StopBelow)
	d.Steps = f.Steps
	if runs := b.p.Task == AskTable || b.p.Task == AskPredictions || b.has("steps"); !runs {
		return
	}
	if f.Eta == "" {
		b.fault("eta", "give the learning rate, as in eta = 0.01")
	}
	if f.Steps < 1 {
		b.fault("steps", "give the number of steps, from 1 up")
	}
}

func (b *builder) readModel() {
	f, d := &b.file, &b.p.Base
	if f.Inputs == nil {
		f.Inputs = []string{"x"}
	}
	d.Inputs = b.names("inputs", f.Inputs, slices.Concat(d.Weights, []expr.Name{descent.Y, descent.Pred, "loss", "cost"})...)
	d.Model = b.function("model", f.Model, expr.Knowing(slices.Concat(d.Weights, d.Inputs)...))
	d.Update = descent.Update(f.Update)
	if f.Update == "" && !b.has("steps") && b.p.Task == AskFormulas {
		d.Update = descent.Each
	}
	oneOf(b, "update", d.Update, descent.Each, descent.Sum, descent.Mean)
	d.ErrorIsPredMinusY = !d.PerPoint()
	if f.Loss != "" {
		loss := strings.ReplaceAll(strings.ToLower(expr.Plain(f.Loss)), " ", "")
		oneOf(b, "loss", loss, "y-pred", "pred-y")
		d.ErrorIsPredMinusY = loss == "pred-y"
		d.DefinesWorking = true
	}
	b.readCosts()
	b.readData()
}

// function reads a model or objective, which must use every weight.
func (b *builder) function(key, text string, vocabulary expr.Vocabulary) *expr.Expr {
	before := len(b.faults)
	e := b.expression(key, text, vocabulary)
	for _, w := range b.p.Base.Weights {
		if !e.Uses(w) && len(b.faults) == before {
			b.fault(key, fmt.Sprintf("it does not use the weight %s", w))
		}
	}
	return e
}

func (b *builder) readCosts() {
	add := func(key string, name ConventionName, text string) {
		before := len(b.faults)
		cost := b.expression(key, text, expr.Knowing(descent.Pred, descent.Y))
		if !cost.Uses(descent.Pred) && len(b.faults) == before {
			b.fault(key, "the cost must depend on pred")
		}
		b.p.Costs = append(b.p.Costs, CostConvention{name, cost})
	}
	switch f := &b.file; {
	case (f.Cost == "") == (f.Conventions == nil):
		b.fault("cost", `give either a cost, as in "(y - pred)^2", or [[conventions]] with a cost each`)
	case f.Cost != "":
		add("cost", "", f.Cost)
	default:
		for i, convention := range f.Conventions {
			key := fmt.Sprintf("conventions.%d", i+1)
			if convention.Name == "" || slices.ContainsFunc(b.p.Costs, func(c CostConvention) bool { return c.Name == convention.Name }) {
				b.fault(key+".name", "each convention needs a name of its own")
			}
			add(key+".cost", convention.Name, convention.Cost)
		}
	}
}

func (b *builder) readObjectives() {
	f, p := &b.file, b.p
	for _, key := range []string{"inputs", "data", "data_file", "cost", "conventions", "loss", "update", "tests"} {
		if b.has(key) {
			b.fault(key, "this goes with a model, not an objective")
		}
	}
	if f.Cases == nil {
		b.addCase("objective", caseFile{Objective: f.Objective})
	}
	for i, c := range f.Cases {
		key := fmt.Sprintf("cases.%d", i+1)
		if _, err := p.CaseNamed(string(c.Name)); err == nil || c.Name == "" {
			b.fault(key+".name", "each case needs a name of its own")
		}
		if c.Objective == "" {
			c.Objective, key = f.Objective, key+".values"
		} else {
			key += ".objective"
		}
		b.addCase(key, c)
	}
	if len(p.Cases) > 0 {
		p.Base.Objective = p.Cases[0].Objective
	}
}

func (b *builder) addCase(key string, file caseFile) {
	weights := b.p.Base.Weights
	c := Case{Name: string(file.Name), Values: expr.Values{}}
	written := slices.Sorted(maps.Keys(file.Values))
	constants := b.names(key, written, weights...)
	for i, name := range constants {
		c.Values[name] = b.number(key, file.Values[written[i]])
	}
	c.Objective = b.function(key, file.Objective, expr.Knowing(slices.Concat(weights, constants)...))
	if len(constants) > 0 {
		c.Objective = c.Objective.Substitute(c.Values.Bindings()).Simplify()
	}
	var err error
	c.Bowl, err = quadratic.New(c.Objective, weights)
	if needsBowl := b.p.Task == AskMinima || b.p.Task == AskRegimes || b.file.Cover == CoverRegimes; needsBowl && len(b.faults) == 0 {
		b.check(key, err)
	}
	if b.p.Task == AskMinima && err == nil && c.Bowl.Minimiser == nil {
		b.fault(key, "the minimiser is not unique, so it cannot be asked for")
	}
	b.p.Cases = append(b.p.Cases, c)
}
