package class_test

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/class"
)

// regrading returns a folder with one run's results and a person's file, and a job that changes every result.
func regrading(t *testing.T) class.Job {
	t.Helper()
	job := newJob(t, "line-table", map[string]string{"ann_101_9001_a.csv": oneSlip, "bo_102_9002_a.csv": fullMarks})
	job.Gradebook = trial.Write(t, t.TempDir(), "export.csv",
		"Student,ID,Work (7)\nPoints Possible,,8\nAnn,101,\nBo,102,\n")
	run(t, job)
	trial.Write(t, job.Out, "feedback/notes.txt", "mine")
	job.Source = newJob(t, "line-table", map[string]string{"ann_101_9003_a.csv": fullMarks,
		"bo_102_9004_a.csv": unclear}).Source
	return job
}

// results leaves out what a run keeps for itself.
func results(folder string) map[string]string {
	files := snapshot(folder)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, ".") })
	return files
}

func isPartOf(part, whole map[string]string) bool {
	for name, content := range part {
		if whole[name] != content {
			return false
		}
	}
	return true
}

// opened is what a person finds who opens each file, through any link.
func opened(folder string) map[string]string {
	files := map[string]string{}
	for _, pattern := range []string{"[^.]*", "feedback/*"} {
		for _, path := range trial.Must(filepath.Glob(filepath.Join(folder, pattern))) {
			if content, err := os.ReadFile(path); err == nil {
				files[trial.Must(filepath.Rel(folder, path))] = string(content)
			}
		}
	}
	return files
}

func needExchange(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
		t.Skip("this system cannot exchange two names")
	}
}

func TestAKillAtAnyMoveLeavesAllTheOldResultsOrAllTheNew(t *testing.T) {
	t.Parallel()
	needExchange(t)
	job := regrading(t)
	job.Gradebook = "" // so one file goes, as another comes beside an edited one
	trial.Write(t, job.Out, class.PageName, "edited")
	old := opened(job.Out)
	var killed []string
	run(t, job.Watched(func(move func() error) error {
		err := move()
		killed = append(killed, t.TempDir())
		return errors.Join(err, os.CopyFS(killed[len(killed)-1], os.DirFS(job.Out)))
	}))
	fresh := opened(job.Out)
	want(t, results(job.Out), fresh)
	want(t, fresh["class.new.html"] != "" && fresh[class.GradebookName] == "", true)
	want(t, len(killed) > 10, true)
	for i, folder := range killed {
		found := opened(folder)
		if !maps.Equal(found, old) && !maps.Equal(found, fresh) {
			t.Errorf("after move %d, the folder has neither run's results whole", i)
		}
		failing := job
		if i%2 == 1 { // as if it had been copied to another system
			failing = job.RenamingBy(os.Rename)
		}
		failing.Out = folder
		failing.Source = filepath.Join(folder, "none.zip")
		refuses(t, failing, "there is no folder or zip file")
		want(t, results(folder), found)
	}
}

func TestAMoveThatFailsLeavesOneRunWholeAndSaysWhich(t *testing.T) {
	t.Parallel()
	needExchange(t)
	for failing, count := 1, 1; failing <= count; failing++ {
		job := regrading(t)
		old := results(job.Out)
		count = 0
		_, err := class.Run(t.Context(), job.Watched(func(move func() error) error {
			if count++; count == failing {
				return fs.ErrPermission
			}
			return move()
		}))
		count = max(count, 12)
		if err != nil {
			want(t, results(job.Out), old)
		} else {
			want(t, len(results(job.Out)), len(old))
			want(t, grades(job, "student", "status"), []string{"101|graded", "102|needs-review"})
		}
	}
}

func TestWithoutExchangeAKillAtAnyRenameLeavesNoMixture(t *testing.T) {
	t.Parallel()
	job := regrading(t)
	old := results(job.Out)
	var killed []string
	run(t, job.RenamingBy(func(from, to string) error {
		err := os.Rename(from, to)
		killed = append(killed, t.TempDir())
		return errors.Join(err, os.CopyFS(killed[len(killed)-1], os.DirFS(job.Out)))
	}))
	fresh := results(job.Out)
	want(t, len(killed) > 10, true)
	for i, folder := range killed {
		found := results(folder)
		if !isPartOf(found, old) && !isPartOf(found, fresh) {
			t.Errorf("after rename %d, the folder has some of each run", i)
		}
		if found[class.GradesName] != "" && len(found) != len(fresh) {
			t.Errorf("after rename %d, the grades are there without the rest", i)
		}
		// The next command makes the results whole, even one that then fails.
		failing := job
		failing.Out = folder
		failing.Source = filepath.Join(folder, "none.zip")
		refuses(t, failing, "there is no folder or zip file")
		if found = results(folder); !maps.Equal(found, old) && !maps.Equal(found, fresh) {
			t.Errorf("after rename %d, the results are not made whole", i)
		}
	}
}

// Windows refuses to move a file that Excel has open.
func TestAFileThatCannotBeMovedLeavesTheOldResults(t *testing.T) {
	t.Parallel()
	job := regrading(t)
	old := snapshot(job.Out)
	for failing := 1; ; failing++ {
		count := 0
		_, err := class.Run(t.Context(), job.RenamingBy(func(from, to string) error {
			if count++; count == failing {
				return &os.LinkError{Op: "rename", Old: from, New: to, Err: fs.ErrPermission}
			}
			return os.Rename(from, to)
		}))
		if count < failing {
			want(t, err == nil && failing > 10, true)
			return
		}
		if err == nil || !maps.Equal(snapshot(job.Out), old) {
			t.Fatalf("when rename %d fails, the run gives %v, and the folder is not as it was", failing, err)
		}
	}
}

func TestASecondRunOnOneFolderIsRefused(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"a.csv": oneSlip, "b.csv": fullMarks})
	second := job
	tryOnce := sync.OnceFunc(func() { refuses(t, second, "another stepcheck is writing") })
	job.Progress = func(int, int) { tryOnce() }
	run(t, job)
	want(t, len(trial.Must(os.ReadDir(filepath.Join(job.Out, class.FeedbackName)))), 4)
	run(t, second)
}

func TestAFailedFirstRunLeavesNoFolder(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{".DS_Store": "x"})
	refuses(t, job, "holds no submissions")
	_, err := os.Stat(job.Out)
	want(t, os.IsNotExist(err), true)
}

// The record is as the first release wrote it, for a student who had handed in another file.
func TestAFolderOfTheFirstReleaseKeepsItsOverrides(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"a.csv": fullMarks, "b.pdf": "%PDF-1.7"})
	sheet := trial.Write(t, t.TempDir(), "mine.csv",
		"student,item,points,comment\na,total,6.5,From the PDF\nb,total,6.5,From the PDF\n")
	const basis = `{"overrides": "1028b0604d348e9820fac84472ba35d3", "work": "4cfd063a7f097401807fca94eb13339f"}`
	trial.Write(t, job.Out, "run.json", `{"settings": {"problem": "line-table", "source": "`+filepath.ToSlash(job.Source)+
		`", "overrides": "`+filepath.ToSlash(sheet)+`"}, "overridden": {"a": `+basis+`, "b": `+basis+`}}`)
	desk := trial.Must(class.OpenDesk(t.Context(), class.Sitting{Folder: job.Out}))
	defer desk.Close()
	for _, results := range [][]class.Result{desk.Results, run(t, job).Results} {
		want(t, strings.Contains(results[0].Reason(), "The work has changed"), true)
		want(t, results[1].Status == class.Graded && results[1].Points == 6.5, true)
	}
}
