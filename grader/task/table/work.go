package table

import (
	"slices"

	"stepcheck/grader/follow"
	"stepcheck/grader/written"
	"stepcheck/reference"
)

// mostListedRows is the longest table that must be written in full. A longer one needs only its last row.
const mostListedRows = 30

// work lays the rows out as the reference table has them. required is the last row that must be there.
func (a *aligner) work(al alignment, required int, mustShow []reference.Role) follow.Work {
	columns := len(a.table.Columns)
	var rows []follow.Row
	rowAt := func(index int) *follow.Row {
		at, found := slices.BinarySearchFunc(rows, index, func(r follow.Row, index int) int { return r.Index - index })
		if !found {
			rows = slices.Insert(rows, at, follow.Row{Index: index, Cells: make([]*follow.Entry, columns)})
		}
		return &rows[at]
	}
	put := func(index, at int, entry *follow.Entry) {
		if index < 0 || a.table.PerPoint() && index > a.table.LastRow() {
			return
		}
		switch row := rowAt(index); {
		case row.Cells[at] == nil || row.Cells[at].Kind == written.Blank && entry.Kind != written.Blank:
			row.Cells[at] = entry
		case entry.IsNumber():
			if row.Echoes == nil {
				row.Echoes = make([]*follow.Entry, columns)
			}
			row.Echoes[at] = entry
		}
	}
	oldShift := 0
	if a.table.PerPoint() {
		oldShift = -al.stride
	}
	for i, index := range al.rows {
		for at := 0; at < columns && index != skipped; at++ {
			if field := a.plan.old[at]; field >= 0 {
				old := a.rows[i].entries[field]
				old.Old = true
				put(index+oldShift, at, &old)
			}
			if field := a.plan.fields[at]; field >= 0 && a.table.Columns[at].Role == reference.RoleWeight {
				put(index+oldShift+al.stride, at, &a.rows[i].entries[field])
			} else if field >= 0 {
				put(index-btoi(slices.Contains(a.plan.lagging, a.table.Columns[at].Role)), at, &a.rows[i].entries[field])
			}
		}
	}
	// A table of old weights gives the last ones under it.
	for at, field := range a.plan.old {
		if field >= 0 && a.plan.fields[at] < 0 && a.table.PerPoint() && len(a.grid.asides) > 0 && slices.Max(al.rows) == a.table.LastRow() {
			if final := a.grid.statedFinal(field); final != nil {
				put(a.table.LastRow(), at, final)
			}
		}
	}
	// Rows at the end that are numbered but empty are a template's, and not part of a run of any length.
	for len(rows) > 0 && rows[len(rows)-1].Index > required && !slices.ContainsFunc(rows[len(rows)-1].Cells, func(e *follow.Entry) bool { return e != nil && e.Kind != written.Blank }) {
		rows = rows[:len(rows)-1]
	}
	stride := a.table.RowsPerPass()
	if slices.ContainsFunc(rows, func(r follow.Row) bool { return r.Index%stride != 0 }) {
		stride = 1
	}
	for index := stride; index <= required; index += stride {
		if required/stride <= mostListedRows || index == required {
			rowAt(index)
		}
	}
	a.markAbsent(rows, required, mustShow)
	return follow.Work{Rows: rows}
}

// markAbsent gives a blank entry to each cell that is wanted and absent, and takes it from each that is not wanted.
func (a *aligner) markAbsent(rows []follow.Row, required int, mustShow []reference.Role) {
	for i, row := range rows {
		for at, column := range a.table.Columns {
			isWanted := column.Role == reference.RoleWeight || slices.Contains(mustShow, column.Role)
			// Nothing is worked from the last gradient, and the first row may be only the start.
			isSpare := !isWanted && !a.table.PerPoint() && (row.Index == 0 || i == len(rows)-1 || column.Role == reference.RoleResidual)
			switch entry := row.Cells[at]; {
			case entry != nil && entry.Kind == written.Blank && isSpare:
				row.Cells[at] = nil
			case entry != nil || isSpare || row.Index == 0 || column.Role == reference.RoleGiven:
			case isWanted || a.plan.fields[at] >= 0 && row.Index <= required:
				row.Cells[at] = &follow.Entry{}
			}
		}
	}
}
