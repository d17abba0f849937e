package printed

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// figure is a number in a line.
type figure struct {
	before string // the text since the last number
	text   string
	depth  int // how many brackets are open around it
}

// scanned is a line, parted into its numbers and the text around them.
type scanned struct {
	Line
	figures []figure
	after   string
	// shape is the same for the lines that one statement printed. It is empty where there is no number.
	shape string
}

func (s *scanned) isBlank() bool { return s.Text == "" }

// size is the most cells that a line could be parted into.
func (s *scanned) size() int {
	cells := len(s.figures)
	for _, separator := range separators {
		cells = max(cells, strings.Count(s.Text, separator))
	}
	return cells
}

// subscripts says whether the 3 of w3 or w[3] is a number, or part of a name.
type subscripts bool

const (
	inNames    subscripts = false
	asCounters subscripts = true
)

// scan stops after most numbers.
func scan(line Line, mode subscripts, most int) scanned {
	s := scanned{Line: line}
	text := line.Text
	var shape strings.Builder
	var from, depth int
	// Only in a line that has something else between its numbers can a comma be inside one.
	isSpaced := strings.ContainsAny(text, " \t;")
	for at := 0; at < len(text) && len(s.figures) <= most; {
		length := numberLength(text, at, isSpaced && depth == 0)
		if length > 0 {
			s.figures = append(s.figures, figure{before: text[from:at], text: text[at : at+length], depth: depth})
			writeShape(&shape, text[from:at])
			at += length + suffixLength(text[at+length:])
			from = at
			continue
		}
		switch text[at] {
		case '[', '(', '{':
			depth++
		case ']', ')', '}':
			depth = max(0, depth-1)
		}
		at += tokenLength(text[at:], mode == asCounters && s.figures == nil)
	}
	s.after = text[from:]
	s.shape = shape.String()
	return s
}

// writeShape leaves out spaces and brackets, which vary with the width of a number and with its place in an array.
func writeShape(shape *strings.Builder, words string) {
	for i := range len(words) {
		if strings.IndexByte(" \t[]()+", words[i]) < 0 {
			shape.WriteByte(words[i])
		}
	}
	shape.WriteByte('#')
}

// tokenLength measures the name or the one character that text starts with.
func tokenLength(text string, endsAtDigit bool) int {
	end := 0
	for end < len(text) {
		r, size := utf8.DecodeRuneInString(text[end:])
		startsNumber := end > 0 && isDigit(text[end]) && (endsAtDigit || isRunTogether(text[:end], text[end:]))
		if !isInName(r) || startsNumber {
			break
		}
		end += size
	}
	if end == 0 {
		_, size := utf8.DecodeRuneInString(text)
		return size
	}
	if endsAtDigit {
		return end
	}
	return end + subscriptLength(text[end:])
}

// isRunTogether spots a number that was printed with no space after its name, as in "epoch3" or "w0.25".
func isRunTogether(name, rest string) bool {
	whole := digitsLength(rest)
	return isNameOfSteps(name) || decimalLength(rest) > whole+len(".") && rest[whole] == '.'
}

// subscriptLength measures the [0] of "w[0] = 1".
func subscriptLength(text string) int {
	if text == "" || text[0] != '[' {
		return 0
	}
	end := 1 + digitsLength(text[1:])
	if end == 1 || !strings.HasPrefix(text[end:], "]") {
		return 0
	}
	return end + 1
}

// isInName leaves out the scripts that put no space between a word and a number.
func isInName(r rune) bool {
	const firstOfEastAsia, lastOfEastAsia = 0x2E80, 0xD7FF
	isEastAsian := firstOfEastAsia <= r && r <= lastOfEastAsia
	return r == '_' || unicode.IsDigit(r) || unicode.IsLetter(r) && !isEastAsian
}

// wordAt returns the letters and digits that text starts with.
func wordAt(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isInName))]
}

var suffixes = []string{"st", "nd", "rd", "th", "s", "ms", "us", "sec"}

// suffixLength measures what makes a number an ordinal, or a time.
func suffixLength(text string) int {
	if word := wordAt(text); slices.Contains(suffixes, word) {
		return len(word)
	}
	return 0
}

// mayEndNumber tells the "0.5" of "0.5s" and of "w:0.5b:0.1" from that of "0.5x".
func mayEndNumber(previous rune, rest string) bool {
	word := wordAt(rest)
	if word == "" || suffixLength(rest) > 0 {
		return true
	}
	isNamed := previous == ':' || previous == '='
	return isNamed && !isDigit(word[0]) && strings.HasPrefix(rest[len(word):], string(previous))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func digitsLength(text string) int {
	end := 0
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	return end
}

// numberLength measures the number at a place in a line, or returns 0.
func numberLength(line string, at int, mayHaveComma bool) int {
	text := line[at:]
	sign := signLength(text)
	previous, _ := utf8.DecodeLastRuneInString(line[:at])
	if sign > 0 && isInName(previous) {
		return 0
	}
	length := decimalLength(text[sign:])
	if length == 0 {
		length = overflowLength(text[sign:])
	} else {
		length += continuationLength(text[sign:], length, mayHaveComma)
	}
	if length == 0 || !mayEndNumber(previous, text[sign+length:]) {
		return 0
	}
	return sign + length
}

func signLength(text string) int {
	switch {
	case text[0] == '-' || text[0] == '+':
		return 1
	case strings.HasPrefix(text, "−"):
		return len("−")
	case strings.HasPrefix(text, "–"):
		return len("–")
	}
	return 0
}

func decimalLength(text string) int {
	end := digitsLength(text)
	if strings.HasPrefix(text[end:], ".") && !strings.HasPrefix(text[end:], "..") {
		decimals := digitsLength(text[end+1:])
		if end+decimals == 0 {
			return 0
		}
		end += 1 + decimals
	}
	if end == 0 {
		return 0
	}
	return end + exponentLength(text[end:])
}

func exponentLength(text string) int {
	if len(text) < 2 || text[0] != 'e' && text[0] != 'E' {
		return 0
	}
	end := 1 + signLength(text[1:])
	if digits := digitsLength(text[end:]); digits > 0 {
		return end + digits
	}
	return 0
}

func overflowLength(text string) int {
	for _, word := range [...]string{"nan", "inf"} {
		startsWithIt := len(text) >= len(word) && strings.EqualFold(text[:len(word)], word)
		if startsWithIt && wordAt(text[len(word):]) == "" {
			return len(word)
		}
	}
	return 0
}

// continuationLength measures what follows the first digits of 1/3, 1,234.5 or 0,25.
func continuationLength(text string, first int, mayHaveComma bool) int {
	rest := text[first:]
	if len(rest) < 2 || !isDigit(rest[1]) || digitsLength(text) < first {
		return 0
	}
	if rest[0] == '/' {
		return 1 + decimalLength(rest[1:])
	}
	if rest[0] != ',' || !mayHaveComma {
		return 0
	}
	const group = len(",000")
	end := 0
	for strings.HasPrefix(rest[end:], ",") && 1+digitsLength(rest[end+1:]) == group {
		end += group
	}
	if end > 0 {
		return end - 1 + decimalLength(rest[end-1:])
	}
	end = 1 + digitsLength(rest[1:])
	isList := len(rest) > end+1 && (rest[end] == '.' || rest[end] == ',') && isDigit(rest[end+1])
	if isList {
		return 0
	}
	return end + exponentLength(rest[end:])
}
