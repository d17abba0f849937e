// Package regimes marks claims about which step sizes give which behaviour on a quadratic.
package regimes

import (
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/claim"
	"stepcheck/grader/memo"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/list"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

type kind struct {
	*task.Problem
	understood memo.Map[string, bool]
}

// New prepares to mark a problem that asks for regimes.
func New(p *task.Problem) task.Kind { return &kind{Problem: p} }

// slotOf returns "" for a regime that is not asked of the case.
func (k *kind) slotOf(c *problems.Case, regime quadratic.Regime) task.Slot {
	if !slices.Contains(c.Bowl.Regimes(), regime) {
		return ""
	}
	return task.Slot(k.CaseTitle(c) + ", " + claim.WordsFor(regime, len(k.Base.Weights)))
}

func (k *kind) Slots() []task.Requirement {
	var required []task.Requirement
	for _, c := range list.AllCases(k.Problem) {
		for _, regime := range c.Bowl.Regimes() {
			required = append(required, task.Requirement{
				Slot:     k.slotOf(c, regime),
				Expected: func() string { return claim.RangeOf(c.Bowl, regime) },
			})
		}
	}
	return required
}

func (k *kind) Find(s *task.Submission) []*task.Piece {
	headed := list.FindBlocks(k.Problem, s, isHeader, k.judgeBlock)
	// Beside a list that has every answer, one with no header is a remark on it.
	isRemark := func(p *task.Piece) bool {
		return slices.ContainsFunc(headed, func(other *task.Piece) bool {
			return other.Regions[0].Sheet == p.Regions[0].Sheet && other.Fitting >= len(k.Slots())
		})
	}
	unheaded := slices.DeleteFunc(list.FindUnheaded(k.Problem, s, k.axes, k.judgeBlock), isRemark)
	return slices.Concat(headed, list.FindGrids(k.Problem, s, k.axes, k.judgeGrid), unheaded)
}

// statement says that a step size gives a regime.
type statement struct {
	eta, words sheet.Cell
	// marked is whichever of those two takes the verdict.
	marked sheet.Cell
	start  []number.Number // nil where the claim is about any start
}

// add judges a statement about one case.
func (k *kind) add(l *list.List, c *problems.Case, s statement) {
	if s.eta.Text == "" { // a template's line that was not used
		return
	}
	cell := report.Cell{Label: k.labelOf(l, c, s.eta), Verdict: report.Unreadable}
	marked := s.marked
	regime, isUnderstood := claim.ReadRegime(s.words.Text, k.Base.Weights)
	eta, err := k.readEta(l.Style, c, s.eta)
	switch {
	case s.eta.Kind == sheet.Date || s.eta.Kind == sheet.Uncalculated:
		cell.Message = l.Style.Read(s.eta).Why
		marked = s.eta
	case s.words.Text == "":
		cell.Verdict = report.Missing
		cell.Message = "Say which regime this η gives."
	case !isUnderstood:
		cell.Message = task.NotUnderstood(claim.RegimeWords(len(k.Base.Weights)))
	case err != nil:
		cell.Message = "This step size is not understood: " + err.Error() + "."
		marked = s.eta
	default:
		l.Add(marked, k.judge(l, c, s, eta, regime))
		return
	}
	l.Add(marked, task.Answer{Cell: cell, IsClaim: true})
}

func (k *kind) readEta(style written.Style, c *problems.Case, cell sheet.Cell) (claim.Eta, error) {
	reader := claim.EtaReader{Style: style.For(cell), Least: k.Least(), Bowl: c.Bowl, Constants: c.Values}
	return reader.Read(cell.Text)
}

func (k *kind) isRegime(words string) bool {
	return k.understood.Get(strings.Clone(words), func() bool {
		_, isUnderstood := claim.ReadRegime(words, k.Base.Weights)
		return isUnderstood
	})
}

func (k *kind) labelOf(l *list.List, c *problems.Case, eta sheet.Cell) string {
	text := report.Safe(eta.Text, task.LongestQuote)
	if l.Style.Read(eta).IsNumber() && !strings.Contains(eta.Text, "=") {
		text = "η = " + text
	}
	return k.CaseTitle(c) + ", " + text
}

func (k *kind) judge(l *list.List, c *problems.Case, s statement, eta claim.Eta, regime claim.Regime) task.Answer {
	judgement := claim.Judge(c.Bowl, s.start, eta, regime)
	a := task.Answer{
		Cell:    report.Cell{Label: k.labelOf(l, c, s.eta), Verdict: judgement.Verdict, Message: judgement.Message},
		Slot:    k.slotOf(c, judgement.Slot),
		IsClaim: true,
	}
	if s.marked == s.eta {
		a.Label = k.CaseTitle(c) + ", " + report.Safe(s.words.Text, task.LongestQuote)
	}
	if regime.Names != "" && k.Reveal && !a.Verdict.Accepted() {
		a.Expected = claim.WordsFor(regime.Names, len(k.Base.Weights)) + ": " + claim.RangeOf(c.Bowl, regime.Names)
	}
	if k.Reveal && judgement.Counterexample != "" {
		a.Message += " " + judgement.Counterexample
	}
	if judgement.Remark != "" {
		l.Remarks = append(l.Remarks, problems.Capitalised(k.CaseTitle(c)+": "+judgement.Remark))
	}
	if eta.IsOne() && s.start == nil && a.Slot != "" {
		a.Subject = fmt.Sprintf("η = %s on %s", eta.From.Exact(), k.CaseTitle(c))
	}
	return a
}

// Settle takes the slot from a true claim whose η is also claimed, falsely, for another regime.
func (k *kind) Settle(answers []*task.Answer) []string {
	falselyClaimed := map[string][]task.Slot{}
	for _, a := range answers {
		if a.Subject != "" && a.Verdict == report.Wrong {
			falselyClaimed[a.Subject] = append(falselyClaimed[a.Subject], a.Slot)
		}
	}
	var remarks []string
	for _, a := range answers {
		isAnother := func(other task.Slot) bool { return other != a.Slot }
		if a.Share > 0 && slices.ContainsFunc(falselyClaimed[a.Subject], isAnother) {
			a.Share = 0
			remarks = append(remarks, a.Subject+" is claimed for two regimes, so it earns neither.")
		}
	}
	return remarks
}
