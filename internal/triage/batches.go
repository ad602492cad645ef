package triage

import (
	"cmp"
	"slices"
	"sync"

	"github.com/bugbook/bugbook/internal/search"
)

const (
	batchSize      = 8
	commonPostings = 200     // a term with this many is likely to be asked for again
	keptPostings   = 1 << 18 // about 10 MB
)

// inBatches is together for more tasks than memory would hold the postings of. It runs two batches at a time.
func inBatches(index search.Index, tasks []task) error {
	index = &memo{Index: index, terms: map[search.Key][]search.Term{}}
	var errs [2]error
	var workers sync.WaitGroup
	for w, half := range [][]task{tasks[:len(tasks)/2], tasks[len(tasks)/2:]} {
		workers.Go(func() {
			for some := range slices.Chunk(half, batchSize) {
				if errs[w] = together(index, some...); errs[w] != nil {
					return
				}
			}
		})
	}
	workers.Wait()
	return cmp.Or(errs[:]...)
}

// A memo keeps the postings of common terms, which most of a log's failures ask for.
type memo struct {
	search.Index
	mutex    sync.Mutex
	terms    map[search.Key][]search.Term
	postings int
}

func (m *memo) Lookup(keys []search.Key) ([][]search.Term, error) {
	found := make([][]search.Term, len(keys))
	var missing []search.Key
	m.mutex.Lock()
	for i, key := range keys {
		if found[i] = m.terms[key]; found[i] == nil {
			missing = append(missing, key)
		}
	}
	m.mutex.Unlock()

	fetched, err := m.Index.Lookup(missing)
	if err != nil {
		return nil, err
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for i, key := range keys {
		if found[i] == nil {
			found[i], fetched = fetched[0], fetched[1:]
			m.keep(key, found[i])
		}
	}
	return found, nil
}

func (m *memo) keep(key search.Key, terms []search.Term) {
	if len(terms) == 1 && len(terms[0].Postings) >= commonPostings && m.postings < keptPostings && m.terms[key] == nil {
		m.terms[key] = terms
		m.postings += len(terms[0].Postings)
	}
}
