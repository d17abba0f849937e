package class_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/class"
	"stepcheck/grader/exhibit"
	"stepcheck/grader/read"
)

func handedBack(t *testing.T, files map[string]string) (map[string]string, *class.Outcome) {
	t.Helper()
	job := newJob(t, "line-table", files)
	outcome := run(t, job)
	return trial.Unzip([]byte(written(job, class.ZipName))), outcome
}

var wholeNumber = regexp.MustCompile(`^\d+$`)

// Canvas splits a name at its underscores, and takes the first two whole numbers for the user and the attachment.
// It ignores a file whose attachment is not of that user's submission, and shows the rest under the attachment's own
// name (infer_comment_context_from_filename, in its assignment model).
func TestCanvasTakesTheZipBack(t *testing.T) {
	t.Parallel()
	returned, outcome := handedBack(t, map[string]string{
		"ann_101_9001_graph.png":      "\x89PNG\r\n\x1a\n",
		"ann_101_9002_work.xlsx":      string(trial.Content("tables/formula-workbook-slip.xlsx")),
		"group_1_LATE_102_9003_t.csv": oneSlip, "cy_103_9004_scan.pdf": "%PDF-1.7",
		"di_104_9005_all.zip": string(trial.Zip(map[string]string{"t.csv": oneSlip})),
		"ed_105_9006_w.ipynb": "{}", "fay_106_9007_w.docx": "x", "gus_107_9008_w.xlsx": "",
		"hal_108_9009_photo.jpg": "x", "ivy_109_text.html": "<p>Sorry</p>",
	})
	byIDs := map[string]string{}
	for name, content := range returned {
		numbers := slices.DeleteFunc(strings.Split(name, "_"), func(part string) bool { return !wholeNumber.MatchString(part) })
		byIDs[strings.Join(numbers[:2], " ")] = content
	}
	want(t, slices.Sorted(maps.Keys(byIDs)), []string{
		"101 9002", "102 9003", "103 9004", "104 9005", "105 9006", "106 9007", "107 9008", "108 9009",
	})
	summary := func(workbook string) string {
		return trial.Must(trial.Open([]byte(workbook)).GetCellValue("stepcheck summary", "A1"))
	}
	reads(t, summary(byIDs["101 9002"]), []string{"7.2 of 8"}, nil)
	reads(t, summary(byIDs["107 9008"]), []string{"could not be read"}, nil)
	reads(t, byIDs["102 9003"], []string{"Score: 7.2 of 8", "G4"}, []string{"<html"})
	want(t, trial.Must(exhibit.Exhibit{Content: []byte(byIDs["103 9004"])}.Pages(t.Context())), 1)
	reads(t, trial.Unzip([]byte(byIDs["104 9005"]))["feedback.html"], []string{"7.2 of 8"}, nil)
	var notebook struct{ Cells []struct{ Source string } }
	trial.Must(0, json.Unmarshal([]byte(byIDs["105 9006"]), &notebook))
	reads(t, notebook.Cells[0].Source, []string{"Score:"}, nil)
	reads(t, read.ExhibitsOf("w.docx", []byte(byIDs["106 9007"])).Prose, []string{"Score:"}, nil)
	want(t, [][]string{outcome.Lists()[0].Names, outcome.Lists()[1].Names}, [][]string{{"ivy (109)"}, {"hal (108)"}})
}

// Moodle splits a folder's name at its underscores. The second part is the participant, or the group, and the next two
// name a plugin. Before 4.1 it wanted a fifth part, as it then wrote (is_valid_filename_for_import, importziplib.php).
func TestMoodleTakesTheZipBack(t *testing.T) {
	t.Parallel()
	returned, _ := handedBack(t, map[string]string{
		"Ann Lee_11_assignsubmission_file/a.csv": fullMarks, "Bo Núñez_12_assignsubmission_file_/a.csv": oneSlip,
		"Cy_Day_13_assignsubmission_file_a.csv":             oneSlip,
		"Di_14_assignsubmission_onlinetext/onlinetext.html": "<p>Sorry</p>",
	})
	var got []string
	for name, content := range returned {
		first, _, _ := strings.Cut(name, "/")
		parts := strings.SplitN(first, "_", 5)
		if path.Ext(name) == ".html" {
			reads(t, content, []string{"(" + parts[1] + ")"}, nil)
			got = append(got, fmt.Sprint(parts[1:4], len(parts)))
		}
	}
	want(t, slices.Sorted(slices.Values(got)), []string{
		"[11 assignsubmission file] 4", "[12 assignsubmission file] 5", "[13 assignsubmission file] 5",
		"[14 assignsubmission file] 4",
	})
}

// Brightspace's "Add Feedback Files" goes by the names that its download had.
func TestBrightspaceTakesTheZipBack(t *testing.T) {
	t.Parallel()
	returned, _ := handedBack(t, map[string]string{
		"71-5 - Ann Lee - Sep 20, 2026 935 AM/a.csv":    oneSlip,
		"71-5 - Ann Lee - Sep 21, 2026 935 AM/in/a.csv": fullMarks,
		"72-5 - Bo Li - Sep 9, 2026 101 PM - a.csv":     oneSlip, "index.html": "<html>",
	})
	want(t, len(returned), 4)
	reads(t, returned["71-5 - Ann Lee - Sep 21, 2026 935 AM/feedback.html"], []string{"Ann Lee", "8 of 8"}, nil)
	reads(t, returned["72-5 - Bo Li - Sep 9, 2026 101 PM - feedback.html"], []string{"Bo Li", "7.2 of 8"}, nil)
}

func TestBlackboardGetsACommentAndNoZip(t *testing.T) {
	t.Parallel()
	job := newJob(t, "line-table", map[string]string{"W_ann_attempt_2026-09-20-10-00-00_a.csv": oneSlip})
	const export = "Last Name,First Name,Username,W [Total Pts: 8 Score] |7,Grading Notes,Notes Format,Feedback to Learner,Feedback Format\n" +
		"Lee,Ann,ann,%s,,,%s,SMART_TEXT\n"
	job.Gradebook = trial.Write(t, t.TempDir(), "export.csv", fmt.Sprintf(export, "", ""))
	run(t, job)
	const comment = `"Mark: 7.2 of 8 (90%). Fix first, in line-table G4: A slip in Dw1. (stepcheck)"`
	want(t, written(job, class.GradebookName), fmt.Sprintf(export, "7.2", comment))
	_, err := os.Stat(filepath.Join(job.Out, class.ZipName))
	want(t, os.IsNotExist(err), true)
}
