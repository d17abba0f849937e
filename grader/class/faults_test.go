package class_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/class"
	"stepcheck/grader/key"
	"stepcheck/problems"
)

func TestEachMemberOfAMoodleGroupIsMarked(t *testing.T) {
	t.Parallel()
	for _, header := range []string{"Identifier,Full name,Status,Group,Grade,Maximum Grade",
		"ID,Name,Status,Gruppe,Bewertung,Bestwertung"} {
		job := newJob(t, "line-table", map[string]string{
			"Team A_12_assignsubmission_file/a.csv": fullMarks, "Bos team 2_13_assignsubmission_file/a.csv": oneSlip,
		})
		export := header + "\nParticipant 10,Ann,,Team A,%s,10\nParticipant 11,Cy,,Team A,%[1]s,10\n" +
			"Participant 12,Bo,,Bo's team_2,%s,10\nParticipant 13,Di,,Team C,,10\n"
		job.Gradebook = trial.Write(t, t.TempDir(), "export.csv", fmt.Sprintf(export, "", ""))
		run(t, job)
		want(t, written(job, class.GradebookName), fmt.Sprintf(export, "10", "9"))
		want(t, grades(job, "name", "members"), []string{"Team A|Ann (10); Cy (11)", "Bos team 2|Bo (12)"})
	}
}

func TestCyrillicFoldersWithoutTheFlagAreAStudentEach(t *testing.T) {
	t.Parallel()
	encode := func(name string) string { return trial.Must(charmap.CodePage866.NewEncoder().String(name)) }
	job := newJob(t, "line-table", map[string]string{encode("Иванов/a.csv"): fullMarks,
		encode("Петров/a.csv"): oneSlip})
	run(t, job)
	want(t, grades(job, "student", "score"), []string{"Иванов|1", "Петров|0.9"})
	for _, name := range []string{class.GradesName, class.OverridesName} {
		want(t, strings.HasPrefix(written(job, name), "\ufeffstudent,"), true)
	}
}

func TestAMaximumOfAThousand(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"Work_ann_attempt_2026-09-20-10-00-00_a.csv": oneSlip})
	const export = "\"Last Name\",\"First Name\",\"Username\",\"Work [Total Pts: 1,000 Score] |7\"\n\"Lee\",\"Ann\",\"ann\",\"%s\"\n"
	job.Gradebook = trial.Write(t, t.TempDir(), "export.csv", fmt.Sprintf(export, ""))
	run(t, job)
	want(t, written(job, class.GradebookName), fmt.Sprintf(export, "900"))
}

func template(name string) string {
	set := trial.Must(problems.Load(name))
	return string(trial.Must(key.Template(set, trial.Must(key.Blanks(set)))))
}

func TestABlankTemplateAfterARightUploadIsReviewed(t *testing.T) {
	t.Parallel()
	right := string(trial.Content("tables/formula-workbook.xlsx"))
	for _, set := range []string{"line-table", "worksheet"} {
		for _, names := range [][2]string{
			{"1-5 - Ann - Sep 20, 2026 1035 PM/a.xlsx", "1-5 - Ann - Sep 21, 2026 1035 PM/a.xlsx"},
			{"W_ann_attempt_2026-09-20-10-00-00_a.xlsx", "W_ann_attempt_2026-09-21-10-00-00_a.xlsx"},
			{"ann_101_9001_a.xlsx", "ann_101_9002_a-1.xlsx"},
		} {
			job := newJob(t, set, map[string]string{names[0]: right, names[1]: template(set)})
			run(t, job)
			want(t, grades(job, "status", "score"), []string{"needs-review|"})
			want(t, strings.Contains(grades(job, "reason")[0], "earlier"), true)
		}
	}
}

func TestALaterUploadWithLessInItIsReviewed(t *testing.T) {
	t.Parallel()
	firstPass := string(trial.Content("tables/first-pass-only.csv"))
	job := newJob(t, "line-table", map[string]string{"ann_101_9001_a.csv": fullMarks,
		"ann_101_9002_a-1.csv": firstPass})
	run(t, job)
	want(t, grades(job, "reason"), []string{"line-table is more complete in an earlier attempt, where it would earn 8."})
}

