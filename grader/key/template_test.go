package key_test

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/key"
	"stepcheck/grader/terminal"
	"stepcheck/problems"
	"stepcheck/reference"
	"stepcheck/reference/number"
)

// tableProblems returns the course's problems and the examples of methods that ask for a table.
func tableProblems() []*problems.Problem {
	all := slices.Clone(trial.Must(problems.Course()).Problems)
	for _, path := range trial.Must(filepath.Glob(trial.Path("../problems/methods/*" + problems.Extension))) {
		all = append(all, trial.Must(problems.Load(path)).Problems...)
	}
	return slices.DeleteFunc(all, func(p *problems.Problem) bool { return p.Task != problems.AskTable })
}

// clearSpare empties each column of a filled template that the problem does not require.
func clearSpare(filled, solved *key.Paper) {
	answers := slices.DeleteFunc(slices.Clone(solved.Grids), func(g *key.Grid) bool { return g.Aside })
	for i, g := range filled.Grids {
		for c, header := range g.Header {
			live := answers[i].Columns[slices.Index(answers[i].Header, header)]
			if live.Solution == nil {
				continue
			}
			if column := live.Columns[live.Column]; !column.Required && column.Kind != reference.Given {
				for _, row := range g.Rows {
					row[c] = key.Cell{Blank: true}
				}
			}
		}
	}
}

func TestATableTemplateWithOnlyWhatItRequiresEarnsFullMarks(t *testing.T) {
	t.Parallel()
	for _, p := range tableProblems() {
		t.Run(string(p.ID), func(t *testing.T) {
			t.Parallel()
			set := problems.Alone(p)
			g, blanks := grader.New(set, grader.Options{}), trial.Must(key.Blanks(set))
			untouched := trial.Must(key.Template(set, blanks))
			if r := trial.Check(t, g, untouched); r.Score != 0 {
				t.Errorf("left blank, it earns %v", r.Score)
			}
			fill(blanks[0], trial.Must(key.Solve(set))[0])
			clearSpare(blanks[0], trial.Must(key.Solve(set))[0])
			for _, content := range [][]byte{blanks[0].TemplateCSV(set), trial.Must(key.Template(set, blanks))} {
				if r := trial.Check(t, g, content, untouched); r.Score != 1 || r.NeedsPerson() {
					t.Errorf("%s\n%s", blanks[0].TemplateCSV(set), terminal.Report(r, false))
				}
			}
		})
	}
}

func TestTheMomentumTemplateTakesOrdinaryFunctions(t *testing.T) {
	t.Parallel()
	const eta, beta, start = 0.02, 0.8, 2.5
	set := trial.Must(problems.Load("momentum"))
	g := grader.New(set, grader.Options{})
	for function, slope := range map[string]func(w float64) float64{
		"w^2 + 10*sin(w)":          func(w float64) float64 { return 2*w + 10*math.Cos(w) },
		"L(w) = w^2/4 + cos(3w)":   func(w float64) float64 { return w/2 - 3*math.Sin(3*w) },
		"(w^2 - 4)^2 + w":          func(w float64) float64 { return 4*w*(w*w-4) + 1 },
		"w**4 - 3*w**2 + w":        func(w float64) float64 { return 4*w*w*w - 6*w + 1 },
		"0.1w² + sin(2w)":          func(w float64) float64 { return 0.2*w + 2*math.Cos(2*w) },
		"w^2 + 8*exp(-w^2)":        func(w float64) float64 { return 2*w - 16*w*math.Exp(-w*w) },
		"ln(1 + w^2) + np.cos(2w)": func(w float64) float64 { return 2*w/(1+w*w) - 2*math.Sin(2*w) },
	} {
		blank := trial.Must(key.Blanks(set))[0]
		grid := blank.Grids[0]
		values := map[string]string{"function": function, "eta": "0.02", "beta": "0.8", "start": "2.5"}
		for _, label := range grid.Labels {
			label[1] = key.Cell{Text: values[label[0].Text]}
		}
		plain, carried, velocity := start, start, 0.0
		for _, row := range grid.Rows {
			for header, w := range map[string]float64{"w (plain)": plain, "w (momentum)": carried} {
				row[slices.Index(grid.Header, header)] = key.Cell{Number: trial.Must(number.Parse(fmt.Sprintf("%.5f",
					w)))}
			}
			velocity = beta*velocity + slope(carried)
			plain -= eta * slope(plain)
			carried -= eta * velocity
		}
		if r := trial.Check(t, g, blank.TemplateCSV(set)); r.Score != 1 {
			t.Errorf("%s:\n%s", function, terminal.Report(r, false))
		}
	}
}
