package triage

import (
	"slices"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/search/searchtest"
	"github.com/bugbook/bugbook/internal/wildcard"
)

func TestCheckSignature(t *testing.T) {
	for _, c := range []struct{ parts, want string }{
		{"assert(page->pins == 0) failed", ""},
		{"StressTest*FAILED|checksum", ""},
		{"E1234", ""},
		{"", "empty"},
		{"checksum| * ", "empty"},
		{"a*b", "too much"},
		{"java.lang.Exception", "too much"},
		{"Test*FAILED|ERROR", "too much"},
		{"one\ntwo lines", "one line"},
		{strings.Repeat("long ", 500), "longer"},
	} {
		err := CheckSignature(strings.Split(c.parts, "|"))
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v; want %q", c.parts, err, c.want)
		}
	}
}

func TestSignatures(t *testing.T) {
	index := searchtest.Index(search.Settings{Ignore: [][]string{{"thrown on purpose"}}},
		entry("BAD", "", signed("*"), signed("Exception"), signed("", "pinned")),
		entry("ONE", "", signed("lease*expired")),
		entry("TWO", "", signed("StressTest*FAILED", "checksum mismatch")),
		entry("MIXED", "", signed("IllegalStateException", "Ledger.open")))
	filler := strings.Repeat("an ordinary line of the log\n", 30_000)
	checkLogs(t, index, []logCase{
		{"outside any failure", "starting\nlease 12 has expired\n", "known ONE"},
		{"repeated", "lease 12 expired\nlease 13 expired", "known ONE x2"},
		{"across lines", "lease 12\nhas expired\n", "nothing"},
		{"in another case", "Lease 12 Expired\n", "nothing"},
		{"in colours", "lea\x1b[1mse\x1b[0m 12 ex\x1b[31mpired\r\n", "known ONE"},
		{"with no-break spaces", "StressTest\u00a0FAILED\nchecksum\u00a0mismatch\n", "known TWO"},
		{"within one of two failures", java("java.io.IOException: lease 4 expired", "Lock.renew") + evictTrace, "known ONE; new"},
		{"between two failures", ledgerTrace + "\nlease 4 expired\n\n" + evictTrace, "new; known ONE; new"},
		{"parts in order", "StressTest run 3 FAILED\n" + filler + "checksum mismatch\n", "known TWO"},
		{"parts on one line", "StressTest FAILED: checksum mismatch\n", "known TWO"},
		{"parts out of order", "checksum mismatch\nStressTest run 3 FAILED\n", "nothing"},
		{"a first part serves once", "StressTest FAILED\n" + java("java.lang.Error: checksum mismatch", "Page.verify") +
			java("java.lang.Error: checksum mismatch", "Mail.verify"), "known TWO; new"},
		{"parts in two failures", evictTrace + ledgerTrace, "new; new"},
		{"ignored", java("java.lang.Error: thrown on purpose", "Test.run") + "lease expired, thrown on purpose\n" + evictTrace, "new; 2 ignored"},
		{"an ignore signature is no failure", "thrown on purpose\n", "nothing"},
		{"on more lines than may wait", strings.Repeat("the lease expired\n", 3*maxPending) + evictTrace, "known ONE x98304; new"},
	})
	if log, _ := NewLog(index); len(log.Skipped) != 3 {
		t.Errorf("skipped %v", log.Skipped)
	}
}

func TestSignatureOfAnyLengthAtAnyOffset(t *testing.T) {
	const alphabet = "abcdefghijklmnopqrstuvwxyz"
	for length := 1; length <= len(alphabet); length++ {
		matcher := NewMatcher([][]string{{alphabet[:length]}, {"-" + alphabet[:length] + "?"}})
		for padding := range 100 {
			text := strings.Repeat("-", padding/10) + alphabet[:length] + strings.Repeat("-", padding%10)
			if got := matcher.Matching(text); !slices.Equal(got, []int{0}) {
				t.Fatalf("%q matches %v", text, got)
			}
		}
	}
}

// matchesSlowly is the definition of a signature.
func matchesSlowly(parts []string, text string) bool {
	for line := range strings.Lines(text) {
		for len(parts) > 0 {
			end := wildcard.End(strings.TrimSpace(parts[0]), line)
			if end < 0 {
				break
			}
			parts, line = parts[1:], line[end:]
		}
	}
	return len(parts) == 0
}

func FuzzMatcher(f *testing.F) {
	f.Add("lease*expired", "a|b*b|a", "the lease\nlease expired\na\nbb a")
	f.Add("aab|ab", "*|x", "aaab ab")
	f.Fuzz(func(t *testing.T, first, second, text string) {
		signatures := [][]string{strings.Split(first, "|"), strings.Split(second, "|")}
		got := NewMatcher(signatures).Matching(text)
		for s, parts := range signatures {
			if CheckSignature(parts) != nil || strings.ContainsAny(text, "\x1b\u00a0") {
				continue
			}
			if want := matchesSlowly(parts, text); slices.Contains(got, s) != want {
				t.Errorf("%q in %q: got %v; want %v", parts, text, got, want)
			}
		}
	})
}
