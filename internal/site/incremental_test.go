package site

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/bugbook/bugbook/bench/corpus"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/sitetest"
)

func build(t testing.TB, dir string) *Report {
	t.Helper()
	report, err := Build(dir, Options{})
	sitetest.Must(t, err)
	return report
}

func madeUpSite(t testing.TB, entries int) string {
	t.Helper()
	dir := t.TempDir()
	sitetest.Must(t, corpus.Corpus{Seed: 1, Entries: entries}.Write(dir))
	return dir
}

func public(t testing.TB, dir string) map[string]string {
	t.Helper()
	return sitetest.Read(t, filepath.Join(dir, PublicDir))
}

// cleanBuild builds a copy of a site's own files.
func cleanBuild(t testing.TB, dir string) map[string]string {
	t.Helper()
	clone := t.TempDir()
	sitetest.Must(t, os.CopyFS(clone, os.DirFS(dir)))
	sitetest.Must(t, os.RemoveAll(filepath.Join(clone, IndexDir)))
	sitetest.Must(t, os.RemoveAll(filepath.Join(clone, PublicDir)))
	build(t, clone)
	return public(t, clone)
}

// An editor makes random changes to a site.
type editor struct {
	*testing.T
	*rand.Rand
	dir string
}

func (e editor) anyEntry() (entry.File, string) {
	files, _, err := entry.Walk(e.dir)
	sitetest.Must(e, err)
	file := files[e.IntN(len(files))]
	text, err := os.ReadFile(filepath.Join(e.dir, file.Path))
	sitetest.Must(e, err)
	return file, string(text)
}

func (e editor) newText() string {
	return corpus.Corpus{Seed: e.Uint64N(3), Entries: 40}.Entry(e.IntN(40))
}

func (e editor) write(name, text string) { sitetest.Write(e, e.dir, name, text) }

func (e editor) remove(name string) { sitetest.Must(e, os.RemoveAll(filepath.Join(e.dir, name))) }

func (e editor) rewrite(change func(text string) string) {
	file, text := e.anyEntry()
	e.write(file.Path, change(text))
}

var edits = []func(e editor){
	func(e editor) { e.rewrite(func(text string) string { return text + "\nSee [[BUG-3]] and BUG-5.\n" }) },
	func(e editor) { e.rewrite(func(string) string { return e.newText() }) },
	func(e editor) {
		e.rewrite(func(string) string { return strings.Replace(e.newText(), "date:", "draft: true\ndate:", 1) })
	},
	func(e editor) { e.write(fmt.Sprintf("content/NEW-%d.md", e.Uint32()), e.newText()) },
	func(e editor) {
		folder := fmt.Sprintf("content/bundles/LOG-%d/", e.IntN(2))
		e.write(folder+"index.md", e.newText())
		e.write(fmt.Sprintf("%slogs/run%d.log", folder, e.IntN(3)), corpus.Corpus{Seed: 1, Entries: 40}.Trace(4*e.IntN(10)))
	},
	func(e editor) {
		file, _ := e.anyEntry()
		e.remove(file.Path)
	},
	func(e editor) { // a move, perhaps to another ID
		file, text := e.anyEntry()
		e.remove(file.Path)
		e.write(fmt.Sprintf("content/moved%d/%s%s.md", e.Uint32(), file.ID, strings.Repeat("x", e.IntN(2))), text)
	},
	func(e editor) { // a search brings the index ahead of the site
		index, err := OpenIndex(e.dir, Options{})
		sitetest.Must(e, err)
		sitetest.Must(e, index.Close())
	},
	func(e editor) { // a build fails half-way
		e.write("content/BROKEN.md", "---\nstatus: fixd\n---\n")
		if _, err := Build(e.dir, Options{}); err == nil {
			e.Fatal("a broken entry built")
		}
		e.remove("content/BROKEN.md")
	},
}

var upheavals = []func(e editor){
	func(e editor) {
		e.write("bugbook.yaml", fmt.Sprintf("title: Site %d\nnoise: [org.example.b*]\n", e.Uint32()))
	},
	func(e editor) { // only the pages read these
		e.write("bugbook.yaml", "base_url: https://bugs.example/\nrepository: https://git.example/bugs\nnoise: [org.example.b*]\n")
	},
	func(e editor) { e.write("templates/static/custom.css", fmt.Sprintf("/* %d */", e.Uint32())) },
	func(e editor) { e.write("templates/entry.html", `{{define "main"}}{{.Title}}{{end}}`) },
	func(e editor) { e.remove(TemplatesDir) },
	func(e editor) { e.remove("public/search/t") },
	func(e editor) { e.write("public/index.html", "defaced") },
	func(e editor) { e.remove(IndexDir) },
	func(e editor) { // another binary
		original, hash := programHash, e.Uint64()
		programHash = func() (uint64, error) { return hash, nil }
		e.Cleanup(func() { programHash = original })
	},
}

