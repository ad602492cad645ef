// Package export writes the files that package shard reads. The files depend on the index's
// contents alone, so writing only what changed gives the same files as writing them all.
package export

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/shard"
)

// A Source is the index to export. It must be safe for concurrent use.
type Source interface {
	Stats() *search.Stats
	// Scan visits in order the terms of a field from one text up to another, or to its end if that is
	// empty, until visit returns false. A term's postings are valid only during its visit.
	Scan(field search.Field, from, to string, visit func(search.Term) bool) error
	// EncodedRecord gives a record as search.CodeRecord writes it, or "" for a number that no entry has.
	EncodedRecord(doc search.Doc) (string, error)
}

// A Folder takes the files. It must be safe for concurrent use.
type Folder interface {
	// Keep reports whether a file of the previous export is still there unchanged, and keeps it if so.
	Keep(names ...string) bool
	Write(name string, data []byte) error
}

// Changes are the terms and docs that may differ from a previous export.
type Changes struct {
	Previous []byte // that export's root; without one, everything is written
	Terms    []search.Key
	Docs     []search.Doc
}

// Write exports source, and gives its root for the next Changes. The root is written last,
// so that a reader never learns of a file that is not yet there.
func Write(folder Folder, source Source, changes Changes, engine string) ([]byte, error) {
	root := shard.Root{Engine: engine, Stats: *source.Stats()}
	previous, err := shard.DecodeRoot(string(changes.Previous))
	if err != nil || previous.Stats.Docs != root.Stats.Docs {
		previous = nil
	}
	if root.Ranges, err = writeTerms(folder, source, previous, changes.Terms); err != nil {
		return nil, fmt.Errorf("exporting terms: %w", err)
	}
	if root.Groups, err = writeRecords(folder, source, previous, changes.Docs); err != nil {
		return nil, fmt.Errorf("exporting records: %w", err)
	}
	columns := root.Encode()
	return slices.Concat(columns...), folder.Write(shard.RootName, compress(columns...))
}

// hashBytes is short for the root's sake, yet too long for a collision to come by chance.
const hashBytes = 6

func hashOf(parts [][]byte) shard.Hash {
	h := sha256.New()
	for _, part := range parts {
		h.Write(part)
	}
	return shard.Hash(h.Sum(nil)[:hashBytes])
}

var zippers = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// compress gives each column a deflate block, and so a Huffman code, of its own.
func compress(columns ...[]byte) []byte {
	var out bytes.Buffer
	for _, column := range columns {
		out.Grow(out.Available() + len(column)/2)
	}
	zipper := zippers.Get().(*gzip.Writer)
	defer zippers.Put(zipper)
	zipper.Reset(&out)
	for i, column := range columns {
		if i > 0 {
			_ = zipper.Flush() // writes to memory don't fail
		}
		_, _ = zipper.Write(column)
	}
	_ = zipper.Close()
	return out.Bytes()
}
