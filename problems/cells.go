package problems

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"stepcheck/reference"
	"stepcheck/reference/expr"
)

// Limits on [[columns]] and [[working]].
const (
	maxCells       = 100
	maxLabelLength = 40
)

// nameCells reads the names and labels of a list of cells. Their formulas come later, when all names are known.
func (b *builder) nameCells(table string, files []cellFile, taken []expr.Name) []reference.Cell {
	if len(files) > maxCells {
		b.fault(table, fmt.Sprintf("there may be up to %d of these", maxCells))
		return nil
	}
	taken = slices.Clone(taken)
	cells := make([]reference.Cell, len(files))
	for i, file := range files {
		key := entry(table, i)
		name := b.names(key+".name", []string{file.Name}, taken...)[0]
		taken = append(taken, name)
		cells[i] = reference.Cell{Name: name, Label: strings.TrimSpace(file.Label), Also: file.Also}
		if utf8.RuneCountInString(file.Label) > maxLabelLength {
			b.fault(key+".label", fmt.Sprintf("a label may have up to %d characters", maxLabelLength))
		}
	}
	return cells
}

func entry(table string, i int) string { return fmt.Sprintf("%s.%d", table, i+1) }

func namesOf(cells []reference.Cell) []expr.Name {
	names := make([]expr.Name, len(cells))
	for i, cell := range cells {
		names[i] = cell.Name
	}
	return names
}

// checkOrder refuses a formula that reads any of the cells that are still to be worked out.
func (b *builder) checkOrder(key string, formula *expr.Expr, unworked []expr.Name, label func(expr.Name) string) {
	for _, name := range unworked {
		if formula.Uses(name) {
			b.fault(key, fmt.Sprintf("it uses %s before %[1]s has a value; a formula may use only what comes before it",
				label(name)))
		}
	}
}

func asWritten(name expr.Name) string { return string(name) }

// mostCheckedRows bounds the part of a run that is tried when a file is loaded.
const mostCheckedRows = 1000

// opening returns the first rows of a run, in whole passes.
func opening(r *reference.Recurrence) *reference.Recurrence {
	short := r.Clone()
	short.Passes = min(r.Passes, max(1, mostCheckedRows/r.RowsPerPass()))
	return short
}

// checkValues reports the first cell of a run that has no value, if the author wrote its formula under one of keys.
func (b *builder) checkValues(r *reference.Recurrence, keys map[expr.Name]string) {
	gap, found := opening(r).FirstGap()
	if !found {
		return
	}
	if key, isAuthors := keys[r.Columns[gap.Column].Name]; isAuthors {
		b.fault(key, describeGap(r, gap))
	}
}

func describeGap(r *reference.Recurrence, gap reference.Gap) string {
	where := fmt.Sprintf("in step %d", gap.Row)
	if r.StateFirst {
		where = fmt.Sprintf("at %s = %d", r.Counter, gap.Row)
	}
	if gap.Divisor != nil {
		return fmt.Sprintf("%s it divides by zero, as %s is 0", where, gap.Divisor.Text(r.Label))
	}
	return where + " it has no value, as with the root or the logarithm of a negative number"
}
