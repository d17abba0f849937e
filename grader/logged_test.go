package grader_test

import (
	"fmt"
	"math"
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
		{"the gradient that led to each w", "parabola-runs", "case;5|eta;0.3||t;w;grad|0;5;|1;3.2;6|2;1.94;4.2|3;1.058;2.94|4;0.4406;2.058", "", third, ""},
		{"sorted by t", "parabola-runs", "case;eta;t;w|1;0.5;0;4|1;1.5;0;4|1;0.5;1;2|1;1.5;1;-2|1;0.5;2;1|1;1.5;2;1|1;0.5;3;0.5|1;1.5;3;-0.5", "", 2 * third, ""},
		{"choices that a comma has parted", "parabola-runs", "# case=1, eta=0.5|# t,w|0,4|1,2|2,1", "✓✓✓", third, ""},
		{"choices to the right", "parabola-runs", "t;w;;case;1;;t;w;;case;1|0;4;;eta;0.5;;0;4;;eta;1.5|1;2;;;;;1;-2|2;1;;;;;2;1", "✓✓✓✓✓✓", 2 * third, ""},
		{"only the start and the limit", "parabola-runs", "case;1|eta;0.5||t;w|0;5|1000;0", "", 0, "only where it ends"},
		{"a habit that comes to rest", "parabola-runs", parabolaRun(1.6, "w;dL/dw", 20, halvedEta), "", 0.7 * third, "wrong-eta"},
		{"a doubled term", "parabola-runs", parabolaRun(0.3, "w;dL/dw", 6, doubledA), "", 0.7 * third, "2·w + 1"},
		{"equal steps", "parabola-runs", parabolaRun(0.5, "w", 10, equalSteps), "", 0, ""},
		{"another table's header is no choice", "batch-predict", "x1;x2;prediction|3.1;5.5;9.5||alpha;iterations;outcome|0.05;10;diverges|0.01;5000;converged", "✓", 0.2, ""},
		{"a separator inside quotes", "exp-predict", `Title,|"one at a time; keep to one",|"x = 1, 2",|,|x,prediction|4,7.01e19|`, "✓", 1, ""},
	} {
		t.Run(c.name, c.run)
	}
}

func TestAHabitDoesNotShiftTheRows(t *testing.T) {
	t.Parallel()
	table := simulated.Batch(0.01, 10).Work(simulated.Student{Style: simulated.Style{Decimals: 2}, Habit: simulated.MeanForSum})
	if r := trial.Check(t, graders["batch-table"], table.CSV()); r.Score != 0.7 {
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
		text += fmt.Sprintf("%g,%g,%.4f,%.4f,%s\n", x, x*x, w0, w1, strings.Join(strings.Split(quad[row], ",")[7:], ","))
	}
	if got := scores(trial.Check(t, trial.Grader("worksheet"), text)); got["line-table"] != 1 || got["quad-table"] != 1 {
		t.Errorf("got %v", got)
	}
}
