package number_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"stepcheck/reference/number"
)

func parse(t *testing.T, text string) number.Number {
	t.Helper()
	n, err := number.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// The values are mpmath's, at 60 digits.
func TestFunctionsHaveThirtyFiveDigits(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		function       number.Function
		argument, want string
	}{
		{number.Exp, "1", "2.718281828459045235360287471352662497757"},
		{number.Exp, "-2042.4", "9.930020859530887141785032448451362168761e-888"},
		{number.Exp, "2000", "3.881180194284368576482322075371851467091e868"},
		{number.Ln, "10", "2.302585092994045684017991454684364207601"},
		{number.Ln, "1e-500", "-1151.292546497022842008995727342182103801"},
		{number.Sqrt, "2", "1.41421356237309504880168872420969807857"},
		{number.Sin, "1", "0.8414709848078965066525023216302989996226"},
		{number.Cos, "100", "0.8623188722876839341019385139508425355101"},
		{number.Tan, "1.5", "14.10141994717171938764608365198775644566"},
	} {
		argument, want := parse(t, c.argument), parse(t, c.want)
		if got := argument.Apply(c.function); !got.Agrees(want, 35) {
			t.Errorf("%s(%s) = %s, want %s", c.function, c.argument, got, c.want)
		}
		if got := argument.Wide().Apply(c.function).Number(); !got.Agrees(want, 11) {
			t.Errorf("roughly, %s(%s) = %s, want %s", c.function, c.argument, got, c.want)
		}
	}
}

func TestArithmeticIsExactAndNeverOverflows(t *testing.T) {
	t.Parallel()
	third, huge := number.Fraction(1, 3), parse(t, "1e887")
	for want, got := range map[string]number.Number{
		"0.3":                                   parse(t, "0.1").Add(parse(t, "0.2")),
		"1":                                     third.Mul(number.Int(3)),
		"1e1774":                                huge.Mul(huge),
		"1e-887":                                number.Int(1).Div(huge),
		"-0.125":                                number.Int(-2).Pow(number.Int(-3)),
		"10":                                    parse(t, "010"),
		"NaN":                                   number.Int(-1).Apply(number.Sqrt),
		"1.23114441334491628449939306916774311": number.Int(2).Pow(parse(t, "0.3")),
		"3.14159265358979323846264338327950288": number.Pi(),
	} {
		if got.String() != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestText(t *testing.T) {
	t.Parallel()
	for want, got := range map[string]string{
		"419.568": parse(t, "419.5675").Text(6), "-0.5": parse(t, "-0.5").Text(1), "10": parse(t, "9.9996").Text(4),
		"1.2e-7": parse(t, "0.00000012").Text(5), "2/3": number.Fraction(2, 3).Exact(),
		"0.25": number.Fraction(1, 4).Exact(),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]error{"": number.ErrNotANumber, "0x10": number.ErrNotANumber,
		"1e": number.ErrNotANumber, "1e999999999": number.ErrTooLarge} {
		if _, err := number.Parse(text); !errors.Is(err, want) {
			t.Errorf("%q gives %v, want %v", text, err, want)
		}
	}
}

func TestIntervalsHoldEveryResult(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	draw := func() (number.Interval, float64) {
		low, width := 8*random.Float64()-4, 3*random.Float64()
		return number.Between(number.Float(low), number.Float(low+width)), low + width*random.Float64()
	}
	two := number.Point(number.Float(2))
	for range 2000 {
		i, x := draw()
		j, y := draw()
		for name, c := range map[string]struct {
			interval number.Interval
			value    float64
		}{
			"+": {i.Add(j), x + y}, "-": {i.Sub(j), x - y}, "*": {i.Mul(j), x * y}, "/": {i.Div(j), x / y},
			"square": {i.Pow(two), x * x},
			"exp":    {i.Apply(number.Exp), math.Exp(x)}, "sin": {i.Apply(number.Sin), math.Sin(x)},
			"cos": {i.Apply(number.Cos), math.Cos(x)},
			"tan": {i.Apply(number.Tan), math.Tan(x)}, "abs": {i.Apply(number.Abs), math.Abs(x)},
		} {
			if !c.interval.Contains(number.Float(c.value)) {
				t.Fatalf("%s of %v and %v is %v, which is outside %v", name, x, y, c.value, c.interval)
			}
		}
	}
}
