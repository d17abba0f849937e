//go:build unix

package main

import (
	"bufio"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
)

func TestReviewSurvivesAKillAndWritesTheResultsWhenItIsStopped(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	trial.Write(t, folder, "class/a.pdf", "%PDF-1.7")
	program := func(args ...string) *exec.Cmd {
		command := exec.CommandContext(t.Context(), "stepcheck", args...)
		command.Dir = folder
		return command
	}
	start := func() (*exec.Cmd, string) {
		command := program("review", "marks", "--as", "kim")
		said := bufio.NewReader(trial.Must(command.StdoutPipe()))
		trial.Must(0, command.Start())
		return command, regexp.MustCompile(`http://127\.0\.0\.1:\S+`).FindString(trial.Must(said.ReadString('\n')))
	}
	ask := func(method, address string, form url.Values) string {
		request := trial.Must(http.NewRequestWithContext(t.Context(), method, address,
			strings.NewReader(form.Encode())))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		return string(trial.Must(io.ReadAll(response.Body)))
	}
	if said, _ := program("grade", "class", "--problem", "line-table", "--out",
		"marks").Output(); !strings.Contains(string(said), "stepcheck review marks") {
		t.Errorf("grade says:\n%s", said)
	}

	first, address := start()
	const task = "?student=a&item=line-table"
	work := regexp.MustCompile(`name="work" value="(\w+)"`).FindStringSubmatch(ask(http.MethodGet, address+"mark"+task,
		nil))[1]
	ask(http.MethodPost, address+"decide"+task, url.Values{"work": {work}, "points": {"6"}})
	trial.Must(0, first.Process.Kill())
	if first.Wait() == nil {
		t.Error("it ended before it was killed")
	}

	second, address := start()
	ask(http.MethodGet, address, nil)
	trial.Must(0, second.Process.Signal(os.Interrupt))
	trial.Must(0, second.Wait())
	if grades := trial.Must(os.ReadFile(filepath.Join(folder, "marks",
		"grades.csv"))); !strings.Contains(string(grades), "a,a,graded,6,") {
		t.Errorf("the grades are:\n%s", grades)
	}
}
