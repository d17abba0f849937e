package figure_test

import (
	"encoding/xml"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader/figure"
	"stepcheck/grader/report"
	"stepcheck/reference/number"
)

var student = simulated.Student{Style: simulated.Style{Decimals: 4}}

func figuresOf(tb testing.TB, problem string, files ...string) []figure.Figure {
	tb.Helper()
	var figures []figure.Figure
	for _, table := range trial.Check(tb, trial.Grader(problem), files...).Problems[0].Tables {
		figures = append(figures, figure.Student(table.Runs)...)
	}
	return figures
}

// wordsIn returns the pieces of text that a figure draws.
func wordsIn(f figure.Figure) []string {
	var words []string
	for _, match := range regexp.MustCompile(`aria-label="([^"]*)"`).FindAllStringSubmatch(f.Element(), -1) {
		words = append(words, match[1])
	}
	return words
}

func TestEachRunIsDrawnUnderItsOwnCaption(t *testing.T) {
	t.Parallel()
	var files, got []string
	for bowl := 1; bowl <= 4; bowl++ {
		files = append(files, simulated.Bowl(bowl, 0.15, 8, 6, 10).Work(student).CSV())
	}
	for _, f := range figuresOf(t, "bowl-runs", files...) {
		if f.Name == "contours" {
			got = append(got, strings.TrimPrefix(f.Caption, "Your path over the contours: function "))
		}
	}
	if diff := cmp.Diff([]string{"f1, η = 0.15", "f2, η = 0.15", "f3, η = 0.15", "f4, η = 0.15"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAViewGoesByTheStudentsNumbersAndNotByTheMinimum(t *testing.T) {
	t.Parallel()
	// Case 6 has its minimum at w = 10, and these three steps go from -50 only as far as -33.74.
	drawn := figuresOf(t, "parabola-runs", simulated.Parabola(6, 1, -50, 3).Work(student).CSV())[0]
	words := strings.Join(wordsIn(drawn), " ")
	if want := "w -50 -45 -40 -35 -30 L(w)"; !strings.Contains(words, want) || strings.Contains(words, "*") {
		t.Errorf("its words are %q, want %q among them", words, want)
	}
}

func TestAFigureIsWellFormedAndNeedsNoFontAndNeverVaries(t *testing.T) {
	t.Parallel()
	work := simulated.Bowl(2, 0.25, 8, 6, 1000).Work(student).CSV() // which diverges
	again := figuresOf(t, "bowl-runs", work)
	if len(again) != 2 {
		t.Fatalf("there are %d figures, want the path and the weights", len(again))
	}
	for i, f := range figuresOf(t, "bowl-runs", work) {
		if err := xml.Unmarshal(f.SVG(), new(struct{})); err != nil {
			t.Error(err)
		}
		if regexp.MustCompile(`<text|font|NaN|Inf`).MatchString(f.Element()) || f.Element() != again[i].Element() {
			t.Errorf("%s has text or a bad number, or varies", f.Name)
		}
	}
}

func TestNoWeightIsDroppedAndNamesStayText(t *testing.T) {
	t.Parallel()
	run := report.Run{Names: strings.Fields("a b c d e f g <script>"), Steps: []int{0, 1}}
	for range run.Names {
		run.Weights = append(run.Weights, []number.Wide{number.Float(1), number.Float(2)})
	}
	var words []string
	for _, f := range figure.Student([]report.Run{run}) {
		words = append(words, wordsIn(f)...)
	}
	for _, legend := range []string{"a b c d e f", "g &lt;script&gt;"} {
		if !strings.Contains(strings.Join(words, " "), legend) {
			t.Errorf("%q lacks the legend %q", words, legend)
		}
	}
}

func BenchmarkStudentsFigure(b *testing.B) {
	marked := trial.Check(b, trial.Grader("line-table"), trial.Content("tables/slip-carried.csv"))
	runs := marked.Problems[0].Tables[0].Runs
	for b.Loop() {
		_ = figure.Student(runs)[0].Element()
	}
}
