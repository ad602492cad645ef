// Package browsertest drives Chromium for tests.
//
//	site := browsertest.Serve(t, dir)
//	tab := browsertest.NewTab(t)
//	tab.Open(site.URL + "index.html")
//	title := browsertest.Eval[string](tab, "document.title")
//	tab.CheckQuiet()
package browsertest

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience bounds one step. It is long because it only ends a test that has already failed.
const patience = 90 * time.Second

// A Tab is the one tab of a new browser, which closes with the test. Its methods end the test if they fail.
type Tab struct {
	t   testing.TB
	ctx context.Context

	mu       sync.Mutex
	problems []string
	requests []string
}

// NewTab starts Chromium. Without one on PATH it skips the test, unless CI is set.
func NewTab(t testing.TB) *Tab {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findChromium(t)),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium does not start as root with its sandbox
		chromedp.StartTimeout(patience),
		chromedp.WindowSize(1440, 900),
	})
	tab := &Tab{t: t}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(allocator, chromedp.WithListener(tab.note))
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	tab.ctx = ctx
	return tab
}

func findChromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"google-chrome", "chromium", "chromium-browser"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	lacking(t, "Chromium is not on PATH")
	return ""
}

// lacking skips a test for want of a tool, except in CI, where a skip would hide that it never runs.
func lacking(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(what)
	}
	t.Skip(what)
}

func (tab *Tab) note(event any) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		tab.requests = append(tab.requests, e.Request.URL)
	case *runtime.EventExceptionThrown:
		tab.problems = append(tab.problems, e.ExceptionDetails.Text+" "+describe(e.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" && len(e.Args) > 0 {
			tab.problems = append(tab.problems, describe(e.Args[0]))
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == log.EntryLevelError {
			tab.problems = append(tab.problems, e.Entry.Text+" "+e.Entry.URL)
		}
	}
}

func describe(value *runtime.RemoteObject) string {
	if value == nil {
		return ""
	}
	return value.Description + string(value.Value)
}

// Problems gives the console's errors since the last call: uncaught exceptions, failed requests
// and violations of the Content-Security-Policy.
func (tab *Tab) Problems() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	problems := tab.problems
	tab.problems = nil
	return problems
}

// CheckQuiet fails the test if there are Problems.
func (tab *Tab) CheckQuiet() {
	tab.t.Helper()
	for _, problem := range tab.Problems() {
		tab.t.Errorf("console: %s", problem)
	}
}

// Requests gives every address that the tab's pages have asked for, on any host. A worker's are in Server.Requests.
func (tab *Tab) Requests() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	return slices.Clone(tab.requests)
}

// Run gives the result of a chromedp action.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatalf("%v; console: %q", err, tab.Problems())
	}
	return result
}

// Do runs chromedp actions.
func (tab *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	Run(tab, chromedp.Steps(steps...))
}

// Open loads a page afresh, even if only its fragment differs from the open one's.
func (tab *Tab) Open(address string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
}

// Eval gives the value of a JavaScript expression, or what it resolves to if it is a promise.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return Run(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Quote writes a value as JavaScript.
func Quote(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// Wait returns once a JavaScript expression is truthy, on this page or one that it leads to.
func (tab *Tab) Wait(expression string) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	for ctx.Err() == nil {
		if done, _ := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")")); done {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	tab.t.Fatalf("never true: %s\nconsole: %q\npage: %.2000s", expression, tab.Problems(), Eval[string](tab, "document.body.innerText"))
}

// Emulate sets the window's width and its colour scheme, "light" or "dark".
func (tab *Tab) Emulate(width int64, scheme string) {
	tab.t.Helper()
	tab.Do(chromedp.EmulateViewport(width, 900), chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
		return err
	}))
}
