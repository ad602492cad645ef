package bench

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bugbook/bugbook/bench/corpus"
	"github.com/bugbook/bugbook/internal/site"
	"github.com/bugbook/bugbook/internal/sitetest"
)

// BenchmarkProfile builds in this process, so that -cpuprofile sees it. Beside the made-up
// site it builds the repository's own many times, for its many languages and kinds of trace.
func BenchmarkProfile(b *testing.B) {
	large, own := b.TempDir(), b.TempDir()
	sitetest.Must(b, corpus.Corpus{Seed: 1, Entries: *entries}.Write(large))
	sitetest.Must(b, os.CopyFS(filepath.Join(own, "content"), os.DirFS("../content")))
	coldBuild := func(dir string) {
		sitetest.Must(b, os.RemoveAll(filepath.Join(dir, site.IndexDir)))
		_, err := site.Build(dir, site.Options{})
		sitetest.Must(b, err)
	}
	for b.Loop() {
		coldBuild(large)
		for range *entries / 200 {
			coldBuild(own)
		}
	}
}
