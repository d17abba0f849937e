package grader_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/mistake"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

// specimen is work that has one mistake, and work that only looks as if it had.
type specimen struct {
	grader *grader.Grader
	work   string
	// first is the first cell that is named, and columns the letters of all of them.
	first, columns string
	// lookalike is the same work with each wrong cell nudged, unless it is given.
	lookalike string
}

func lineSpecimen(first, columns string, write func(row, column int, right float64, own, above lineRow) float64) specimen {
	return specimen{grader: graders["line-table"], work: workLine(write), first: first, columns: columns}
}

// inColumns changes some columns in every row.
func inColumns(change func(right float64, own, above lineRow) float64, columns ...int) func(int, int, float64, lineRow, lineRow) float64 {
	return func(_, column int, right float64, own, above lineRow) float64 {
		if slices.Contains(columns, column) {
			return change(right, own, above)
		}
		return right
	}
}

func tableSpecimen(problem, first, columns string, table simulated.Table) specimen {
	return specimen{grader: graders[problem], work: table.CSV(), first: first, columns: columns}
}

func withHabit(habit simulated.Habit) simulated.Student {
	return simulated.Student{Style: simulated.Style{Decimals: 4}, Habit: habit}
}

// batchWork is three steps on the points (1, 2), (2, 3) and (4, 4), with a cost and a gradient of the student's own.
func batchWork(costFactor, gradientFactor float64) string {
	text, w := "t,w,Cost,Dw\n", 0.0
	for step := range 4 {
		cost, gradient := 0.0, 0.0
		for _, point := range [][2]float64{{1, 2}, {2, 3}, {4, 4}} {
			miss := w*point[0] - point[1]
			cost += costFactor * miss * miss / 3
			gradient += gradientFactor * 2 * miss * point[0] / 3
		}
		text += fmt.Sprintf("%d,%.5f,%.5f,%.5f\n", step, w, cost, gradient)
		w -= 0.01 * gradient
	}
	return text
}

func graderOf(tb testing.TB, file string) *grader.Grader {
	tb.Helper()
	return grader.New(trial.Must(problems.Load(trial.Write(tb, tb.TempDir(), "own.toml", file))), grader.Options{})
}

const (
	meanProblem = `model = "w*x"
weights = ["w"]
data = [[1, 2], [2, 3], [4, 4]]
cost = "(pred - y)^2"
update = "mean"
eta = 0.01
steps = 3`
	momentumProblem = `objective = "w^2"
weights = ["w"]
start = [4]
eta = 0.1
momentum = 0.7
steps = 6
convention = "classical"`
)

// momentumWork keeps a share of the velocity, and adds a share of the gradient.
func momentumWork(kept, added float64) string {
	text, w, v := "t,w\n0,4\n", 4.0, 0.0
	for step := range 6 {
		v = kept*v + added*2*w
		w -= 0.1 * v
		text += fmt.Sprintf("%d,%.5f\n", step+1, w)
	}
	return text
}

// meanWorkbook works the mean problem with formulas, a row to each step. change may rewrite each formula.
func meanWorkbook(change func(cell, formula string) string) string {
	book := excelize.NewFile()
	put := func(cell, formula string) {
		if formula = change(cell, formula); formula[0] == '=' {
			trial.Must(0, book.SetCellFormula("Sheet1", cell, formula[1:]))
		} else {
			trial.Must(0, book.SetCellFloat("Sheet1", cell, trial.Must(strconv.ParseFloat(formula, 64)), -1, 64))
		}
	}
	for at, row := range map[string][]string{"A1": {"t", "w", "r1", "r2", "r3", "Dw"}, "H1": {"x"}, "H2": {"y"},
		"H3": {"eta"}} {
		trial.Must(0, book.SetSheetRow("Sheet1", at, &row))
	}
	for cell, value := range map[string]string{"I1": "1", "J1": "2", "K1": "4", "I2": "2", "J2": "3", "K2": "4",
		"I3": "0.01", "I4": "0.05", "I5": "0.03", "B2": "0"} {
		put(cell, value)
	}
	for row := 2; row <= 5; row++ {
		put(fmt.Sprint("A", row), strconv.Itoa(row-2))
		for k, point := range "IJK" {
			put(fmt.Sprintf("%c%d", 'C'+k, row), fmt.Sprintf("=B%d*$%c$1-$%[2]c$2", row, point))
		}
		put(fmt.Sprint("F", row), fmt.Sprintf("=2*SUMPRODUCT(C%d:E%[1]d,$I$1:$K$1)/3", row))
		if row > 2 {
			put(fmt.Sprint("B", row), fmt.Sprintf("=B%d-$I$3*F%[1]d", row-1))
		}
	}
	return trial.Must(book.WriteToBuffer()).String()
}

