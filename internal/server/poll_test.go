package server

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/bugbook/bugbook/internal/sitetest"
)

func TestPollerNamesWhatChanged(t *testing.T) {
	dir := sitetest.New(t, map[string]string{"content/gc/A.md": "# A", "content/B.md": "# B"})
	p := newPoller(dir)
	expect := func(want ...string) {
		t.Helper()
		if got := p.look(); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for _, name := range []string{"content/.B.md.swp", "content/.git/HEAD", "public/index.html"} {
		sitetest.Write(t, dir, name, "not watched")
	}
	expect()

	sitetest.Write(t, dir, "content/B.md", "# Longer")
	sitetest.Write(t, dir, "bugbook.yaml", "")
	sitetest.Write(t, dir, "templates/static/custom.css", "")
	expect("bugbook.yaml", "content/B.md", "templates/static/custom.css")

	sitetest.Must(t, os.Chtimes(filepath.Join(dir, "content/B.md"), time.Time{}, time.Unix(1e9, 0))) // an edit that keeps the size
	expect("content/B.md")

	sitetest.Must(t, os.Rename(filepath.Join(dir, "content/gc"), filepath.Join(dir, "content/jit")))
	expect("content/gc/A.md", "content/jit/A.md")
	expect()
}
