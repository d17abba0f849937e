package reference

import (
	"slices"

	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Gap is a cell that has no value.
type Gap struct {
	Row, Column int
	// Divisor is the part of its formula that is 0, where that is why.
	Divisor *expr.Expr
}

// FirstGap finds the first cell with no value. A run that has overflowed before then has none: it diverges.
func (r *Recurrence) FirstGap() (gap Gap, found bool) {
	latest := r.Values()
	isOver := false
	r.Run(number.DefaultBits, func(row int, values Row) {
		for at, column := range r.Columns {
			switch value := values[at]; {
			case isOver || r.Action(row, at) == Skip:
			case value.IsFinite():
				latest[column.Name] = value
			default:
				isOver = true
				found = !value.IsDefined()
				gap = Gap{Row: row, Column: at, Divisor: zeroDivisor(column.Formula, latest)}
			}
		}
	})
	return gap, found
}

func zeroDivisor(formula *expr.Expr, values expr.Values) *expr.Expr {
	divisors := formula.Divisors()
	if at := slices.IndexFunc(divisors, func(e *expr.Expr) bool { return e.Eval(values).IsZero() }); at >= 0 {
		return divisors[at]
	}
	return nil
}
