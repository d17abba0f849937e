package descent

import (
	"fmt"
	"strings"

	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// OptimizerName names a rule that scales each weight's step. The zero value is none.
type OptimizerName string

// The optimisers.
const (
	AdaGrad OptimizerName = "adagrad"
	RMSProp OptimizerName = "rmsprop"
	Adam    OptimizerName = "adam"
)

// EpsilonPlace says where ε is added.
type EpsilonPlace string

// The places of ε.
const (
	EpsilonOutside EpsilonPlace = "epsilon-outside" // √s + ε
	EpsilonInside  EpsilonPlace = "epsilon-inside"  // √(s + ε)
)

// Optimizer is an optimiser with its constants, any of which may be left to its default.
type Optimizer struct {
	Name      OptimizerName
	Epsilon   EpsilonPlace
	Constants expr.Values
}

// The quantities of the optimisers.
const (
	Means            reference.Quantity = "the averages of the derivatives"
	Squares          reference.Quantity = "the sums of squares"
	CorrectedMeans   reference.Quantity = "the corrected averages"
	CorrectedSquares reference.Quantity = "the corrected sums of squares"
)

// sum is a column that an optimiser keeps for each weight. Its formula reads the weight's gradient as g.
type sum struct {
	name     expr.Name
	quantity reference.Quantity
	formula  string
	also     string
	// corrects names the sum whose bias it removes, if any.
	corrects expr.Name
}

// rule is an optimiser as data. A weight moves by η·along/√over.
type rule struct {
	title       string
	constants   []expr.Name
	sums        []sum
	along, over expr.Name
}

const (
	ownGradient expr.Name = "g"
	epsilon     expr.Name = "epsilon"
	squareWords           = "s v r cache sum acc sq"
)

var rules = map[OptimizerName]rule{
	AdaGrad: {
		title: "AdaGrad", constants: []expr.Name{epsilon}, along: ownGradient, over: "s",
		sums: []sum{{name: "s", quantity: Squares, formula: "s + g^2", also: squareWords}},
	},
	RMSProp: {
		title: "RMSProp", constants: []expr.Name{"rho", epsilon}, along: ownGradient, over: "s",
		sums: []sum{{name: "s", quantity: Squares, formula: "rho*s + (1 - rho)*g^2", also: squareWords}},
	},
	Adam: {
		title: "Adam", constants: []expr.Name{"beta1", "beta2", epsilon}, along: "mhat", over: "vhat",
		sums: []sum{
			{name: "m", quantity: Means, formula: "beta1*m + (1 - beta1)*g", also: "m"},
			{name: "v", quantity: Squares, formula: "beta2*v + (1 - beta2)*g^2", also: squareWords},
			{name: "mhat", quantity: CorrectedMeans, formula: "m/(1 - beta1^step)", also: "mhat hatm", corrects: "m"},
			{name: "vhat", quantity: CorrectedSquares, formula: "v/(1 - beta2^step)", also: "vhat hatv", corrects: "v"},
		},
	},
}

// optimizerConstants has each constant's label and usual value.
var optimizerConstants = map[expr.Name]reference.Parameter{
	epsilon: {Label: "ε", Value: number.Fraction(1, 100_000_000)},
	"rho":   {Label: "ρ", Value: number.Fraction(9, 10), Mistake: "wrong-rho"},
	"beta1": {Label: "β1", Value: number.Fraction(9, 10), Mistake: "wrong-beta1"},
	"beta2": {Label: "β2", Value: number.Fraction(999, 1000), Mistake: "wrong-beta2"},
}

// Title is the optimiser's name in a sentence.
func (o Optimizer) Title() string { return rules[o.Name].title }

// Parameters returns the constants that the optimiser uses.
func (o Optimizer) Parameters() []reference.Parameter {
	var parameters []reference.Parameter
	for _, name := range rules[o.Name].constants {
		p := optimizerConstants[name]
		p.Name = "@" + name
		if value, isGiven := o.Constants[name]; isGiven {
			p.Value = value
		}
		parameters = append(parameters, p)
	}
	return parameters
}

// Rule writes out how one weight w moves, given its derivative g.
func (o Optimizer) Rule() string {
	labels := map[expr.Name]string{Eta: "η", reference.Step: "step"}
	for _, p := range o.Parameters() {
		labels[p.Name] = p.Label
	}
	const w = "w"
	labels[w] = w
	labels[GradientOf(w)] = string(ownGradient)
	for _, s := range rules[o.Name].sums {
		labels[sumOf(s.name, w)] = string(s.name)
	}
	show := func(name expr.Name) string { return labels[name] }
	var parts []string
	for _, s := range rules[o.Name].sums {
		parts = append(parts, fmt.Sprintf("%s ← %s", s.name, o.formula(s, w).Text(show)))
	}
	return strings.Join(append(parts, "w ← "+o.weight(w).Text(show)), "; ")
}

func sumOf(name, weight expr.Name) expr.Name {
	if name == ownGradient {
		return GradientOf(weight)
	}
	return "@" + name + "_" + weight
}

// formula returns a sum's formula for one weight.
func (o Optimizer) formula(s sum, weight expr.Name) *expr.Expr {
	vocabulary := expr.Vocabulary{"step": reference.Step, string(ownGradient): GradientOf(weight)}
	for _, other := range rules[o.Name].sums {
		vocabulary[string(other.name)] = sumOf(other.name, weight)
	}
	for _, name := range rules[o.Name].constants {
		vocabulary[string(name)] = "@" + name
	}
	formula, err := expr.Parse(s.formula, vocabulary)
	if err != nil {
		panic(err) // the rules are fixed
	}
	return formula
}

// root is what a weight's step is divided by.
func (o Optimizer) root(weight expr.Name) *expr.Expr {
	squares, margin := expr.Var(sumOf(rules[o.Name].over, weight)), expr.Var("@"+epsilon)
	if o.Epsilon == EpsilonInside {
		return expr.Call(number.Sqrt, squares.Add(margin))
	}
	return expr.Call(number.Sqrt, squares).Add(margin)
}

func (o Optimizer) weight(w expr.Name) *expr.Expr {
	return expr.Var(w).Sub(expr.Var(Eta).Mul(expr.Var(sumOf(rules[o.Name].along, w))).Div(o.root(w)))
}

func (b builder) sumColumns() []reference.Column {
	var columns []reference.Column
	for _, s := range rules[b.Optimizer.Name].sums {
		for k, w := range b.Weights {
			columns = append(columns, reference.Column{
				Name: sumOf(s.name, w), Kind: reference.Memory, Quantity: s.quantity, Index: k, Start: number.Int(0),
				Formula: b.Optimizer.formula(s, w),
				Label:   b.labelFor(string(s.name), w), Also: strings.Fields(s.also), Belongs: w, Defined: true,
			})
		}
	}
	return columns
}

func (b builder) optimizerMistakes() []*reference.Mistake {
	if b.Optimizer.Name == "" {
		return nil
	}
	known := []*reference.Mistake{
		{ID: "no-bias-correction", Charge: reference.Method, Rewrite: b.skipCorrection,
			Title: "No bias correction",
			Hint: "The averages were used as they stand. They start at 0, so divide each by 1 − β to the power " +
				"of the step's number before you use it."},
		{ID: "correction-stuck", Charge: reference.Method, Rewrite: correctAsAtFirst,
			Title: "The bias correction never changes",
			Hint:  "Every step is corrected as the first one is. The power of β is the step's number."},
		{ID: "no-square-root", Charge: reference.Method, Rewrite: b.skipRoot,
			Title: "The square root is missing",
			Hint:  "The step was divided by the squares themselves. Take their square root first."},
		{ID: "sum-forgotten", Charge: reference.Method, Rewrite: forgetSums,
			Title: "The sum starts again",
			Hint:  "Only this step's derivative was used. Each step also keeps what the step before had built up."},
	}
	usual := []number.Number{number.Fraction(9, 10), number.Fraction(99, 100), number.Fraction(999, 1000)}
	for _, p := range b.Optimizer.Parameters() {
		if p.Mistake != "" {
			known = append(known, reference.OtherValue(p, usual...))
		}
	}
	return known
}

func (b builder) skipCorrection(r *recurrence) []*recurrence {
	raw := expr.Bindings{}
	for _, s := range rules[b.Optimizer.Name].sums {
		for _, w := range b.Weights {
			if s.corrects != "" {
				raw[sumOf(s.name, w)] = expr.Var(sumOf(s.corrects, w))
			}
		}
	}
	uncorrected := func(c reference.Column) *expr.Expr { return raw[c.Name] }
	return []*recurrence{
		r.Changed(r.Of(CorrectedMeans, CorrectedSquares), uncorrected),
		r.Changed(r.Of(Weights), reference.Using(raw)),
		r.Changed(r.Of(CorrectedMeans), uncorrected),
		r.Changed(r.Of(CorrectedSquares), uncorrected),
	}
}

func correctAsAtFirst(r *recurrence) []*recurrence {
	first := reference.Using(expr.Bindings{reference.Step: expr.Int(1)})
	return []*recurrence{r.Changed(r.Of(CorrectedMeans, CorrectedSquares), first)}
}

func (b builder) skipRoot(r *recurrence) []*recurrence {
	return []*recurrence{r.Changed(r.Of(Weights), func(c reference.Column) *expr.Expr {
		squares := expr.Var(sumOf(rules[b.Optimizer.Name].over, c.Name))
		return c.Formula.Replace(b.Optimizer.root(c.Name), squares.Add(expr.Var("@"+epsilon)))
	})}
}

func forgetSums(r *recurrence) []*recurrence {
	afresh := func(c reference.Column) *expr.Expr {
		return c.Formula.Substitute(expr.Bindings{c.Name: expr.Int(0)}).Simplify()
	}
	return []*recurrence{r.Changed(r.Of(Squares), afresh), r.Changed(r.Of(Means, Squares), afresh)}
}
