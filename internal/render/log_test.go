package render

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/config"
)

// copied is what the Copy buttons of a page's logs give.
func copied(page string) string {
	text := strings.Join(matches(`(?s)<pre>(.*?)</pre>`, page), "")
	return html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(text, ""))
}

func frameKeys(r *Result) (keys []string) {
	for _, ref := range r.Refs {
		if ref.Kind == FrameKey {
			keys = append(keys, ref.Target)
		}
	}
	return keys
}

func prefixed(prefix, text string) string {
	return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix) + "\n"
}

func numbered(format string, n int) string {
	var lines strings.Builder
	for i := range n {
		fmt.Fprintf(&lines, format, i+1)
	}
	return lines.String()
}

const crashHeader = `#
# A fatal error has been detected by the Java Runtime Environment:
#
#  SIGSEGV (0xb) at pc=0x00007f3a1c0e51d2, pid=4021, tid=4022
#
# Problematic frame:
# V  [libjvm.so+0x8e51d2]  Pool::evict(int)+0x32
#
`

// Each of these holds something that Markdown would mangle.
var traces = map[string]string{
	"java":   javaTrace,
	"hs_err": crashHeader,
	"python": "Traceback (most recent call last):\n  File \"pkg/__init__.py\", line 3, in <module>\n    __load__(*args, **kw)\n" +
		"  File \"pkg/pool.py\", line 9, in __load__\n    1 / 0\nZeroDivisionError: division by zero\n",
	"sanitizer": "pool.cpp:4:7: runtime error: division by zero\n    #0 0x55d0c1 in Pool<int>::evict(char*, int*) pool.cpp:4\n    #1 0x55d0c2 in run main.cpp:9\n",
	"go":        "panic: closed\n\ngoroutine 1 [running]:\nmain.(*Pool).evict(0xc000010000)\n\t/src/pool.go:8 +0x1d\nmain.(*Pool).Close(...)\n\t/src/pool.go:3\n",
}

func TestTraceIsReadHoweverItIsPasted(t *testing.T) {
	for format, text := range traces {
		keys := frameKeys(draw(t, fenced("", text)))
		if len(keys) == 0 {
			t.Fatalf("%s: no frames", format)
		}
		for way, body := range map[string]string{
			"fenced as code": fenced("java", text),
			"indented":       prefixed("    ", text),
			"quoted":         prefixed("> > ", text),
			"in a paragraph": "It said this\n" + text + "and then it *stopped*.\n",
			"in a list":      "1. Run it\n\n" + prefixed("   ", text),
			"in pre":         "<pre>\n" + html.EscapeString(text) + "</pre>\n",
			"in details":     "<details><summary>Log</summary>\n" + text + "</details>\n",
		} {
			t.Run(format+" "+way, func(t *testing.T) {
				result := draw(t, body)
				wantEqual(t, frameKeys(result), keys)
				wantEqual(t, strings.Fields(copied(bodyHTML(result))), strings.Fields(text))
				if len(result.Failures) != 1 || result.Body.Headings != nil {
					t.Errorf("%d failures and headings %v, want one and none", len(result.Failures), result.Body.Headings)
				}
			})
		}
	}
}

func TestProseAboutAFailureStaysProse(t *testing.T) {
	for _, body := range []string{
		"We get a java.lang.NullPointerException: *why*?",
		"The line `at org.cache.Pool.evict(Pool.java:88)` is the *clue* to all of this, I think.",
		"12:30:05 is *when* it began.",
	} {
		if page := bodyHTML(draw(t, body)); !strings.Contains(page, "<em>") {
			t.Errorf("%q became %s", body, page)
		}
	}
}

func TestTraceMarks(t *testing.T) {
	text := "java.lang.RuntimeException: a\n\tat java.lang.reflect.Method.invoke(Method.java:498)\n\tat org.app.Job.run(Job.java:3)\n" +
		"Caused by: " + javaTrace
	page := bodyHTML(draw(t, fenced("", text)))
	wantInOrder(t, page, `<a id="L1-1" href="#L1-1" title="1"></a><span class="head">java.lang.RuntimeException`,
		`<span class="dim">at java.lang.reflect`, `<span class="fail">at org.app.Job.run`,
		`<span class="cause">Caused by`, `<span class="fail">at org.cache.Pool.evict`, "</a>\tat org.cache.Main.main")
	if got := copied(page); got != text {
		t.Errorf("a copy gives %q", got)
	}
}

