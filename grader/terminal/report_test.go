package terminal_test

import (
	"regexp"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/terminal"
)

func TestColourAddsToTheSymbolsAndChangesNothingElse(t *testing.T) {
	t.Parallel()
	r := trial.Check(t, trial.Grader("line-table"), trial.Content("tables/slip-carried.csv"))
	coloured, plain := terminal.Report(r, true), terminal.Report(r, false)
	if !strings.Contains(coloured, "\x1b[1;31m-42.6788 ✗\x1b[0m") ||
		regexp.MustCompile("\x1b\\[[\\d;]+m").ReplaceAllString(coloured, "") != plain {
		t.Errorf("with colour:\n%q\nwithout:\n%q", coloured, plain)
	}
}
