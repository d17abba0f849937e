package grader

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"stepcheck/grader/follow"
	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// shownDigits is how many digits an expected value is given to.
const shownDigits = 8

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
		if i == 0 || runs[i-1].result == nil || key(runs[i-1].choices) != key(r.choices) {
			readings = append(readings, r.howRead()...)
		}
	}
	for k, part := range parts {
		table := s.show(part.region, part.block.Columns, part.lines(), func(c layout.Column) string { return meaningOf(c, part, runs) })
		if k == len(parts)-1 {
			table.Reading, table.Runs = append(table.Reading, readings...), drawn(runs)
		}
	}
}

// writeUnmarked leaves a run to a person, and says what it needs.
func (s *sheetOfMarks) writeUnmarked(parts []*grid, r *run) {
	for _, fault := range r.chosen.faults {
		if s.verdicts[fault.Place] == "" {
			s.add(fault)
		}
	}
	var finding *report.Finding
	for _, row := range r.rows {
		for _, field := range r.track.fields {
			if e := row.entries[field]; e.Kind != written.Blank {
				finding = joined(finding, s.list(report.Cell{
					Place: parts[e.Piece].place(e.At), Label: "a run", Written: e.Text, Verdict: report.Unchecked, Message: sentence(r.obstacle),
				}))
			}
		}
	}
	if finding != nil {
		s.Findings = append(s.Findings, *finding)
	}
}

