package class

import (
	"maps"
	"slices"

	"stepcheck/problems"
)

// HeatMap counts, for each cell of a table, the students whose first wrong cell it is.
type HeatMap struct {
	Problem problems.ID
	Columns []string
	Rows    []HeatRow
}

// HeatRow is a row of a HeatMap.
type HeatRow struct {
	Label string
	Cells []Bar
}

// HeatMaps has one for each table that anyone got wrong.
func (o *Outcome) HeatMaps() []HeatMap {
	var all []HeatMap
	for i := range o.Set.Problems {
		if heat := o.heatMap(i); heat.Rows != nil {
			all = append(all, heat)
		}
	}
	return all
}

func (o *Outcome) heatMap(problem int) HeatMap {
	const lastRow, darkest = 30, 70
	type cell struct{ row, column int }
	rows, columns := map[int]string{}, map[int]string{}
	counts := map[cell]int{}
	most := 0
	for _, r := range o.Results {
		if r.Parts[problem].firstSlip == nil {
			continue
		}
		slip := *r.Parts[problem].firstSlip
		if slip.Row > lastRow {
			slip.Row = lastRow + 1
			slip.RowLabel = "later"
		}
		if slip.Column < 0 {
			slip.ColumnLabel = "a residual"
		}
		at := cell{slip.Row, slip.Column}
		rows[at.row] = slip.RowLabel
		columns[at.column] = slip.ColumnLabel
		counts[at]++
		most = max(most, counts[at])
	}
	heat := HeatMap{Problem: o.Set.Problems[problem].ID}
	order := slices.Sorted(maps.Keys(columns))
	for _, column := range order {
		heat.Columns = append(heat.Columns, columns[column])
	}
	for _, row := range slices.Sorted(maps.Keys(rows)) {
		line := HeatRow{Label: rows[row]}
		for _, column := range order {
			count := counts[cell{row, column}]
			line.Cells = append(line.Cells, Bar{Count: count, Width: darkest * count / most})
		}
		heat.Rows = append(heat.Rows, line)
	}
	return heat
}
