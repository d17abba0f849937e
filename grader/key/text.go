package key

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader"
	"stepcheck/grader/output"
	"stepcheck/grader/terminal"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

const (
	shownDigits = 10
	csvDigits   = 17
	// mostPrintedRows is the longest table that a terminal or a page gets in full.
	mostPrintedRows = 101
)

// Printed returns a grid as people read it: without residuals, and with a long run sampled.
func (g *Grid) Printed(digits int) (header []string, rows [][]string) {
	width := len(g.Header)
	if at := slices.IndexFunc(g.Columns, func(c Live) bool { return c.Solution != nil && c.Columns[c.Column].Role == reference.RoleResidual }); at >= 0 {
		width = at
	}
	const firstRows = 11
	kept := milestones(len(g.Rows) - 1)
	for i, row := range g.Rows {
		if len(g.Rows) <= mostPrintedRows || g.Columns == nil || i < firstRows || slices.Contains(kept, i) {
			rows = append(rows, texts(row[:width], digits))
		}
	}
	return g.Header[:width], rows
}

// LabelLine writes a grid's labels on one line.
func (g *Grid) LabelLine() string {
	var parts []string
	for _, label := range g.Labels {
		values := strings.Join(texts(label[1:], shownDigits), ", ")
		if len(label) > 2 {
			values = "(" + values + ")"
		}
		parts = append(parts, label[0].Text+" = "+values)
	}
	return strings.Join(parts, ", ")
}

// Text writes the papers as aligned tables.
func Text(papers []*Paper) string {
	var out terminal.Writer
	for _, p := range papers {
		out.Gap()
		out.Line(fmt.Sprintf("%s: %s", p.ID, p.Title))
		for _, g := range p.Grids {
			if g.Aside && p.Task == problems.AskTable {
				continue
			}
			out.Gap()
			for _, line := range []string{g.Title, g.LabelLine()} {
				if line != "" {
					out.Line(line)
				}
			}
			header, rows := g.Printed(shownDigits)
			out.Table(header, rows)
			if len(rows) < len(g.Rows) {
				out.Line(fmt.Sprintf("%d of %d rows are shown; --csv and --json give them all.", len(rows), len(g.Rows)))
			}
		}
		out.Gap()
		for _, note := range p.Notes {
			out.Paragraph("", note)
		}
	}
	return out.String()
}

// CSV writes the answers alone, in the shape that students hand in.
func CSV(papers []*Paper) []byte {
	var rows [][]string
	for _, p := range papers {
		if rows != nil {
			rows = append(rows, nil)
		}
		if len(papers) > 1 {
			rows = append(rows, []string{grader.ProblemTag + string(p.ID)})
		}
		rows = append(rows, p.csvRows(len(p.Choose) > 0)...)
	}
	return output.CSV(rows)
}

func (p *Paper) csvRows(withLabels bool) [][]string {
	var rows [][]string
	for _, g := range p.Grids {
		if g.Aside {
			continue
		}
		if rows != nil {
			rows = append(rows, nil)
		}
		for _, label := range g.Labels {
			if withLabels {
				rows = append(rows, texts(label, csvDigits))
			}
		}
		if withLabels && g.Labels != nil {
			rows = append(rows, nil)
		}
		rows = append(rows, g.Header)
		for _, row := range g.Rows {
			rows = append(rows, texts(row, csvDigits))
		}
	}
	return rows
}

// Cells returns a template as rows of text, with its statement on top.
func (p *Paper) Cells() [][]string {
	rows := [][]string{{p.Title}, {grader.ProblemTag + string(p.ID)}}
	for _, line := range p.Preamble() {
		rows = append(rows, []string{line})
	}
	return append(append(rows, nil, []string{nameLabel, ""}, nil), p.csvRows(true)...)
}

const nameLabel = "Your name"

// Preamble returns the statement, the givens and what to hand in, a paragraph at a time.
func (p *Paper) Preamble() []string {
	var lines []string
	if p.Statement != "" {
		lines = strings.Split(p.Statement, "\n")
	}
	for _, given := range p.Givens() {
		lines = append(lines, given.String())
	}
	return append(lines, strings.Join(p.HandIn()[1:], " "))
}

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
	j := runJSON{Name: r.Name, Choices: record{}, Final: record{}}
	for _, choice := range problems.AllChoices {
		if r.Choices.Has(choice) {
			j.Choices[string(choice)] = r.Choices.Text(choice)
		}
	}
	for k, weight := range r.Final() {
		j.Final[string(r.Weights[k])] = weight.String()
	}
	columns := slices.DeleteFunc(r.Shown(), func(at int) bool { return r.Columns[at].Role == reference.RoleGiven })
	for row := firstRow(r.Table); row < len(r.Rows) && task != problems.AskPredictions; row++ {
		if task == problems.AskFormulas && row%r.RowsPerPass() != 0 {
			continue
		}
		cells := make(record, len(columns)+1)
		if !r.PerPoint() {
			cells["t"] = fmt.Sprint(row)
		}
		for _, at := range columns {
			cells[r.Columns[at].ID()] = r.Rows[row][at].String()
		}
		j.Rows = append(j.Rows, cells)
	}
	return j
}
