package review_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/class"
	"stepcheck/grader/review"
	"stepcheck/problems"
)

// With this seed, ada has a = 1.2, c = 5 and a rate of 1/16, so each step leaves 85% of the way to 5.
const (
	variedProblem = `seed = "spring"
objective = "a*(w - c)^2"
weights = ["w"]
eta = "rate"
steps = 4
[vary]
rate = [0.02, 0.05, "1/16"]
a = { from = 1, to = 4, by = 0.1 }
c = { from = 3, to = 9, by = 1 }
`
	adasWork = "t,w\n0,0\n1,0.75\n2,1.3875\n3,1.9294\n4,2.39\n"
)

func TestReviewKeepsToEachStudentsNumbers(t *testing.T) {
	t.Parallel()
	for _, hasKeptWork := range []bool{true, false} {
		folder := t.TempDir()
		problem := trial.Write(t, folder, "week.toml", variedProblem)
		job := class.Job{Set: trial.Must(problems.Load(problem)), Out: filepath.Join(folder, "marks")}
		job.Problem = problem
		job.ClassList = trial.Write(t, folder, "list.csv", "student,name\nada,Ada King\ns0042,Sam Poe\n")
		job.Source = trial.Write(t, folder, "download.zip", trial.Zip(map[string]string{
			"Ada King_1_assignsubmission_file/w.csv": strings.Replace(adasWork, "1.9294", "see over", 1),
			"Sam Poe_2_assignsubmission_file/w.csv":  adasWork,
		}))
		want(t, regrade(t, job, "status"), []string{"needs-review", "needs-review"})
		if !hasKeptWork {
			trial.Must(0, os.Remove(filepath.Join(job.Out, ".stepcheck-work.json")))
		}
		kim := sit(t, job.Out, "kim", review.Share{})
		const ada, sam = "mark?item=week&student=1", "mark?item=week&student=2"

		want(t, strings.Contains(kim.get(t, ada), `href="key?numbers=ada"`), true)
		want(t, strings.Contains(kim.get(t, "key?numbers=ada"), "1.929375"), true)
		kim.form(t, ada, "read").send(t, "read-as", "1.9294")
		for range 2 { // each showing marks the work again
			want(t, strings.Count(kim.get(t, sam), "fits the numbers of Ada King (1)"), 1)
		}
		kim.form(t, sam, "decide").send(t, "points", "0")
		want(t, regrade(t, job, "points"), []string{"10", "0"})
		want(t, column(job.Out, class.GradesName, "alike"), []string{"2", "1"})
	}
}
