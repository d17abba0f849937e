package grader

import (
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

// minimumOf returns the name and value of a case's k-th answer: each weight's optimum, and then the least value.
func (m *marker) minimumOf(c *problems.Case, k int) (slot, number.Number) {
	values := append(slices.Clone(c.Bowl.Minimiser), c.Bowl.Minimum)
	return slot(m.CaseTitle(c) + ", " + m.MinimumHeaders()[k]), values[k]
}

func (m *marker) requiredMinima() []requirement {
	var required []requirement
	for i := range m.Cases {
		for k := range m.MinimumHeaders() {
			in, value := m.minimumOf(&m.Cases[i], k)
			required = append(required, requirement{slot: in, expected: value.Exact})
		}
	}
	return required
}

// minimumFields takes starred headers, or plain ones where the table is clearly not a run.
func minimumFields(columns []layout.Column) []layout.Field {
	fields := layout.Fields(columns, func(f layout.Meaning) bool { return f.Kind == layout.Minimiser || f.Kind == layout.Minimum })
	isRun := layout.Fields(columns, func(f layout.Meaning) bool {
		return f.Kind == layout.Counter && fields == nil || f.Is(reference.RoleGradient) && fields == nil || f.Kind == layout.Choice && f.Choice == problems.ChooseEta
	}) != nil
	if isRun {
		return nil
	}
	for kind, role := range map[layout.Kind]reference.Role{layout.Minimiser: reference.RoleWeight, layout.Minimum: reference.RoleCost} {
		if !slices.ContainsFunc(fields, func(f layout.Field) bool { return f.Kind == kind }) {
			for _, f := range layout.Fields(columns, hasRole(role)) {
				f.Kind, f.Doubtful = kind, true
				fields = append(fields, f)
			}
		}
	}
	slices.SortStableFunc(fields, func(a, b layout.Field) int { return a.Pos - b.Pos })
	return fields
}

func (m *marker) findMinima(s *submission) []*piece {
	wanted := func(columns []layout.Column) bool {
		return slices.ContainsFunc(minimumFields(columns), func(f layout.Field) bool { return f.Kind == layout.Minimiser })
	}
	return m.blockPieces(s, wanted, m.judgeMinima)
}

func (m *marker) judgeMinima(b *layout.Block, s scope) *piece {
	a := answersIn(b)
	cases, fields := m.caseColumn(b, s, a), minimumFields(b.Columns)
	naming := m.lexicon.Namings[max(0, slices.IndexFunc(m.lexicon.Namings, func(n layout.Naming) bool {
		return !slices.ContainsFunc(fields, func(f layout.Field) bool { _, known := n[f.Stem]; return f.Kind == layout.Minimiser && !known })
	}))]
	// The least value comes last, since it follows through from the student's own minimiser.
	slices.SortStableFunc(fields, func(a, b layout.Field) int { return int(a.Kind - b.Kind) })
	for _, line := range b.Body {
		named, known := cases.of(line)
		if known && cases.pos > 0 && b.Cell(line, cases.pos).Text == "" {
			continue
		}
		own := expr.Values{}
		for _, f := range fields {
			cell, value := b.Value(line, f)
			k, isOurs := naming[f.Stem]
			if f.Kind == layout.Minimum {
				k, isOurs = len(m.Base.Weights), true
			} else if isOurs && value.IsNumber() {
				own[m.Base.Weights[k]] = value.Number.Number()
			}
			// A plain "L(w)" may head the functions themselves.
			if !isOurs || f.Pos == cases.pos || f.Doubtful && value.Kind == written.Unreadable {
				continue
			}
			if a.meanings[f.Pos] = m.MinimumHeaders()[k]; f.Parts > 1 {
				a.meanings[f.Pos] = "the minimiser"
			}
			if !known && value.IsNumber() && line.Index <= b.LineOf(a.To)+1 {
				a.add(line, cell, "", cases.unknown())
			}
			for _, c := range named {
				in, _ := m.minimumOf(c, k)
				a.add(line, cell, in, m.minimumCell(c, k, value, own))
			}
		}
	}
	p := a.piece(m)
	// With no star and no column of cases, it may be any numbers, such as another problem's data.
	isSure := slices.ContainsFunc(fields, func(f layout.Field) bool { return !f.Doubtful }) || layout.Fields(b.Columns, layout.OfChoice(problems.ChooseCase)) != nil
	if p == nil || !isSure && 2*a.accepted() <= max(p.size, 2) {
		return nil
	}
	p.leaning -= 0.25 * float64(cases.loose)
	return p
}

// minimumCell judges a case's k-th answer. own is the minimiser that the student gave.
func (m *marker) minimumCell(c *problems.Case, k int, value written.Value, own expr.Values) report.Cell {
	in, exact := m.minimumOf(c, k)
	right := number.Point(exact.Wide())
	if exact.IsZero() { // a numerical search only comes near it, and a share of 0 leaves no room
		right = right.Widen(number.Float(m.Marking.Tolerance))
	}
	if k < len(m.Base.Weights) {
		return m.valueCell(string(in), value, right, "The gradient is not 0 there. Set each derivative to 0, and solve.")
	}
	cell := m.valueCell(string(in), value, right, "That is not the least value. Put the minimiser back into the function.")
	if carried, _ := m.judgeValue(value, number.Point(c.Objective.Eval(own).Wide())); cell.Verdict == report.Wrong && carried.Accepted() && value.IsNumber() {
		return report.Cell{Label: cell.Label, Verdict: report.Carried, Message: "Worked correctly from your minimiser."}
	}
	return cell
}
