package shard

import (
	"bytes"
	"errors"
	"reflect"
	"testing"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/wire"
)

var evict = search.Term{Text: "org.x.Pool.evict", Postings: []search.Posting{
	{Doc: 0, Payload: search.Payload{Weight: 2, Hits: []uint32{1, 300}}},
	{Doc: 9, Payload: search.Payload{Weight: 1, Hits: []uint32{7}}},
}}

// sample is an index whose frames lie in two files, and which has one record.
func sample() (root, terms, records []byte) {
	r := Root{Engine: "engine.wasm.bin", Stats: search.Stats{Docs: DocsPerFile}, Groups: []Hash{"r"}}
	for range search.Fields {
		r.Ranges = append(r.Ranges, []Range{{}})
	}
	r.Ranges[search.Frame] = []Range{{"", "a"}, {"org.", "b"}}
	record, file := wire.NewWriter(nil), wire.NewWriter(nil)
	search.CodeRecord(record, &search.Record{ID: "A-1"})
	CodeRecordFile(file, &[]StoredRecord{{9, string(record.Bytes())}})
	return bytes.Join(r.Encode(), nil), bytes.Join(EncodeTerms([]PackedTerm{Pack(evict)}), nil), file.Bytes()
}

func TestReaderNamesOnlyTheFilesThatItNeeds(t *testing.T) {
	root, terms, _ := sample()
	reader, err := NewReader(string(root))
	if err != nil {
		t.Fatal(err)
	}
	keys := []search.Key{{Field: search.Frame, Text: evict.Text}, {Field: search.Frame, Text: "org.x.", Limit: 5}, {Field: search.Title, Text: "none"}}
	if _, err := reader.Lookup(keys); !reflect.DeepEqual(err, Missing{TermFile("b")}) {
		t.Fatalf("got %v", err)
	}
	reader.Add(TermFile("b"), string(terms))
	if found, err := reader.Lookup(keys); err != nil || !reflect.DeepEqual(found, [][]search.Term{{evict}, {evict}, nil}) {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestRootOfAnotherFormatIsRefused(t *testing.T) {
	if _, err := NewReader("engine\n" + string(rune(Format+1))); !errors.Is(err, ErrFormat) {
		t.Errorf("got %v", err)
	}
}

// Whatever the files hold, a reader gives an error or postings that keep the Index's promises.
func FuzzReader(f *testing.F) {
	root, terms, records := sample()
	f.Add(root, terms, records)
	f.Fuzz(func(t *testing.T, root, terms, records []byte) {
		reader, err := NewReader(string(root))
		if err != nil {
			return
		}
		reader.Add(TermFile("a"), string(terms))
		reader.Add(TermFile("b"), string(terms))
		reader.Add(RecordFile("r", 9), string(records))
		if found, err := reader.Records([]search.Doc{9}); err == nil && found[0] == nil {
			t.Error("no record and no error")
		}
		found, err := reader.Lookup([]search.Key{{Field: search.Frame, Limit: 100}})
		if err != nil {
			return
		}
		for _, term := range found[0] {
			for i, p := range term.Postings {
				if int(p.Doc) >= reader.Stats().Docs || i > 0 && p.Doc <= term.Postings[i-1].Doc || len(p.Hits) != int(p.Weight) {
					t.Errorf("bad posting %v", p)
				}
			}
		}
	})
}
