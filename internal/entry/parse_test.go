package entry

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

var testFile = File{ID: "a", Path: "a.md"}

func mustParse(t *testing.T, text string) *Entry {
	t.Helper()
	e, problems := Parse(testFile, []byte(text))
	if len(problems) > 0 {
		t.Fatalf("%q: %v", text, problems)
	}
	return e
}

func version1(t testing.TB) string {
	raw, err := os.ReadFile("testdata/version1.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(raw)
}

// The fixture is a promise to existing sites: add to it, and never change what it means.
func TestVersion1StillReads(t *testing.T) {
	want := Meta{
		Title: "Ring buffer overwrites a slot that is being read", Summary: "The writer laps a slow reader.",
		Date: "2026-03-04", Status: "duplicate", Components: []string{"queue/ring"}, Tags: []string{"data-race"},
		Platforms: []string{"linux-aarch64"}, IDs: []string{"QUEUE-12"}, Sources: []string{"https://tracker.example/QUEUE-12"},
		Tests: []string{"RingStressTest"}, Affects: []string{"1.9", "1.10"}, LastGood: "1.8.2",
		Fixes:    []Fix{{Version: "2.0"}, {"1.10.3", "https://git.example/queue/pull/8", "1.10.4"}},
		RuledOut: []string{"compiler"}, Related: []string{"QUEUE-7"}, DuplicateOf: "QUEUE-3",
		Signatures: [][]string{{"slot sequence went backwards"}, {"RingStressTest*FAILED", "torn read"}},
		Unless:     []string{"out of memory"}, Match: MatchSignatures, NoMatch: []string{"healthy.log"},
		Experiments: []Experiment{{Change: "--readers=1", Result: "different", Note: "release build", Failed: 2, Counted: true, Runs: 50}},
		Sightings:   []Sighting{{"2026-03-09", "linux-x64", "1.10", "https://ci.example/job/7"}},
		Draft:       true,
	}
	text := version1(t)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for name, saved := range map[string]string{
		"clean": text, "BOM": "\uFEFF" + text, "UTF-16": utf16, "blank lines": "\n \n" + text,
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
		"trailing spaces": strings.ReplaceAll(text, "\n", " \n"), "formatted": string(FormatMeta(want)) + "## Symptom",
	} {
		if e := mustParse(t, saved); !reflect.DeepEqual(e.Meta, want) || strings.TrimSpace(string(e.Body)) != "## Symptom" {
			t.Errorf("%s: got %+v, body %q", name, e.Meta, e.Body)
		}
	}
	for key := range Schema()["properties"].(map[string]any) {
		if !strings.Contains(text, "\n"+key+":") {
			t.Errorf("the fixture lacks the key %s", key)
		}
	}
}

func TestAsPeopleTypeIt(t *testing.T) {
	for typed, clean := range map[string]string{
		"Status: Fixed":                                                 "status: fixed",
		"status: Won't Fix":                                             "status: wontfix",
		"duplicate_of: B-1":                                             "duplicate_of: B-1\nstatus: duplicate",
		"Fixed-In: 1.10":                                                `fixes: [{version: "1.10"}]`,
		"fixed_in: 2\nfixes: {version: 2, url: u}":                      "fixes: [{version: 2, url: u}]",
		"affects: 17, 21.0,17":                                          `affects: ["17", "21.0"]`,
		"tags:\nids: []\ndate: ''\nsummary: ~":                          "",
		"tags: [no, 007, 1e3]":                                          `tags: ["no", "007", "1e3"]`,
		"tags:\u00a0a\nids:\n\u00a0 - b":                                "tags: a\nids: b",
		"draft: Yes":                                                    "draft: true",
		"published: false":                                              "draft: true",
		"description: Short.":                                           "summary: Short.",
		"signatures: a, b":                                              `signatures: [["a, b"]]`,
		"signatures:\n- IOException: disk full":                         `signatures: ["IOException: disk full"]`,
		"summary: NPE: it's null # why":                                 `summary: "NPE: it's null"`,
		"summary: one: two\n  three\ntags: a":                           "summary: 'one: two three'\ntags: a",
		"summary: >\n  one: two\n  three":                               "summary: 'one: two three'",
		"summary: |\n  one\n  two":                                      "summary: one two",
		"summary: [JVMCI] crash":                                        "summary: '[JVMCI] crash'",
		"summary: &mut self is lost":                                    "summary: '&mut self is lost'",
		"summary: Follow-up to #123":                                    "summary: 'Follow-up to #123'",
		"summary: \"Too many files\" on start":                          `summary: '"Too many files" on start'`,
		"summary: \"a \\\"b\\\"\" # c":                                  `summary: 'a "b"'`,
		"summary: `x` is @Nullable":                                     "summary: '`x` is @Nullable'",
		"affects: &v [1]\nfixed_in: *v":                                 "affects: 1\nfixed_in: 1",
		"sightings:\n- &s {version: 1, url: u}\n- {version: 2, <<: *s}": "sightings: [{version: 1, url: u}, {version: 2, url: u}]",
	} {
		got, want := mustParse(t, "---\ntitle: T\n"+typed+"\n---\n"), mustParse(t, "---\ntitle: T\n"+clean+"\n---\n")
		if !reflect.DeepEqual(got.Meta, want.Meta) {
			t.Errorf("%q:\n got %+v\nwant %+v", typed, got.Meta, want.Meta)
		}
	}
}

func TestTOML(t *testing.T) {
	got := mustParse(t, `+++
Title = "T"
date = 2026-03-04T23:30:00-08:00
fixed_in = 1.10
signatures = [["a", "b"], 'c\d']
experiments = [{change = "x", runs = 5}]

[[sightings]]
version = 1.20
[[sightings]]
url = "u"
+++
`)
	want := mustParse(t, `---
{title: T, date: 2026-03-04, fixed_in: "1.10", signatures: [[a, b], 'c\d'],
 experiments: {change: x, runs: 5}, sightings: [{version: "1.20"}, {url: u}]}
---`)
	if !reflect.DeepEqual(got.Meta, want.Meta) {
		t.Errorf("got %+v\nwant %+v", got.Meta, want.Meta)
	}
}

func TestHeadingAsTitle(t *testing.T) {
	for text, want := range map[string]string{
		"# Crash\nbody": `Crash 2 "body"`,
		"\n# `a_b` in *List<T>* &amp; [c](u) #\n": `a_b in List<T> & c 3 ""`,
		"Crash\n=====\nbody":                      `Crash 3 "body"`,
		"```\n# no\n```\n# Crash":                 "Crash 1 \"```\\n# no\\n```\\n# Crash\"",
		"---\n---\n# Crash":                       `Crash 3 ""`,
		"---\ntitle: Crash\n---\n\n# Crash\nbody": `Crash 6 "body"`,
		"---\ntitle: Crash\n---\n# Other":         `Crash 4 "# Other"`,
		"# Crash\nstray \xff byte":                "Crash 2 \"stray \uFFFD byte\"",
	} {
		e := mustParse(t, text)
		if got := fmt.Sprintf("%s %d %q", e.Title, e.BodyLine, e.Body); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestProblems(t *testing.T) {
	laughs := "a0: &a0 [" + strings.Repeat("x,", 9) + "x]"
	for i := 1; i < 12; i++ {
		laughs += fmt.Sprintf("\na%d: &a%[1]d [%s]", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 10))
	}
	yaml := func(lines string) string { return "---\ntitle: T\n" + lines + "\n---\n" }
	toml := func(lines string) string { return "+++\ntitle = 'T'\n" + lines + "\n+++\n" }
	for _, c := range []struct{ text, want string }{
		{"words", "a.md:1:1: the entry has no title"},
		{"\n---\ntitle: T\n", "a.md:2:1: the front matter that starts here never ends"},
		{"---\ntitle:T\n---", `a.md:2:1: expected "key: value" lines`},
		{yaml("status: fixd"), `a.md:3:9: status "fixd" is not known; did you mean "fixed"?`},
		{yaml("status: resolved\ndraft: maybe"), "closed\na.md:4:8: draft \"maybe\" is neither true nor false"},
		{yaml("tag: gc"), `a.md:3:1: warning: key "tag" is not known; did you mean "tags"?`},
		{yaml("date: 01/02/2026"), `a.md:3:7: date "01/02/2026" is ambiguous; write 2026-02-01 or 2026-01-02`},
		{yaml("Title: U"), "a.md:3:1: title is already set on line 2"},
		{yaml("last_good: [1, 2]"), "a.md:3:12: last_good takes one value here, not a list"},
		{yaml("fixes: [1.2]"), `a.md:3:9: fixes takes keys and values, as in {version: ...}, not "1.2"`},
		{yaml("experiments: [{result: fails}]"), "a.md:3:15: this item of experiments has no change"},
		{yaml("related: #123"), `warning: "#123" is read as a comment`},
		{yaml("tags: [a\nids: b"), "a.md:3:7: this is not valid YAML"},
		{yaml("tags:\n\t- a"), "indent with spaces"},
		{yaml(`unless: "C:\dir"`), "use single quotes"},
		{yaml("summary: caf\xe9"), "a.md:3:1: warning: a character on this line is not UTF-8"},
		{yaml(laughs), "aliases expand to more than the limit"},
		{yaml("tags: &a [*a]"), "an alias holds itself"},
		{yaml("tags: " + strings.Repeat("[", 500_000)), "nested deeper than the limit"},
		{yaml("summary: " + strings.Repeat("x", 1<<20)), "more than the limit of 1 MiB"},
		{yaml("") + strings.Repeat("x", MaxEntrySize), "larger than the limit of 8 MiB"},
		{toml("status = 'fixd'"), `a.md:3:10: status "fixd" is not known`},
		{toml("[extra]\nteam = 'a'"), `a.md:3:2: warning: key "extra" is not known`},
		{toml("status = fixed"), "a.md:3:10: this is not valid TOML"},
		{toml("tags = " + strings.Repeat("[", 500_000)), "nested deeper than the limit"},
		{toml(strings.Repeat("a.", 100_000) + "a = 1"), "nested deeper than the limit"},
	} {
		e, problems := Parse(testFile, []byte(c.text))
		if !strings.Contains(problems.Error(), c.want) || (e != nil) != strings.Contains(c.want, "warning") {
			t.Errorf("%.60q: got %.300q, entry %t; want %q", c.text, problems.Error(), e != nil, c.want)
		}
	}
}

// FuzzParse also checks that whatever is read can be written and read again.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{version1(f), "# T\u00a0U\n", "---\ntitle: a: b\n  c\ntags: &a x, y\nids: *a\n---\n", "+++\ntitle = 'T'\ndate = 2026-03-04\n[[fixes]]\nurl = 'u'\n[a.b]\nc = {d = [1]}\n+++\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		e, problems := Parse(testFile, raw)
		if (e == nil) != (len(problems.Errors()) > 0) {
			t.Fatalf("entry %v with problems %v", e, problems)
		}
		if e == nil {
			return
		}
		_, _ = AddSighting(testFile, raw, Sighting{Version: "1"})
		written := FormatMeta(e.Meta)
		again, problems := Parse(testFile, written)
		if again == nil || again.Title != strings.ToValidUTF8(e.Title, "\uFFFD") || string(FormatMeta(again.Meta)) != string(written) {
			t.Fatalf("%+v was written as\n%s\nand read as %+v, %v", e.Meta, written, again, problems)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	raw := []byte(version1(b))
	for b.Loop() {
		_, _ = Parse(testFile, raw)
	}
}
