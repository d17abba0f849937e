package layout

import (
	"cmp"
	"slices"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
)

// ProblemTag begins the cell in which a key or a template names its problem.
const ProblemTag = "stepcheck problem: "

// Topic is what a label gives the value of: a choice, or one of the things below.
type Topic string

// Topics that are not choices.
const (
	TopicRegime Topic = "regime"
	TopicTrack  Topic = "track"
	// Where there is momentum, textbooks use α and γ for either η or β.
	TopicAlpha Topic = "alpha"
	TopicGamma Topic = "gamma"
)

func (t Topic) isGreek() bool { return t == TopicAlpha || t == TopicGamma }

// StartOf is the topic of one weight's start.
func StartOf(weight expr.Name) Topic { return Topic("start of " + weight) }

// ConstantOf is the topic of one of a case's constants.
func ConstantOf(name expr.Name) Topic { return Topic("constant " + name) }

// EtaOf is the topic of an η that only one run of a comparison uses.
func EtaOf(track problems.Track) Topic { return Topic("eta of " + track) }

// EndOf is the topic of where one run of a comparison ends.
func EndOf(track problems.Track) Topic { return Topic("end of " + track) }

// Label is a value with a name beside it, above it, or in the same cell.
type Label struct {
	*View
	Topic Topic
	Value sheet.Cell // for a name, its address is zero
}

const numberPattern = `[-+−]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][-+]?\d+)?(?:/\d+)?`

// overConstant is the end of a rate such as 1.5/a.
const overConstant = `(?: ?/ ?[a-z]\d?\b)?`

var (
	assignment  = lazy.Regexp(`((?:\pL[\pL\d_'₀-₉]*(?:\(\w+\))?[ ]*){1,3}(?:\(\pL+\) *)?)[=:]\s*(\([^()]*\)|\[[^][]*\]|` + numberPattern + overConstant + `)`)
	runTogether = lazy.Regexp(`(?i)(?:^|[^\pL])(eta|η|alpha|α|lr|beta|β|step ?size|learning rate)(?:[ _-]| of )?(` + numberPattern + `)`)
	stepsAfter  = lazy.Regexp(`(?i)(\d+) *(?:iterations|iters|steps)\b`)
	caseMention = lazy.Regexp(`(?i)(?:^|[^\pL])(case[ _#-]*[\pL\d]+|\pL+[_ ]?[\d₀-₉]+)`)
	ending      = lazy.Regexp(`(?i)\b(?:ends?|ended|final|converge[sd]|settles?|stops?|finish(?:es)?|limit|result)\b`)
)

// topicOf reads a label's name.
func (l *Lexicon) topicOf(name string) (Topic, bool) {
	p := l.Problem
	if p.Cover == problems.CoverMomentum && TrackIn(name) != "" {
		if ending().MatchString(name) {
			return EndOf(TrackIn(name)), true
		}
		if choice, _ := p.ChoiceNamed(WithoutTrack(name)); choice == problems.ChooseEta {
			return EtaOf(TrackIn(name)), true
		}
	}
	text := squash(name)
	if p.HasCases() && p.Cases[0].Values[expr.Name(text)].IsDefined() {
		return ConstantOf(expr.Name(text)), true
	}
	for _, w := range p.Base.Weights {
		if own := squash(string(w)); text == own+"0" || text == own+"t=0" {
			return StartOf(w), true
		}
	}
	if letter := Topic(strings.Trim(strings.Replace(text, "γ", "gamma", 1), "=")); p.Leaves(problems.ChooseBeta) && letter.isGreek() {
		return letter, true
	}
	if choice, ok := p.ChoiceNamed(name); ok && !l.isOwnWeight(text) {
		return Topic(choice), true
	}
	if m, ok := l.readOne(name); ok && m.Is(RoleWeight) && m.Age != New && m.Stem != "" {
		if k, own := l.Namings[0][m.Stem]; own && (m.Age == Old || len(p.Base.Weights) > 1) {
			return StartOf(p.Base.Weights[k]), true
		}
	} else if ok && m.Kind == Claim && text != "type" && text != "result" && text != "status" {
		return TopicRegime, true
	}
	return "", false
}

