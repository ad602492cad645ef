package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/bugbook/bugbook/internal/browsertest"
)

func TestTypingKeysAndHistory(t *testing.T) {
	p := openPage(t, cacheSite(), "")
	p.Press(kb.Escape + "/mainfr")
	p.waitForResults("CACHE-2")
	p.Press("ame")
	p.waitForQuery("mainframe")
	p.waitForText(".result", "Duplicate of\nEviction frees a page")

	p.Press(kb.Escape + "/eviction")
	p.waitForQuery("eviction")
	second := p.results()[1]
	p.Press(kb.ArrowDown + kb.ArrowUp)
	p.Wait(`document.activeElement.id == "bb-query"`)
	p.Press(kb.ArrowDown + kb.ArrowDown + kb.Enter)
	p.Wait(`location.pathname.endsWith("/bugs/` + second + `.html")`)

	p.back()
	p.waitForQuery("eviction")
	p.back() // a query is one step, however many keys it took
	p.waitForQuery("mainframe")
	p.waitForResults("CACHE-2")

	browsertest.Eval[chromedp.Void](p.Tab, `document.querySelector(".skip").click()`)
	p.waitForQuery("mainframe")
	for _, request := range p.host.Requests() {
		if strings.Contains(request, "mainfr") {
			t.Errorf("the server saw the query in %s", request)
		}
	}
	p.CheckQuiet()
}

func TestEngineLoadsBeforeTheFirstQuery(t *testing.T) {
	tab := browsertest.NewTab(t)
	for _, name := range []string{"search.html", "bugs/CACHE-1.html"} {
		host := browsertest.Serve(t, cacheSite().public()) // a new origin has nothing cached
		asked := make(chan struct{}, 1)
		host.Intercept(func(_ http.ResponseWriter, _ *http.Request, name string) bool {
			if strings.Contains(name, "wasm") && len(asked) == 0 {
				asked <- struct{}{}
			}
			return false
		})
		tab.Open(host.URL + name)
		tab.Click("#bb-query")
		select {
		case <-asked:
		case <-time.After(time.Minute):
			t.Errorf("%s never asked for the engine", name)
		}
	}
}

func TestWordResults(t *testing.T) {
	p := openPage(t, cacheSite(), "evictor")
	p.waitForText(".result > .facts", "fixed in 2.1.4")
	p.waitForText(".result mark", "evictor")
	p.follow("spinlock")
	p.waitForText(".excerpt", "Reviewer: A spinlock")
	p.follow("spinlokc ")
	p.waitForText("#bb-status", "1 result for spinlock")
	p.follow("eviction journal")
	p.waitForText(".result:nth-child(2) .partial", "only some of the words")
	p.checkAccessible()

	p.Open(p.host.URL + "search.html#q=-XX:+KeepPages") // as someone would type the address
	p.waitForResults("CACHE-1")
}

func TestResultsAndPagesDrawCodeAlike(t *testing.T) {
	cases := []struct{ text, html string }{
		{"`Vec<T>` leaks `fn`s", "<code>Vec&lt;T&gt;</code> leaks <code>fn</code>s"},
		{"``a`` or ```b```", "<code>a</code> or <code>b</code>"},
		{"a tab before ``` or `x`", "a tab before ``` or <code>x</code>"},
		{"no `main' or `_start' in `ld`", "no `main' or `_start' in <code>ld</code>"},
		{"Pool`1.Evict(List`1)", "Pool`1.Evict(List`1)"},
		{"a lone `", "a lone `"},
	}
	files := map[string]string{}
	for i, c := range cases {
		files[fmt.Sprintf("content/T-%d.md", i)] = fmt.Sprintf("---\ntitle: %q\nsummary: %q\n---\n", c.text, "Call `a quokka b` "+c.text)
	}
	p := openPage(t, build(files), "quokka")
	p.Wait(fmt.Sprintf("%s.length == %d", resultIDs, len(cases)))
	want := func(selector, html string) {
		t.Helper()
		if got := browsertest.Eval[string](p.Tab, "document.querySelector("+quote(selector)+").innerHTML"); got != html {
			t.Errorf("%s is %s, want %s", selector, got, html)
		}
	}
	for i, c := range cases {
		link := fmt.Sprintf(`a[href$="T-%d.html"]`, i)
		want(link, c.html)
		want(".result:has("+link+") > .facts + p", "Call <code>a <mark>quokka</mark> b</code> "+c.html)
	}
	for i, c := range cases {
		p.Open(fmt.Sprintf("%sbugs/T-%d.html", p.host.URL, i))
		want("h1", c.html)
	}
}

