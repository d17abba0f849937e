package number

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"sync/atomic"
)

const (
	// MaxExponent is the largest power of ten that may be written in a number.
	MaxExponent = 1_000_000
	// FullDigits is how many significant digits String gives of a value that it cannot give exactly.
	FullDigits = 36
	maxDigits  = 1000
)

// Errors of ParseDecimal.
var (
	ErrNotANumber = errors.New("not a number")
	ErrTooLarge   = fmt.Errorf("a number may have up to %d digits and an exponent up to %d", maxDigits, MaxExponent)
)

// Decimal is a number as it was written: ±Digits × 10^Exponent. Digits has no
// zeros at either end, and is empty for 0.
type Decimal struct {
	Negative bool
	Digits   string
	Exponent int
}

// ParseDecimal reads forms such as 12, -0.5, .5 and 1.2E-3.
func ParseDecimal(text string) (Decimal, error) {
	var d Decimal
	if text, d.Negative = strings.CutPrefix(text, "-"); !d.Negative {
		text = strings.TrimPrefix(text, "+")
	}
	var exponentErr error
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		d.Exponent, exponentErr = strconv.Atoi(text[at+1:])
		text = text[:at]
	}
	whole, fraction, _ := strings.Cut(text, ".")
	digits := whole + fraction
	switch {
	case digits == "" || strings.Trim(digits, "0123456789") != "" || errors.Is(exponentErr, strconv.ErrSyntax):
		return Decimal{}, ErrNotANumber
	case d.Exponent > MaxExponent || d.Exponent < -MaxExponent || len(digits) > maxDigits:
		return Decimal{}, ErrTooLarge
	}
	significant := strings.TrimRight(digits, "0")
	d.Exponent += len(digits) - len(significant) - len(fraction)
	if d.Digits = strings.TrimLeft(significant, "0"); d.Digits == "" {
		return Decimal{}, nil
	}
	return d, nil
}

// Parse reads a decimal exactly.
func Parse(text string) (Number, error) {
	d, err := ParseDecimal(text)
	return d.Number(), err
}

// FromFloat returns the shortest decimal that f stands for, so 0.1 is one tenth.
func FromFloat(f float64) Number { return Float(f).Number() }

// Number returns d exactly.
func (d Decimal) Number() Number {
	r := new(rational)
	r.Num().SetString("0"+d.Digits, 10)
	if d.Negative {
		r.Neg(&r.Rat)
	}
	return fromRational(r, 0).Mul(Int(10).wholePower(d.Exponent))
}

// Wide returns d to float64's precision.
func (d Decimal) Wide() Wide {
	if d.Digits == "" {
		return Wide{}
	}
	exponent, beyond := d.Exponent+len(d.Digits), 0
	if exponent > 300 || exponent < -300 {
		exponent, beyond = 0, exponent
	}
	f, _ := strconv.ParseFloat("."+d.Digits+"e"+strconv.Itoa(exponent), 64)
	if d.Negative {
		f = -f
	}
	return Float(f).Mul(PowerOfTen(beyond))
}

// String writes d plainly where that is short, and otherwise with an exponent.
func (d Decimal) String() string {
	sign := ""
	if d.Negative {
		sign = "-"
	}
	switch point := len(d.Digits) + d.Exponent; {
	case d.Digits == "":
		return "0"
	case point < -4 || point > max(9, len(d.Digits)):
		return sign + strings.TrimSuffix(d.Digits[:1]+"."+d.Digits[1:], ".") + "e" + strconv.Itoa(point-1)
	case point <= 0:
		return sign + "0." + strings.Repeat("0", -point) + d.Digits
	case d.Exponent >= 0:
		return sign + d.Digits + strings.Repeat("0", d.Exponent)
	default:
		return sign + d.Digits[:point] + "." + d.Digits[point:]
	}
}

// String writes n to FullDigits significant digits, which is exactly for a short decimal.
func (n Number) String() string { return n.Text(FullDigits) }

// Text writes n rounded to so many significant digits, without trailing zeros.
func (n Number) Text(digits int) string {
	switch {
	case !n.IsFinite():
		return n.Wide().Text(digits)
	case n.IsZero():
		return "0"
	}
	// Scaling first keeps 1e887000 from being written out in full.
	shift := digits - 1 - n.Wide().Magnitude()
	whole := n.scaledToWhole(shift)
	if len(whole) < digits {
		shift++
		whole = n.scaledToWhole(shift)
	}
	significant := strings.TrimRight(whole, "0")
	exponent := len(whole) - len(significant) - shift
	return Decimal{Negative: n.Sign() < 0, Digits: significant, Exponent: exponent}.String()
}

var (
	half = Fraction(1, 2)
	// usualPowers spares a long table from working out the same few for every cell.
	usualPowers [128]atomic.Pointer[Number]
)

func powerOfTen(power int) Number {
	if power < 0 || power >= len(usualPowers) {
		return Int(10).wholePower(power)
	}
	if usualPowers[power].Load() == nil {
		usualPowers[power].Store(new(Int(10).wholePower(power)))
	}
	return *usualPowers[power].Load()
}

// scaledToWhole writes |n| × 10^shift, with halves rounded up as people round them.
func (n Number) scaledToWhole(shift int) string {
	value := n.Abs().Mul(powerOfTen(shift)).Add(half)
	if value.exact != nil {
		return new(big.Int).Quo(value.exact.Num(), value.exact.Denom()).String()
	}
	if !value.IsFinite() {
		return "1"
	}
	whole, _ := value.float.Int(nil)
	return whole.String()
}

// Exact writes n as a short decimal, or failing that as a small fraction, or else to 10 digits.
func (n Number) Exact() string {
	const digits = 10
	text := n.Text(digits)
	if back, _ := Parse(text); n.exact != nil && !back.Equal(n) && len(n.exact.String()) <= digits {
		return n.exact.String()
	}
	return text
}

// MarshalText writes n as String does.
func (n Number) MarshalText() ([]byte, error) { return []byte(n.String()), nil }

// Text writes w rounded to so many significant digits, at most 15.
func (w Wide) Text(digits int) string {
	switch {
	case w.IsNaN():
		return "NaN"
	case math.IsInf(w.mantissa, 1):
		return "Infinity"
	case math.IsInf(w.mantissa, -1):
		return "-Infinity"
	}
	return w.Number().Text(digits)
}

// Number returns the shortest decimal that w stands for.
func (w Wide) Number() Number {
	switch {
	case w.IsNaN():
		return Number{}
	case !w.IsFinite():
		return infinite(w.Sign() < 0)
	case w.exponent != 0:
		return fromFloat(new(big.Float).SetMantExp(newFloat(DefaultBits).SetFloat64(w.mantissa), w.exponent), 0)
	}
	n, _ := Parse(strconv.FormatFloat(w.mantissa, 'e', -1, 64))
	return n
}
