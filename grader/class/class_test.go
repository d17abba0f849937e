package class_test

import (
	"context"
	"encoding/csv"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader/class"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
)

var (
	fullMarks = string(trial.Content("tables/line-table-squared.csv"))
	oneSlip   = string(trial.Content("tables/slip-carried.csv"))
	unclear   = string(trial.Content("tables/words-in-a-cell.csv"))
)

// newJob is ready to grade a download that holds these files.
func newJob(t *testing.T, problem string, files map[string]string) class.Job {
	t.Helper()
	folder := t.TempDir()
	return class.Job{Set: trial.Must(problems.Load(problem)), Out: filepath.Join(folder, "marks"),
		Settings: class.Settings{Source: trial.Write(t, folder, "download.zip", trial.Zip(files)), Problem: problem}}
}

func run(t *testing.T, job class.Job) *class.Outcome {
	t.Helper()
	outcome, err := class.Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func written(job class.Job, name string) string {
	return string(trial.Must(os.ReadFile(filepath.Join(job.Out, name))))
}

// grades returns some columns of grades.csv, a line for each student.
func grades(job class.Job, columns ...string) []string {
	rows := trial.Must(csv.NewReader(strings.NewReader(strings.TrimPrefix(written(job, class.GradesName),
		"\ufeff"))).ReadAll())
	var lines []string
	for _, row := range rows[1:] {
		var picked []string
		for i, header := range rows[0] {
			if strings.Contains(" "+strings.Join(columns, " ")+" ", " "+header+" ") {
				picked = append(picked, row[i])
			}
		}
		lines = append(lines, strings.Join(picked, "|"))
	}
	return lines
}

func want[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestFromEachDownloadToItsGradebook(t *testing.T) {
	t.Parallel()
	// In each export, « and » hold what must be filled in. The first student has full marks, the second one slip.
	for name, c := range map[string]struct {
		files  map[string]string
		grades []string
		export string
	}{
		"Canvas": {
			map[string]string{
				"onestudent_101_9001_work.csv": oneSlip, "onestudent_101_9007_work-1.csv": fullMarks,
				"twostudent_LATE_102_9002_my_work.csv": oneSlip, "__MACOSX/._onestudent_101_9001_work.csv": "x",
			},
			[]string{"101|onestudent|graded|1|", "102|twostudent|graded|0.9|late"},
			"Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Line-table (8)\r\n    Points Possible,,,,,5.00,20.00\r\n" +
				"\"One, Student\",101,s1,one,A,4,«20»\r\n\"Two, Student\",102,s2,two,A,,«18»\r\n\"Three, Student\",103,s3,three,A,EX,\r\n",
		},
		"Moodle": {
			map[string]string{
				"Student One_11_assignsubmission_file/work.csv":    fullMarks,
				"Student One_11_assignsubmission_file/~$work.xlsx": "x",
				"Student Two_12_assignsubmission_file_work.zip":    string(trial.Zip(map[string]string{"inner/work.csv": oneSlip})),
			},
			[]string{"11|Student One|graded|1|", "12|Student Two|graded|0.9|"},
			"\ufeffID,\"Vollständiger Name\",Status,Bewertung,Bestwertung,Feedback\n\"Teilnehmer/in 11\",\"Student One\",Abgegeben,«5»,\"5,00\",\n" +
				"\"Teilnehmer/in 12\",\"Student Two\",Abgegeben,«\"4,5\"»,\"5,00\",\"a, b\"\n\"Teilnehmer/in 13\",\"Student Three\",,,\"5,00\",\n",
		},
		"Brightspace": {
			map[string]string{
				"index.html": "<html>", "71-5 - Student One - Sep 20, 2026 935 AM/work.csv": oneSlip,
				"71-5 - Student One - Sep 20, 2026 1035 PM/work.csv":     fullMarks,
				"72-5 - two Student Two - Sep 9, 2026 101 PM - work.csv": oneSlip,
			},
			[]string{"Student One|Student One|graded|1|", "two Student Two|two Student Two|graded|0.9|"},
			"OrgDefinedId,Username,Last Name,First Name,Work Points Grade <Numeric MaxPoints:11>,End-of-Line Indicator\n" +
				"#1,#one,One,Student,«11»,#\n#2,#two,Two,Student,«9.9»,#\n#3,#three,Three,Student,,#\n",
		},
		"Blackboard": {
			map[string]string{
				"Week_3_s_one_attempt_2026-09-19-10-00-00_work.csv": oneSlip,
				"Week_3_s_one_attempt_2026-09-20-10-00-00_work.csv": fullMarks,
				"Week_3_s_one_attempt_2026-09-20-10-00-00.txt":      "Name: Student One (s_one)\n",
				"Week_3_two_attempt_2026-09-20-11-00-00_a_b.csv":    oneSlip,
			},
			[]string{"s_one|Student One|graded|1|", "two||graded|0.9|"},
			"\"Last Name\",\"First Name\",\"Username\",\"Week 3 [Total Pts: 150 Score] |4411\"\n" +
				"\"One\",\"Student\",\"s_one\",\"«150»\"\n\"Two\",\"Student\",\"two\",\"«135»\"\n\"Three\",\"Student\",\"three\",\"\"\n",
		},
		"folder": {
			map[string]string{"class/one.csv": fullMarks, "class/two/a.csv": oneSlip,
				"class/two/graph.png": "\x89PNG\r\n\x1a\n", "class/.DS_Store": "x"},
			[]string{"one|one|graded|1|", "two|two|graded|0.9|"},
			"Student;ID;SIS Login ID;Work (8)\nPoints Possible;;;10\nA;1;ONE;«10»\nB;2;two;«9»\nC;3;three;\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			job, empty := newJob(t, "line-table", c.files), ""
			for part := range strings.SplitSeq(c.export, "»") {
				before, _, _ := strings.Cut(part, "«")
				empty += before
			}
			job.Gradebook = trial.Write(t, t.TempDir(), "export.csv", empty)
			outcome := run(t, job)
			want(t, string(outcome.System), name)
			want(t, grades(job, "student", "name", "status", "score", "late"), c.grades)
			brightspaceNames := regexp.MustCompile(`Last Name,First Name,|\b[A-Z]\w+,Student,`)
			filled := strings.NewReplacer("«", "", "»", "").Replace(brightspaceNames.ReplaceAllString(c.export, ""))
			want(t, written(job, class.GradebookName), filled)
			want(t, len(outcome.Gradebook.NotSubmitted), 1)
			want(t, strings.Contains(grades(job, "attempt")[0], "latest"), name != "Moodle" && name != "folder")
		})
	}
}

func TestTheGradebookLeavesDoubtfulCellsAlone(t *testing.T) {
	t.Parallel()
	job := newJob(t, "worksheet", map[string]string{"one.csv": fullMarks, "two.csv": unclear, "nobody.csv": fullMarks,
		"Same Name.csv": fullMarks, "excused.csv": fullMarks})
	const export = "Student,ID,SIS Login ID,Work (8)\nPoints Possible,,,18\nA,1,one,%s\nB,2,two,3\nSame Name,3,x,\n\"Name, Same\",4,y,\nE,5,excused,EX\n"
	job.Gradebook = trial.Write(t, t.TempDir(), "export.csv", fmt.Sprintf(export, ""))
	filled := run(t, job).Gradebook
	want(t, string(filled.Content), fmt.Sprintf(export, ""))
	want(t, filled.Pending, []string{"A (1)", "B (2)"})
	want(t, filled.Unmatched, []string{"Same Name", "nobody"})
	job.ProgramMarks = true
	want(t, string(run(t, job).Gradebook.Content), fmt.Sprintf(export, "4"))
}

func TestBadFilesAffectOnlyTheirOwners(t *testing.T) {
	t.Parallel()
	nested := fullMarks
	for range 4 {
		nested = string(trial.Zip(map[string]string{"inner.zip": nested}))
	}
	job := newJob(t, "line-table", map[string]string{
		"a.csv": fullMarks, "b.xlsx": string(trial.Content("refusals/cut-short.xlsx")), "c.csv": "",
		"d.csv": strings.Repeat("0", sheet.MaxFileSize+1),
		"e.csv": unclear, "f.pdf": "%PDF-1.7", "g.csv": "no,table\nat,all", "h.zip": nested, "i/": "",
		"../../j.csv": oneSlip, "=k.csv": oneSlip,
	})
	run(t, job)
	want(t, grades(job, "student", "status", "score"), []string{
		"'=k|graded|0.9", "a|graded|1", "b|damaged|", "c|empty|", "d|too-large|", "e|needs-review|", "f|not-a-table|",
		"g|not-recognised|", "h|too-large|", "i|empty|", "j|graded|0.9",
	})
	want(t, len(trial.Must(os.ReadDir(filepath.Dir(job.Out)))), 2)
	first := trial.Must(trial.Open([]byte(written(job, class.WorkbookName))).GetRows("Grades"))[1]
	want(t, first[2], "damaged")
	for _, link := range []string{`href="feedback/b.html"`, `href="feedback/e.html"`, "first goes wrong"} {
		want(t, strings.Contains(written(job, class.PageName), link), true)
	}
	page := written(job, "feedback/j.html")
	want(t, strings.Contains(page, "-50.2104") && !strings.Contains(page, "k.csv") &&
		!strings.Contains(page, job.Source), true)
}

func TestOverridesSurviveARegrade(t *testing.T) {
	t.Parallel()
	job := newJob(t, "worksheet", map[string]string{"a.csv": oneSlip, "b.csv": unclear})
	run(t, job)
	filled := strings.NewReplacer("b,line-table,,", "b,line-table,7.5,Read by eye", "a,line-graph,,",
		"a,line-graph,2,", "a,quad-graph,,", "a,quad-graph,0,").Replace(written(job, class.OverridesName))
	trial.Write(t, job.Out, class.OverridesName, filled)
	run(t, job)
	job.Set = trial.Must(job.Set.With(problems.Options{Marking: problems.MarkingChanges{Slip: new(0.25)}}))
	want(t, run(t, job).Changes, []string{"a: 9.2 → 8"})
	want(t, grades(job, "student", "status", "points", "total_points"), []string{"a|graded|6|8", "b|graded|7.5|"})
	want(t, written(job, class.OverridesName), filled)
	want(t, strings.Contains(written(job, "feedback/b.html"), "Read by eye"), true)
	want(t, strings.Contains(written(job, "run.json"), `"slip": 0.25`), true)
}

func TestEachRoundOfOverridesCounts(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"a.csv": unclear, "b.csv": unclear, "c.csv": unclear})
	for student, name := range []string{"overrides.csv", "overrides.new.csv", "overrides.new2.csv"} {
		run(t, job)
		row := fmt.Sprintf("%c,line-table,", 'a'+student)
		trial.Write(t, job.Out, name, strings.Replace(written(job, name), row, row+"7", 1))
	}
	run(t, job)
	want(t, grades(job, "student", "points"), []string{"a|7", "b|7", "c|7"})
}

