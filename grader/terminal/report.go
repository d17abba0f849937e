package terminal

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/report"
)

const (
	bold Colour = "1"
	dim  Colour = "2"
	// mostFindings is how many are spelled out for one problem.
	mostFindings = 20
)

var colours = map[report.Verdict]Colour{
	report.Correct: "32", report.Carried: "36", report.Imprecise: "33", report.Wrong: "1;31",
	report.Missing: "35", report.Unreadable: "1;35", report.Unchecked: "1;35",
}

// Report writes each problem's table, findings and score, and then the total.
func Report(r *report.Report, coloured bool) string {
	w := &Writer{Coloured: coloured}
	w.Report(r)
	return w.String()
}

// Report writes a whole report.
func (w *Writer) Report(r *report.Report) {
	for i := range r.Problems {
		p := &r.Problems[i]
		if p.Attempted || p.Override != nil || len(r.Problems) == 1 && r.Total == nil {
			w.Problem(p)
		}
	}
	w.comment("", r.Total)
	for _, item := range r.ForPerson {
		w.comment(item.Title+". ", item.Override)
	}
	w.Notes(r)
	w.Gap()
	if len(r.Problems)+len(r.ForPerson) > 1 {
		var rows [][]string
		for _, p := range r.Problems {
			rows = append(rows, []string{string(p.ID), p.Summary()})
		}
		for _, item := range r.ForPerson {
			rows = append(rows, []string{string(item.ID), item.Summary()})
		}
		w.Table(nil, rows)
		w.Gap()
	}
	w.Painted(bold, "Score: "+r.Summary())
}

func (w *Writer) comment(about string, override *report.Override) {
	if override != nil && override.Comment != "" {
		w.Gap()
		w.Paragraph("", about+"From your marker: "+override.Comment)
	}
}

// Notes writes what a report says apart from its problems.
func (w *Writer) Notes(r *report.Report) {
	for _, text := range slices.Concat(r.Warnings(), r.Notes) {
		w.Gap()
		w.Paragraph("", text)
	}
}

// Problem writes one problem's part of a report.
func (w *Writer) Problem(p *report.Problem) {
	w.Gap()
	w.Painted(bold, p.Heading())
	w.comment("", p.Override)
	if !p.Attempted {
		if p.Override == nil && !p.MayBeUnread {
			w.Line("Not attempted.")
		}
		return
	}
	if !w.OmitsTables {
		for _, table := range p.Tables {
			w.markedTable(table)
		}
	}
	var legend []string
	for _, tally := range p.Tally() {
		text := fmt.Sprintf("%s %d %s", tally.Verdict.Symbol(), tally.Count, tally.Verdict)
		legend = append(legend, w.paint(colours[tally.Verdict], text))
	}
	w.Gap()
	w.put("  " + strings.Join(legend, "   "))
	for _, f := range p.Findings[:min(len(p.Findings), mostFindings)] {
		w.Gap()
		w.Painted(colours[f.Verdict], strings.TrimSpace(p.Where(f.Place)+"  "+f.Headline()))
		for _, line := range f.Details() {
			w.Paragraph("    ", line)
		}
	}
	if more := len(p.Findings) - mostFindings; more > 0 {
		w.Gap()
		w.Line(fmt.Sprintf("There are %d more findings; --json and --xlsx have them all.", more))
	}
	w.Gap()
	for _, remark := range p.Remarks {
		w.Paragraph("", remark)
	}
	w.Gap()
	for _, line := range p.Arithmetic {
		w.Paragraph("", line)
	}
}

func (w *Writer) markedTable(t report.Table) {
	w.Gap()
	for _, line := range append([]string{t.Source()}, t.HowRead()...) {
		w.Paragraph("", line)
	}
	const mostRows = 40
	header := append([]string{t.LineHeader()}, t.Header...)
	var rows [][]cell
	for _, row := range t.Excerpt(mostRows) {
		if row == nil {
			rows = append(rows, []cell{{text: "…", colour: dim}})
			continue
		}
		cells := []cell{{text: t.LineName(row), colour: dim}}
		for _, shown := range row {
			c := cell{text: shown.Short(), colour: colours[shown.Verdict]}
			if shown.Verdict != "" {
				c.mark = " " + shown.Verdict.Symbol()
			}
			cells = append(cells, c)
		}
		rows = append(rows, cells)
	}
	w.Gap()
	w.table(header, rows)
}
