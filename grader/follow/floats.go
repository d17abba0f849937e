package follow

import (
	"math"

	"stepcheck/reference/number"
)

// A run may have been worked in 32-bit or 64-bit floats, and is right where it does what they do at their limits.

// overflows reports whether a value is past the range of a float, or so near it that a part of its formula would be.
func overflows(value number.Wide) bool {
	const largestPart = 4
	return !(math.Abs(value.Float64()) < math.MaxFloat32/largestPart)
}

// withUnderflow widens a number that is so small that a float has few digits left for it.
func withUnderflow(own number.Interval) number.Interval {
	const lostDigits, fewUnits = 1 << 24, 4
	for _, smallest := range []float64{math.SmallestNonzeroFloat64, math.SmallestNonzeroFloat32} {
		if size := own.Size().Float64(); size >= smallest/2 && size < smallest*lostDigits {
			return own.Widen(number.Float(smallest).Scale(fewUnits))
		}
	}
	return own
}
