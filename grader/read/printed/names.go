package printed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"stepcheck/reference/lazy"
)

const (
	// beforeValue may end a name, as a closing bracket does not.
	beforeValue = " \t\n=:,;|[({}'\"<>#≈→."
	punctuation = beforeValue + ")]"
)

// nameIn strips the words before a number of what only parts them from it.
func nameIn(words string) string {
	name := strings.TrimLeft(words, punctuation+"-*")
	if !strings.ContainsFunc(name, unicode.IsLetter) {
		return ""
	}
	name = strings.TrimRight(name, beforeValue)
	closed := strings.Count(name, "(") + strings.Count(name, "[") - strings.Count(name, ")") - strings.Count(name, "]")
	if closed < 0 {
		name = strings.TrimRight(name, punctuation)
	}
	return strings.Join(strings.Fields(name), " ")
}

// isBare reports whether a line has numbers and no words.
func (s *scanned) isBare() bool {
	hasWords := func(f figure) bool { return strings.Trim(f.before, punctuation) != "" }
	return s.figures != nil && !slices.ContainsFunc(s.figures, hasWords) && strings.Trim(s.after, punctuation) == ""
}

// isArithmetic reports whether some of a line's numbers belong to a formula or an inequality.
func (s *scanned) isArithmetic() bool {
	isOperator := func(words string) bool {
		words = strings.Trim(words, " ()")
		return words != "" && strings.Trim(words, "+-−*/^×·") == "" && words != "-"
	}
	startsWithOperator := func(words string) bool {
		words = strings.TrimPrefix(words, " ")
		return words != "" && strings.IndexByte("*/^<", words[0]) >= 0 || strings.HasPrefix(words, "≤")
	}
	for i, f := range s.figures {
		endsWithOperator := strings.HasSuffix(f.before, "^") || strings.HasSuffix(f.before, "**")
		if endsWithOperator || i > 0 && (isOperator(f.before) || startsWithOperator(f.before)) {
			return true
		}
	}
	return startsWithOperator(s.after)
}

// names returns a header for each number of a line.
func (s *scanned) names() []string {
	names := make([]string, len(s.figures))
	for from := 0; from < len(names); {
		to := from + 1
		for to < len(names) && s.figures[to].continues(s.figures[from]) {
			to++
		}
		copy(names[from:to], namesOfGroup(s.figures[from].before, to-from))
		from = to
	}
	s.nameResult(names)
	return names
}

var resultFor = lazy.Regexp(`^(.+?)(?: (?:for|at)\b ?|\([^\pL]*$)(.*)$`)

// nameResult gives the last number of "Prediction for x = 4: 6.2", or of "f(4) = 6.2", the name that opens the line.
func (s *scanned) nameResult(names []string) {
	last := len(names) - 1
	if last < 1 || names[last] != "" || !strings.ContainsAny(s.figures[last].before, ":=→") {
		return
	}
	parts := resultFor().FindStringSubmatch(strings.TrimSpace(s.figures[0].before))
	if parts == nil {
		return
	}
	inputs := 1
	for inputs < last && s.figures[inputs].continues(s.figures[0]) {
		inputs++
	}
	copy(names, namesOfGroup(cmp.Or(nameIn(parts[2]), "input"), inputs))
	names[last] = nameIn(parts[1])
}

// continues reports whether a number is in the same array as an earlier one, or under the same list of names.
func (f figure) continues(first figure) bool {
	if strings.Trim(f.before, " \t\n,;[]()") != "" {
		return false
	}
	return first.depth > 0 && f.depth > 0 || strings.Contains(nameIn(first.before), ",")
}

// namesOfGroup names the numbers of "w = [1 2]" or of "(w0, w1) = (1, 2)".
func namesOfGroup(words string, count int) []string {
	name := nameIn(words)
	if count == 1 || name == "" {
		return []string{name}
	}
	listed := strings.Split(name[strings.LastIndexAny(name, "([:")+1:], ",")
	names := make([]string, count)
	for i := range names {
		if len(listed) == count {
			names[i] = strings.Trim(listed[i], punctuation)
		} else {
			names[i] = fmt.Sprintf("%s (%d of %d)", name, i+1, count)
		}
	}
	return names
}

// labelled returns a line with each name in the cell before its number.
func (s *scanned) labelled() Row {
	var texts []string
	for _, f := range s.figures {
		if name := nameIn(f.before); name != "" {
			texts = append(texts, name)
		}
		texts = append(texts, f.text)
	}
	if rest := nameIn(s.after); rest != "" {
		texts = append(texts, rest)
	}
	return rowOf(texts, s.Number)
}
