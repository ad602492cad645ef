package triage

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/search/searchtest"
)

func TestVerdictOnAStack(t *testing.T) {
	changed := func(from, to string) string { return java(pinned, strings.Replace(evictPath, from, to, 1)) }
	headed := func(header string) string { return java(header, evictPath) }
	checkLogs(t, site(entry("A", evictTrace), entry("B", ledgerTrace)), []logCase{
		{"the same", evictTrace, "known A"},
		{"other line numbers", strings.ReplaceAll(evictTrace, "java:1", "java:34"), "known A"},
		{"other data in the message", headed("java.lang.IllegalStateException: page 0x7f3a is still pinned"), "known A"},
		{"rearranged and cut", java(pinned, "Pool.evict Pool.shrink Cache.trim Lock.hold Cache.insert Retry.run Store.save Order.commit"), "known A"},
		{"wrapped", java("java.lang.RuntimeException: job failed", "Job.await Main.main") + "Caused by: " + evictTrace, "known A"},
		{"passed on", headed("org.shop.RemoteException: " + pinned), "known A"},
		{"repeated", evictTrace + "retrying\n" + strings.Replace(evictTrace, "7", "9", 1) + ledgerTrace, "known A x2; known B"},

		{"another kind", headed("java.lang.IllegalArgumentException: page 7 is still pinned"), "similar A"},
		{"another message", headed("java.lang.IllegalStateException: the pool was closed"), "similar A"},
		{"another top frame", changed("Pool.evict", "Pool.flush"), "similar A"},
		{"a new frame on top", changed("Pool.evict", "Page.free Pool.evict"), "similar A"},
		{"another caller", changed("Pool.shrink", "Pool.clear"), "similar A"},
		{"other callers", java(pinned, "Pool.evict Pool.shrink Cache.trim Timer.fire Timer.loop Janitor.sweep Janitor.run"), "similar A"},
		{"one frame", java(pinned, "Pool.evict"), "similar A"},
		{"no header", java("", evictPath), "similar A"},
		{"a new cause", evictTrace + java("Caused by: java.io.EOFException", "Disk.read Page.load"), "similar A"},

		{"nothing shared", java(pinned, "Mailer.send Mailer.drain Outbox.run"), "new"},
		{"only the outermost frames", java("java.lang.NullPointerException", "Cart.sum Cart.show View.draw Handler.handle Server.serve"), "new"},
		{"no failure", "all quiet\n", "nothing"},
	})
}

func TestFrameworkFramesTellNothing(t *testing.T) {
	const (
		header  = "java.util.ConcurrentModificationException"
		library = "java.util.HashMap$HashIterator.nextNode java.util.HashMap$KeyIterator.next java.util.AbstractCollection.toArray"
		runner  = "java.lang.reflect.Method.invoke org.junit.runners.ParentRunner.run java.lang.Thread.run"
	)
	records := []*search.Record{entry("A", java(header, library, "Cart.items", runner)), entry("B", java("java.lang.Error", library))}
	checkLogs(t, site(records...), []logCase{
		{"the same application frame", java(header, library, "Cart.items", runner), "known A"},
		{"another", java(header, library, "Index.keys", runner), "new"},
		{"none", java(header, library, runner), "new"},
		{"as the cause of a new wrapper", java(otherError, "Sync.pull") + java("Caused by: java.lang.Error", library), "new"},
	})
	checkLogs(t, searchtest.Index(search.Settings{NotNoise: []string{"java.util.*"}}, records...), []logCase{
		{"where the library is the subject", java(header, library, "Index.keys", runner), "known A"},
	})
}

func TestRenamedFrameBelowALibrary(t *testing.T) {
	refused := func(frames string) string {
		return java("java.net.ConnectException: Connection refused", "sun.nio.ch.Net.poll sun.nio.ch.Net.connect java.net.Socket.connect", frames)
	}
	checkLogs(t, site(entry("A", refused("Link.open Link.get Client.call Files.list"))), []logCase{
		{"with its callers", refused("Link.dial Link.get Client.call Files.list"), "known A"},
		{"without", refused("Link.dial Link.get Client.call Lease.renew"), "similar A"},
	})
}

