package page_test

import (
	"path/filepath"
	"testing"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/site"
	"github.com/bugbook/bugbook/internal/sitetest"
)

// The other tests draw from memory. A build first drops what it takes to be spent, and puts the rest through its cache.
func TestBuildWritesThePagesThatTheseTestsSee(t *testing.T) {
	files := sample(t)
	files["bare.md"] = "# Bare\n\nIt has no summary, and is like CACHE-412.\n"
	dir := sitetest.New(t, map[string]string{config.FileName: "base_url: https://bugs.example/kb/\nrepository: https://git.example/kb\n"})
	for name, text := range files {
		sitetest.Write(t, dir, "content/"+name, text)
	}
	cfg, err := config.Load(dir)
	sitetest.Must(t, err)
	_, err = site.Build(dir, site.Options{})
	sitetest.Must(t, err)

	built := sitetest.Read(t, filepath.Join(dir, site.PublicDir))
	for name, want := range newBook(t, cfg, nil).add(t, files).public(t) {
		if built[name] != want {
			t.Errorf("%s is built as:\n%s\nwant:\n%s", name, built[name], want)
		}
	}
}
