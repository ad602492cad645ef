package search_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/search/searchtest"
	"github.com/bugbook/bugbook/internal/trace"
)

const (
	pinned = "java.lang.IllegalStateException: page 17 is still pinned"
	runner = "org.junit.runners.ParentRunner.run"
)

var evicting = []string{"Page.free:30", "Pool.evict:88", "Pool.lambda$shrink$0:61", "Cache.put:12", "Server.handle:40", runner}

func failureSite(others int) search.Index {
	return site(append(filler(others),
		bug("PINNED", "Eviction frees a page in use", javaTrace(pinned, evicting...)),
		bug("DIRTY", "Lost write", javaTrace("java.lang.IllegalStateException: page 3 is dirty", evicting...)),
		bug("NULL", "Crash while shrinking", javaTrace("java.lang.NullPointerException", evicting...)),
		bug("LOAD", "Torn read", javaTrace("java.io.EOFException", "Disk.read:7", "Page.load:51", "Cache.put:15", "Server.handle:40", runner)),
		bug("PROSE", "Reaper never starts", "Scheduler.startReaper gives up with quorum unreachable."),
		bug("ASSERT", "Bad size", "pool: src/pool.c:88: shrink: Assertion `pool->size > 0' failed."),
		with(bug("TEST", "Flaky"), func(r *search.Record) { r.Tests = []string{"QueueTest"} }),
	)...)
}

func TestFailuresAreFoundOnSmallAndLargeSites(t *testing.T) {
	changed := []string{"Page.free:33", "Pool.release:5", "Pool.evict:97", "Pool.lambda$shrink$4:70", "Cache.store:12", "Server.handle:44"}
	wrapped := javaTrace("org.x.RequestException: failed", "Router.route", "Server.serve") + javaTrace("Caused by: "+pinned, evicting...)
	for _, others := range []int{0, 15, 2000} {
		check(t, failureSite(others), []row{
			{javaTrace(pinned, evicting...), "PINNED DIRTY NULL ..."},
			{javaTrace("java.lang.IllegalStateException: page 9 is dirty", evicting...), "DIRTY PINNED NULL ..."},
			{javaTrace("java.lang.NullPointerException", evicting...), "NULL ..."},
			{javaTrace(pinned, changed...), "PINNED ..."},
			{wrapped, "PINNED ..."},
			{"12:00:01 start\n" + strings.ReplaceAll("\n"+wrapped, "\n", "\n[ERROR] ") + "\nstatus:fixed -page\n", "PINNED ..."},
			{javaTrace("", "Page.load:52", "Cache.put:16", "Server.handle:41"), "LOAD ..."},
			{pinned, "PINNED ..."},
			{javaTrace("org.z.VoteException: quorum unreachable", "org.z.Scheduler.startReaper"), "PROSE"},
			{"app: src/pool.c:91: shrink: Assertion `pool->size > 0' failed.", "ASSERT"},
			{javaTrace("org.z.OddException: nothing alike", "org.z.Elsewhere.go", runner), ""},
		})
	}
}

func TestFailureIsFoundByItsTest(t *testing.T) {
	results, err := search.Run(failureSite(15), search.ForFailure(trace.Failure{Kind: trace.KindTest, Test: "org.x.QueueTest.drains"}), search.Options{})
	if err != nil || ids(results) != "TEST" {
		t.Errorf("got %q, %v", ids(results), err)
	}
}

func TestEqualLinesBreakTies(t *testing.T) {
	first, second := javaTrace("java.lang.Error", "Pool.evict:88", "Cache.put:12"), javaTrace("java.lang.Error", "Pool.evict:120", "Cache.put:12")
	check(t, site(bug("A", "A", first), bug("B", "B", second)), []row{{first, "A B"}, {second, "B A"}})
}

func TestEarliestOfEqualReportsComesFirst(t *testing.T) {
	text := javaTrace(pinned, evicting...)
	dated := func(id, date string) *search.Record {
		return with(bug(id, "Crash", text), func(r *search.Record) { r.Date = date })
	}
	check(t, site(dated("UNDATED", ""), dated("LATER", "2026-02-01"), dated("FIRST", "2026-01-31")), []row{{text, "FIRST LATER UNDATED"}})
}

func TestOwnTraceComesBeforeAQuotedOne(t *testing.T) {
	text := javaTrace(pinned, evicting...)
	quoted := with(bug("QUOTED", "A", text), func(r *search.Record) { r.Failures[0].Own = false })
	check(t, site(quoted, bug("OWN", "B", text)), []row{{text, "OWN QUOTED"}, {"Page.free", "OWN QUOTED"}})
}

func TestSiteChoosesItsNoise(t *testing.T) {
	records := []*search.Record{
		bug("RUNNER", "A", javaTrace("java.lang.Error", "org.y.One.go", runner)),
		bug("SERVER", "B", javaTrace("java.lang.Error", "org.y.Two.go", "Server.handle")),
	}
	query := javaTrace("org.z.OddException", "org.z.Three.go", "Server.handle", runner)
	check(t, site(records...), []row{{query, "SERVER"}, {javaTrace("org.z.OddException", runner), "RUNNER"}})
	changed := search.Settings{Noise: []string{"org.x.Server.*"}, NotNoise: []string{"org.junit.*"}}
	check(t, searchtest.Index(changed, records...), []row{{query, "RUNNER"}})
}

func TestSharedFramesAreAligned(t *testing.T) {
	query := javaTrace(pinned, "Page.free", "Pool.release", "Pool.evict", "Cache.put", runner)
	m := run(t, failureSite(0), query, search.Options{}).Hits[0].Match
	var got []string
	for _, row := range m.Rows {
		side := func(f *trace.Frame) string {
			if f == nil {
				return ""
			}
			return f.Key[strings.LastIndex(f.Key, ".")+1:]
		}
		got = append(got, side(row.Query)+"|"+side(row.Entry))
	}
	const want = "[free|free release| evict|evict |lambda$shrink put|put |handle run|run] 3 org.x.Page.free true"
	if got := fmt.Sprintf("%v %d %s %v", got, m.Shared, m.From, m.Rows[6].Noise); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// countingIndex records what a browser would have to fetch.
type countingIndex struct {
	search.Index
	lookups, keys, fetches, records int
}

func (c *countingIndex) Lookup(keys []search.Key) ([][]search.Term, error) {
	c.lookups, c.keys = c.lookups+1, c.keys+len(keys)
	return c.Index.Lookup(keys)
}

func (c *countingIndex) Records(docs []search.Doc) ([]*search.Record, error) {
	c.fetches, c.records = c.fetches+1, c.records+len(docs)
	return c.Index.Records(docs)
}

func TestHugeLogCostsTwoRoundTrips(t *testing.T) {
	var log strings.Builder
	for i := range 2000 {
		log.WriteString(javaTrace(fmt.Sprintf("org.y.FillerException: attempt%c failed", 'a'+i%26), fmt.Sprintf("org.y.Filler%d.fill", i)))
	}
	index := &countingIndex{Index: failureSite(2000)}
	results := run(t, index, log.String()+javaTrace(pinned, evicting...), search.Options{})
	if !strings.Contains(ids(results), "PINNED") || index.lookups != 1 || index.keys > 60 || index.fetches != 1 || index.records > 10 {
		t.Errorf("got %q for %+v", ids(results), *index)
	}
}