func replacing(inCells string, pairs ...string) string {
	return meanWorkbook(func(cell, formula string) string {
		if strings.HasPrefix(cell, inCells) {
			return strings.NewReplacer(pairs...).Replace(formula)
		}
		return formula
	})
}

func formulaSpecimens(mean *grader.Grader) map[report.MistakeID]specimen {
	slid := meanWorkbook(func(cell, formula string) string { return strings.Replace(formula, "$I$3", "I"+cell[1:], 1) })
	wrongNumber := replacing("B4", "$I$3", "0.017")
	return map[report.MistakeID]specimen{
		"wrong-reference":      {mean, replacing("D4", "B4", "B3"), "D4", "D", replacing("D4", "B4", "0.2")},
		"unanchored-reference": {mean, slid, "B4", "B", wrongNumber},
		"short-range": {mean, replacing("F", ":E", ":D", "$K$1", "$J$1"), "F2", "F",
			replacing("F", "/3", "/3.7")},
		"typed-over": {mean, replacing("B4", "=B3-$I$3*F3", "0.25"), "B4", "B", wrongNumber},
	}
}

func specimens(t *testing.T) map[report.MistakeID]specimen {
	t.Helper()
	mean, momentum := graderOf(t, meanProblem), graderOf(t, momentumProblem)
	worksheet := func(first, columns string, habit simulated.Habit) specimen {
		return tableSpecimen("line-table", first, columns, simulated.Line.Work(withHabit(habit)))
	}
	lone := func(row, column int, text string) specimen {
		return tableSpecimen("line-table", fmt.Sprintf("%c%d", 'A'+column, row+2), fmt.Sprintf("%c", 'A'+column),
			retyped(row, column, text))
	}
	swapped := simulated.Line.Work(fourDecimals)
	swapped.Header[5], swapped.Header[6] = swapped.Header[6], swapped.Header[5]
	skipped := lineWith(func(p *simulated.Worksheet) { p.Points = slices.Delete(p.Points, 2, 3) })
	backward := lineWith(func(p *simulated.Worksheet) { slices.Reverse(p.Points) })
	oldAndNew := func(column int) string {
		table := rows("w0;w1;x;y;Pred;Loss;New w0;New w1",
			"^7;^8;$1;$2;$3;$4;$7;$8")(simulated.Line.Work(fourDecimals).Lines())
		table[4][column] = "0.72"
		return semicolons(table)
	}
	all := map[report.MistakeID]specimen{
		"update-sign":          worksheet("H2", "HI", simulated.UpdateSign),
		"gradient-sign":        worksheet("F2", "FG", simulated.GradientSign),
		"loss-sign":            worksheet("E2", "EFG", simulated.LossSign),
		"loss-squared":         worksheet("E3", "EFG", simulated.LossSquared),
		"missing-chain-factor": worksheet("G3", "G", simulated.MissingChainFactor),
		"wrong-eta":            worksheet("H2", "HI", simulated.WrongEta),
		"sequential-update":    worksheet("G2", "G", simulated.SequentialUpdate),
		"weights-reset":        worksheet("D7", "DHI", simulated.WeightsReset),
		"stale-weights":        worksheet("D3", "D", simulated.StaleWeights),
		"mean-for-sum": tableSpecimen("batch-table", "E4", "EFGH",
			simulated.Batch(0.005, 10).Work(withHabit(simulated.MeanForSum))),
		"loss-unsigned":    lineSpecimen("D7", "D", inColumns(func(right float64, _, _ lineRow) float64 { return math.Abs(right) }, atLoss)),
		"wrong-formula":    lineSpecimen("C3", "C", inColumns(func(_ float64, own, above lineRow) float64 { return above[atW1] * own[atX] }, atPred)),
		"sum-for-mean":     {grader: mean, work: batchWork(3, 3), first: "C2", columns: "CD"},
		"cost-factor":      {grader: mean, work: batchWork(1, 0.5), first: "D2", columns: "D"},
		"cost-scale":       {grader: mean, work: batchWork(0.5, 1), first: "C2", columns: "C"},
		"momentum-ignored": {grader: momentum, work: momentumWork(0, 1), first: "B4", columns: "B"},
		"wrong-beta":       {grader: momentum, work: momentumWork(0.5, 1), first: "B4", columns: "B"},
		"other-momentum":   {grader: momentum, work: momentumWork(0.7, 0.3), first: "B3", columns: "B"},
		"swapped-columns":  tableSpecimen("line-table", "G3", "FG", swapped),
		"skipped-point":    tableSpecimen("line-table", "D4", "DHI", skipped),
		"reordered-points": {graders["line-table"], backward.CSV(), "B2", "BC",
			lineWith(func(p *simulated.Worksheet) { p.Points[0] = [2]float64{5, 26} }).CSV()},
		"wrong-start": {grader: graders["line-table"], first: "C2", columns: "CGH",
			work: "x,y,Pred,Loss,Dw0,Dw1,w0,w1\n1,1,2,-1,2,2,0.98,0.98\n2,4,2.94,1.06,-2.12,-4.24,1.0012,1.0224\n"},
		"other-quantity": {mean, "t,w,Cost\n0,0,7.1\n1,0.16,3.33\n2,0.2976,9.27\n3,0.415936,0.812\n", "C2", "C",
			"t,w,Cost\n0,0,9.66667\n1,0.16,3.33\n2,0.2976,9.27\n3,0.415936,4.2227\n"},
		"miscopied-given":   {graders["line-table"], retyped(2, 2, "6").CSV(), "C4", "C", retyped(2, 3, "6").CSV()},
		"miscopied-weight":  {graders["line-table"], oldAndNew(1), "B5", "B", oldAndNew(4)},
		"dropped-sign":      lone(3, 3, "-"+simulated.Line.Work(fourDecimals).Rows[3][3]),
		"decimal-shift":     lone(2, 6, "-502.104"),
		"transposed-digits": lone(2, 6, "-52.0104"),
	}
	maps.Copy(all, formulaSpecimens(mean))
	return all
}

