// Package review is the marker's page over a folder of results: the work on one side, and the mark on the other.
package review

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"stepcheck/grader/class"
	"stepcheck/grader/page"
)

//go:embed *.html review.js review.css
var files embed.FS

// Server serves the page for one marker.
type Server struct {
	share Share
	// secret is the first part of every path, so that other users of this computer cannot open the page.
	secret string
	// galleries has a lock of its own, since pictures are fetched while the marker goes on.
	galleries galleries

	mutex sync.Mutex
	desk  *class.Desk
	// written is what came of the last time that the results were written from here.
	written *class.Outcome
}

// New returns the server for a desk, which it alone then uses.
func New(desk *class.Desk, share Share) *Server {
	return &Server{desk: desk, share: share, secret: strings.ToLower(rand.Text())}
}

// Path is where the page is, under the server's address.
func (s *Server) Path() string { return "/" + s.secret + "/" }

const (
	pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
		"connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
	// filePolicy holds for anything of a student's, even if it is opened in a tab of its own.
	filePolicy   = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
	policyHeader = "Content-Security-Policy"
)

// Handler returns the routes. They answer only this computer's own browser, and no other site in it.
func (s *Server) Handler() http.Handler {
	const longestForm = 1 << 20
	routes := http.NewServeMux()
	routes.Handle("GET /{$}", s.atDesk(s.home))
	routes.Handle("GET /mark", s.atDesk(s.markPage))
	routes.Handle("GET /key", s.atDesk(s.key))
	routes.Handle("GET /results/{name...}", s.atDesk(s.result))
	routes.Handle("POST /decide", s.atDesk(s.decide))
	routes.Handle("POST /read", s.atDesk(s.readCell))
	routes.Handle("POST /undo", s.atDesk(s.undo))
	routes.Handle("POST /write", s.atDesk(s.write))
	routes.Handle("GET /picture", handler(s.picture))
	routes.Handle("GET /pages", handler(s.pages))
	routes.Handle("GET /original", handler(s.original))
	routes.Handle("GET /review.js", asset("text/javascript", "", "review.js"))
	routes.Handle("GET /review.css", asset("text/css", page.Style, "review.css"))
	inside := http.StripPrefix("/"+s.secret, http.MaxBytesHandler(routes, longestForm))
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(policyHeader, pagePolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		isFromOtherSite := strings.HasSuffix(r.Header.Get("Sec-Fetch-Site"), "-site")
		if !IsLoopback(r.Host) || isFromOtherSite || !strings.HasPrefix(r.URL.Path, s.Path()) {
			http.Error(w, "Open the whole address that `stepcheck review` printed last.", http.StatusForbidden)
			return
		}
		inside.ServeHTTP(w, r)
	}))
}

// IsLoopback reports whether a host, with or without a port, can only be this computer.
func IsLoopback(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return host == "localhost" || net.ParseIP(strings.Trim(host, "[]")).IsLoopback()
}

// handler's error is shown to the marker as plain text.
type handler func(http.ResponseWriter, *http.Request) error

var errNotHere = errors.New("that is not in this class; go back to the first page")

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := h(w, r); errors.Is(err, errNotHere) {
		http.Error(w, err.Error(), http.StatusNotFound)
	} else if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
	}
}

// atDesk gives a handler the desk to itself, up to date with what other markers have done.
func (s *Server) atDesk(h handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if err := s.desk.Refresh(r.Context()); err != nil {
			return err
		}
		return h(w, r)
	}
}

func send(w http.ResponseWriter, contentType string, content []byte, err error) error {
	if err == nil {
		w.Header().Set("Content-Type", contentType)
		_, _ = w.Write(content) // the marker has moved on
	}
	return err
}

const (
	htmlType = "text/html; charset=utf-8"
	textType = "text/plain; charset=utf-8"
)

func asset(contentType, before, name string) handler {
	return func(w http.ResponseWriter, _ *http.Request) error {
		content, err := files.ReadFile(name)
		return send(w, contentType+"; charset=utf-8", append([]byte(before), content...), err)
	}
}

// Listen refuses any address that another computer could reach.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	if !IsLoopback(address) {
		return nil, fmt.Errorf("%s is not a loopback address, such as 127.0.0.1:8081", address)
	}
	return new(net.ListenConfig).Listen(ctx, "tcp", address)
}

// Serve runs until ctx ends. The desk is then the caller's again.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	const patience = 10 * time.Second
	server := &http.Server{Handler: s.Handler(), ReadHeaderTimeout: patience}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // what was confirmed is saved already
	err := server.Serve(listener)
	s.mutex.Lock() // for good: a request that is still in hand finishes first, and no other begins
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}