// Labels finds the labelled values in an upright view, apart from the cells that are in tables.
func (l *Lexicon) Labels(v *View, inTable func(sheet.Address) bool) []Label {
	var labels []Label
	for i, line := range v.Lines {
		for k := 0; line.words > 0 && k < len(line.Cells); k++ {
			cell := line.Cells[k]
			if !written.IsWords(cell) || inTable(cell.At) {
				continue
			}
			stated := l.statements(cell.Text)
			for _, s := range stated {
				labels = append(labels, Label{v, s.topic, sheet.Cell{At: cell.At, Text: s.value}})
			}
			topic, isName := l.nameOf(cell.Text)
			var values []sheet.Cell
			if isName && len(stated) == 0 {
				values = slices.DeleteFunc(l.valuesOf(v, i, k, topic), func(c sheet.Cell) bool { return inTable(c.At) })
			}
			if len(values) == 1 && values[0].At.Row > cell.At.Row && topic == TopicRegime && i+2 < len(v.Lines) {
				// It heads a list of claims, and is not about one run.
				if next := v.Cell(v.Lines[i+2], cell.At.Col); next.Text != "" && next.At.Row == cell.At.Row+2 && !inTable(next.At) {
					continue
				}
			}
			// A label that is left blank hides any further off, such as a statement's "Case 6".
			if isName && values == nil && len(stated) == 0 && len(line.Cells) == 1 && topic == Topic(problems.ChooseCase) {
				values = []sheet.Cell{{At: cell.At}}
			}
			for _, value := range values {
				labels = append(labels, Label{v, topic, value})
			}
			if l.Problem.Cover == problems.CoverMomentum && values == nil && len(cell.Text) < 80 && !ending().MatchString(cell.Text) && TrackIn(cell.Text) != "" {
				labels = append(labels, Label{v, TopicTrack, cell})
			}
		}
	}
	return labels
}

func (l *Lexicon) nameOf(text string) (Topic, bool) {
	const longestName = 60
	if len(text) > longestName {
		return "", false
	}
	topic := l.topics.Get(strings.Clone(text), func() Topic {
		whole, _ := l.topicOf(text)
		bare, _ := l.topicOf(bracketed().ReplaceAllString(text, ""))
		return cmp.Or(whole, bare)
	})
	return topic, topic != ""
}

// headsAList reports whether a name has two numbers under it, and so is some table's header.
func headsAList(v *View, lineAt, pos int) bool {
	isNumber := func(below int) bool {
		at := lineAt + below
		return at < len(v.Lines) && v.Lines[at].Index == v.Lines[lineAt].Index+below && !written.IsWords(v.Cell(v.Lines[at], pos)) && v.Style.Read(v.Cell(v.Lines[at], pos)).IsNumber()
	}
	return isNumber(1) && isNumber(2)
}

// valuesOf returns the cells to the right of a name, or else the one under it.
func (l *Lexicon) valuesOf(v *View, lineAt, cellAt int, topic Topic) []sheet.Cell {
	line := v.Lines[lineAt]
	name := line.Cells[cellAt]
	isName := func(c sheet.Cell) bool { _, named := l.nameOf(c.Text); return written.IsWords(c) && named }
	takesWords := topic != Topic(problems.ChooseEta) && topic != Topic(problems.ChooseBeta) && topic != Topic(problems.ChooseSteps) && !topic.isGreek()
	var values []sheet.Cell
	pos := v.PosOf(name.At)
	for _, cell := range line.Cells[cellAt+1:] {
		const widestGap = 2
		if cell.Text == "=" || cell.Text == ":" {
			pos++
			continue
		}
		if v.PosOf(cell.At) > pos+widestGap || isName(cell) || written.IsWords(cell) && (values != nil || !takesWords || v.PosOf(cell.At) > pos+1) {
			break
		}
		values, pos = append(values, cell), v.PosOf(cell.At)
	}
	if count := len(l.Problem.Base.Weights); topic == Topic(problems.ChooseStart) && count > 1 && len(values) == count {
		for _, more := range values[1:] {
			values[0].Text += "; " + more.Text
		}
		return values[:1]
	}
	if values == nil && lineAt+1 < len(v.Lines) && v.Lines[lineAt+1].Index == line.Index+1 && !headsAList(v, lineAt, v.PosOf(name.At)) {
		if under := v.Cell(v.Lines[lineAt+1], v.PosOf(name.At)); under.Text != "" && !isName(under) && (!written.IsWords(under) || takesWords && len(line.Cells) > 1 && isName(line.Cells[1])) {
			return []sheet.Cell{under}
		}
	}
	return values
}
