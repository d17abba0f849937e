package web_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/web"
)

// watchedBody reports once the server has taken in all that a client will send, or has given up on it.
type watchedBody struct {
	io.ReadCloser
	left    int
	stalled func()
}

func (b *watchedBody) Read(into []byte) (int, error) {
	if b.left <= 0 {
		b.stalled()
	}
	n, err := b.ReadCloser.Read(into)
	b.left -= n
	return n, err
}

func TestStalledUploadsHoldUpNobody(t *testing.T) {
	t.Parallel()
	limits := untimed()
	limits.Upload = 100 << 10
	limits.Held = 400 << 10
	for name, sent := range map[string]int{"at the start": 0, "near the end": int(limits.Upload) - 1} {
		handler := web.New(course(), false, limits).Handler(true)
		waiting := make(chan struct{}, 1)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.ContentLength == limits.Upload {
				stalled := sync.OnceFunc(func() { waiting <- struct{}{} })
				defer stalled()
				r.Body = &watchedBody{ReadCloser: r.Body, left: sent, stalled: stalled}
			}
			handler.ServeHTTP(w, r)
		}))
		t.Cleanup(server.Close)
		const stalledClients = 30
		for range stalledClients {
			connection := trial.Must(new(net.Dialer).DialContext(t.Context(), "tcp", server.Listener.Addr().String()))
			t.Cleanup(func() { connection.Close() })
			const head = "POST /check%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s"
			trial.Must(fmt.Fprintf(connection, head, lineTable, limits.Upload, strings.Repeat("-", sent)))
			<-waiting
		}
		status, body := post(t.Context(), server.URL+"/check"+lineTable, trial.Content(slipTable))
		if status != http.StatusOK || !strings.Contains(body, "7.2 of 8") {
			t.Errorf("with uploads stalled %s, a check gets %d %.200s", name, status, body)
		}
	}
}
