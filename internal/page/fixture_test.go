package page_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/page"
	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/site"
)

// A book is a site in memory, between the two passes of a build.
type book struct {
	cfg         *config.Config
	theme       *page.Theme
	nodes       []*links.Node
	results     map[*links.Node]*render.Result
	attachments map[string][]byte // by their published paths
}

func newBook(t testing.TB, cfg *config.Config, files fstest.MapFS) *book {
	t.Helper()
	theme, err := page.LoadTheme(files, cfg)
	if err != nil {
		t.Fatal(err)
	}
	return &book{cfg: cfg, theme: theme, results: map[*links.Node]*render.Result{}, attachments: map[string][]byte{}}
}

// add reads entries from files named ID.md, or ID/index.md and its attachments.
func (b *book) add(t testing.TB, files map[string]string) *book {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range files {
		folder["content/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	renderer, names := render.New(b.cfg), slices.Sorted(maps.Keys(files))
	inFolders := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.Contains(name, "/") })
	for _, name := range names {
		if path.Ext(name) != ".md" {
			continue
		}
		stem := strings.TrimSuffix(strings.TrimSuffix(name, ".md"), "/index")
		file := entry.File{ID: path.Base(stem), Path: "content/" + name}
		var attachments []entry.Attachment
		for _, other := range inFolders {
			if attached, ok := strings.CutPrefix(other, stem+"/"); ok && other != name {
				attachment, err := entry.ReadAttachment(folder, file, attached)
				if err != nil {
					t.Fatal(err)
				}
				file.Attachments, attachments = append(file.Attachments, attached), append(attachments, attachment)
				b.attachments[render.AttachmentPath(file.ID, attached)] = attachment.Raw
			}
		}
		e, problems := entry.Load(folder, file)
		if problems.Errors() != nil {
			t.Fatal(problems)
		}
		result, problems := renderer.Render(e, attachments)
		if problems.Errors() != nil {
			t.Fatal(problems)
		}
		n := links.NewNode(e, result, site.NewRecord(e, result))
		b.nodes, b.results[n] = append(b.nodes, n), result
	}
	slices.SortFunc(b.nodes, func(x, y *links.Node) int { return strings.Compare(x.Path, y.Path) })
	return b
}

// A draft is a page with what it needs to be drawn.
type draft struct {
	page.Page
	result *render.Result
}

func (b *book) drafts() []draft {
	g := links.New(b.nodes, b.cfg, search.Settings{})
	var all []draft
	for _, p := range b.theme.SitePages(g) {
		all = append(all, draft{Page: p})
	}
	for _, n := range b.nodes {
		for _, p := range b.theme.EntryPages(g, n) {
			all = append(all, draft{p, b.results[n]})
		}
	}
	return all
}

// public gives the text of every file.
func (b *book) public(t testing.TB) map[string]string {
	t.Helper()
	files, folded := map[string]string{}, map[string]bool{}
	for _, d := range b.drafts() {
		text, err := d.Render(nil, d.result)
		if err != nil {
			t.Fatal(err)
		}
		if folded[strings.ToLower(d.Path)] || !fs.ValidPath(d.Path) {
			t.Fatalf("%q is taken, or no path", d.Path)
		}
		files[d.Path], folded[strings.ToLower(d.Path)] = string(text), true
	}
	for name, data := range b.attachments {
		files[name] = string(data)
	}
	return files
}

func writeFiles(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		name = filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func fullConfig() *config.Config {
	return &config.Config{
		Title: "Cache bugs", BaseURL: "https://bugs.example/kb/", Repository: "https://git.example/kb", Branch: "trunk",
		Trackers: []config.Tracker{{Prefix: "JDK-", URL: "https://tracker.example/{id}"}},
	}
}

// sample has an entry that uses every field, and its neighbours.
func sample(t testing.TB) map[string]string {
	t.Helper()
	files, folder := map[string]string{}, os.DirFS("testdata/content")
	err := fs.WalkDir(folder, ".", func(name string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		text, err := fs.ReadFile(folder, name)
		files[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// filler is the i-th of many plain entries, spread unevenly over some years.
func filler(i int) (name, text string) {
	return fmt.Sprintf("F-%d.md", i), fmt.Sprintf(`---
title: Worker %d stalls
date: %d-%02d-%02d
status: %s
components: [cache/part%d]
tags: [all, tag%d]
---
Like F-%d.

    java.io.IOException: stalled
        at org.demo.Stage%d.run(Stage%[9]d.java:10)
        at org.demo.Queue%d.take(Queue.java:20)
`, i, 2015+i*i%11, 1+i*7%12, 1+i%28, entry.Statuses[i%3], i%5, i%130, i/2, i%200, i%7)
}

func fillers(count int) map[string]string {
	files := map[string]string{}
	for i := range count {
		name, text := filler(i)
		files[name] = text
	}
	return files
}

func wantAll(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing: %s", part)
		}
	}
	if t.Failed() {
		t.Fatalf("in:\n%s", text)
	}
}
