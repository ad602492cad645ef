//go:build linux

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const (
	benchEntries    = 17_000
	benchSignatures = 1_000
	benchFailures   = 1_000
	benchLogSize    = 1_000_000_000
)

// BenchmarkTriage runs the whole command on a generated site and log. The log's failures are, in equal
// parts, signatures' matches, new traces, entries' traces, and entries' traces with a frame renamed.
func BenchmarkTriage(b *testing.B) {
	dir := b.TempDir()
	writeBenchSite(b, dir)
	b.SetBytes(writeBenchLog(b, filepath.Join(dir, "run.log")))
	// A first search builds the index.
	if out, err := exec.Command("bugbook", "-C", dir, "search", benchWords[1]).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	for b.Loop() {
		command := exec.Command("bugbook", "-C", dir, "triage", "--json", filepath.Join(dir, "run.log"))
		out, _ := command.Output()
		var report struct{ Failures []struct{ Verdict string } }
		if err := json.Unmarshal(out, &report); err != nil {
			b.Fatal(err)
		}
		known := 0
		for _, f := range report.Failures {
			if f.Verdict == "known" {
				known++
			}
		}
		if len(report.Failures) != benchFailures || known != benchFailures*3/4 {
			b.Fatalf("%d failures, %d known", len(report.Failures), known)
		}
		state := command.ProcessState
		b.ReportMetric((state.UserTime() + state.SystemTime()).Seconds(), "cpu-s")
		b.ReportMetric(float64(state.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MiB")
	}
}

var benchWords = strings.Fields(`block cache client commit config connect event file flush handler index job lease lock
	merge node page pool queue reader replica report request retry scan server socket store stream task token writer`)

// A benchText makes text from one vocabulary, so that logs, signatures and traces keep resembling each other.
// As in real text, a few of its words are everywhere and most are rare.
type benchText struct {
	*rand.Rand
	rank *rand.Zipf
}

func newBenchText(seed int) benchText {
	r := rand.New(rand.NewPCG(uint64(seed), 1))
	return benchText{r, rand.NewZipf(r, 1.1, 10, 30_000)}
}

func (g benchText) words(n int, separator string) string {
	words := make([]string, n)
	for i := range words {
		for rank := int(g.rank.Uint64()) + 1; rank > 0; rank /= len(benchWords) {
			words[i] += benchWords[rank%len(benchWords)]
		}
	}
	return strings.Join(words, separator)
}

// trace gives 20 frames, which grow commoner towards the outermost.
func (g benchText) trace() string {
	text := "java.io.IOException: " + g.words(6, " ") + "\n"
	for depth := range 20 {
		n := depth*100_000 + g.IntN(max(10, 40_000>>depth))
		text += fmt.Sprintf("\tat org.shop.%s.Part%d.step%d(Part%[2]d.java:%[4]d)\n", benchWords[n%len(benchWords)], n/8, n%8, 1+g.IntN(900))
	}
	return text
}

func benchSignature(entry int) string {
	g := newBenchText(-entry - 1)
	return fmt.Sprintf("%s refused*%s code %d.", g.words(2, " "), g.words(2, " "), entry)
}

func writeBenchSite(b *testing.B, dir string) {
	if err := os.Mkdir(filepath.Join(dir, "content"), 0o755); err != nil {
		b.Fatal(err)
	}
	for i := range benchEntries {
		g, signature := newBenchText(i), ""
		if i < benchSignatures {
			signature = fmt.Sprintf("signatures: [%q]\n", benchSignature(i))
		}
		symptom := g.trace()
		text := fmt.Sprintf("---\ntitle: %s\n%s---\n\n## Symptom\n\n```\n%s```\n\n%s\n", g.words(6, " "), signature, symptom, g.words(100, " "))
		if err := os.WriteFile(filepath.Join(dir, "content", fmt.Sprintf("BUG-%d.md", i)), []byte(text), 0o644); err != nil {
			b.Fatal(err)
		}
	}
}

func writeBenchLog(b *testing.B, path string) (size int64) {
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	out, g := bufio.NewWriter(file), newBenchText(benchEntries)
	write := func(text string) {
		for line := range strings.Lines(text) {
			n, _ := fmt.Fprintf(out, "[2026-03-04T10:%02d:%02d.%03dZ] %s", g.IntN(60), g.IntN(60), g.IntN(1000), line)
			size += int64(n)
		}
	}
	chatter := make([]string, 10_000)
	for i := range chatter {
		chatter[i] = fmt.Sprintf("INFO org.shop.%s.Part%d: %s id=%d\n", g.words(1, ""), g.IntN(500), g.words(6, " "), g.Int32())
	}
	for i := range benchFailures {
		for size < int64(i+1)*benchLogSize/benchFailures {
			write(chatter[g.IntN(len(chatter))])
		}
		switch known := newBenchText(i * (benchEntries / benchFailures)).trace(); i % 4 {
		case 0:
			write(strings.Replace(benchSignature(i), "*", " by node 7: ", 1) + "\n")
		case 1:
			write(g.trace())
		case 2:
			write(known)
		case 3:
			lines := strings.SplitAfter(known, "\n")
			lines[6] = "\tat org.shop.Retry.run(Retry.java:12)\n"
			write(strings.Join(lines, ""))
		}
	}
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}
	return size
}
