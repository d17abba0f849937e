package number_test

import (
	"math"
	"math/big"
	"testing"

	"stepcheck/reference/number"
)

func TestFractionsAroundTheSizeOfAnInt32AgreeWithBigRat(t *testing.T) {
	t.Parallel()
	parts := []int{1, 2, 6, 35, math.MaxInt32 - 1, math.MaxInt32}
	var fractions [][2]int
	for _, denominator := range parts {
		fractions = append(fractions, [2]int{0, denominator}, [2]int{math.MinInt32, denominator})
		for _, numerator := range parts {
			fractions = append(fractions, [2]int{numerator, denominator}, [2]int{-numerator, denominator})
		}
	}
	for _, a := range fractions {
		for _, b := range fractions {
			x, y := number.Fraction(a[0], a[1]), number.Fraction(b[0], b[1])
			p, q := big.NewRat(int64(a[0]), int64(a[1])), big.NewRat(int64(b[0]), int64(b[1]))
			results := map[*big.Rat]number.Number{
				new(big.Rat).Add(p, q): x.Add(y), new(big.Rat).Sub(p, q): x.Sub(y), new(big.Rat).Mul(p, q): x.Mul(y),
			}
			if b[0] != 0 {
				results[new(big.Rat).Quo(p, q)] = x.Div(y)
			}
			for want, got := range results {
				numerator, _ := number.Parse(want.Num().String())
				denominator, _ := number.Parse(want.Denom().String())
				_, isWhole := got.Integer()
				nearest, _ := want.Float64()
				isReduced := isWhole == (want.IsInt() && want.Num().BitLen() <= 31)
				if !got.Mul(denominator).Equal(numerator) || got.Float64() != nearest || !isReduced {
					t.Fatalf("%v and %v give %v, want %v", p, q, got, want)
				}
			}
		}
	}
}
