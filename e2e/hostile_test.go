package e2e

import (
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/browsertest"
)

const (
	markup = `"'></textarea><img src=x onerror=alert(1)><script>alert(1)</script>{{.}}${alert(1)}`
	// hostileTrace has markup in its message, in a frame and in a file's name.
	hostileTrace = "Traceback (most recent call last):\n" +
		"  File \"/app/<svg onload=alert(1)>.py\", line 3, in <img>\n" +
		"  File \"/app/trap.py\", line 9, in spring\n" +
		"  File \"/app/trap.py\", line 5, in <marquee>\n" +
		"ValueError: " + markup + "\n"
)

func hostileSite() site {
	field := quote("trap " + markup)
	entry := "---\ntitle: " + field + "\nsummary: " + field + "\nstatus: fixed\n"
	for _, key := range []string{"components", "tags", "platforms", "tests", "ids", "signatures"} {
		entry += key + ": [" + field + "]\n"
	}
	entry += "fixed_in: [\"<img src=x>\"]\n---\n\n## Symptom\n\n```\n" + hostileTrace + "```\n\n## Workaround\n\n`" + markup + "`\n\n" +
		"## Discussion\n\n### `<img src=x>`, 2026-01-01\n\nbait `" + markup + "` \x1b[31m \u202e\n"
	return build(map[string]string{
		"content/javascript&alert(1)'.md": entry,
		"content/copy.md":                 "---\ntitle: trap copy\nstatus: duplicate\nduplicate_of: \"javascript&alert(1)'\"\n---\n",
	})
}

func TestHostileTextStaysText(t *testing.T) {
	p := openPage(t, hostileSite(), "")
	check := func(what string) {
		t.Helper()
		p.Wait(answered)
		browsertest.Eval[int](p.Tab, `document.querySelectorAll("details").forEach((fold) => fold.open = true) ?? 0`)
		p.Wait(`[...document.querySelectorAll(".draft")].every((draft) => draft.querySelector("textarea"))`)
		if !browsertest.Eval[bool](p.Tab, `/<(img|marquee)/.test(document.querySelector("main").innerText + document.querySelector(".draft textarea")?.value)`) {
			t.Errorf("%.40q shows no hostile text, so it proves nothing", what)
		}
		obeyed := browsertest.Eval[[]string](p.Tab, `[...document.querySelectorAll("main *")].filter((element) =>
			element.matches("img, script, svg, marquee") ||
			element.getAttributeNames().some((name) => name.startsWith("on")) ||
			element.href && !element.href.startsWith(`+quote(p.host.URL)+`)).map((element) => element.outerHTML)`)
		if len(obeyed) > 0 {
			t.Errorf("%.40q made %q", what, obeyed)
		}
	}
	for _, query := range []string{"trap", "bait", "spring", "frame:spring", markup, "qqq<img", hostileTrace, hostileTrace + "next\n" + newTrace, "trap " + markup + "\nmore"} {
		p.follow(query)
		check(query)
	}
	p.follow("")
	p.Press("frame:trap.<m")
	p.waitForQuery("frame:trap.<m")
	p.waitForText("#bb-completions:not([hidden])", "<marquee>")
	check("a completion")
	p.drop("'&amp;.log", []byte(strings.Repeat("line\n", 30_000)+hostileTrace))
	p.waitForText("#bb-held:not([hidden])", "'&amp;.log")

	p.Open(p.host.URL + "search.html#q=trap%20%E0%A4%A") // not valid percent-encoding
	p.Wait(resultIDs + ".length > 0")
	for _, address := range p.Requests() {
		if !strings.HasPrefix(address, p.host.URL) || strings.HasSuffix(address, "/x") {
			t.Errorf("the page asked for %s", address)
		}
	}
	p.CheckQuiet()
}
