// Package written reads a number as a student wrote it, and says which values it stands for.
package written

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"stepcheck/grader/sheet"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
)

// Kind is what a cell turned out to hold.
type Kind uint8

// The kinds of value.
const (
	Blank      Kind = iota
	Rounded         // a decimal, which may have been rounded or truncated
	Exact           // a fraction or an exact form
	Overflow        // NaN, inf, #NUM! and the like
	Unreadable      // see Value.Why
)

// Value is what one cell says.
type Value struct {
	Kind   Kind
	Number number.Wide
	// Of a Rounded value: its significant digits, and the power of ten of the last one that is not 0.
	Figures, LastPlace int32
	Why                string
	// multiple is how many times Number the student wrote, or 0 for once.
	multiple float64
}

// IsNumber reports whether Number is set.
func (v Value) IsNumber() bool { return v.Kind == Rounded || v.Kind == Exact }

// Over returns the value of which v is a multiple. Its digits are still those that were written.
func (v Value) Over(multiple float64) Value {
	if multiple != 1 {
		v.Number = v.Number.Scale(1 / multiple)
		v.multiple = multiple
	}
	return v
}

// Multiple is what Over was given, or 1.
func (v Value) Multiple() float64 { return cmp.Or(v.multiple, 1) }

// Words is the value of a cell that holds no number.
var Words = unreadable(whyWords)

func unreadable(why string) Value { return Value{Kind: Unreadable, Why: why} }

// WhyNotUTF8 explains a cell that has U+FFFD in the place of some of its bytes.
const WhyNotUTF8 = "This has a character that was not saved as UTF-8, so it cannot be read. " +
	`Save the file as "CSV UTF-8", or as .xlsx.`

const (
	whyDate = "The spreadsheet turned this into a date, as it does with a fraction such as 1/50. " +
		"Type it as a decimal, or begin it with =."
	whyFormula = "This formula has no saved value, and it cannot be worked out safely here. " +
		"Open the file in a spreadsheet and save it."
	whyWords = "This is not a number that can be read."
	// float64Figures is where binary noise begins, as in 0.30000000000000004.
	float64Figures = 14
)

var (
	placeholder = lazy.Regexp(`^(?:[-.:_⋮ ]*|(?i:n/?a|none|null))$`)
	overflow    = lazy.Regexp(`(?i)^(?:[-+]?(?:nan|inf|infinity|∞|\\infty|1\.#inf|1\.#ind)|overflow|` +
		`#(?:num|zahl|nombre|¡num|getal)!|float(?:\(.*(?:undefined|infinity)\))?)$`)
	date = lazy.Regexp(`(?i)^(?:\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}(?:[ T]\d.*)?|` +
		`\d{1,2}[-/. ]+` + month + `\.?(?:[-/ ]\d{2,4})?|` + month + `[-/. ]+\d{1,4})$`)
	wrapper     = lazy.Regexp(`^(?:(?:float64|float32|tensor|array)\(\[?([^(),]*?)\]?(?:, *\w+=.*)?\)|\[([^][]*)\])$`)
	approximate = lazy.Regexp(`^(?:[~'"]|(?i:approx\.?|about|ca?\.))\s*|` +
		`\s*(?:\.\.\.|"|\((?i:approx\.?|[a-z]{3}[a-z ]{3,}|\d ?(?:d\.?p|s\.?f)\.?)\))$`)
	equals      = lazy.Regexp(`[=≈≃≅]|\\approx`)
	timesTen    = lazy.Regexp(`\s*[*xX]\s*10\s*\^\s*[({]?\s*([-+]?\d+)\s*[)}]?$|\s*[eE]\s*([-+]?\d+)$`)
	digitsAlone = lazy.Regexp(`^([-+]?)\s*([\d.,][\d.,' ’_]*)(e[-+]?\d+)?$`)
	accounting  = lazy.Regexp(`^\(([\d.,]+)\)$`)
	mixed       = lazy.Regexp(`^(-?)(\d+)(?: +(\d+/\d+)|\((\d+/\d+)\))$`)
	innerComma  = lazy.Regexp(`(\d),(\d)`)
)

const month = `(?:jan|feb|mar|mär|apr|may|mai|jun|jul|aug|sep|oct|okt|nov|dec|dez)[a-z]*`

