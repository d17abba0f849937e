package problems

import (
	"fmt"
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// largestFunction bounds a model or objective once its working cells are written out in it.
const largestFunction = 20_000

// readEta reads a learning rate, which may be a function of the step.
func (b *builder) readEta() {
	d := &b.p.Base
	vocabulary := expr.Vocabulary{}
	if _, isConstant := b.p.constant("step"); !isConstant {
		vocabulary.Spell(reference.Step, "step")
	}
	rate, err := b.p.Parse(string(b.file.Eta), vocabulary)
	if err != nil || !rate.Uses(reference.Step) {
		d.Eta = b.number("eta", b.file.Eta)
		return
	}
	switch first := rate.Eval(expr.Values{reference.Step: number.Int(1)}); {
	case b.p.Task != AskTable && b.p.Task != AskPredictions:
		b.fault("eta", `a rate that changes with the step goes with ask = "table"`)
	case !first.IsFinite() || rate.Coefficient().Sign() == 0:
		b.fault("eta", "it has no value in the first update, where step is 1")
	default:
		*d = d.WithSchedule(rate)
	}
}

// readFunction reads a model or objective in some names, through any working cells. It must use every weight.
func (b *builder) readFunction(key, text string, names []expr.Name) *expr.Expr {
	before := len(b.faults)
	network := descent.Network{Cells: b.readWorking(names)}
	network.Output = b.expression(key, text, expr.Knowing(slices.Concat(names, namesOf(network.Cells))...))
	function := network.Expand(network.Output)
	if function.IsLarger(largestFunction) {
		b.fault("working", fmt.Sprintf("written out in full, the %s may have up to %d parts", key, largestFunction))
		return expr.Int(0)
	}
	for i, cell := range network.Cells {
		isRead := func(c reference.Cell) bool { return c.Formula.Uses(cell.Name) }
		if len(b.faults) == before && !network.Output.Uses(cell.Name) && !slices.ContainsFunc(network.Cells, isRead) {
			b.fault(entry("working", i)+".name", fmt.Sprintf("nothing uses %s", cell.Name))
		}
	}
	for _, w := range b.p.Base.Weights {
		switch {
		case len(b.faults) > before:
		case !function.Uses(w):
			b.fault(key, fmt.Sprintf("it does not use the weight %s", w))
		case function.HasBranches() && function.Derive(w).Equal(expr.Int(0)):
			b.fault(key, fmt.Sprintf("its derivative by %s is 0 everywhere, so descent would never move %[1]s. "+
				"Write a rule such as the perceptron's with [state] and [[columns]]", w))
		}
	}
	if len(network.Cells) > 0 {
		b.p.Base.Network = network
	}
	return function
}

func (b *builder) readWorking(names []expr.Name) []reference.Cell {
	taken := slices.Concat(names, b.p.constantNames(), b.reservedNames())
	cells := b.nameCells("working", b.file.Working, taken)
	vocabulary := expr.Knowing(slices.Concat(names, namesOf(cells))...)
	for i := range cells {
		key := entry("working", i) + ".formula"
		cells[i].Formula = b.expression(key, b.file.Working[i].Formula, vocabulary)
		b.checkOrder(key, cells[i].Formula, namesOf(cells[i:]), asWritten)
	}
	return cells
}

// reservedNames are those that a model's table has columns for.
func (b *builder) reservedNames() []expr.Name {
	if b.file.Model == "" {
		return nil
	}
	return []expr.Name{descent.Y, descent.Pred, "loss", "cost"}
}

// readPenalty returns nil where there is none.
func (b *builder) readPenalty() *expr.Expr {
	if !b.has("penalty") {
		return nil
	}
	return b.expression("penalty", b.file.Penalty, expr.Knowing(b.p.Base.Weights...))
}

func (b *builder) readBatch() {
	d := &b.p.Base
	d.Batch = b.file.Batch
	switch {
	case !b.has("batch"):
	case d.Update == descent.Each:
		b.fault("batch", `this goes with update = "sum" or "mean"`)
	case d.Batch < 1:
		b.fault("batch", "give the number of points in each update, from 1 up")
	}
}

func (b *builder) readOptimizer() {
	if !b.has("optimizer") {
		return
	}
	o := descent.Optimizer{Name: b.file.Optimizer, Constants: expr.Values{}}
	oneOf(b, "optimizer", o.Name, descent.AdaGrad, descent.RMSProp, descent.Adam)
	if b.has("momentum") {
		b.fault("momentum", "give momentum or an optimizer, not both; Adam's own is the constant beta1")
	}
	for _, p := range o.Parameters() {
		name := p.ID()
		value, isGiven := b.p.constant(name)
		if !isGiven {
			continue
		}
		o.Constants[expr.Name(name)] = value
		if value.Sign() < 0 || value.Cmp(number.Int(1)) >= 0 {
			b.fault("constants."+name, "it must be at least 0, and less than 1")
		}
	}
	b.p.Base.Optimizer = o
}
