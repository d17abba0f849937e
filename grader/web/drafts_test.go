package web_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"stepcheck/fixtures/trial"
	"stepcheck/grader"
	"stepcheck/grader/key"
	"stepcheck/grader/web"
	"stepcheck/problems"
)

// drafts is what the page sends beside the files.
type drafts struct {
	Runs  []typedRun           `json:"runs"`
	Files map[string]fileNotes `json:"files"`
}

type typedRun struct {
	ID     string              `json:"id"`
	Draft  string              `json:"draft"`
	Fields map[string][]string `json:"fields"`
	Rows   [][]string          `json:"rows"`
}

type fileNotes struct {
	Mends map[int]map[string]string `json:"mends"`
}

func mending(cells map[string]string) drafts {
	return drafts{Files: map[string]fileNotes{"file": {Mends: map[int]map[string]string{0: cells}}}}
}

func postDrafts(t *testing.T, url string, d drafts, content []byte) (status int, body string) {
	t.Helper()
	var form bytes.Buffer
	parts := multipart.NewWriter(&form)
	trial.Must(0, parts.WriteField("drafts", string(trial.Must(json.Marshal(d)))))
	if content != nil {
		trial.Must(trial.Must(parts.CreateFormFile("file", "work")).Write(content))
	}
	trial.Must(0, parts.Close())
	request := trial.Must(http.NewRequestWithContext(t.Context(), http.MethodPost, url, &form))
	request.Header.Set("Content-Type", parts.FormDataContentType())
	return send(request)
}

func summaryIn(body string) string {
	var result struct{ Summary, Message string }
	trial.Must(0, json.Unmarshal([]byte(body), &result))
	return result.Summary + result.Message
}

func typedKey(draft string, paper *key.Paper) []typedRun {
	const digits = 12
	texts := func(cells []key.Cell) (row []string) {
		for _, cell := range cells {
			row = append(row, cell.String(digits))
		}
		return row
	}
	var runs []typedRun
	for i, g := range paper.Grids {
		if g.Aside {
			continue
		}
		run := typedRun{ID: fmt.Sprint(draft, i), Draft: draft, Fields: map[string][]string{}}
		run.Rows = [][]string{g.Header}
		for _, label := range g.Labels {
			run.Fields[label[0].Text] = texts(label[1:])
		}
		for _, row := range g.Rows {
			run.Rows = append(run.Rows, texts(row))
		}
		runs = append(runs, run)
	}
	return runs
}

// startWithEverything offers the course, and the example of each method.
func startWithEverything(t *testing.T) (sets []*problems.Set, url string) {
	t.Helper()
	sets = course()
	for _, name := range problems.MethodNames {
		sets = append(sets, trial.Must(problems.Load(string(name))))
	}
	server := httptest.NewServer(web.New(sets, false, untimed()).Handler(true))
	t.Cleanup(server.Close)
	return sets, server.URL
}

func TestEveryKeyTypedIntoItsFormEarnsFullMarks(t *testing.T) {
	t.Parallel()
	sets, url := startWithEverything(t)
	for _, set := range sets {
		var all drafts
		for _, paper := range trial.Must(key.Solve(set)) {
			draft := fmt.Sprint(set.ID, "/", paper.ID)
			all.Runs = append(all.Runs, typedKey(draft, paper)...)
			_, body := postDrafts(t, url+"/check?problem="+draft, all, nil)
			if !strings.Contains(summaryIn(body), "(100%)") {
				t.Errorf("%s: %s", draft, summaryIn(body))
			}
		}
		_, workbook := postDrafts(t, url+"/marked?problem="+string(set.ID), all, nil)
		if r := trial.Check(t, trial.Grader(string(set.ID)), workbook); r.Score != 1 {
			t.Errorf("the download of %s scores %s", set.ID, r.Summary())
		}
	}
}

func TestABlankFormIsToldWhatToDo(t *testing.T) {
	t.Parallel()
	sets, url := startWithEverything(t)
	for _, set := range sets {
		for _, paper := range trial.Must(key.Blanks(set)) {
			draft := fmt.Sprint(set.ID, "/", paper.ID)
			_, body := postDrafts(t, url+"/check?problem="+draft, drafts{Runs: typedKey(draft, paper)}, nil)
			if !strings.Contains(summaryIn(body), "Type or paste") {
				t.Errorf("%s: %s", draft, summaryIn(body))
			}
		}
	}
}

func TestAdviceIsForThePage(t *testing.T) {
	t.Parallel()
	url := start(t, false, untimed()) + "/check?problem="
	hidden := excelize.NewFile()
	trial.Must(hidden.NewSheet("work"))
	trial.Must(0, hidden.SetCellStr("Sheet1", "A1", "see the next sheet"))
	trial.Must(0, hidden.SetCellStr("work", "A1", "here"))
	trial.Must(0, hidden.SetSheetVisible("work", false))
	for _, c := range []struct{ problem, content, says string }{
		{parabolas, "case,1\n\nt,w\n0,5\n1,2.5\n2,7\n", "give eta above the table"},
		{"worksheet", "nothing,here\n", "Pick one problem"},
		{line, trial.Must(hidden.WriteToBuffer()).String(), "unhide it"},
		{line, string(trial.Content("tables/exp-table-squared.csv")), `"id":"worksheet/exp-table"`},
	} {
		_, body := post(t.Context(), url+c.problem, []byte(c.content))
		if !strings.Contains(body, c.says) || strings.Contains(body, "--") || strings.Contains(body, "stepcheck show") {
			t.Errorf("got %s, want %q and no flag or command", body, c.says)
		}
	}
}

