package bleveindex

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
	"github.com/blevesearch/bleve/v2/index/scorch/mergeplan"
	index "github.com/blevesearch/bleve_index_api"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/wire"
)

// Each batch becomes one segment. Small ones are quicker to make and few are quicker to read,
// so they grow with the tokens written, up to a bound on their memory.
func batchTokens(written int) int { return min(160_000+written/40, 480_000) }

// lockTimeout ends the wait for another program that has the index open.
const lockTimeout = "10s"

// A Writer changes an index. Its methods are safe for concurrent use, but for Commit and Close.
type Writer struct {
	dir    string
	index  bleve.Index
	scorch *scorch.Scorch

	mu      sync.Mutex
	batch   *index.Batch
	tokens  int // in it
	written int
}

// OpenWriter opens the index in dir, or makes it.
func OpenWriter(dir string) (*Writer, error) {
	config := map[string]any{
		"bolt_timeout": lockTimeout,
		// Merge only the small segments that edits leave: merging a first build's would double its cost.
		"scorchMergePlanOptions": map[string]any{"MaxSegmentSize": mergeLimit, "FloorSegmentSize": mergeFloor},
		"scorchPersisterOptions": map[string]any{"MemoryPressurePauseThreshold": 0}, // nor two that wait for the disk together
	}
	w := &Writer{dir: dir, batch: index.NewBatch()}
	_, err := os.Stat(dir)
	if errors.Is(err, fs.ErrNotExist) {
		w.index, err = bleve.NewUsing(dir, newMapping(), scorch.Name, scorch.Name, config)
	} else {
		w.index, err = bleve.OpenUsing(dir, config)
	}
	if err != nil {
		return nil, err
	}
	w.scorch, err = scorchOf(w.index)
	return w, err
}

// Segment sizes, in entries.
const (
	mergeLimit = 100
	mergeFloor = 8
)

func smallMerges() *mergeplan.MergePlanOptions {
	options := mergeplan.DefaultMergePlanOptions
	options.MaxSegmentSize, options.FloorSegmentSize = mergeLimit, mergeFloor
	return &options
}

func scorchOf(opened bleve.Index) (*scorch.Scorch, error) {
	advanced, err := opened.Advanced()
	if s, ok := advanced.(*scorch.Scorch); ok {
		return s, nil
	}
	return nil, errors.Join(wire.ErrDamaged, err, opened.Close())
}

// Put adds or replaces an entry.
func (w *Writer) Put(d *search.Document) error {
	doc := newDocument(d)
	w.mu.Lock()
	w.batch.Update(doc)
	if w.tokens += len(d.Tokens); w.tokens < batchTokens(w.written) {
		w.mu.Unlock()
		return nil
	}
	full := w.batch
	w.batch, w.tokens, w.written = index.NewBatch(), 0, w.written+w.tokens
	w.mu.Unlock()
	return w.scorch.Batch(full)
}

// Delete removes an entry.
func (w *Writer) Delete(id string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.batch.Delete(id)
}

// Commit saves the changes and closes the index. numbers holds every entry's doc number.
func (w *Writer) Commit(stats search.Stats, numbers map[string]search.Doc) error {
	err := w.scorch.Batch(w.batch)
	if err == nil {
		err = w.scorch.ForceMerge(context.Background(), smallMerges())
	}
	if err = errors.Join(err, w.Close()); err != nil {
		return err
	}
	// Bleve's own numbers are settled only once it has closed.
	r, err := openSegments(w.dir)
	if err != nil {
		return err
	}
	defer r.Close()
	r.stats = stats
	for _, s := range r.segments {
		s.docs = make([]search.Doc, s.Count())
		for n := range s.docs {
			if s.deleted != nil && s.deleted.ContainsInt(n) {
				continue
			}
			id, err := s.DocID(uint64(n))
			if err != nil {
				return err
			}
			s.docs[n] = numbers[string(id)]
		}
	}
	c := wire.NewWriter(nil)
	r.codeNumbers(c)
	return os.WriteFile(filepath.Join(w.dir, numbersFile), c.Bytes(), 0o666)
}

// Close gives up the index, which may then hold some of the changes. It does nothing after Commit.
func (w *Writer) Close() error {
	opened := w.index
	if w.index = nil; opened == nil {
		return nil
	}
	return opened.Close()
}
