package grader_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader/report"
)

// sheetsOfBlocks fits a line to so many points, with a sheet for each step. It returns the problem too.
// One prediction of the last step but one is a slip.
func sheetsOfBlocks(steps, points int) (problem string, workbook []byte) {
	const eta = 0.05
	random, book := simulated.Seeded(3), excelize.NewFile()
	xs, ys, data := make([]float64, points), make([]float64, points), make([]string, points)
	for i := range points {
		xs[i] = float64(10+random.IntN(290)) / 100
		ys[i] = float64(100+random.IntN(800)) / 100
		data[i] = fmt.Sprintf("[%v, %v]", xs[i], ys[i])
	}
	w, b := 0.0, 0.0
	for step := range steps {
		name := fmt.Sprint("Step ", step+1)
		trial.Must(book.NewSheet(name))
		rows := [][]float64{{w, b}, nil}
		dw, db := 0.0, 0.0
		for i, x := range xs {
			pred := w*x + b
			if step == steps-2 && i == 0 {
				pred += 9
			}
			miss := pred - ys[i]
			rows = append(rows, []float64{x, ys[i], pred, miss, miss * miss, miss * x})
			dw += miss * x / float64(points)
			db += miss / float64(points)
		}
		w -= eta * dw
		b -= eta * db
		for i, row := range append(rows, nil, []float64{dw, db}, []float64{w, b}) {
			trial.Must(0, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
		}
	}
	const file = `model = "w*x + b"
weights = ["w", "b"]
cost = "(pred - y)^2/2"
update = "mean"
eta = %v
steps = %d
data = [%s]`
	return fmt.Sprintf(file, eta, steps, strings.Join(data, ", ")), trial.Must(book.WriteToBuffer()).Bytes()
}

func TestTwentyFiveSheetsOfBlocksAreNotTooLarge(t *testing.T) {
	t.Parallel()
	problem, workbook := sheetsOfBlocks(25, 100)
	r := trial.Check(t, graderOf(t, problem), workbook)
	if wrong := trial.Having(r, report.Wrong); r.Score != 0.9 || len(wrong) != 1 || wrong[0] != "C3" {
		t.Errorf("got %v, with %v wrong\n%s", r.Score, wrong, said(r))
	}
}

func TestManyRunsAreNotTooLarge(t *testing.T) {
	t.Parallel()
	var runs []string
	for i := range 60 {
		runs = append(runs, simulated.Parabola(5, float64(i+1)/25, 5, 100).Work(simulated.Student{}).CSV())
	}
	if r := trial.Check(t, graders["parabola-runs"], strings.Join(runs, "\n")); r.Score != 1 {
		t.Errorf("got %v\n%s", r.Score, said(r))
	}
}

func TestALongLogAtAnotherRateIsOneHabit(t *testing.T) {
	t.Parallel()
	table := simulated.Batch(0.001, 3000).Work(simulated.Student{})
	r := trial.Check(t, trial.Grader("batch-table", "alpha=0.002"), table.CSV())
	if findings := r.Problems[0].Findings; len(findings) != 1 || findings[0].Mistake != "wrong-eta" || r.Unread != nil {
		t.Errorf("got %v\n%s", r.Score, said(r))
	}
}

func BenchmarkSheetsOfBlocks(b *testing.B) {
	problem, workbook := sheetsOfBlocks(25, 100)
	for b.Loop() {
		trial.Check(b, graderOf(b, problem), workbook)
	}
}
