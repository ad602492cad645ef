package e2e

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/bugbook/bugbook/internal/browsertest"
)

// A page is the search page, as a reader works it.
type page struct {
	*browsertest.Tab
	t    *testing.T
	host *browsertest.Server
}

const (
	answered  = `document.querySelector("#bb-answer")?.ariaBusy == "false"`
	resultIDs = `[...document.querySelectorAll(".result > .facts .id")].map((id) => id.textContent)`
)

func fragment(query string) string {
	return "#q=" + strings.ReplaceAll(url.QueryEscape(query), "+", "%20")
}

func openPage(t *testing.T, s site, query string) page {
	t.Helper()
	p := page{browsertest.NewTab(t), t, browsertest.Serve(t, s.public())}
	p.Open(p.host.URL + "search.html" + fragment(query))
	p.Wait(answered)
	return p
}

// follow goes to a query's address, as a link would, and waits for the answer.
func (p page) follow(query string) {
	p.t.Helper()
	browsertest.Eval[string](p.Tab, "location.hash = "+quote(fragment(query)))
	p.Wait(`document.querySelector("#bb-query").value == ` + quote(query) + " && " + answered)
}

func (p page) back() { browsertest.Eval[chromedp.Void](p.Tab, "history.back()") }

func (p page) results() []string { return browsertest.Eval[[]string](p.Tab, resultIDs) }

func (p page) waitForResults(want ...string) {
	p.t.Helper()
	p.Wait(answered + " && " + resultIDs + ".join() == " + quote(strings.Join(want, ",")))
}

// waitForText waits until the first element that a selector finds shows the text.
func (p page) waitForText(selector, text string) {
	p.t.Helper()
	p.Wait("document.querySelector(" + quote(selector) + ")?.innerText.includes(" + quote(text) + ")")
}

func (p page) waitForQuery(query string) {
	p.t.Helper()
	p.Wait(`document.querySelector("#bb-query")?.value == ` + quote(query) + " && decodeURIComponent(location.hash) == " + quote("#q="+query) + " && " + answered)
}

// drop drags a file onto the page.
func (p page) drop(name string, content []byte) {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), name)
	must(0, os.WriteFile(path, content, 0o666))
	const copyOperation = 1
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: copyOperation}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		p.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			_, err := chromedp.Call(ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 200, Y: 400, Data: data})
			return err
		}))
	}
}

// checkAccessible looks at the page as it stands, wide and light, then narrow and dark.
func (p page) checkAccessible() {
	p.t.Helper()
	for _, look := range []struct {
		width  int64
		scheme string
	}{{375, "dark"}, {1440, "light"}} {
		p.Emulate(look.width, look.scheme)
		for _, violation := range p.Axe() {
			p.t.Errorf("%v: %s", look, violation)
		}
		if browsertest.Eval[bool](p.Tab, "document.documentElement.scrollWidth > innerWidth") {
			p.t.Errorf("%v: the page scrolls sideways", look)
		}
	}
}
