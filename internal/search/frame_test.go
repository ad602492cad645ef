package search_test

import (
	"fmt"
	"testing"

	"github.com/bugbook/bugbook/internal/search"
)

func frameSite() search.Index {
	return site(
		bug("MENTION", "Slow", "Pool.evict is hot."),
		bug("PASSES", "Torn write", javaTrace("java.io.IOException", "Disk.write", "Page.flush", "Pool.evict:90", "Main.lambda$run$3")),
		bug("FAILS", "Null page", javaTrace("java.lang.AssertionError", "org.junit.Assert.fail", "Pool.evict:88", "Main.lambda$run$1")),
		bug("NESTED", "Stuck", javaTrace("java.lang.Error", "org.y.Cache$Pool.drain", "org.y.Whirlpool.spin")),
		bug("NODE", "Unhandled", "Error: boom\n    at Socket.emit (node:events:517:28)\n    at addChunk (node:internal/streams/readable:368:12)\n"),
		bug("NATIVE", "Use after free", "#0 0x55d0c1 in cache::Arena::release(int) src/arena.cpp:21:7\n#1 0x55d0f2 in worker src/main.cpp:5:3\n"),
	)
}

func TestOneFrameHoweverTyped(t *testing.T) {
	check(t, frameSite(), []row{
		{"\tat org.x.Pool.evict(Pool.java:88)\n", "FAILS PASSES MENTION"},
		{"[ERROR] at org.x.Pool.evict(Pool.java:88)", "FAILS PASSES MENTION"},
		{"org.x.Pool.evict", "FAILS PASSES MENTION"},
		{"Pool.evict", "FAILS PASSES MENTION"},
		{"Pool.evict()", "FAILS PASSES ..."},
		{"pool.evict", "FAILS PASSES MENTION"},
		{"Pool#evict", "FAILS PASSES MENTION"},
		{"Pool::evict", "FAILS PASSES MENTION"},
		{"evict", "FAILS PASSES MENTION"},
		{"status:open Pool.evict", "FAILS PASSES MENTION"},
		{"Pool.evict -exception:IOException", "FAILS MENTION"},
		{"org.y.*", "NESTED"},
		{"Page.*", "PASSES"},
		{"*.flush", "PASSES"},
		{"Pool.java:90", "PASSES"},
		{"Pool.java", "FAILS PASSES ..."},
		{"Pool.drain", "NESTED"},
		{"Main.lambda$run$7", "FAILS PASSES"},
		{"org.junit.Assert.fail", "FAILS"},
		{"at org.moved.Pool.evict(Pool.java:88)", "~FAILS ~PASSES"},
		{"_ZN5cache5Arena7releaseEi", "NATIVE"},
		{"cache::Arena::release(int)", "NATIVE"},
		{"#0 0x1234 in cache::Arena::release(int) src/arena.cpp:21:7", "NATIVE"},
		{"src/arena.cpp:21", "NATIVE"},
		{"Page.java:4000", "PASSES"},
		{"Arena::release+0x40", "NATIVE"},
		{"_ZN5cache5Arena7releaseEi+0x25", "NATIVE"},
	})
}

func TestSameLineOrNumberBreaksTies(t *testing.T) {
	index := site(bug("A", "A", javaTrace("java.lang.Error", "Main.lambda$run$1:5")), bug("B", "B", javaTrace("java.lang.Error", "Main.lambda$run$2:6")))
	check(t, index, []row{
		{"Main.lambda$run$1", "A B"},
		{"Main.lambda$run$2", "B A"},
		{"at org.x.Main.lambda$run$9(Main.java:6)", "B A"},
	})
}

func TestFrameOperatorsGiveHoldersOnly(t *testing.T) {
	check(t, frameSite(), []row{
		{"frame:org.x.Pool.evict", "FAILS PASSES"},
		{"frame:Pool::evict torn", "PASSES"},
		{"frame:evict -frame:Disk.write", "FAILS"},
		{"frame:org.moved.Pool.evict", ""},
		{"frame:Pool.spin", ""},
		{"frame:org.x.Main.lambda$run", "FAILS PASSES"},
		{"top:Pool.evict", "FAILS"},
		{"top:org.x.*", "PASSES FAILS"},
		{"file:Pool.java", "FAILS PASSES"},
		{"file:pool.java:88", "FAILS"},
		{"file:node:events", "NODE"},
		{"file:node:events:517:28", "NODE"},
		{"file:arena", "NATIVE"},
		{"file:*.cpp", "NATIVE"},
	})
}

func TestFrameResultShowsWhereTheFrameIs(t *testing.T) {
	m := run(t, frameSite(), "Page.flush", search.Options{}).Hits[0].Match
	if m == nil || m.From != "org.x.Page.flush" || len(m.Rows) != 4 || m.Rows[0].Query != nil || m.Rows[1].Query == nil {
		t.Errorf("got %+v", m)
	}
}

func TestComplete(t *testing.T) {
	for _, row := range []row{
		{"org.x.P", "[{org.x.Pool.evict 2} {org.x.Page.flush 1}]"},
		{"pool.", "[{org.x.Pool.evict 2} {org.y.Cache$Pool.drain 1}]"},
		{"Pool#ev", "[{org.x.Pool.evict 2}]"},
		{"Arena::", "[{cache.Arena.release 1}]"},
		{"f", "[{org.x.Page.flush 1} {org.junit.Assert.fail 1}]"},
		{"nothing", "[]"},
		{"", "[]"},
	} {
		if got, err := search.Complete(frameSite(), row.query, 5); err != nil || fmt.Sprint(got) != row.want {
			t.Errorf("%q: got %v, %v; want %s", row.query, got, err, row.want)
		}
	}
}
