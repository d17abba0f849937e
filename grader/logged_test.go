package grader_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
)

// parabolaRun writes rows t = 0…steps of case 5, L = w²/2 + w + 1, to 2 decimals. row gives the cells after t, and the next w.
func parabolaRun(eta float64, header string, steps int, row func(t int, w float64) (cells []float64, next float64)) string {
	text, w := fmt.Sprintf("case;5|eta;%g||t;%s", eta, header), 5.0
	for t := range steps + 1 {
		cells, next := row(t, w)
		text, w = text+fmt.Sprint("|", t), math.Round(next*100)/100
		for _, cell := range cells {
			text += fmt.Sprintf(";%.2f", cell)
		}
	}
	return text
}

func TestRunsAsTheyAreLogged(t *testing.T) {
	t.Parallel()
	const third = 1. / 3
	halvedEta := func(_ int, w float64) ([]float64, float64) { return []float64{w, w + 1}, w - 0.8*(w+1) }
	doubledA := func(_ int, w float64) ([]float64, float64) { return []float64{w, 2*w + 1}, w - 0.3*(2*w+1) }
	equalSteps := func(_ int, w float64) ([]float64, float64) { return []float64{w}, w - 0.5 }
	for _, c := range []answerCase{
		{"the gradient that led to each w", "parabola-runs",
			"case;5|eta;0.3||t;w;grad|0;5;|1;3.2;6|2;1.94;4.2|3;1.058;2.94|4;0.4406;2.058", "", third, ""},
		{"sorted by t", "parabola-runs", "case;eta;t;w|1;0.5;0;4|1;1.5;0;4|1;0.5;1;2|1;1.5;1;-2|1;0.5;2;1|1;1.5;2;1|1;0.5;3;0.5|1;1.5;3;-0.5", "", 2 * third, ""},
		{"choices that a comma has parted", "parabola-runs", "# case=1, eta=0.5|# t,w|0,4|1,2|2,1", "✓✓✓", third, ""},
		{"choices to the right", "parabola-runs",
			"t;w;;case;1;;t;w;;case;1|0;4;;eta;0.5;;0;4;;eta;1.5|1;2;;;;;1;-2|2;1;;;;;2;1", "✓✓✓✓✓✓", 2 * third, ""},
		{"only the start and the limit", "parabola-runs", "case;1|eta;0.5||t;w|0;5|1000;0", "✓!", 0,
			"only where the run ends"},
		{"settled before the first sample", "parabola-runs", "case;1|eta;0.9||t;w|0;5|10;0|20;0|30;0", "", third, ""},
		{"a small η, by the pass", "line-table", "j;New w0;New w1|1;0.11;0.44|2;0.21;0.83", "", 0.7, "wrong-eta"},
		{"a pass that only repeats the one before", "line-table", "j;New w0;New w1|1;0.8438;3.3078|2;0.8438;3.3078",
			"✓✓!✗", 0.5 * 0.9, "should move and do not"},
		{"formulas across", "exp-formulas", "Prediction;Loss|w0*e^(w1*x);y - Pred", "✓✓", 0.5, ""},
		{"a habit that comes to rest", "parabola-runs", parabolaRun(1.6, "w;dL/dw", 20, halvedEta), "", 0.7 * third,
			"wrong-eta"},
		{"a doubled term", "parabola-runs", parabolaRun(0.3, "w;dL/dw", 6, doubledA), "", 0.7 * third, "2·w + 1"},
		{"equal steps", "parabola-runs", parabolaRun(0.5, "w", 10, equalSteps), "", 0, ""},
		{"another table's header is no choice", "batch-predict",
			"x1;x2;prediction|3.1;5.5;9.5||alpha;iterations;outcome|0.05;10;diverges|0.01;5000;converged", "✓", 0.2,
			""},
		{"a separator inside quotes", "exp-predict",
			`Title,|"one at a time; keep to one",|"x = 1, 2",|,|x,prediction|4,7.01e19|`, "✓", 1, ""},
	} {
		t.Run(c.name, c.run)
	}
}