func TestATypedRunIsAskedForItsEmptyField(t *testing.T) {
	t.Parallel()
	rows := [][]string{{"t", "w"}, {"0", "5"}, {"1", "2.5"}, {"2", "7"}} // no one rate gives these
	typed := drafts{Runs: []typedRun{{}, {Fields: map[string][]string{"case": {"1"}}, Rows: rows}}}
	_, body := postDrafts(t, start(t, false, untimed())+"/check?problem="+parabolas, typed, nil)
	if want := "Run 2 of parabola-runs cannot be marked yet. Fill in eta, above its table."; summaryIn(body) != want {
		t.Errorf("got %q, want %q", summaryIn(body), want)
	}
}

// filledDown is a run on case 1 with η = 0.5, whose w halves at each step. B7 is the first of a shared formula.
func filledDown(second string) []byte {
	rows := `<row r="1"><c r="A1" t="str"><v>case</v></c><c r="B1"><v>1</v></c></row>
		<row r="2"><c r="A2" t="str"><v>eta</v></c><c r="B2"><v>0.5</v></c></row>
		<row r="5"><c r="A5" t="str"><v>t</v></c><c r="B5" t="str"><v>w</v></c><c r="C5" t="str"><v>L(w)</v></c></row>
		<row r="6"><c r="A6"><v>0</v></c><c r="B6"><v>8</v></c></row>
		<row r="7"><c r="A7"><v>1</v></c>
			<c r="B7"><f t="shared" si="0" ref="B7:B9">B6-$B$2*B6</f><v>4</v></c>` + second + `</row>
		<row r="8"><c r="A8"><v>2</v></c><c r="B8"><f t="shared" si="0"/><v>2</v></c></row>
		<row r="9"><c r="A9"><v>3</v></c><c r="B9"><f t="shared" si="0"/><v>1</v></c></row>`
	return trial.Workbook(rows)
}

func TestTheDownloadHasTheMendsAndKeepsItsFormulasLive(t *testing.T) {
	t.Parallel()
	url := start(t, false, untimed()) + "/marked?problem=" + parabolas
	for _, c := range []struct {
		mends map[string]string
		want  []string // B7 to B9, each with its formula
	}{
		{map[string]string{"B7": "6"}, []string{"6 ", "3 B7-$B$2*B7", "1.5 B8-$B$2*B8"}},
		{map[string]string{"B2": "0,25"}, []string{"6 B6-$B$2*B6", "4.5 B7-$B$2*B7", "3.375 B8-$B$2*B8"}},
		{map[string]string{"B8": "=B7/4"}, []string{"4 B6-$B$2*B6", "1 B7/4", "0.5 B8-$B$2*B8"}},
	} {
		_, workbook := postDrafts(t, url, mending(c.mends), filledDown(""))
		saved := trial.Open([]byte(workbook))
		var got []string
		for _, at := range []string{"B7", "B8", "B9"} {
			value := trial.Must(saved.GetCellValue("Sheet1", at))
			got = append(got, value+" "+trial.Must(saved.GetCellFormula("Sheet1", at)))
			if trial.Must(saved.GetCellType("Sheet1", at)) != excelize.CellTypeUnset {
				t.Errorf("after %v, %s is not saved as a number", c.mends, at)
			}
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("after %v (-want +got):\n%s", c.mends, diff)
		}
	}
}

func TestAFormulaThatCannotFollowAMendIsNotCalledWrong(t *testing.T) {
	t.Parallel()
	url := start(t, false, untimed()) + "/check?problem=" + parabolas
	work := filledDown(`<c r="C7"><f>INDIRECT("B7")^2/2</f><v>8</v></c>`)
	_, body := postDrafts(t, url, mending(map[string]string{"B2": "0.25"}), work)
	if strings.Contains(body, `"verdict":"wrong"`) || !strings.Contains(body, "cannot work out 1 formula") {
		t.Errorf("got %.3000s", body)
	}
}

func TestATemplateOfOneProblemRecordsTheSettingsThatItTakes(t *testing.T) {
	t.Parallel()
	options := problems.Options{Settings: []string{"eta=0.3", "beta=0.5"}}
	set := trial.Must(trial.Must(problems.Load("lab")).With(options))
	server := httptest.NewServer(web.New([]*problems.Set{set}, false, untimed()).Handler(true))
	defer server.Close()
	for problem, want := range map[string][]string{
		"momentum":        {"eta=0.3", "beta=0.5"},
		"bowl-runs":       {"eta=0.3"},
		"parabola-minima": nil,
	} {
		_, template := get(t.Context(), server.URL+"/template?problem=lab/"+problem)
		if got := grader.MadeWith(trial.Files(template).Books[0]).Settings; !cmp.Equal(got, want) {
			t.Errorf("%s records %v, want %v", problem, got, want)
		}
	}
}
