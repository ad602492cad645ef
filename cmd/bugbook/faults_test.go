//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/bugbook/bugbook/bench/corpus"
	"github.com/bugbook/bugbook/internal/sitetest"
)

// twoStates is a site that flips between two sets of entries, with what a clean build makes of each.
type twoStates struct {
	*testing.T
	dir   string
	clean [2]map[string]string
	took  time.Duration // a clean build
}

var states = [2]corpus.Corpus{{Seed: 1, Entries: 6}, {Seed: 2, Entries: 4}}

func newTwoStates(t *testing.T) *twoStates {
	t.Parallel()
	s := &twoStates{T: t}
	for state := range states {
		s.dir = t.TempDir()
		s.set(state)
		start := time.Now()
		s.run("build")
		s.took, s.clean[state] = time.Since(start), sitetest.Read(t, filepath.Join(s.dir, "public"))
	}
	return s
}

func (s *twoStates) set(state int) {
	sitetest.Must(s, os.RemoveAll(filepath.Join(s.dir, "content")))
	sitetest.Must(s, states[state].Write(s.dir))
}

func (s *twoStates) command(args ...string) *exec.Cmd {
	command := exec.Command("bugbook", args...)
	command.Dir = s.dir
	return command
}

func (s *twoStates) run(args ...string) string {
	s.Helper()
	out, err := s.command(args...).CombinedOutput()
	if err != nil {
		s.Errorf("%v: %v\n%s", args, err, out)
	}
	return string(out)
}

func (s *twoStates) checkSearch(state int) {
	s.Helper()
	if out := s.run("search", "--json", corpus.ID(1)); !strings.Contains(out, states[state].Title(1)) {
		s.Errorf("search gave %s", out)
	}
}

func (s *twoStates) checkNextBuild(state int, after string) {
	s.Helper()
	s.run("build")
	if different := sitetest.Differences(sitetest.Read(s, filepath.Join(s.dir, "public")), s.clean[state]); len(different) > 0 {
		s.Fatalf("after %s, these differ from a clean build: %q", after, different)
	}
}

func TestKilledBuildLosesNothing(t *testing.T) {
	s, random := newTwoStates(t), rand.New(rand.NewPCG(1, 2))
	for round := range 100 {
		s.set(round % 2)
		build := s.command("build")
		sitetest.Must(t, build.Start())
		killer := time.AfterFunc(time.Duration(random.Float64()*float64(s.took)), func() { _ = build.Process.Kill() })
		_ = build.Wait() // killed, or just in time
		killer.Stop()
		state := random.IntN(2)
		if s.set(state); round%10 == 0 {
			s.checkSearch(state)
		}
		s.checkNextBuild(state, fmt.Sprint("kill ", round))
	}
}

// A limit on the size of files fails a write half-way, as a full disk does, at a different file for each limit.
func TestFailedWritesLoseNothing(t *testing.T) {
	s := newTwoStates(t)
	for round, blocks := range []int{0, 1, 8, 40, 100, 200, 600} {
		s.set(round % 2)
		sitetest.Must(t, os.RemoveAll(filepath.Join(s.dir, "public/search")))
		limited := exec.Command("sh", "-c", fmt.Sprintf("ulimit -f %d; exec bugbook build", blocks))
		limited.Dir = s.dir
		if out, _ := limited.CombinedOutput(); limited.ProcessState.ExitCode() != exitError || !strings.Contains(string(out), "file too large") {
			t.Errorf("%d blocks: %v\n%s", blocks, limited.ProcessState, out)
		}
		s.checkNextBuild(round%2, fmt.Sprint("a limit of ", blocks))
	}
}

func TestBuildsAndSearchesAtOnce(t *testing.T) {
	s := newTwoStates(t)
	for state := range 4 {
		s.set(state % 2)
		var running sync.WaitGroup
		for range 2 {
			running.Go(func() { s.run("build") })
			running.Go(func() { s.checkSearch(state % 2) })
		}
		running.Wait()
		s.checkNextBuild(state%2, "builds at once")
	}
}

func TestReadOnlySiteIsSearchedOnlyWhileCurrent(t *testing.T) {
	s := newTwoStates(t)
	program, err := exec.LookPath("bugbook")
	sitetest.Must(t, err)
	sitetest.Must(t, exec.Command("cp", program, s.dir).Run()) // to where any user can run it
	sitetest.Must(t, exec.Command("chmod", "-R", "a+rX,a-w", filepath.Dir(s.dir)).Run())
	t.Cleanup(func() { _ = exec.Command("chmod", "-R", "u+w", filepath.Dir(s.dir)).Run() })
	run := func(args ...string) (int, string) {
		command := exec.Command(filepath.Join(s.dir, "bugbook"), append([]string{"-C", s.dir}, args...)...)
		if os.Geteuid() == 0 { // root may write anywhere
			command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		out, _ := command.CombinedOutput()
		return command.ProcessState.ExitCode(), string(out)
	}
	if status, out := run("search", corpus.ID(1)); status != 0 || !strings.Contains(out, states[1].Title(1)) {
		t.Errorf("search: %d\n%s", status, out)
	}
	sitetest.Must(t, os.Chmod(corpus.Path(s.dir, 1), 0o644))
	sitetest.Write(t, "", corpus.Path(s.dir, 1), "# Changed")
	for _, args := range [][]string{{"search", corpus.ID(1)}, {"build"}} {
		if status, out := run(args...); status != exitError || !strings.Contains(out, "index, and can't write there") {
			t.Errorf("%v: %d\n%s", args, status, out)
		}
	}
}
