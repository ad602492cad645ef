package github_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bugbook/bugbook/internal/importer"
	"github.com/bugbook/bugbook/internal/importer/github"
)

type object = map[string]any

// A server plays GitHub for acme/pool, in which every third issue is a pull request.
type server struct {
	*httptest.Server
	t         *testing.T
	lists     map[string][]object // by resource
	clock     time.Time
	requests  int
	noReviews bool
	waits     []time.Duration
	intercept func(w http.ResponseWriter, r *http.Request) bool
}

func newServer(t *testing.T, issues, commentsEach int) *server {
	s := &server{t: t, lists: map[string][]object{}, clock: time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)}
	s.Server = httptest.NewServer(s)
	t.Cleanup(s.Close)
	for n := 1; n <= issues; n++ {
		issue := s.add(n, "issues", object{"number": n, "title": fmt.Sprint("Crash ", n), "state": "open", "comments": 0})
		if n%3 == 0 {
			issue["pull_request"] = object{}
			s.add(n, "pulls/comments", object{"body": "On the code", "path": "a.c", "line": nil, "original_line": 4})
			s.add(n, "pulls/reviews", object{"body": "Looks right", "state": "APPROVED"})
		}
		for range commentsEach {
			s.comment(n)
		}
	}
	return s
}

func (s *server) add(n int, resource string, o object) object {
	s.clock = s.clock.Add(time.Hour)
	o["html_url"] = fmt.Sprintf("%s/acme/pool/issues/%d", s.URL, n)
	o["created_at"], o["user"] = s.clock, nil
	s.lists[resource] = append(s.lists[resource], o)
	s.lists["issues"][n-1]["updated_at"] = s.clock
	if resource != "issues" {
		o["html_url"] = fmt.Sprint(o["html_url"], "#", s.clock.Unix())
		own := strings.Replace(resource, "/", fmt.Sprintf("/%d/", n), 1)
		s.lists[own] = append(s.lists[own], o)
	}
	return o
}

func (s *server) comment(n int) {
	s.add(n, "issues/comments", object{"body": "Again at " + s.clock.Format(time.Kitchen)})
	s.lists["issues"][n-1]["comments"] = len(s.lists[fmt.Sprintf("issues/%d/comments", n)])
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if s.requests++; r.Header.Get("Authorization") != "Bearer key" {
		s.t.Errorf("%s came without the token", r.URL)
	}
	if s.intercept != nil && s.intercept(w, r) {
		return
	}
	resource, query := strings.TrimPrefix(r.URL.Path, "/repos/acme/pool/"), r.URL.Query()
	if n, err := strconv.Atoi(strings.TrimPrefix(resource, "issues/")); err == nil {
		_ = json.NewEncoder(w).Encode(s.lists["issues"][n-1])
		return
	}
	since, _ := time.Parse(time.RFC3339, query.Get("since"))
	list := slices.DeleteFunc(append([]object{}, s.lists[resource]...), func(o object) bool { return o["created_at"].(time.Time).Before(since) })
	start, _ := strconv.Atoi(query.Get("after"))
	if start+100 < len(list) {
		query.Set("after", strconv.Itoa(start+100))
		w.Header().Set("Link", fmt.Sprintf(`<%s%s?%s>; rel="next"`, s.URL, r.URL.Path, query.Encode()))
	}
	_ = json.NewEncoder(w).Encode(list[start:min(start+100, len(list))])
}

