package site

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search/query"

	"github.com/bugbook/bugbook/bench/corpus"
	"github.com/bugbook/bugbook/internal/remote"
	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/sitetest"
)

func openIndex(t *testing.T, dir string) Index {
	t.Helper()
	index, err := OpenIndex(dir, Options{})
	sitetest.Must(t, err)
	t.Cleanup(func() { sitetest.Must(t, index.Close()) })
	return index
}

// contents asks an index for every term, by name and by prefix, and for every record.
func contents(t *testing.T, index search.Index) []any {
	t.Helper()
	var keys []search.Key
	for f := range search.Fields {
		keys = append(keys, search.Key{Field: search.Field(f), Limit: 1 << 20})
	}
	fields, err := index.Lookup(keys)
	sitetest.Must(t, err)
	keys = nil
	for f, terms := range fields {
		for i := 0; i < len(terms); i += 7 {
			field, text := search.Field(f), terms[i].Text
			keys = append(keys, search.Key{Field: field, Text: text}, search.Key{Field: field, Text: text + "?"},
				search.Key{Field: field, Text: text[:len(text)/2], Limit: 1 + i%5})
		}
	}
	some, err := index.Lookup(keys)
	sitetest.Must(t, err)
	var docs []search.Doc
	for _, name := range fields[search.Name] {
		docs = append(docs, name.Postings[0].Doc)
	}
	records, err := index.Records(docs)
	sitetest.Must(t, err)
	return []any{index.Stats(), fields, some, records}
}

func TestShardsHoldWhatBleveDoes(t *testing.T) {
	dir := madeUpSite(t, 150)
	for n := range 12 { // leaves deleted documents, and small segments to merge
		build(t, dir)
		sitetest.Must(t, os.Remove(corpus.Path(dir, n)))
		sitetest.Write(t, dir, "content/"+corpus.ID(20+n)+".md", corpus.Corpus{Seed: 2, Entries: 150}.Entry(n))
	}
	build(t, dir)
	host := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(dir, PublicDir))))
	defer host.Close()
	shards, err := remote.Open(host.URL)
	sitetest.Must(t, err)
	got, want := contents(t, shards), contents(t, openIndex(t, dir))
	if records := want[3].([]*search.Record); len(records) != 138 {
		t.Errorf("%d records; want 138", len(records))
	}
	for i, part := range []string{"stats", "fields", "lookups", "records"} {
		if !reflect.DeepEqual(got[i], want[i]) {
			t.Errorf("the %s differ", part)
		}
	}
}

func TestDamagedIndexIsRebuilt(t *testing.T) {
	dir := madeUpSite(t, 12)
	build(t, dir)
	wantSite, wantIndex := public(t, dir), contents(t, openIndex(t, dir))
	for name, damage := range map[string]func(text string) string{
		"emptied":   func(string) string { return "" },
		"cut short": func(text string) string { return text[:len(text)/2] },
		"garbled":   func(text string) string { return strings.Repeat("?", len(text)/2) + text[len(text)/2:] },
	} {
		for _, pattern := range []string{statusName, entriesName, packName, publishedName, "bleve/numbers", "bleve/*.json", "bleve/store/*.zap", "bleve/store/root.bolt"} {
			files, _ := filepath.Glob(filepath.Join(dir, IndexDir, pattern))
			text, err := os.ReadFile(files[0])
			sitetest.Must(t, err)
			sitetest.Must(t, os.Remove(files[0])) // an open index has it mapped
			sitetest.Write(t, "", files[0], damage(string(text)))
			if !reflect.DeepEqual(contents(t, openIndex(t, dir)), wantIndex) {
				t.Errorf("%s %s: the index differs", pattern, name)
			}
			build(t, dir)
			if different := sitetest.Differences(public(t, dir), wantSite); len(different) > 0 {
				t.Errorf("%s %s: these differ: %q", pattern, name, different)
			}
		}
	}
}

func TestPlainBleveReadsTheIndex(t *testing.T) {
	dir := sitetest.New(t, map[string]string{
		"content/A.md": "---\ntitle: Eviction frees pinned pages\nstatus: fixed\n---\nThe readers were starving.\n\n" +
			"```\njava.lang.Error: x\n\tat org.x.Pool.evict(Pool.java:88)\n```\n",
		"content/B.md": "# Another\n\nNothing alike.",
	})
	build(t, dir)
	index, err := bleve.Open(filepath.Join(dir, IndexDir, bleveName))
	sitetest.Must(t, err)
	defer index.Close()
	for field, q := range map[string]query.FieldableQuery{
		"frame": bleve.NewTermQuery("org.x.Pool.evict"), "status": bleve.NewTermQuery("fixed"),
		"text": bleve.NewMatchQuery("Reader starves"), "title": bleve.NewMatchQuery("pinning"),
	} {
		q.SetField(field)
		request := bleve.NewSearchRequest(q)
		request.Fields = []string{"title"}
		found, err := index.Search(request)
		sitetest.Must(t, err)
		if len(found.Hits) != 1 || found.Hits[0].Fields["title"] != "Eviction frees pinned pages" {
			t.Errorf("%s: %v", field, found)
		}
	}
}
