package mistake

import (
	"math"
	"strconv"

	"stepcheck/grader/written"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// Slips of the pen, which are known by the look of one number.
var (
	miscopiedGiven = &reference.Mistake{ID: "miscopied-given",
		Title: "A miscopied given",
		Hint:  "This is not the value that the problem gives. Copy it again."}
	miscopiedState = &reference.Mistake{ID: "miscopied-weight",
		Title: "A miscopied value",
		Hint:  "This should repeat the value that the step before ends with."}
	droppedSign = &reference.Mistake{ID: DroppedSign,
		Title: "A dropped sign",
		Hint:  "The digits are right, but the sign is not."}
	decimalShift = &reference.Mistake{ID: "decimal-shift",
		Title: "A misplaced decimal point",
		Hint:  "The digits are right, but the decimal point is in the wrong place."}
	transposedDigits = &reference.Mistake{ID: "transposed-digits",
		Title: "Transposed digits",
		Hint:  "Two neighbouring digits have changed places."}
)

// SlipIn names the slip of the pen, if any, that turns right into the written value.
func SlipIn(v written.Value, least written.Precision, right number.Interval) *reference.Mistake {
	switch own := v.Interval(least); {
	case !v.IsNumber():
		return nil
	case isSharp(right) && own.Neg().Meets(right):
		return droppedSign
	case isShifted(own, right):
		return decimalShift
	case isTransposed(v, right):
		return transposedDigits
	}
	return nil
}

// isSharp reports whether i is narrow enough that meeting it is unlikely to be chance.
func isSharp(i number.Interval) bool { return i.Width().Less(i.Size().Scale(0.1)) }

func isShifted(own, right number.Interval) bool {
	if !isSharp(own) || !isSharp(right) {
		return false
	}
	for _, places := range []int{1, -1, 2, -2, 3, -3} {
		if own.Mul(number.Point(number.PowerOfTen(places))).Meets(right) {
			return true
		}
	}
	return false
}

func isTransposed(v written.Value, right number.Interval) bool {
	if v.Kind != written.Rounded || v.Figures < 2 || !isSharp(right) {
		return false
	}
	// A swap must move the number by several times the room that the right one has.
	const leastMove = 4
	unit := number.PowerOfTen(int(v.LastPlace)).Scale(1 / math.Abs(v.Multiple()))
	// The zeros at the ends let 0.0988 be found in 0.9088, and 1.2 in 1.02.
	digits := []byte("0" + strconv.FormatFloat(math.Abs(v.Number.Div(unit).Float64()), 'f', 0, 64) + "0")
	for i := range len(digits) - 1 {
		digits[i], digits[i+1] = digits[i+1], digits[i]
		swapped, _ := strconv.ParseFloat(string(digits), 64)
		digits[i], digits[i+1] = digits[i+1], digits[i]
		meant := number.Point(unit.Scale(swapped / 10 * float64(v.Number.Sign()))).Widen(unit.Scale(0.5))
		move := meant.Mid().Sub(v.Number).Abs()
		if meant.Meets(right) && right.Width().Add(unit).Scale(leastMove).Less(move) {
			return true
		}
	}
	return false
}
