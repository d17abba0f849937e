package intake_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/intake"
)

func TestStudentsAreNeverMergedOnAGuess(t *testing.T) {
	t.Parallel()
	for want, names := range map[string][]string{
		"[1:1 2:1]": {"Same Name_1_assignsubmission_file_/a.csv",
			"Same Name_2_assignsubmission_file_/a.csv"},
		"[Same Name (1):1 Same Name (2):1]": {"1-9 - Same Name - Sep 20, 2026 1035 PM/a.csv",
			"2-9 - Same Name - Sep 21, 2026 1035 PM/a.csv"},
		"[a1b:2 c2d:1]": {"anon_a1b_501_a.csv", "anon_a1b_502_b.csv",
			"LATE_anon_c2d_503_a.csv"},
		"[Lee:1 lee:1 lee_2:1]":                       {"Lee.csv", "lee.csv", "lee_2.csv"},
		"[Ann_2026_1_final:1 Bo_2026_1_final:1]":      {"Ann_2026_1_final.csv", "Bo_2026_1_final.csv"},
		"[ann_2026_101_final:1 bob_2026_101_final:1]": {"ann_2026_101_final.csv", "bob_2026_101_final.csv"},
	} {
		files := map[string]string{}
		for _, name := range names {
			files[name] = "x"
		}
		class := trial.Must(intake.Open(trial.Write(t, t.TempDir(), "download.zip", trial.Zip(files))))
		var got []string
		for _, s := range class.Students {
			got = append(got, fmt.Sprint(s.ID, ":", len(s.Files)))
		}
		if trial.Must(0, class.Close()); fmt.Sprint(got) != want {
			t.Errorf("%q are the students %v, want %s", names, got, want)
		}
	}
}

func TestALinkIsNotFollowed(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	if err := os.Symlink(trial.Write(t, folder, "a.csv", "1,2"), filepath.Join(folder, "b.csv")); err != nil {
		t.Skip("this system makes no links:", err)
	}
	if files := intake.Read(trial.Must(intake.Open(folder)).Students[1].Files); files.Books != nil ||
		len(files.Refused) != 1 {
		t.Errorf("got %+v", files)
	}
}