func TestFolds(t *testing.T) {
	const header, own = "java.lang.StackOverflowError\n", "\tat org.app.Job.run(Job.java:3)\n"
	for _, test := range []struct {
		text   string
		labels []string
	}{
		{javaTrace, nil},
		{header + strings.Repeat("\tat org.app.A.a(A.java:1)\n\tat org.app.B.b(B.java:2)\n", 50) + own, []string{"2 frames repeated 49 more times"}},
		{header + own + numbered("\tat java.lang.reflect.Method.invoke(Method.java:%d)\n", 5) + own, []string{"5 routine frames"}},
		{header + numbered("\tat org.app.A.step%d(A.java:1)\n", 40), []string{"28 more frames"}},
		{numbered("step %d\n", 100) + "ERROR it broke\n", []string{"84 more lines"}},
		{numbered("ERROR in step %d\n", 200), []string{"140 more lines"}},
	} {
		page := bodyHTML(draw(t, fenced("", test.text)))
		wantEqual(t, matches(`<summary>(.*?)</summary>`, page), test.labels)
		if copied(page) != test.text {
			t.Errorf("a copy of the log with folds %q is not the log", test.labels)
		}
	}
}

func TestLogWithoutATrace(t *testing.T) {
	const text = "2026-03-04 09:51:02,120 INFO __a__ has no ERROR\n2026-03-04 09:51:03,007 WARN slow\n2026-03-04 09:51:04,500 ERROR gone\n"
	for _, body := range []string{text, fenced("java", text)} {
		page := bodyHTML(draw(t, body))
		wantInOrder(t, page, `<span class="dim">2026-03-04 09:51:02,120`, "__a__", `<span class="warn">`, "slow", `<span class="err">`, "gone")
		if strings.Count(page, `class="err"`) != 1 {
			t.Errorf("want one error line in %s", page)
		}
	}
}

func TestTerminalCommandsAreNotShown(t *testing.T) {
	page := bodyHTML(draw(t, fenced("", "\x1b[8mha:////4Kq9AAAA\x1b[0mbuild \x1b]8;;https://ci.example\a7\x1b]8;;\x1b\\\x1b(B done\n")))
	if !strings.Contains(page, "</a>build 7 done\n") {
		t.Errorf("got %s", page)
	}
}

func TestANSI(t *testing.T) {
	page := bodyHTML(draw(t, fenced("", "a\x1b[1;31mb\nc\x1b[0m d\x1b[2K\x1b[38;5;46me\x1b[38;2;0;0;200mf\x1b[39;48;5;31mg \x1b]0;x\n")))
	wantInOrder(t, page, `a<span class="a1 ab">b</span>`, `<span class="a1 ab">c</span> d<span class="a2">e</span><span class="a4">f</span>g ␛]0;x`)
}

func TestSourceLinks(t *testing.T) {
	r := New(&config.Config{SourceLinks: []config.SourceLink{
		{Prefix: "org.", URL: "https://all.example/{path}"},
		{Prefix: "org.cache.Pool", URL: "https://git.example/{path}#L{line}"},
		{Prefix: "src/gc/", URL: "https://git.example/{path}#L{line}"},
		{Prefix: "/build/", URL: "https://git.example/{path}#L{line}"},
	}})
	native := "    #0 0x1 in a /home/ci/src/gc/z.cpp:4:7\n    #1 0x2 in b /build/lib/b.cpp:9\n    #2 0x3 in c other/c.cpp:1\n"
	result, _ := r.Render(newEntry(fenced("", javaTrace)+fenced("", native)), nil)
	wantEqual(t, matches(`class="src" href="(.*?)"`, bodyHTML(result)), []string{
		"https://git.example/org/cache/Pool.java#L88", "https://git.example/org/cache/Pool.java#L20", "https://all.example/org/cache/Main.java",
		"https://git.example/src/gc/z.cpp#L4", "https://git.example/lib/b.cpp#L9",
	})
}
