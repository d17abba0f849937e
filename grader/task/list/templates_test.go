package list_test

import (
	"path/filepath"
	"slices"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/key"
	"stepcheck/grader/terminal"
	"stepcheck/problems"
)

// listProblems returns the built-in and authored problems that do not ask for a table.
func listProblems() []*problems.Problem {
	all := slices.Clone(trial.Must(problems.Course()).Problems)
	for _, folder := range []string{"authored", "lists"} {
		for _, path := range trial.Must(filepath.Glob(trial.Path(folder + "/*" + problems.Extension))) {
			all = append(all, trial.Must(problems.Load(path)).Problems...)
		}
	}
	return slices.DeleteFunc(all, func(p *problems.Problem) bool { return p.Task == problems.AskTable })
}

// fillRequired copies a key's answers into the blanks of a template, and leaves those that may be left.
func fillRequired(blank, solved *key.Paper) {
	g, answers := blank.Grids[0], solved.Grids[0]
	for i, label := range g.Labels {
		if chosen, _ := blank.ChoiceNamed(label[0].Text); !slices.Contains(blank.Assume, chosen) {
			g.Labels[i] = answers.Labels[i]
		}
	}
	for r, row := range g.Rows {
		isOptional := blank.Task == problems.AskFormulas && blank.Questions[r].Optional
		for c := range row {
			if row[c].Blank && !isOptional {
				row[c] = answers.Rows[r][c]
			}
		}
	}
}

func TestATemplateWithOnlyWhatItRequiresEarnsFullMarks(t *testing.T) {
	t.Parallel()
	for _, p := range listProblems() {
		t.Run(string(p.ID), func(t *testing.T) {
			t.Parallel()
			set := problems.Alone(p)
			g := grader.New(set, grader.Options{})
			blanks := trial.Must(key.Blanks(set))
			if r := trial.Check(t, g, blanks[0].TemplateCSV(set)); r.Score != 0 {
				t.Errorf("left blank, it earns %v", r.Score)
			}
			fillRequired(blanks[0], trial.Must(key.Solve(set))[0])
			for _, content := range [][]byte{blanks[0].TemplateCSV(set), trial.Must(key.Template(set, blanks))} {
				r := trial.Check(t, g, content)
				if r.Score != 1 || r.Problems[0].Findings != nil || r.Unread != nil {
					t.Errorf("%s\n%s", blanks[0].TemplateCSV(set), terminal.Report(r, false))
				}
			}
		})
	}
}
