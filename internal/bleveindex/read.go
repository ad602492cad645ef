package bleveindex

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/RoaringBitmap/roaring/v2"
	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
	index "github.com/blevesearch/bleve_index_api"
	segmentapi "github.com/blevesearch/scorch_segment_api/v2"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/wire"
)

// numbersFile lies beside Bleve's own files. It holds the Stats, and the doc number
// of each of Bleve's documents, which would take longer to work out than a search does.
const numbersFile = "numbers"

// A Reader is a search.Index that is safe for concurrent use. It holds no lock,
// and goes on showing the index as it was when opened.
type Reader struct {
	snapshot index.IndexReader
	segments []*segment
	stats    search.Stats
	places   []place       // by doc number
	reads    atomic.Uint64 // of keys and records
}

type segment struct {
	segmentapi.Segment
	deleted *roaring.Bitmap
	docs    []search.Doc // by the segment's own numbers
}

type place struct {
	segment *segment
	number  uint64
}

// Open opens the index in dir for reading.
func Open(dir string) (*Reader, error) {
	numbers, err := os.ReadFile(filepath.Join(dir, numbersFile))
	if err != nil {
		return nil, err
	}
	r, err := openSegments(dir)
	if err != nil {
		return nil, err
	}
	c := wire.NewReader(string(numbers))
	r.codeNumbers(c)
	r.places = make([]place, r.stats.Docs)
	for _, s := range r.segments {
		if uint64(len(s.docs)) != s.Count() {
			c.Fail()
		}
		for n, doc := range s.docs {
			if s.deleted == nil || !s.deleted.ContainsInt(n) {
				r.places[doc] = place{s, uint64(n)}
			}
		}
	}
	if c.Err() != nil {
		return nil, errors.Join(c.Err(), r.Close())
	}
	return r, nil
}

func openSegments(dir string) (*Reader, error) {
	opened, err := bleve.OpenUsing(dir, map[string]any{"read_only": true, "bolt_timeout": lockTimeout})
	if err != nil {
		return nil, err
	}
	s, err := scorchOf(opened)
	if err != nil {
		return nil, err
	}
	// A snapshot keeps its segments open, and closing the index frees Bleve's lock for the next build.
	defer opened.Close()
	var r Reader
	if r.snapshot, err = s.Reader(); err != nil {
		return nil, err
	}
	for _, s := range r.snapshot.(*scorch.IndexSnapshot).Segments() {
		r.segments = append(r.segments, &segment{Segment: s.Segment(), deleted: s.Deleted()})
	}
	return &r, nil
}

func (r *Reader) codeNumbers(c *wire.Codec) {
	search.CodeStats(c, &r.stats)
	for _, s := range r.segments {
		wire.List(c, &s.docs, wire.Number[search.Doc])
	}
}

// Close frees the index's files.
func (r *Reader) Close() error { return r.snapshot.Close() }

// Stats implements search.Index.
func (r *Reader) Stats() *search.Stats { return &r.stats }

// readsKept is more than one search needs. Each read maps the pages around its own, so that
// thousands would leave the whole index in the process's memory. Later ones give their pages back.
const readsKept = 256

// A mappedSegment gives the read-only mapping of its file.
type mappedSegment interface {
	segmentapi.PersistedSegment
	Data() []byte
}

func (r *Reader) doneWith(s *segment) {
	if s == nil || r.reads.Load() <= readsKept {
		return
	}
	if file, ok := s.Segment.(mappedSegment); ok {
		releasePages(file.Data())
	}
}

// Lookup implements search.Index.
func (r *Reader) Lookup(keys []search.Key) ([][]search.Term, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	r.reads.Add(uint64(len(keys)))
	exact := make([][]search.Posting, len(keys))
	for _, s := range r.segments { // one at a time, so that only one need be in memory
		if err := s.appendExact(exact, keys); err != nil {
			return nil, err
		}
		r.doneWith(s)
	}
	found := make([][]search.Term, len(keys))
	var order sorter
	for i, key := range keys {
		if postings := exact[i]; len(postings) > 0 {
			copy(postings, order.byDoc(postings))
			found[i] = []search.Term{{Text: key.Text, Postings: postings}}
		}
		if key.Limit <= 0 {
			continue
		}
		err := r.Scan(key.Field, key.Text, key.Text+"\xff", func(term search.Term) bool { // a byte that UTF-8 never uses
			term.Postings = slices.Clone(term.Postings)
			found[i] = append(found[i], term)
			return len(found[i]) < key.Limit
		})
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

// appendExact adds the segment's postings for each key that asks for one term.
func (s *segment) appendExact(postings [][]search.Posting, keys []search.Key) (err error) {
	var byField [len(search.Fields)]cursor
	for i, key := range keys {
		if key.Limit > 0 {
			continue
		}
		c, info := &byField[key.Field], search.Fields[key.Field]
		if c.dictionary == nil {
			if c.dictionary, err = s.Dictionary(info.Name); err != nil {
				return err
			}
		}
		c.segment, c.term = s, key.Text
		if postings[i], err = c.appendPostings(postings[i], info.HasHits); err != nil {
			return err
		}
	}
	return nil
}

// Records implements search.Index.
func (r *Reader) Records(docs []search.Doc) ([]*search.Record, error) {
	records := make([]*search.Record, len(docs))
	for i, doc := range docs {
		encoded, err := r.storedRecord(doc)
		r.reads.Add(1)
		r.doneWith(r.places[doc].segment)
		if err != nil {
			return nil, err
		}
		records[i] = new(search.Record)
		c := wire.NewReader(encoded)
		if search.CodeRecord(c, records[i]); c.Err() != nil {
			return nil, c.Err()
		}
	}
	return records, nil
}

// EncodedRecord gives a record as search.CodeRecord writes it, or "" for a number that no entry has.
// It serves an export, which reads them all in order, so now and then it gives the mapped pages back.
func (r *Reader) EncodedRecord(doc search.Doc) (string, error) {
	if r.reads.Add(1); doc%releaseEvery == releaseEvery-1 {
		for _, s := range r.segments {
			r.doneWith(s)
		}
	}
	return r.storedRecord(doc)
}

const releaseEvery = 8 << 10 // doc numbers

func (r *Reader) storedRecord(doc search.Doc) (record string, err error) {
	if at := r.places[doc]; at.segment != nil {
		err = at.segment.VisitStoredFields(at.number, func(field string, _ byte, value []byte, _ []uint64) bool {
			if field == recordField {
				record = string(value)
			}
			return record == ""
		})
	}
	return record, err
}
