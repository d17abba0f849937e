package reference

import (
	"fmt"
	"math"
	"slices"

	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Limits on one run.
const (
	MaxRows = 100_000
	// MaxWork is a few seconds of exact arithmetic, in additions.
	MaxWork = 20_000_000
	maxBits = 1 << 14
)

// Row holds a value for each column; those that the row skips are undefined.
type Row []number.Number

// Solution is a table's exact values.
type Solution struct {
	*Table
	Rows []Row
	// SureRows is how many rows were confirmed to number.FullDigits. It is short of them
	// all only in a chaotic run, or one that gets nearer its limit than any affordable precision.
	SureRows int
}

// CheckSize refuses a run that would take too long.
func (t *Table) CheckSize() error {
	switch {
	case t.Steps > MaxRows || t.LastRow() > MaxRows:
		return fmt.Errorf("a run may have up to %d steps, and this one has %d", MaxRows, max(t.Steps, t.LastRow()))
	case t.Work() > MaxWork:
		return fmt.Errorf("a run with formulas this long may have up to %d steps, and this one has %d", MaxWork/(t.Work()/(t.LastRow()+1)), t.LastRow())
	}
	return nil
}

// Work estimates the cost of running the table, in additions.
func (t *Table) Work() int {
	work := 0
	for _, column := range t.Columns {
		work += 1 + column.Formula.Work()
	}
	return work * (t.LastRow() + 1)
}

// Run works the table with so many bits, and hands each row in turn to use, which must not keep it.
func (t *Table) Run(bits uint, use func(row int, values Row)) {
	parameters := t.Parameters().Bindings()
	programs := make([]expr.Program[number.Number], len(t.Columns))
	slots := make([]int, len(t.Columns))
	for at, column := range t.Columns {
		slots[at] = t.Slot(column.Name)
		if column.Formula != nil {
			programs[at] = expr.Compile(column.Formula.Substitute(parameters), t.Slot, expr.Exactly)
		}
	}
	values := make(Row, len(t.Columns))
	for row := 0; row <= t.LastRow(); row++ {
		for at := range t.Columns {
			switch t.Action(row, at) {
			case Take:
				values[slots[at]] = t.Fixed(row, at).WithBits(bits)
			case WorkOut:
				values[slots[at]] = programs[at](values)
			case Skip:
			}
		}
		use(row, values)
		if t.stopsAt(row, values) {
			return
		}
	}
}

// Slot is where a name's latest value is kept: the position of the column that shows it, if any does.
func (t *Table) Slot(name expr.Name) int {
	if at := t.Named(name); at >= 0 {
		return at
	}
	return slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == name })
}

func (t *Table) stopsAt(row int, values Row) bool {
	if !t.StopBelow.IsDefined() || row == 0 || row%t.RowsPerPass() != 0 {
		return false
	}
	return !slices.ContainsFunc(t.With(RoleGradient), func(at int) bool {
		return !values[at].IsFinite() || values[at].Abs().Cmp(t.StopBelow) >= 0
	})
}

// Solve works the table exactly. It confirms the digits by a second run with
// fewer bits, and raises the precision until the two agree.
func (t *Table) Solve() (*Solution, error) {
	if err := t.CheckSize(); err != nil {
		return nil, err
	}
	for bits := uint(number.DefaultBits); ; bits *= 4 {
		solution := t.solveWith(bits)
		nextWork := float64(t.Work()) * math.Pow(float64(bits)/number.DefaultBits, 1.5) * 4
		if solution.SureRows == len(solution.Rows) || bits >= maxBits || nextWork > MaxWork/2 {
			return solution, nil
		}
	}
}

func (t *Table) solveWith(bits uint) *Solution {
	// A run with 128 bits fewer that agrees to 3 digits leaves about 40 right in the main one.
	const fewerBits, agreement = 128, 1e-3
	var rough []number.Wide
	done := make(chan struct{})
	go func() {
		defer close(done)
		t.Run(bits-fewerBits, func(_ int, values Row) {
			for _, value := range values {
				rough = append(rough, value.Wide())
			}
		})
	}()
	solution := &Solution{Table: t}
	t.Run(bits, func(_ int, values Row) { solution.Rows = append(solution.Rows, slices.Clone(values)) })
	<-done
	for _, row := range solution.Rows[:min(len(solution.Rows), len(rough)/len(t.Columns))] {
		for at, value := range row {
			fine := value.Wide()
			if fine.Abs().Scale(agreement).Less(fine.Sub(rough[at]).Abs()) {
				return solution
			}
		}
		rough = rough[len(row):]
		solution.SureRows++
	}
	return solution
}

// WeightsAt returns the weights in one row.
func (s *Solution) WeightsAt(row int) []number.Number { return s.weightsOf(s.Rows[row]) }

func (t *Table) weightsOf(values Row) []number.Number {
	weights := make([]number.Number, len(t.Weights))
	for k, at := range t.With(RoleWeight) {
		weights[k] = values[at]
	}
	return weights
}

// Final returns the last weights.
func (s *Solution) Final() []number.Number { return s.WeightsAt(len(s.Rows) - 1) }

// Final returns the last weights without keeping the table or confirming its digits.
func (t *Table) Final() []number.Number {
	last := make(Row, len(t.Columns))
	t.Run(number.DefaultBits, func(_ int, values Row) { copy(last, values) })
	return t.weightsOf(last)
}
