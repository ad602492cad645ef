package trace

import (
	"errors"
	"flag"
	"io"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func repeated(unit string) func(int) string {
	return func(size int) string { return repeatTo(size, unit) }
}

var hostileInputs = []struct {
	name string
	make func(size int) string
}{
	{"one word", repeated("a::b")},
	{"one line", repeated("at org.shelf.Desk.lend(Desk.java:4) ")},
	{"escaped line", repeated(`\n\tat org.shelf.Desk.lend(Desk.java:4)`)},
	{"recursion", repeated("\tat org.shelf.Desk.lend(Desk.java:4)\n")},
	{"nested templates", func(size int) string {
		return repeatTo(size, "#0 0x4a1c2e in f"+strings.Repeat("<a", 8000)+strings.Repeat(">", 8000)+"() /a.cpp:1\n")
	}},
	{"nested mangling", func(size int) string {
		return repeatTo(size, "./a(_Z1f"+strings.Repeat("1aI", 900)+"i"+strings.Repeat("E", 900)+"+0x1)[0x4a1c2e]\n")
	}},
	{"open brackets", repeated("by 0x1: a::b< ")},
	{"open names", repeated("1 a 0x12345678 a::b< ")},
	{"open quotes", repeated(`File " thread ' panicked at ' assert( `)},
	{"open arguments", repeated(`#1 0x4a1c2e in f (a=" `)},
	{"numbers", repeated("1 0x1 a::b ")},
	{"headers", repeated("java.io.IOException: ")},
	{"blank lines", func(size int) string { return "Error: x" + strings.Repeat("\n", size) }},
	{"spaces", func(size int) string { return repeatTo(size, "at a::b"+strings.Repeat(" ", 9000)) }},
	{"prefixes", repeated("> [a::b] ")},
	{"binary", func(size int) string {
		junk := make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{}).Read(junk)
		return string(junk)
	}},
}

func TestHostileInputKeepsInvariants(t *testing.T) {
	for _, input := range hostileInputs {
		t.Run(input.name, func(t *testing.T) { checkInvariants(t, input.make(maxLine+maxFrame)) })
	}
}

func TestLongInputLosesNoFrame(t *testing.T) {
	const frames = maxFrames + 10
	for _, separator := range []string{"\n\t", " ", `\n\t`} {
		failures := Parse("java.lang.StackOverflowError" + strings.Repeat(separator+"at org.shelf.Desk.lend(Desk.java:4)", frames))
		if len(failures) != 2 || len(failures[0].Root().Frames) != maxFrames || len(failures[1].Root().Frames) != 10 {
			t.Errorf("separator %q: %d failures, want one that is full and one of 10 frames", separator, len(failures))
		}
	}
}

func TestScannerReportsAReadError(t *testing.T) {
	broken := errors.New("disk is gone")
	s := NewScanner(io.MultiReader(strings.NewReader("\tat org.shelf.Desk.lend(Desk.java:4)\n"), iotest.ErrReader(broken)))
	if !s.Scan() || s.Scan() || !errors.Is(s.Err(), broken) {
		t.Errorf("want the failure before the error, then %v; got %v", broken, s.Err())
	}
}

func TestOnLinesSeesEveryLineOnce(t *testing.T) {
	text := repeatTo(3*maxLine, "a line of the log\n") + "the last"
	var seen strings.Builder
	s := NewScanner(iotest.HalfReader(strings.NewReader(text)))
	lines := 1
	s.OnLines = func(firstLine int, block []byte) {
		if firstLine != lines || seen.Len() > 0 && text[seen.Len()-1] != '\n' {
			t.Errorf("a block at offset %d says line %d; want the start of line %d", seen.Len(), firstLine, lines)
		}
		lines += strings.Count(string(block), "\n")
		seen.Write(block)
	}
	if s.Scan() || seen.String() != text {
		t.Errorf("saw %d of %d bytes", seen.Len(), len(text))
	}
}

// TestDamagedTraces cuts and splices the fixtures, which reaches deeper into the rules than random bytes do.
func TestDamagedTraces(t *testing.T) {
	byName := fixtures(t)
	var texts []string
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		texts = append(texts, byName[name][:min(len(byName[name]), 3000)])
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range *splices {
		var damaged strings.Builder
		text, at := texts[random.IntN(len(texts))], 0
		for range 1 + random.IntN(8) {
			if at = max(0, at+random.IntN(40)-20); at >= len(text) || random.IntN(4) == 0 {
				text = texts[random.IntN(len(texts))]
				at = random.IntN(len(text))
			}
			piece := text[at:min(len(text), at+random.IntN(300))]
			at += len(piece)
			damaged.WriteString(piece + []string{"", "", " ", "\n", `\n\t`, "&lt;"}[random.IntN(6)])
		}
		checkFailures(t, damaged.String(), Parse(damaged.String()))
	}
}

var splices = flag.Int("splices", 5000, "how many damaged traces to read")

func FuzzParse(f *testing.F) {
	for _, text := range fixtures(f) {
		for len(text) > 0 { // short seeds mutate better
			n := min(len(text), 700)
			f.Add(text[:n])
			text = text[n:]
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkInvariants(t, text)
		ReadFrame(text)
		if n := PrefixLen(text); n > len(text) || len(Clean(text)) > len(text) {
			t.Errorf("the prefix has %d bytes, and the rest is %q", n, Clean(text))
		}
	})
}

// checkInvariants checks what callers rely on for any text.
func checkInvariants(t *testing.T, text string) {
	t.Helper()
	failures := Parse(text)
	var streamed []Failure
	for s := NewScanner(iotest.HalfReader(strings.NewReader(text))); s.Scan(); {
		streamed = append(streamed, s.Failure())
	}
	if !reflect.DeepEqual(streamed, failures) {
		t.Fatalf("Scanner gives %d failures and Parse %d, or they differ", len(streamed), len(failures))
	}
	checkFailures(t, text, failures)
}

func checkFailures(t *testing.T, text string, failures []Failure) {
	t.Helper()
	end := 0
	for _, f := range failures {
		if f.Span.Start < end || f.Span.End < f.Span.Start || f.Span.End > len(text) || strings.Contains(f.Kind+f.Message+f.Test, "\n") {
			t.Fatalf("after offset %d of %d: failure %q %q at %v\n%.2000q", end, len(text), f.Kind, f.Message, f.Span, text)
		}
		end = f.Span.End
		for _, s := range f.Stacks {
			if len(s.Frames) == 0 || !inside(s.Header, Span{0, len(text)}) {
				t.Fatalf("a stack has %d frames and its header at %v", len(s.Frames), s.Header)
			}
			for _, frame := range s.Frames {
				if frame.Key == "" || strings.Contains(frame.Key, "\n") || !inside(frame.Span, f.Span) || !inside(frame.Name, frame.Span) || !inside(frame.Source, frame.Span) {
					t.Fatalf("in a failure at %v: %+v\n%.2000q", f.Span, frame, text)
				}
			}
		}
	}
}

func inside(inner, outer Span) bool {
	return inner == Span{} || outer.Start <= inner.Start && inner.Start <= inner.End && inner.End <= outer.End
}
