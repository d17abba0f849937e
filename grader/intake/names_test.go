package intake_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/intake"
)

func download(t *testing.T, files map[string]string) *intake.Class {
	t.Helper()
	class := trial.Must(intake.Open(trial.Write(t, t.TempDir(), "download.zip", trial.Zip(files))))
	t.Cleanup(func() { trial.Must(0, class.Close()) })
	return class
}

// sorted describes each student as "id|name|files that count|files that a later one replaces".
func sorted(t *testing.T, names []string) []string {
	t.Helper()
	files := map[string]string{}
	for _, name := range names {
		files[name] = "x"
	}
	var students []string
	for _, s := range download(t, files).Students {
		var own []string
		for _, file := range s.Files {
			own = append(own, file.Name)
		}
		students = append(students, fmt.Sprintf("%s|%s|%s|%s", s.ID, s.Name, strings.Join(own, " "),
			strings.Join(s.Earlier, " ")))
	}
	return students
}

func TestNamesAsTheSystemsWriteThem(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ entries, want []string }{
		"Canvas groups": {
			[]string{"group_1_101_9001_t.csv", "group_2_LATE_102_9002_t.csv", "team_a_103_9003_2026_t.csv",
				"group_3_104_text.html"},
			[]string{"101|group_1|t.csv|", "102|group_2|t.csv|", "103|team_a|2026_t.csv|", "104|group_3|text.html|"},
		},
		"Canvas with short ids and a dated file": {
			[]string{"ann_7_9001_20260920_t.csv", "bo_8_9002_t.csv"},
			[]string{"7|ann|20260920_t.csv|", "8|bo|t.csv|"},
		},
		"Canvas's numbered files": {
			[]string{"ann_101_9001_table-1.csv", "ann_101_9002_table-2.csv", "bo_102_9003_a.csv",
				"bo_102_9004_a-1.csv"},
			[]string{"101|ann|table-1.csv table-2.csv|", "102|bo|a.csv a-1.csv|a.csv"},
		},
		"Moodle groups": {
			[]string{"Team A_12_assignsubmission_file/a.csv", "Default group_assignsubmission_file/b.csv"},
			[]string{"12|Team A|a.csv|", "Default group|Default group|b.csv|"},
		},
		"Brightspace without dates": {
			[]string{"111-222 - One, Student - a - b.csv", "112-222 - Two, Student - a.csv"},
			[]string{"One, Student|One, Student|a - b.csv|", "Two, Student|Two, Student|a.csv|"},
		},
		"Brightspace with logins": {
			[]string{"111-222 - A00123456_Ann Lee_Sep 20, 2026 1035 PM_a_b.csv",
				"112-222 - N0123456 - Bo Li- Sep 2, 2026 935 AM - a.csv"},
			[]string{"A00123456_Ann Lee|Ann Lee|a_b.csv|", "N0123456 - Bo Li|Bo Li|a.csv|"},
		},
		"Brightspace's months": {
			[]string{
				"1-2 - Ann - 30 août 2026 1035/old.csv", "1-2 - Ann - 2 déc. 2026 0935/new.csv",
				"3-2 - Bo - 28 de abril de 2026 1235 PM/old.csv", "3-2 - Bo - 28 de abril de 2026 135 PM/new.csv",
			},
			[]string{"Ann|Ann|new.csv|", "Bo|Bo|new.csv|"},
		},
		"Brightspace's dates that cannot be read": {
			[]string{"1-2 - Ann - 2026年9月20日 1035/a.csv", "1-2 - Ann - 2026年9月21日 1035/a.csv"},
			[]string{"Ann|Ann|a.csv a (2).csv|"},
		},
		"a year is no Brightspace id": {
			[]string{"2026-27 - Ann - a.csv", "2026-27 - Bo - a.csv"},
			[]string{"2026-27 - Ann - a|2026-27 - Ann - a|2026-27 - Ann - a.csv|",
				"2026-27 - Bo - a|2026-27 - Bo - a|2026-27 - Bo - a.csv|"},
		},
	} {
		if diff := cmp.Diff(c.want, sorted(t, c.entries)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestNamesInOldCodePages(t *testing.T) {
	t.Parallel()
	for page, names := range map[encoding.Encoding][]string{
		charmap.CodePage866:   {"Иванов", "Петров"},
		charmap.Windows1251:   {"Иванов", "Петров"},
		charmap.CodePage437:   {"José", "Müller"},
		charmap.Windows1252:   {"José", "Müller", "Núñez"},
		simplifiedchinese.GBK: {"张伟", "王芳"},
	} {
		var entries, want []string
		for _, name := range names {
			entries = append(entries, trial.Must(page.NewEncoder().String(name))+"/a.csv")
			want = append(want, name+"|"+name+"|a.csv|")
		}
		if diff := cmp.Diff(want, sorted(t, entries)); diff != "" {
			t.Errorf("%v (-want +got):\n%s", page, diff)
		}
	}
}

func TestOnlineTextIsACoverNoteOrWork(t *testing.T) {
	t.Parallel()
	table := string(trial.Content("tables/line-table-squared.csv"))
	asPage := strings.NewReplacer(",", "</p></td>\n<td><p>", "\n", "</p></td></tr>\n<tr><td><p>").Replace(table)
	students := download(t, map[string]string{
		"Ann_1_assignsubmission_onlinetext/onlinetext.html": "<html><body><p>Please see the file for week 3.</p></body></html>",
		"Ann_1_assignsubmission_file/a.csv":                 table,
		"Bo_2_assignsubmission_onlinetext/onlinetext.html":  "<html><body><table><tr><td><p>" + asPage + "</td></tr></table>",
	}).Students
	for _, student := range students {
		r, err := trial.Grader("worksheet").Check(intake.Read(student.Files))
		if err != nil || r.Points != 8 || r.NeedsPerson() {
			t.Errorf("%s: got %+v, %v", student.Name, r, err)
		}
	}
}
