package grader_test

import (
	"fmt"
	"math"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/report"
)

const twoPasses = `model = "w*x"
weights = ["w"]
data = [[1, 2], [2, 4], [1, 2], [2, 4]]
cost = "(y - pred)^2"
update = "each"
eta = 0.05
steps = 2
`

func checkAuthored(t *testing.T, problem, work string) *report.Report {
	t.Helper()
	return trial.Check(t, trial.Grader(trial.Write(t, t.TempDir(), "mine.toml", problem)), work)
}

func TestRowsAndColumnsCanBeRequired(t *testing.T) {
	t.Parallel()
	// Each point takes 2 − w to 0.9 or 0.6 of itself.
	const passEnds = "j,New w\n1,1.4168\n2,1.8299\n"
	const everyRow = "New w\n0.2\n0.92\n1.028\n1.4168\n1.4751\n1.6851\n1.7166\n1.8299\n"
	for _, c := range []struct {
		require, work string
		want          float64
	}{
		{"", passEnds, 1},
		{`"every row"`, passEnds, 2.0 / 8},
		{`"every row"`, everyRow, 1},
		{`"Dw"`, everyRow, 1.0 / 2},
		{`"cost"`, everyRow, 1.0 / 2},
		{`"every column"`, everyRow, 1.0 / 4},
	} {
		if r := checkAuthored(t, twoPasses+"require = ["+c.require+"]", c.work); math.Abs(r.Score-c.want) > 1e-9 {
			t.Errorf("with %s required, got %v, want %v\n%s", c.require, r.Score, c.want, c.work)
		}
	}
}

func TestAnAuthorsMistakeIsNamedInADescent(t *testing.T) {
	t.Parallel()
	const mistake = `[[mistakes]]
id = "y-for-x"
hint = "The inner derivative is x, not y."
formulas = { Dw = "-2*Loss*y" }`
	// With y = 2x, each point takes 2 − w to 0.8 or 0.2 of itself.
	r := checkAuthored(t, twoPasses+mistake, `x,y,Loss,Dw,New w
1,2,2,-8,0.4
2,4,3.2,-25.6,1.68
1,2,0.32,-1.28,1.744
2,4,0.512,-4.096,1.9488
1,2,0.0512,-0.2048,1.95904
2,4,0.08192,-0.65536,1.991808
1,2,0.008192,-0.032768,1.9934464
2,4,0.0131072,-0.1048576,1.99868928`)
	found := r.Problems[0].Findings
	if len(found) != 1 || found[0].Mistake != "y-for-x" || math.Abs(r.Score-0.7) > 1e-9 {
		t.Errorf("got %v: %+v", r.Score, found)
	}
}

func TestAnAuthorsMistakeInOnePointsTermIsSummed(t *testing.T) {
	t.Parallel()
	const problem = `model = "w*x"
weights = ["w"]
data = [[1, 3], [2, 5]]
cost = "(pred - y)^2"
update = "mean"
eta = 0.02
steps = 3
mistakes = [{ id = "y-for-x", hint = "Multiply by x.", formulas = { Dw = "2*(pred - y)*y" } }]`
	// The mistaken derivative is 13w − 34.
	r := checkAuthored(t, problem, "t,w,Dw\n0,0,-34\n1,0.68,-25.16\n2,1.1832,-18.6184\n3,1.555568,-13.777616")
	if found := r.Problems[0].Findings; len(found) != 1 || found[0].Mistake != "y-for-x" {
		t.Errorf("got %v: %+v", r.Score, found)
	}
}

func TestWhereRoundingCouldTakeEitherBranchBothAreRight(t *testing.T) {
	t.Parallel()
	// In the second step f is −0.001, and 0 or more to anyone who has rounded.
	const bisection = `steps = 3
state = { lo = 1, hi = 5 }
columns = [
  { name = "mid", formula = "(lo + hi)/2" }, { name = "f", formula = "mid^2 - 4.001" },
  { name = "lo", formula = "if(f < 0, mid, lo)" }, { name = "hi", formula = "if(f < 0, hi, mid)" },
]`
	const first = "step,mid,f,new lo,new hi\n1,3,5.00,1,3\n"
	for _, rest := range []string{"2,2,-0.001,2,3\n3,2.5,2.249,2,2.5", "2,2,0.00,1,2\n3,1.5,-1.75,1.5,2"} {
		if r := checkAuthored(t, bisection, first+rest); r.Score != 1 {
			t.Errorf("got %v for %s: %+v", r.Score, rest, r.Problems[0].Findings)
		}
	}
	if r := checkAuthored(t, bisection, first+"2,2,-0.001,2,3\n3,2.5,2.249,2.5,3"); r.Score == 1 {
		t.Error("the wrong half is accepted where f is far from 0")
	}
}

func TestFormulasMayNameWorkingCellsAndConstants(t *testing.T) {
	t.Parallel()
	const problem = `ask = "formulas"
model = "v*h"
weights = ["u", "v"]
cost = "(pred - y)^2/2"
penalty = "lambda*v^2"
constants = { lambda = 0.3 }
working = [{ name = "h", formula = "sigmoid(u*x)" }]
questions = [{ name = "h", step = "h" }, { name = "Du", step = "Du" }, { name = "Dv", step = "Dv" }]`
	const right = "question,answer\nh,1/(1+e^(-ux))\nDu,(pred - y)*v*h*(1 - h)*x\n"
	if r := checkAuthored(t, problem, right+"Dv,(v*σ(ux) - y)h + 2*lambda*v"); r.Score != 1 {
		t.Errorf("got %v: %+v", r.Score, r.Problems[0].Findings)
	}
	found := checkAuthored(t, problem, right+"Dv,(pred - y)h").Problems[0].Findings
	if len(found) != 1 || found[0].Mistake != "penalty-ignored" {
		t.Errorf("got %+v", found)
	}
}

func TestEitherSignOfLossWillDoUnlessItIsPinned(t *testing.T) {
	t.Parallel()
	const problem = `model = "w*x"
weights = ["w"]
data = [[1, 2], [2, 3], [4, 4]]
cost = "(pred - y)^2"
update = "each"
eta = 0.01
steps = 1
`
	work := func(losses ...string) string {
		const table = "x,y,Pred,Loss,New w\n1,2,0,%s,0.04\n2,3,0.08,%s,0.1568\n4,4,0.6272,%s,0.426624\n"
		return fmt.Sprintf(table, losses[0], losses[1], losses[2])
	}
	reversed := work("-2", "-2.92", "-3.3728")
	for name, c := range map[string]struct {
		pinned, work string
		isFull       bool
	}{
		"y − pred":    {"", work("2", "2.92", "3.3728"), true},
		"pred − y":    {"", reversed, true},
		"not kept to": {"", work("2", "-2.92", "3.3728"), false},
		"pinned":      {`loss = "y-pred"`, reversed, false},
	} {
		if r := trial.Check(t, graderOf(t, problem+c.pinned), c.work); r.Score == 1 != c.isFull {
			t.Errorf("%s: got %v\n%s", name, r.Score, said(r))
		}
	}
}