func TestSiteNoise(t *testing.T) {
	records := []*search.Record{entry("A", java(pinned, "Check.that", evictPath))}
	log := java(pinned, "Check.state", evictPath)
	checkLogs(t, site(records...), []logCase{{"without", log, "similar A"}})
	checkLogs(t, searchtest.Index(search.Settings{Noise: []string{"org.shop.Check.*"}}, records...), []logCase{{"with", log, "known A"}})
}

func TestShortCauseLeavesTheVerdictToItsWrapper(t *testing.T) {
	failed := func(callers string) string {
		return java("java.io.IOException: call failed", "Client.wrap Client.call", callers) + java("Caused by: java.io.EOFException", "Link.read Link.run")
	}
	checkLogs(t, site(entry("A", failed("Files.list Browser.show Browser.open Window.click"))), []logCase{
		{"the same callers", failed("Files.list Browser.show Browser.open"), "known A"},
		{"others", failed("Lease.renew Lease.keep Keeper.tick Keeper.loop"), "similar A"},
	})
}

func TestMessagesThatNameCode(t *testing.T) {
	event := func(state string) string {
		return java("org.shop.StateException: the order can not take the event PAID while it is "+state, evictPath)
	}
	checkLogs(t, site(entry("A", event("CLOSED"))), []logCase{{"another constant", event("SHIPPED"), "similar A"}})
}

func TestRunawayRecursion(t *testing.T) {
	overflow := func(top string) string {
		return java("java.lang.StackOverflowError", top, strings.Repeat("Tree.walk Node.visit Node.accept ", 100))
	}
	checkLogs(t, site(entry("A", overflow("Node.name"))), []logCase{{"ending elsewhere in the cycle", overflow("Node.size Node.accept"), "known A"}})
}

func TestEntryLimitsWhatMakesItKnown(t *testing.T) {
	quoted := func(r *search.Record) { r.Failures[0].Own = false }
	checkLogs(t, site(entry("A", evictTrace, quoted)), []logCase{{"a trace from its discussion", evictTrace, "similar A"}})

	onlySigned := func(r *search.Record) { r.SignatureOnly = true }
	checkLogs(t, site(entry("A", evictTrace, onlySigned, signed("page 9 is"))), []logCase{
		{"the stack alone", evictTrace, "similar A"},
		{"the signature", strings.Replace(evictTrace, "7", "9", 1), "known A"},
	})

	unless := func(r *search.Record) { r.Unless = []string{"out of * space"} }
	filler := strings.Repeat("an ordinary line of the log\n", 20)
	checkLogs(t, site(entry("A", evictTrace, unless, signed("cannot shrink the pool"))), []logCase{
		{"just after", evictTrace + "note: out of disk space\n", "similar A"},
		{"just before", "note: out of disk space\n" + evictTrace, "similar A"},
		{"far away", "note: out of disk space\n" + filler + evictTrace, "known A"},
		{"in the next failure", evictTrace + java("java.io.IOException: out of disk space", "Disk.write"), "known A; new"},
		{"in one of two repeats", evictTrace + filler + evictTrace + "out of swap space\n", "known A; similar A"},
		{"beside a signature", "cannot shrink the pool: out of disk space\n", "similar A"},
	})
}

func TestOwnTraceIsFoundAmongManyAlike(t *testing.T) {
	var records []*search.Record
	for i := range 60 {
		records = append(records, entry(fmt.Sprint("QUOTE-", i), evictTrace, func(r *search.Record) { r.Failures[0].Own = false }))
	}
	records[30] = entry("A", ledgerTrace+evictTrace)
	index := site(records...)
	checkLogs(t, index, []logCase{{"in triage", evictTrace, "known A"}})
	if first := ask(t, index, evictTrace, search.Options{Limit: 1}).Results[0]; first.ID != "A" {
		t.Errorf("the first result is %s", first.ID)
	}
}

