// Package bench times the built command on a made-up site:
//
//	go test ./bench -bench . -benchtime 5x -entries 17000
package bench

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bugbook/bugbook/bench/corpus"
	"github.com/bugbook/bugbook/internal/sitetest"
)

var entries = flag.Int("entries", 17_000, "how many entries the site has")

type bench struct {
	program, dir string
	corpus       corpus.Corpus
	edits        int
}

func BenchmarkCommand(b *testing.B) {
	s := &bench{program: filepath.Join(b.TempDir(), "bugbook.exe"), dir: b.TempDir(), corpus: corpus.Corpus{Seed: 1, Entries: *entries}}
	if out, err := exec.Command("go", "build", "-o", s.program, "../cmd/bugbook").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	sitetest.Must(b, s.corpus.Write(s.dir))
	b.Run("ColdBuild", s.timed(func(int) []string {
		sitetest.Must(b, os.RemoveAll(filepath.Join(s.dir, "index")))
		sitetest.Must(b, os.RemoveAll(filepath.Join(s.dir, "public")))
		return []string{"build"}
	}))
	b.Run("NothingChanged", s.timed(func(int) []string { return []string{"build"} }))
	b.Run("OneEntryEdited", s.timed(func(n int) []string { s.edit(b, n); return []string{"build"} }))
	b.Run("OneEntryAdded", s.timed(func(n int) []string { s.edit(b, *entries+n); return []string{"build"} }))
	b.Run("SearchTrace", s.timed(func(n int) []string { return []string{"search", s.corpus.Trace(4 * n)} }))
	b.Run("SearchWords", s.timed(func(n int) []string { return []string{"search", s.corpus.Title(n)} }))
	b.Run("Check", s.timed(func(int) []string { return []string{"check"} }))
	b.Run("ServeSavedPage", s.serveSavedPage)
}

// edit gives the nth entry a sentence that it never had.
func (s *bench) edit(b *testing.B, n int) (sentence string) {
	s.edits++
	sentence = fmt.Sprintf("Seen again in run %d.", s.edits)
	sitetest.Write(b, "", corpus.Path(s.dir, n), s.corpus.Entry(n)+sentence)
	return sentence
}

// timed times the whole process, with the arguments that prepare gives for each round.
func (s *bench) timed(prepare func(round int) []string) func(*testing.B) {
	return func(b *testing.B) {
		b.StopTimer()
		sitetest.Must(b, exec.Command(s.program, "-C", s.dir, "build").Run())
		var cpu time.Duration
		for round := range b.N {
			command := exec.Command(s.program, append([]string{"-C", s.dir}, prepare(round)...)...)
			b.StartTimer()
			out, err := command.CombinedOutput()
			if b.StopTimer(); err != nil {
				b.Fatalf("%v\n%s", err, out)
			}
			cpu += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
		}
		b.ReportMetric(float64(cpu.Nanoseconds())/float64(b.N), "cpu-ns/op")
	}
}

// serveSavedPage times from a save until the server gives the new page.
func (s *bench) serveSavedPage(b *testing.B) {
	b.StopTimer()
	server := exec.Command(s.program, "-C", s.dir, "serve", "--port", "0")
	stdout, _ := server.StdoutPipe()
	stderr, _ := server.StderrPipe()
	sitetest.Must(b, server.Start())
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	var address string
	_, err := fmt.Fscanf(stdout, "Serving at %s", &address)
	sitetest.Must(b, err)
	builds := bufio.NewScanner(stderr)
	for n := 0; builds.Scan() && n < b.N; n++ {
		b.StartTimer()
		sentence := s.edit(b, n)
		for page := []byte{}; !strings.Contains(string(page), sentence); time.Sleep(2 * time.Millisecond) {
			response, err := http.Get(address + "bugs/" + corpus.ID(n) + ".html")
			sitetest.Must(b, err)
			page, _ = io.ReadAll(response.Body)
			response.Body.Close()
		}
		b.StopTimer()
	}
}