func TestFacetsAndMoreResults(t *testing.T) {
	p := openPage(t, cacheSite(), "widget")
	p.waitForText(".filters", "fixed\n100")
	p.Click(`.filters a[href*="fixed"]`)
	p.waitForQuery("status:fixed widget")
	p.waitForText("#bb-status", "100 results")
	p.Press(kb.ArrowDown)
	p.Wait(`document.activeElement.matches(".result:first-child .title a")`)
	p.Click(".filters [aria-current]")
	p.waitForQuery("widget")

	first := p.results()
	p.Click(".next button")
	p.Wait(resultIDs + `.length == 30 && document.activeElement.closest(".result") == document.querySelectorAll(".result")[10]`)
	if got := p.results(); !slices.Equal(got[:10], first) {
		t.Errorf("the list changed from %v to %v", first, got)
	}
	p.Click(".result:last-child .title a")
	p.Wait(`location.pathname.includes("/bugs/SHOP")`)
	p.back()
	p.Wait(resultIDs + ".length == 30 && scrollY > 1000")

	p.follow("pinned")
	p.Click(`.filters a[href*="tag"]`)
	p.waitForQuery(`tag:"use after free" pinned`)
	p.waitForResults("CACHE-1")
}

func TestFrameCompletion(t *testing.T) {
	p := openPage(t, cacheSite(), "")
	p.checkAccessible()
	p.Press("Pool.ev")
	p.waitForText("#bb-completions:not([hidden])", "Pool.evict")
	p.Press(kb.ArrowDown)
	p.Wait(answered)
	p.checkAccessible()
	p.Press(kb.Enter)
	p.waitForQuery("frame:org.cache.Pool.evict")
	p.waitForResults("CACHE-1")
	p.waitForText(".stacks .shared", "Pool.evict")
	p.Wait(`document.querySelector("#bb-completions").hidden`)
	p.checkAccessible()
}

func TestTraceShowsVerdictAndAlignedStacks(t *testing.T) {
	p := openPage(t, cacheSite(), pinnedTrace)
	p.waitForText(".verdict h2", "Known bug: this is CACHE-1")
	p.waitForText(".result .notes", "Run with -XX:+KeepPages.")
	rows := browsertest.Eval[[]string](p.Tab, `[...document.querySelectorAll(".stacks[open] tbody tr")].map((row) =>
		[...row.cells].map((cell) => (cell.querySelector(".method") ?? cell).textContent).join("|"))`)
	want := []string{
		"Pool.evict|=|Pool.evict",
		"Pool.shrink|=|Pool.shrink",
		"Sweeper.lambda$run$0||",
		"Sweeper.sweep|=|Sweeper.sweep",
		"Sweeper.run|=|Sweeper.run",
		"||Thread.run",
	}
	if !slices.Equal(rows, want) {
		t.Errorf("got rows %q", rows)
	}
	p.checkAccessible()
	p.Click(".stacks a")
	p.waitForQuery("frame:org.cache.Pool.evict")

	p.follow(strings.Replace(pinnedTrace, "IllegalStateException: page 977 is pinned", "ArithmeticException: / by zero", 1))
	p.waitForText(".verdict h2", "Similar to CACHE-1")
	p.CheckQuiet()
}

func TestNewTraceStartsAnEntry(t *testing.T) {
	trace := strings.Replace(newTrace, "moon overhead", "moon: \"overhead\" ``` #1", 1)
	p := openPage(t, cacheSite(), "[INFO] a private line\n"+trace)
	p.waitForText(".verdict h2", "Nothing like it here")
	p.Click(".draft summary")
	p.Wait(`document.querySelector(".draft textarea")`)
	p.checkAccessible()

	draft := browsertest.Eval[string](p.Tab, `document.querySelector(".draft textarea").value`)
	if verdict := build(map[string]string{"content/new.md": draft}).search(trace)["verdict"]; verdict != "known" || strings.Contains(draft, "private") {
		t.Errorf("with this entry the trace is %q:\n%s", verdict, draft)
	}
	editor := must(url.Parse(browsertest.Eval[string](p.Tab, `document.querySelector(".draft a").href`)))
	if editor.Host+editor.Path != "github.com/example/cache/new/main/content" || editor.Query().Get("value") != draft {
		t.Errorf("the editor's address is %s", editor)
	}

	p.follow("qqqzzz")
	p.waitForText("#bb-status", "No entry matches")
	p.waitForText(".draft", "Start an entry")
}

func TestPageFromDiskExplains(t *testing.T) {
	p := page{Tab: browsertest.NewTab(t), t: t}
	p.Open("file://" + filepath.ToSlash(cacheSite().public()) + "/search.html#q=widget")
	p.waitForText("#bb-status", "Search needs a web server")
	p.CheckQuiet()
}
