package expr_test

import (
	"math"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/reference/expr"
	"stepcheck/reference/number"
)

func inX(text string) *expr.Expr { return trial.Must(expr.Parse(text, expr.Knowing("x"))) }

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func pick(test bool, then, otherwise float64) float64 {
	if test {
		return then
	}
	return otherwise
}

var branching = map[string]func(x float64) float64{
	"sigmoid(2x)":               func(x float64) float64 { return logistic(2 * x) },
	"σ(x - 1)^2":                func(x float64) float64 { return math.Pow(logistic(x-1), 2) },
	`\sigma(-x)`:                func(x float64) float64 { return logistic(-x) },
	"np.tanh(x/2)":              func(x float64) float64 { return math.Tanh(x / 2) },
	"ReLU(3x - 1)":              func(x float64) float64 { return max(0, 3*x-1) },
	"x*sign(x - 1)":             func(x float64) float64 { return math.Copysign(1, x-1) * x },
	"min(x, 1, x^2)":            func(x float64) float64 { return min(x, 1, x*x) },
	"-max(|x|, 2, 1 - x)^2":     func(x float64) float64 { return -math.Pow(max(math.Abs(x), 2, 1-x), 2) },
	"if(x < 1, x^2, 3x)":        func(x float64) float64 { return pick(x < 1, x*x, 3*x) },
	"if(x^2 ≥ 4, -x, 1/x)":      func(x float64) float64 { return pick(x*x >= 4, -x, 1/x) },
	"if(x > 0, ln(x), -x)":      func(x float64) float64 { return pick(x > 0, math.Log(x), -x) },
	"2if(x<=0, if(x<-2,1,x),5)": func(x float64) float64 { return 2 * pick(x <= 0, pick(x < -2, 1, x), 5) },
}

var awayFromCorners = []float64{-30, -2.7, -0.6, 0.2, 0.7, 1.4, 2.5, 45}

func at(e *expr.Expr, x float64) float64 {
	return e.Eval(expr.Values{"x": number.FromFloat(x)}).Float64()
}

func TestBranchingFunctionsHaveTheirValuesAndSlopes(t *testing.T) {
	t.Parallel()
	for text, f := range branching {
		e := inX(text)
		for _, x := range awayFromCorners {
			for _, same := range []*expr.Expr{e, e.Simplify(), inX(e.String())} {
				if got := at(same, x); !(math.Abs(got-f(x)) <= 1e-13*math.Abs(f(x))) {
					t.Errorf("%s, as %s, is %v at %v, want %v", text, same, got, x, f(x))
				}
			}
			const h = 1e-6
			if got, want := at(e.Derive("x"), x), (f(x+h)-f(x-h))/(2*h); !(math.Abs(got-want) < 1e-5) {
				t.Errorf("%s has the slope %v at %v, want %v", text, got, x, want)
			}
		}
	}
}

func TestIntervalsHoldEveryValueOfABranchingFunction(t *testing.T) {
	t.Parallel()
	point := func(n number.Number) number.Interval { return number.Point(n.Wide()) }
	for text, f := range branching {
		program := expr.Compile(inX(text), func(expr.Name) int { return 0 }, point)
		for _, from := range []float64{-2.11, -0.13, 0.27, 0.93, 1.91} {
			const width, samples = 0.2, 7
			got := program([]number.Interval{{Low: number.Float(from), High: number.Float(from + width)}})
			for i := range samples + 1 {
				if x := from + width*float64(i)/samples; !got.Widen(number.Float(1e-12)).Contains(number.Float(f(x))) {
					t.Errorf("%s from %v gives %v, which lacks %v", text, from, got, f(x))
				}
			}
		}
	}
}

func TestTestsAreExact(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"if(0.1 + 0.2 == 0.3, 1, 2)": "1", "if(2 = 3, 1, 2)": "2",
		"if(1/3 < 1/3, 1, 2)": "2", "if(1/3 <= 1/3, 1, 2)": "1",
		"sign(0)": "0", "relu(-1/3)": "0", "max(1/3, 0.33)": "1/3", "sigmoid(0)": "0.5", "tanh(0)": "0",
	} {
		if got := trial.Must(expr.Evaluate(text)).Exact(); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
	// From a table of the functions, and from tanh x ≈ x for a tiny x.
	for text, want := range map[string]string{
		"sigmoid(1)": "0.7310585786300048792511592418218", "tanh(1)": "0.7615941559557648881194582826048",
		"tanh(1e-60)": "1e-60", "tanh(-1e12)": "-1", "sigmoid(1e12)": "1",
	} {
		if got := trial.Must(expr.Evaluate(text)); !got.Agrees(trial.Must(number.Parse(want)), 30) {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func TestBranchingFunctionsAsSpreadsheetFormulas(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"sigmoid(x + 1)^2": "(1/(1+EXP(-(A1+1))))^2", "2/sigmoid(x)": "2/(1/(1+EXP(-A1)))", "tanh(x)": "TANH(A1)",
		"relu(x)": "MAX(A1,0)", "sign(x)": "SIGN(A1)", "min(x, 1, 2)": "MIN(MIN(A1,1),2)",
		"if(x == 1, -x^2, 2)": "IF(A1=1,-(A1^2),2)", "if(x >= 1, 1, 2)": "IF(A1>=1,1,2)",
	} {
		if got := inX(text).Formula(func(expr.Name) string { return "A1" }); got != want {
			t.Errorf("%s is written %s, want %s", text, got, want)
		}
	}
}

func TestMalformedBranchesAreRefused(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"if(x, 1, 2)": "needs a test", "if(x <> 1, 1, 2)": "needs a test", "if(x < 1, 2)": "not expected",
		"max(x)": "two values", "max(x, 1": "stops short", "old(x)": "not known", "x < 1": "not expected",
	} {
		if _, err := expr.Parse(text, expr.Knowing("x")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}
