package problems

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	recipe *recipe
	file   problemFile
	p      *Problem
	// neverUpdated lists the names of the state that are at fault, so that formulas are not blamed for them too.
	neverUpdated []expr.Name
}

// build makes the variant with some values for the constants that vary.
func (b *builder) build(drawn expr.Values) *Problem {
	f := &b.file
	b.p = &Problem{
		ID: b.recipe.id, BuiltIn: b.recipe.builtIn, Keywords: f.Keywords,
		Marks: *cmp.Or(f.Marks, new(float64(defaultMarks))), Task: cmp.Or(f.Ask, AskTable), Marking: DefaultMarking(),
		CaseLabel: cmp.Or(f.CaseLabel, "case"), Follows: f.Follows,
		Vary: b.recipe.vary, Allow: f.Allow, hidesRule: f.HideRule, seed: string(f.Seed), recipe: b.recipe,
	}
	if b.readConstants(drawn); len(b.faults) > 0 {
		return b.p
	}
	b.p.Title = cmp.Or(f.Title, string(b.p.ID))
	b.p.Statement = b.p.filledIn(f.Statement)
	b.p.Remarks = b.p.filledIn(f.Remarks)
	checkMarks(b.document, "marks", b.p.Marks)
	applyMarking(b.document, "marking", &b.p.Marking, f.Marking)
	oneOf(b, "ask", b.p.Task, AskTable, AskFormulas, AskPredictions, AskMinima, AskRegimes, AskOutcomes)
	for _, flaw := range f.Allow {
		oneOf(b, "allow", flaw, allowableFlaws...)
	}
	if f.State != nil || f.Columns != nil {
		b.readIteration()
	} else {
		b.readDescent()
	}
	if len(b.faults) == 0 {
		b.readTask()
	}
	return b.p
}

func (b *builder) readDescent() {
	f := &b.file
	b.readRun()
	b.readOptimizer()
	switch {
	case f.Model != "" && (f.Objective != "" || f.Cases != nil):
		b.fault("model", "give a model or an objective, not both")
	case f.Model != "":
		b.readModel()
	case f.Objective != "" || f.Cases != nil:
		b.readObjectives()
	default:
		b.fault("objective", "give an objective to descend, a model to fit, or a rule as [state] and [[columns]]")
	}
	if b.has("hide_rule") {
		b.fault("hide_rule", "this goes with [state] and [[columns]]")
	}
}

func oneOf[T ~string](b *builder, key string, value T, allowed ...T) {
	if !slices.Contains(allowed, value) {
		b.fault(key, "it must be one of "+strings.Trim(fmt.Sprintf("%q", allowed), "[]"))
	}
}

var digitSeparator = lazy.Regexp(`(\d)_(\d)`)

func withoutSeparators(text scalar) string {
	return digitSeparator().ReplaceAllString(string(text), "$1$2")
}

// number is undefined where the key is absent or wrong.
func (b *builder) number(key string, text scalar) number.Number {
	if text == "" {
		return number.Number{}
	}
	value, err := b.p.evaluate(withoutSeparators(text))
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
	e, err := b.p.Parse(text, vocabulary)
	if err != nil {
		b.check(key, err)
		return expr.Int(0)
	}
	return e
}

// isValidName wants a letter, and then letters or digits. A pattern for any letter is slow to compile.
func isValidName(name expr.Name) bool {
	const longest = 30
	for i, r := range name {
		if !unicode.IsLetter(r) && (i == 0 || r != '_' && (r < '0' || r > '9')) {
			return false
		}
	}
	return name != "" && utf8.RuneCountInString(string(name)) <= longest
}

