package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"stepcheck/fixtures/trial"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"stepcheck": main}) }

func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("FIXTURES", trial.Path(""))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "unzip": unzip,
			"kill-midway": killMidway},
	})
}

// exits CODE ARGS... runs stepcheck, and wants that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if exit, failed := errors.AsType[*exec.ExitError](ts.Exec("stepcheck", args[1:]...)); failed {
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("it exited with %d, want %s", code, args[0])
	}
}

// unzip ARCHIVE FOLDER unpacks an archive, with its modes.
func unzip(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(trial.Unpack(ts.MkAbs(args[0]), ts.MkAbs(args[1])))
}

// kill-midway CLASS OUT fills the class with students, starts to grade it, and kills the program once some are done.
func killMidway(ts *testscript.TestScript, _ bool, args []string) {
	work := trial.Content("tables/formula-workbook-slip.xlsx")
	for i := range 1500 {
		ts.Check(os.WriteFile(filepath.Join(ts.MkAbs(args[0]), fmt.Sprint("more", i, ".xlsx")), work, 0o644))
	}
	process, err := os.StartProcess(trial.Must(exec.LookPath("stepcheck")),
		[]string{"stepcheck", "grade", args[0], "--problem", "line-table", "--out", args[1]},
		&os.ProcAttr{Dir: ts.MkAbs("."), Files: []*os.File{nil, nil, os.Stderr}})
	ts.Check(err)
	staged := filepath.Join(ts.MkAbs(args[1]), ".stepcheck-new", "feedback", "*")
	for tries := 0; len(trial.Must(filepath.Glob(staged))) < 20 && tries < 10_000; tries++ {
		time.Sleep(5 * time.Millisecond)
	}
	ts.Check(process.Kill())
	if trial.Must(process.Wait()).Success() {
		ts.Fatalf("the run ended before it was killed")
	}
}

func TestTheREADMEShowsRealOutput(t *testing.T) {
	t.Chdir(trial.Path(".."))
	readme := strings.ReplaceAll(string(trial.Must(os.ReadFile("README.md"))), "\r\n", "\n")
	example := regexp.MustCompile("(?s)\\$ go run \\./cmd/stepcheck ([^\n]+)\n(.*?)exit status 1\n").FindStringSubmatch(readme)
	var out strings.Builder
	if code := run(strings.Fields("stepcheck "+example[1]), &out, &out); code != exitShort ||
		out.String() != example[2] {
		t.Errorf("it exits with %d, and prints:\n%s", code, out.String())
	}
}

func BenchmarkCheckOneFile(b *testing.B) {
	args := []string{"check", trial.Path("tables/typed-workbook.xlsx"), "--problem", "line-table"}
	program := filepath.Join(b.TempDir(), "stepcheck"+map[string]string{"windows": ".exe"}[runtime.GOOS])
	trial.Must(exec.CommandContext(b.Context(), "go", "build", "-o", program, ".").Output())
	for b.Loop() {
		if out, _ := exec.CommandContext(b.Context(), program, args...).Output(); !strings.Contains(string(out),
			"7.2 of 8") {
			b.Fatalf("it prints %s", out)
		}
	}
}
