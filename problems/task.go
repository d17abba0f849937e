package problems

import (
	"cmp"
	"fmt"
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
)

// keysOfTasks lists the keys that only some tasks take.
var keysOfTasks = []struct {
	key   string
	tasks []Task
}{
	{"choose", []Task{AskTable, AskPredictions}},
	{"assume", []Task{AskTable, AskPredictions}},
	{"cover", []Task{AskTable}},
	{"require", []Task{AskTable}},
	{"least_minima", []Task{AskTable}},
	{"runs", []Task{AskTable, AskOutcomes}},
	{"tests", []Task{AskPredictions, AskOutcomes}},
	{"follows", []Task{AskPredictions}},
	{"converged_within", []Task{AskOutcomes}},
	{"slow_beyond", []Task{AskOutcomes}},
	{"questions", []Task{AskFormulas}},
	{"stop_below", []Task{AskFormulas}},
	{"momentum", []Task{AskTable, AskPredictions}},
	{"optimizer", []Task{AskTable, AskPredictions}},
	{"batch", []Task{AskTable, AskPredictions}},
	{"mistakes", []Task{AskTable}},
}

// readTask reads what is asked, once the model or objective is known to be sound.
func (b *builder) readTask() {
	f, p := &b.file, b.p
	for _, own := range keysOfTasks {
		if b.has(own.key) && !slices.Contains(own.tasks, p.Task) {
			b.fault(own.key, fmt.Sprintf("this goes with ask = %q", own.tasks[0]))
		}
	}
	if f.Convention != "" {
		b.check("convention", p.pin(f.Convention))
	}
	b.readChoices()
	switch p.Task {
	case AskTable:
		b.readTableRules()
	case AskFormulas:
		b.readQuestions()
	case AskPredictions, AskOutcomes:
		b.readStudy()
	case AskMinima, AskRegimes:
		if p.Base.Objective == nil {
			b.fault("ask", fmt.Sprintf("%s are asked of an objective, not a model", p.Task))
		}
	}
	if len(b.faults) == 0 && p.Base.Steps > 0 {
		for _, run := range p.Examples() {
			b.check("steps", p.Table(run).CheckSize())
		}
	}
	hasOwnColumns := p.Iteration != nil || p.Base.Network.Cells != nil || p.Base.Schedule != nil
	if len(b.faults) == 0 && p.Base.Steps > 0 && hasOwnColumns {
		b.checkValues(p.Table(Choices{}), b.authoredKeys())
	}
	if len(b.faults) == 0 && p.Task == AskTable {
		b.readRequirements()
		b.readMistakes()
	}
}

func (b *builder) readChoices() {
	f, p := &b.file, b.p
	p.Choose, p.Assume = f.Choose, f.Assume
	if p.HasCases() && p.Task == AskTable && !p.Leaves(ChooseCase) {
		p.Choose = append(p.Choose, ChooseCase)
	}
	open := slices.DeleteFunc(slices.Clone(AllChoices), func(c Choice) bool { return !p.Defaults().Has(c) })
	for _, choice := range p.Choose {
		oneOf(b, "choose", choice, open...)
	}
	for _, choice := range p.Assume {
		oneOf(b, "assume", choice, p.Choose...)
	}
	for i, file := range f.Runs {
		key := fmt.Sprintf("runs.%d", i+1)
		run := Choices{Eta: b.number(key+".eta", file.Eta), Steps: file.Steps}
		if file.Case != "" {
			b.check(key+".case", p.Read(&run, ChooseCase, string(file.Case)))
		}
		if file.Start != nil {
			run.Start = b.numbers(key+".start", file.Start, len(p.Base.Weights), "one for each weight")
		}
		if file.Steps < 0 || p.Task == AskOutcomes && (file.Eta == "" || file.Steps == 0) {
			b.fault(key, "a run needs an eta, and steps from 1 up")
		}
		p.Runs = append(p.Runs, run)
	}
}

