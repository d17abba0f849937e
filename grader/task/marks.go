package task

import (
	"slices"
	"strings"
	"unicode/utf8"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
)

// LongestQuote is how much of a student's cell a report repeats.
const LongestQuote = 60

// Marks is the sheet that one piece's marks are written on. A kind may add to its
// Findings, Arithmetic and Tables, and set its Convention; the methods do the rest.
type Marks struct {
	report.Problem
	reveal  bool
	credits []credit
	answers []*Answer
	// verdicts lets a table show the verdict on each of its cells.
	verdicts map[report.Place]report.Verdict
	// missing is the one finding that all the missing cells share.
	missing *report.Finding
	// shared holds the cells that were listed by AddShared.
	shared []sharedCell
}

type sharedCell struct {
	report.Place
	label string
}

// credit is what a run earns in a slot, from 0 to 1.
type credit struct {
	slot  Slot
	share float64
}

// Answer is a cell that is judged alone: a formula, a single value or a claim. Unlike a run, it can be guessed.
type Answer struct {
	report.Cell
	Slot  Slot // empty where it earns nothing
	Share float64
	// Under identifies the student's choices that it rests on. Answers under different choices cannot disagree.
	Under string
	// IsClaim is set where a list may hold several for the slot, and a wrong one takes it from the right ones.
	IsClaim bool
	// Subject is what a claim is about, for a Settler.
	Subject string
}

func newMarks(p *Problem) *Marks {
	return &Marks{
		Problem:  report.Problem{ID: p.ID, Title: p.Title, MaxPoints: p.Marks, Cells: []report.Cell{}},
		reveal:   p.Reveal,
		verdicts: map[report.Place]report.Verdict{},
	}
}

// MakeRoom prepares for so many more cells to be listed.
func (m *Marks) MakeRoom(cells int) {
	m.Cells = slices.Grow(m.Cells, cells)
	if len(m.verdicts) == 0 {
		m.verdicts = make(map[report.Place]report.Verdict, cells)
	}
}

// Remark says something that costs nothing, once.
func (m *Marks) Remark(text string) { m.Remarks = appendNew(m.Remarks, text) }

// Doubt asks for a person, because the piece may have been misread. The reason is a sentence that says where.
func (m *Marks) Doubt(reason string) { m.Doubts = appendNew(m.Doubts, reason) }

func appendNew(texts []string, text string) []string {
	if text == "" || slices.Contains(texts, text) {
		return texts
	}
	return append(texts, text)
}

// Credit gives a run its share of a slot. Of several, the best counts.
func (m *Marks) Credit(in Slot, share float64) { m.credits = append(m.credits, credit{in, share}) }

// Answer records a cell that fills a slot by itself. It is listed once the other pieces have been heard.
func (m *Marks) Answer(a Answer) { m.answers = append(m.answers, &a) }

// List adds a cell, and returns it as the report has it. Missing cells share one finding, and others get none.
func (m *Marks) List(c report.Cell) report.Cell {
	c.Written = report.Safe(c.Written, LongestQuote)
	if !m.reveal || c.Verdict.Accepted() {
		c.Expected = ""
		c.Working = ""
	}
	// A cell may hold several values, and shows the verdict that most needs attention.
	if shown := m.verdicts[c.Place]; shown == "" || shown.Accepted() {
		m.verdicts[c.Place] = c.Verdict
	}
	m.Cells = append(m.Cells, c)
	if c.Verdict == report.Missing {
		m.missing = Join(m.missing, c)
	} else {
		m.Attempted = true
	}
	return c
}

// Add lists a cell, with a finding of its own where it is at fault.
func (m *Marks) Add(c report.Cell) {
	if c.Verdict == report.Unreadable && strings.ContainsRune(c.Written, utf8.RuneError) {
		c.Message = written.WhyNotUTF8
	}
	c = m.List(c)
	if c.Verdict != report.Missing && !c.Verdict.Accepted() {
		m.Findings = append(m.Findings, report.Finding{Cell: c, Count: 1, Cost: 1 - ShareOf(c.Verdict)})
	}
}

// LoseToAbsence adds a share of one slot to what the missing cells cost.
func (m *Marks) LoseToAbsence(share float64) {
	if m.missing != nil {
		m.missing.Cost += share
	}
}

// AddShared is Add for a cell that several pieces may judge, as the runs of a comparison do their function.
// The report has it once.
func (m *Marks) AddShared(c report.Cell, cost float64) {
	if c = m.List(c); !c.Verdict.Accepted() {
		m.Findings = append(m.Findings, report.Finding{Cell: c, Count: 1, Cost: cost})
	}
	m.shared = append(m.shared, sharedCell{c.Place, c.Label})
}

// VerdictAt returns the verdict that has been listed for a cell, or "".
func (m *Marks) VerdictAt(place report.Place) report.Verdict { return m.verdicts[place] }

// Join adds a cell to a finding, or begins one where f is nil.
func Join(f *report.Finding, c report.Cell) *report.Finding {
	if f == nil {
		return &report.Finding{Cell: c, Count: 1}
	}
	f.Count++
	if c.At != (sheet.Address{}) {
		f.Others = append(f.Others, c.At)
	}
	return f
}

// Show adds a table as the student wrote it. meaning says what a column was taken as, or "" where it was ignored.
func (m *Marks) Show(
	r Region, columns []layout.Column, lines []layout.Line, meaning func(layout.Column) string,
) *report.Table {
	table := r.Table()
	if r.Sideways {
		table.Reading = []string{"The table is on its side, so each of its rows was read as a column."}
	}
	for _, c := range columns {
		header := report.Safe(c.Header, LongestQuote)
		column := report.Column{Letter: r.PosName(c.Pos), Header: header, Meaning: meaning(c)}
		table.Header = append(table.Header, column.Header)
		table.Columns = append(table.Columns, column)
	}
	for _, line := range lines {
		row := make([]report.Shown, len(columns))
		for i, c := range columns {
			cell := r.Cell(line, c.Pos)
			row[i] = report.Shown{At: cell.At, Text: report.Safe(cell.Text, LongestQuote)}
		}
		table.Rows = append(table.Rows, row)
	}
	m.Tables = append(m.Tables, table)
	return &m.Tables[len(m.Tables)-1]
}

// close lists the answers, and gives each shown cell that has no verdict the one that was listed for it.
func (m *Marks) close() {
	for _, a := range m.answers {
		m.Add(a.Cell)
		if a.Verdict == report.Missing {
			m.LoseToAbsence(1)
		}
	}
	for _, table := range m.Tables {
		for _, row := range table.Rows {
			for i, shown := range row {
				if shown.Verdict == "" {
					row[i].Verdict = m.verdicts[report.Place{File: table.File, Sheet: table.Sheet, At: shown.At}]
				}
			}
		}
	}
}
