package class_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader/class"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
)

// released has a class with its results, and a template, all written by the first release.
const released = "testdata/released"

func TestResultsOfTheFirstReleaseOpenWhole(t *testing.T) {
	folder := t.TempDir()
	trial.Must(0, os.CopyFS(folder, os.DirFS(released)))
	t.Chdir(folder) // it recorded the download's path as it was typed
	job := class.Job{
		Set: trial.Must(problems.Load("line-table")), Out: "marks",
		Settings: class.Settings{Source: "class", Problem: "line-table"},
	}
	marks := grades(job, "student", "status", "points")
	want(t, marks, []string{"a|graded|7.2", "b|graded|6", "c|graded|5"})
	overrides := written(job, class.OverridesName)

	desk := trial.Must(class.OpenDesk(t.Context(), class.Sitting{Folder: job.Out}))
	defer desk.Close()
	want(t, []float64{desk.Results[0].Points, desk.Results[1].Points, desk.Results[2].Points}, []float64{7.2, 6, 5})
	outcome := trial.Must(desk.Write(t.Context()))

	want(t, len(outcome.Changes)+len(outcome.Kept), 0)
	want(t, grades(job, "student", "status", "points"), marks)
	want(t, written(job, class.OverridesName), overrides)
	reads(t, written(job, "feedback/b.html"), []string{"Read by eye"}, nil)
}

func TestATemplateOfTheFirstReleaseIsMarked(t *testing.T) {
	t.Parallel()
	file := trial.Open(trial.Must(os.ReadFile(filepath.Join(released, "worksheet.xlsx"))))
	for name, problem := range map[string]simulated.Worksheet{
		"line-table": simulated.Line, "quad-table": simulated.Quadratic, "exp-table": simulated.Exponential,
	} {
		work := problem.Work(simulated.Student{})
		header := slices.IndexFunc(trial.Must(file.GetRows(name)), func(row []string) bool {
			return slices.Equal(row, work.Header)
		})
		for i, row := range work.Rows {
			trial.Must(0, file.SetSheetRow(name, sheet.Address{Row: header + 2 + i, Col: 1}.String(), &row))
		}
	}
	job := newJob(t, "worksheet", map[string]string{"a.xlsx": trial.Must(file.WriteToBuffer()).String()})
	run(t, job)
	want(t, strings.Join(grades(job, "status", "exp-table", "line-table", "quad-table"), ""), "graded|6|8|8")
}
