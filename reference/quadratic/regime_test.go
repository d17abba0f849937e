package quadratic_test

import (
	"math/big"
	"testing"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
	"stepcheck/reference/quadratic"
)

func bowl(text string, weights ...expr.Name) (*quadratic.Quadratic, error) {
	return quadratic.New(trial.Must(expr.Parse(text, expr.Knowing(weights...))), weights)
}

// observed takes a step from w = 1 on (a/2)·w², and says what it does.
func observed(a, eta *big.Rat) quadratic.Motion {
	one := big.NewRat(1, 1)
	next := new(big.Rat).Sub(one, new(big.Rat).Mul(eta, a))
	if next.Sign() == 0 {
		return quadratic.Lands
	}
	bySide := map[bool][3]quadratic.Motion{
		true:  {quadratic.OneSided, quadratic.Still, quadratic.RunsAway},
		false: {quadratic.Oscillates, quadratic.Bounces, quadratic.Diverges},
	}
	return bySide[next.Sign() > 0][1+new(big.Rat).Abs(next).Cmp(one)]
}

func TestTheRegimeIsWhatTheIteratesDo(t *testing.T) {
	t.Parallel()
	random, seen := simulated.Seeded(3), quadratic.Motion(0)
	for range 1000 {
		a := big.NewRat(int64(1+random.IntN(30)), 10)
		// Quarters of 1/a hit every boundary, and a nudge far below float64's precision lands just beside it.
		eta := new(big.Rat).Quo(big.NewRat(int64(random.IntN(14)-2), 4), a)
		eta.Add(eta, new(big.Rat).Mul(big.NewRat(int64(random.IntN(3)-1), 1e15), big.NewRat(1, 1e15)))
		q := trial.Must(bowl("("+a.String()+")/2*w^2 - 7*w", "w"))
		got, want := q.Behaviour(trial.Must(expr.Evaluate(eta.String()))).Overall(), observed(a, eta)
		if seen |= want; got != want {
			t.Fatalf("at a = %s and η = %s it %s, want %s", a, eta, got, want)
		}
	}
	if seen != quadratic.AnyMotion {
		t.Errorf("only the motions %b were tried", seen)
	}
}

func TestRangesOfRegimes(t *testing.T) {
	t.Parallel()
	// The coupled bowl has the eigenvalues 1 and 3.
	for _, c := range []struct {
		function string
		regime   quadratic.Regime
		want     string
	}{
		{"5*w1^2 + w2^2/2", quadratic.NoOscillation, "0 < η ≤ 0.1"},
		{"5*w1^2 + w2^2/2", quadratic.OneCoordinate, "0.1 < η < 0.2"},
		{"5*w1^2 + w2^2/2", quadratic.Divergent, "η > 0.2"},
		{"w1^2/2 + w2^2/2", quadratic.OneCoordinate, ""},
		{"w1^2/2 + w2^2/2", quadratic.Oscillatory, "1 < η < 2"},
		{"w1^2 + w1*w2 + w2^2", quadratic.Oscillatory, "1/3 < η < 2/3"},
	} {
		whole, possible := trial.Must(bowl(c.function, "w1", "w2")).Range(c.regime)
		if possible != (c.want != "") || possible && whole.String() != c.want {
			t.Errorf("%s is %s for %s (%v), want %q", c.function, c.regime, whole, possible, c.want)
		}
	}
}

func TestMinimisers(t *testing.T) {
	t.Parallel()
	q := trial.Must(bowl("w1^2 + w1*w2 + w2^2 - w1", "w1", "w2"))
	if !q.Minimiser[0].Equal(number.Fraction(2, 3)) || !q.Minimiser[1].Equal(number.Fraction(-1, 3)) ||
		!q.Minimum.Equal(number.Fraction(-1, 3)) {
		t.Errorf("the minimum is %s at %v, want -1/3 at (2/3, -1/3)", q.Minimum, q.Minimiser)
	}
	for _, function := range []string{"w1^2 - w2^2", "w1^2 + w2", "w1^4 + w2^2", "abs(w1) + w2^2"} {
		if _, err := bowl(function, "w1", "w2"); err == nil {
			t.Errorf("%s was taken for a bowl", function)
		}
	}
}
