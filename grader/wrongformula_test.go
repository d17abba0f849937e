package grader_test

import (
	"fmt"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
)

// quadRow is one row of the worksheet's quadratic, which a student's formulas fill in.
type quadRow struct {
	x, y    float64
	w       [3]float64
	pred    float64
	partial [3]float64
}

func quadTable(mistake func(*quadRow)) string {
	text, w := "x,y,Pred,Loss,Dw0,Dw1,Dw2,New w0,New w1,New w2\n", [3]float64{}
	for i := range 10 {
		x := float64(i%5 + 1)
		row := quadRow{x, x * x, w, w[2]*x*x + w[1]*x + w[0], [3]float64{1, x, x * x}}
		mistake(&row)
		loss, gradient := row.y-row.pred, [3]float64{}
		for k := range w {
			gradient[k] = -2 * loss * row.partial[k]
			w[k] -= 0.01 * gradient[k]
		}
		text += fmt.Sprintf("%g,%g,%.4f,%.4f,%.4f,%.4f,%.4f,%.4f,%.4f,%.4f\n", x, row.y, row.pred, loss, gradient[0],
			gradient[1], gradient[2], w[0], w[1], w[2])
	}
	return text
}

func TestAWrongFormulaFilledDownIsOneHabit(t *testing.T) {
	t.Parallel()
	for says, mistake := range map[string]func(*quadRow){
		"∂Pred/∂w2 = 2·x":         func(r *quadRow) { r.partial[2] = 2 * r.x },
		"Pred = w2·x^2 + w1·x.":   func(r *quadRow) { r.pred -= r.w[0] },
		"Pred = w2·x + w1·x + w0": func(r *quadRow) { r.pred = r.w[2]*r.x + r.w[1]*r.x + r.w[0] },
		"by the same factor":      func(r *quadRow) { r.partial = [3]float64{0.2, 0.2 * r.x, 0.2 * r.x * r.x} },
	} {
		if r := trial.Check(t, graders["quad-table"], quadTable(mistake)); r.Score != 0.7 ||
			!strings.Contains(said(r), says) {
			t.Errorf("want 0.7 and %q, got:\n%s", says, said(r))
		}
	}
}

func TestAWrongFormulaInSpareWorkingIsNotation(t *testing.T) {
	t.Parallel()
	// Case 5 is w²/2 + w + 1, with w* = −1.
	const run = "case;5|eta;0.5||t;w;%s|0;7;%g|1;3;%g|2;1;%g|3;0;%g"
	for _, c := range []answerCase{
		{"L without c", "parabola-runs", fmt.Sprintf(run, "L(w)", 31.5, 7.5, 1.5, 0.), "", 0.3, "wrong-formula"},
		{"another w*", "parabola-runs", fmt.Sprintf(run, "w - w*", 4.3, 0.3, -1.7, -2.7), "", 0.3, "same amount"},
		{"any numbers", "parabola-runs", fmt.Sprintf(run, "L(w)", 29.13, 11.27, 3.61, 1.), "", 0.3, "other-quantity"},
	} {
		t.Run(c.name, c.run)
	}
}

func TestAWrongDerivativeIsFoundFromTheWeightsAlone(t *testing.T) {
	t.Parallel()
	text, plain, w, v := "L(w),w^4 - 3w^2 + w\neta,0.01\nbeta,0.9\n\nt,plain,momentum\n", 2.0, 2.0, 0.0
	withoutTheOne := func(w float64) float64 { return 4*w*w*w - 6*w }
	for step := range 41 {
		text += fmt.Sprintf("%d,%.4f,%.4f\n", step, plain, w)
		v = 0.9*v + withoutTheOne(w)
		plain, w = plain-0.01*withoutTheOne(plain), w-0.01*v
	}
	if r := trial.Check(t, graders["momentum"], text); r.Score != 0.7 || !strings.Contains(said(r), "4·w^3 - 6·w.") {
		t.Error(said(r))
	}
}
