package search_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/bugbook/bugbook/internal/search"
)

func relate(records []*search.Record) [][]search.Relative {
	sketches := make([]search.Sketch, len(records))
	for i, r := range records {
		sketches[i] = search.Outline(r)
	}
	return search.Relate(sketches, search.Settings{})
}

func TestRelativesAndTheirReasons(t *testing.T) {
	records := []*search.Record{
		bug("PINNED", "Page freed while in use", javaTrace(pinned, evicting...)),
		bug("SAME", "Lost write", javaTrace("java.lang.Error", evicting...)),
		bug("NEAR", "Slow shrink", javaTrace("java.lang.Error", append([]string{"Lock.await"}, evicting[1:]...)...)),
		bug("RUNNER", "Torn read", javaTrace("java.lang.Error", "Disk.read", runner)),
		bug("LEASE", "Lease renewal races with shutdown"),
		bug("LEASES", "Leases lost at shutdown during renewal"),
	}
	want := []string{
		"[SAME 5 Page.free [] NEAR 4 Pool.evict []]",
		"[PINNED 5 Page.free [] NEAR 4 Pool.evict []]",
		"[PINNED 4 Pool.evict [] SAME 4 Pool.evict []]",
		"[]",
		"[LEASES 0  [Lease renewal shutdown]]",
		"[LEASE 0  [Leases shutdown renewal]]",
	}
	for i, relatives := range relate(records) {
		var got []any
		for _, r := range relatives {
			got = append(got, records[r.Entry].ID, r.Frames, r.From, r.Words)
		}
		if fmt.Sprint(got) != want[i] {
			t.Errorf("%s: got %v, want %s", records[i].ID, got, want[i])
		}
	}
}

func TestBugReportedManyTimesHasFiveSteadyRelatives(t *testing.T) {
	var records []*search.Record
	for i := range 300 {
		records = append(records, bug(fmt.Sprint(i), "Crash", javaTrace(pinned, evicting...)))
	}
	before, after := relate(records[:299]), relate(records)
	if len(after[299]) != 5 || !reflect.DeepEqual(before, after[:299]) {
		t.Errorf("the new entry has %d relatives, or it changed the others'", len(after[299]))
	}
}
