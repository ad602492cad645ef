package shard

import (
	"slices"
	"sort"
	"strings"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/wire"
)

// Missing is a Reader's error for files that it has not been given. Fetch them, Add them and ask again.
type Missing []string

func (m Missing) Error() string { return "not fetched yet: " + strings.Join(m, ", ") }

// A Reader is a search.Index over the files that it has been given. It is not safe for concurrent use.
type Reader struct {
	root    *Root
	files   map[string]file
	records map[search.Doc]*search.Record
}

type file struct {
	data  string
	terms []PackedTerm // of a term file
	err   error        // from decoding them
}

// NewReader starts from the unzipped root.
func NewReader(root string) (*Reader, error) {
	decoded, err := DecodeRoot(root)
	if err != nil {
		return nil, err
	}
	return &Reader{decoded, map[string]file{}, map[search.Doc]*search.Record{}}, nil
}

// Add gives the reader an unzipped file. It decodes terms at once, while other files are still on their way.
func (r *Reader) Add(name, data string) {
	f := file{data: data}
	if strings.HasPrefix(name, termFolder) {
		f.terms, f.err = decodeTerms(data)
	}
	r.files[name] = f
}

// Stats implements search.Index.
func (r *Reader) Stats() *search.Stats { return &r.root.Stats }

// Lookup implements search.Index.
func (r *Reader) Lookup(keys []search.Key) ([][]search.Term, error) {
	var missing Missing
	packed := make([][]PackedTerm, len(keys))
	for i, key := range keys {
		var err error
		if packed[i], err = r.find(key, &missing); err != nil {
			return nil, err
		}
	}
	if missing != nil {
		return nil, missing
	}
	found := make([][]search.Term, len(keys))
	for i, key := range keys {
		for _, p := range packed[i] {
			term, err := p.unpack(key.Field, r.root.Stats.Docs)
			if err != nil {
				return nil, err
			}
			found[i] = append(found[i], term)
		}
	}
	return found, nil
}

// termsPerFileGuess is how many terms of a prefix an unread file is taken to hold. A low guess
// fetches files that the limit then cuts off, and a high one costs a further round trip.
const termsPerFileGuess = 32

func (r *Reader) find(key search.Key, missing *Missing) ([]PackedTerm, error) {
	limit := max(key.Limit, 1)
	matches := func(text string) bool { return text == key.Text || key.Limit > 0 && strings.HasPrefix(text, key.Text) }
	var found []PackedTerm
	guessed := 0
	ranges := r.root.Ranges[key.Field]
	for i, span := range ranges[RangeOf(ranges, key.Text):] {
		if i > 0 && !matches(span.Start) || len(found)+guessed >= limit {
			break
		}
		if span.Hash == "" {
			continue
		}
		f, ok := r.file(TermFile(span.Hash), missing)
		if !ok {
			guessed += min(i, 1) * termsPerFileGuess // the prefix may begin at the first file's very end
			continue
		}
		if f.err != nil {
			return nil, f.err
		}
		terms := f.terms
		at := sort.Search(len(terms), func(i int) bool { return terms[i].Text >= key.Text })
		for ; at < len(terms) && matches(terms[at].Text) && len(found) < limit; at++ {
			found = append(found, terms[at])
		}
	}
	return found, nil
}

func (r *Reader) file(name string, missing *Missing) (file, bool) {
	f, ok := r.files[name]
	if !ok && !slices.Contains(*missing, name) {
		*missing = append(*missing, name)
	}
	return f, ok
}

// Records implements search.Index.
func (r *Reader) Records(docs []search.Doc) ([]*search.Record, error) {
	var missing Missing
	records := make([]*search.Record, len(docs))
	for i, doc := range docs {
		if int(doc) >= r.root.Stats.Docs {
			return nil, wire.ErrDamaged
		}
		if records[i] = r.records[doc]; records[i] != nil {
			continue
		}
		if f, ok := r.file(RecordFile(r.root.Groups[doc/DocsPerGroup], doc), &missing); ok {
			var err error
			if records[i], err = findRecord(f.data, doc); err != nil {
				return nil, err
			}
			r.records[doc] = records[i]
		}
	}
	if missing != nil {
		return nil, missing
	}
	return records, nil
}

func findRecord(file string, doc search.Doc) (*search.Record, error) {
	var rows []StoredRecord
	CodeRecordFile(wire.NewReader(file), &rows)
	for _, row := range rows {
		if row.Doc == doc {
			var record search.Record
			c := wire.NewReader(row.Record)
			search.CodeRecord(c, &record)
			return &record, c.Err()
		}
	}
	return nil, wire.ErrDamaged
}
