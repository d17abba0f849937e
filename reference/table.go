package reference

import (
	"slices"
	"strings"

	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// Role is what a column is for.
type Role int

// The roles of a column.
const (
	RoleGiven Role = iota + 1
	RolePred
	RoleLoss
	RoleResidual
	RoleCost
	RoleGradient
	RoleVelocity
	RoleWeight
	RoleDistance // w − w*
	// RoleAtPass is worked only as a pass begins, and is never shown. Only mistaken methods have one.
	RoleAtPass
)

// Column is one formula over the cells before it.
type Column struct {
	Name  expr.Name
	Label string
	Role  Role
	Index int // which weight, given or point
	// Formula reads each name as its latest value: from this row if that column
	// comes earlier, and otherwise from the row before. A given has none.
	Formula *expr.Expr
	// Shortcuts reach the same value from other cells, as Dw1 = Dw0·x does.
	Shortcuts []*expr.Expr
}

// ID is the column's name in JSON, in flags and in problem files.
func (c Column) ID() string { return strings.TrimPrefix(string(c.Name), "@") }

// Table is a Descent as formulas. Row 0 holds the start. In a per-point table each
// later row works from the weights above it to new ones; in any other, it takes a
// step and then works out the cost and gradient at the new weights.
type Table struct {
	Descent
	Columns []Column
}

// GradientOf names the gradient column of a weight.
func GradientOf(weight expr.Name) expr.Name { return "@d" + weight }

// VelocityOf names the velocity column of a weight.
func VelocityOf(weight expr.Name) expr.Name { return "@v_" + weight }

// LastRow is the number of the final row.
func (t *Table) LastRow() int { return t.Steps * t.RowsPerPass() }

// RowsPerPass is 1 unless the table is per point.
func (t *Table) RowsPerPass() int {
	if t.PerPoint() {
		return len(t.Data)
	}
	return 1
}

// PointOf returns which point a row of a per-point table works on.
func (t *Table) PointOf(row int) int { return (row - 1) % t.RowsPerPass() }

// PassOf returns which pass a row is in, from 1; the start is in pass 0.
func (t *Table) PassOf(row int) int { return (row + t.RowsPerPass() - 1) / t.RowsPerPass() }

// Find returns the position of the column with that role and index, or -1.
func (t *Table) Find(role Role, index int) int {
	return slices.IndexFunc(t.Columns, func(c Column) bool { return c.Role == role && c.Index == index })
}

// Named returns the position of the column that shows name, or -1.
func (t *Table) Named(name expr.Name) int {
	return slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == name && c.Role != RoleAtPass })
}

// With returns the positions of the columns that have any of the roles, in the order of the roles.
func (t *Table) With(roles ...Role) []int {
	var found []int
	for _, role := range roles {
		for at, column := range t.Columns {
			if column.Role == role {
				found = append(found, at)
			}
		}
	}
	return found
}

// Shown returns the columns in the order that people write them, leaving out residuals.
func (t *Table) Shown() []int {
	if t.PerPoint() {
		return t.With(RoleGiven, RolePred, RoleLoss, RoleGradient, RoleVelocity, RoleWeight)
	}
	return t.With(RoleWeight, RoleVelocity, RoleCost, RoleGradient, RoleDistance)
}

// Action is what a column does in one row.
type Action int

// The actions of a column.
const (
	Skip    Action = iota
	Take           // a given or a start: see Table.Fixed
	WorkOut        // by its formula
)

// Action says what a column does in a row.
func (t *Table) Action(row, column int) Action {
	switch role := t.Columns[column].Role; {
	case row == 0 && (role == RoleWeight || role == RoleVelocity):
		return Take
	case row == 0 && t.PerPoint(), role == RoleAtPass && t.PointOf(row) != 0:
		return Skip
	case role == RoleGiven:
		return Take
	}
	return WorkOut
}

// Fixed returns the value of a cell whose action is Take.
func (t *Table) Fixed(row, column int) number.Number {
	switch c := t.Columns[column]; c.Role {
	case RoleGiven:
		return t.Data[t.PointOf(row)][c.Index]
	case RoleWeight:
		return t.Start[c.Index]
	default:
		return number.Int(0)
	}
}

// Parameters returns the values of the names that no column holds.
func (t *Table) Parameters() expr.Values {
	values := expr.Values{Eta: t.Eta, Beta: t.Beta}
	if !t.PerPoint() {
		for i, point := range t.Data {
			for k, given := range t.Givens() {
				values[DatumOf(given, i)] = point[k]
			}
		}
	}
	return values
}

// Label returns how people write a name that occurs in a formula.
func (t *Table) Label(name expr.Name) string {
	switch at := t.Named(name); {
	case name == Eta:
		return "η"
	case name == Beta:
		return "β"
	case at >= 0 && t.Columns[at].Role != RoleWeight:
		return t.Columns[at].Label
	}
	return strings.TrimPrefix(string(name), "@")
}

// Expand rewrites e in the weights and givens alone, putting each working cell's formula in its place.
func (t *Table) Expand(e *expr.Expr) *expr.Expr {
	for _, role := range []Role{RoleGradient, RoleResidual, RoleLoss, RolePred} {
		working := expr.Bindings{}
		for _, at := range t.With(role) {
			working[t.Columns[at].Name] = t.Columns[at].Formula
		}
		e = e.Substitute(working)
	}
	return e
}

// Clone returns a table whose columns and settings can be changed without touching t.
func (t *Table) Clone() *Table { return &Table{t.Descent, slices.Clone(t.Columns)} }
