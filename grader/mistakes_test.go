package grader_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

var fourDecimals = simulated.Student{Style: simulated.Style{Decimals: 4}}

// retyped is the line table with one cell changed, and nothing worked from it.
func retyped(row, column int, text string) simulated.Table {
	table := simulated.Line.Work(fourDecimals)
	table.Rows[row][column] = text
	return table
}

func lineWith(change func(*simulated.Worksheet)) simulated.Table {
	p := simulated.Line
	p.Points = slices.Clone(p.Points)
	change(&p)
	return p.Work(fourDecimals)
}

func TestMistakesThatATAWouldSpot(t *testing.T) {
	t.Parallel()
	swapped := simulated.Line.Work(fourDecimals)
	swapped.Header[5], swapped.Header[6] = swapped.Header[6], swapped.Header[5]
	unsigned := simulated.Line.Work(fourDecimals)
	for _, row := range unsigned.Rows {
		row[4] = strings.TrimPrefix(row[4], "-")
	}
	// Dw1 at (3, 9) is -50.2104.
	for name, c := range map[string]struct {
		table   simulated.Table
		mistake report.MistakeID
		score   float64
	}{
		"a dropped sign":    {retyped(3, 3, "-2.985"), "dropped-sign", 0.9},
		"a shifted point":   {retyped(2, 6, "-502.104"), "decimal-shift", 0.9},
		"transposed digits": {retyped(2, 6, "-52.0104"), "transposed-digits", 0.9},
		"a look-alike":      {retyped(2, 6, "-53.0104"), "", 0.9},
		"a lone chain rule": {retyped(2, 6, "-16.7368"), "missing-chain-factor", 0.9},
		"swapped columns":   {swapped, "swapped-columns", 0.9},
		"an unsigned loss":  {unsigned, "loss-unsigned", 0.9},
		"another η":         {lineWith(func(p *simulated.Worksheet) { p.Eta = 0.013 }), "wrong-eta", 0.7},
		"no η":              {lineWith(func(p *simulated.Worksheet) { p.Eta = 1 }), "wrong-eta", 0.7},
		"a miscopied y":     {lineWith(func(p *simulated.Worksheet) { p.Points[2][1] = 6 }), "miscopied-given", 0.9},
		"points backward":   {lineWith(func(p *simulated.Worksheet) { slices.Reverse(p.Points) }), "reordered-points", 0.7},
	} {
		r := trial.Check(t, graders["line-table"], c.table.CSV())
		if findings := r.Problems[0].Findings; len(findings) != 1 || findings[0].Mistake != c.mistake ||
			r.Score != c.score {
			t.Errorf("%s: want one finding, %q, and %v; got %v\n%s", name, c.mistake, c.score, r.Score, said(r))
		}
	}
}

func TestASkippedPointAndAnotherStart(t *testing.T) {
	t.Parallel()
	skipped := lineWith(func(p *simulated.Worksheet) { p.Points = slices.Delete(p.Points, 2, 3) })
	// From (1, 1): Pred = 2 and Loss = −1, so both weights fall by 0.02; then Pred = 2.94 and Loss = 1.06.
	const fromOnes = "x,y,Pred,Loss,Dw0,Dw1,w0,w1\n1,1,2,-1,2,2,0.98,0.98\n2,4,2.94,1.06,-2.12,-4.24,1.0012,1.0224\n"
	for file, want := range map[string]string{skipped.CSV(): "skipped-point", fromOnes: "wrong-start"} {
		if r := trial.Check(t, graders["line-table"], file); !strings.HasPrefix(said(r), want) {
			t.Errorf("want %s first:\n%s", want, said(r))
		}
	}
}

func TestAnotherConventionIsAMistakeOnlyWhenOneIsPinned(t *testing.T) {
	t.Parallel()
	half := lineWith(func(p *simulated.Worksheet) { p.Half = true }).CSV()
	pinned := trial.Must(trial.Must(problems.Load("line-table")).With(problems.Options{Convention: "squared"}))
	if r := trial.Check(t, grader.New(pinned, grader.Options{}), half); r.Score != 0.7 ||
		r.Problems[0].Findings[0].Mistake != "cost-factor" {
		t.Errorf("got %v\n%s", r.Score, said(r))
	}
}

func TestTooFewDigitsCostOnce(t *testing.T) {
	t.Parallel()
	table := retyped(9, 8, "4")
	table.Rows[2][4] = "8"
	r := trial.Check(t, graders["line-table"], table.CSV())
	if diff := cmp.Diff([]string{"E4", "I11"}, trial.Having(r, report.Imprecise)); diff != "" || r.Score != 0.95 {
		t.Errorf("score %v; %s", r.Score, diff)
	}
}

func TestOnlyARevealedReportHasTheRightNumber(t *testing.T) {
	t.Parallel()
	set, file := trial.Must(problems.Load("line-table")), retyped(2, 6, "-53").CSV()
	for _, reveal := range []bool{false, true} {
		r := trial.Check(t, grader.New(set, grader.Options{Reveal: reveal}), file)
		if strings.Contains(said(r), "50.21") != reveal {
			t.Errorf("with reveal = %v:\n%s", reveal, said(r))
		}
	}
}

func TestATableThatStopsEarlyLosesItsMissingRows(t *testing.T) {
	t.Parallel()
	// At two decimals the weights hardly move after t = 3, and those rows are still required.
	table := simulated.Batch(0.005, 10).Work(simulated.Student{Style: simulated.Style{Decimals: 2}})
	table.Rows = append(table.Rows[:3], table.Rows[10])
	if r := trial.Check(t, graders["batch-table"], table.CSV()); r.Score > 0.4 {
		t.Errorf("4 of 11 rows score %v", r.Score)
	}
}
