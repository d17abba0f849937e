package table

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/follow"
	"stepcheck/grader/report"
	"stepcheck/grader/task"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/expr"
)

func (r *run) rowLabel(row int) string {
	t, prefix := r.reference.Table, ""
	if r.marker.Cover == problems.CoverMomentum {
		prefix = string(trackRun(r.plain)) + ", "
	}
	switch {
	case !t.PerPoint():
		return fmt.Sprintf("%st = %d, ", prefix, row)
	case row == 0:
		return prefix + "the start, "
	}
	return fmt.Sprintf("%spass %d, point %s, ", prefix, t.PassOf(row), r.marker.points[t.PointOf(row)])
}

func (r *run) cell(mark follow.Mark, rowLabel string) report.Cell {
	t := r.reference.Table
	column := t.Columns[mark.Column]
	c := report.Cell{Label: rowLabel + column.Label, Written: mark.Text, Verdict: mark.Verdict}
	if mark.Row == 0 && column.Role == reference.RoleWeight {
		c.Label = rowLabel + string(column.Name)
	}
	switch mark.Verdict {
	case report.Correct, report.Carried:
		if mark.Early {
			c.Message = "Right, with a value rounded before it was used."
		}
		return c
	case report.Imprecise:
		c.Message = r.marker.TooFewDigits()
	case report.Unchecked:
		c.Message = "Too little working is shown to tell rounding from a mistake here. Write more of the working, or more digits."
		if mark.OnlyEnd {
			c.Message = "These rows show only where the run ends. Add some of its first steps."
		}
	case report.Unreadable:
		c.Message = mark.Why
	case report.Missing:
		c.Written = ""
	case report.Wrong:
		c.Message = r.whyWrong(mark)
		if mark.Mistake != nil {
			c.Mistake = mark.Mistake.ID
		}
	}
	if r.marker.Reveal && mark.Working != nil {
		c.Expected = mark.Expected.Text(task.ShownDigits)
		if mark.Inputs != nil && column.Formula.Work() <= longestFormula && r.followsWritten(mark) {
			parameters := t.Parameters()
			c.Working = column.Formula.Text(t.Label) + " = " + column.Formula.Text(func(name expr.Name) string {
				if value, ok := parameters[name]; ok {
					return value.Exact()
				}
				return mark.Inputs[name].Text(task.ShownDigits)
			})
			c.Working = strings.TrimSuffix(c.Working, " = "+c.Expected) + " = " + c.Expected
		}
	}
	return c
}

// longestFormula is the most work that a formula may be and still be worth printing.
const longestFormula = 250

// followsWritten reports whether the row before a cell is written, so that its working is one step.
func (r *run) followsWritten(mark follow.Mark) bool {
	_, found := slices.BinarySearchFunc(r.work.Rows, mark.Row-1, func(row follow.Row, index int) int { return row.Index - index })
	return found || mark.Row <= 1 || r.reference.Table.Columns[mark.Column].Role != reference.RoleWeight && !r.reference.Table.PerPoint()
}

func (r *run) whyWrong(mark follow.Mark) string {
	t := r.reference.Table
	switch column := t.Columns[mark.Column]; {
	case mark.Mistake != nil:
		return mark.Mistake.Hint
	case mark.Kind == written.Overflow:
		return "The value is still well within what a computer can hold here."
	case mark.Shared:
		return "All the weights of this row are off in proportion, so the slip is in this row's Pred or Loss."
	case !r.followsWritten(mark):
		return "This does not follow from the last row that is written before it."
	case column.Role == reference.RoleWeight && t.Momentum.Form != "":
		return "This does not follow from your own earlier cells by the form of momentum that fits the rest."
	case column.Formula == nil:
		return "This is not the value that the problem gives."
	}
	var inputs []string
	for _, name := range t.Columns[mark.Column].Formula.Names() {
		if at := t.Named(name); at >= 0 && t.Columns[at].Role != reference.RoleGiven && r.plan.weightField(at) < 0 {
			return "This does not follow from your own earlier cells. Work it out again from them."
		}
		inputs = append(inputs, t.Label(name))
	}
	return "This does not follow from your own " + joinAnd(inputs) + ". Work it out again from them."
}

func joinAnd(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
