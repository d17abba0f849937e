package written

import (
	"strings"
	"unicode"

	"stepcheck/grader/sheet"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
)

// IsWords reports whether a cell could be a header or a label.
func IsWords(c sheet.Cell) bool {
	if c.Kind != sheet.Typed || c.Text == "" {
		return false
	}
	isRuledTitle := strings.HasPrefix(c.Text, "--") || strings.HasPrefix(c.Text, "==")
	if strings.IndexByte("0123456789-+.=", c.Text[0]) >= 0 && !isRuledTitle {
		return false
	}
	for _, numberBegins := range []string{"−", "np.float", "tensor("} {
		if strings.HasPrefix(c.Text, numberBegins) {
			return false
		}
	}
	return c.Text == "#" || strings.ContainsFunc(c.Text, unicode.IsLetter)
}

// MayBeNumber is a quick test of words, most of which are no number: "w = 0.4" and "NaN" are.
func MayBeNumber(words string) bool {
	if strings.ContainsAny(words, "0123456789") {
		return strings.ContainsAny(words, "=≈≃≅(^~.[")
	}
	const longestOverflow = len("Float(undefined)")
	return len(words) <= longestOverflow && (overflow().MatchString(words) || placeholder().MatchString(words))
}

// Part is one of several numbers in a cell.
type Part struct {
	Value
	Text string
	// Name is what the cell calls it, if anything.
	Name string
}

var namedNumber = lazy.Regexp(`([\pL][\pL\d_]*)\s*=\s*([-+−]?\d*\.?\d+(?:[eE][-+]?\d+)?)\s*(?:[,;] |[,;.]?$)`)

// Parts returns the numbers of a cell such as "(3, 9)" or "w0 = 1, w1 = 2", or nil. whole is the cell as one value.
func (s Style) Parts(cell sheet.Cell, whole Value) []Part {
	isBracketed := strings.HasSuffix(cell.Text, ")") || strings.HasSuffix(cell.Text, "]")
	if cell.Kind != sheet.Typed || len(cell.Text) > expr.MaxLength {
		return nil
	}
	if strings.Count(cell.Text, "=") > 1 {
		return s.namedParts(cell.Text)
	}
	if !isBracketed && whole.Kind != Unreadable || !strings.ContainsAny(cell.Text, "0123456789") {
		return nil
	}
	text := strings.TrimSpace(tupleWrapper().ReplaceAllString(cell.Text, ""))
	for _, between := range tupleBreaks {
		mayBeOneNumber := !between().MatchString(";") && between().MatchString(",") && (!isBracketed || s.mark == ',')
		if parts := s.readAll(between().Split(text, -1)); len(parts) > 1 && !mayBeOneNumber {
			return parts
		}
	}
	return nil
}

func (s Style) readAll(texts []string) []Part {
	if len(texts) < 2 {
		return nil
	}
	parts := make([]Part, len(texts))
	for i, text := range texts {
		cell := sheet.Cell{Text: text}
		if IsWords(cell) && !MayBeNumber(text) {
			return nil
		}
		parts[i] = Part{Value: s.Read(cell), Text: text}
		if parts[i].Kind != Rounded && parts[i].Kind != Overflow && !strings.Contains(text, "/") {
			return nil
		}
	}
	return parts
}

func (s Style) namedParts(text string) []Part {
	var parts []Part
	for _, match := range namedNumber().FindAllStringSubmatch(text, -1) {
		parts = append(parts, Part{Value: s.Read(sheet.Cell{Text: match[2]}), Text: match[2], Name: match[1]})
	}
	if len(parts) < 2 {
		return nil
	}
	return parts
}
