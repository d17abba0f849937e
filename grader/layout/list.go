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

// Lists finds the runs of lines that each name a question. question returns which, or -1.
func (l *Lexicon) Lists(v *View, question func(name string) int) [][]Item {
	const longestName, longestGap = 60, 3
	ask := func(name string) int {
		if len(name) > longestName {
			return -1
		}
		return l.questions.Get(strings.Clone(name), func() int { return question(numbering().ReplaceAllString(name, "")) })
	}
	var lists [][]Item
	var under listHeader
	for _, line := range v.Lines {
		if line.words == 0 && !slices.ContainsFunc(line.Cells, isNumbered) {
			continue
		}
		item, found := l.itemIn(v, line, ask, &under)
		if !found || !v.InRange(item.Name.At) {
			continue
		}
		at := len(lists) - 1
		for at >= 0 && v.PosOf(lists[at][0].Name.At) != v.PosOf(item.Name.At) {
			at--
		}
		if at < 0 || line.Index > lists[at][len(lists[at])-1].Line.Index+longestGap ||
			slices.ContainsFunc(lists[at], func(other Item) bool { return other.Question == item.Question }) {
			at, lists = len(lists), append(lists, nil)
		}
		lists[at] = append(lists[at], item)
	}
	return lists[:min(len(lists), MaxBlocks)]
}

// listHeader is where the latest header has "answer", and where it has "question" if that comes after it.
type listHeader struct{ answer, laterQuestion int }

func (l *Lexicon) heads(kind Kind, cell sheet.Cell) bool {
	meanings := l.Read(cell.Text)
	return len(meanings) == 1 && meanings[0].Kind == kind
}

func (l *Lexicon) itemIn(v *View, line Line, ask func(string) int, under *listHeader) (Item, bool) {
	if name := v.Cell(line, under.laterQuestion); under.laterQuestion > 0 && written.IsWords(name) && ask(name.Text) >= 0 {
		return Item{line, name, v.Cell(line, under.answer), ask(name.Text)}, true
	}
	for i, cell := range line.Cells {
		if !written.IsWords(cell) && !isNumbered(cell) {
			continue
		}
		pos := v.PosOf(cell.At)
		if l.heads(Answer, cell) && i > 0 {
			*under = listHeader{answer: pos}
			return Item{}, false
		} else if l.heads(Answer, cell) && l.heads(Question, v.Cell(line, pos+1)) {
			*under = listHeader{pos, pos + 1}
			return Item{}, false
		}
		item := Item{Line: line, Name: cell, Answer: v.Cell(line, max(pos+1, under.answer))}
		if item.Answer.Text == "=" || item.Answer.Text == "" && under.answer <= pos {
			if next := v.Cell(line, pos+2); next.Text != "" {
				item.Answer = next
			}
		}
		name, rest, isInline := cell.Text, "", false
		if at := strings.LastIndexAny(cell.Text[:inlineEnd(cell.Text)], "=:"); at > 0 {
			name, rest = strings.TrimRight(cell.Text[:at], ": "), strings.TrimSpace(cell.Text[at+1:])
			isInline = rest != "" && !v.Sideways
		}
		if item.Question = ask(name); item.Question >= 0 && isInline {
			item.Answer = sheet.Cell{At: cell.At, Text: rest}
		} else if rest != "" {
			if item.Question = ask(cell.Text); item.Answer.Text == "" {
				continue
			}
		}
		if item.Question >= 0 {
			// Two names side by side are a table's header, unless the line has nothing else.
			areNames := written.IsWords(item.Answer) && (ask(item.Answer.Text) >= 0 || l.Read(cell.Text) != nil && l.Read(item.Answer.Text) != nil)
			after := i + 2
			if after < len(line.Cells) && line.Cells[i+1].Text == "=" {
				after++
			}
			isHeader := !isInline && areNames && after < len(line.Cells) && l.Read(line.Cells[after].Text) != nil
			// From the side, a list with no answers is a line of names.
			return item, !isHeader && (!v.Sideways || item.Answer.Text != "" && (ask(item.Answer.Text) < 0 || strings.ContainsAny(item.Answer.Text, "-−")))
		}
	}
	return Item{}, false
}

// inlineEnd returns where the name ends in "Dw0 = …" or "update: w2 := …", counting its sign.
func inlineEnd(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(':
			depth++
		case ')':
			depth--
		case '=', ':':
			if depth == 0 {
				return i + 1 + min(1, len(text[i+1:])-len(strings.TrimPrefix(text[i+1:], "=")))
			}
		}
	}
	return 0
}
