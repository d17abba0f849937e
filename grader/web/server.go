// Package web is the self-check page. It stores nothing: a student's drafts stay in their browser.
package web

import (
	"context"
	"embed"
	"io/fs"
	"net"
	"net/http"
	"path"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"stepcheck/grader/key"
	"stepcheck/grader/page"
	"stepcheck/problems"
)

//go:embed *.html static
var files embed.FS

// Limits bound what the server takes on.
type Limits struct {
	Upload int64 // bytes in one request
	// Held is the bytes of all the requests and replies that are on their way, or are waiting for a worker.
	Held    int64
	Workers int64
	Time    time.Duration // for one request, waiting included
}

// DefaultLimits suit a class of a few hundred.
func DefaultLimits() Limits {
	const mostWorkers = 4
	return Limits{
		Upload:  5 << 20,
		Held:    48 << 20,
		Workers: int64(min(runtime.GOMAXPROCS(0), mostWorkers)),
		Time:    30 * time.Second,
	}
}

// Server serves the page.
type Server struct {
	sets    []*problems.Set
	offers  map[offerID]*offer
	reveal  bool
	limits  Limits
	room    *room
	workers *semaphore.Weighted
}

// New offers each set whole, and each of its problems alone.
func New(sets []*problems.Set, reveal bool, limits Limits) *Server {
	return &Server{
		sets:    sets,
		offers:  offersOf(sets, reveal),
		reveal:  reveal,
		limits:  limits,
		room:    &room{free: limits.Held},
		workers: semaphore.NewWeighted(limits.Workers),
	}
}

const contentPolicy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; " +
	"base-uri 'none'; form-action 'none'"

// Handler returns the routes. With onlyLocal, requests under any other host name are refused,
// so that another site cannot point its own name at this machine and read the page.
func (s *Server) Handler(onlyLocal bool) http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /{$}", s.handle(s.home))
	routes.Handle("GET /static/{name}", s.handle(asset))
	routes.Handle("GET /problem", s.handle(s.offered(describe)))
	routes.Handle("GET /template", s.handle(s.offered(s.workbook("template", key.Blanks, key.Template))))
	routes.Handle("POST /read", s.handle(s.readFile))
	routes.Handle("POST /check", s.handle(s.offered(s.checked(s.marks))))
	routes.Handle("POST /marked", s.handle(s.offered(s.checked(markedCopy))))
	if s.reveal {
		routes.Handle("GET /key", s.handle(s.offered(s.workbook("key", key.Solve, key.Workbook))))
	}
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		if onlyLocal && !isLocal(r.Host) {
			http.Error(w, "This page is for this computer only. Open it at localhost.", http.StatusForbidden)
			return
		}
		routes.ServeHTTP(w, r)
	}))
}

func isLocal(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return host == "localhost" || net.ParseIP(strings.Trim(host, "[]")).IsLoopback()
}

// assetTypes does not ask the system, which on Windows may call a script plain text.
var assetTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}

func asset(r *request) (reply, error) {
	name := r.PathValue("name")
	if name == "page.css" {
		return reply{contentType: assetTypes[".css"], content: []byte(page.Style)}, nil
	}
	content, err := fs.ReadFile(files, "static/"+name)
	if err != nil {
		return reply{}, refuse(http.StatusNotFound, "There is no such file.")
	}
	return reply{contentType: assetTypes[path.Ext(name)], content: content}, nil
}

// Serve runs until ctx ends, and then lets the requests in hand finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s.Handler(isLocal(listener.Addr().String())),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       s.limits.Time,
		WriteTimeout:      2 * s.limits.Time,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    32 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.limits.Time)
	defer cancel()
	return server.Shutdown(grace)
}
