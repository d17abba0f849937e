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
	"stepcheck/grader/report"
)

// guessed replaces each worked cell by a number within 30% of it, to so many decimals.
func guessed(table simulated.Table, firstWorked, decimals int, draw func() float64) simulated.Table {
	const within = 0.3
	table.Rows = slices.Clone(table.Rows)
	for i := range table.Rows {
		table.Rows[i] = slices.Clone(table.Rows[i])
		for k := firstWorked; k < len(table.Rows[i]); k++ {
			if value, err := strconv.ParseFloat(table.Rows[i][k], 64); err == nil {
				table.Rows[i][k] = strconv.FormatFloat(value*(1+within*(2*draw()-1)), 'f', decimals, 64)
			}
		}
	}
	return table
}

func TestGuessesEarnLittle(t *testing.T) {
	t.Parallel()
	const guesses = 100
	random := simulated.Seeded(11)
	line := simulated.Line.Work(simulated.Student{})
	batch := simulated.Batch(0.01, 10).Work(simulated.Student{})
	for _, c := range []struct {
		name, problem string
		key           simulated.Table
		firstWorked   int
	}{
		{"a full table", "line-table", line, simulated.FirstWorked},
		{"weights only", "line-table", line.WeightsOnly(), slices.Index(line.WeightsOnly().Header, "New w0")},
		{"pass ends", "line-table", line.PassEnds(), 1},
		{"a batch run", "batch-table", batch, 1},
	} {
		var low, noHabit tally
		total := 0.0
		for i := range guesses {
			table := guessed(c.key, c.firstWorked, 2+i%3, random.Float64)
			r := trial.Check(t, graders[c.problem], table.CSV())
			total += r.Score
			low.add(r.Score <= 0.5, c.name, table, r)
			noHabit.add(!hasHabit(r), c.name, table, r)
		}
		low.want(t, c.name+", at most a half", 0.99)
		noHabit.want(t, c.name+", no habit named", 0.99)
		t.Logf("%s: a mean of %.3f", c.name, total/guesses)
		if total/guesses > 0.15 {
			t.Errorf("%s: a mean of %.3f, want at most 0.15", c.name, total/guesses)
		}
	}
}

// lineRow is one row of the line's table, from x to the new w1.
type lineRow [8]float64

const (
	atX = iota
	atY
	atPred
	atLoss
	atDw0
	atDw1
	atW0
	atW1
)

// workLine works the line's table to 4 decimals. write gives what goes in a cell, from what should and the row so far.
func workLine(write func(row, column int, right float64, own, above lineRow) float64) string {
	const eta, points, passes = 0.01, 5, 2
	text := "x,y,Pred,Loss,Dw0,Dw1,New w0,New w1\n"
	var above lineRow
	for row := range points * passes {
		x := float64(row%points + 1)
		own := lineRow{x, x * x}
		formulas := []func() float64{
			atPred: func() float64 { return above[atW0] + above[atW1]*x },
			atLoss: func() float64 { return own[atY] - own[atPred] },
			atDw0:  func() float64 { return -2 * own[atLoss] },
			atDw1:  func() float64 { return -2 * own[atLoss] * x },
			atW0:   func() float64 { return above[atW0] - eta*own[atDw0] },
			atW1:   func() float64 { return above[atW1] - eta*own[atDw1] },
		}
		var cells []string
		for column := range own {
			if column >= atPred {
				own[column] = math.Round(write(row, column, formulas[column](), own, above)*1e4) / 1e4
			}
			cells = append(cells, strconv.FormatFloat(own[column], 'f', -1, 64))
		}
		text += strings.Join(cells, ",") + "\n"
		above = own
	}
	return text
}

func TestAnyOneWrongFormulaCostsAboutAHabit(t *testing.T) {
	t.Parallel()
	var fair tally
	random := simulated.Seeded(12)
	for i := range 120 {
		column, amount := atPred+random.IntN(6), 0.2+0.6*random.Float64()
		wrongs := []func(right float64, own lineRow) float64{
			func(right float64, _ lineRow) float64 { return right * amount },
			func(right float64, own lineRow) float64 { return right + amount*own[atX] },
			func(right float64, own lineRow) float64 { return right / (own[atX] + amount) },
			func(right float64, own lineRow) float64 { return right - amount*math.Sqrt(own[atY]) },
			func(right float64, own lineRow) float64 { return right * math.Cos(amount*own[atX]) },
		}
		text := workLine(func(_, at int, right float64, own, _ lineRow) float64 {
			if at == column {
				return wrongs[i%len(wrongs)](right, own)
			}
			return right
		})
		r := trial.Check(t, graders["line-table"], text)
		fair.add(r.Score >= 0.65 && r.Score <= 0.9, fmt.Sprint("column ", column, "\n", text), simulated.Table{}, r)
	}
	fair.want(t, "65% to 90%", 0.95)
}

