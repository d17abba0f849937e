package grader

import (
	"stepcheck/grader/follow"
	"stepcheck/grader/formula"
	"stepcheck/grader/layout"
	"stepcheck/grader/memo"
	"stepcheck/grader/report"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// marker marks one problem.
type marker struct {
	*problems.Problem
	lexicon     *layout.Lexicon
	conventions []problems.Convention
	points      []string // each training point, written out
	reveal      bool
	// onlyFollowed is set for a table that earns nothing here, but that predictions follow from.
	onlyFollowed bool

	references  memo.Map[solving, *follow.Reference]
	finals      memo.Map[solving, []number.Number]
	formulas    memo.Map[int, *formula.Judge]
	divergences memo.Map[problems.ConventionName, string]
	landscapes  memo.Map[string, *reference.Landscape]
	bowls       memo.Map[int, *reference.Quadratic]
	studies     memo.Map[struct{}, *reference.Study]
}

// solving identifies one run under one convention.
type solving struct {
	choices    string
	convention int
	plain      bool
}

func newMarker(p *problems.Problem, reveal bool) *marker {
	m := &marker{Problem: p, lexicon: layout.NewLexicon(p), conventions: p.Conventions(), reveal: reveal}
	m.references.Most, m.landscapes.Most = 64, 16 // these are large
	for _, point := range p.Base.Data {
		m.points = append(m.points, problems.Tuple(point))
	}
	return m
}

func (m *marker) least() written.Precision { return written.Least(m.Marking) }

// find returns everything in a submission that could be work on the problem.
func (m *marker) find(s *submission, tables *matching) []*piece {
	switch m.Task {
	case problems.AskTable:
		return m.findTables(s)
	case problems.AskFormulas:
		return m.findFormulas(s)
	case problems.AskPredictions:
		return m.findPredictions(s, tables)
	case problems.AskMinima:
		return m.findMinima(s)
	case problems.AskRegimes:
		return m.findRegimes(s)
	default:
		return m.findOutcomes(s)
	}
}

// required lists the slots that make up a whole answer.
func (m *marker) required() []requirement {
	switch m.Task {
	case problems.AskTable:
		return m.requiredRuns()
	case problems.AskFormulas:
		return m.requiredFormulas()
	case problems.AskPredictions:
		return m.requiredPredictions()
	case problems.AskMinima:
		return m.requiredMinima()
	case problems.AskRegimes:
		return m.requiredRegimes()
	default:
		return m.requiredOutcomes()
	}
}

func (m *marker) report(matched *matching) report.Problem {
	marks := &sheetOfMarks{marker: m, Problem: report.Problem{ID: m.ID, Title: m.Title, MaxPoints: m.Marks, Cells: []report.Cell{}}}
	for _, p := range matched.pieces {
		if p.marker == m {
			p.write(marks)
		}
	}
	for _, p := range matched.repeats {
		if p.marker == m && p.size > 0 {
			marks.remark(p.place() + " also looks like work on this problem. It was not marked; --sheet and --range choose what is.")
		}
	}
	return marks.finish()
}

// divergence says, where it is so, that the problem's own run diverges.
func (m *marker) divergence(convention problems.Convention) string {
	return m.divergences.Get(convention.Name, func() string { return m.Divergence(convention) })
}