// run imports a path of the server into dir, and returns the entries by name.
func (s *server) run(dir, path string) (map[string]string, error) {
	s.t.Helper()
	s.requests = 0
	_ = os.Mkdir(filepath.Join(dir, "content"), 0o777)
	site, err := importer.Open(dir, importer.Options{})
	if err != nil {
		s.t.Fatal(err)
	}
	client, _ := github.NewClient("", func(name string) string { return map[string]string{"GITHUB_API_URL": s.URL, "GH_TOKEN": "key"}[name] })
	client.Sleep = func(_ context.Context, d time.Duration) error {
		s.waits = append(s.waits, d)
		return nil
	}
	if strings.HasPrefix(path, "/") {
		path = s.URL + path
	}
	err = (&github.Fetch{Client: client, Sink: site, NoReviews: s.noReviews}).Run(s.t.Context(), path)
	if err := site.Close(); err != nil {
		s.t.Fatal(err)
	}
	entries := map[string]string{}
	files, _ := filepath.Glob(filepath.Join(dir, "content", "*"))
	for _, file := range files {
		text, _ := os.ReadFile(file)
		entries[filepath.Base(file)] = string(text)
	}
	return entries, err
}

func (s *server) mustRun(dir, path string) map[string]string {
	s.t.Helper()
	entries, err := s.run(dir, path)
	if err != nil {
		s.t.Fatal(err)
	}
	return entries
}

// bodies leaves out the front matter, whose record of messages is in the order of their arrival.
func bodies(entries map[string]string) map[string]string {
	for name, text := range entries {
		_, entries[name], _ = strings.Cut(text, "\n---\n")
	}
	return entries
}

func TestRepository(t *testing.T) {
	s, dir := newServer(t, 120, 3), t.TempDir()
	entries := s.mustRun(dir, "/acme/pool")
	if want := 2 + 4 + 1 + 40; len(entries) != 120 || s.requests != want { // issues, comments, review comments, reviews
		t.Errorf("%d entries from %d requests, want 120 from %d", len(entries), s.requests, want)
	}
	if pull := entries["pool-120.md"]; strings.Count(pull, "\n### ghost") != 5 || !strings.Contains(pull, "### ghost on a.c:4, ") {
		t.Errorf("got\n%s", pull)
	}
	if one := s.mustRun(t.TempDir(), "/acme/pool/pull/120/files"); one["pool-120.md"] != entries["pool-120.md"] {
		t.Errorf("by itself, the pull request gives\n%s", one)
	}
	if again := s.mustRun(dir, "/acme/pool"); !maps.Equal(again, entries) || s.requests != 2 {
		t.Errorf("importing again took %d requests, or changed something", s.requests)
	}
	s.comment(1)
	if text := s.mustRun(dir, "/acme/pool")["pool-1.md"]; strings.Count(text, "\n### ") != 4 || s.requests != 3 {
		t.Errorf("after a new comment, %d requests gave\n%s", s.requests, text)
	}
}

func TestReviewsCatchUp(t *testing.T) {
	s, dir := newServer(t, 3, 1), t.TempDir()
	s.noReviews = true
	s.mustRun(dir, "/acme/pool")
	if pull := s.mustRun(dir, "/acme/pool")["pool-3.md"]; strings.Contains(pull, "Looks right") || s.requests != 1 {
		t.Errorf("without reviews again, %d requests gave\n%s", s.requests, pull)
	}
	s.noReviews = false
	if pull := s.mustRun(dir, "/acme/pool")["pool-3.md"]; !strings.Contains(pull, "Looks right") {
		t.Errorf("with reviews, got\n%s", pull)
	}
}

func TestSearchIsNotTheWholeRepository(t *testing.T) {
	entries, err := newServer(t, 1, 0).run(t.TempDir(), "/acme/pool/issues?q=label%3Abug")
	if len(entries) > 0 || !strings.Contains(fmt.Sprint(err), "--label") {
		t.Errorf("got %v, %v", entries, err)
	}
}

