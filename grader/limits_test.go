package grader_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/report"
	"stepcheck/grader/terminal"
	"stepcheck/problems"
)

var hostileCells = []string{"9^9^9^9", "1e999999999", strings.Repeat("(", 200_000), "\x1b[2J\x07\u202eboo\u009b",
	"exp(exp(exp(99)))"}

func TestAHostileCellCostsOnlyItself(t *testing.T) {
	t.Parallel()
	for _, text := range hostileCells {
		r := trial.Check(t, graders["line-table"], retyped(4, 4, text).CSV())
		if !slices.Equal(trial.Having(r, report.Unreadable, report.Wrong, report.Unchecked), []string{"E6"}) ||
			hasControl(r) {
			t.Errorf("%.20q:\n%q", text, said(r))
		}
		for id, file := range map[string]string{
			"exp-formulas": "Loss,y - Pred\nDw0,%s", "parabola-regimes": "case,eta,regime\n1,0.5,(i)\n1,%s,(ii)",
			"parabola-minima": "case,w*,L*\n1,0,%s",
		} {
			if r := trial.Check(t, graders[id], fmt.Sprintf(file, text)); symbols(r) != "✓?" && symbols(r) != "✓✗" ||
				hasControl(r) {
				t.Errorf("%s, %.20q: %s", id, text, symbols(r))
			}
		}
	}
}

func hasControl(r *report.Report) bool {
	return strings.ContainsFunc(terminal.Report(r, false), func(c rune) bool { return c != '\n' && (unicode.IsControl(c) || c == '\u202e') })
}

func TestARunPastTheLimitIsRefused(t *testing.T) {
	t.Parallel()
	_, err := graders["parabola-runs"].Check(trial.Files("case,1\neta,0.5\n\nt,w\n0,5\n1,2.5\n999999999,0\n"))
	if err == nil || !strings.Contains(err.Error(), "up to 100000 steps") {
		t.Errorf("got %v", err)
	}
}

func TestTooMuchWorkIsRefused(t *testing.T) {
	t.Parallel()
	var runs strings.Builder
	for i := range 100 {
		fmt.Fprintf(&runs, "1,0.%d1,0,5\n1,0.%[1]d1,90000,3\n", i)
	}
	for id, c := range map[string]struct{ file, says string }{
		"parabola-runs":    {"case,eta,t,w\n" + runs.String(), "too large"},
		"parabola-regimes": {"case,eta,regime\n" + strings.Repeat("1,0.5,(i)\n", 501), "up to 500 lines"},
	} {
		if _, err := graders[id].Check(trial.Files(c.file)); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s gives %v, want %q", id, err, c.says)
		}
	}
}

func TestAHabitIsNamedInALongRun(t *testing.T) {
	t.Parallel()
	table := simulated.Parabola(5, 0.001, 5, 1000).Work(simulated.Student{Habit: simulated.UpdateSign})
	if r := detect(t, table.CSV()); !strings.Contains(said(r), "100% − 30% for a habit (“The step is added”) = 70%") {
		t.Error(said(r))
	}
}

func FuzzFindTables(f *testing.F) {
	for _, path := range trial.Must(filepath.Glob(trial.Path("*/*.csv"))) {
		if name := filepath.Base(filepath.Dir(path)); name == "course" || name == "layouts" {
			f.Add(trial.Content(name + "/" + filepath.Base(path)))
		}
	}
	course := grader.New(trial.Must(problems.Course()), grader.Options{Reveal: true})
	f.Fuzz(func(t *testing.T, content []byte) {
		if r, err := course.Check(trial.Files(content)); err == nil &&
			(!(r.Score >= 0 && r.Score <= 1) || hasControl(r)) {
			t.Errorf("the score is %v, in %q", r.Score, terminal.Report(r, false))
		}
	})
}

func BenchmarkLongRun(b *testing.B) {
	for _, rows := range []int{1000, 10_000} {
		file := simulated.Batch(0.001, rows).Work(simulated.Student{Style: simulated.Style{Decimals: 6,
			CarryFull: true}}).CSV()
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if r := trial.Check(b, trial.Grader("batch-table"), file); r.Score != 1 {
					b.Fatal(said(r))
				}
			}
		})
	}
}

// BenchmarkSixtyCells finds, judges and reports a table whose file has been read.
func BenchmarkSixtyCells(b *testing.B) {
	for name, s := range map[string]simulated.Student{"right": fourDecimals, "slip": slipped(2, 6),
		"habit": {Style: fourDecimals.Style, Habit: simulated.UpdateSign}} {
		files := trial.Files(simulated.Line.Work(s).CSV())
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				trial.Must(graders["line-table"].Check(files))
			}
		})
	}
}
