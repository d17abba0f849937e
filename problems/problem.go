// Package problems reads problem and set files, and embeds those of the course.
package problems

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/iteration"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

// ID names a problem, a set, or an item that a person marks.
type ID string

// Task is what a problem asks for.
type Task string

// The tasks.
const (
	AskTable       Task = "table"
	AskFormulas    Task = "formulas"
	AskPredictions Task = "predictions"
	AskMinima      Task = "minima"
	AskRegimes     Task = "regimes"
	AskOutcomes    Task = "outcomes"
)

// Cover says which runs make up a whole answer.
type Cover string

// The kinds of cover. Without one, a single run is the answer.
const (
	CoverRegimes  Cover = "regimes"  // one run in each regime
	CoverCases    Cover = "cases"    // one run on each case
	CoverMomentum Cover = "momentum" // plain descent beside momentum
)

// Problem is one exercise, validated and ready to solve.
type Problem struct {
	ID        ID
	BuiltIn   bool
	Title     string
	Statement string
	Remarks   string   // for markers; shown in keys only
	Keywords  []string // words in a title or sheet name that point to this problem
	Marks     float64
	Task      Task
	Marking   Marking

	// Base is the run under the first convention, with the file's values for the student's choices.
	// For an Iteration it has no model or objective: only the state's names and start, the length and the data.
	Base descent.Descent
	// Iteration is the author's own rule. It is nil for a descent.
	Iteration *iteration.Iteration
	Constants expr.Values
	Mistakes  []*reference.Mistake // the author's own
	Required  Requirements
	Costs     []CostConvention
	Pinned    ConventionName
	Cases     []Case
	CaseLabel string

	Choose   []Choice // left to the student
	Assume   []Choice // of those, the ones that have Base's value when they are not stated
	Settings Choices  // made by --set, over the student's and the file's
	Runs     []Choices

	Cover       Cover
	LeastMinima int

	Tests     []reference.Point
	Follows   ID // the table that predictions follow through from
	Near, Far number.Number
	Questions []Question

	// Vary lists the constants that differ between students, and Student says whose values these are.
	// With no student, they are an example.
	Vary    []Varying
	Student StudentID
	Allow   []Flaw

	hidesRule bool
	seed      string
	recipe    *recipe
}

// Ref is how a command would name the problem.
func (p *Problem) Ref() string { return ref(p.ID, p.BuiltIn) }

func ref(id ID, builtIn bool) string {
	if builtIn {
		return string(id)
	}
	return string(id) + Extension
}

// Case is one of several functions that a problem asks the same thing about.
type Case struct {
	Name      string
	Objective *expr.Expr
	Values    expr.Values
	Bowl      *quadratic.Quadratic // nil unless it is a quadratic with a minimum
}

// CaseTitle returns, for example, "case 3".
func (p *Problem) CaseTitle(c *Case) string {
	if c.Name == "" {
		return "the function"
	}
	return p.CaseLabel + " " + c.Name
}

// ConventionName names a cost, a form of momentum or a place for ε, or two of those joined by "+".
type ConventionName string

// CostConvention is one accepted cost of a point.
type CostConvention struct {
	Name ConventionName
	Cost *expr.Expr
}

// Convention is one accepted way of working a problem. Those that differ only
// in what a working column shows share a name.
type Convention struct {
	Name     ConventionName
	Cost     *expr.Expr
	Momentum descent.Momentum
	Epsilon  descent.EpsilonPlace
}

// Apply returns d as worked under c.
func (c Convention) Apply(d descent.Descent) descent.Descent {
	d.Cost = c.Cost
	d.Optimizer.Epsilon = c.Epsilon
	if d.Beta.IsDefined() {
		d.Momentum = c.Momentum
	}
	return d
}

// AllConventions lists the conventions, pinned or not, with the default first.
func (p *Problem) AllConventions() []Convention {
	costs := p.Costs
	if len(costs) == 0 {
		costs = []CostConvention{{}}
	}
	var all []Convention
	for _, form := range p.forms() {
		for _, cost := range costs {
			c := form
			c.Name = ConventionName(strings.Trim(string(cost.Name+"+"+form.Name), "+"))
			c.Cost = cost.Cost
			all = append(all, c)
		}
	}
	return all
}

// forms lists the accepted ways of writing the update.
func (p *Problem) forms() []Convention {
	var forms []Convention
	switch {
	case p.Base.Beta.IsDefined():
		for _, momentum := range descent.MomentumForms() {
			forms = append(forms, Convention{Name: ConventionName(momentum.Form), Momentum: momentum})
		}
	case p.Base.Optimizer.Name != "":
		for _, place := range []descent.EpsilonPlace{descent.EpsilonOutside, descent.EpsilonInside} {
			forms = append(forms, Convention{Name: ConventionName(place), Epsilon: place})
		}
	default:
		forms = []Convention{{}}
	}
	return forms
}

// Conventions lists the conventions that are accepted, with the default first.
func (p *Problem) Conventions() []Convention {
	isRuledOut := func(c Convention) bool { return p.Pinned != "" && !c.Name.includes(p.Pinned) }
	return slices.DeleteFunc(p.AllConventions(), isRuledOut)
}

func (n ConventionName) includes(part ConventionName) bool {
	return n == part || slices.Contains(strings.Split(string(n), "+"), string(part))
}

// ConventionNames lists each convention's name once.
func (p *Problem) ConventionNames() []string {
	var names []string
	for _, c := range p.AllConventions() {
		if c.Name != "" && !slices.Contains(names, string(c.Name)) {
			names = append(names, string(c.Name))
		}
	}
	return names
}

func (p *Problem) pin(name ConventionName) error {
	switch known := p.ConventionNames(); {
	case len(known) == 0:
		return fmt.Errorf("%s has no conventions to choose from", p.ID)
	case !slices.ContainsFunc(p.AllConventions(), func(c Convention) bool { return c.Name.includes(name) }):
		return fmt.Errorf("%s has no convention %q; choose from %s", p.ID, name, strings.Join(known, ", "))
	}
	p.Pinned = name
	return nil
}

// Study returns the learning-rate study of a problem that asks for outcomes.
func (p *Problem) Study() (*descent.Study, error) {
	d := p.Descent(Choices{}, p.Conventions()[0])
	bowl, err := quadratic.New(d.Total(), d.Weights)
	return &descent.Study{Descent: d, Bowl: bowl, Tests: p.Tests, Near: p.Near, Far: p.Far}, err
}

// AsTable returns the problem of writing out the run that p predicts from.
func (p *Problem) AsTable() *Problem {
	table := *p
	table.ID, table.Task, table.Follows, table.Keywords = p.Follows, AskTable, "", nil
	return &table
}
