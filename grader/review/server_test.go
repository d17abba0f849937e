package review_test

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader/class"
	"stepcheck/grader/decision"
	"stepcheck/grader/review"
	"stepcheck/problems"
)

func (s sitting) ask(tb testing.TB, method, path string, form url.Values, change func(*http.Request)) (int, http.Header, string) {
	tb.Helper()
	request := trial.Must(http.NewRequestWithContext(tb.Context(), method, s.address+path,
		strings.NewReader(form.Encode())))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if change != nil {
		change(request)
	}
	response, err := s.Client().Do(request)
	if err != nil {
		tb.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode, response.Header, string(trial.Must(io.ReadAll(response.Body)))
}

func (s sitting) get(tb testing.TB, path string) string {
	tb.Helper()
	status, _, page := s.ask(tb, http.MethodGet, path, nil, nil)
	if status != http.StatusOK {
		tb.Fatalf("%s gives %d: %s", path, status, page)
	}
	return page
}

// form is one of a page's forms, with its hidden fields and those that begin ticked.
type form struct {
	sitting
	action string
	fields url.Values
}

func (s sitting) form(t *testing.T, path, action string) form {
	t.Helper()
	m := regexp.MustCompile(`(?s)action="(` + action + `[^"]*)"(.*?)</form>`).FindStringSubmatch(s.get(t, path))
	if m == nil {
		t.Fatalf("%s has no form for %s", path, action)
	}
	f := form{sitting: s, action: html.UnescapeString(m[1]), fields: url.Values{}}
	for _, field := range regexp.MustCompile(`type="hidden" name="([^"]*)" value="([^"]*)"`).FindAllStringSubmatch(m[2], -1) {
		f.fields.Add(field[1], html.UnescapeString(field[2]))
	}
	if strings.Contains(m[2], `name="for-all" checked`) {
		f.fields.Set("for-all", "on")
	}
	return f
}

func (f form) send(t *testing.T, namesAndValues ...string) {
	t.Helper()
	for i := 0; i < len(namesAndValues); i += 2 {
		f.fields.Set(namesAndValues[i], namesAndValues[i+1])
	}
	if status, _, said := f.ask(t, http.MethodPost, f.action, f.fields, nil); status != http.StatusOK {
		t.Fatalf("%s gives %d: %s", f.action, status, said)
	}
}

func tableOf(student string) string { return "mark?item=line-table&student=" + student }

func regrade(t *testing.T, job class.Job, header string) []string {
	t.Helper()
	trial.Must(class.Run(t.Context(), job))
	return column(job.Out, class.GradesName, header)
}

func TestSharesOnCopiesComeTogetherAndAClashIsShown(t *testing.T) {
	t.Parallel()
	job := gradeClass(t, map[string]string{"a.pdf": "%PDF-1.7 a", "b.pdf": "%PDF-1.7 b", "c.pdf": "%PDF-1.7 c"})
	elsewhere := t.TempDir()
	trial.Must(0, os.CopyFS(elsewhere, os.DirFS(filepath.Dir(job.Out))))
	kim := sit(t, job.Out, "kim", review.Share{Number: 1, Of: 2})
	lou := sit(t, filepath.Join(elsewhere, "marks"), "lou", review.Share{Number: 2, Of: 2})
	want(t, strings.Contains(kim.get(t, ""), "2 marks left") && strings.Contains(lou.get(t, ""), "1 mark left"), true)

	kim.form(t, tableOf("a"), "decide").send(t, "points", "5")
	kim.form(t, tableOf("c"), "decide").send(t, "points", "3")
	lou.form(t, tableOf("b"), "decide").send(t, "points", "6")
	lou.form(t, tableOf("c"), "decide").send(t, "points", "4")
	lous := os.DirFS(filepath.Join(elsewhere, "marks", decision.FolderName))
	trial.Must(0, os.CopyFS(filepath.Join(job.Out, decision.FolderName), lous))

	want(t, strings.Contains(kim.get(t, ""), "kim gives 3, lou gives 4"), true)
	want(t, regrade(t, job, "points"), []string{"5", "6", ""})
	kim.form(t, tableOf("c"), "decide").send(t, "points", "3.5")
	want(t, regrade(t, job, "points"), []string{"5", "6", "3.5"})
	kim.form(t, "", "undo").send(t)
	want(t, regrade(t, job, "status"), []string{"graded", "graded", "not-a-table"})
}

func TestAMarkThatWasNotSeenIsNotReplaced(t *testing.T) {
	t.Parallel()
	job := gradeClass(t, map[string]string{"a.csv": unclear})
	kim := sit(t, job.Out, "kim", review.Share{})
	opened := kim.form(t, tableOf("a"), "decide")
	trial.Write(t, job.Out, class.OverridesName, "student,item,points\na,line-table,2")
	opened.send(t, "points", "7")
	want(t, strings.Contains(regrade(t, job, "reason")[0], "disagree: overrides.csv gives 2, kim gives 7."), true)
	kim.form(t, tableOf("a"), "decide").send(t, "points", "6")
	want(t, regrade(t, job, "points"), []string{"6"})
	trial.Write(t, job.Out, class.OverridesName, "student,item,points\na,line-table,1")
	want(t, regrade(t, job, "status"), []string{"needs-review"})
}

func TestOnlyTheVerySameAnswerIsDecidedOnce(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("see the other side ", 4)
	job := gradeClass(t, map[string]string{
		"a.csv": strings.Replace(unclear, "see over", long+"please", 1),
		"b.csv": strings.Replace(unclear, "see over", long+"please", 1),
		"c.csv": strings.Replace(unclear, "see over", long+"or not", 1),
		"d.csv": strings.NewReplacer("see over", long+"please", "4.0738", "9.9999").Replace(unclear),
	})
	kim := sit(t, job.Out, "kim", review.Share{})
	kim.form(t, tableOf("a"), "decide").send(t, "points", "7")
	want(t, regrade(t, job, "points"), []string{"7", "7", "", ""})
	kim.form(t, "", "undo").send(t)
	kim.form(t, tableOf("a"), "read").send(t, "read-as", "9.131")
	want(t, regrade(t, job, "points"), []string{"8", "8", "", "7.2"})
}

func TestADecisionOnOlderWorkNeedsAnotherLook(t *testing.T) {
	t.Parallel()
	job := gradeClass(t, map[string]string{"a.pdf": "%PDF-1.7", "b.csv": unclear})
	kim := sit(t, job.Out, "kim", review.Share{})
	kim.form(t, tableOf("a"), "decide").send(t, "points", "0")
	kim.form(t, tableOf("b"), "read").send(t, "read-as", "1")
	job.Source = gradeClass(t, map[string]string{"a.csv": fullMarks, "b.csv": fullMarks}).Source
	want(t, regrade(t, job, "points"), []string{"", "8"})
	kim.form(t, tableOf("a"), "decide").send(t, "points", "")
	want(t, regrade(t, job, "points"), []string{"8", "8"})
}

func TestOnlyThisComputersOwnPageIsAnswered(t *testing.T) {
	t.Parallel()
	job := gradeClass(t, map[string]string{"a.html": "<html><script>" + tell + "</script></html>"})
	kim := sit(t, job.Out, "kim", review.Share{})
	decide := kim.form(t, tableOf("a"), "decide")
	decide.fields.Set("points", "8")
	for name, change := range map[string]func(*http.Request){
		"another name": func(r *http.Request) { r.Host = "marks.example" },
		"another site": func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") },
		"another port": func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "same-site") },
		"no secret":    func(r *http.Request) { r.URL.Path = "/" + filepath.Base(r.URL.Path) },
	} {
		read, _, _ := kim.ask(t, http.MethodGet, tableOf("a"), nil, change)
		written, _, _ := kim.ask(t, http.MethodPost, decide.action, decide.fields, change)
		want(t, fmt.Sprint(name, read, written), fmt.Sprint(name, http.StatusForbidden, http.StatusForbidden))
	}
	want(t, trial.Must(decision.Read(job.Out)), nil)

	_, header, _ := kim.ask(t, http.MethodGet, "original?student=a&n=0", nil, nil)
	want(t, header.Get("Content-Disposition"), "attachment; filename=a.html")
	for _, path := range []string{"results/..%2fdownload.zip", "original?student=a&n=1", "picture?student=a&n=0",
		tableOf("z")} {
		status, _, _ := kim.ask(t, http.MethodGet, path, nil, nil)
		want(t, status, http.StatusNotFound)
	}
	if _, err := review.Listen(t.Context(), ":0"); err == nil {
		t.Error("it listens for other computers")
	}
}

