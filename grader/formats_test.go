package grader_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader/page"
	"stepcheck/grader/terminal"
)

func TestEveryViewSaysWhereAPersonWouldLook(t *testing.T) {
	t.Parallel()
	g := trial.Grader(trial.Path("documents/notebook-printed-slip.toml"))
	r := trial.Check(t, g, trial.Content("documents/notebook-printed-slip.ipynb"))
	if r.Score != 0.9 {
		t.Errorf("the score is %v", r.Score)
	}
	for view, text := range map[string]string{
		"JSON":     string(trial.Must(json.Marshal(r))),
		"terminal": terminal.Report(r, false),
		"page":     string(trial.Must(page.Feedback(r, ""))),
	} {
		for _, place := range []string{"cell 3, output line 3", "cell 3, output lines 1–7"} {
			if !strings.Contains(text, place) {
				t.Errorf("the %s does not say %q", view, place)
			}
		}
	}
}

func TestTextFormatsEarnFullMarks(t *testing.T) {
	t.Parallel()
	for name, extension := range map[string]string{"printed-dataframe": ".txt", "markdown-table": ".md"} {
		g := trial.Grader(trial.Path("documents/" + name + ".toml"))
		if r := trial.Check(t, g, trial.Content("documents/"+name+extension)); r.Score != 1 {
			t.Errorf("%s scores %v", name, r.Score)
		}
	}
}

func TestThreePrintoutsEarnWhatThreeTablesDo(t *testing.T) {
	t.Parallel()
	student := simulated.Student{Style: simulated.Style{Decimals: 4}}
	var printout strings.Builder
	for _, table := range []simulated.Table{
		simulated.Line.Work(student), simulated.Quadratic.Work(student), simulated.Exponential.Work(student),
	} {
		for _, row := range table.Rows {
			for i, value := range row {
				fmt.Fprintf(&printout, "%s = %s, ", table.Header[i], value)
			}
			printout.WriteString("\n")
		}
	}
	const worthOfTheTables = 8 + 8 + 6
	if r := trial.Check(t, trial.Grader("worksheet"), printout.String()); r.Points != worthOfTheTables {
		t.Errorf("they earn %s", r.Summary())
	}
}

func TestTheRowsOverruleARateInCode(t *testing.T) {
	t.Parallel()
	own := string(trial.Content("formats/choices-only-in-the-code.ipynb"))
	stale := strings.Replace(own, "eta = 1.5", "eta = 0.75", 1)
	r := trial.Check(t, trial.Grader("parabola-runs"), stale)
	reading := strings.Join(r.Problems[0].Tables[0].Reading, " ")
	if r.Points < 2.99 || !strings.Contains(reading, "eta = 1.5") {
		t.Errorf("it earns %s, with %s", r.Summary(), reading)
	}
}

func TestBytesThatAreNotUTF8AreExplained(t *testing.T) {
	t.Parallel()
	table := string(trial.Content("tables/line-table-squared.csv"))
	for problem, content := range map[string]string{
		"quad-procedure": string(trial.Content("formats/windows-1252.csv")),
		"line-table":     strings.Replace(table, "-15.76", "\x9615.76", 1),
	} {
		r := trial.Check(t, trial.Grader(problem), content)
		if message := r.Problems[0].Findings[0].Message; !strings.Contains(message, "CSV UTF-8") {
			t.Errorf("%s: %s", problem, message)
		}
	}
}
