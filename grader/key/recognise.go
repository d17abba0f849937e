package key

import (
	"strconv"
	"strings"

	"stepcheck/grader/sheet"
)

// The words by which a key is known.
const (
	keyTitle        = "Answer key: "
	keyNotice       = "This is stepcheck's answer key."
	conventionIntro = "This key uses the convention "
)

// IsKey reports whether a file is, or has in it, a key or the output of solve.
// A table that was copied out of one at a spreadsheet's precision is like any right answer, and is not known.
func IsKey(book *sheet.Book) bool {
	const leastExact = 2
	exact := map[string]bool{}
	hasLonger := false
	for _, page := range book.Sheets {
		for i, cell := range page.Cells {
			isTitle := i == 0 && page.Name == contentsName && strings.HasPrefix(cell.Text, keyTitle)
			if isTitle || strings.Contains(cell.Text, keyNotice) || strings.Contains(cell.Text, conventionIntro) {
				return true
			}
			if cell.Kind != sheet.Typed {
				continue
			}
			if digits := digitsOf(cell.Text); len(digits) > csvDigits {
				hasLonger = true
			} else if len(digits) == csvDigits && !isFromFloat(cell.Text, digits) {
				exact[digits] = true
			}
		}
	}
	return len(exact) >= leastExact && !hasLonger
}

// digitsOf returns the significant digits of a long decimal, and "" for anything else.
func digitsOf(text string) string {
	if len(text) < csvDigits {
		return ""
	}
	mantissa, _, _ := strings.Cut(strings.TrimPrefix(text, "-"), "e")
	whole, fraction, hasPoint := strings.Cut(mantissa, ".")
	if !hasPoint || strings.Trim(whole+fraction, "0123456789") != "" {
		return ""
	}
	return strings.TrimLeft(whole+fraction, "0")
}

// isFromFloat reports whether a program could have printed some digits. The CSV of a key is rounded from
// exact values, so most of its long numbers fall between those that a float64 can hold.
func isFromFloat(text, digits string) bool {
	value, err := strconv.ParseFloat(text, 64)
	return err != nil ||
		digitsOf(strconv.FormatFloat(value, 'e', csvDigits-1, 64)) == digits ||
		digitsOf(strconv.FormatFloat(value, 'e', -1, 64)) == digits
}

// NameIn returns the cell in which a template asks for the student's name. Its text is empty where there is none.
func NameIn(book *sheet.Book) sheet.Cell {
	const nearTheTop = 100
	for _, page := range book.Sheets {
		for _, cell := range page.Cells[:min(len(page.Cells), nearTheTop)] {
			if cell.Text == nameLabel {
				return page.Cell(sheet.Address{Row: cell.At.Row, Col: cell.At.Col + 1})
			}
		}
	}
	return sheet.Cell{}
}
