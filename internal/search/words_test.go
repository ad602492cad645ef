package search_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/search"
)

func wordsSite() search.Index {
	return site(
		bug("BODY", "Slow start", "After an eviction the cache is cold, and the page is read again."),
		with(bug("SUMMARY", "Stale reads"), func(r *search.Record) { r.Summary = "An eviction races with a reader." }),
		with(bug("CACHE-412", "Eviction frees a pinned page", "Too many open files follow."), func(r *search.Record) { r.Names = []string{"JDK-8280087"} }),
		bug("NAMES", "Leak in generateClassLoader", "See mark_stack_size, fixed in 21.0.6. Open files, and many too. Like CACHE-412."),
		bug("FLAGS", "Crash with -XX:+UseZGC", "It passes with -Xint and --no-verify."),
		bug("OTHER", "Crash in the interpreter", "Not related to ZGC or to xint."),
		bug("ACCENT", "Café crème is garbled", "内存泄漏导致崩溃"),
	)
}

func TestWords(t *testing.T) {
	check(t, wordsSite(), []row{
		{"eviction", "CACHE-412 SUMMARY BODY"},
		{"EVICTED ", "CACHE-412 SUMMARY BODY"},
		{"that bug with the pinned page", "CACHE-412 ~BODY"},
		{"cold eviction zebra", "~BODY ~CACHE-412 ~SUMMARY"},
		{"class loader", "NAMES"},
		{"generateclassloader", "NAMES"},
		{"ClassLoader", "NAMES"},
		{"stack size", "NAMES"},
		{"21.0.6", "NAMES"},
		{"cafe creme", "ACCENT"},
		{"cafe\u0301", "ACCENT"},
		{"泄漏", "ACCENT"},
		{"内存泄漏", "ACCENT"},
		{"崩", "ACCENT"},
		{"漏泄", ""},
		{"the", "OTHER"},
		{"", ""},
		{" \n ", ""},
		{"?!", ""},
	})
}

func TestNames(t *testing.T) {
	check(t, wordsSite(), []row{
		{"cache-412", "CACHE-412 NAMES"},
		{"https://bugs.openjdk.org/browse/JDK-8280087", "CACHE-412"},
		{"JDK-8280087", "CACHE-412"},
		{"accent", "ACCENT"},
		{"412", "CACHE-412 NAMES"},
	})
}

func TestLastWordMayBeUnfinished(t *testing.T) {
	index := wordsSite()
	for _, typed := range []string{"pinned ev", "pinned evi", "pinned evict", "pinned evicti", "pinned evictio"} {
		results := run(t, index, typed, search.Options{})
		if got := ids(results); !strings.HasPrefix(got, "CACHE-412 ~") || results.Correction != "" {
			t.Errorf("%q: got %q and the correction %q", typed, got, results.Correction)
		}
	}
	check(t, index, []row{{"ev pinned", "~CACHE-412"}, {"pinned ev ", "~CACHE-412"}})
}

func TestTypos(t *testing.T) {
	for _, row := range []row{
		{"evcition", "eviction"},
		{"evictoin page", "eviction page"},
		{"pinnned pgae status:open", "pinned page status:open"},
		{"interpeter crash", "interpreter crash"},
		{"eviction", ""},
		{"zebra", ""},
		{"cord", "cold"},
		{"chip", ""},
	} {
		results := run(t, wordsSite(), row.query, search.Options{})
		if results.Correction != row.want || row.want != "" && results.Hits[0].Partial {
			t.Errorf("%q: corrected to %q, want %q", row.query, results.Correction, row.want)
		}
	}
}

func TestFlagsAndNegation(t *testing.T) {
	check(t, wordsSite(), []row{
		{"-XX:+UseZGC", "FLAGS"},
		{"-xx:+usezgc crash", "FLAGS ~OTHER"},
		{"UseZGC", "FLAGS"},
		{"--no-verify", "FLAGS"},
		{"-Xint", "FLAGS"},
		{"crash -Xint", "FLAGS ~OTHER"},
		{"crash -interpreter", "FLAGS"},
		{`crash -"xint"`, ""},
		{"eviction -cold -reader", "CACHE-412"},
		{"-eviction -crash -leak", "ACCENT"},
	})
}

