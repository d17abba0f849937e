package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader/follow"
	"stepcheck/grader/mistake"
	"stepcheck/grader/report"
	"stepcheck/grader/task"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/expr"
)

// longestFormula is the most work that a formula may be and still be worth printing.
const longestFormula = 250

func (j *judgement) rowLabel(row int) string {
	var label string
	switch {
	case j.StateFirst:
		label = fmt.Sprintf("t = %d", row)
	case row == 0:
		label = "the start"
	case j.Points == nil:
		label = fmt.Sprintf("step %d", row)
	case j.Batches != nil:
		label = fmt.Sprintf("pass %d, batch %d", j.PassOf(row), j.PointOf(row)+1)
	default:
		point := j.PointOf(row)
		name := j.run.pointNames.Get(point, func() string { return problems.Tuple(j.Points[point]) })
		label = "pass " + strconv.Itoa(j.PassOf(row)) + ", point " + name
	}
	if j.form.Track != "" {
		return j.form.Track.Title() + ", " + label
	}
	return label
}

func (j *judgement) placeOf(entry *follow.Entry) report.Place {
	for _, region := range j.run.regions {
		if region.Sheet == entry.Sheet {
			return region.Place(entry.At)
		}
	}
	return j.run.regions[0].Place(entry.At)
}

// cell returns a mark as the report has it.
func (j *judgement) cell(i int, rowLabel string) report.Cell {
	mark := j.Marks[i]
	column := &j.Columns[mark.Column]
	name := column.Label
	if column.Kind == reference.State && (mark.Row == 0 || mark.IsRepeat) {
		name = column.ID()
	}
	label := rowLabel + ", " + name
	c := report.Cell{Place: j.placeOf(mark.Entry), Label: label, Written: mark.Text, Verdict: mark.Verdict}
	c.Message = j.message(i)
	if named := j.Names[i]; named != nil && mark.Verdict == report.Wrong {
		c.Mistake = named.ID
	}
	if j.run.Reveal && mark.Working != nil && !mark.Verdict.Accepted() {
		c.Expected = mark.Expected.Scale(mark.Multiple()).Text(task.ShownDigits)
		c.Working = j.working(mark)
	}
	return c
}

func (j *judgement) message(i int) string {
	switch mark := j.Marks[i]; {
	case mark.Verdict == report.Carried && mark.Cause >= 0:
		return "Worked correctly from your " + j.nameFrom(mark.Entry, j.Marks[mark.Cause].Entry) + "."
	case mark.Verdict.Accepted() && mark.Early:
		return "Right, with a value rounded before it was used."
	case mark.Verdict == report.Imprecise:
		return j.run.TooFewDigits()
	case mark.Verdict == report.Unchecked && j.score.OnlyEnds:
		return "These rows show only where the run ends. Add some of its first steps."
	case mark.Verdict == report.Unchecked:
		return "Too little working is shown to tell rounding from a mistake here. " +
			"Write more of the working, or more digits."
	case mark.Verdict == report.Unreadable:
		return mark.Why
	case mark.Verdict == report.Wrong:
		return j.whyWrong(i)
	}
	return ""
}

// nameFrom names one cell as seen from another.
func (j *judgement) nameFrom(here, there *follow.Entry) string {
	const longestName = 40
	if there.Sheet != here.Sheet && there.Sheet != nil && there.Sheet.Name != "" {
		return there.At.String() + " on " + report.Safe(there.Sheet.Name, longestName)
	}
	if there.Sheet != nil && there.Sheet.Origins != nil {
		return there.Text + " in " + there.Sheet.Origins.Name(there.At)
	}
	return there.At.String()
}

// working shows a cell's formula, with the student's own numbers in it.
func (j *judgement) working(mark follow.Mark) string {
	formula := j.Columns[mark.Column].Formula
	if mark.Inputs == nil || formula.Work() > longestFormula || !j.followsWritten(mark) {
		return ""
	}
	parameters := j.Values()
	filled := formula.Text(func(name expr.Name) string {
		if value, isParameter := parameters[name]; isParameter {
			return value.Exact()
		}
		return mark.Inputs[name].Text(task.ShownDigits)
	})
	result := " = " + mark.Expected.Text(task.ShownDigits)
	return strings.TrimSuffix(formula.Text(j.Label)+" = "+filled, result) + result
}

// followsWritten reports whether the state that a cell is worked from is written, so that its working is one step.
func (j *judgement) followsWritten(mark follow.Mark) bool {
	isFromOwnRow := j.StateFirst && !j.KindOf(mark).IsCarried()
	return j.Work.Has(mark.Row-1) || mark.Row == 0 || isFromOwnRow
}

func (j *judgement) whyWrong(i int) string {
	mark := j.Marks[i]
	column := &j.Columns[mark.Column]
	isShared := slices.ContainsFunc(j.Causes, func(c mistake.Cause) bool { return c.IsShared && c.Marks[0] == i })
	switch {
	case j.Names[i] != nil:
		return j.Names[i].Hint
	case mark.Kind == written.Overflow:
		return "The value is still well within what a computer can hold here."
	case isShared:
		return fmt.Sprintf("In this row %s are all off in proportion, so the slip is in working that they share.",
			column.Quantity)
	case !j.followsWritten(mark):
		return "This does not follow from the last row that is written before it."
	case column.Formula == nil:
		return "This is not the value that the problem gives."
	}
	return "This does not follow from your own " + j.inputsOf(column) + ". Work it out again from them."
}

// inputsOf names what a column is worked from, where that is a few cells that the student shows.
func (j *judgement) inputsOf(column *reference.Column) string {
	const mostNamed = 6
	var inputs []string
	for _, name := range column.Formula.Names() {
		at := j.Named(name)
		if at >= 0 && j.Columns[at].Kind != reference.Given && !j.Shows[at] {
			return "earlier cells"
		}
		if at >= 0 {
			inputs = append(inputs, j.Label(name))
		}
	}
	if len(inputs) < 2 || len(inputs) > mostNamed {
		return "earlier cells"
	}
	return strings.Join(inputs[:len(inputs)-1], ", ") + " and " + inputs[len(inputs)-1]
}
