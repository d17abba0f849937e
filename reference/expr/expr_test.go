package expr_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

const w0, w1, x = 2.0, 0.5, 3.0

var vocabulary = expr.Knowing("w0", "w1", "x")

func valueAt(e *expr.Expr, at float64) float64 {
	return e.Eval(expr.Values{"w0": number.FromFloat(w0), "w1": number.FromFloat(w1),
		"x": number.FromFloat(at)}).Float64()
}

func near(a, b, share float64) bool { return math.Abs(a-b) <= share*(1+math.Abs(b)) }

var notations = map[string]float64{
	"2x": 2 * x, "w_0 e^{w_1 x}": w0 * math.Exp(w1*x), "X**2": x * x, "w₁x²": w1 * x * x, "w0w1x": w0 * w1 * x,
	"-x^2": -x * x, "2^3^2": 512, "x^-1": 1 / x, "1/2x": x / 2, "(x+1)(x-1)": x*x - 1, "2 − x × 4 ÷ 8": 0.5,
	`\frac{1}{2}\left(x - w_0\right)^2`: 0.5, `w_0 \cdot \exp(x)`: w0 * math.Exp(x),
	"np.exp(x) * math.sin(x)": math.Exp(x) * math.Sin(x),
	"|1 - x|":                 2, "abs(1 - x)": 2, "√x": math.Sqrt(x), "ln x": math.Log(x), "sin 2x": math.Sin(2 * x), "cos(pi x)": -1,
	"tan(x)/x": math.Tan(x) / x,
	"1.5e2":    150, "20 - 1.72e^3.168": 20 - 1.72*math.Exp(3.168), "x^x": 27, "½x": 1.5, "[x + 1]^2": 16,
	"x - (w0 - w1)": 1.5, "x/(w0/w1)": 0.75,
}

func TestNotations(t *testing.T) {
	t.Parallel()
	for text, want := range notations {
		e, err := expr.Parse(text, vocabulary)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		again, err := expr.Parse(e.Simplify().String(), vocabulary)
		if got := valueAt(e, x); !near(got, want, 1e-13) || err != nil || !near(valueAt(again, x), want, 1e-13) {
			t.Errorf("%s is read as %s = %v and simplified to %s (%v), want %v", text, e, got, e.Simplify(), err, want)
		}
	}
}

func TestDerivativesAgreeWithFiniteDifferences(t *testing.T) {
	t.Parallel()
	for text := range notations {
		e, _ := expr.Parse(text, vocabulary)
		want := fd.Derivative(func(at float64) float64 { return valueAt(e, at) }, 2.3, &fd.Settings{Formula: fd.Central})
		if got := valueAt(e.Derive("x"), 2.3); !near(got, want, 1e-6) {
			t.Errorf("the derivative of %s is %s = %v, want %v", text, e.Derive("x"), got, want)
		}
	}
}

// A spreadsheet reads -A1^2 as (-A1)^2, and A1^2^3 from the left.
func TestFormulasMeanTheSameInASpreadsheet(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{"-x^2": "-(A1^2)", "x^2^3": "A1^(2^3)", "e^(2x)": "EXP(2*A1)",
		"1 - (x - 1)": "1-(A1-1)"} {
		e, _ := expr.Parse(text, vocabulary)
		if got := strings.ReplaceAll(e.Formula(func(expr.Name) string { return "A1" }), " ", ""); got != want {
			t.Errorf("%s is written %s, want %s", text, got, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"", "2 +", "(x", "x)", "y", "1 2", "foo(x)", "1e999999999",
		strings.Repeat("x+", 600) + "x"} {
		if e, err := expr.Parse(text, vocabulary); err == nil {
			t.Errorf("%.20q is read as %s", text, e)
		}
	}
	if _, err := expr.Parse(strings.Repeat("(", 100)+"x"+strings.Repeat(")", 100), vocabulary); !errors.Is(err,
		expr.ErrTooDeep) {
		t.Errorf("deep brackets give %v", err)
	}
	if value, err := expr.Evaluate("9^9^9^9"); err == nil {
		t.Errorf("9^9^9^9 gives %s", value)
	}
}

func FuzzParse(f *testing.F) {
	for text := range notations {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := expr.Parse(text, vocabulary)
		if err != nil {
			return
		}
		valueAt(e.Derive("x"), x)
		// Printing rounds long constants, which only a sound value can be compared through.
		again, err := expr.Parse(e.String(), vocabulary)
		if err == nil && again.String() != e.String() && math.Abs(valueAt(e, x)) < 1e6 &&
			!near(valueAt(again, x), valueAt(e, x), 1e-3) {
			t.Errorf("%q is printed as %s, which is read as %s", text, e, again)
		}
	})
}