// names checks that each is a name, and differs from the others and from those taken.
func (b *builder) names(key string, texts []string, taken ...expr.Name) []expr.Name {
	known, names := expr.Knowing(taken...), []expr.Name{}
	for _, text := range texts {
		name := expr.Name(expr.Plain(text))
		if _, clash := known[expr.Fold(string(name))]; clash || expr.IsReserved(name) {
			b.fault(key, fmt.Sprintf("the name %q is already in use (letter case does not count)", text))
		} else if !isValidName(name) {
			b.fault(key, fmt.Sprintf("%q is not a name: use a letter, then letters or digits", text))
		}
		known.Spell(name)
		names = append(names, name)
	}
	return names
}

func (b *builder) readRun() {
	f, d := &b.file, &b.p.Base
	taken := slices.Concat(b.reservedNames(), b.p.constantNames())
	if d.Weights = b.names("weights", f.Weights, taken...); len(d.Weights) == 0 || len(d.Weights) > maxWeights {
		b.fault("weights", fmt.Sprintf(`name from 1 to %d weights, as in ["w0", "w1"]`, maxWeights))
	}
	d.Start = slices.Repeat([]number.Number{number.Int(0)}, len(d.Weights))
	if f.Start != nil {
		d.Start = b.numbers("start", f.Start, len(d.Weights), "one for each weight")
	}
	b.readEta()
	d.Beta = b.number("momentum", f.Momentum)
	d.StopBelow = b.number("stop_below", f.StopBelow)
	if runs := b.p.Task == AskTable || b.p.Task == AskPredictions || b.has("steps"); !runs {
		return
	}
	if f.Eta == "" {
		b.fault("eta", "give the learning rate, as in eta = 0.01")
	}
	b.readSteps()
}

func (b *builder) readSteps() {
	if b.p.Base.Steps = b.file.Steps; b.file.Steps < 1 {
		b.fault("steps", "give the number of steps, from 1 up")
	}
}

func (b *builder) readInputs(taken []expr.Name) {
	inputs := b.file.Inputs
	if inputs == nil {
		inputs = []string{"x"}
	}
	b.p.Base.Inputs = b.names("inputs", inputs, taken...)
}

func (b *builder) readModel() {
	f, d := &b.file, &b.p.Base
	b.readInputs(slices.Concat(d.Weights, b.reservedNames(), b.p.constantNames()))
	d.Model = b.readFunction("model", f.Model, slices.Concat(d.Weights, d.Inputs))
	d.Penalty = b.readPenalty()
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
	b.readBatch()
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
			isTaken := slices.ContainsFunc(b.p.Costs, func(c CostConvention) bool { return c.Name == convention.Name })
			if convention.Name == "" || isTaken {
				b.fault(key+".name", "each convention needs a name of its own")
			}
			add(key+".cost", convention.Name, convention.Cost)
		}
	}
}

var keysOfModel = []string{"inputs", "data", "data_file", "cost", "conventions", "loss", "update", "tests", "batch"}

func (b *builder) readObjectives() {
	f, p := &b.file, b.p
	for _, key := range keysOfModel {
		if b.has(key) {
			b.fault(key, "this goes with a model, not an objective")
		}
	}
	if f.Working != nil && f.Cases != nil {
		b.fault("working", "working cells go with one objective, not with cases")
		return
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
	c.Objective = b.readFunction(key, file.Objective, slices.Concat(weights, constants))
	if penalty := b.readPenalty(); penalty != nil {
		c.Objective = c.Objective.Add(penalty)
		if network := &b.p.Base.Network; network.Cells != nil {
			network.Output = network.Output.Add(penalty)
		}
	}
	if len(constants) > 0 {
		c.Objective = c.Objective.Substitute(c.Values.Bindings()).Simplify()
	}
	var err error
	c.Bowl, err = quadratic.New(c.Objective, weights)
	needsBowl := b.p.Task == AskMinima || b.p.Task == AskRegimes || b.file.Cover == CoverRegimes
	if needsBowl && len(b.faults) == 0 {
		b.check(key, err)
	}
	if b.p.Task == AskMinima && err == nil && c.Bowl.Minimiser == nil {
		b.fault(key, "the minimiser is not unique, so it cannot be asked for")
	}
	b.p.Cases = append(b.p.Cases, c)
}
