package grader

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"stepcheck/grader/layout"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

// region is some cells of one sheet.
type region struct {
	*layout.View
	sheet.Range
}

// piece is some cells taken as work on one problem. The same cells may be a piece for several, until they are matched.
type piece struct {
	marker  *marker
	regions []region
	// size counts the cells that hold answers, and sense those that make sense as this problem's.
	size, sense int
	// leaning is further evidence for or against, such as a title or the training points.
	leaning float64
	// foreign is set where it has a weight or points that the problem does not.
	foreign bool
	// isSlight is set for one row with no count, which may be any list of parameters.
	isSlight bool
	// statements are the claims beside a table's runs, which are marked with them.
	statements []report.Place
	// obstacle says why none of it can be marked.
	obstacle string
	// slots lists what it answers, where answering that twice is a second attempt and not more work.
	slots []slot
	// final is the last weights of a table, for predictions to follow from; slipped says that it has a wrong cell.
	final   []number.Interval
	slipped bool
	// judge and write are put off because most pieces are never chosen. Until judge has run, sense is an upper bound.
	judge func()
	write func(*sheetOfMarks)
}

func (p *piece) judged() *piece {
	if judge := p.judge; judge != nil {
		p.judge = nil
		judge()
	}
	return p
}

func (p *piece) fit() float64 { return float64(p.sense) + p.leaning }

func (p *piece) understood() float64 { return float64(p.sense) / float64(max(1, p.size)) }

func (p *piece) fitsWell() bool {
	const well = 0.9
	return p.size > 0 && min(p.fit(), float64(p.sense)) >= well*float64(p.size)
}

func (p *piece) overlaps(other *piece) bool {
	return slices.ContainsFunc(p.regions, func(r region) bool { return slices.ContainsFunc(other.regions, r.overlaps) })
}

func (r region) overlaps(other region) bool {
	return r.Sheet == other.Sheet && r.From.Row <= other.To.Row && other.From.Row <= r.To.Row && r.From.Col <= other.To.Col && other.From.Col <= r.To.Col
}

func (r region) table() report.Table {
	return report.Table{File: r.Book.Name, Sheet: r.Sheet.Name, Range: r.Range, Sideways: r.Sideways}
}

func (p *piece) place() string { return p.regions[0].table().Source() }

// doubt is a piece of work that could belong to several problems.
type doubt []*piece

func (d doubt) String() string {
	var ids []string
	for _, p := range d {
		if !slices.Contains(ids, string(p.marker.ID)) {
			ids = append(ids, string(p.marker.ID))
		}
	}
	return fmt.Sprintf("%s could be work on %s", d[0].place(), strings.Join(ids, " or "))
}

// matching is the pieces that will be marked, and those that will not.
type matching struct {
	pieces    []*piece
	repeats   []*piece // further attempts at what a better piece answers
	undecided []doubt
}

func (g *Grader) match(s *submission) *matching {
	var pool []*piece
	add := func(m *marker, in *submission, tables *matching) {
		if s.budget.IsSpent() {
			return
		}
		for _, p := range m.find(in, tables) {
			if !tables.marksAlready(p) && g.weigh(s, p) {
				pool = append(pool, p)
			}
		}
	}
	for _, m := range g.markers {
		if m.Task == problems.AskTable {
			add(m, s, &matching{})
		}
	}
	tables := assign(pool)
	rest := tables.unexplained(s)
	for _, m := range g.markers {
		if m.Task != problems.AskTable {
			add(m, rest, tables)
		}
	}
	return assign(pool)
}

// unexplained returns the submission without the sheets that hold nothing but a table that fits well.
func (m *matching) unexplained(s *submission) *submission {
	rest := *s
	rest.views = slices.DeleteFunc(slices.Clone(s.views), func(v *layout.View) bool {
		return slices.ContainsFunc(m.pieces, func(p *piece) bool {
			return p.marker.Task == problems.AskTable && p.fitsWell() && p.regions[0].Sheet == v.Sheet && p.regions[0].Range == v.Sheet.Extent()
		})
	})
	return &rest
}

// marksAlready reports whether p is only a claim that stands beside a run.
func (m *matching) marksAlready(p *piece) bool {
	r := p.regions[0]
	return p.size == 1 && slices.ContainsFunc(m.pieces, func(table *piece) bool {
		return slices.ContainsFunc(table.statements, func(claim report.Place) bool { return r.Holds(claim.At) && claim == r.place(claim.At) })
	})
}

// weigh adds what the names around a piece say, and reports whether it may be that problem's at all.
func (g *Grader) weigh(s *submission, p *piece) bool {
	const tagged, named, hinted = 1e6, 0.8, 0.4
	isAmong := func(id problems.ID) bool { return slices.ContainsFunc(s.tags, func(t tag) bool { return t.id == id }) }
	switch id := s.tagOver(p.regions[0]); {
	case id == p.marker.ID:
		p.leaning += tagged
	case id != "" && (isAmong(p.marker.ID) || g.Set.Problem(id) != nil) && p.judged().understood() < 1,
		id != "" && isAmong(p.marker.ID):
		return false
	}
	if slices.Contains(s.earlier, p.regions[0].Book.Name) {
		p.leaning -= tagged / 2
	}
	if len(g.markers) == 1 {
		return true
	}
	for nearness, text := range p.regions[0].surroundings() {
		words := " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ") + " "
		has := func(phrase string) bool {
			return strings.Contains(words, " "+strings.ToLower(strings.ReplaceAll(phrase, "-", " "))+" ")
		}
		if has(string(p.marker.ID)) {
			p.leaning += named / float64(1+nearness/2)
		} else if slices.ContainsFunc(p.marker.Keywords, has) {
			p.leaning += hinted / float64(1+nearness/2)
		}
	}
	if p.isSlight && p.leaning < tagged/4 && !p.judged().fitsWell() {
		return false
	}
	// Among several problems, a stray word is not an answer.
	return p.marker.Task == problems.AskTable && !p.marker.onlyFollowed || p.judged().sense > 0 || p.leaning > tagged/4 || len(g.Set.Problems) == 1 && !p.marker.onlyFollowed
}

// surroundings returns the text just above a region, the name of its sheet, and that of its file.
func (r region) surroundings() []string {
	const rowsAbove = 3
	var above []string
	first, _ := slices.BinarySearchFunc(r.Sheet.Cells, r.From.Row-rowsAbove, func(c sheet.Cell, row int) int { return c.At.Row - row })
	for _, cell := range r.Sheet.Cells[first:] {
		if cell.At.Row >= r.From.Row {
			break
		}
		if cell.At.Col <= r.To.Col && cell.At.Col >= r.From.Col-1 {
			above = append(above, cell.Text)
		}
	}
	return []string{strings.Join(above, " "), r.Sheet.Name, filepath.Base(r.Book.Name)}
}
