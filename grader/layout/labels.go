package layout

import (
	"slices"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
	"stepcheck/problems"
)

// ProblemTag begins the cell in which a key or a template names its problem.
const ProblemTag = "stepcheck problem: "

// Label is a value with a name beside it, above it, or in the same cell.
type Label struct {
	*View
	Topic Topic
	Value sheet.Cell // for a name, its address is zero
}

// labelReader reads the labels of one upright view.
type labelReader struct {
	*Lexicon
	*View
	inTable func(sheet.Address) bool
}

// Labels finds the labelled values in an upright view, apart from the cells that are in tables.
func (l *Lexicon) Labels(v *View, inTable func(sheet.Address) bool) []Label {
	r := labelReader{l, v, inTable}
	var labels []Label
	for _, line := range v.Lines {
		if line.phrases == 0 {
			continue
		}
		for _, cell := range line.Cells {
			if v.IsPhrase(cell) && !inTable(cell.At) {
				labels = append(labels, r.labelsAt(line, cell)...)
			}
		}
	}
	return labels
}

func (r labelReader) labelsAt(line Line, cell sheet.Cell) []Label {
	var labels []Label
	for _, s := range r.statements(cell.Text) {
		labels = append(labels, Label{r.View, s.topic, sheet.Cell{At: cell.At, Text: s.value}})
	}
	if topic := r.nameOf(cell.Text); topic != "" && labels == nil {
		for _, value := range r.valuesOf(line, cell, topic) {
			labels = append(labels, Label{r.View, topic, value})
		}
		if labels != nil {
			return labels
		}
	}
	if r.namesTrack(cell.Text) {
		labels = append(labels, Label{r.View, TopicTrack, cell})
	}
	return labels
}

// namesTrack spots a title that says which run of a comparison is under it.
func (r labelReader) namesTrack(text string) bool {
	const longestTitle = 80
	if r.Problem.Cover != problems.CoverMomentum || len(text) >= longestTitle {
		return false
	}
	return r.tracks.Get(strings.Clone(text), func() bool { return TrackIn(text) != "" && !ending().MatchString(text) })
}

// valuesOf returns the cells to the right of a name, or else the one under it.
func (r labelReader) valuesOf(line Line, name sheet.Cell, topic Topic) []sheet.Cell {
	values := r.valuesBeside(line, name, topic)
	weights := len(r.Problem.Base.Weights)
	switch {
	case values == nil:
		values = r.valueUnder(line, name, topic)
	case topic.is(problems.ChooseStart) && len(values) == weights:
		for _, more := range values[1:] {
			values[0].Text += "; " + more.Text
		}
		values = values[:1]
	}
	// A label that is left blank hides any further off, such as a statement's "Case 6".
	if values == nil && len(line.Cells) == 1 && topic.is(problems.ChooseCase) {
		return []sheet.Cell{{At: name.At}}
	}
	return slices.DeleteFunc(values, func(c sheet.Cell) bool { return r.inTable(c.At) })
}

func (r labelReader) valuesBeside(line Line, name sheet.Cell, topic Topic) []sheet.Cell {
	const furthest = 2
	var values []sheet.Cell
	previous := r.PosOf(name.At)
	at, _ := r.search(line, previous)
	for _, cell := range line.Cells[at+1:] {
		if cell.Text == "=" || cell.Text == ":" {
			previous++
			continue
		}
		distance := r.PosOf(cell.At) - previous
		mayBeWords := values == nil && distance == 1 && !topic.takesNumber()
		if distance > furthest || r.isName(cell) || written.IsWords(cell) && !mayBeWords {
			break
		}
		values = append(values, cell)
		previous = r.PosOf(cell.At)
	}
	return values
}

func (r labelReader) valueUnder(line Line, name sheet.Cell, topic Topic) []sheet.Cell {
	under := r.Cell(r.Line(line.Index+1), r.PosOf(name.At))
	next := r.Cell(r.Line(line.Index+2), r.PosOf(name.At))
	headsNumbers := r.isNumber(under) && r.isNumber(next)
	headsClaims := topic == TopicRegime && next.Text != "" && !r.inTable(next.At)
	if under.Text == "" || r.isName(under) || headsNumbers || headsClaims {
		return nil
	}
	isLineOfNames := len(line.Cells) > 1 && r.isName(line.Cells[1])
	if written.IsWords(under) && (topic.takesNumber() || !isLineOfNames) {
		return nil
	}
	return []sheet.Cell{under}
}

func (r labelReader) isName(c sheet.Cell) bool { return r.IsPhrase(c) && r.nameOf(c.Text) != "" }