func TestWhoNeedsAPerson(t *testing.T) {
	for _, c := range []struct {
		status, duplicateOf, build string
		want                       bool
	}{
		{"open", "", "", false},
		{"diagnosed", "", "", false},
		{"wontfix", "", "", false},
		{"fixed", "", "", true},
		{"closed", "", "", true},
		{"fixed", "", "2.1.3", false},
		{"fixed", "", "2.1.4", true},
		{"fixed", "", "1.0.0", true},
		{"duplicate", "open-1", "", false},
		{"duplicate", "SECOND-HAND", "", true},
		{"duplicate", "SECOND-HAND", "3.0.0", false},
		{"duplicate", "ELSEWHERE-1", "", true},
		{"duplicate", "A", "", true},
	} {
		index := site(
			entry("A", evictTrace, func(r *search.Record) {
				r.Status, r.DuplicateOf, r.Fixes = c.status, c.duplicateOf, []search.Fix{{Version: "2.1.4"}}
			}),
			entry("B", "", func(r *search.Record) { r.Names = []string{"OPEN-1"} }),
			entry("SECOND-HAND", "", func(r *search.Record) { r.Status, r.DuplicateOf = "duplicate", "C" }),
			entry("C", "", func(r *search.Record) { r.Status, r.Fixes = "fixed", []search.Fix{{Version: "3.0.1"}} }))
		log, _ := NewLog(index)
		_, _ = log.Read("run.log", strings.NewReader(evictTrace))
		if report, err := log.Judge(index, c.build); err != nil || report.NeedsPerson() != c.want {
			t.Errorf("%+v: got %+v, %v", c, report, err)
		}
	}
}

func TestManyFailuresKeepTheirOrder(t *testing.T) {
	var records []*search.Record
	var text strings.Builder
	var want []string
	for i := range commonPostings + 1 {
		path := fmt.Sprintf("Step%d.run Flow.next Flow.start Handler.handle", i)
		records = append(records, entry(fmt.Sprint(i), java(pinned, path)))
		text.WriteString(java(pinned, path, "Server.serve"))
		want = append(want, fmt.Sprint("known ", i))
	}
	index := site(records...)
	log, _ := NewLog(index)
	_, _ = log.Read("run.log", strings.NewReader(text.String()))
	if report, err := log.Judge(index, ""); err != nil || outline(report) != strings.Join(want, "; ") {
		t.Errorf("got %s, %v", outline(report), err)
	}
}

func TestFailuresPastTheLimitNeedAPerson(t *testing.T) {
	var text strings.Builder
	for i := range maxListed + 2 {
		text.WriteString(java(pinned, fmt.Sprintf("Pool.evict%c%c", 'a'+i/26, 'a'+i%26)))
	}
	answer := ask(t, site(entry("A", "", signed("is still pinned"))), text.String(), search.Options{})
	if len(answer.Findings) != maxListed || answer.Unjudged != 2 || !answer.NeedsPerson() || answer.Verdict == Known {
		t.Errorf("%d findings, %d unjudged, verdict %s", len(answer.Findings), answer.Unjudged, answer.Verdict)
	}
}

func TestSitesOwnFrameworkTellsNothing(t *testing.T) {
	const refused, rpc = "java.io.IOException: call refused", "Link.open Link.get Client.call Stub.invoke"
	var records []*search.Record
	for i := range commonHolders + 1 {
		records = append(records, entry(fmt.Sprint(i), java("java.io.EOFException", rpc, fmt.Sprintf("Task%d.run", i))))
	}
	records = append(records, entry("A", java(refused, rpc, "Files.list")))
	verdict := func(records []*search.Record, text string) Verdict {
		return judged(t, site(records...), text).Findings[0].Verdict
	}
	for _, c := range []struct {
		name      string
		got, want Verdict
	}{
		{"only the framework shared", verdict(records, java(refused, rpc, "Lease.renew")), Similar},
		{"a caller too", verdict(records, java(refused, rpc, "Files.list Browser.show")), Known},
		{"the very same trace", verdict(append(records, entry("B", java(refused, rpc))), java(refused, rpc)), Known},
		{"on a small site", verdict(records[len(records)-20:], java(refused, rpc)), Known},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %s; want %s", c.name, c.got, c.want)
		}
	}
}