// BenchmarkOpen starts the page for a simulated class of 1,000 in which half the drawings are marked,
// and fetches its first page and then a student's.
func BenchmarkOpen(b *testing.B) {
	const size = 1000
	folder, random := b.TempDir(), simulated.Seeded(1)
	for i := range size {
		s := simulated.Student{Style: simulated.Style{Decimals: 4 + i%6}, Random: random}
		trial.Write(b, folder, fmt.Sprintf("class/s%04d.xlsx", i), trial.Must(simulated.Line.Work(s).Workbook()))
	}
	job := class.Job{Set: trial.Must(problems.Load("worksheet")), Out: filepath.Join(folder, "marks"),
		Settings: class.Settings{Source: filepath.Join(folder, "class"), Problem: "worksheet"}}
	journal := decision.Journal{Results: job.Out, Marker: "kim"}
	for _, r := range trial.Must(class.Run(b.Context(), job)).Results {
		d := decision.Decision{Subject: decision.Subject{Student: r.ID, Item: "line-graph"}, Points: new(2.0),
			Work: string(r.Digest)}
		trial.Must(0, journal.Add(decision.Action{Decisions: []decision.Decision{d}}))
	}
	for b.Loop() {
		kim := sit(b, job.Out, "kim", review.Share{})
		want(b, strings.Contains(kim.get(b, ""), "1000 marks left"), true)
		kim.get(b, "mark?item=quad-graph&student=s0500")
	}
}
