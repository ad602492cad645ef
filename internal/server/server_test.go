package server

import (
	"context"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bugbook/bugbook/internal/browsertest"
	"github.com/bugbook/bugbook/internal/site"
	"github.com/bugbook/bugbook/internal/sitetest"
)

func TestServerAnswersOnlyForTheSite(t *testing.T) {
	dir := sitetest.New(t, map[string]string{
		"public/index.html": "home", "public/404.html": "lost", "public/bugs/A.html": "entry", "public/.git/config": "secret", "notes": "secret",
	})
	sitetest.Must(t, os.Symlink("../notes", filepath.Join(dir, "public/link")))
	for _, c := range []struct {
		method, host, path string
		status             int
		body               string
	}{
		{"GET", "localhost:4141", "/", 200, "home"},
		{"GET", "127.0.0.1:4141", "/bugs/A.html", 200, "entry"},
		{"GET", "[::1]:4141", "/bugs/", 404, "lost"},
		{"GET", "localhost", "/../notes", 404, "lost"},
		{"GET", "localhost", "/%2e%2e/notes", 404, "lost"},
		{"GET", "localhost", "/.git/config", 404, "lost"},
		{"GET", "localhost", "/link", 404, "lost"},
		{"GET", "rebound.example:4141", "/", 403, "only as localhost"},
		{"GET", "localhost.rebound.example", "/", 403, "only as localhost"},
		{"POST", "localhost", "/", 405, "only shows files"},
	} {
		request, response := httptest.NewRequest(c.method, c.path, nil), httptest.NewRecorder()
		request.Host = c.host
		Static(filepath.Join(dir, "public")).ServeHTTP(response, request)
		if response.Code != c.status || !strings.Contains(response.Body.String(), c.body) {
			t.Errorf("%v: got %d %q", c, response.Code, response.Body)
		}
	}
}

func TestTypesDoNotDependOnTheSystem(t *testing.T) {
	dir := sitetest.New(t, map[string]string{"a.css": "", "a.js": ""})
	for name, want := range map[string]string{"/a.css": "text/css", "/a.js": "text/javascript"} {
		sitetest.Must(t, mime.AddExtensionType(filepath.Ext(name), "application/x-an-editors-own"))
		response := httptest.NewRecorder()
		Static(dir).ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://localhost"+name, nil))
		if got := response.Header().Get("Content-Type"); !strings.HasPrefix(got, want) {
			t.Errorf("%s is served as %s", name, got)
		}
	}
}

// follow serves a live site. Each build after the first waits for gate, if there is one.
func follow(t *testing.T, dir string, gate chan struct{}) string {
	first := true
	live := NewLive(dir, func() (*site.Report, error) {
		if !first && gate != nil {
			<-gate
		}
		first = false
		return site.Build(dir, site.Options{Preview: true})
	})
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- live.Follow(ctx) }()
	host := httptest.NewServer(live.Handler())
	t.Cleanup(func() {
		stop()
		sitetest.Must(t, <-ended)
		host.CloseClientConnections()
		host.Close()
	})
	return host.URL
}

func awaitText(t *testing.T, address, want string) {
	t.Helper()
	var body []byte
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		response, err := http.Get(address)
		sitetest.Must(t, err)
		body, _ = io.ReadAll(response.Body)
		if response.Body.Close(); strings.Contains(response.Status+string(body), want) {
			return
		}
	}
	t.Fatalf("%s never held %q:\n%s", address, want, body)
}

func TestSavedPageIsShownBeforeTheBuild(t *testing.T) {
	dir, gate := sitetest.New(t, map[string]string{"content/A.md": "# Before"}), make(chan struct{})
	address := follow(t, dir, gate)
	defer close(gate)
	sitetest.Write(t, dir, "content/A.md", "# After")
	awaitText(t, address+"/bugs/A.html", "After")
}

func TestSiteFollowsItsFiles(t *testing.T) {
	dir := sitetest.New(t, map[string]string{"content/A.md": "# First"})
	address := follow(t, dir, nil)
	at := func(name string) string { return filepath.Join(dir, name) }

	for _, title := range []string{"Second", "Third"} { // as editors save
		sitetest.Write(t, dir, "content/.A.md.tmp", "# "+title)
		sitetest.Must(t, os.Rename(at("content/.A.md.tmp"), at("content/A.md")))
		awaitText(t, address+"/", title)
	}
	for _, title := range []string{"Deep", "Deeper"} {
		sitetest.Write(t, dir, "content/new/folder/B.md", "# "+title)
		awaitText(t, address+"/", title)
	}
	sitetest.Must(t, os.RemoveAll(at("content"))) // as a checkout does
	for _, title := range []string{"Branch", "Branched"} {
		sitetest.Write(t, dir, "content/C.md", "# "+title)
		awaitText(t, address+"/", title)
	}
	awaitText(t, address+"/bugs/A.html", "404 Not Found")

	sitetest.Write(t, dir, "bugbook.yaml", "title: Renamed\nbase_url: https://example.org/team/\n")
	awaitText(t, address+"/team/bugs/C.html", "Renamed")
	sitetest.Write(t, dir, "templates/static/custom.css", "/* ours */")
	awaitText(t, address+"/static/custom.css", "/* ours */")
}

func TestDraftIsShownButNotWritten(t *testing.T) {
	dir := sitetest.New(t, map[string]string{"content/D/index.md": "---\ntitle: Unready\ndraft: true\n---\n", "content/D/run.txt": "its log"})
	address := follow(t, dir, nil)
	awaitText(t, address+"/bugs/D.html", "Unready")
	awaitText(t, address+"/bugs/D/run.txt", "its log")
	for name, text := range sitetest.Read(t, filepath.Join(dir, "public")) {
		if strings.HasPrefix(name, "bugs/D") || strings.Contains(text, "Unready") {
			t.Errorf("%s was written", name)
		}
	}
}

func TestBrowserReloadsAndShowsErrors(t *testing.T) {
	dir := sitetest.New(t, map[string]string{"content/A.md": "# Before"})
	address := follow(t, dir, nil)
	tab := browsertest.NewTab(t)
	tab.Open(address + "/bugs/A.html")

	sitetest.Write(t, dir, "content/A.md", "---\ntitle: Broken\nstatus: <b>fixd\n---\n")
	tab.Wait(`document.querySelector("#bb-build-error")?.textContent.includes("content/A.md:3") && document.title.includes("Before")`)
	if browsertest.Eval[int](tab, `document.querySelector("#bb-build-error").childElementCount`) != 0 {
		t.Error("the error's text became markup")
	}
	sitetest.Write(t, dir, "content/A.md", "# After")
	tab.Wait(`document.title.includes("After") && !document.querySelector("#bb-build-error")`)
	tab.CheckQuiet()
}
