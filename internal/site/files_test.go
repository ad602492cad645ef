package site

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/output"
	"github.com/bugbook/bugbook/internal/sitetest"
)

func TestBuildDeletesOnlyWhatItWrote(t *testing.T) {
	theirs := map[string]string{"public/CNAME": "bugs.example", "public/.git/HEAD": "ref", "public/bugs/notes.txt": "mine", "secret": "outside"}
	dir := sitetest.New(t, theirs)
	sitetest.Write(t, dir, "content/A.md", "# A")
	sitetest.Write(t, dir, "public/"+output.ListName, ".git/HEAD\n../secret\n"+filepath.Join(dir, "secret")+"\nlink/HEAD\nCNAME")
	sitetest.Must(t, os.Symlink(".git", filepath.Join(dir, "public/link")))
	build(t, dir)
	sitetest.Must(t, os.Remove(filepath.Join(dir, "content/A.md")))
	build(t, dir)
	for name, want := range theirs {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s holds %q; want %q", name, got, want)
		}
	}
}

func mentions(t *testing.T, dir, word string) (names []string) {
	for name, text := range public(t, dir) {
		if unzipped, err := gzip.NewReader(strings.NewReader(text)); err == nil {
			data, _ := io.ReadAll(unzipped)
			text = string(data)
		}
		if strings.Contains(strings.ToLower(name+text), word) {
			names = append(names, name)
		}
	}
	return names
}

func TestWithdrawnEntryLeavesNoTrace(t *testing.T) {
	const text = "title: Quokka leak\ntags: [quokka]\nids: [QUOKKA-2]\n---\nLike BUG-1.\n\n\tat org.quokka.A.b(A.java:1)\n"
	for name, withdraw := range map[string]func(dir string){
		"deleted": func(dir string) { sitetest.Must(t, os.RemoveAll(filepath.Join(dir, "content/QUOKKA-1"))) },
		"draft":   func(dir string) { sitetest.Write(t, dir, "content/QUOKKA-1/index.md", "---\ndraft: true\n"+text) },
	} {
		for _, lost := range []string{"nothing", IndexDir} {
			dir := madeUpSite(t, 5)
			sitetest.Write(t, dir, "content/QUOKKA-1/index.md", "---\n"+text)
			sitetest.Write(t, dir, "content/QUOKKA-1/run.log", "quokka")
			if build(t, dir); len(mentions(t, dir, "quokka")) < 5 {
				t.Fatal("the entry was never published")
			}
			withdraw(dir)
			sitetest.Must(t, os.RemoveAll(filepath.Join(dir, lost)))
			build(t, dir)
			if left := mentions(t, dir, "quokka"); left != nil {
				t.Errorf("%s, with %s lost: still in %q", name, lost, left)
			}
		}
	}
}

func TestLinksLeadNowhereOutsideTheSite(t *testing.T) {
	for link, target := range map[string]string{
		"content": ".", "content/B.md": "A.md", "content/folder": ".", "content/C/log.txt": "A.md",
		"templates": ".", "templates/static/x.css": "A.md", "bugbook.yaml": "A.md",
		"index": ".", "index/lock": "new", "index/bleve": ".", "index/rendered": "A.md", "index/status": "A.md", "index/published": "new",
		"public": ".", "public/bugs": ".", "public/index.html": "A.md", "public/" + output.ListName: "A.md",
	} {
		outside := sitetest.New(t, map[string]string{"A.md": "---\ntitle: quokka\n"})
		before := sitetest.Read(t, outside)
		dir := sitetest.New(t, map[string]string{"content/C/index.md": "# C"})
		at := filepath.Join(dir, link)
		sitetest.Must(t, os.RemoveAll(at))
		sitetest.Must(t, os.MkdirAll(filepath.Dir(at), 0o777))
		sitetest.Must(t, os.Symlink(filepath.Join(outside, target), at))
		if _, err := Build(dir, Options{}); err == nil && mentions(t, dir, "quokka") != nil || err != nil && strings.Contains(err.Error(), "quokka") {
			t.Errorf("%s: what it links to was read", link)
		}
		if changed := sitetest.Differences(before, sitetest.Read(t, outside)); len(changed) > 0 {
			t.Errorf("%s: wrote %q outside the site", link, changed)
		}
	}
}

func TestOutputFolderMustBeApartFromTheSources(t *testing.T) {
	dir := sitetest.New(t, map[string]string{"content/A.md": "# A"})
	alias := filepath.Join(t.TempDir(), "alias")
	sitetest.Must(t, os.Symlink(dir, alias))
	for _, out := range []string{dir, filepath.Dir(dir), alias, dir + "/content", alias + "/content/new/deep", dir + "/index", dir + "/Content/www"} {
		if _, err := Build(dir, Options{Output: out}); err == nil || !strings.Contains(err.Error(), "choose another") {
			t.Errorf("%s: %v", out, err)
		}
	}
}

func TestAttachmentMayTurnFromFileToFolderAndBack(t *testing.T) {
	dir := sitetest.New(t, map[string]string{"content/A/index.md": "# A"})
	for _, name := range []string{"run.txt", "run.txt/deep/part.txt", "run.txt"} {
		sitetest.Must(t, os.RemoveAll(filepath.Join(dir, "content/A/run.txt")))
		sitetest.Write(t, dir, "content/A/"+name, "text")
		build(t, dir)
		if different := sitetest.Differences(public(t, dir), cleanBuild(t, dir)); len(different) > 0 {
			t.Errorf("with %s, these differ from a clean build: %q", name, different)
		}
	}
}

// This bites where the file system ignores case or the composition of accents.
func TestRespelledNamesArePublishedAsTheyAreNow(t *testing.T) {
	dir := sitetest.New(t, nil)
	for _, name := range []string{"gc-1/logs/cafe\u0301.txt", "GC-1/logs/caf\u00e9.txt", "GC-1/LOGS/other.txt", "GC-1/LOGS/Other.txt"} {
		sitetest.Must(t, os.RemoveAll(filepath.Join(dir, "content")))
		sitetest.Write(t, dir, "content/"+name[:len("gc-1")]+"/index.md", "# A")
		sitetest.Write(t, dir, "content/"+name, "text")
		build(t, dir)
		if different := sitetest.Differences(public(t, dir), cleanBuild(t, dir)); len(different) > 0 {
			t.Errorf("with %s, these differ from a clean build: %q", name, different)
		}
	}
}

func TestPageWithoutSummaryIsDescribedByItsProse(t *testing.T) {
	dir := t.TempDir()
	sitetest.Write(t, dir, "content/A.md", "# Stall\n\n```\nno prose\n```\n\nThe reader\nwaits *for ever*.\n")
	build(t, dir)
	if page := public(t, dir)["bugs/A.html"]; !strings.Contains(page, `"og:description" content="The reader waits for ever."`) {
		t.Errorf("got %s", page)
	}
}
