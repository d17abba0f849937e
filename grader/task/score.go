package task

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/report"
)

// Mark judges the pieces that were matched to a problem, and scores it.
func Mark(p *Problem, kind Kind, s *Submission, pieces []*Piece) report.Problem {
	total := newMarks(p)
	all := judge(p, s, pieces)
	if len(all) == 0 {
		return total.Problem
	}
	all.dropReplaced()
	all.leaveDisputesToAPerson()
	var settled []string
	if settler, settles := kind.(Settler); settles {
		settled = settler.Settle(all.allAnswers())
	}
	slots := kind.Slots()
	reported, passedOver := all.choose(slots)
	for _, a := range reported {
		a.close()
		total.include(a)
	}
	for _, remark := range settled {
		total.Remark(remark)
	}
	total.remarkOn(passedOver)
	total.score(reported, slots)
	return total.Problem
}

func (m *Marks) include(a *attempt) {
	m.Attempted = true
	m.Convention = cmp.Or(a.Convention, m.Convention)
	isTold := func(c report.Cell) bool { return slices.Contains(m.shared, sharedCell{c.Place, c.Label}) }
	if len(m.Cells) == 0 && len(a.Cells) > 0 {
		m.Cells = a.Cells // most problems have one attempt, which may be long
	} else {
		m.Cells = append(m.Cells, slices.DeleteFunc(a.Cells, isTold)...)
	}
	isToldOf := func(f report.Finding) bool { return isTold(f.Cell) }
	m.Findings = append(m.Findings, slices.DeleteFunc(a.Findings, isToldOf)...)
	m.shared = append(m.shared, a.shared...)
	m.Tables = append(m.Tables, a.Tables...)
	m.Arithmetic = append(m.Arithmetic, a.Arithmetic...)
	m.Doubts = append(m.Doubts, a.Doubts...)
	for _, remark := range a.Remarks {
		m.Remark(remark)
	}
	if a.hasRivalRuns() {
		m.Remark("Where several runs answer the same thing, the best one counts.")
	}
	switch {
	case m.missing == nil:
		m.missing = a.missing
	case a.missing != nil:
		m.missing = Join(m.missing, a.missing.Cell)
		m.missing.Cost += a.missing.Cost
		m.missing.Count += a.missing.Count - 1
		m.missing.Others = append(m.missing.Others, a.missing.Others...)
	}
}

func (m *Marks) remarkOn(passedOver attempts) {
	const mostNamed = 5
	for i, a := range passedOver {
		switch {
		case i == mostNamed:
			m.Remark("The same goes for " + report.Count(len(passedOver)-i, "more attempt") + ".")
			return
		case a.isEarlier:
			m.Remark(a.piece.Source() + " is an earlier version, so it was not marked.")
		default:
			m.Remark(a.piece.Source() + " is another attempt at this problem. Only the best one is marked.")
		}
	}
}

func (m *Marks) score(reported attempts, slots []Requirement) {
	if m.missing != nil {
		m.Findings = append(m.Findings, *m.missing)
	}
	var earned float64
	var shares []string
	var absent []Requirement
	for _, r := range slots {
		share := 0.0
		switch best := reported.best(r.Slot); {
		case best != nil:
			share, _ = best.share(r.Slot)
		case r.Optional:
			continue
		case !reported.leaveBlank(r.Slot):
			absent = append(absent, r)
		}
		earned += share
		shares = append(shares, report.Percent(share))
	}
	m.listAbsent(absent)
	m.Score = earned / float64(len(shares))
	for i := range m.Findings { // so far each cost is a share of one slot
		m.Findings[i].Cost /= float64(len(shares))
	}
	var sum string
	switch {
	case len(reported.allAnswers()) > 0:
		sum = fmt.Sprintf("%s of %s right", report.Marks(earned), report.Count(len(shares), "answer"))
	case len(shares) > 1:
		sum = fmt.Sprintf("(%s) / %d runs", strings.Join(shares, " + "), len(shares))
	default:
		return // the one run has shown its own arithmetic
	}
	m.Arithmetic = append(m.Arithmetic, sum+" = "+report.Percent(m.Score))
}

// leaveBlank reports whether a slot has a cell of its own that is listed as missing.
func (all attempts) leaveBlank(in Slot) bool {
	return slices.ContainsFunc(all.allAnswers(), func(a *Answer) bool { return a.Slot == in })
}

func (m *Marks) listAbsent(absent []Requirement) {
	if absent == nil {
		return
	}
	var names []string
	for _, r := range absent {
		c := report.Cell{Label: string(r.Slot), Verdict: report.Missing}
		name := c.Label
		if m.reveal && r.Expected != nil {
			c.Expected = r.Expected()
			name += " (" + c.Expected + ")"
		}
		m.Cells = append(m.Cells, c)
		names = append(names, name)
	}
	m.Findings = append(m.Findings, report.Finding{Count: 1, Cost: float64(len(absent)), Cell: report.Cell{
		Label:   report.Count(len(names), "answer"),
		Verdict: report.Missing,
		Message: "Still to do: " + strings.Join(names, "; ") + ".",
	}})
}
