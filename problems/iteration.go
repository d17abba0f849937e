package problems

import (
	"fmt"
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/iteration"
	"stepcheck/reference/number"
)

// keysOfDescent are those that a rule of the author's own has no use for.
var keysOfDescent = []string{
	"weights", "start", "eta", "momentum", "objective", "model", "cost", "conventions", "loss", "update", "cases",
	"batch", "penalty", "working", "optimizer", "cover", "least_minima", "runs",
}

// readIteration reads [state] and [[columns]].
func (b *builder) readIteration() {
	f, base := &b.file, &b.p.Base
	for _, key := range keysOfDescent {
		if b.has(key) {
			b.fault(key, "this goes with a model or an objective; with [state], put numbers under [constants]")
		}
	}
	if b.p.Task != AskTable {
		b.fault("ask", `with [state], what is asked is a "table"`)
	}
	b.readSteps()
	it := &iteration.Iteration{Constants: b.p.parameters()}
	if f.Inputs != nil || f.Data != nil || f.DataFile != "" {
		b.readInputs(b.p.constantNames())
		hasOwnY := slices.ContainsFunc(base.Inputs, func(name expr.Name) bool { return expr.Fold(string(name)) == "y" })
		base.InputsAlone = hasOwnY || len(f.Data) > 0 && len(f.Data[0]) == len(base.Inputs)
		base.Update = descent.Each
		b.readData()
		it.Givens = base.Givens()
		it.Data = base.Data
	}
	it.Columns = b.nameCells("columns", f.Columns, slices.Concat(b.p.constantNames(), it.Givens))
	b.readState(it)
	b.p.Iteration = it
	if len(it.Columns) == 0 {
		b.fault("columns", "list what a step works out, each under [[columns]] with a name and a formula")
	}
	for i, cell := range it.Columns {
		it.Columns[i].Formula = b.columnFormula(entry("columns", i)+".formula", f.Columns[i].Formula, cell.Name)
	}
}

// readState puts the state in the order of its updates.
func (b *builder) readState(it *iteration.Iteration) {
	if count := len(b.file.State); count == 0 || count > maxWeights {
		const wanted = "under [state], give from 1 to %d names with their starts, as in x = 1.5"
		b.fault("state", fmt.Sprintf(wanted, maxWeights))
	}
	columns := expr.Knowing(namesOf(it.Columns)...)
	starts := map[expr.Name]number.Number{}
	var taken []expr.Name
	for _, written := range inFileOrder(b.document, "state", b.file.State) {
		key := "state." + written
		name := b.names(key, []string{written}, taken...)[0]
		taken = append(taken, name)
		if update, isUpdated := columns[expr.Fold(string(name))]; isUpdated {
			starts[update] = b.numbers(key, []scalar{b.file.State[written]}, 1, "its start")[0]
		} else {
			b.fault(key, string(name)+" is never updated; add a column of that name, or put it under [constants]")
			b.neverUpdated = append(b.neverUpdated, name)
		}
	}
	for _, cell := range it.Columns {
		if start, isState := starts[cell.Name]; isState {
			it.State = append(it.State, cell.Name)
			it.Start = append(it.Start, start)
		}
	}
	b.p.Base.Weights = it.State
	b.p.Base.Start = it.Start
}

// columnFormula reads a formula for one column of the iteration, in which constants keep their names.
func (b *builder) columnFormula(key, text string, column expr.Name) *expr.Expr {
	it := b.p.Iteration
	columns := namesOf(it.Columns)
	known := slices.Concat(columns, it.Givens, b.p.constantNames(), b.neverUpdated)
	formula, err := expr.Parse(text, expr.Knowing(known...).AllowOld().Spell(reference.Step, "step"))
	if text == "" {
		err = fmt.Errorf("give %s a formula", column)
	}
	if err != nil {
		b.check(key, err)
		return expr.Int(0)
	}
	isState := func(name expr.Name) bool { return slices.Contains(it.State, name) }
	for _, name := range append(known, reference.Step) {
		if formula.Uses(expr.Old(name)) && !isState(name) {
			b.fault(key, "old takes a name from [state]")
		}
	}
	b.checkOrder(key, formula, slices.DeleteFunc(columns[slices.Index(columns, column):], isState), asWritten)
	return formula
}

// authoredKeys says where the formula of each column that the author wrote is.
func (b *builder) authoredKeys() map[expr.Name]string {
	keys := map[expr.Name]string{descent.Rate: "eta"}
	table, cells := "working", b.p.Base.Network.Cells
	if b.p.Iteration != nil {
		table = "columns"
		cells = b.p.Iteration.Columns
	}
	for i, cell := range cells {
		keys[cell.Name] = entry(table, i) + ".formula"
	}
	return keys
}
