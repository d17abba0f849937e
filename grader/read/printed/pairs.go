package printed

import "strings"

// Pair is a name and the value that a line gives it.
type Pair struct {
	Name, Value string
	// IsResult is set for a plain number. The 0.5 of "converges: η = 0.5" is not one, and nor is a range.
	IsResult bool
}

// Pairs reads a line such as "w* = 0, L* = 10" or "diverges: η > 2".
func Pairs(text string) []Pair {
	const longestLine, longestName = 300, 60
	if len(text) > longestLine || !strings.ContainsAny(text, ":=") {
		return nil
	}
	line := scan(Line{Text: text}, inNames, longestLine)
	isRange := strings.ContainsAny(text, "<>≤≥∈")
	isPlain := !isRange && !line.isArithmetic() && nameIn(line.after) == ""
	if len(line.figures) > 1 && isPlain {
		return line.pairs()
	}
	name, value, hasColon := strings.Cut(text, ":")
	if !hasColon {
		name, value, _ = strings.Cut(text, "=")
	}
	pair := Pair{Name: strings.Trim(name, " \t-•"), Value: strings.TrimSpace(value)}
	if pair.Name == "" || pair.Value == "" || len(pair.Name) > longestName {
		return nil
	}
	pair.IsResult = isNumber(pair.Value)
	if last := strings.TrimSpace(value[strings.LastIndex(value, "=")+1:]); isNumber(last) && !isRange {
		pair.Value = last
		pair.IsResult = pair.IsResult || !hasColon
	}
	return []Pair{pair}
}

func (s *scanned) pairs() []Pair {
	var pairs []Pair
	for i, name := range s.names() {
		if name == "" {
			return nil
		}
		pairs = append(pairs, Pair{Name: name, Value: s.figures[i].text, IsResult: true})
	}
	return pairs
}
