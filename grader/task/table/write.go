package table

import (
	"cmp"
	"fmt"
	"slices"

	"stepcheck/grader/mistake"
	"stepcheck/grader/report"
	"stepcheck/grader/score"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/problems"
	"stepcheck/reference"
)

func (j *judgement) write(m *task.Marks) {
	j.writeCells(m)
	j.writeStatements(m)
	j.writeScore(m)
	j.writeRemarks(m)
	j.writeDoubts(m)
	tables := j.run.show(m)
	if described := j.run.made().Describe(j.form.Or(j.run.Defaults())); described != "" {
		tables[0].Reading = append(tables[0].Reading, described)
	}
	tables[0].Runs = []report.Run{j.drawn()}
	m.Tables = append(m.Tables, tables...)
}

// writeUnmarked leaves a run to a person, and says what it needs.
func (r *run) writeUnmarked(m *task.Marks) {
	for _, fault := range r.made().Faults {
		m.Add(fault)
	}
	var finding *report.Finding
	for _, cell := range r.reading.Work() {
		region := task.Region{View: r.submission.View(r.sheetOf(cell.Place), false)}
		finding = task.Join(finding, m.List(report.Cell{
			Place:   region.Place(cell.Address()),
			Label:   "a run",
			Written: cell.Text,
			Verdict: report.Unchecked,
			Message: task.Sentence(r.obstacle),
		}))
	}
	if finding != nil {
		m.Findings = append(m.Findings, *finding)
	}
	m.Tables = append(m.Tables, r.show(m)...)
}

func (j *judgement) writeCells(m *task.Marks) {
	first := len(m.Cells)
	m.MakeRoom(len(j.Marks))
	var rowLabel string
	var messages []string
	alike := map[string]*report.Finding{}
	for i, mark := range j.Marks {
		if i == 0 || mark.Row != j.Marks[i-1].Row {
			rowLabel = j.rowLabel(mark.Row)
		}
		c := m.List(j.cell(i, rowLabel))
		if c.Verdict != report.Imprecise && !c.Verdict.NeedsPerson() {
			continue
		}
		if alike[c.Message] == nil {
			messages = append(messages, c.Message)
		}
		alike[c.Message] = task.Join(alike[c.Message], c)
	}
	for _, cause := range j.Causes {
		m.Findings = append(m.Findings, j.finding(cause, m.Cells[first:]))
	}
	for _, message := range messages {
		finding := alike[message]
		finding.Cost = float64(finding.Count) / float64(max(j.score.Cells, finding.Count))
		if finding.Verdict == report.Imprecise {
			finding.Cost = j.Marking.Imprecise
		}
		m.Findings = append(m.Findings, *finding)
	}
	m.LoseToAbsence(float64(j.Count(report.Missing)) / float64(max(j.score.Cells, len(j.Marks))))
}

// finding tells of a cause once. cells has one for each mark.
func (j *judgement) finding(cause mistake.Cause, cells []report.Cell) report.Finding {
	var finding *report.Finding
	for _, i := range cause.Marks {
		finding = task.Join(finding, cells[i])
	}
	for _, i := range cause.Spoiled {
		finding.Spoiled = append(finding.Spoiled, j.Marks[i].At)
	}
	first := j.Marks[cause.Marks[0]]
	if cause.Mistake != nil {
		finding.Title = cause.Mistake.Title
	}
	if cause.IsGathered {
		finding.Mistake = ""
		finding.Message = fmt.Sprintf("Many of %s do not follow from your own earlier cells, "+
			"and no one mistake explains them. "+
			"They are charged together. Work this one out again first.", j.Columns[first.Column].Quantity)
	}
	finding.Cost = score.CostOf(cause, j.Marking) * j.score.Coverage()
	finding.Habit = cause.Charge != reference.Slip
	finding.Spot = &report.Spot{
		Row:         first.Row,
		RowLabel:    j.rowLabel(first.Row),
		Column:      slices.Index(j.Shown(), first.Column),
		ColumnLabel: j.Columns[first.Column].Label,
	}
	return *finding
}

func (j *judgement) writeScore(m *task.Marks) {
	r, where := j.run, j.run.regions[0]
	if j.form.Track != problems.Plain {
		m.Convention = j.convention().Name
	}
	if j.form.Track == problems.WithMomentum && j.descent().Beta.IsZero() {
		j.score.Trivial = "with β = 0 there is no momentum"
	}
	if r.copyOf != nil {
		j.score.Trivial = "it only repeats the numbers of the run at " + r.copyOf.regions[0].String()
	}
	in, whyNot := r.slot()
	title := ""
	if r.Cover != "" {
		title = fmt.Sprintf("%s (%s): ", cmp.Or(in, "a run"), where.Where())
	} else if len(r.Choose) > 0 {
		title = where.Where() + ": "
	}
	m.Arithmetic = append(m.Arithmetic, title+j.score.Arithmetic())
	switch {
	case j.score.Trivial != "":
		m.Remark(fmt.Sprintf("The run at %s earns nothing, because %s.", where.Where(), j.score.Trivial))
	case in == "":
		m.Remark(fmt.Sprintf("The run at %s %s.", where.Where(), whyNot))
	default:
		m.Credit(in, j.score.Value())
	}
}

func (j *judgement) writeRemarks(m *task.Marks) {
	const mostNamed = 6
	var early []sheet.Address
	for _, mark := range j.Marks {
		if mark.Early {
			early = append(early, mark.At)
		}
	}
	// Among many wrong cells, some follow from another rounding by chance.
	if early != nil && !slices.ContainsFunc(j.Causes, mistake.Cause.IsWholesale) {
		origins := j.run.regions[0].Sheet.Origins
		m.Remark("Values were rounded before they were used, in " + origins.NameAll(early, mostNamed) +
			". That costs nothing here, but keep all the digits until the end.")
	}
	if j.HasDrifted() {
		m.Remark("Rounding has taken the final " + j.Noun + "s more than 5% from the exact ones. " +
			"The marks stand; keep more digits to stay closer.")
	}
	if len(j.run.Choose) == 0 {
		m.Remark(j.run.DivergenceRemark(j.convention()))
	}
}
