package browsertest

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// subPath shows up any link that starts from the host's root.
const subPath = "/team/bugs/"

// A Server is a plain static host on loopback, which stops with the test.
type Server struct {
	URL string // of the folder; ends in a slash

	mu        sync.Mutex
	dir       string
	requests  []string
	intercept func(w http.ResponseWriter, r *http.Request, name string) bool
}

// Serve publishes dir under a sub-path.
func Serve(t testing.TB, dir string) *Server {
	s := &Server{dir: dir}
	host := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(host.Close)
	s.URL = host.URL + subPath
	return s
}

// Deploy publishes another folder in its place.
func (s *Server) Deploy(dir string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dir = dir
}

// Intercept shows f each request for a file first. If f returns true, it has given the answer. It may be nil.
func (s *Server) Intercept(f func(w http.ResponseWriter, r *http.Request, name string) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.intercept = f
}

// Requests gives the files asked for since the last call, from the folder, each with its query string.
func (s *Server) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	requests := s.requests
	s.requests = nil
	return requests
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/favicon.ico" { // browsers ask for it unbidden
		w.WriteHeader(http.StatusNoContent)
		return
	}
	s.mu.Lock()
	s.requests = append(s.requests, strings.TrimPrefix(r.RequestURI, subPath))
	dir, intercept := s.dir, s.intercept
	s.mu.Unlock()

	name, inside := strings.CutPrefix(r.URL.Path, subPath)
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	if intercept != nil && intercept(w, r, name) {
		return
	}
	content, err := os.ReadFile(filepath.Join(dir, name))
	if !inside || !filepath.IsLocal(name) || err != nil {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
