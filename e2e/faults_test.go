package e2e

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/bugbook/bugbook/internal/browsertest"
)

var faults = map[string]func(http.ResponseWriter){
	"an error status": func(w http.ResponseWriter) { w.WriteHeader(http.StatusServiceUnavailable) },
	"a cached login page": func(w http.ResponseWriter) {
		w.Header().Set("Cache-Control", "max-age=3600")
		_, _ = io.WriteString(w, "<!doctype html>Sign in")
	},
	"half a file": func(w http.ResponseWriter) { _, _ = w.Write(zip([]byte("some bytes"))[:14]) },
}

func zip(data []byte) []byte {
	var out bytes.Buffer
	zipper := gzip.NewWriter(&out)
	must(zipper.Write(data))
	must(0, zipper.Close())
	return out.Bytes()
}

// breakFiles answers with a fault for the files with a prefix: always, or only for the first request.
func breakFiles(host *browsertest.Server, prefix string, fault func(http.ResponseWriter), always bool) {
	var first sync.Once
	host.Intercept(func(w http.ResponseWriter, _ *http.Request, name string) bool {
		if !strings.HasPrefix(name, prefix) {
			return false
		}
		broken := always
		if first.Do(func() { broken = true }); broken {
			fault(w)
		}
		return broken
	})
}

func TestFailedFetchIsRetriedOrReported(t *testing.T) {
	tab := browsertest.NewTab(t)
	for name, prefixes := range map[string][]string{
		"an error status":     {"search/index.bin", "search/t/"},
		"a cached login page": {"search/engine-", "search/r/"},
		"half a file":         {"search/engine-", "search/t/"},
	} {
		for _, prefix := range prefixes {
			for _, always := range []bool{false, true} {
				host := browsertest.Serve(t, cacheSite().public()) // a new origin has nothing cached
				breakFiles(host, prefix, faults[name], always)
				importModule(tab, host)
				if always {
					if got := refusal(tab, `bugbook.search("mainframe")`); !strings.HasPrefix(got, prefix) || !strings.Contains(got, "could not be fetched") {
						t.Errorf("%s for %s: %s", name, prefix, got)
					}
					host.Intercept(nil)
				}
				if got := ids(ask(tab, "mainframe")); !slices.Equal(got, []string{"CACHE-2"}) {
					t.Errorf("after %s for %s: %v", name, prefix, got)
				}
			}
		}
	}
}

func TestSecondTryDoesNotWaitForTheFirst(t *testing.T) {
	host, tab := openModule(t, cacheSite())
	var failedOne atomic.Bool
	retried := make(chan struct{})
	release := sync.OnceFunc(func() { close(retried) })
	defer release()
	host.Intercept(func(w http.ResponseWriter, r *http.Request, name string) bool {
		if !strings.HasPrefix(name, "search/t/") {
			return false
		}
		if r.Header.Get("Cache-Control") == "no-cache" { // the second try
			release()
			return false
		}
		if failedOne.Swap(true) { // the other files fail only once that is under way
			<-retried
		}
		faults["an error status"](w)
		return true
	})
	if got := ids(ask(tab, "mainframe")); !slices.Equal(got, []string{"CACHE-2"}) {
		t.Errorf("got %v", got)
	}
}

func TestStalledFetchIsRetried(t *testing.T) {
	host, tab := openModule(t, cacheSite())
	over := make(chan struct{})
	defer close(over)
	breakFiles(host, "search/r/", func(http.ResponseWriter) { <-over }, false)
	if got := ids(ask(tab, "mainframe")); !slices.Equal(got, []string{"CACHE-2"}) {
		t.Errorf("got %v", got)
	}
}

func TestPageReportsAFailureInPlaceOfResults(t *testing.T) {
	p := openPage(t, cacheSite(), "mainframe")
	p.waitForResults("CACHE-2")
	breakFiles(p.host, "search/", faults["an error status"], true)
	p.follow("widget")
	p.Wait(`document.querySelector("#bb-status .notice")?.textContent.includes("503")`)
	if got := p.results(); len(got) > 0 {
		t.Errorf("the last query's results stayed: %v", got)
	}
	p.checkAccessible()

	p.host.Intercept(nil)
	p.Click("#bb-answer button")
	p.waitForText("#bb-status", "400 results")
}

func TestPageSaysWhenItsScriptsDoNotLoad(t *testing.T) {
	host, tab := browsertest.Serve(t, cacheSite().public()), browsertest.NewTab(t)
	for script, want := range map[string]string{"search/worker.js": "engine could not be loaded", "static/search-dom.js": "reload it"} {
		breakFiles(host, script, faults["an error status"], true)
		tab.Open(host.URL + "search.html#q=widget")
		page{tab, t, host}.waitForText("#bb-status", want)
	}
}

func TestRedeployUnderAnOpenTab(t *testing.T) {
	files := cacheFiles()
	before := build(files)
	delete(files, "content/CACHE-2.md")
	files["content/CACHE-9.md"] = "# A zeppelin runs on a mainframe\n"
	after := build(files)
	renameEngine(after)

	host, tab := openModule(t, before)
	expect := func(query string, want ...string) {
		t.Helper()
		if got := ids(ask(tab, query)); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", query, got, want)
		}
	}
	browsertest.Eval[bool](tab, "bugbook.preload().then(() => true)")
	host.Deploy(after.public())
	expect("mainframe", "CACHE-9") // the shards that the old root names are gone
	if !slices.ContainsFunc(host.Requests(), func(name string) bool { return name == "search/"+newerEngine }) {
		t.Error("the new index was read by the old engine")
	}

	expect("endian")
	host.Deploy(before.public())
	expect("endian", "CACHE-2") // the shards in hand say that nothing has the word

	expect("mainframe", "CACHE-2")
	host.Deploy(after.public()) // no fetch fails and the list is not empty, so only the root's age gives it away
	tab.Wait(`bugbook.search("mainframe").then(({results}) => globalThis.first = results[0].id) && globalThis.first == "CACHE-9"`)
}

const newerEngine = "engine-newer.wasm.bin"

// renameEngine makes a site look as if another version of bugbook had built it.
func renameEngine(s site) {
	folder := filepath.Join(s.public(), "search")
	zipped := must(os.ReadFile(filepath.Join(folder, "index.bin")))
	engine, rest, _ := strings.Cut(string(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(zipped)))))), "\n")
	must(0, os.Rename(filepath.Join(folder, engine), filepath.Join(folder, newerEngine)))
	must(0, os.WriteFile(filepath.Join(folder, "index.bin"), zip([]byte(newerEngine+"\n"+rest)), 0o666))
}