func TestInterruptedImportGoesOn(t *testing.T) {
	s := newServer(t, 21, 24)
	want, whole := bodies(s.mustRun(t.TempDir(), "/acme/pool")), s.requests
	for stop := 1; stop <= whole; stop += 2 {
		dir := t.TempDir()
		s.intercept = func(w http.ResponseWriter, _ *http.Request) bool {
			if s.requests >= stop {
				w.WriteHeader(http.StatusBadGateway)
			}
			return s.requests >= stop
		}
		if _, err := s.run(dir, "/acme/pool"); err == nil {
			t.Fatalf("no error from request %d", stop)
		}
		s.intercept = nil
		if got := bodies(s.mustRun(dir, "/acme/pool")); !maps.Equal(got, want) {
			t.Errorf("stopped at request %d, the entries differ", stop)
		}
		if stop > 5 && s.requests >= whole {
			t.Errorf("stopped at request %d of %d, going on took %d", stop, whole, s.requests)
		}
	}
}

func TestFeedPastTheLastPageAllowed(t *testing.T) {
	s := newServer(t, 20, 30)
	want := s.mustRun(t.TempDir(), "/acme/pool")
	s.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		tooDeep := r.URL.Query().Get("after") == "200"
		if tooDeep {
			w.WriteHeader(http.StatusUnprocessableEntity)
		}
		return tooDeep
	}
	if !maps.Equal(s.mustRun(t.TempDir(), "/acme/pool"), want) {
		t.Error("the entries differ")
	}
}

func TestRefusals(t *testing.T) {
	spent := map[string]string{"Date": "Thu, 01 Jan 1970 00:00:10 GMT", "X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "100"}
	for _, c := range []struct {
		status, times int
		header        map[string]string
		message, want string // the waits, then the error
	}{
		{429, 1, map[string]string{"Retry-After": "7"}, "", "[7s] <nil>"},
		{403, 1, spent, "", "[1m30s] <nil>"},
		{403, 2, nil, "You have exceeded a secondary rate limit", "[1m0s 2m0s] <nil>"},
		{502, 2, nil, "", "[1s 2s] <nil>"},
		{429, 99, nil, "", "[1m0s 2m0s 4m0s 8m0s 16m0s] http"},
		{429, 1, map[string]string{"Retry-After": "86400"}, "", "asks for a wait of 24h"},
		{403, 1, nil, "No access", "403 No access"},
		{401, 1, nil, "Bad credentials", "check the token"},
	} {
		s := newServer(t, 1, 0)
		s.intercept = func(w http.ResponseWriter, _ *http.Request) bool {
			if s.requests > c.times {
				return false
			}
			for name, value := range c.header {
				w.Header().Set(name, value)
			}
			w.WriteHeader(c.status)
			_ = json.NewEncoder(w).Encode(object{"message": c.message})
			return true
		}
		_, err := s.run(t.TempDir(), "/acme/pool/issues/1")
		if got := fmt.Sprint(s.waits, " ", err); !strings.Contains(got, c.want) {
			t.Errorf("%d %v: got %s, want %s", c.status, c.header, got, c.want)
		}
	}
}

func TestTokenStaysWithItsHost(t *testing.T) {
	s, visits := newServer(t, 1, 0), 0
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if visits++; r.Header.Get("Authorization") != "" {
			t.Errorf("%s got the token", r.URL)
		}
		fmt.Fprint(w, "[]")
	}))
	defer other.Close()
	s.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		switch r.URL.Path {
		case "/repos/acme/renamed/issues":
			http.Redirect(w, r, "/repos/acme/pool/issues", http.StatusMovedPermanently)
		case "/repos/acme/away/issues":
			http.Redirect(w, r, other.URL, http.StatusMovedPermanently)
		default:
			w.Header().Set("Link", "<"+other.URL+`>; rel="next"`)
			return false
		}
		return true
	}
	if entries := s.mustRun(t.TempDir(), "/acme/renamed"); entries["pool-1.md"] == "" {
		t.Errorf("after a redirect, got %v", entries)
	}
	s.mustRun(t.TempDir(), "/acme/away")
	if _, err := s.run(t.TempDir(), other.URL+"/acme/pool"); err == nil || visits != 2 {
		t.Errorf("the other host had %d visits, and its own address gave the error %v", visits, err)
	}
}
