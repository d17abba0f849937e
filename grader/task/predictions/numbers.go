package predictions

import (
	"math"
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task"
	"stepcheck/grader/task/list"
	"stepcheck/grader/written"
)

const (
	// marginOverChance is how many bits a series must have beyond what some cell or other in the files would give.
	marginOverChance = 4
	// searchAllowance is the work that may go into runs which are only guessed at: about a hundred in closed form.
	searchAllowance = 2_000_000
)

// search looks for the predictions that no header or name points to.
type search struct {
	finder
	// labelled holds the pieces that headers and names have given.
	labelled []*task.Piece
	chance   float64
	// targets holds what each run that has been tried could rightly give.
	targets   map[string][]target
	guesses   map[guessKey][]guess
	loose     map[guessKey][]layout.Label
	allowance int
}

func (f finder) findByNumbers(labelled []*task.Piece) []*task.Piece {
	cells := 0
	for _, v := range f.submission.Upright() {
		cells += len(v.Sheet.Cells)
	}
	s := &search{
		finder:    f,
		labelled:  labelled,
		chance:    math.Log2(float64(cells)) + marginOverChance,
		targets:   map[string][]target{},
		guesses:   map[guessKey][]guess{},
		loose:     map[guessKey][]layout.Label{},
		allowance: searchAllowance,
	}
	var pieces []*task.Piece
	for _, group := range f.groups() {
		if piece := s.judgeGroup(slices.DeleteFunc(group, s.isSomethingElse)); piece != nil {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// groups returns the series that stand beside the same test inputs, and then each other one by itself.
func (f finder) groups() [][]series {
	var groups [][]series
	beside := &task.Cells{}
	for _, v := range f.submission.Views {
		for _, group := range f.besideInputs(v) {
			groups = append(groups, group)
			for _, member := range group {
				beside.Add(v.Sheet, member.cells[0].At)
			}
		}
	}
	for _, v := range f.submission.Views {
		for _, lone := range f.alone(v) {
			if !beside.Has(v.Sheet, lone.cells[0].At) {
				groups = append(groups, []series{lone})
			}
		}
	}
	return groups
}

// isSomethingElse spots a series that is part of a run, is headed as another quantity,
// or stands in a list whose header gives the predictions to another column.
func (s *search) isSomethingElse(candidate series) bool {
	page, at := candidate.Sheet, candidate.cells[0].At
	if !slices.ContainsFunc(candidate.values, written.Value.IsNumber) || list.InRun(s.submission, page, at) {
		return true
	}
	if s.answers.Has(page, at) {
		return false
	}
	isInList := slices.ContainsFunc(s.labelled, func(p *task.Piece) bool { return p.Uses(page, at) })
	return isInList || slices.ContainsFunc(candidate.headings(), s.headsAnotherQuantity)
}

// headings returns the cell just before a series, and the one that crosses its first.
func (s series) headings() []sheet.Cell {
	headings := s.crossings(s.cells[0])
	if len(s.leading) > 0 {
		headings = append(headings, s.leading[len(s.leading)-1])
	}
	return headings
}

// crossings returns the words that stand across from one of the cells in a series' line.
func (s series) crossings(cell sheet.Cell) []sheet.Cell {
	var words []sheet.Cell
	for _, line := range s.crossing {
		if across := s.Cell(line, s.PosOf(cell.At)); s.IsPhrase(across) {
			words = append(words, across)
		}
	}
	return words
}

func (k *kind) headsAnotherQuantity(heading sheet.Cell) bool {
	if !written.IsWords(heading) {
		return false
	}
	return slices.ContainsFunc(k.Lexicon.Read(heading.Text), func(m layout.Meaning) bool {
		return m.Kind == layout.Quantity && !m.Is(layout.RolePred)
	})
}

// judgeGroup returns the piece of work in some series that stand together, or nil.
func (s *search) judgeGroup(group []series) *task.Piece {
	var readings []reading
	for _, member := range group {
		readings = append(readings, s.read(member))
	}
	var kept []reading
	for _, r := range readings {
		if r.fits || s.isPlainlyPredictions(r) || slices.ContainsFunc(readings, r.rivals) {
			kept = append(kept, r)
		}
	}
	if kept == nil {
		return nil
	}
	l := s.listOf(kept)
	for _, r := range kept {
		from := s.runIn(r.scope)
		for test, cell := range r.cells {
			l.Meanings[l.PosOf(cell.At)] = "prediction"
			s.add(l, cell, r.values[test], test, from)
		}
	}
	return l.Piece()
}

// listOf begins the list around some series, seen so that each is a column.
func (s *search) listOf(readings []reading) *list.List {
	first := readings[0]
	var extent sheet.Range
	for _, r := range readings {
		extent = extent.Including(r.extent().From).Including(r.extent().To)
		for _, cell := range r.leading {
			if slices.ContainsFunc(r.scope.Own, func(l layout.Label) bool { return l.Value == cell }) {
				extent = extent.Including(cell.At)
			}
		}
	}
	isAlongRow := !first.Sideways && extent.From != extent.To
	l := list.Over(s.Problem, task.Region{View: s.submission.View(first.Sheet, isAlongRow), Range: extent})
	l.HowRead = []string{"These predictions were found by their numbers."}
	if first.hasInputs() {
		for pos := l.PosOf(first.inputs.From); pos <= l.PosOf(first.inputs.To); pos++ {
			l.Meanings[pos] = "test input"
		}
	}
	return l
}
