package follow

import (
	"math"
	"strconv"

	"stepcheck/grader/written"
	"stepcheck/reference/number"
)

func isGivenCell(j *judge, m Mark) bool { return j.isGiven(m) }

func isEcho(_ *judge, m Mark) bool { return m.Echo }

// isSharp reports whether i is narrow enough that meeting it is unlikely to be chance.
func isSharp(i number.Interval) bool { return i.Width().Less(i.Size().Scale(0.1)) }

func hasOtherSign(own, right number.Interval) bool { return isSharp(right) && own.Neg().Meets(right) }

func isShifted(own, right number.Interval) bool {
	for _, places := range []int{1, -1, 2, -2, 3, -3} {
		if isSharp(own) && isSharp(right) && own.Mul(number.Point(number.PowerOfTen(places))).Meets(right) {
			return true
		}
	}
	return false
}

func isTransposed(v written.Value, right number.Interval) bool {
	if v.Kind != written.Rounded || v.Number.IsZero() {
		return false
	}
	unit := number.PowerOfTen(int(v.LastPlace))
	// The zeros at the ends let 0.0988 be found in 0.9088, and 1.2 in 1.02.
	digits := []byte("0" + strconv.FormatFloat(math.Abs(v.Number.Div(unit).Float64()), 'f', 0, 64) + "0")
	for i := range len(digits) - 1 {
		digits[i], digits[i+1] = digits[i+1], digits[i]
		swapped, _ := strconv.ParseFloat(string(digits), 64)
		digits[i], digits[i+1] = digits[i+1], digits[i]
		meant := number.Point(unit.Scale(swapped / 10 * float64(v.Number.Sign()))).Widen(unit.Scale(0.5))
		if gap := meant.Mid().Sub(v.Number).Abs(); meant.Meets(right) && right.Width().Add(unit).Scale(4).Less(gap) {
			return true
		}
	}
	return false
}

// SlipIn names the slip of the pen, if any, that turns right into the written value.
func SlipIn(v written.Value, least written.Precision, right number.Interval) *Mistake {
	j, m := &judge{least: least}, Mark{Entry: &Entry{Value: v}, Working: &Working{span: right}}
	for _, mistake := range Mistakes[indexOfMistake(DroppedSign):] {
		if v.IsNumber() && mistake.looks(j, m) {
			return mistake
		}
	}
	return nil
}