// nudged moves each of some cells by a few per cent, and by another share each time.
func nudged(work string, cells []report.Cell) string {
	rows := parsed(strings.ReplaceAll(work, ",", ";"))
	for i, c := range cells {
		text := &rows[c.At.Row-1][c.At.Col-1]
		value := trial.Must(strconv.ParseFloat(*text, 64))
		*text = fmt.Sprintf("%.4f", value*(1+0.17*math.Cos(float64(i*i+1)))+0.037)
	}
	return semicolons(rows)
}

func isCorrect(c report.Cell) bool { return c.Verdict == report.Correct || c.Verdict == report.Missing }

func cellsNamed(r *report.Report, id report.MistakeID) []report.Cell {
	return slices.DeleteFunc(slices.Clone(r.Problems[0].Cells), func(c report.Cell) bool { return c.Mistake != id })
}

func TestEachMistakeIsNamedWhereItIsMadeAndNowhereElse(t *testing.T) {
	t.Parallel()
	for id, s := range specimens(t) {
		r := trial.Check(t, s.grader, s.work)
		named := cellsNamed(r, id)
		isElsewhere := func(c report.Cell) bool { return !strings.Contains(s.columns, c.At.String()[:1]) }
		isAll := len(named) == len(trial.Having(r, report.Wrong))
		if len(named) == 0 || named[0].At.String() != s.first || !isAll || slices.ContainsFunc(named, isElsewhere) {
			t.Errorf("%s: want it from %s in %s; wrong are %v\n%s", id, s.first, s.columns,
				trial.Having(r, report.Wrong), said(r))
			continue
		}
		if s.lookalike == "" {
			s.lookalike = nudged(s.work, slices.DeleteFunc(r.Problems[0].Cells, isCorrect))
		}
		if r = trial.Check(t, s.grader, s.lookalike); len(cellsNamed(r, id)) > 0 || r.Score == 1 {
			t.Errorf("%s: the look-alike scores %v\n%s", id, r.Score, said(r))
		}
	}
}

func TestEachMistakeHasASpecimen(t *testing.T) {
	t.Parallel()
	covered := specimens(t)
	for _, m := range append(mistake.Catalogue(),
		graders["line-table"].Set.Problems[0].Table(problems.Choices{}).Mistakes...) {
		if _, isCovered := covered[m.ID]; !isCovered || m.Title == "" {
			t.Errorf("%s needs a specimen and a title", m.ID)
		}
	}
}
