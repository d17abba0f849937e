package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"stepcheck/grader/follow"
	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/task"
	"stepcheck/grader/task/choice"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

func (s *sheetOfMarks) writeRuns(parts []*grid, runs []*run) {
	var readings []string
	for i, r := range runs {
		if r.result == nil {
			s.writeUnmarked(parts, r)
			continue
		}
		s.writeCells(parts, r)
		s.writeStatements(r)
		s.writeScore(r)
		if i == 0 || runs[i-1].result == nil || choice.Key(runs[i-1].choices) != choice.Key(r.choices) {
			readings = append(readings, r.howRead()...)
		}
	}
	for k, part := range parts {
		table := s.Show(part.Region, part.block.Columns, part.lines(), func(c layout.Column) string { return meaningOf(c, part, runs) })
		if k == len(parts)-1 {
			table.Reading, table.Runs = append(table.Reading, readings...), drawn(runs)
		}
	}
}

// writeUnmarked leaves a run to a person, and says what it needs.
func (s *sheetOfMarks) writeUnmarked(parts []*grid, r *run) {
	for _, fault := range r.chosen.Faults {
		if !s.IsListed(fault.Place) {
			s.Add(fault)
		}
	}
	var finding *report.Finding
	for _, row := range r.rows {
		for _, field := range r.track.fields {
			if e := row.entries[field]; e.Kind != written.Blank {
				finding = task.Join(finding, s.List(report.Cell{
					Place: parts[e.Piece].Place(e.At), Label: "a run", Written: e.Text, Verdict: report.Unchecked, Message: task.Sentence(r.obstacle),
				}))
			}
		}
	}
	if finding != nil {
		s.Findings = append(s.Findings, *finding)
	}
}

func (s *sheetOfMarks) writeCells(parts []*grid, r *run) {
	marks, first := r.result.Marks, len(s.Cells)
	s.Cells = slices.Grow(s.Cells, len(marks))
	rowLabel, labelled := "", -1
	groups := map[string]*report.Finding{}
	var order []string
	for _, mark := range marks {
		if mark.Row != labelled {
			rowLabel, labelled = r.rowLabel(mark.Row), mark.Row
		}
		c := r.cell(mark, rowLabel)
		if c.Place = parts[mark.Piece].Place(mark.At); mark.Verdict == report.Carried && mark.Cause >= 0 {
			c.Message = "Worked correctly from your " + marks[mark.Cause].At.String() + "."
		}
		switch c = s.List(c); {
		case c.Verdict == report.Missing:
		case !c.Verdict.Accepted() && c.Verdict != report.Wrong:
			if groups[c.Message] == nil {
				order = append(order, c.Message)
			}
			groups[c.Message] = task.Join(groups[c.Message], c)
		}
	}
	for _, cause := range r.result.Causes {
		var finding *report.Finding
		for _, i := range cause.Marks {
			finding = task.Join(finding, s.Cells[first+i])
		}
		for _, i := range cause.Spoiled {
			finding.Spoiled = append(finding.Spoiled, marks[i].At)
		}
		begins := marks[cause.Marks[0]]
		finding.Habit = cause.Charge != follow.Slip
		finding.Spot = &report.Spot{
			Row: begins.Row, RowLabel: strings.TrimSuffix(r.rowLabel(begins.Row), ", "),
			Column: slices.Index(r.reference.Table.Shown(), begins.Column), ColumnLabel: r.reference.Table.Columns[begins.Column].Label,
		}
		s.Findings = append(s.Findings, *finding)
	}
	for _, message := range order {
		s.Findings = append(s.Findings, *groups[message])
	}
}

func (s *sheetOfMarks) writeScore(r *run) {
	m, score := s.marker, r.result.Score
	if !r.plain {
		s.Convention = m.Accepted[r.convention].Name
	}
	if m.Cover == problems.CoverMomentum && !r.plain && r.reference.Table.Beta.IsZero() {
		score.Trivial = "with β = 0 there is no momentum"
	}
	title, in := "", r.slot()
	if m.Cover != "" {
		title = fmt.Sprintf("%s (%s): ", cmp.Or(in, "a run"), r.scope.Range)
	} else if len(m.Choose) > 0 {
		title = r.scope.String() + ": "
	}
	s.Arithmetic = append(s.Arithmetic, title+score.Arithmetic())
	switch {
	case score.Trivial != "":
		s.Remark(fmt.Sprintf("The run at %s earns nothing, because %s.", r.scope.Range, score.Trivial))
	case in == "":
		s.Remark(fmt.Sprintf("The run at %s %s, which is none of the regimes asked for.", r.scope.Range, r.bowl().Behaviour(r.reference.Table.Eta).Overall()))
	default:
		s.Credit(in, score.Value())
	}
	var early []string
	for _, mark := range r.result.Marks {
		if mark.Early {
			early = append(early, mark.At.String())
		}
	}
	if early != nil {
		s.Remark("Values were rounded before they were used, in " + report.List(early, 6) + ". That costs nothing here, but keep all the digits until the end.")
	}
	if r.result.Drifted {
		s.Remark("Rounding has taken the final weights more than 5% from the exact ones. The marks stand; keep more digits to stay closer.")
	}
	if len(m.Choose) == 0 {
		s.Remark(m.DivergenceRemark(m.Accepted[r.convention]))
	}
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// drawn returns the student's own weights in each run.
func drawn(runs []*run) []report.Run {
	var all []report.Run
	for _, r := range runs {
		if r.result == nil {
			continue
		}
		t := r.reference.Table
		d := report.Run{Weights: make([][]number.Wide, len(t.Weights))}
		for _, w := range t.Weights {
			name := string(w)
			if r.marker.Cover == problems.CoverMomentum {
				name += ", " + string(trackRun(r.plain))
			} else if len(runs) > 1 {
				name += ", η = " + t.Eta.Exact()
			}
			d.Names = append(d.Names, name)
		}
		for _, mark := range r.result.Marks {
			if len(d.Steps) == 0 || d.Steps[len(d.Steps)-1] != mark.Row {
				d.Steps = append(d.Steps, mark.Row)
				for k := range d.Weights {
					d.Weights[k] = append(d.Weights[k], number.Float(math.NaN()))
				}
			}
			if column := t.Columns[mark.Column]; column.Role == reference.RoleWeight && mark.IsNumber() && !mark.Echo {
				d.Weights[column.Index][len(d.Steps)-1] = mark.Number
			}
			if mark.Verdict == report.Wrong && !slices.Contains(d.Slips[max(0, len(d.Slips)-1):], len(d.Steps)-1) {
				d.Slips = append(d.Slips, len(d.Steps)-1)
			}
		}
		all = append(all, d)
	}
	return all
}
