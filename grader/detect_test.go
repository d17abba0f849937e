package grader_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

func detect(t *testing.T, files ...string) *report.Report {
	t.Helper()
	r, err := grader.Detect(problems.Options{}, grader.Options{}, trial.Files(files...))
	if err != nil {
		t.Fatalf("%v\n%s", err, files[0])
	}
	return r
}

func scores(r *report.Report) map[problems.ID]float64 {
	attempted := map[problems.ID]float64{}
	for _, p := range r.Problems {
		if p.Attempted {
			attempted[p.ID] = p.Score
		}
	}
	return attempted
}

func TestATableWithAHabitIsStillRecognised(t *testing.T) {
	t.Parallel()
	for _, p := range simulated.Worksheets() {
		for _, habit := range []simulated.Habit{"", simulated.UpdateSign, simulated.MissingChainFactor} {
			table := p.Work(simulated.Student{Style: simulated.Style{Decimals: 4}, Habit: habit})
			if r := detect(t, table.CSV()); string(r.Set) != p.ID {
				t.Errorf("%s with %q was taken for %s", p.ID, habit, r.Set)
			}
		}
	}
}

func TestEachPieceOfASetFindsItsProblem(t *testing.T) {
	t.Parallel()
	s := simulated.Student{Style: simulated.Style{Decimals: 4}}
	pieces := []string{simulated.Quadratic.Work(s).CSV(), simulated.Line.Work(slipped(2, 6)).CSV(),
		"question,answer\nPrediction,w0 e^(w1 x)\nLoss,y - Pred\n"}
	want := map[problems.ID]float64{"quad-table": 1, "line-table": 0.9, "exp-formulas": 0.5}
	for name, files := range map[string][]string{"three files": pieces, "one sheet": {strings.Join(pieces, "\n")}} {
		for _, r := range []*report.Report{trial.Check(t, trial.Grader("worksheet"), files...), detect(t, files...)} {
			if diff := cmp.Diff(want, scores(r)); diff != "" {
				t.Errorf("%s: %s", name, diff)
			}
			if got, want := r.Summary(), "17.2 of 36 (47.8%), and 4 awaiting a person"; got != want {
				t.Errorf("%s: summary is %q, want %q", name, got, want)
			}
		}
	}
}

func TestWorkOnAnotherProblemIsRefusedAndNotFailed(t *testing.T) {
	t.Parallel()
	_, err := graders["line-table"].Check(trial.Files(simulated.Exponential.Work(simulated.Student{}).CSV()))
	if err == nil || !strings.Contains(err.Error(), "looks like exp-table") {
		t.Errorf("got %v, want to be pointed to exp-table", err)
	}
}

func TestBrokenWorkIsNotTakenForAnotherProblem(t *testing.T) {
	t.Parallel()
	noStart := simulated.Bowl(2, 0.15, 8, 2, 10).Work(fourDecimals)
	noStart.Rows[0][1] = ""
	for file, says := range map[string]string{
		"j,x,y,Pred,Loss,Dw0,Dw1,New w0,New w1\n":                                  "no table",
		"question,answer\nPrediction,\nLoss,\nDw0,\nDw1,\n":                        "no table",
		noStart.Columns(func(header string) bool { return len(header) < 3 }).CSV(): "bowl-runs",
	} {
		if _, err := grader.Detect(problems.Options{}, grader.Options{}, trial.Files(file)); err == nil ||
			!strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q, for\n%s", err, says, file)
		}
	}
	oneWeight := simulated.Line.Work(fourDecimals).Columns(func(header string) bool { return header != "New w1" })
	if r := detect(t, oneWeight.CSV()); r.Set != "line-table" {
		t.Errorf("a line table without w1 was taken for %s", r.Set)
	}
}
