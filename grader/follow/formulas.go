package follow

import (
	"cmp"
	"fmt"
	"slices"

	"stepcheck/grader/report"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// wrongFormulas explains the open cells by some other formula that was filled down the table.
// So many are tried that one must fit nearly every row, or it could be chance.
func (j *judge) wrongFormulas() []explanation {
	const mostPoints, mostWeights, mostWork, followedInFull = 50, 6, 1000, 3
	t, head, wrongIn := j.Table, j.firstRows(), make([]int, len(j.Table.Columns))
	for _, i := range head.open() {
		wrongIn[j.marks[i].Column]++
	}
	least := max(2, min(3, len(j.work.Rows)-1))
	isLarge := len(t.Data) > mostPoints || len(t.Weights) > mostWeights || cmp.Or(t.Objective, t.Model).Work() > mostWork
	if slices.Max(wrongIn) < least || isLarge || !j.work.Budget.Spend(costOfDiagnosis) {
		return nil
	}
	g := guesses{Table: t}
	for at, column := range t.Columns {
		if column.Formula != nil && column.Role != reference.RoleResidual && (wrongIn[at] >= least || !j.shown[at] && j.machine.steps[at].feeds) {
			g.changeColumn(at)
			g.fitColumn(at, j.marks)
		}
	}
	g.changeFunction()
	isWeak := func(e explanation) bool {
		const explainedPerBreak, beyondChance = 5, 6
		return !e.sharp && (e.breaks > 0 || len(e.marks) < beyondChance) || len(e.marks) < least || explainedPerBreak*e.breaks > len(e.marks)
	}
	promising := slices.DeleteFunc(head.explain(g.variants), isWeak)
	slices.SortStableFunc(promising, func(a, b explanation) int { return len(b.marks) - len(a.marks) })
	var best []*variant
	inColumn := map[int]int{}
	for _, e := range promising {
		if column := j.marks[e.marks[0]].Column; inColumn[column] < followedInFull && len(best) < 3*followedInFull {
			best = append(best, e.variant)
			inColumn[column]++
		}
	}
	return slices.DeleteFunc(j.explain(best), isWeak)
}

// firstRows returns the judge of the table's beginning alone, which is cheap enough to need no budget.
func (j *judge) firstRows() *judge {
	const lastRow = 20
	head := *j
	head.work.Budget = nil
	if end := slices.IndexFunc(j.work.Rows, func(row Row) bool { return row.Index > lastRow }); end >= 0 {
		head.work.Rows = j.work.Rows[:end]
	}
	if end := slices.IndexFunc(j.marks, func(m Mark) bool { return m.Row > lastRow }); end >= 0 {
		head.marks = j.marks[:end:end]
	}
	return &head
}

// guesses gathers the tables that are one wrong formula away from the right one.
type guesses struct {
	*reference.Table
	variants []*variant
}

func (g *guesses) add(other *table, what string) {
	isConstant := func(at int) bool {
		return other.Columns[at].Formula.Names() == nil && g.Columns[at].Formula.Names() != nil
	}
	if sameMethod(g.Table, other) || slices.ContainsFunc(gradients(other), isConstant) { // equal steps take no work
		return
	}
	mistake := *MistakeNamed(WrongFormula)
	mistake.Hint = what + " " + mistake.Hint
	g.variants = append(g.variants, &variant{method: compile(other), mistake: &mistake, touches: touched(g.Table, other), needsTwoRows: true})
}

func (g *guesses) fits(label string, formula *expr.Expr) string {
	return fmt.Sprintf("Your numbers fit %s = %s.", label, report.Safe(formula.Text(g.Label), 200))
}

// neighbours leaves out formulas with no variable, which take no work to fill down.
func (g *guesses) neighbours(e *expr.Expr, others []expr.Name) []*expr.Expr {
	const most = 80
	var found []*expr.Expr
	for _, other := range e.Neighbours(others) {
		if len(found) == most {
			break
		}
		if other = other.Simplify(); len(other.Names()) > 0 && !slices.ContainsFunc(found, other.Equal) {
			found = append(found, other)
		}
	}
	return found
}

// changeFunction miscopies the model or the objective, with its derivatives or without them.
func (g *guesses) changeFunction() {
	function, label := g.Model, "Pred"
	if g.Objective != nil {
		function, label = g.Objective, g.Columns[g.Find(reference.RoleCost, 0)].Label
	}
	for _, mistaken := range g.neighbours(function, g.variables()) {
		d := g.Descent
		if d.Objective != nil {
			d.Objective = mistaken
		} else {
			d.Model = mistaken
		}
		other := reference.NewTable(d)
		theirs := func(c reference.Column) *expr.Expr { return other.Columns[other.Find(c.Role, c.Index)].Formula }
		working := changed(g.Table, g.With(reference.RolePred, reference.RoleResidual, reference.RoleCost), theirs)
		g.add(working, g.fits(label, mistaken))
		if all := changed(working, g.With(reference.RoleGradient, reference.RoleVelocity), theirs); !sameMethod(all, working) {
			g.add(all, g.fits(label, mistaken))
		}
	}
}

func (g *guesses) variables() []expr.Name {
	if g.Objective != nil {
		return g.Weights
	}
	return slices.Concat(g.Weights, g.Givens())
}

func (g *guesses) changeColumn(at int) {
	column := g.Columns[at]
	with := func(formula *expr.Expr) *table {
		return changed(g.Table, []int{at}, func(reference.Column) *expr.Expr { return formula })
	}
	switch {
	case column.Role == reference.RolePred || column.Role == reference.RoleCost: // these are the function itself
	case column.Role == reference.RoleGradient && g.Objective == nil:
		w := g.Weights[column.Index]
		partials := g.neighbours(g.Model.Derive(w), g.variables())
		for _, given := range g.Givens() {
			partials = append(partials, expr.Var(given))
		}
		for _, partial := range partials {
			g.add(with(g.Gradient(partial)), g.fits("∂Pred/∂"+string(w), partial))
		}
	case column.Role == reference.RoleWeight:
		g.changeUpdate(column)
	default:
		for _, formula := range g.neighbours(column.Formula, g.variables()) {
			g.add(with(formula), g.fits(column.Label, formula))
		}
	}
}

// changeUpdate moves a weight from another's value or by another's gradient, or every weight by the Loss.
func (g *guesses) changeUpdate(column reference.Column) {
	replace := func(columns []int, name func(reference.Column) expr.Name, by expr.Name) {
		formula := func(c reference.Column) *expr.Expr { return c.Formula.Substitute(expr.Bindings{name(c): expr.Var(by)}) }
		g.add(changed(g.Table, columns, formula), g.fits(column.Label, formula(column)))
	}
	weight := func(c reference.Column) expr.Name { return c.Name }
	gradient := func(c reference.Column) expr.Name { return reference.GradientOf(c.Name) }
	for _, other := range g.Weights {
		replace([]int{g.Named(column.Name)}, weight, other)
		replace([]int{g.Named(column.Name)}, gradient, reference.GradientOf(other))
	}
	if g.PerPoint() {
		replace(g.With(reference.RoleWeight), gradient, reference.Loss)
	}
}

// fitColumn reads a constant offset or factor off a column's first wrong cell.
func (g *guesses) fitColumn(at int, marks []Mark) {
	first := slices.IndexFunc(marks, func(m Mark) bool { return m.Column == at && m.Verdict == report.Wrong && m.IsNumber() })
	if first < 0 || g.Columns[at].Role == reference.RoleWeight {
		return
	}
	m, label := marks[first], g.Columns[at].Label
	for digits := 1; digits <= 3; digits++ {
		if offset, err := number.Parse(m.Number.Sub(m.Expected).Text(digits)); err == nil {
			shifted := func(c reference.Column) *expr.Expr { return c.Formula.Add(expr.Const(offset)) }
			g.add(changed(g.Table, []int{at}, shifted), label+" is off by the same amount in each row.")
		}
		if factor, err := number.Parse(m.Number.Div(m.Expected).Text(digits)); err == nil && !factor.IsZero() {
			g.add(changed(g.Table, []int{at}, scaledBy(factor)), label+" is off by the same factor in each row.")
			g.add(changed(g.Table, g.With(g.Columns[at].Role), scaledBy(factor)), label+" is off by the same factor in each row.")
		}
	}
}