func TestOverridesInAWorkbookAreRemembered(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"007.pdf": "%PDF-1.7"})
	own := simulated.Table{Labels: [][]string{{"My marks"}}, Header: []string{"Points", "Student", "Item"},
		Rows: [][]string{{"6", "7", "Total"}}}
	job.Overrides = class.Paths{trial.Write(t, t.TempDir(), "mine.xlsx", trial.Must(own.Workbook()))}
	run(t, job)
	job.Overrides = nil
	run(t, job)
	want(t, grades(job, "student", "status", "score"), []string{"007|graded|0.75"})
}

func snapshot(folder string) map[string]string {
	files := map[string]string{}
	trial.Must(0, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = string(trial.Must(os.ReadFile(filepath.Join(folder, name))))
		}
		return err
	}))
	return files
}

func TestAFailedRunChangesNothing(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"a.csv": oneSlip, "b.csv": fullMarks})
	run(t, job)
	before := snapshot(job.Out)
	for row, says := range map[string]string{"z,line-table,1": "matches nobody", "a,essay,1": "not a problem",
		"a,line-table,9": "from 0 to 8", "a,total,1\na,total,2": "another override",
		"a,total,50%": "from 0 to 8", "a,total,1/2": "from 0 to 8",
	} {
		failing := job
		failing.Overrides = class.Paths{trial.Write(t, t.TempDir(), "mine.csv", "student,item,points\n"+row)}
		if _, err := class.Run(t.Context(), failing); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q gives %v, want %q", row, err, says)
		}
	}
	ctx, interrupt := context.WithCancel(t.Context())
	job.Progress = func(int, int) { interrupt() }
	if _, err := class.Run(ctx, job); err == nil {
		t.Error("an interrupted run reported no error")
	}
	want(t, snapshot(job.Out), before)
}

func TestARerunKeepsWhatAPersonWrote(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"a.csv": oneSlip, "b.csv": fullMarks})
	run(t, job)
	first := written(job, class.GradesName)
	theirs := map[string]string{class.GradesName: "edited", "feedback/a.html": "edited",
		"feedback/notes/b.txt": "added", "notes.txt": "added"}
	for name, content := range theirs {
		trial.Write(t, job.Out, name, content)
	}
	want(t, len(run(t, job).Kept), 2)
	job.MarksOnly = true
	run(t, job)
	after := snapshot(job.Out)
	for name, content := range theirs {
		want(t, after[name], content)
	}
	want(t, after["grades.new.csv"], first)
	want(t, after["feedback/b.html"], "")
}