// Read reads a cell in the style of its file.
func (s Style) Read(cell sheet.Cell) Value {
	switch {
	case cell.Kind == sheet.Date:
		return unreadable(whyDate)
	case cell.Kind == sheet.Uncalculated:
		return unreadable(whyFormula)
	case cell.Text == "":
		return Value{}
	}
	if d, err := number.ParseDecimal(cell.Text); err == nil && s.For(cell).mark != ',' {
		return rounded(d)
	}
	if strings.ContainsRune(cell.Text, utf8.RuneError) {
		return unreadable(WhyNotUTF8)
	}
	if len(cell.Text) > expr.MaxLength {
		return unreadable(fmt.Sprintf("This is too long to read: a cell may have up to %d characters.", expr.MaxLength))
	}
	switch text := expr.Plain(cell.Text); {
	case placeholder().MatchString(text):
		return Value{}
	case date().MatchString(text) && !groupedByPoints().MatchString(text):
		return unreadable(whyDate)
	}
	plain, why := s.Plain(cell.Text)
	if why != "" {
		return unreadable(why)
	}
	if overflow().MatchString(plain) {
		return Value{Kind: Overflow}
	}
	if d, err := number.ParseDecimal(plain); err == nil {
		return rounded(d)
	}
	return exact(plain)
}

func exact(text string) Value {
	e, err := expr.Parse(text, nil)
	switch {
	case err == nil:
	case errors.Is(err, number.ErrTooLarge), errors.Is(err, expr.ErrTooDeep):
		return unreadable("This is past a limit: " + err.Error() + ".")
	case strings.HasPrefix(text, "#"):
		return unreadable("The spreadsheet shows an error here, or the column was too narrow when the file was saved.")
	default:
		return unreadable(whyWords)
	}
	// float64's precision is ample for marking, and it makes a hostile cell cheap.
	value := expr.Compile(e, nil, number.Number.Wide)(nil)
	if !value.IsFinite() {
		return unreadable("This has no value, or one too large to work out.")
	}
	return Value{Kind: Exact, Number: value}
}

func rounded(d number.Decimal) Value {
	value := d.Wide()
	if len(d.Digits) > float64Figures {
		short, err := number.ParseDecimal(strconv.FormatFloat(value.Float64(), 'e', float64Figures-1, 64))
		if err == nil && short.Digits != "" {
			d = short
		}
	}
	return Value{Kind: Rounded, Number: value, Figures: int32(len(d.Digits)), LastPlace: int32(d.Exponent)}
}

// Plain respells a written number or expression with a decimal point and nothing
// around it. Where it cannot, it says why.
func (s Style) Plain(text string) (plain, why string) {
	text = WithoutNote(expr.Plain(text))
	if parts := equals().Split(text, -1); len(parts) > 1 {
		text = parts[len(parts)-1]
	}
	text = approximate().ReplaceAllString(strings.TrimSpace(text), "")
	text = strings.TrimSpace(wrapper().ReplaceAllString(text, "$1$2"))
	if strings.Count(text, "(")+strings.Count(text, ")") == 1 {
		text = strings.Trim(text, "() ") // half of an (x, y) that a comma parted
	}
	if inside := accounting().FindStringSubmatch(text); inside != nil {
		if s.hasMinus {
			return "", "Brackets can mean a negative number, but this file also uses minus signs. " +
				"Leave the brackets out."
		}
		text = "-" + inside[1]
	}
	if body, trailing := strings.CutSuffix(text, "-"); trailing {
		text = "-" + body
	}
	if body, percent := strings.CutSuffix(text, "%"); percent {
		text = strings.TrimSpace(body) + "e-2"
	}
	if parts := digitsAlone().FindStringSubmatch(timesTen().ReplaceAllString(text, "e$1$2")); parts != nil {
		digits, why := s.ungroup(strings.TrimSpace(parts[2]), parts[3] != "")
		return parts[1] + digits + parts[3], why
	}
	return s.WithPoints(mixed().ReplaceAllString(text, "$1($2+$3$4)")), ""
}

// WithPoints turns the decimal commas of an expression into points, unless the file uses points.
func (s Style) WithPoints(text string) string {
	if s.mark == '.' {
		return text
	}
	return innerComma().ReplaceAllString(text, "$1.$2")
}
