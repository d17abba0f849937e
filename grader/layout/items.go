package layout

import (
	"slices"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
	"stepcheck/reference/lazy"
)

// Item is a question's name and its answer, which may be in the same cell.
type Item struct {
	Line         Line
	Name, Answer sheet.Cell
	Question     int
}

var numbering = lazy.Regexp(`^(?:[Qq]?\d+[a-z]?[.):]|\(?[a-z]\))\s+`)

func isNumbered(c sheet.Cell) bool {
	return strings.Contains(c.Text, " ") && numbering().MatchString(c.Text)
}

// itemReader reads the lines of one view in order.
type itemReader struct {
	*Lexicon
	*View
	question func(name string) int
	// answerPos is where the latest header has "answer", and namePos where it has "question" if that comes after it.
	answerPos int
	namePos   int
}

// Lists finds the runs of lines that each name a question. question returns which, or -1.
func (l *Lexicon) Lists(v *View, question func(name string) int) [][]Item {
	r := &itemReader{Lexicon: l, View: v, question: question}
	var lists [][]Item
	// latest has the list that the next item at each position may go on.
	latest := map[int]int{}
	for _, line := range v.Lines {
		item, found := r.itemIn(line)
		if !found || !v.InRange(item.Name.At) {
			continue
		}
		pos := v.PosOf(item.Name.At)
		if at, isBegun := latest[pos]; isBegun && item.continues(lists[at]) {
			lists[at] = append(lists[at], item)
		} else if len(lists) < maxBlocks {
			latest[pos] = len(lists)
			lists = append(lists, []Item{item})
		}
	}
	return lists
}

func (item Item) continues(list []Item) bool {
	const longestGap = 3
	isRepeat := slices.ContainsFunc(list, func(other Item) bool { return other.Question == item.Question })
	return !isRepeat && item.Line.Index <= list[len(list)-1].Line.Index+longestGap
}

// named returns the question that some text names, or -1.
func (r *itemReader) named(text string) int {
	if len(text) > longestName {
		return -1
	}
	return r.questions.Get(strings.Clone(text), func() int { return r.question(numbering().ReplaceAllString(text, "")) })
}

func (r *itemReader) itemIn(line Line) (Item, bool) {
	if name := r.Cell(line, r.namePos); r.IsPhrase(name) && r.named(name.Text) >= 0 {
		return Item{Line: line, Name: name, Answer: r.Cell(line, r.answerPos), Question: r.named(name.Text)}, true
	}
	for i, cell := range line.Cells {
		if !r.IsPhrase(cell) && (written.IsWords(cell) || !isNumbered(cell)) {
			continue
		}
		if r.takesHeader(line, i) {
			return Item{}, false
		}
		if item := r.itemAt(line, cell); item.Question >= 0 {
			isHeader := r.headsNumbers(item) || r.isHeader(item, line.Cells[i+1:])
			return item, !isHeader && !r.isLineOfNames(item)
		}
	}
	return Item{}, false
}

// takesHeader notes where the answers are, if a line's cell heads them.
func (r *itemReader) takesHeader(line Line, i int) bool {
	pos := r.PosOf(line.Cells[i].At)
	switch {
	case !r.heads(Answer, line.Cells[i]):
		return false
	case i > 0:
		r.namePos = 0
	case r.heads(Question, r.Cell(line, pos+1)):
		r.namePos = pos + 1
	default:
		return false
	}
	r.answerPos = pos
	return true
}

// itemAt reads a cell as a question's name. The item's Question is -1 where it is not one.
func (r *itemReader) itemAt(line Line, cell sheet.Cell) Item {
	name, inline := cutAnswer(cell.Text)
	item := Item{Line: line, Name: cell, Answer: r.answerAfter(line, r.PosOf(cell.At)), Question: r.named(name)}
	switch {
	case inline == "":
	case item.Question >= 0 && !r.Sideways:
		item.Answer = sheet.Cell{At: cell.At, Text: inline}
	case item.Answer.Text == "":
		item.Question = -1
	default: // the sign is part of the name, as in "prediction at x = 4"
		item.Question = r.named(cell.Text)
	}
	return item
}

// answerAfter looks under the header, or else in the next cell, past a lone sign or a blank.
func (r *itemReader) answerAfter(line Line, pos int) sheet.Cell {
	answer := r.Cell(line, max(pos+1, r.answerPos))
	isSkipped := answer.Text == "=" || answer.Text == "" && r.answerPos <= pos
	if next := r.Cell(line, pos+2); isSkipped && next.Text != "" {
		return next
	}
	return answer
}

// headsNumbers spots a table's header by the numbers under both the name and its supposed answer.
func (r *itemReader) headsNumbers(item Item) bool {
	below := r.Line(item.Line.Index + 1)
	isOverNumber := func(c sheet.Cell) bool { return r.IsPhrase(c) && r.isNumber(r.Cell(below, r.PosOf(c.At))) }
	return item.Answer.At != item.Name.At && isOverNumber(item.Name) && isOverNumber(item.Answer)
}

// isHeader spots a table's header by three names side by side. after is the cells that follow the item's name.
func (r *itemReader) isHeader(item Item, after []sheet.Cell) bool {
	if len(after) > 0 && after[0].Text == "=" {
		after = after[1:]
	}
	if item.Answer.At == item.Name.At || !r.IsPhrase(item.Answer) || len(after) < 2 {
		return false
	}
	areHeaders := r.Read(item.Name.Text) != nil && r.Read(item.Answer.Text) != nil
	return (areHeaders || r.named(item.Answer.Text) >= 0) && r.Read(after[1].Text) != nil
}

// isLineOfNames spots the questions of an upright list, seen from the side.
func (r *itemReader) isLineOfNames(item Item) bool {
	answer := item.Answer.Text
	isName := r.named(answer) >= 0 && !strings.ContainsAny(answer, "-−")
	return r.Sideways && (answer == "" || isName)
}

// cutAnswer parts "Dw0 = …" or "update: w2 := …" at its first sign outside brackets.
func cutAnswer(text string) (name, answer string) {
	depth := 0
	for i, r := range text {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case depth == 0 && i > 0 && (r == '=' || r == ':'):
			return strings.TrimSpace(text[:i]), strings.TrimSpace(strings.TrimPrefix(text[i+1:], "="))
		}
	}
	return text, ""
}