func TestTwoSlipsInAFullTableCostAFifth(t *testing.T) {
	t.Parallel()
	var fifth tally
	random := simulated.Seeded(13)
	for _, p := range simulated.Worksheets() {
		for range 25 {
			rows := random.Perm(p.Passes * len(p.Points))[:2]
			slices.Sort(rows)
			column := func() int { return simulated.FirstWorked + random.IntN(2+2*p.Weights) }
			slip := &simulated.Slip{Row: rows[0], Column: column(),
				Next: &simulated.Slip{Row: rows[1], Column: column()}}
			table := p.Work(simulated.Student{Style: simulated.Style{Decimals: 4}, Slip: slip, Random: random})
			if text := table.CSV(); !strings.Contains(text, "Inf") && !strings.Contains(text, "NaN") {
				r := trial.Check(t, graders[p.ID], text)
				fifth.add(r.Score == 0.8, p.ID, table, r)
			}
		}
	}
	fifth.want(t, "80%", 0.98)
}

func TestShowingTheWorkingOfAHabitNeverCosts(t *testing.T) {
	t.Parallel()
	var noLess tally
	for _, p := range simulated.Worksheets() {
		for _, habit := range worksheetHabits {
			if habit == simulated.LossSign || habit == simulated.LossSquared { // these are notation
				continue
			}
			table := p.Work(simulated.Student{Style: simulated.Style{Decimals: 4}, Habit: habit})
			shown := trial.Check(t, graders[p.ID], table.CSV())
			deleted := trial.Check(t, graders[p.ID], table.WeightsOnly().CSV())
			noLess.add(shown.Score >= deleted.Score, fmt.Sprint(p.ID, " ", habit), table, shown)
		}
	}
	noLess.want(t, "no less with the working", 1)
}

func TestFewHonestStudentsNeedAPerson(t *testing.T) {
	t.Parallel()
	var graded tally
	random, styles := simulated.Seeded(14), simulated.Styles()
	for i := range 300 {
		p := simulated.Worksheets()[i%len(simulated.Worksheets())]
		s := simulated.Student{Style: styles[random.IntN(len(styles))], Random: random}
		switch random.IntN(3) {
		case 0:
			s.Slip = &simulated.Slip{Row: random.IntN(len(p.Points)),
				Column: simulated.FirstWorked + random.IntN(2+2*p.Weights)}
		case 1:
			s.Habit = worksheetHabits[random.IntN(len(worksheetHabits))]
		}
		table := p.Work(s)
		if random.IntN(4) == 0 {
			table = table.WeightsOnly()
		}
		r := trial.Check(t, graders[p.ID], table.CSV())
		graded.add(!r.NeedsPerson(), fmt.Sprint(p.ID, " ", s), table, r)
	}
	graded.want(t, "no person needed", 0.95)
}

func TestARunThatOnlyCopiesAnotherIsNoRun(t *testing.T) {
	t.Parallel()
	plain := simulated.Momentum(fourDecimals, simulated.Classical, 0.02, 0.9, 2, 15)
	for _, row := range plain.Rows {
		row[2] = row[1]
	}
	r := trial.Check(t, graders["momentum"], plain.CSV())
	if r.Score != 0.5 || !strings.Contains(strings.Join(r.Problems[0].Remarks, " "), "another attempt") {
		t.Errorf("got %v, %v", r.Score, r.Problems[0].Remarks)
	}
}

func TestFindingsSayWhatTheyCost(t *testing.T) {
	t.Parallel()
	s := simulated.Student{Style: simulated.Style{Decimals: 4}, Habit: simulated.WrongEta}
	table := simulated.Line.Work(s)
	table.Rows[3][3] = "77.7"
	var costs []float64
	for _, f := range trial.Check(t, graders["line-table"], table.CSV()).Problems[0].Findings {
		if f.Verdict == report.Wrong {
			costs = append(costs, f.Cost)
		}
	}
	if !slices.Equal(costs, []float64{0.3, 0.1}) {
		t.Errorf("got %v", costs)
	}
}
