package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"golang.org/x/text/encoding/unicode"

	"github.com/bugbook/bugbook/internal/browsertest"
	"github.com/bugbook/bugbook/internal/search"
)

func TestDroppedLogListsItsFailures(t *testing.T) {
	utf16 := func(order unicode.Endianness) []byte {
		return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte(strings.ReplaceAll(nightlyLog, "\n", "\r\n"))))
	}
	p := openPage(t, cacheSite(), "")
	for name, content := range map[string][]byte{
		"plain.log":         []byte(nightlyLog),
		"zipped.log.gz":     zip([]byte(nightlyLog)),
		"powershell.log":    utf16(unicode.LittleEndian),
		"big-endian.log.gz": zip(utf16(unicode.BigEndian)),
		"bom and stray.log": []byte("\ufeff\xff" + nightlyLog),
	} {
		p.follow("")
		p.drop(name, content)
		p.waitForText("#bb-status", "3 failures: 2 known, 0 similar, 1 new.")
		got := browsertest.Eval[[]string](p.Tab, `[...document.querySelectorAll(".failures > li")].map((failure) =>
			[...failure.querySelectorAll("h2 .status, :scope > .facts span, .id")].map((part) => part.textContent).join(", "))`)
		if want := []string{"known, Line 2, 2 times, CACHE-1", "new, Line 9", "known, Line 20, CACHE-3"}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
		alone := browsertest.Eval[string](p.Tab, `decodeURIComponent(document.querySelector(".verdict-new > .facts a").hash)`)
		if alone != "#q="+strings.TrimSpace(newTrace) {
			t.Errorf("%s: the new failure's address is %q", name, alone)
		}
	}
	p.checkAccessible()
	p.Click(".verdict-new > .facts a")
	p.waitForQuery(strings.TrimSpace(newTrace))
	p.CheckQuiet()
}

func TestCrashReportGetsVersionAdvice(t *testing.T) {
	report := cacheFiles()["content/VM-1/hs_err_pid1.log"]
	p := openPage(t, cacheSite(), "")
	for version, advice := range map[string]string{"21.0.2": "Fixed in 21.0.6: upgrade", "21.0.7": "a possible regression", "17.0.9": "your release line"} {
		p.drop("hs_err_pid9.log", []byte(strings.ReplaceAll(report, "21.0.2", version)))
		p.waitForText(".verdict", "Version "+version)
		p.waitForText(".advice", advice)
	}
}

func TestUnreadableFileIsRefused(t *testing.T) {
	p := openPage(t, cacheSite(), "widget")
	for _, c := range []struct {
		name    string
		content []byte
		want    string
	}{
		{"bomb.gz", zip(make([]byte, search.MaxQuery+1)), "bomb.gz takes the query past 64 MiB"},
		{"cut.gz", zip([]byte(nightlyLog))[:40], "cut.gz could not be read"},
		{"empty.log", nil, "empty.log is empty"},
	} {
		p.drop(c.name, c.content)
		p.waitForText("#bb-status", c.want)
		p.waitForResults()
	}
}

// A page freezes on a long log if the log is laid out in the box, or is read on the page's own thread.
func TestLargeLogStaysOffThePagesThread(t *testing.T) {
	p := openPage(t, cacheSite(), "")
	expectHeld := func(name string) {
		t.Helper()
		p.waitForText("#bb-held:not([hidden])", name)
		p.waitForText(".verdict", "Line 34,001")
		p.Wait(`document.querySelector("#bb-query").value == "" && document.body.textContent.length < 1e5 && location.hash == ""`)
	}
	paste := `{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", ` + quote(largeLog()) + `);
		document.querySelector("#bb-query").dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
	}`
	if browsertest.Eval[bool](p.Tab, paste) {
		t.Error("the browser was left to paste the log into the box")
	}
	expectHeld("Pasted log")
	p.checkAccessible()
	p.Click("#bb-held button")
	p.Wait(`!document.querySelector("#bb-help").hidden`)

	p.drop("nightly.log", []byte(largeLog()))
	expectHeld("nightly.log")
	p.Do(chromedp.Reload())
	expectHeld("nightly.log")
	p.Press("mainframe")
	p.waitForResults("CACHE-2")
	p.back()
	expectHeld("nightly.log")

	if slices.ContainsFunc(p.Requests(), func(address string) bool { return strings.Contains(address, "wasm") }) {
		t.Error("the engine was loaded by the page, and not by its worker")
	}
	p.CheckQuiet()
}

func TestLongQueryComesFromTheHomePage(t *testing.T) {
	p := openPage(t, cacheSite(), "")
	p.Open(p.host.URL + "index.html")
	browsertest.Eval[chromedp.Void](p.Tab, `{
		const box = document.querySelector("#bb-query");
		box.hidden = true; // spares the test its layout
		box.value = "[INFO] all is well\n".repeat(40000) + `+quote(pinnedTrace)+`;
		box.form.requestSubmit();
	}`)
	p.waitForText(".verdict", "Line 40,001")
	p.waitForText("#bb-held:not([hidden])", "Pasted log")
}
