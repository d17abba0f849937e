package predictions

import (
	"fmt"
	"slices"

	"stepcheck/grader/report"
	"stepcheck/grader/task"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// judge marks a prediction against the key, and then against the student's own table.
func (f finder) judge(r run, test int, value written.Value) (report.Cell, problems.ConventionName) {
	label := string(f.slotOf(test))
	switch {
	case r.obstacle != "" && value.Kind == written.Blank:
		return report.Cell{Label: label, Verdict: report.Missing}, ""
	case r.obstacle != "":
		return report.Cell{Label: label, Verdict: report.Unchecked, Message: task.Sentence(r.obstacle)}, ""
	}
	c, convention := f.fromKey(r, test, value)
	// A 0 is a right rounding of a tiny prediction, and also the easiest guess.
	isZero := value.IsNumber() && value.Number.IsZero()
	if f.Follows == "" || c.Verdict.Accepted() && !isZero {
		return c, convention
	}
	if own, hasTable := f.fromTables(r, test, value); hasTable {
		return own, convention
	}
	if isZero || c.Verdict == report.Wrong && f.isNear(r, test, value) {
		c.Verdict = report.Unchecked
		c.Mistake = ""
		c.Message = "Rounding in the table could give this, but so could a guess. " +
			fmt.Sprintf("Hand in your %s with it.", f.Follows)
	}
	return c, convention
}

// fromKey judges a prediction under the convention that suits it best.
func (k *kind) fromKey(r run, test int, value written.Value) (report.Cell, problems.ConventionName) {
	var best report.Cell
	var name problems.ConventionName
	for i, convention := range k.Accepted {
		var weights []number.Interval
		for _, weight := range k.finalWeights(r, i) {
			weights = append(weights, number.Point(weight.Wide()))
		}
		if c := k.fromWeights(r, weights, test, value); i == 0 || isBetter(c, best) {
			best, name = c, convention.Name
		}
	}
	return best, name
}

func isBetter(c, other report.Cell) bool {
	return task.ShareOf(c.Verdict) > task.ShareOf(other.Verdict)
}

func (f finder) fromTables(r run, test int, value written.Value) (best report.Cell, hasTable bool) {
	for _, table := range f.tables {
		ending := table.Final()
		if len(ending.Weights) != len(f.Base.Weights) {
			continue
		}
		c := f.fromWeights(r, ending.Weights, test, value)
		if c.Verdict == report.Correct && ending.Slipped {
			c.Verdict = report.Carried
			c.Message = "Worked correctly from your own table."
		}
		if !hasTable || isBetter(c, best) {
			best, hasTable = c, true
		}
	}
	return best, hasTable
}

// isNear reports whether a value is within a factor of two of the key, which rounding in a table can cause.
func (k *kind) isNear(r run, test int, value written.Value) bool {
	for convention := range k.Accepted {
		if isWithinTwofold(value, k.predictions(r, convention)[test]) {
			return true
		}
	}
	return false
}

func isWithinTwofold(value written.Value, of number.Wide) bool {
	const factor = 2.0
	ratio := value.Number.Div(of).Float64()
	return value.IsNumber() && ratio >= 1/factor && ratio <= factor
}

// fromWeights judges a prediction from some weights, as they are or rounded before they were used.
func (k *kind) fromWeights(r run, weights []number.Interval, test int, value written.Value) report.Cell {
	predict := k.predictor(test)
	c := k.ValueCell(string(k.slotOf(test)), value, predict(weights), k.hint(r))
	if c.Verdict != report.Wrong || !value.IsNumber() {
		return c
	}
	for _, rounded := range k.roundings(weights) {
		if predict(rounded).Meets(value.Interval(k.Least())) {
			const message = "Right, with the weights rounded before they were used."
			return report.Cell{Label: c.Label, Verdict: report.Correct, Message: message}
		}
	}
	return c
}

// predictor returns the model at a test input, as a function of the weights.
func (k *kind) predictor(test int) func([]number.Interval) number.Interval {
	model := k.Base.Model.Substitute(expr.Bind(k.Base.Inputs, k.Tests[test]).Bindings())
	return expr.Compile(model,
		func(name expr.Name) int { return slices.Index(k.Base.Weights, name) },
		func(n number.Number) number.Interval { return number.Point(n.Wide()) })
}

// roundings lists the weights rounded, and cut short, at each precision that is accepted.
func (k *kind) roundings(weights []number.Interval) [][]number.Interval {
	var all [][]number.Interval
	for _, precision := range k.Least().AndFiner() {
		for _, truncate := range []bool{false, true} {
			rounded := make([]number.Interval, len(weights))
			for i, weight := range weights {
				rounded[i] = number.Point(precision.Round(weight.Mid(), truncate))
			}
			all = append(all, rounded)
		}
	}
	return all
}

func (k *kind) hint(r run) string {
	if len(k.Choose) == 0 {
		return "This is not what the final weights give. Put them into the model again, with this input."
	}
	return fmt.Sprintf("This is not what the weights give after %s at α = %s.",
		report.Count(r.choices.Steps, "iteration"), r.choices.Eta.Exact())
}