func TestIncrementalBuildEqualsCleanBuild(t *testing.T) {
	e := editor{t, rand.New(rand.NewPCG(7, 7)), madeUpSite(t, 40)}
	build(t, e.dir)
	for round := range 3 * len(upheavals) {
		for range 1 + e.IntN(4) {
			edits[e.IntN(len(edits))](e)
		}
		if round%3 == 2 {
			upheavals[round/3](e)
		}
		build(t, e.dir)
		if different := sitetest.Differences(public(t, e.dir), cleanBuild(t, e.dir)); len(different) > 0 {
			t.Fatalf("round %d: these differ from a clean build: %q", round, different)
		}
	}
}

func TestOutputIgnoresCoresAndTimeZone(t *testing.T) {
	dir := madeUpSite(t, 30)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := cleanBuild(t, dir)
	runtime.GOMAXPROCS(8)
	defer func(zone *time.Location) { time.Local = zone }(time.Local)
	time.Local = time.FixedZone("far", -11*60*60)
	if different := sitetest.Differences(one, cleanBuild(t, dir)); len(different) > 0 {
		t.Errorf("these differ: %q", different)
	}
}

func modificationTimes(t *testing.T, dir string) map[string]string {
	times := map[string]string{}
	sitetest.Must(t, filepath.WalkDir(filepath.Join(dir, PublicDir), func(name string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() {
			info, _ := file.Info()
			times[name] = info.ModTime().String()
		}
		return err
	}))
	return times
}

func TestUnchangedFilesAreLeftAlone(t *testing.T) {
	dir := madeUpSite(t, 30)
	build(t, dir)
	before := modificationTimes(t, dir)
	if r := build(t, dir); r.Read != 0 || r.Written != 0 {
		t.Errorf("with nothing changed, read %d and wrote %d", r.Read, r.Written)
	}
	sitetest.Must(t, os.RemoveAll(filepath.Join(dir, IndexDir)))
	build(t, dir)
	if touched := sitetest.Differences(before, modificationTimes(t, dir)); len(touched) > 0 {
		t.Errorf("rewritten with the same bytes: %q", touched)
	}
}

func TestNewTitleReadsNoEntryAgain(t *testing.T) {
	dir := madeUpSite(t, 5)
	build(t, dir)
	sitetest.Write(t, dir, "bugbook.yaml", "title: Moon bugs\n")
	if r := build(t, dir); r.Read != 0 || !strings.Contains(public(t, dir)["bugs/BUG-1.html"], "Moon bugs") {
		t.Errorf("read %d entries, or kept the old title", r.Read)
	}
}

func TestOneNewEntryDisturbsFewFiles(t *testing.T) {
	dir := madeUpSite(t, 1200)
	build(t, dir)
	sitetest.Write(t, dir, "content/OLD-1.md", "---\ntitle: Reader stalls\ndate: 2011-01-01\n---\nIt waits for ever.\n")
	if r := build(t, dir); r.Read != 1 || r.Written > r.Files/10 {
		t.Errorf("read %d, and wrote %d of %d files", r.Read, r.Written, r.Files)
	}
	if different := sitetest.Differences(public(t, dir), cleanBuild(t, dir)); len(different) > 0 {
		t.Errorf("these differ from a clean build: %q", different)
	}
}

func TestFreshCloneWithRestoredIndexReadsNothing(t *testing.T) {
	dir, clone := madeUpSite(t, 30), t.TempDir()
	build(t, dir)
	sitetest.Must(t, os.CopyFS(clone, os.DirFS(dir))) // with new times
	sitetest.Must(t, os.RemoveAll(filepath.Join(clone, PublicDir)))
	if r := build(t, clone); r.Read != 0 {
		t.Errorf("read %d entries", r.Read)
	}
	if different := sitetest.Differences(public(t, dir), public(t, clone)); len(different) > 0 {
		t.Errorf("these differ: %q", different)
	}
}

func TestEditThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows keeps no change time")
	}
	dir := t.TempDir()
	for _, title := range []string{"Alpha", "Gamma"} {
		sitetest.Write(t, dir, "content/A.md", "# "+title)
		sitetest.Must(t, os.Chtimes(filepath.Join(dir, "content/A.md"), time.Time{}, time.Unix(1, 0)))
		time.Sleep(30 * time.Millisecond) // so that the stamp is trusted
		if build(t, dir); !strings.Contains(public(t, dir)["bugs/A.html"], title) {
			t.Errorf("the page lacks %q", title)
		}
	}
}
