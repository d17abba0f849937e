package grader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stepcheck/grader/claim"
	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
)

// stepClaim is kept to spot one η that is claimed for two regimes.
type stepClaim struct {
	of    *problems.Case
	eta   number.Number
	slot  slot
	wrong bool
}

func (m *marker) regimeSlot(c *problems.Case, regime reference.Regime) slot {
	if regime == "" || !slices.Contains(c.Bowl.Regimes(), regime) {
		return ""
	}
	return slot(m.CaseTitle(c) + ", " + claim.WordsFor(regime, len(m.Base.Weights)))
}

func (m *marker) requiredRegimes() []requirement {
	var required []requirement
	for i := range m.Cases {
		c := &m.Cases[i]
		for _, regime := range c.Bowl.Regimes() {
			required = append(required, requirement{slot: m.regimeSlot(c, regime), expected: func() string { return claim.RangeOf(c.Bowl, regime) }})
		}
	}
	return required
}

// regimeColumns returns the columns that are headed by a regime, and hold step sizes.
func (m *marker) regimeColumns(columns []layout.Column) []layout.Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c layout.Column) bool {
		return len(c.Meanings) != 1 || c.Meanings[0].Kind != layout.Regime
	})
}

func (m *marker) findRegimes(s *submission) []*piece {
	wanted := func(columns []layout.Column) bool {
		hasBoth := layout.Fields(columns, layout.OfChoice(problems.ChooseEta)) != nil && layout.Fields(columns, layout.OfKind(layout.Claim)) != nil
		return hasBoth || len(m.regimeColumns(columns)) > 1
	}
	return m.blockPieces(s, wanted, m.judgeRegimes)
}

func (m *marker) judgeRegimes(b *layout.Block, s scope) *piece {
	a := answersIn(b)
	cases := m.caseColumn(b, s, a)
	etas, regimes := layout.Fields(b.Columns, layout.OfChoice(problems.ChooseEta)), layout.Fields(b.Columns, layout.OfKind(layout.Claim))
	for i, line := range b.Body {
		previous := b.Head.Index
		if i > 0 {
			previous = b.Body[i-1].Index
		}
		named, known := cases.of(line)
		isClaim := regimes == nil || line.Index == previous+1 || m.isRegime(b.Cell(line, regimes[0].Pos).Text) || etas != nil && a.Style.Read(b.Cell(line, etas[0].Pos)).IsNumber()
		if !isClaim || !known && line.Index > previous+1 {
			break
		}
		start := m.startIn(b, line, a)
		judge := func(eta, words sheet.Cell, judged sheet.Cell) {
			named, known := named, known
			if cases.pos == 0 && !known && inTermsOfA().MatchString(eta.Text) {
				named, known = m.casesNamed("all"), true
			}
			if !known && eta.Text != "" && words.Text != "" {
				a.add(line, judged, "", cases.unknown())
			}
			for _, c := range named {
				m.judgeClaim(a, line, c, start, eta, words, judged)
			}
		}
		if etas != nil && regimes != nil {
			a.meanings[regimes[0].Pos] = "regime"
			judge(etaIn(b, line, etas, a), b.Cell(line, regimes[0].Pos), b.Cell(line, regimes[0].Pos))
			continue
		}
		for _, column := range m.regimeColumns(b.Columns) {
			a.meanings[column.Pos] = "η for that regime"
			judge(b.Cell(line, column.Pos), sheet.Cell{Text: column.Header}, b.Cell(line, column.Pos))
		}
	}
	p := a.piece(m)
	// Seen from the side, any list of regimes looks like a header.
	if p == nil || (etas == nil || regimes == nil) && 2*p.sense <= p.size {
		return nil
	}
	p.leaning -= 0.75 * float64(cases.loose)
	return p
}

var inTermsOfA = lazy.Regexp(`/\s*\(?\d*\s*a\b`)

