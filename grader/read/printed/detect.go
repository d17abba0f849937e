package printed

import (
	"slices"
	"strings"
)

// IsPrintout reports whether some of a text was printed by a loop, in a way that parting it as CSV would not untangle.
func IsPrintout(text string) bool {
	const sampled, mostNumbers = 2000, 50_000
	var lines []Line
	for line := range strings.Lines(text) {
		if len(lines) == sampled {
			break
		}
		lines = append(lines, Line{Text: strings.TrimSuffix(line, "\n")})
	}
	if !slices.ContainsFunc(lines, mayBeTangled) {
		return false
	}
	lines = tidy(lines)
	all := make([]scanned, 0, len(lines))
	for left := mostNumbers; len(all) < len(lines) && left > 0; {
		line := scan(lines[len(all)], inNames, left)
		all = append(all, line)
		left -= len(line.figures)
	}
	return hasTangledRun(all)
}

// mayBeTangled is a quick test that most lines of a CSV file fail.
func mayBeTangled(line Line) bool {
	return strings.ContainsAny(line.Text, " =:[") && strings.ContainsAny(line.Text, "0123456789")
}

func hasTangledRun(lines []scanned) bool {
	const leastRows = 3
	for len(lines) > 0 {
		if lines[0].isBlank() {
			lines = lines[1:]
			continue
		}
		rows, used := firstForm(lines)
		isUnderSeparators := separatorIn(lines[0].Text) != "" && !lines[0].isTangled()
		if len(rows) >= leastRows && !isUnderSeparators && lines[used-1].isTangled() {
			return true
		}
		lines = lines[max(1, used):]
	}
	return false
}

// isTangled reports whether most of a line's numbers would share their CSV cells with words or other numbers.
func (s *scanned) isTangled() bool {
	if strings.Contains(s.Text, `"`) && separatorIn(s.Text) != "" {
		return false
	}
	alone := 0
	for i, f := range s.figures {
		after := s.after
		if i+1 < len(s.figures) {
			after = s.figures[i+1].before
		}
		before := strings.TrimRight(f.before, " ")
		after = strings.TrimLeft(after, " ")
		opensCell := before == "" && i == 0 || before != "" && isSeparator(before[len(before)-1])
		closesCell := after == "" && i+1 == len(s.figures) || after != "" && isSeparator(after[0])
		if opensCell && closesCell && f.depth == 0 {
			alone++
		}
	}
	return 2*alone < len(s.figures)
}

func isSeparator(c byte) bool { return strings.IndexByte(",;\t|", c) >= 0 }
