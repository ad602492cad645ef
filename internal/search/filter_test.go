package search_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/search"
)

func filterSite() search.Index {
	return site(
		with(bug("OLD", "Hang in the marker", javaTrace("java.lang.IllegalStateException: full", "Marker.push", "Marker.run")), func(r *search.Record) {
			r.Date, r.Status, r.Components, r.Tags = "2024-12-31", "fixed", []string{"gc/g1"}, []string{"Hang"}
			r.Platforms, r.Affects, r.Fixes = []string{"linux-x64"}, []string{"1.8.0_232"}, []search.Fix{{Version: "21.0.6"}}
		}),
		with(bug("NEW", "Hang in the compiler"), func(r *search.Record) {
			r.Date, r.Components, r.Tags = "2025-01-01", []string{"compiler", "gc/zgc"}, []string{"Hang", "good first issue"}
			r.Platforms, r.Tests = []string{"linux-aarch64"}, []string{"org.x.QueueTest#drains"}
			r.Passages = []search.Passage{{Author: "Ada Byron", Text: "Seen too."}}
		}),
		with(bug("UNDATED", "Leak"), func(r *search.Record) { r.Status = "wontfix" }),
	)
}

func TestFilters(t *testing.T) {
	check(t, filterSite(), []row{
		{"status:fixed", "OLD"},
		{"Status:Fixed", "OLD"},
		{"status:fixed status:wontfix", "OLD UNDATED"},
		{"-status:fixed", "NEW UNDATED"},
		{"hang status:open", "NEW"},
		{"hang -component:compiler", "OLD"},
		{"component:gc", "NEW OLD"},
		{"component:gc/g1", "OLD"},
		{"component:g", ""},
		{"component:g*", "NEW OLD"},
		{"component:gc component:compiler", "NEW"},
		{`tag:"good first issue"`, "NEW"},
		{"tag:hang leak", ""},
		{"platform:linux", "NEW OLD"},
		{"platform:linux-x64", "OLD"},
		{"platform:lin", ""},
		{"test:QueueTest", "NEW"},
		{"test:QueueTest#drains", "NEW"},
		{"test:org.x.QueueTest#drains", "NEW"},
		{"test:org.x.QueueTest", "NEW"},
		{"test:org.x.Queue", ""},
		{"author:ada", "NEW"},
		{`author:"Ada Byron"`, "NEW"},
		{"exception:IllegalStateException", "OLD"},
		{"exception:java.lang.IllegalStateException hang", "OLD"},
		{"hang exception:java.lang.IllegalStateException", "OLD"},
		{"fixed:21.0.6", "OLD"},
		{"affects:1.8.0_232", "OLD"},
		{"affects:8u232", ""},
		{"leak status:", "UNDATED"},
		{"leak\nstatus:fixed", "~UNDATED"},
	})
}

func TestAffectsComparesVersionsAsTold(t *testing.T) {
	options := search.Options{Affects: func(written, asked string) bool { return written == "1.8.0_232" && asked == "8u232" }}
	if got := ids(run(t, filterSite(), "hang affects:8u232", options)); got != "OLD" {
		t.Errorf("got %q", got)
	}
}

func TestFacetsCountAllResultsWhateverThePage(t *testing.T) {
	const want = "2 status:[{fixed 1} {open 1}] component:[{gc 2} {compiler 1} {gc/g1 1} {gc/zgc 1}] " +
		"tag:[{Hang 2} {good first issue 1}] platform:[{linux-aarch64 1} {linux-x64 1}]"
	for _, limit := range []int{1, 10} {
		facets := run(t, filterSite(), "hang", search.Options{Limit: limit, Facets: true}).Facets
		got := []string{fmt.Sprint(facets.Counted)}
		for _, group := range facets.Groups {
			got = append(got, fmt.Sprint(group.Operator, ":", group.Values))
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("limit %d:\n got %s\nwant %s", limit, got, want)
		}
	}
}

func TestFacetsIgnoreLetterCase(t *testing.T) {
	index := site(&search.Record{ID: "A", Title: "Hang", Components: []string{"Net/a", "net/b"}}, &search.Record{ID: "B", Title: "Hang", Components: []string{"NET"}})
	if got := fmt.Sprint(run(t, index, "hang", search.Options{Facets: true}).Facets.Groups); got != "[{component [{Net 2} {Net/a 1} {net/b 1}]}]" {
		t.Errorf("got %s", got)
	}
}

func TestVariantOfATestIsFoundByItsFile(t *testing.T) {
	check(t, site(&search.Record{ID: "A", Title: "Hang", Tests: []string{"gc/stress/TestEvict.java#g1"}}), []row{
		{"test:TestEvict", "A"},
		{"test:gc/stress/TestEvict.java#g1", "A"},
		{"test:gc/stress/TestEvict.java#zgc", ""},
	})
}

func TestLargeSiteCountsThePageUnlessAskedForAll(t *testing.T) {
	index := site(filler(4001)...)
	page, all := run(t, index, "filler", search.Options{Facets: true}), run(t, index, "filler", search.Options{AllFacets: true})
	if page.Facets.Counted != 10 || all.Facets.Counted != 4001 || all.Facets.Groups[0].Values[0].Count != 4001 {
		t.Errorf("got %+v and %+v", page.Facets, all.Facets)
	}
}