// etaIn returns a line's step size, joining the two ends of a range that has a column for each.
func etaIn(b *layout.Block, line layout.Line, etas []layout.Field, a *answers) sheet.Cell {
	ends := map[layout.End]sheet.Cell{}
	for _, f := range slices.Backward(etas) {
		ends[f.End], a.meanings[f.Pos] = b.Cell(line, f.Pos), "η"
	}
	lower, upper := ends[layout.Lower], ends[layout.Upper]
	if ends[layout.Whole].Text != "" || lower.Text+upper.Text == "" {
		return ends[layout.Whole]
	}
	return sheet.Cell{At: cmp.Or(lower.At, upper.At), Text: "(" + cmp.Or(lower.Text, "0") + "; " + cmp.Or(upper.Text, "∞") + ")"}
}

func (m *marker) isRegime(words string) bool {
	_, understood := claim.ReadRegime(words, m.Base.Weights)
	return understood
}

// startIn returns the start that a line of claims gives, or nil.
func (m *marker) startIn(b *layout.Block, line layout.Line, a *answers) []number.Number {
	var choices problems.Choices
	for _, f := range layout.Fields(b.Columns, layout.OfChoice(problems.ChooseStart)) {
		if cell := b.Cell(line, f.Pos); m.readChoice(&choices, problems.ChooseStart, layout.Label{View: b.View, Value: cell}) == nil {
			a.meanings[f.Pos] = "start"
		}
	}
	return choices.Start
}

func (m *marker) judgeClaim(a *answers, line layout.Line, c *problems.Case, start []number.Number, etaCell, words, judged sheet.Cell) {
	if etaCell.Text == "" { // a template's line that was not used
		return
	}
	cell := report.Cell{Label: m.CaseTitle(c) + ", " + report.Safe(etaCell.Text, longestQuote), Verdict: report.Unreadable}
	if a.Style.Read(etaCell).IsNumber() && !strings.Contains(etaCell.Text, "=") {
		cell.Label = m.CaseTitle(c) + ", η = " + report.Safe(etaCell.Text, longestQuote)
	}
	regime, understood := claim.ReadRegime(words.Text, m.Base.Weights)
	eta, err := claim.ReadEta(etaCell.Text, a.Style.For(etaCell), c.Bowl, c.Values)
	switch {
	case etaCell.Kind == sheet.Date || etaCell.Kind == sheet.Uncalculated:
		cell.Message, judged = a.Style.Read(etaCell).Why, etaCell
	case words.Text == "":
		cell.Verdict, cell.Message = report.Missing, "Say which regime this η gives."
	case !understood:
		cell.Message = notUnderstood(claim.RegimeWords(len(m.Base.Weights)))
	case err != nil:
		cell.Message, judged = "This step size is not understood: "+err.Error()+".", etaCell
	default:
		judgement := claim.Judge(c.Bowl, start, eta, regime)
		cell.Verdict, cell.Message = judgement.Verdict, judgement.Message
		if judged == etaCell {
			cell.Label = m.CaseTitle(c) + ", " + report.Safe(words.Text, longestQuote)
		}
		if regime.Names != "" && m.reveal && !cell.Verdict.Accepted() {
			cell.Expected = claim.WordsFor(regime.Names, len(m.Base.Weights)) + ": " + claim.RangeOf(c.Bowl, regime.Names)
		}
		if judgement.Remark != "" {
			a.remarks = append(a.remarks, sentence(m.CaseTitle(c)+": "+judgement.Remark[:len(judgement.Remark)-1]))
		}
		added := a.add(line, judged, m.regimeSlot(c, judgement.Slot), cell)
		if eta.IsOne() && start == nil && added.slot != "" {
			added.claim = &stepClaim{c, eta.From, added.slot, cell.Verdict == report.Wrong}
		}
		return
	}
	a.add(line, judged, "", cell)
}

// cancelHedges takes the slot from a true claim whose η is also claimed, falsely, for another regime.
func (s *sheetOfMarks) cancelHedges() {
	for _, c := range s.claims {
		if !c.wrong && slices.ContainsFunc(s.claims, func(other stepClaim) bool {
			return other.wrong && other.of == c.of && other.eta.Equal(c.eta) && other.slot != c.slot
		}) {
			at := slices.IndexFunc(s.credits, func(credit credit) bool { return credit.slot == c.slot && credit.share > 0 })
			if at >= 0 {
				s.credits[at].share = 0
			}
			s.remark(fmt.Sprintf("η = %s is claimed for two regimes of %s, so it earns neither.", c.eta.Exact(), s.marker.CaseTitle(c.of)))
		}
	}
}
