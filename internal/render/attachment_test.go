package render

import (
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/trace"
)

func TestAttachmentPath(t *testing.T) {
	for name, want := range map[string]string{
		"a.PNG": "a.PNG", "a.txt": "a.txt", "ci/a.log.gz": "ci/a.log.gz",
		"a.html": "a.html.txt", "a.svg": "a.svg.txt", "a.js": "a.js.txt", "a.log": "a.log.txt", "Makefile": "Makefile.txt",
		"a.html.gz": "a.html.gz.bin", "a.jfr": "a.jfr.bin",
	} {
		if got := AttachmentPath("GC-1", name); got != "bugs/GC-1/"+want {
			t.Errorf("%s is published as %s, want %s", name, got, want)
		}
	}
}

func TestAttachmentsCannotOverwriteEachOther(t *testing.T) {
	_, problems := New(&config.Config{}).Render(newEntry(""), []entry.Attachment{textFile("a.log", ""), textFile("a.log.txt", "")})
	wantInOrder(t, problems.Error(), `"a.log" and "a.log.txt"`, "rename one")
}

func TestViewer(t *testing.T) {
	text := "<b>start\n" + javaTrace
	result := draw(t, "", entry.Attachment{Name: "a.png"}, textFile("run.log", strings.ReplaceAll(text, "\n", "\r\n")))
	if len(result.Viewers) != 1 || copied(string(result.Viewers[0].Log.HTML)) != text {
		t.Fatalf("want one viewer of the log, got %+v", result.Viewers)
	}
	wantInOrder(t, string(result.Viewers[0].Log.HTML), `<a id="L1" href="#L1" title="1"></a>&lt;b&gt;start`)
	if len(frameKeys(result)) != 3 || !strings.HasPrefix(result.Passages[0].Text, "<b>start") {
		t.Errorf("its frames and words are not searchable: %+v %+v", result.Refs, result.Passages)
	}
}

func TestViewerOfAHugeLogKeepsItsEndsAndFailures(t *testing.T) {
	filler := numbered("step %d\n", maxViewerLines)
	page := string(draw(t, "", textFile("run.log", filler+javaTrace+filler)).Viewers[0].Log.HTML)
	wantInOrder(t, page, `id="L1"`, "14992 lines left out", `id="L20001"`, "Pool.evict", "14992 lines left out", `id="L40004"`)
}

func TestOnlyAnAttachmentsCrashOrFailingThreadIsOwn(t *testing.T) {
	const dump = "\"worker\" #12 prio=5 tid=0x01 nid=0x2 runnable\n   java.lang.Thread.State: RUNNABLE\n\tat org.app.Job.run(Job.java:3)\n"
	const bystander = "\ngoroutine 2 [select]:\nmain.idle()\n\t/src/idle.go:4 +0x1d\n"
	for _, test := range []struct {
		name, text string
		own        []bool
	}{
		{"exception.log", javaTrace, []bool{true}},
		{"listed.log", javaTrace, []bool{false}},
		{"dump.log", dump, []bool{false}},
		{"crash.log", javaTrace + "\n" + crashHeader, []bool{false, true}},
		{"panic.log", traces["go"] + bystander, []bool{true, false}},
	} {
		t.Run(test.name, func(t *testing.T) {
			e := newEntry("## Symptom\n")
			e.NoMatch = []string{"./listed.log"}
			result, _ := New(&config.Config{}).Render(e, []entry.Attachment{textFile(test.name, test.text)})
			var own []bool
			for _, f := range result.Failures {
				own = append(own, f.Own)
				for _, stack := range f.Stacks {
					if f.Own && stack.Relation == trace.OtherThread {
						t.Errorf("thread %q is a bystander", stack.Thread)
					}
				}
			}
			wantEqual(t, own, test.own)
		})
	}
}
