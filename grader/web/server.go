// Package web is the self-check page. It stores nothing.
package web

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"net"
	"net/http"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"stepcheck/grader"
	"stepcheck/grader/key"
	"stepcheck/grader/page"
	"stepcheck/problems"
)

//go:embed *.html app.js app.css
var files embed.FS

// Limits bound what the server takes on.
type Limits struct {
	Upload int64 // bytes in one request
	// Held is the bytes of all the requests that are being read, or are waiting for a worker.
	Held    int64
	Workers int64
	Time    time.Duration // for one request, waiting included
}

// DefaultLimits suit a class of a few hundred.
func DefaultLimits() Limits {
	return Limits{Upload: 5 << 20, Held: 48 << 20, Workers: int64(min(runtime.GOMAXPROCS(0), 4)), Time: 30 * time.Second}
}

// offer is a problem or a set that can be picked.
type offer struct {
	*problems.Set
	grader *grader.Grader
}

// Server serves the page.
type Server struct {
	sets    []*problems.Set
	offers  map[string]offer
	reveal  bool
	limits  Limits
	held    *semaphore.Weighted
	workers *semaphore.Weighted
}

// New offers each set whole, and each of its problems alone.
func New(sets []*problems.Set, reveal bool, limits Limits) *Server {
	s := &Server{
		sets: sets, offers: map[string]offer{}, reveal: reveal, limits: limits,
		held: semaphore.NewWeighted(limits.Held), workers: semaphore.NewWeighted(limits.Workers),
	}
	add := func(id string, set *problems.Set) {
		s.offers[id] = offer{set, grader.New(set, grader.Options{Reveal: reveal})}
	}
	for _, set := range sets {
		add(string(set.ID), set)
		for _, p := range set.Problems {
			add(string(set.ID)+"/"+string(p.ID), problems.Alone(p))
		}
	}
	return s
}

// refusal is an error whose words are for the student.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

// reply is a response that is ready to send.
type reply struct {
	contentType string
	download    string // the file's name, if it is one
	content     []byte
}

// Handler returns the routes. With onlyLocal, requests under any other host name are refused,
// so that another site cannot point its own name at this machine and read the page.
func (s *Server) Handler(onlyLocal bool) http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /{$}", s.handle(s.home))
	routes.Handle("GET /app.js", asset("text/javascript", "", "app.js"))
	routes.Handle("GET /app.css", asset("text/css", page.Style, "app.css"))
	routes.Handle("GET /problem", s.handle(s.offered(s.statement)))
	routes.Handle("GET /template", s.handle(s.offered(s.workbook("template", key.Blanks, key.Template))))
	routes.Handle("POST /check", s.handle(s.offered(s.checked(feedback))))
	routes.Handle("POST /marked", s.handle(s.offered(s.checked(markedCopy))))
	if s.reveal {
		routes.Handle("GET /key", s.handle(s.offered(s.workbook("key", key.Solve, key.Workbook))))
	}
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'")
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

func asset(contentType, before, name string) http.Handler {
	content, _ := files.ReadFile(name) // it is embedded
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType+"; charset=utf-8")
		_, _ = w.Write(append([]byte(before), content...)) // the student has gone
	})
}

func (s *Server) handle(respond func(*http.Request) (reply, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), s.limits.Time)
		defer cancel()
		r.Body = http.MaxBytesReader(w, r.Body, s.limits.Upload)
		answer, err := respond(r.WithContext(ctx))
		if err != nil {
			status := http.StatusUnprocessableEntity
			if refused, ok := errors.AsType[*refusal](err); ok {
				status = refused.status
			}
			http.Error(w, err.Error(), status)
			return
		}
		w.Header().Set("Content-Type", answer.contentType)
		if answer.download != "" {
			w.Header().Set("Content-Disposition", attachment(answer.download))
		}
		_, _ = w.Write(answer.content) // the student has gone
	})
}

func (s *Server) offered(respond func(*http.Request, offer) (reply, error)) func(*http.Request) (reply, error) {
	return func(r *http.Request) (reply, error) {
		o, known := s.offers[r.URL.Query().Get("problem")]
		if !known {
			return reply{}, &refusal{http.StatusNotFound, "That problem is not offered here. Pick one from the list."}
		}
		return respond(r, o)
	}
}

var errBusy = &refusal{http.StatusServiceUnavailable, "Too many people are checking at once. Try again in a minute."}

// work does a job when a worker is free. A job that outlasts its request keeps its worker until it ends.
func (s *Server) work(ctx context.Context, job func() (reply, error)) (reply, error) {
	if s.workers.Acquire(ctx, 1) != nil {
		return reply{}, errBusy
	}
	var answer reply
	done := make(chan error, 1)
	go func() {
		defer s.workers.Release(1)
		defer func() {
			if cause := recover(); cause != nil {
				done <- &refusal{http.StatusInternalServerError, fmt.Sprintf("stepcheck failed on this work (%v). Show it to your instructor.", cause)}
			}
		}()
		var err error
		answer, err = job()
		done <- err
	}()
	select {
	case err := <-done:
		return answer, err
	case <-ctx.Done():
		return reply{}, &refusal{http.StatusServiceUnavailable, "This took too long to check. Try again, or hand in fewer rows."}
	}
}

// Serve runs until ctx ends, and then lets the requests in hand finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s.Handler(isLocal(listener.Addr().String())),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: s.limits.Time, WriteTimeout: 2 * s.limits.Time, IdleTimeout: time.Minute,
		MaxHeaderBytes: 32 << 10,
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