func TestCarriageReturnsEndLines(t *testing.T) {
	text := strings.ReplaceAll("starting\nlease 4\nexpired\nlease 5 expired\nretrying\n"+evictTrace, "\n", "\r")
	report := judged(t, site(entry("A", evictTrace), entry("B", "", signed("lease*expired"))), text)
	if outline(report) != "known B; known A" || report.Findings[0].Line != 4 || report.Findings[1].Line != 6 {
		t.Errorf("got %+v", report.Findings)
	}
}

func TestKnownFailureDoesNotExcuseARunCutShort(t *testing.T) {
	const timeout = "[ERROR] Failed to execute goal on project shop: There was a timeout in the fork\n"
	records := []*search.Record{entry("A", evictTrace), entry("HANG", "", signed("Running DrainTest", "timeout in the fork"))}
	checkLogs(t, searchtest.Index(search.Settings{Ignore: [][]string{{"shop/sketch [build failed]"}}}, records...), []logCase{
		{"a timeout", evictTrace + timeout, "known A; new"},
		{"a timeout alone", timeout, "nothing"},
		{"a compiler's error", "FAIL\tshop/cart [build failed]\n" + evictTrace, "new; known A"},
		{"a known hang", evictTrace + "Running DrainTest\n" + timeout, "known A; known HANG"},
		{"ignored", evictTrace + "FAIL\tshop/sketch [build failed]\n", "known A; 1 ignored"},
	})
	if verdict := ask(t, site(records...), "Timeout has been exceeded", search.Options{}).Verdict; verdict != "" {
		t.Errorf("typed words got the verdict %s", verdict)
	}
}

func TestAnotherVariableIsNull(t *testing.T) {
	null := func(name string) string {
		return java(`java.lang.NullPointerException: Cannot invoke "org.shop.Item.price()" because "`+name+`" is null`, evictPath)
	}
	checkLogs(t, site(entry("A", null("item"))), []logCase{
		{"another", null("gift"), "similar A"},
		{"without its name", null("<local4>"), "known A"},
	})
}

func TestSignatureTakesNoPartFromAnotherTest(t *testing.T) {
	const stress = "StressTest > churn() FAILED\n"
	mismatch := java("java.lang.AssertionError: checksum mismatch", "Sums.check")
	checkLogs(t, site(entry("A", "", signed("StressTest*FAILED", "checksum mismatch"))), []logCase{
		{"its own", stress + mismatch, "known A"},
		{"the next test's", stress + "    java.lang.AssertionError at StressTest.java:3\n\nCopyTest > copies() FAILED\n" + mismatch, "new; new"},
	})
}

func TestCrashReportsLaterSections(t *testing.T) {
	crash := "#  SIGBUS (0x7) at pc=0x00007f3b5e641e10, pid=44, tid=45\n# Problematic frame:\n# V  [libjvm.so+0x41e10]  Copy::bytes()+0x40\n" +
		"---------------  T H R E A D  ---------------\n" + strings.Repeat("\n", 50) +
		"Event: 0.885 Thread 0x00007f22880180b0 Exception <a 'java/net/ConnectException'{0x69e61fae8}: Connection refused>\n"
	for _, c := range []struct {
		name  string
		index search.Index
		want  string
	}{
		{"a caught exception", site(entry("A", "", signed("Connection refused"))), "new"},
		{"an ignored one", searchtest.Index(search.Settings{Ignore: [][]string{{"Connection refused"}}}, entry("A", "")), "new"},
		{"with the crash's own text", site(entry("A", "", signed("Copy::bytes", "Connection refused"))), "known A"},
		{"another line", site(entry("A", "", signed("UseLargePages"))), "known A"},
	} {
		text := crash + "jvm_args: -XX:+UseLargePages\n"
		log, _ := NewLog(c.index)
		_, _ = log.ReadCrashReport("hs_err_pid44.log", strings.NewReader(text))
		read, _ := log.Judge(c.index, "")
		if pasted := outline(&ask(t, c.index, text, search.Options{}).Report); outline(read) != c.want || pasted != c.want {
			t.Errorf("%s: read, it gives %s; pasted, %s; want %s", c.name, outline(read), pasted, c.want)
		}
	}
}
