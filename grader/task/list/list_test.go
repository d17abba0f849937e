package list_test

import (
	"math"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/report"
	"stepcheck/grader/terminal"
	"stepcheck/problems"
)

// work is a file with semicolons between its cells, and what it should earn.
type work struct {
	name    string
	problem problems.ID
	file    string
	// score is ignored where it must go to a person.
	score       float64
	needsPerson bool
	// wrong lists the text of the wrong cells.
	wrong string
	says  string
	// uprightOnly is set where it has labels, which nobody writes on their side.
	uprightOnly bool
}

// setOf has the set that each problem is in, where its work must also be told from the others'.
var setOf = map[problems.ID]string{
	"parabola-minima":  "lab",
	"parabola-regimes": "lab",
	"bowl-minima":      "lab",
	"bowl-regimes":     "lab",
	"batch-predict":    "rates",
	"batch-rates":      "rates",
	"exp-predict":      "worksheet",
}

func rowsOf(file string) [][]string {
	var rows [][]string
	for line := range strings.Lines(strings.TrimSpace(file)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), ";"))
	}
	return rows
}

func onItsSide(rows [][]string) [][]string {
	var turned [][]string
	for i, row := range rows {
		for j, cell := range row {
			if j == len(turned) {
				turned = append(turned, make([]string, len(rows)))
			}
			turned[j][i] = cell
		}
	}
	return turned
}

func csv(rows [][]string) string {
	text := "sep=;\n"
	for _, row := range rows {
		text += strings.Join(row, ";") + "\n"
	}
	return text
}

// checkAll marks each file both ways up, for its problem alone and for the whole set.
func checkAll(t *testing.T, all []work) {
	t.Helper()
	for _, w := range all {
		t.Run(w.name, func(t *testing.T) {
			t.Parallel()
			files := []string{csv(rowsOf(w.file))}
			if !w.uprightOnly {
				files = append(files, csv(onItsSide(rowsOf(w.file))))
			}
			for _, name := range []string{string(w.problem), setOf[w.problem]} {
				for _, file := range files {
					w.check(t, trial.Grader(name), file)
				}
			}
		})
	}
}

func (w work) check(t *testing.T, g *grader.Grader, file string) {
	t.Helper()
	r, err := g.Check(trial.Files(file))
	if err != nil {
		if !w.needsPerson {
			t.Errorf("%s: %v\n%s", g.Set.ID, err, file)
		}
		return
	}
	marked := problemIn(r, w.problem)
	text := strings.Join(strings.Fields(terminal.Report(r, false)), " ")
	isRight := math.Abs(marked.Score-w.score) < 1e-6 && wrongIn(marked) == w.wrong && strings.Contains(text, w.says)
	if w.needsPerson {
		isRight = r.NeedsPerson()
	}
	if !isRight {
		t.Errorf("%s: got %v, want %+v\n%s\n%s", g.Set.ID, marked.Score, w, file, terminal.Report(r, false))
	}
}

func problemIn(r *report.Report, id problems.ID) report.Problem {
	for _, p := range r.Problems {
		if p.ID == id {
			return p
		}
	}
	return report.Problem{}
}

func wrongIn(p report.Problem) string {
	var texts []string
	for _, c := range p.Cells {
		if c.Verdict == report.Wrong {
			texts = append(texts, c.Written)
		}
	}
	return strings.Join(texts, " ")
}
