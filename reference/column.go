package reference

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Kind is the part that a column plays.
type Kind int

// The kinds of column.
const (
	Given   Kind = iota + 1 // copied from the row's point
	Working                 // worked afresh in each row
	State                   // handed to the next row, and what the exercise is about
	Memory                  // handed to the next row, but only a means, as a velocity is
	AtPass                  // worked only as a pass begins, and never shown; only mistakes have one
	Held                    // a copy of the state as the row began, for old(x); it is never shown, nor rounded
	Count                   // the row's number; it is never shown
)

// IsCarried reports whether such a column has a start, and is handed from row to row.
func (k Kind) IsCarried() bool { return k == State || k == Memory }

// IsShown reports whether people could write such a column.
func (k Kind) IsShown() bool { return k != AtPass && k != Held && k != Count }

// Quantity names columns that are one thing to a marker, such as "the derivatives".
type Quantity string

// Column is one formula over the cells before it.
type Column struct {
	Name     expr.Name
	Kind     Kind
	Quantity Quantity
	// Index says which of its quantity's columns it is. For a given, that is its place in a Point.
	Index int

	// Formula reads each name as its latest value: from this row if that column
	// comes earlier, and otherwise from the row before. A given has none.
	Formula *expr.Expr
	// Shortcuts reach the same value from other cells.
	Shortcuts []*expr.Expr
	Start     number.Number

	// Label heads the column in keys and templates, and Also lists what else people call it.
	Label string
	Also  []string
	// Belongs names the state, or other column, that it goes with. People then join one of Also to a name of that.
	Belongs expr.Name
	// Defined is set where the problem says what Label means, so that another use of it is a fault of notation.
	Defined bool
	// Multiples are the factors, apart from 1, by which people write it: with the other sign, say, or as a mean.
	Multiples []float64

	Required bool
	// Detail is set where few people write it, so that its absence is no gap.
	Detail bool
}

// Cell is a named formula, as an author writes it.
type Cell struct {
	Name    expr.Name
	Formula *expr.Expr
	Label   string // the name, where it is ""
	Also    []string
}

// Column returns the cell as working that is a quantity of its own.
func (c Cell) Column() Column {
	column := Column{
		Name: c.Name, Kind: Working, Quantity: Quantity("the values of " + c.Name), Formula: c.Formula,
		Label: string(c.Name), Also: slices.Clone(c.Also), Defined: true,
	}
	if c.Label != "" {
		column.Label = c.Label
		column.Also = append(column.Also, string(c.Name))
	}
	return column
}

// Step is the name by which formulas read the row's number.
const Step expr.Name = "@step"

// StepColumn returns the column that Step names.
func StepColumn() Column { return Column{Name: Step, Kind: Count, Label: "step"} }

// ID is the column's name in JSON, in flags and in problem files.
func (c Column) ID() string { return bare(c.Name) }

// bare drops the @ that keeps a name of ours from clashing with an author's.
func bare(name expr.Name) string { return strings.TrimPrefix(string(name), "@") }

// DatumOf names one given of one point.
func DatumOf(given expr.Name, point int) expr.Name {
	return expr.Name(fmt.Sprintf("@%s[%d]", given, point+1))
}
