package handout_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/gradebook"
	"stepcheck/grader/handout"
	"stepcheck/problems"
)

const problem = `seed = "hush-hush"
title = "Roots"
remarks = "For markers only"
objective = "(w - aimpoint)^2"
weights = ["w"]
eta = 0.137
steps = 3
[vary]
aimpoint = { from = 31, to = 79, by = 0.01 }
`

func jobFor(t *testing.T, ids ...problems.StudentID) handout.Job {
	t.Helper()
	folder := t.TempDir()
	set := trial.Must(problems.Load(trial.Write(t, folder, "roots.toml", problem)))
	job := handout.Job{Set: set, Out: filepath.Join(folder, "out")}
	for _, id := range ids {
		job.Students = append(job.Students, gradebook.Student{ID: id, Name: "=<i>" + string(id)})
	}
	return job
}

// contents has the text of every file, with workbooks unpacked.
func contents(folder string) map[string]string {
	files := map[string]string{}
	trial.Must(0, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content := trial.Must(os.ReadFile(filepath.Join(folder, name)))
		if filepath.Ext(name) != ".xlsx" {
			files[name] = string(content)
			return nil
		}
		for _, part := range trial.Unzip(content) {
			files[name] += part
		}
		return nil
	}))
	return files
}

func TestAStudentIsToldTheirOwnNumbersAndNothingElse(t *testing.T) {
	t.Parallel()
	job := jobFor(t, "ann", "bo")
	trial.Must(0, job.Templates(t.Context()))
	files := contents(job.Out)
	aimOf := func(id problems.StudentID) string {
		return "w - " + trial.Must(job.Set.For(id)).Problems[0].Constants["aimpoint"].Exact() + ")"
	}
	for _, name := range []string{"templates/ann.xlsx", "statements/ann.html"} {
		if !strings.Contains(files[name], aimOf("ann")) || strings.Contains(files[name], aimOf("bo")) {
			t.Errorf("%s does not have Ann's numbers alone", name)
		}
	}
	if all := files[handout.PrintName]; !strings.Contains(all, aimOf("ann")) || !strings.Contains(all, aimOf("bo")) {
		t.Error("the page to print lacks someone")
	}
	for name, text := range files {
		for _, secret := range []string{"hush-hush", "[vary]", "aimpoint", "For markers only", "<i>ann (", ",=<i>"} {
			if strings.Contains(text, secret) {
				t.Errorf("%s holds %q", name, secret)
			}
		}
	}
}

func TestAnyIDHasASafeFileOfItsOwn(t *testing.T) {
	t.Parallel()
	job := jobFor(t, "a.b@u.edu", "../x", "a/b", "a_b", "a%2Fb", "con", "Zoë Li", "-rf")
	trial.Must(0, job.Templates(t.Context()))
	var names []string
	for _, entry := range trial.Must(os.ReadDir(filepath.Join(job.Out, handout.TemplatesName))) {
		names = append(names, strings.TrimSuffix(entry.Name(), ".xlsx"))
	}
	want := []string{"a.b@u.edu", "%2E.%2Fx", "a%2Fb", "a_b", "a%252Fb", "%63on", "Zoë Li", "%2Drf"}
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), names); diff != "" {
		t.Error(diff)
	}
}

func TestNothingIsWrittenWhereAnyFileIsInTheWay(t *testing.T) {
	t.Parallel()
	job := jobFor(t, "ann", "bo")
	trial.Write(t, job.Out, "statements/bo.html", "mine")
	if err := job.Templates(t.Context()); err == nil || !strings.Contains(err.Error(), "--force") {
		t.Errorf("it gives %v", err)
	}
	if diff := cmp.Diff(map[string]string{"statements/bo.html": "mine"}, contents(job.Out)); diff != "" {
		t.Error(diff)
	}
}
