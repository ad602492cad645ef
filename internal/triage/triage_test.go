package triage

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/search/searchtest"
	"github.com/bugbook/bugbook/internal/trace"
)

// java prints a trace. A frame without a package is the application's.
func java(header string, frames ...string) string {
	text := header + "\n"
	for i, frame := range strings.Fields(strings.Join(frames, " ")) {
		if strings.Count(frame, ".") == 1 {
			frame = "org.shop." + frame
		}
		text += fmt.Sprintf("\tat %s(Source.java:%d)\n", frame, 10+i)
	}
	return text
}

const (
	pinned     = "java.lang.IllegalStateException: page 7 is still pinned"
	evictPath  = "Pool.evict Pool.shrink Cache.trim Cache.put Store.save Order.commit Checkout.finish Handler.handle Server.serve"
	otherError = "java.io.IOException: the ledger is locked"
)

var (
	evictTrace  = java(pinned, evictPath)
	ledgerTrace = java(otherError, "Ledger.open Ledger.append Audit.record")
)

// entry gives an open entry whose own failures are those of the text.
func entry(id, text string, changes ...func(*search.Record)) *search.Record {
	r := &search.Record{ID: id, Title: "About " + id, Status: "open", Passages: []search.Passage{{Code: true, Text: text}}}
	for _, f := range trace.Parse(text) {
		r.Failures = append(r.Failures, search.Failure{Failure: f, Own: true})
	}
	for _, change := range changes {
		change(r)
	}
	return r
}

func signed(parts ...string) func(*search.Record) {
	return func(r *search.Record) { r.Signatures = append(r.Signatures, parts) }
}

func site(records ...*search.Record) search.Index {
	return searchtest.Index(search.Settings{}, records...)
}

// judged triages a log, and checks that the page's way of reading it comes to the same verdicts.
func judged(t *testing.T, index search.Index, text string) *Report {
	t.Helper()
	log, err := NewLog(index)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := log.Read("run.log", iotest.HalfReader(strings.NewReader(text))); err != nil {
		t.Fatal(err)
	}
	report, err := log.Judge(index, "")
	if err != nil {
		t.Fatal(err)
	}
	if pasted := ask(t, index, text, search.Options{}); outline(&pasted.Report) != outline(report) {
		t.Errorf("pasted, the log gives %s; read, it gives %s", outline(&pasted.Report), outline(report))
	}
	return report
}

func ask(t *testing.T, index search.Index, text string, options search.Options) *Answer {
	t.Helper()
	answer, err := Ask(index, NewQuestion(text), options)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// outline gives a report as "known A B x2; new".
func outline(r *Report) string {
	var findings []string
	for _, f := range r.Findings {
		text := string(f.Verdict)
		for _, m := range f.Matches {
			text += " " + m.ID
		}
		if f.Count > 1 {
			text += fmt.Sprintf(" x%d", f.Count)
		}
		findings = append(findings, text)
	}
	if r.Ignored > 0 {
		findings = append(findings, fmt.Sprintf("%d ignored", r.Ignored))
	}
	return cmp.Or(strings.Join(findings, "; "), "nothing")
}

type logCase struct{ name, log, want string }

func checkLogs(t *testing.T, index search.Index, cases []logCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := outline(judged(t, index, c.log)); got != c.want {
				t.Errorf("got %s; want %s", got, c.want)
			}
		})
	}
}
