package key

import (
	"fmt"
	"slices"

	"stepcheck/grader/output"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

type (
	record     map[string]string
	solvedJSON struct {
		ID         problems.ID             `json:"id"`
		Convention problems.ConventionName `json:"convention,omitempty"`
		runJSON
		Runs      []runJSON `json:"runs,omitempty"`
		Answers   []record  `json:"answers,omitempty"`
		RegimeMap []record  `json:"regime_map,omitempty"`
		Notes     []string  `json:"notes,omitempty"`
	}
	runJSON struct {
		Name    string   `json:"name,omitempty"`
		Choices record   `json:"choices,omitempty"`
		Rows    []record `json:"rows,omitempty"`
		Final   record   `json:"final,omitempty"`
	}
)

// JSON writes one problem as an object, and several under "problems". Where a
// problem has several runs, "rows" and "final" are those of the last.
func JSON(papers []*Paper) ([]byte, error) {
	var all []solvedJSON
	for _, p := range papers {
		solved := solvedJSON{ID: p.ID, Convention: p.Convention, Notes: p.Notes}
		for _, run := range p.Runs {
			if solved.runJSON = run.json(p.Task); len(p.Runs) > 1 {
				solved.Runs = append(solved.Runs, solved.runJSON)
			}
		}
		for _, g := range p.Grids {
			if !g.Aside && g.Columns == nil {
				solved.Answers = g.records()
			} else if g.Aside && (p.Task == problems.AskRegimes || p.Task == problems.AskOutcomes) {
				solved.RegimeMap = g.records()
			}
		}
		all = append(all, solved)
	}
	if len(all) == 1 {
		return output.JSON(all[0])
	}
	return output.JSON(map[string][]solvedJSON{"problems": all})
}

func (g *Grid) records() []record {
	records := make([]record, len(g.Rows))
	for i, row := range g.Rows {
		records[i] = record{}
		for k, cell := range row {
			records[i][g.Header[k]] = cell.String(number.FullDigits)
		}
	}
	return records
}

// json gives every row of a table, each pass's last of a procedure, and none where only the end is asked for.
func (r Run) json(task problems.Task) runJSON {
	j := runJSON{Name: string(r.Choices.Track), Choices: record{}, Final: record{}}
	for _, choice := range problems.AllChoices {
		if r.Choices.Has(choice) {
			j.Choices[string(choice)] = r.Choices.Text(choice)
		}
	}
	for _, at := range r.OfKind(reference.State) {
		j.Final[r.Columns[at].ID()] = r.Rows[len(r.Rows)-1][at].String()
	}
	columns := slices.DeleteFunc(r.Shown(), func(at int) bool { return r.Columns[at].Kind == reference.Given })
	for row := r.FirstRow(); row < len(r.Rows) && task != problems.AskPredictions; row++ {
		if task == problems.AskFormulas && row%r.RowsPerPass() != 0 {
			continue
		}
		cells := make(record, len(columns)+1)
		if r.Points == nil {
			cells[r.Counter] = fmt.Sprint(row)
		}
		for _, at := range columns {
			cells[r.Columns[at].ID()] = r.Rows[row][at].String()
		}
		j.Rows = append(j.Rows, cells)
	}
	return j
}
