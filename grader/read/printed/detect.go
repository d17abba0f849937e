package printed

import (
	"slices"
	"strings"

	"stepcheck/reference/lazy"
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
	if !slices.ContainsFunc(lines, mayBeTangled) || slices.ContainsFunc(lines, isFromSpreadsheet) {
		return false
	}
	if strings.Count(text, "│") > len(lines) {
		return true // a table that is drawn in boxes
	}
	lines = tidy(lines)
	all := make([]scanned, 0, len(lines))
	for left := mostNumbers; len(all) < len(lines) && left > 0; {
		line := scan(lines[len(all)], inNames, left)
		all = append(all, line)
		left -= line.size()
	}
	return hasTangledRuns(regrouped(all))
}

// mayBeTangled is a quick test that most lines of a CSV file fail.
func mayBeTangled(line Line) bool {
	return strings.ContainsAny(line.Text, " =:[") && strings.ContainsAny(line.Text, "0123456789")
}

// hasTangledRuns wants more than the few like lines that may stand beside a table, such as "Step 1: …".
func hasTangledRuns(lines []scanned) bool {
	const leastRows, leastShare = 3, 0.25
	var tangled, all int
	for len(lines) > 0 {
		rows, used := firstForm(lines)
		isUnderSeparators := separatorIn(lines[0].Text) != "" && !lines[0].isTangled()
		isTangled := len(rows) >= leastRows && !isUnderSeparators && lines[used-1].isTangled()
		for _, line := range lines[:max(1, used)] {
			all += len(line.figures)
			if isTangled {
				tangled += len(line.figures)
			}
		}
		lines = lines[max(1, used):]
	}
	return float64(tangled) > leastShare*float64(all)
}

// isFromSpreadsheet spots the empty cells that pad a row, and a quoted cell.
func isFromSpreadsheet(line Line) bool {
	isPadded := strings.HasSuffix(line.Text, ",,") || strings.HasSuffix(line.Text, ";;")
	return isPadded || strings.Contains(line.Text, `"`) && quotedCell().MatchString(line.Text)
}

var quotedCell = lazy.Regexp(`^"[^"]*"[,;]\S|\S[,;]"[^"]*"(?:[,;]|$)`)

// isTangled reports whether most of a line's numbers would share their CSV cells with words or other numbers.
func (s *scanned) isTangled() bool {
	alone := 0
	for i, f := range s.figures {
		after := s.after
		if i+1 < len(s.figures) {
			after = s.figures[i+1].before
		}
		before := strings.TrimRight(f.before, " ")
		after = strings.TrimLeft(after, " ")
		opensCell := before == "" && i == 0 || before != "" && isSeparator(before[len(before)-1])
		opensCell = opensCell || strings.Contains(f.text, ",") // as in "x = 4,6"
		closesCell := after == "" && i+1 == len(s.figures) || after != "" && isSeparator(after[0])
		if opensCell && closesCell && f.depth == 0 {
			alone++
		}
	}
	return 2*alone < len(s.figures)
}

func isSeparator(c byte) bool { return strings.IndexByte(",;\t|", c) >= 0 }
