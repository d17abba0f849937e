package alike

import (
	"math"
	"strconv"
	"strings"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
)

// decimal is a number with the digits that it was written to. The zero decimal is no number.
type decimal struct {
	value  float64
	digits int
	// unit is the size of its last digit.
	unit float64
}

// mostDigits stops short of where two programs' roundings differ.
const mostDigits = 10

func decimalOf(value float64) decimal {
	if value == 0 || math.IsNaN(value) || math.IsInf(value, 0) {
		return decimal{}
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(math.Abs(value), 'e', mostDigits-1, 64), "e")
	magnitude, _ := strconv.Atoi(power) // it has just been written
	digits := len(strings.TrimRight(mantissa, "0")) - len(".")
	return decimal{value: value, digits: digits, unit: math.Pow10(magnitude + 1 - digits)}
}

func readDecimal(text string) decimal {
	if value, err := strconv.ParseFloat(text, 64); err == nil {
		return decimalOf(value)
	}
	// In one cell, a comma is taken for a decimal mark; where it is not, the cell is only passed over.
	plain := sheet.Cell{Text: strings.Replace(text, ",", ".", 1)}
	if !strings.ContainsAny(text, "0123456789") || !written.MayBeNumber(text) && written.IsWords(plain) {
		return decimal{}
	}
	if v := (written.Style{}).Read(plain); v.IsNumber() {
		return decimalOf(v.Number.Float64())
	}
	return decimal{}
}

// agrees reports whether the coarser of two numbers is the other one, rounded.
func (d decimal) agrees(other decimal) bool {
	const halfWithNoise = 0.5001
	return math.Abs(d.value-other.value) <= halfWithNoise*max(d.unit, other.unit)
}
