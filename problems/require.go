package problems

import (
	"fmt"
	"slices"

	"stepcheck/reference"
	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
)

// What require takes apart from names.
const (
	everyRow    = "every row"
	everyColumn = "every column"
)

// Requirements are what a table must show beyond its state at the end.
type Requirements struct {
	Columns  []expr.Name
	EveryRow bool
	// inDetail is set where a column is one that keys otherwise leave out.
	inDetail bool
}

// requirableQuantities are the words for several columns at once.
var requirableQuantities = map[string]reference.Quantity{
	"pred": descent.Predictions, "loss": descent.Losses, "cost": descent.Costs, "gradient": descent.Gradients,
	"velocity": descent.Velocities,
}

func (b *builder) readRequirements() {
	if b.file.Require == nil {
		return
	}
	plain, whole := b.p.Table(Choices{}), b.p.InDetail(Choices{}, b.p.Conventions()[0])
	var required Requirements
	for _, word := range b.file.Require {
		names := columnsCalled(word, plain, whole)
		if word == everyRow {
			required.EveryRow = true
		} else if names == nil {
			b.fault("require", fmt.Sprintf("%q is not a column; give %q, %q, or some of %s",
				word, everyRow, everyColumn, workedNames(plain)))
		}
		for _, name := range names {
			required.inDetail = required.inDetail || plain.Named(name) < 0
		}
		required.Columns = append(required.Columns, names...)
	}
	b.p.Required = required
}

// columnsCalled returns the worked columns that a word stands for.
func columnsCalled(word string, plain, whole *reference.Recurrence) []expr.Name {
	table, columns := whole, whole.Of(requirableQuantities[word])
	if at := whole.Named(columnNames(whole)[expr.Fold(expr.Plain(word))]); at >= 0 {
		columns = []int{at}
	} else if word == everyColumn {
		table = plain
		columns = plain.Shown()
	}
	var names []expr.Name
	for _, at := range columns {
		if c := table.Columns[at]; c.Formula != nil && c.Kind.IsShown() {
			names = append(names, c.Name)
		}
	}
	return names
}

// applyTo asks for each column as the problem defines it.
func (required Requirements) applyTo(r *reference.Recurrence) {
	r.EveryRow = required.EveryRow
	for at := range r.Columns {
		if c := &r.Columns[at]; slices.Contains(required.Columns, c.Name) {
			c.Required = true
			c.Defined = true
			c.Detail = false
		}
	}
}
