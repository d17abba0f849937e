package web_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"stepcheck/fixtures/simulated"
	"stepcheck/fixtures/trial"
	"stepcheck/grader/web"
	"stepcheck/problems"
)

func course() []*problems.Set { return trial.Must(problems.BuiltInSets()) }

// untimed is the default limits without the one on time, which a busy machine would run into.
func untimed() web.Limits {
	limits := web.DefaultLimits()
	limits.Time = time.Hour
	return limits
}

func start(tb testing.TB, reveal bool, limits web.Limits) string {
	tb.Helper()
	server := httptest.NewServer(web.New(course(), reveal, limits).Handler(true))
	tb.Cleanup(server.Close)
	return server.URL
}

func send(request *http.Request) (status int, body string) {
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	return response.StatusCode, string(trial.Must(io.ReadAll(response.Body)))
}

func get(ctx context.Context, url string) (status int, body string) {
	return send(trial.Must(http.NewRequestWithContext(ctx, http.MethodGet, url, nil)))
}

func post(ctx context.Context, url string, content []byte) (status int, body string) {
	var form bytes.Buffer
	parts := multipart.NewWriter(&form)
	trial.Must(trial.Must(parts.CreateFormFile("file", "work")).Write(content))
	trial.Must(0, parts.Close())
	request := trial.Must(http.NewRequestWithContext(ctx, http.MethodPost, url, &form))
	request.Header.Set("Content-Type", parts.FormDataContentType())
	return send(request)
}

const lineTable = "?problem=worksheet/line-table"

func TestNothingIsRevealedUnlessAskedFor(t *testing.T) {
	t.Parallel()
	for _, reveal := range []bool{false, true} {
		url, slip := start(t, reveal, untimed()), trial.Content("tables/slip-carried.csv")
		keyStatus, _ := get(t.Context(), url+"/key"+lineTable)
		_, page := post(t.Context(), url+"/check"+lineTable+"&reveal=true", slip)
		_, workbook := post(t.Context(), url+"/marked"+lineTable, slip)
		got := [3]bool{
			keyStatus == http.StatusOK,
			strings.Contains(page, "50.21"),
			strings.Contains(fmt.Sprint(trial.Unzip([]byte(workbook))), "50.21"),
		}
		if got != [3]bool{reveal, reveal, reveal} {
			t.Errorf("with reveal = %v, the key, page and workbook reveal %v", reveal, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	limited := func(change func(*web.Limits)) string {
		limits := untimed()
		change(&limits)
		return start(t, false, limits) + "/check" + lineTable
	}
	noWorkers := func(l *web.Limits) {
		l.Workers = 0
		l.Time = time.Millisecond
	}
	work, plain := trial.Content("tables/slip-carried.csv"), start(t, false, untimed())
	for _, c := range []struct {
		url     string
		content []byte
		status  int
		says    string
	}{
		{limited(func(l *web.Limits) { l.Upload = 100 }), work, http.StatusRequestEntityTooLarge, "too large"},
		{limited(func(l *web.Limits) { l.Held = 1 }), work, http.StatusServiceUnavailable, "Too many"},
		{limited(noWorkers), work, http.StatusServiceUnavailable, "Too many"},
		{plain + "/check" + lineTable, []byte("%PDF-1.7"), http.StatusUnprocessableEntity, "PDF"},
		{plain + "/check?problem=mine.toml", work, http.StatusNotFound, "not offered"},
	} {
		if status, body := post(t.Context(), c.url, c.content); status != c.status || !strings.Contains(body, c.says) {
			t.Errorf("got %d %q, want %d %q", status, body, c.status, c.says)
		}
	}
	request := trial.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, plain, nil))
	request.Host = "elsewhere.example"
	if status, _ := send(request); status != http.StatusForbidden {
		t.Errorf("under another name, a local page gives %d", status)
	}
}

// crowd has 200 students check at once, each with their own slip, which each must be told of.
func crowd(tb testing.TB, url string) {
	tb.Helper()
	var group sync.WaitGroup
	for i := range 200 {
		slip := simulated.Slip{Row: i % 10, Column: simulated.FirstWorked + i%6}
		slipping := simulated.Student{Style: simulated.Style{Decimals: 4}, Slip: &slip, Random: simulated.Seeded(i)}
		table := simulated.Line.Work(slipping)
		content := trial.Must(table.Workbook())
		group.Go(func() {
			status, page := post(tb.Context(), url+"/check"+lineTable, content)
			want := "you wrote " + table.Rows[slip.Row][slip.Column]
			if status != http.StatusOK || !strings.Contains(page, want) || !strings.Contains(page, "7.2 of 8") {
				tb.Errorf("student %d got %d, without %q and 7.2 of 8", i, status, want)
			}
		})
	}
	group.Wait()
}

func TestTwoHundredStudentsAtOnce(t *testing.T) {
	t.Parallel()
	crowd(t, start(t, false, untimed()))
}

func BenchmarkTwoHundredStudents(b *testing.B) {
	for url := start(b, false, web.DefaultLimits()); b.Loop(); {
		crowd(b, url)
	}
}

func TestItShutsDownCleanly(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	listener, ended := trial.Must(new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")), make(chan error)
	go func() {
		ended <- web.New(course(), false, untimed()).Serve(ctx, listener)
	}()
	status, _ := get(ctx, "http://"+listener.Addr().String())
	stop()
	if err := <-ended; status != http.StatusOK || err != nil {
		t.Errorf("it answered %d, and ended with %v", status, err)
	}
}