func sentence(text string) string { return problems.Capitalised(text) + "." }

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
		if c.Place = parts[mark.Piece].place(mark.At); mark.Verdict == report.Carried && mark.Cause >= 0 {
			c.Message = "Worked correctly from your " + marks[mark.Cause].At.String() + "."
		}
		switch c = s.list(c); {
		case c.Verdict == report.Missing:
			s.missing = joined(s.missing, c)
		case !c.Verdict.Accepted() && c.Verdict != report.Wrong:
			if groups[c.Message] == nil {
				order = append(order, c.Message)
			}
			groups[c.Message] = joined(groups[c.Message], c)
		}
	}
	for _, cause := range r.result.Causes {
		var finding *report.Finding
		for _, i := range cause.Marks {
			finding = joined(finding, s.Cells[first+i])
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

func (r *run) rowLabel(row int) string {
	t, prefix := r.reference.Table, ""
	if r.marker.Cover == problems.CoverMomentum {
		prefix = string(trackRun(r.plain)) + ", "
	}
	switch {
	case !t.PerPoint():
		return fmt.Sprintf("%st = %d, ", prefix, row)
	case row == 0:
		return prefix + "the start, "
	}
	return fmt.Sprintf("%spass %d, point %s, ", prefix, t.PassOf(row), r.marker.points[t.PointOf(row)])
}

func (r *run) cell(mark follow.Mark, rowLabel string) report.Cell {
	t := r.reference.Table
	column := t.Columns[mark.Column]
	c := report.Cell{Label: rowLabel + column.Label, Written: mark.Text, Verdict: mark.Verdict}
	if mark.Row == 0 && column.Role == reference.RoleWeight {
		c.Label = rowLabel + string(column.Name)
	}
	switch mark.Verdict {
	case report.Correct, report.Carried:
		if mark.Early {
			c.Message = "Right, with a value rounded before it was used."
		}
		return c
	case report.Imprecise:
		c.Message = r.marker.tooFewDigits()
	case report.Unchecked:
		c.Message = "Too little working is shown to tell rounding from a mistake here. Write more of the working, or more digits."
	case report.Unreadable:
		c.Message = mark.Why
	case report.Missing:
		c.Written = ""
	case report.Wrong:
		c.Message = r.whyWrong(mark)
		if mark.Mistake != nil {
			c.Mistake = mark.Mistake.ID
		}
	}
	if r.marker.reveal && mark.Working != nil {
		c.Expected = mark.Expected.Text(shownDigits)
		if mark.Inputs != nil && column.Formula.Work() <= longestFormula && r.followsWritten(mark) {
			parameters := t.Parameters()
			c.Working = column.Formula.Text(t.Label) + " = " + column.Formula.Text(func(name expr.Name) string {
				if value, ok := parameters[name]; ok {
					return value.Exact()
				}
				return mark.Inputs[name].Text(shownDigits)
			})
			c.Working = strings.TrimSuffix(c.Working, " = "+c.Expected) + " = " + c.Expected
		}
	}
	return c
}

// longestFormula is the most work that a formula may be and still be worth printing.
const longestFormula = 250

// followsWritten reports whether the row before a cell is written, so that its working is one step.
func (r *run) followsWritten(mark follow.Mark) bool {
	_, found := slices.BinarySearchFunc(r.work.Rows, mark.Row-1, func(row follow.Row, index int) int { return row.Index - index })
	return found || mark.Row <= 1 || r.reference.Table.Columns[mark.Column].Role != reference.RoleWeight && !r.reference.Table.PerPoint()
}

func (m *marker) tooFewDigits() string {
	return "This is right as far as it goes, but it is rounded too far. Give " + m.Marking.Precision() + "."
}

func (r *run) whyWrong(mark follow.Mark) string {
	t := r.reference.Table
	switch column := t.Columns[mark.Column]; {
	case mark.Mistake != nil:
		return mark.Mistake.Hint
	case mark.Kind == written.Overflow:
		return "The value is still well within what a computer can hold here."
	case mark.Shared:
		return "All the weights of this row are off in proportion, so the slip is in this row's Pred or Loss."
	case !r.followsWritten(mark):
		return "This does not follow from the last row that is written before it."
	case column.Role == reference.RoleWeight && t.Momentum.Form != "":
		return "This does not follow from your own earlier cells by the form of momentum that fits the rest."
	case column.Formula == nil:
		return "This is not the value that the problem gives."
	}
	var inputs []string
	for _, name := range t.Columns[mark.Column].Formula.Names() {
		if at := t.Named(name); at >= 0 && t.Columns[at].Role != reference.RoleGiven && r.plan.weightField(at) < 0 {
			return "This does not follow from your own earlier cells. Work it out again from them."
		}
		inputs = append(inputs, t.Label(name))
	}
	return "This does not follow from your own " + joinAnd(inputs) + ". Work it out again from them."
}

func joinAnd(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

func (s *sheetOfMarks) writeScore(r *run) {
	m, score := s.marker, r.result.Score
	if !r.plain {
		s.Convention = m.conventions[r.convention].Name
	}
	if m.Cover == problems.CoverMomentum && !r.plain && r.reference.Table.Beta.IsZero() {
		score.Trivial = "with β = 0 there is no momentum"
	}
	title, in := "", r.slot()
	if m.Cover != "" {
		title = fmt.Sprintf("%s (%s): ", cmp.Or(in, "a run"), r.scope.Range)
	} else if len(m.Choose) > 0 {
		title = r.scope.Range.String() + ": "
	}
	s.Arithmetic = append(s.Arithmetic, title+score.Arithmetic())
	switch {
	case score.Trivial != "":
		s.remark(fmt.Sprintf("The run at %s earns nothing, because %s.", r.scope.Range, score.Trivial))
	case in == "":
		s.remark(fmt.Sprintf("The run at %s %s, which is none of the regimes asked for.", r.scope.Range, r.bowl().Behaviour(r.reference.Table.Eta).Overall()))
	default:
		s.credits = append(s.credits, credit{slot: in, share: score.Value()})
	}
	var early []string
	for _, mark := range r.result.Marks {
		if mark.Early {
			early = append(early, mark.At.String())
		}
	}
	if early != nil {
		s.remark("Values were rounded before they were used, in " + report.List(early, 6) + ". That costs nothing here, but keep all the digits until the end.")
	}
	if r.result.Drifted {
		s.remark("Rounding has taken the final weights more than 5% from the exact ones. The marks stand; keep more digits to stay closer.")
	}
	if len(m.Choose) == 0 {
		s.remark(m.divergence(m.conventions[r.convention]))
	}
}

// howRead says how the rows were lined up, where that is not simply one by one.
func (r *run) howRead() []string {
	var lines []string
	if described := r.marker.describe(r.chosen, r.choices.Or(r.marker.Defaults())); described != "" {
		lines = append(lines, described)
	}
	t, used := r.reference.Table, 0
	for _, index := range r.alignment.rows {
		if index != skipped && (!t.PerPoint() || index <= t.LastRow()+r.alignment.stride*btoi(!r.plan.shows(t, reference.RoleWeight))) {
			used++
		}
	}
	if r.alignment.stride > 1 {
		lines = append(lines, "Each row was read as a whole pass.")
	}
	if left := len(r.rows) - used; left > 0 {
		lines = append(lines, fmt.Sprintf("Not marked: %s past the end of the problem or out of order.", report.Count(left, "row")))
	}
	return lines
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// meaningOf says what a column was taken as by any run.
func meaningOf(c layout.Column, g *grid, runs []*run) string {
	var meanings []string
	for i, f := range g.fields {
		if f.Pos != c.Pos {
			continue
		}
		meaning := map[layout.Kind]string{layout.Counter: "count", layout.Claim: "regime", layout.Method: "method", layout.Choice: string(f.Choice)}[f.Kind]
		for _, r := range runs {
			if r.result == nil {
				continue
			}
			t := r.reference.Table
			if at := slices.Index(r.plan.fields, i); at >= 0 {
				if meaning = t.Columns[at].Label; f.Is(reference.RoleWeight) && !t.PerPoint() {
					meaning = "next " + meaning
				}
			} else if at := slices.Index(r.plan.old, i); at >= 0 {
				if meaning = string(t.Columns[at].Name); t.PerPoint() {
					meaning = "old " + meaning
				}
			} else {
				continue
			}
			if r.marker.Cover == problems.CoverMomentum {
				meaning += " in " + string(trackRun(r.plain))
			}
		}
		if meaning != "" {
			meanings = append(meanings, meaning)
		}
	}
	return strings.Join(meanings, " and ")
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
