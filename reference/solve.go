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
	*Recurrence
	Rows []Row
	// SureRows is how many rows were confirmed to number.FullDigits. It is short of them
	// all only in a chaotic run, or one that gets nearer its limit than any affordable precision.
	SureRows int
}

// CheckSize refuses a run that would take too long.
func (r *Recurrence) CheckSize() error {
	if r.Passes > MaxRows || r.LastRow() > MaxRows {
		return fmt.Errorf("a run may have up to %d steps, and this one has %d", MaxRows, max(r.Passes, r.LastRow()))
	}
	if r.Work() > MaxWork {
		mostRows := MaxWork / (r.Work() / (r.LastRow() + 1))
		const tooLong = "a run with formulas this long may have up to %d steps, and this one has %d"
		return fmt.Errorf(tooLong, mostRows, r.LastRow())
	}
	return nil
}

// Work estimates the cost of running the table, in additions.
func (r *Recurrence) Work() int {
	work := 0
	for _, column := range r.Columns {
		work += 1 + column.Formula.Work()
	}
	return work * (r.LastRow() + 1)
}

// Run works the table with so many bits, and hands each row in turn to use, which must not keep it.
func (r *Recurrence) Run(bits uint, use func(row int, values Row)) {
	parameters := r.Values().Bindings()
	slot := r.Slots()
	programs := make([]expr.Program[number.Number], len(r.Columns))
	slots := make([]int, len(r.Columns))
	for at, column := range r.Columns {
		slots[at] = slot(column.Name)
		if column.Formula != nil {
			programs[at] = expr.Compile(column.Formula.Substitute(parameters), slot, expr.Exactly)
		}
	}
	values := make(Row, len(r.Columns))
	for row := 0; row <= r.LastRow(); row++ {
		for at := range r.Columns {
			switch r.Action(row, at) {
			case Take:
				values[slots[at]] = r.Fixed(row, at).WithBits(bits)
			case WorkOut:
				values[slots[at]] = programs[at](values)
			case Skip:
			}
		}
		use(row, values)
		endsPass := row > 0 && row%r.RowsPerPass() == 0
		if endsPass && r.Stop != nil && r.Stop(values) {
			return
		}
	}
}

// Solve works the table exactly. It confirms the digits by a second run with
// fewer bits, and raises the precision until the two agree.
func (r *Recurrence) Solve() (*Solution, error) {
	if err := r.CheckSize(); err != nil {
		return nil, err
	}
	for bits := uint(number.DefaultBits); ; bits *= 4 {
		solution := r.solveWith(bits)
		nextWork := float64(r.Work()) * math.Pow(float64(bits)/number.DefaultBits, 1.5) * 4
		if solution.SureRows == len(solution.Rows) || bits >= maxBits || nextWork > MaxWork/2 {
			return solution, nil
		}
	}
}

func (r *Recurrence) solveWith(bits uint) *Solution {
	// A run with 128 bits fewer that agrees to 3 digits leaves about 40 right in the main one.
	const fewerBits, agreement = 128, 1e-3
	var rough []number.Wide
	done := make(chan struct{})
	go func() {
		defer close(done)
		r.Run(bits-fewerBits, func(_ int, values Row) {
			for _, value := range values {
				rough = append(rough, value.Wide())
			}
		})
	}()
	solution := &Solution{Recurrence: r}
	r.Run(bits, func(_ int, values Row) { solution.Rows = append(solution.Rows, slices.Clone(values)) })
	<-done
	for _, row := range solution.Rows[:min(len(solution.Rows), len(rough)/len(r.Columns))] {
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

// StateAt returns the state in one row.
func (s *Solution) StateAt(row int) []number.Number { return s.stateOf(s.Rows[row]) }

func (r *Recurrence) stateOf(values Row) []number.Number {
	var state []number.Number
	for _, at := range r.OfKind(State) {
		state = append(state, values[at])
	}
	return state
}

// Final returns the last state.
func (s *Solution) Final() []number.Number { return s.StateAt(len(s.Rows) - 1) }

// Final returns the last state without keeping the table or confirming its digits.
func (r *Recurrence) Final() []number.Number {
	last := make(Row, len(r.Columns))
	r.Run(number.DefaultBits, func(_ int, values Row) { copy(last, values) })
	return r.stateOf(last)
}
