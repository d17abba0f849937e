package problems

import (
	"fmt"
	"strings"

	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
)

func (p *Problem) startTitle() string {
	if p.Iteration != nil {
		return "Start"
	}
	return "Starting weights"
}

func describeCells(cells []reference.Cell) string {
	parts := make([]string, len(cells))
	for i, cell := range cells {
		parts[i] = fmt.Sprintf("%s = %s", cell.Name, cell.Formula)
	}
	return strings.Join(parts, "; ")
}

func describeParameters(parameters []reference.Parameter) string {
	parts := make([]string, len(parameters))
	for i, p := range parameters {
		parts[i] = p.Label + " = " + p.Value.Exact()
	}
	return strings.Join(parts, ", ")
}

func describeRate(d descent.Descent) string {
	if d.Schedule == nil {
		return d.Eta.Exact()
	}
	return d.RateFormula().Text(func(expr.Name) string { return "step" }) + ", where step counts the updates from 1"
}

func (p *Problem) optimizerGiven(o descent.Optimizer) Given {
	text := fmt.Sprintf("for each weight w with derivative g: %s. Here %s, and each sum starts at 0",
		o.Rule(), describeParameters(o.Parameters()))
	if p.Pinned == "" {
		text += ". ε may go inside the root instead"
	}
	return Given{o.Title(), text}
}

func (p *Problem) iterationGivens(d descent.Descent) []Given {
	var givens []Given
	table := p.Table(Choices{})
	if !p.hidesRule {
		givens = append(givens, Given{"Each step, in this order", describeRule(table)})
	}
	if table.Parameters != nil {
		givens = append(givens, Given{"Constants", describeParameters(table.Parameters)})
	}
	if d.Data != nil {
		givens = append(givens, Given{"Points", "(" + joinNames(d.Givens()) + ") = " + describePoints(d.Data)})
	}
	return append(givens, p.runGivens(d)...)
}

func describeRule(table *reference.Recurrence) string {
	var parts []string
	for _, at := range table.OfKind(reference.Working, reference.State) {
		c, sign := table.Columns[at], " = "
		if c.Kind == reference.State {
			sign = " ← "
		}
		parts = append(parts, table.Label(c.Name)+sign+c.Formula.Text(table.Label))
	}
	return strings.Join(parts, "; ")
}

// tableRules says which rows and columns a table has.
func (p *Problem) tableRules() []string {
	table := p.Table(Choices{})
	rows := p.describeRows(table)
	if table.EveryRow {
		rows += " Show every row."
	} else if p.Leaves(ChooseSteps) && table.Points == nil {
		rows += " A long run may show only some rows."
	}
	var required []string
	if p.Iteration == nil {
		required = []string{"the weights"}
	}
	hasOthers := false
	for _, at := range table.Shown() {
		switch c := table.Columns[at]; {
		case !c.Required:
			hasOthers = hasOthers || c.Kind != reference.Given
		case c.Kind != reference.State || p.Iteration != nil:
			required = append(required, c.Label)
		}
	}
	columns := "These are required: " + strings.Join(required, ", ") + "."
	if p.Iteration == nil && len(required) == 1 {
		columns = "The weights are required."
	}
	if hasOthers {
		columns += " The other columns are marked if you show them."
	}
	return []string{rows, columns}
}

func (p *Problem) describeRows(table *reference.Recurrence) string {
	switch {
	case table.StateFirst:
		return "One row for each step t, from the start at t = 0."
	case table.Points == nil:
		return "One row for each step."
	case p.Iteration != nil:
		return "One row for each point in each pass."
	case table.Batches != nil:
		return "One row for each batch in each pass j. Each D is a derivative of the cost."
	}
	loss := "y - Pred"
	if p.Base.ErrorIsPredMinusY {
		loss = "Pred - y"
	}
	return "One row for each point in each pass j. Loss is " + loss + ", and each D is a derivative of the cost."
}
