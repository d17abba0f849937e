package written

import (
	"fmt"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
)

// Style is how one file writes its numbers.
type Style struct {
	mark     byte // the decimal mark, or 0 where the file does not settle it
	hasMinus bool
}

var (
	groupedByCommas = lazy.Regexp(`^-?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d*)?$`)
	groupedByPoints = lazy.Regexp(`^-?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?$`)
	groupedBySpaces = lazy.Regexp(`^(?:\d{1,3}(?:[ '’_]\d{3})+|\d*)(?:[.,](?:\d*|(?:\d{3}[ '’_])+\d{1,4}))?$`)
	spaces          = strings.NewReplacer(" ", "", "'", "", "’", "", "_", "")
)

// StyleOf settles the decimal mark from the numbers that can be read only one way.
func StyleOf(book *sheet.Book) Style {
	var style Style
	var points, commas int
	for _, s := range book.Sheets {
		for _, cell := range s.Cells {
			if cell.Kind != sheet.Typed || len(cell.Text) > 40 {
				continue
			}
			digits := strings.TrimLeft(cell.Text, "-−–")
			if digits == "" || digits[0] < '0' || digits[0] > '9' {
				continue
			}
			style.hasMinus = style.hasMinus || len(digits) < len(cell.Text)
			switch markOf(digits) {
			case '.':
				points++
			case ',':
				commas++
			}
		}
	}
	// A stray cell or two in the other style, such as a version number, settles nothing.
	const lead = 4
	switch {
	case points > lead*commas:
		style.mark = '.'
	case commas > lead*points:
		style.mark = ','
	}
	return style
}

// For returns the style of one cell: a workbook's numbers have a point, whatever its text has.
func (s Style) For(cell sheet.Cell) Style {
	if cell.Kind == sheet.Stored {
		s.mark = '.'
	}
	return s
}

// markOf returns the decimal mark that digits must have, or 0.
func markOf(digits string) byte {
	digits, _, scientific := strings.Cut(strings.ToLower(digits), "e")
	if strings.Trim(digits, "0123456789.,") != "" {
		if digits = spaces.Replace(expr.Plain(digits)); strings.Trim(digits, "0123456789.,") != "" {
			return 0
		}
	}
	points, commas := strings.Count(digits, "."), strings.Count(digits, ",")
	switch last := strings.LastIndexAny(digits, ".,"); {
	case last < 0:
		return 0
	case points+commas == 1:
		if couldBeGroup := len(digits)-last == 4 && last <= 3 && digits[0] != '0'; couldBeGroup && !scientific {
			return 0
		}
		return digits[last]
	case groupedByCommas().MatchString(digits):
		return '.'
	case groupedByPoints().MatchString(digits):
		return ','
	}
	return 0
}

// ungroup drops the marks between groups of digits, and makes the decimal mark a point.
func (s Style) ungroup(digits string, scientific bool) (plain, why string) {
	if bare := spaces.Replace(digits); bare != digits {
		if !groupedBySpaces().MatchString(digits) {
			return "", whyWords
		}
		return strings.Replace(bare, ",", ".", 1), ""
	}
	mark := markOf(digits)
	if scientific && strings.Count(digits, ",") == 1 && mark == 0 {
		mark = ','
	}
	if mark == 0 && !scientific {
		mark = s.mark
	}
	switch {
	case mark == ',' && (groupedByPoints().MatchString(digits) || !strings.Contains(digits, ".")):
		return strings.Replace(strings.ReplaceAll(digits, ".", ""), ",", ".", 1), ""
	case !strings.Contains(digits, ","):
		return digits, ""
	case !groupedByCommas().MatchString(digits):
		return "", whyWords
	case mark == '.':
		return strings.ReplaceAll(digits, ",", ""), ""
	}
	return "", fmt.Sprintf("This is ambiguous: the comma could make it %s or %s, "+
		"and the rest of the file does not settle which. Write one of those.",
		strings.ReplaceAll(digits, ",", ""), strings.ReplaceAll(digits, ",", "."))
}

var (
	tupleWrapper = lazy.Regexp(`^[^=()]*=\s*|(?:np\.)?(?:float64|array|tensor)|[][(){}]`)
	tupleBreaks  = []lazy.Pattern{lazy.Regexp(`\s*[;|]\s*`), lazy.Regexp(`,\s+`), lazy.Regexp(`,`), lazy.Regexp(`\s+`)}
)

// Split parts a cell such as "(3, 9)" into count texts, or returns nil.
func Split(text string, count int) []string {
	text = strings.TrimSpace(tupleWrapper().ReplaceAllString(text, ""))
	for _, between := range tupleBreaks {
		if parts := between().Split(text, -1); len(parts) == count {
			return parts
		}
	}
	return nil
}