func TestAHabitDoesNotShiftTheRows(t *testing.T) {
	t.Parallel()
	table := simulated.Batch(0.01, 10).Work(simulated.Student{Style: simulated.Style{Decimals: 2},
		Habit: simulated.MeanForSum})
	if r := trial.Check(t, graders["batch-table"], table.CSV()); r.Score != 0.7 {
		t.Error(said(r))
	}
}

func TestAScaledCostIsNotALaggingOne(t *testing.T) {
	t.Parallel()
	table := simulated.Batch(0.01, 10).Work(simulated.Student{Style: simulated.Style{Decimals: 6}})
	for _, row := range table.Rows {
		cost := &row[slices.Index(table.Header, "Cost")]
		*cost = fmt.Sprintf("%.6f", 2*trial.Must(strconv.ParseFloat(*cost, 64)))
	}
	if r := trial.Check(t, graders["batch-table"], table.CSV()); r.Score != 0.9 {
		t.Error(said(r))
	}
}

func TestAPointLeftOutOfTheSumIsOneSlip(t *testing.T) {
	t.Parallel()
	text, w := "alpha,0.001\n\nt,w0,w1,w2,Cost,Dw0,Dw1,Dw2\n", [3]float64{1, 1, 1}
	for step := range 11 {
		cost, g := 0.0, [3]float64{}
		for i := 1.0; i < 10; i++ {
			x1, x2 := 1.1+0.2*i, 1.5+0.4*i
			miss := w[0] + w[1]*x1 + w[2]*x2 - (2.5 + 0.7*i)
			cost, g = cost+miss*miss/2, [3]float64{g[0] + miss, g[1] + miss*x1, g[2] + miss*x2}
		}
		text += fmt.Sprintf("%d,%.5f,%.5f,%.5f,%.5f,%.5f,%.5f,%.5f\n", step, w[0], w[1], w[2], cost, g[0], g[1], g[2])
		w = [3]float64{w[0] - 0.001*g[0], w[1] - 0.001*g[1], w[2] - 0.001*g[2]}
	}
	if r := trial.Check(t, graders["batch-table"], text); r.Score != 0.9 ||
		!strings.Contains(said(r), "skipped-point") {
		t.Error(said(r))
	}
}

func TestAnotherBetaIsOneHabit(t *testing.T) {
	t.Parallel()
	table := simulated.Momentum(simulated.Student{Style: simulated.Style{Decimals: 4}}, simulated.Classical, 0.02, 0.8,
		2, 30).CSV()
	if r := trial.Check(t, graders["momentum"], strings.Replace(table, "0.8\n", "0.9\n", 1)); r.Score != 0.85 ||
		!strings.Contains(said(r), "wrong-beta") {
		t.Error(said(r))
	}
}

func TestAMistakeInOneRowIsASlip(t *testing.T) {
	t.Parallel()
	text, w0, w1 := "x,y,New w0,New w1\n", 0.0, 0.0
	for row := range 10 {
		x := float64(row%5 + 1)
		loss := x*x - w0 - w1*x
		if row == 6 {
			loss = math.Abs(loss)
		}
		w0, w1 = w0+0.02*loss, w1+0.02*loss*x
		text += fmt.Sprintf("%g,%g,%.4f,%.4f\n", x, x*x, w0, w1)
	}
	if r := trial.Check(t, graders["line-table"], text); r.Score != 0.9 {
		t.Error(said(r))
	}
}

func TestTwoModelsShareTheirPoints(t *testing.T) {
	t.Parallel()
	text, quad := "x,y,w0,w1,w0,w1,w2\n", strings.Split(quadTable(func(*quadRow) {}), "\n")[1:]
	w0, w1 := 0.0, 0.0
	for row := range 10 {
		x := float64(row%5 + 1)
		loss := x*x - w0 - w1*x
		w0, w1 = w0+0.02*loss, w1+0.02*loss*x
		text += fmt.Sprintf("%g,%g,%.4f,%.4f,%s\n", x, x*x, w0, w1,
			strings.Join(strings.Split(quad[row], ",")[7:], ","))
	}
	if got := scores(trial.Check(t, trial.Grader("worksheet"), text)); got["line-table"] != 1 ||
		got["quad-table"] != 1 {
		t.Errorf("got %v", got)
	}
}
