package report

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/trace"
	"github.com/bugbook/bugbook/internal/triage"
)

const hostile = "::error::x\n::stop-commands::y\r##[group]z \x1b[2J\u009b\u202e <img src=x> ![a](b) [c](javascript:d) @team #12 " +
	"https://e.example www.e.example a@e.example\n```\n| a | b |\n|---|---|\n# h *i* _j_ ~~k~~ `l` $m$ &amp; \\"

func hostileAnswer() *triage.Answer {
	entry := triage.Entry{Record: &search.Record{
		ID: hostile, Title: hostile, Summary: hostile, Status: "fixed", Workaround: hostile, Fixes: []search.Fix{{Version: hostile}},
	}}
	match := triage.Match{Entry: entry, Verdict: triage.Known, Evidence: triage.Evidence{Signature: []string{hostile}, Frames: []string{hostile}}}
	finding := triage.Finding{Verdict: triage.Known, Headline: hostile, File: hostile, Tests: []string{hostile}, Version: hostile, Matches: []triage.Match{match}}
	frame := &trace.Frame{Symbol: "::error::x"}
	return &triage.Answer{
		Report: triage.Report{Findings: []triage.Finding{finding, finding}, Silent: []string{hostile}},
		Results: []triage.Result{{
			Entry: entry, Match: &match, Excerpt: search.Excerpt{Text: hostile, Author: hostile},
			Stacks: &search.Match{Query: &trace.Stack{}, Rows: []search.Row{{Query: frame, Entry: frame}}},
		}},
	}
}

func TestTerminalKeepsTextAsText(t *testing.T) {
	out := (&Terminal{Width: 80, Site: "https://bugs.example"}).Answer(hostileAnswer())
	if found := regexp.MustCompile(`(?m)^\s*::|##\[|[\x1b\r\x{9b}\x{202e}]`).FindString(out); found != "" {
		t.Errorf("%q in:\n%s", found, out)
	}
}

func TestConsoleWrapsBetweenWords(t *testing.T) {
	entry := triage.Entry{Record: &search.Record{ID: "A", Title: "Pinned", Status: "open", Summary: "Eviction frees a page that a reader still holds."}}
	const want = " 1. A  Pinned  [open]\n    Eviction frees a page that\n    a reader still holds.\n\n1 result.\n"
	if got := (&Terminal{Width: 30, Console: true}).Answer(&triage.Answer{Total: 1, Results: []triage.Result{{Entry: entry}}}); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestAnnotationsKeepTextAsText(t *testing.T) {
	out := Annotations(&hostileAnswer().Report, "")
	lines := strings.Split(strings.TrimSpace(out), "\n")
	command := regexp.MustCompile(`^::(error|notice) (file=[^:,]*,)?title=[^:,]*::`)
	if len(lines) != 4 || slices.ContainsFunc(lines[:3], func(line string) bool { return !command.MatchString(line) }) || strings.Contains(out, "##[") {
		t.Errorf("got:\n%s", out)
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	var page bytes.Buffer
	gfm := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	if err := gfm.Convert([]byte(Markdown(&hostileAnswer().Report, "")), &page); err != nil {
		t.Fatal(err)
	}
	text := regexp.MustCompile(`</?(h2|h3|p|ul|li|strong)>`).ReplaceAllString(page.String(), "")
	if found := regexp.MustCompile(`<[^>]*>|@\w|#\d`).FindString(text); found != "" {
		t.Errorf("%q in:\n%s", found, page.String())
	}
	if shown := strings.ReplaceAll(html.UnescapeString(text), "\u2060", ""); !strings.Contains(shown, hostile[strings.Index(hostile, "# h"):]) {
		t.Errorf("the text has changed:\n%s", shown)
	}
}

func TestMarkdownFitsACommentAndKeepsWhatIsUrgent(t *testing.T) {
	r := &triage.Report{Findings: slices.Repeat([]triage.Finding{{Verdict: triage.Known, Headline: strings.Repeat("old ", 50)}}, 1000)}
	r.Findings = append(r.Findings, triage.Finding{Verdict: triage.New, NeedsPerson: true, Headline: "the new one"})
	if out := Markdown(r, ""); len(out) > 65_536 || !strings.Contains(out, "the new one") || !strings.Contains(out, "no room for") {
		t.Errorf("got %d bytes, ending in %s", len(out), out[len(out)-200:])
	}
}