func TestPhrases(t *testing.T) {
	check(t, wordsSite(), []row{
		{`"too many open files"`, "CACHE-412"},
		{"“Too many open files”", "CACHE-412"},
		{`"open files" leak`, "NAMES ~CACHE-412"},
		{`"page pinned"`, ""},
		{`"evicted"`, ""},
		{`files -"too many"`, "NAMES"},
		{`"pinned pa`, "CACHE-412 ~BODY ~FLAGS"},
	})
}

func TestPhraseIsFoundPastTheFirstCandidates(t *testing.T) {
	var records []*search.Record
	for i := range 100 {
		records = append(records, bug(fmt.Sprint("NEAR-", i), "Lock order"))
	}
	results := run(t, site(append(records, bug("EXACT", "Hang", "They order lock and key."))...), `"order lock"`, search.Options{})
	if ids(results) != "EXACT" || results.Total != 1 || results.Approximate {
		t.Errorf("got %q of %d", ids(results), results.Total)
	}
	results = run(t, site(records...), `"lock order"`, search.Options{})
	if len(results.Hits) != 10 || results.Total != 100 || !results.Approximate {
		t.Errorf("got %d of %d, approximate: %v", len(results.Hits), results.Total, results.Approximate)
	}
}

func TestPagesFollowOneAnother(t *testing.T) {
	index := site(filler(25)...)
	var pages []string
	for offset := 0; offset < 25; offset += 10 {
		pages = append(pages, ids(run(t, index, "filler", search.Options{Offset: offset})))
	}
	all := run(t, index, "filler", search.Options{Limit: 100})
	if got := strings.Join(pages, " "); got != ids(all) || all.Total != 25 {
		t.Errorf("pages give %q, and one list %q", got, ids(all))
	}
	if past := run(t, index, "filler", search.Options{Offset: 99}); len(past.Hits) != 0 || past.Total != 25 {
		t.Errorf("past the end: %q of %d", ids(past), past.Total)
	}
}

func TestExcerpts(t *testing.T) {
	index := site(with(bug("A", "Hang"), func(r *search.Record) {
		r.Summary = "The pool stalls."
		r.Passages = []search.Passage{
			{Section: "Symptom", Text: "The writer holds a lock, and nothing moves for minutes."},
			{Section: "Diagnosis", Anchor: "diagnosis", Text: "Two locks are taken\nin the opposite order."},
			{Section: "Discussion", Author: "Ada", Anchor: "c1", Text: strings.Repeat("Some more words. ", 40) + "I saw it on ppc64le. " + strings.Repeat("And so on. ", 40)},
		}
	}))
	for _, row := range []row{
		{"lock", "Diagnosis||diagnosis|Two [locks] are taken in the opposite order."},
		{"stall", "Summary|||The pool [stalls]."},
		{"hang", "Diagnosis||diagnosis|Two locks are taken in the opposite order."},
		{"minutes", "Symptom|||The writer holds a lock, and nothing moves for [minutes]."},
		{"ppc64le", "Discussion|Ada|c1|I saw it on [ppc64le]. " + strings.Repeat("And so on. ", 19) + "And so…"},
	} {
		e := run(t, index, row.query, search.Options{}).Hits[0].Excerpt
		text := e.Text
		for i := len(e.Highlights) - 1; i >= 0; i-- {
			h := e.Highlights[i]
			text = text[:h.Start] + "[" + text[h.Start:h.End] + "]" + text[h.End:]
		}
		if got := strings.Join([]string{e.Section, e.Author, e.Anchor, text}, "|"); got != row.want {
			t.Errorf("%q:\n got %q\nwant %q", row.query, got, row.want)
		}
	}
}