func TestSeveralSheetsOfOverridesApplyAndStay(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"a.csv": unclear, "b.csv": unclear, "c.csv": unclear})
	sheet := func(row string) string { return trial.Write(t, t.TempDir(), "mine.csv", "student,item,points\n"+row) }
	first := sheet("a,line-table,5")
	for _, given := range []class.Paths{{first, sheet("b,line-table,6")}, {sheet("c,line-table,7")}, nil} {
		job.Overrides = given
		run(t, job)
	}
	want(t, grades(job, "points"), []string{"5", "6", "7"})
	job.Forget = []string{first}
	run(t, job)
	want(t, grades(job, "points"), []string{"", "6", "7"})
}

func TestAWorkbookOfOverridesMeansWhatItShows(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"0123.csv": unclear, "123.csv": unclear})
	workbook := func(idFormat string, points float64, pointsFormat string) []byte {
		file := excelize.NewFile()
		trial.Must(0, file.SetSheetRow("Sheet1", "A1", &[]string{"student", "item", "points"}))
		trial.Must(0, file.SetSheetRow("Sheet1", "A2", &[]any{123, "line-table", points}))
		for at, format := range map[string]string{"A2": idFormat, "C2": pointsFormat} {
			trial.Must(0, file.SetCellStyle("Sheet1", at, at,
				trial.Must(file.NewStyle(&excelize.Style{CustomNumFmt: &format}))))
		}
		return trial.Must(file.WriteToBuffer()).Bytes()
	}
	for format, shown := range map[string]string{"0%": "75%", "?/8": "6/8", "# ?/?": "0 3/4", "0": "1"} {
		trial.Write(t, job.Out, "overrides.xlsx", workbook("0", 0.75, format))
		refuses(t, job, "the cell shows "+shown)
	}
	trial.Write(t, job.Out, "overrides.xlsx", workbook("0000", 6.5, "0.00"))
	run(t, job)
	want(t, grades(job, "student", "points"), []string{"0123|6.5", "123|"})

	// A spreadsheet would save the two ready-made rows under one id.
	job = newJob(t, "line-table", map[string]string{"0123.csv": unclear, "123.csv": unclear})
	run(t, job)
	trial.Write(t, job.Out, class.OverridesName,
		strings.Replace(written(job, class.OverridesName), "#0123,line-table,", "#0123,line-table,4", 1))
	run(t, job)
	want(t, grades(job, "student", "points"), []string{"0123|4", "123|"})
}

func TestAnIDGainsNoZero(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"123.csv": unclear})
	trial.Write(t, job.Out, class.OverridesName, "student,item,points\n0123,line-table,4")
	refuses(t, job, "matches nobody")
}

// allButLineTable is the worksheet's answers without that problem, which leaves 28 of its 36 marks.
func allButLineTable() string {
	papers := trial.Must(key.Solve(trial.Must(problems.Load("worksheet"))))
	return byCalculator(slices.DeleteFunc(papers, func(p *key.Paper) bool { return p.ID == "line-table" }))
}

func TestTheReadyMadeRowAddsToTheMarksEarned(t *testing.T) {
	t.Parallel()
	job := newJob(t, "worksheet", map[string]string{"a/work.csv": allButLineTable(), "a/line.pdf": "%PDF-1.7",
		"b.csv": fullMarks})
	run(t, job)
	want(t, grades(job, "status", "points_so_far"), []string{"needs-review|28", "graded|"})
	rows := strings.Split(written(job, class.OverridesName), "\n")
	rows[1] = strings.Replace(rows[1], ",,,", ",7,,", 1)
	trial.Write(t, job.Out, class.OverridesName, strings.Join(rows, "\n"))
	run(t, job)
	want(t, grades(job, "status", "points"), []string{"graded|35", "graded|8"})
}

func TestEachStudentFindsTheirOwnFeedback(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{
		"a b.csv": oneSlip, "a_b.csv": oneSlip, "a+b.csv": oneSlip, "Lee.csv": oneSlip, "lee.csv": oneSlip,
	})
	pages := map[string]string{}
	for _, r := range run(t, job).Results {
		pages[string(r.ID)] = strings.TrimPrefix(r.Page, "feedback/")
		want(t, strings.Contains(strings.ReplaceAll(written(job, r.Page), "&#43;", "+"),
			"Feedback for "+string(r.ID)+"<"), true)
	}
	want(t, pages, map[string]string{"a b": "a b.html", "a_b": "a_b.html", "a+b": "a_b~1.html", "Lee": "Lee~1.html",
		"lee": "lee~2.html"})
}
