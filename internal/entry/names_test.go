package entry

import (
	"strings"
	"testing"
)

func TestParseDate(t *testing.T) {
	for _, text := range []string{
		"2026-03-14", "2026/3/14", "2026.03.14", "20260314", "14/03/2026", "3/14/2026", "14.03.2026", "2026年3月14日",
		"2026-03-14T23:59:00-08:00", "2026-03-14 00:01:30 +0100", "2026-03-14T00:00:00.000Z", "3/14/2026 11:05 PM",
		"14 March 2026", "14-MAR-2026", "March 14th, 2026", "Mar. 14, 2026 at 9:00", "14th of march 2026",
		"Sat, 14 Mar 2026 23:00:00 -0800 (PST)", "Sat Mar 14 10:00:00 UTC 2026",
	} {
		if got, err := ParseDate(text); got != "2026-03-14" {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"01/02/2026": "ambiguous", "1.2.2026": "ambiguous", "14/03/26": "not a date", "2026-02-30": "not a date",
		"March 2026": "not a date", "yesterday": "not a date", "": "not a date",
	} {
		if got, err := ParseDate(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want %s", text, got, err, want)
		}
	}
}

func TestCommentHeading(t *testing.T) {
	for text, want := range map[string]Comment{
		"A, 2026-03-05":                       {Author: "A", Date: "2026-03-05"},
		"B, A, March 5, 2026":                 {Author: "B, A", Date: "2026-03-05"},
		"A on call, Undated":                  {Author: "A on call"},
		"A on src/a b.cpp:88, 2026-03-05":     {"A", "src/a b.cpp", 88, "2026-03-05"},
		"A on docs/guide.md, undated":         {Author: "A", Path: "docs/guide.md"},
		"A on Makefile:0, undated":            {Author: "A", Path: "Makefile"},
		"Steps to reproduce, in order":        {},
		"2026-03-05":                          {},
		"Fails on 17, 21, 22, 23, 24, and 25": {},
	} {
		got, ok := CommentHeading(text)
		if got != want || ok != (want != Comment{}) {
			t.Errorf("%q: got %+v, %t", text, got, ok)
		}
		if again, _ := CommentHeading(got.String()); ok && again != got {
			t.Errorf("%+v was written as %q", got, got.String())
		}
	}
}

func TestSectionName(t *testing.T) {
	for heading, want := range map[string]string{"Symptom": "Symptom", "symptoms:": "Symptom", " FIXES ": "Fix", "Fixed": "", "Review notes": "", "": ""} {
		if got := SectionName(heading); got != want {
			t.Errorf("%q: got %q, want %q", heading, got, want)
		}
	}
}

func TestSlug(t *testing.T) {
	for text, want := range map[string]string{
		"JDK-8280087":                "JDK-8280087",
		"Pool.evict can't free café": "pool-evict-cant-free-cafe",
		"../../etc/passwd":           "etc-passwd",
		"キャッシュが壊れる":                  "キャッシュが壊れる",
		"CON":                        "CON-bug",
		"index":                      "index-bug",
		"?!":                         "bug",
		strings.Repeat("word ", 30):  strings.Repeat("word-", 12) + "word",
		strings.Repeat("語", 30):      strings.Repeat("語", 21),
	} {
		if got := Slug(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
