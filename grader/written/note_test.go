package written_test

import (
	"math"
	"testing"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
)

func TestANoteAfterANumberIsNotItsValue(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]float64{
		"1.5 (r = -0.5)":            1.5,
		"1.5(r=−0.5)":               1.5,
		"1.5 [|r| < 1]":             1.5,
		"η = 1.5 (r = -0.5)":        1.5,
		"1,5 (r = -0,5)":            1.5,
		"3/2 (see step 3)":          1.5,
		"1.5, r = -0.5":             1.5,
		"1.5 → r = -0.5":            1.5,
		"1.5 => r = -0.5":           1.5,
		"1.5 so r = -0.5":           1.5,
		"1.5 because it overshoots": 1.5,
		"9.5 at x = 3.1":            9.5,

		"f(x = 4) = 9.5":    9.5,
		"4 - 0.06 = 3.94":   3.94,
		"2 (3 + 1) = 8":     8,
		"2 (sqrt 9)":        6,
		"2 (3 + 1)":         8,
		"np.float64(0.125)": 0.125,
	} {
		got := written.Style{}.Read(sheet.Cell{Text: text})
		if !got.IsNumber() || math.Abs(got.Number.Float64()-want) > 1e-12 {
			t.Errorf("%q is read as %+v, want %v", text, got, want)
		}
	}
}
