// Package e2e tests search in Chromium, on sites that the real command has built.
package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	_ "github.com/bugbook/bugbook/internal/site" // so that go test's cache sees a change to what the command is made of
)

var scratch string

func TestMain(m *testing.M) {
	scratch = must(os.MkdirTemp("", "bugbook-e2e"))
	defer os.RemoveAll(scratch)
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var command = sync.OnceValue(func() string {
	path := filepath.Join(scratch, "bugbook.exe")
	if out, err := exec.Command("go", "build", "-o", path, "../cmd/bugbook").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, out))
	}
	return path
})

// A site is a folder that has been built.
type site string

func (s site) public() string { return filepath.Join(string(s), "public") }

// run gives the output of a command that succeeds or has a finding.
func (s site) run(input string, args ...string) []byte {
	cmd := exec.Command(command(), append([]string{"-C", string(s)}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() != 1 {
		panic(fmt.Sprintf("bugbook %s: %s", args, exit.Stderr))
	}
	return out
}

// search gives the command's answer, decoded.
func (s site) search(query string) map[string]any {
	var answer map[string]any
	return must(answer, json.NewDecoder(bytes.NewReader(s.run(query, "search", "--json", "-"))).Decode(&answer))
}

func build(files map[string]string) site {
	dir := must(os.MkdirTemp(scratch, "site"))
	for name, text := range files {
		path := filepath.Join(dir, name)
		must(0, os.MkdirAll(filepath.Dir(path), 0o777))
		must(0, os.WriteFile(path, []byte(text), 0o666))
	}
	site(dir).run("", "build")
	return site(dir)
}

func cacheFiles() map[string]string {
	files := map[string]string{}
	for _, file := range must(txtar.ParseFile("testdata/site.txtar")).Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

const fillers = 400

// cacheSite has enough entries for many shards. Every filler has the word "widget", and one in four is fixed.
var cacheSite = sync.OnceValue(func() site {
	files := cacheFiles()
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string { return fmt.Sprintf("%c%x", 'a'+random.IntN(26), random.IntN(500)) }
	for i := range fillers {
		var text strings.Builder
		fmt.Fprintf(&text, "---\ntitle: Widget %s\ndate: 2025-%02d-%02d\nstatus: %s\n---\n\n", word(), 1+i%12, 1+i%28, []string{"fixed", "open", "open", "closed"}[i%4])
		for range 60 {
			text.WriteString(word() + " ")
		}
		text.WriteString("\n\n```\njava.io.IOException: " + word() + "\n")
		for range 6 {
			fmt.Fprintf(&text, "\tat org.shop.C%d.m%d(C.java:%d)\n", random.IntN(40), random.IntN(10), random.IntN(300))
		}
		files[fmt.Sprintf("content/SHOP-%d.md", i)] = text.String() + "```\n"
	}
	return build(files)
})

const (
	// pinnedTrace is CACHE-1's, from another build.
	pinnedTrace = `java.lang.IllegalStateException: page 977 is pinned
	at org.cache.Pool.evict(Pool.java:91)
	at org.cache.Pool.shrink(Pool.java:64)
	at org.cache.Sweeper.lambda$run$0(Sweeper.java:22)
	at org.cache.Sweeper.sweep(Sweeper.java:30)
	at org.cache.Sweeper.run(Sweeper.java:17)
`
	newTrace = `com.acme.TideError: moon overhead
	at com.acme.Tide.rise(Tide.java:12)
	at com.acme.Sea.move(Sea.java:40)
`
	// nightlyLog has three distinct failures.
	nightlyLog = "[INFO] starting\n" + pinnedTrace + "[INFO] next\n" + newTrace + "[INFO] next\n" + pinnedTrace + "[INFO] next\nERROR journal 7 is full\n"
)

// largeLog is 5 MB, with pinnedTrace in its middle.
func largeLog() string {
	half := strings.Repeat("2026-03-04 10:00:00,123 INFO  [worker-7] org.cache.Pool: loaded page 4711\n", 34_000)
	return half + pinnedTrace + half
}
