package render

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/search"
)

const javaTrace = `java.lang.IllegalStateException: page 7 is pinned
	at org.cache.Pool.evict(Pool.java:88)
	at org.cache.Pool.<init>(Pool.java:20)
	at org.cache.Main.main(Main.java:5)
`

func newEntry(body string) *entry.Entry {
	return &entry.Entry{File: entry.File{ID: "GC-1", Path: "content/gc/GC-1/index.md"}, Body: []byte(body), BodyLine: 4}
}

func textFile(name, text string) entry.Attachment {
	return entry.Attachment{Name: name, Raw: []byte(text), Text: text, IsText: true}
}

func draw(t *testing.T, body string, attachments ...entry.Attachment) *Result {
	t.Helper()
	result, problems := New(&config.Config{}).Render(newEntry(body), attachments)
	if problems != nil {
		t.Fatal(problems)
	}
	return result
}

func bodyHTML(r *Result) string { return string(r.Body.Main.HTML) + string(r.Body.Talk.HTML) }

func fenced(info, text string) string { return "```" + info + "\n" + text + "```\n" }

// wantInOrder checks that html holds each of the parts, one after another.
func wantInOrder(t *testing.T, html string, parts ...string) {
	t.Helper()
	rest := html
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("missing or out of order: %s\nin:\n%s", part, html)
		}
	}
}

func wantEqual[T comparable](t *testing.T, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func matches(pattern, html string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(html, -1) {
		found = append(found, match[1])
	}
	return found
}

func TestOwnFailures(t *testing.T) {
	trace := fenced("", javaTrace)
	for _, test := range []struct {
		name, body string
		own        []bool
	}{
		{"no sections", trace, []bool{true}},
		{"only Symptom counts", trace + "## Symptom\n" + trace + "### Again\n" + trace + "## Notes\n" + trace, []bool{false, true, true, false}},
		{"without Symptom", "## Diagnosis\n" + trace + "## Discussion\n### Kim, undated\n" + trace, []bool{true, false}},
		{"nomatch", "## Symptom\n" + fenced("java nomatch", javaTrace) + fenced("nomatch", javaTrace), []bool{false, false}},
		{"pasted", "## symptoms\n" + javaTrace + "\n## Review\n" + javaTrace, []bool{true, false}},
	} {
		t.Run(test.name, func(t *testing.T) {
			var own []bool
			for _, f := range draw(t, test.body).Failures {
				own = append(own, f.Own)
			}
			wantEqual(t, own, test.own)
		})
	}
}

func TestFailureLineIsInTheFile(t *testing.T) {
	result := draw(t, "Intro.\n\n"+fenced("", "starting\n"+javaTrace))
	if line := result.Failures[0].Line; line != 8 {
		t.Errorf("line %d, want 8", line)
	}
}

func TestPassages(t *testing.T) {
	result := draw(t, "## Symptom\nIt *stops* in `evict`.\n"+fenced("", javaTrace)+
		"### On ARM\nSee [the log](https://ci.example/1).\n## Discussion\n### Kim, 2026-03-04\nSame &amp; worse.\n")
	wantEqual(t, result.Passages, []search.Passage{
		{Section: "Symptom", Anchor: "symptom", Text: "It stops in evict."},
		{Section: "Symptom", Anchor: "symptom", Code: true, Text: "java.lang.IllegalStateException: page 7 is pinned"},
		{Section: "Symptom", Anchor: "on-arm", Text: "On ARM\nSee the log."},
		{Section: "Discussion", Author: "Kim", Anchor: "kim-2026-03-04", Text: "Same & worse."},
	})
}

func TestWorkaround(t *testing.T) {
	result := draw(t, "## Workaround\nPass `-Xint`, as in GC-2.\n\n"+fenced("log", "ok\n")+"### Why\nBecause.\n## Fix\nNone.\n")
	html := string(result.Body.Workaround.HTML)
	wantInOrder(t, html, "<p>Pass <code>-Xint</code>", "ok")
	if strings.Contains(html, " id=") || strings.Contains(html, "Because") || len(result.Body.Workaround.Slots) != 1 {
		t.Errorf("want the first blocks with their slot and no IDs, got %s", html)
	}
	if want := "Pass -Xint, as in GC-2. ok Why Because."; result.Workaround != want {
		t.Errorf("got %q, want %q", result.Workaround, want)
	}
	if long := draw(t, "## Workaround\n"+strings.Repeat("é", 400)).Workaround; long != strings.Repeat("é", 150)+"…" {
		t.Errorf("not cut short: %q", long)
	}
}

func TestAnalyze(t *testing.T) {
	body := "# Heap\n[a](#heap) [b](#hepa) ![c](gone.png)\nso [i](x) [d](gc.log#L9) [e](#L1-1) [f](../g.html)\n" + fenced("log", "one\n") + "\n````go\nx := 1\n```\n"
	attachments := []entry.Attachment{textFile("gc.log", "one\n")}
	result, problems := New(&config.Config{}).Analyze(newEntry(body), attachments)
	var got []string
	for _, p := range problems {
		cause, _, _ := strings.Cut(p.Message, ";")
		got = append(got, fmt.Sprintf("%d:%d %t %s", p.Line, p.Column, p.Warning, cause))
	}
	wantEqual(t, got, []string{
		`5:12 false nothing in this entry has the anchor "#hepa"`,
		`5:23 false "gone.png" is not an attachment of this entry`,
		`6:4 true "x" is not an attachment of this entry`,
		`6:11 false the viewer of "gc.log" has no line "#L9"`,
		`6:37 true "../g.html" is not an attachment of this entry`,
		`11:1 false this fence is never closed`,
	})
	wantEqual(t, result.Anchors, []string{"heap", "L1-1"})
	draw(t, body, attachments...) // none of them stops a build
}

func BenchmarkRender(b *testing.B) {
	comment := "### Kim, 2026-03-04\nSame as GC-2, with `-Xint` *too*: https://ci.example/job/7\n\n" + javaTrace + "\n" +
		fenced("java", "if (page.pins == 0) {\n  evict(page); // too early\n}\n")
	e, r := newEntry("## Discussion\n"+strings.Repeat(comment, 20)), New(&config.Config{})
	b.SetBytes(int64(len(e.Body)))
	for b.Loop() {
		if _, problems := r.Render(e, nil); problems != nil {
			b.Fatal(problems)
		}
	}
}
