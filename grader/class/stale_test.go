package class_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/class"
	"stepcheck/problems"
)

func refuses(t *testing.T, job class.Job, says string) {
	t.Helper()
	if _, err := class.Run(t.Context(), job); err == nil || !strings.Contains(err.Error(), says) {
		t.Errorf("got %v, want %q", err, says)
	}
}

func TestAnOverrideOfOlderWorkNeedsAnotherLook(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"a.pdf": "%PDF-1.7"})
	run(t, job)
	trial.Write(t, job.Out, class.OverridesName, "student,item,points,comment\na,total,0,Please resubmit")
	run(t, job)
	want(t, grades(job, "status", "points", "line-table"), []string{"graded|0|"})
	job.Source = newJob(t, "line-table", map[string]string{"a.csv": fullMarks}).Source
	for range 2 {
		run(t, job)
		want(t, grades(job, "status", "points"), []string{"needs-review|"})
	}
	trial.Write(t, job.Out, class.OverridesName, "student,item,points,comment\na,total,6/8,Late")
	run(t, job)
	want(t, grades(job, "status", "points"), []string{"graded|6"})
}

func TestAnotherAssignmentNeedsAnotherFolder(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"a.csv": fullMarks})
	run(t, job)
	job.Set = trial.Must(problems.Load("quad-table"))
	refuses(t, job, "holds the marks for line-table")
}

func TestAClassIsNotTakenForOneStudent(t *testing.T) {
	t.Parallel()
	inner := string(trial.Zip(map[string]string{"one_101_9001_a.csv": oneSlip, "two_102_9002_a.csv": fullMarks}))
	for _, files := range []map[string]string{
		{"submissions.zip": inner},
		{"HW1/one.csv": oneSlip, "HW1/two.csv": fullMarks, "README.md": "Week 1"},
		{"hw_1_1001_one.csv": oneSlip, "hw_1_1002_two.csv": fullMarks},
	} {
		refuses(t, newJob(t, "line-table", files), "taken as one student's")
	}
}

func TestWorkThatALaterUploadHidesIsReviewed(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"one_101_9001_a.csv": fullMarks, "one_101_9002_a-1.csv": ""})
	run(t, job)
	want(t, grades(job, "status"), []string{"needs-review"})

	job = newJob(t, "worksheet", map[string]string{
		"1-5 - Student One - Sep 20, 2026 1035 PM/line.csv": fullMarks,
		"1-5 - Student One - Sep 20, 2026 1036 PM/quad.csv": string(trial.Content("tables/quad-table-squared.csv")),
		"2-5 - Student Two - Sep 20, 2026 1035 PM/line.csv": fullMarks,
		"2-5 - Student Two - Sep 20, 2026 1036 PM/line.csv": oneSlip,
	})
	run(t, job)
	want(t, grades(job, "status", "reason"), []string{"needs-review|line-table is only in an earlier attempt, where it would earn 8.", "graded|"})
}

func TestMarksOnlyLeavesNoOldFeedback(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"a.csv": oneSlip})
	run(t, job)
	job.MarksOnly = true
	run(t, job)
	_, err := os.Stat(filepath.Join(job.Out, class.FeedbackName))
	want(t, os.IsNotExist(err), true)
}
