package grader

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
)

// slot is one of the equal shares of a problem's marks: an answer, a claim or a run.
type slot string

// requirement is a slot that a whole answer fills. expected is for revealed reports.
type requirement struct {
	slot
	expected func() string
	optional bool // it shares the marks only where it is answered
}

// credit is what one piece of work earns in a slot, from 0 to 1.
type credit struct {
	slot
	share   float64
	cancels bool // a wrong claim, which takes the slot away from right ones
}

// sheetOfMarks gathers one problem's report.
type sheetOfMarks struct {
	report.Problem
	marker  *marker
	credits []credit
	// verdicts lets a table show the verdict on each of its cells.
	verdicts map[report.Place]report.Verdict
	missing  *report.Finding
	claims   []stepClaim
}

const longestQuote = 60

func (r region) place(at sheet.Address) report.Place {
	return report.Place{File: r.Book.Name, Sheet: r.Sheet.Name, At: at}
}

func (s *sheetOfMarks) remark(text string) {
	if text != "" && !slices.Contains(s.Remarks, text) {
		s.Remarks = append(s.Remarks, text)
	}
}

// list adds a cell, without a finding of its own.
func (s *sheetOfMarks) list(c report.Cell) report.Cell {
	c.Written = report.Safe(c.Written, longestQuote)
	if !s.marker.reveal || c.Verdict.Accepted() {
		c.Expected, c.Working = "", ""
	}
	if s.verdicts == nil {
		s.verdicts = map[report.Place]report.Verdict{}
	}
	// A cell may hold several values, and shows the verdict that most needs attention.
	if shown := s.verdicts[c.Place]; shown == "" || shown.Accepted() {
		s.verdicts[c.Place] = c.Verdict
	}
	s.Cells, s.Attempted = append(s.Cells, c), s.Attempted || c.Verdict != report.Missing
	return c
}

// add adds a cell, with a finding unless it is accepted. All that are missing share one.
func (s *sheetOfMarks) add(c report.Cell) {
	c = s.list(c)
	switch {
	case c.Verdict == report.Missing:
		s.missing = joined(s.missing, c)
	case !c.Verdict.Accepted():
		s.Findings = append(s.Findings, report.Finding{Cell: c, Count: 1})
	}
}

// joined adds a cell to a finding, or begins one.
func joined(f *report.Finding, c report.Cell) *report.Finding {
	if f == nil {
		return &report.Finding{Cell: c, Count: 1}
	}
	if f.Count++; c.At != (sheet.Address{}) {
		f.Others = append(f.Others, c.At)
	}
	return f
}

// answer adds a cell that fills a slot by itself.
func (s *sheetOfMarks) answer(in slot, c report.Cell) {
	s.add(c)
	if in != "" {
		s.credits = append(s.credits, credit{in, shareOf(c.Verdict), c.Verdict == report.Wrong && s.marker.takesClaims()})
	}
}

func shareOf(v report.Verdict) float64 {
	switch {
	case v.Accepted():
		return 1
	case v == report.Imprecise:
		return 0.5
	}
	return 0
}

func (m *marker) takesClaims() bool {
	return m.Task == problems.AskRegimes || m.Task == problems.AskOutcomes
}

// show adds a table as the student wrote it. Its cells must have been listed.
func (s *sheetOfMarks) show(r region, columns []layout.Column, lines []layout.Line, meaning func(layout.Column) string) *report.Table {
	table := r.table()
	if r.Sideways {
		table.Reading = []string{"The table is on its side, so each of its rows was read as a column."}
	}
	for _, c := range columns {
		header := report.Safe(c.Header, longestQuote)
		table.Header = append(table.Header, header)
		table.Columns = append(table.Columns, report.Column{Letter: r.PosName(c.Pos), Header: header, Meaning: meaning(c)})
	}
	shown := make([]report.Shown, 0, len(lines)*len(columns))
	for _, line := range lines {
		for _, c := range columns {
			cell := r.Cell(line, c.Pos)
			shown = append(shown, report.Shown{At: cell.At, Text: report.Safe(cell.Text, longestQuote), Verdict: s.verdicts[r.place(cell.At)]})
		}
		table.Rows = append(table.Rows, shown[len(shown)-len(columns):])
	}
	s.Tables = append(s.Tables, table)
	return &s.Tables[len(s.Tables)-1]
}

// earned returns a slot's share: for claims the best unless one is wrong, and otherwise the mean.
func (s *sheetOfMarks) earned(in slot) (share float64, tried bool) {
	var sum, best, count float64
	for _, c := range s.credits {
		if c.slot != in {
			continue
		}
		if c.cancels {
			return 0, true
		}
		sum, best, count = sum+c.share, max(best, c.share), count+1
	}
	if s.marker.takesClaims() || count == 0 {
		return best, count > 0
	}
	return sum / count, true
}

func (s *sheetOfMarks) finish() report.Problem {
	if !s.Attempted {
		return report.Problem{ID: s.ID, Title: s.Title, MaxPoints: s.MaxPoints, Cells: []report.Cell{}}
	}
	s.cancelHedges()
	total, required := 0.0, slices.DeleteFunc(s.marker.required(), func(r requirement) bool {
		_, tried := s.earned(r.slot)
		return r.optional && !tried
	})
	var absent, shares []string
	for _, r := range required {
		share, tried := s.earned(r.slot)
		total, shares = total+share, append(shares, report.Percent(share))
		if tried {
			continue
		}
		c := report.Cell{Label: string(r.slot), Verdict: report.Missing}
		if s.marker.reveal && r.expected != nil {
			c.Expected = r.expected()
		}
		s.list(c)
		absent = append(absent, strings.TrimSuffix(c.Label+" ("+c.Expected+")", " ()"))
	}
	if s.missing != nil {
		s.Findings = append(s.Findings, *s.missing)
	}
	if absent != nil {
		s.Findings = append(s.Findings, report.Finding{Count: 1, Cell: report.Cell{
			Label: report.Count(len(absent), "answer"), Verdict: report.Missing, Message: "Still to do: " + strings.Join(absent, "; ") + ".",
		}})
	}
	s.Score = total / float64(len(required))
	switch {
	case s.marker.Task != problems.AskTable:
		s.Arithmetic = append(s.Arithmetic, fmt.Sprintf("%s of %s right = %s", report.Marks(total), report.Count(len(required), "answer"), report.Percent(s.Score)))
	case len(required) > 1:
		s.Arithmetic = append(s.Arithmetic, fmt.Sprintf("(%s) / %d runs = %s", strings.Join(shares, " + "), len(required), report.Percent(s.Score)))
	}
	return s.Problem
}