func (b *builder) readTableRules() {
	f, p := &b.file, b.p
	p.Cover, p.LeastMinima = f.Cover, f.LeastMinima
	if p.Cover != "" {
		oneOf(b, "cover", p.Cover, CoverRegimes, CoverCases, CoverMomentum)
	}
	switch {
	case p.Cover == CoverMomentum && !p.Base.Beta.IsDefined():
		b.fault("cover", "comparing with momentum needs the key momentum")
	case p.Cover == CoverRegimes && (!p.Leaves(ChooseEta) || p.Base.Objective == nil || p.Base.Beta.IsDefined()):
		b.fault("cover", `a run in each regime needs an objective, no momentum, and "eta" in choose`)
	case p.Cover == CoverRegimes && !p.Base.IsPlain():
		b.fault("cover", "the regimes are those of plain descent at a fixed rate")
	case p.Cover == CoverCases && !p.HasCases():
		b.fault("cover", "a run on each case needs [[cases]]")
	case p.LeastMinima > 0 && (!p.Leaves(ChooseObjective) || len(p.Base.Weights) > 1):
		b.fault("least_minima", `this needs one weight, and "function" in choose`)
	}
}

func (b *builder) readStudy() {
	f, p := &b.file, b.p
	if p.Tests == nil {
		b.fault("tests", "give a model, and the inputs to predict at, as in tests = [[4]]")
		return
	}
	if p.Task != AskOutcomes {
		return
	}
	p.Near = b.number("converged_within", cmp.Or(f.Converged, "0.001"))
	p.Far = b.number("slow_beyond", cmp.Or(f.Slow, "0.01"))
	switch _, err := p.Study(); {
	case err != nil || p.Base.PerPoint():
		b.fault("ask", "outcomes need a model that is linear in its weights, a squared cost, "+
			`and update = "sum" or "mean"`)
	case len(p.Runs) == 0:
		b.fault("runs", "list the runs of the study, each with an eta and steps")
	case p.Far.Cmp(p.Near) < 0:
		b.fault("slow_beyond", "it cannot be less than converged_within")
	}
}

func (b *builder) readQuestions() {
	if len(b.file.Questions) == 0 {
		b.fault("questions", "list the questions, each under [[questions]]")
	}
	table := b.p.Table(Choices{})
	for i, file := range b.file.Questions {
		key := fmt.Sprintf("questions.%d", i+1)
		if file.Name == "" || slices.ContainsFunc(b.p.Questions, func(q Question) bool { return q.Name == file.Name }) {
			b.fault(key+".name", "each question needs a name of its own")
		}
		b.p.Questions = append(b.p.Questions, b.readQuestion(key, file, table))
	}
	if len(b.p.Questions) > 0 && !slices.ContainsFunc(b.p.Questions, func(q Question) bool { return !q.Optional }) {
		b.fault("questions", "at least one question must not be optional")
	}
}

func (b *builder) readQuestion(key string, file questionFile, table *reference.Recurrence) Question {
	q := Question{Name: file.Name, Also: file.Also, Prompt: file.Prompt, Optional: file.Optional}
	vocabulary := b.p.Vocabulary()
	name := func(key, text string) expr.Name {
		known, ok := vocabulary[expr.Fold(expr.Plain(text))]
		if !ok {
			b.fault(key, fmt.Sprintf("%q is not a name in this problem", text))
		}
		return known
	}
	kinds := 0
	if file.Step != "" {
		kinds++
		q.Step = name(key+".step", file.Step)
		if at := table.Named(q.Step); at >= 0 && table.Columns[at].Kind == reference.State {
			q.Assigns = q.Step
		} else if q.Step != "" && q.Step != descent.Cost && (at < 0 || table.Columns[at].Formula == nil) {
			b.fault(key+".step", "a step is Pred, Loss, Cost, a derivative such as Dw0, or a weight")
		}
	}
	if file.Answer != "" {
		kinds++
		q.Answer = b.expression(key+".answer", string(file.Answer), vocabulary)
	}
	if file.Assigns != "" {
		q.Assigns = name(key+".assigns", file.Assigns)
	}
	if len(file.Names) > 0 {
		kinds++
		for _, text := range file.Names {
			q.Names = append(q.Names, name(key+".names", text))
		}
	}
	if file.Condition != "" {
		kinds++
		var err error
		q.Condition, err = b.p.ParseCondition(file.Condition)
		b.check(key+".condition", err)
	}
	if kinds != 1 {
		b.fault(key, "give exactly one of step, answer, names and condition")
	}
	return q
}
