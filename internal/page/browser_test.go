package page_test

import (
	"context"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/bugbook/bugbook/internal/browsertest"
)

const pasted = "java.io.IOException: 100% of \"a&b\" #1+2 é\n\tat org.demo.Pool.evict(Pool.java:88)\n\tat org.demo.Main.main(Main.java:3)"

// A visit is a published book and a browser.
type visit struct {
	*browsertest.Tab
	server *browsertest.Server
	dir    string
	public map[string]string
}

func newVisit(t *testing.T, files ...map[string]string) *visit {
	v := &visit{Tab: browsertest.NewTab(t), dir: t.TempDir()}
	v.server = browsertest.Serve(t, v.dir)
	cfg := fullConfig()
	cfg.BaseURL = v.server.URL
	// The search page has tests of its own, with an index. Here it only shows what arrives.
	b := newBook(t, cfg, overrides(map[string]string{"search.html": `{{define "main"}}<h1>Search</h1>{{end}}`}))
	for _, entries := range files {
		b.add(t, entries)
	}
	v.public = b.public(t)
	writeFiles(t, v.dir, v.public)
	return v
}

func (v *visit) open(name string) {
	v.Do(chromedp.Navigate(v.server.URL + (&url.URL{Path: name}).EscapedPath()))
}

// call sends one DevTools command.
func call[P, R any](v *visit, command cdp.Command[P, R], params P) {
	v.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, command, params)
		return err
	}))
}

func (v *visit) paste(text string) { call(v, input.InsertText, input.InsertTextParams{Text: text}) }

// pressSlash is one event, as from a keyboard. chromedp.KeyEvent would type the character even if the page took the key.
func (v *visit) pressSlash() {
	call(v, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "/", Text: "/"})
}

func TestEveryKindOfPageIsAccessibleAndSelfContained(t *testing.T) {
	v := newVisit(t, sample(t), fillers(25))
	kinds := []string{
		"index.html", "404.html", "list/index.html", "browse/index.html", "browse/component/index.html", "browse/component/cache.html",
		"browse/frame/index.html", "bugs/CACHE-412.html", "bugs/CACHE-430.html", "bugs/CACHE-412/run 7.log.html",
	}
	for scheme, width := range map[string]int64{"light": 1440, "dark": 375} {
		v.Emulate(width, scheme)
		for _, name := range kinds {
			v.open(name)
			for _, violation := range v.Axe() {
				t.Errorf("%s, %s: %s", name, scheme, violation)
			}
			if browsertest.Eval[bool](v.Tab, "document.documentElement.scrollWidth > innerWidth") {
				t.Errorf("%s is wider than %d pixels", name, width)
			}
		}
	}
	v.CheckQuiet()
	for _, address := range v.Requests() {
		if strings.HasPrefix(address, "http") && !strings.HasPrefix(address, v.server.URL) {
			t.Errorf("a page asked for %s", address)
		}
	}
}

func TestTabReachesEveryControl(t *testing.T) {
	v := newVisit(t, sample(t), fillers(5))
	for _, name := range []string{"index.html", "bugs/CACHE-412.html"} {
		v.open(name)
		count := browsertest.Eval[int](v.Tab, `
			globalThis.unreached = new Set([...document.querySelectorAll("a[href], button, textarea, summary")]
				.filter((e) => e.checkVisibility() && e.tabIndex >= 0));
			addEventListener("focusin", (event) => unreached.delete(event.target));
			unreached.size`)
		v.Do(chromedp.KeyEvent(strings.Repeat(kb.Tab, count+5)))
		if left := browsertest.Eval[[]string](v.Tab, `[...unreached].map((e) => e.outerHTML)`); count < 20 || len(left) > 0 {
			t.Errorf("of %d controls on %s, the keyboard missed %q", count, name, left)
		}
	}
}

func TestQueryReachesTheSearchPageAndNoServer(t *testing.T) {
	v := newVisit(t, sample(t))
	search := func(from, query string) {
		v.open(from)
		v.pressSlash()
		v.paste(query)
		v.Do(chromedp.KeyEvent(kb.Enter))
		v.Wait(`location.pathname.endsWith("/search.html") && document.readyState == "complete"`)
	}
	for _, from := range []string{"index.html", "bugs/CACHE-412.html"} {
		search(from, pasted)
		if got := browsertest.Eval[string](v.Tab, `new URLSearchParams(location.hash.slice(1)).get("q")`); got != pasted {
			t.Errorf("from %s the query became %q", from, got)
		}
	}

	// A whole log goes as it is pasted, and is too long for an address.
	v.open("index.html")
	browsertest.Eval[chromedp.Void](v.Tab, `{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", "line\n".repeat(200000));
		document.getElementById("bb-query").dispatchEvent(new ClipboardEvent("paste", {clipboardData}));
	}`)
	v.Wait(`location.href.endsWith("/search.html") && sessionStorage.getItem("bugbook-query").length == 1000000`)

	call(v, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	v.open("index.html")
	browsertest.Eval[chromedp.Void](v.Tab, `document.getElementById("bb-query").focus()`)
	v.paste(pasted)
	v.Do(chromedp.KeyEvent(kb.Tab + kb.Enter))
	v.Wait(`location.pathname.endsWith("/search.html")`)
	for _, request := range v.server.Requests() {
		if _, query, _ := strings.Cut(request, "?"); query != "" {
			t.Errorf("the server saw %s", request)
		}
	}
}

func TestAliasKeepsTheAnchor(t *testing.T) {
	v := newVisit(t, sample(t))
	for _, anchor := range []string{"", "#diagnosis"} {
		v.Open(v.server.URL + "bugs/pinned-page.html" + anchor)
		v.Wait(`location.href.endsWith("/bugs/CACHE-412.html` + anchor + `")`)
	}
}

func TestPagesReadFromDisk(t *testing.T) {
	v := newVisit(t, sample(t))
	for _, name := range []string{"index.html", "bugs/CACHE-412.html"} {
		v.Open((&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(v.dir, name))}).String())
		v.pressSlash()
		v.Wait(`getComputedStyle(document.body).display == "flex" && document.body.innerText.includes("Search needs a web server")`)
	}
	v.CheckQuiet()
}

func TestMarkupDoesNothingInABrowser(t *testing.T) {
	v := newVisit(t, markedUp())
	const id, attached = "bugs/it's {{0}} & more;", "/a&b='c' #1%.html"
	for _, name := range []string{
		"index.html", "list/index.html", "browse/index.html", "browse/component/index.html", "browse/frame/index.html",
		id + ".html", id + attached + ".html", id + attached + ".txt",
	} {
		v.open(name)
		if browsertest.Eval[bool](v.Tab, `"ran" in window || document.images.length > 0`) {
			t.Errorf("%s took text for markup", name)
		}
	}
	v.CheckQuiet() // the policy had nothing to stop

	v.open("index.html")
	if browsertest.Eval[bool](v.Tab, `document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = 1"})), "ran" in window`) {
		t.Error("the policy lets inline script run")
	}
}

func TestPaperHasOnlyTheEntry(t *testing.T) {
	v := newVisit(t, sample(t))
	v.open("bugs/CACHE-412.html")
	call(v, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	shown := browsertest.Eval[[]string](v.Tab, `[".site-header", ".site-footer", ".contents", ".edit", ".answer"]
		.filter((selector) => document.querySelector(selector).checkVisibility())`)
	if len(shown) != 1 || shown[0] != ".answer" {
		t.Errorf("paper shows %q", shown)
	}
}
