// Package searchtest has a search.Index in memory, for tests.
package searchtest

import (
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/search"
)

type memoryIndex struct {
	stats   search.Stats
	fields  [len(search.Fields)][]search.Term
	records []*search.Record
}

// NewMemoryIndex holds the documents, numbered in their order.
func NewMemoryIndex(docs []*search.Document, settings search.Settings) search.Index {
	index := &memoryIndex{stats: search.Stats{Docs: len(docs), Settings: settings}}
	postings := map[search.Key][]search.Posting{}
	for doc, document := range docs {
		index.records = append(index.records, document.Record)
		for i, count := range document.Counts {
			index.stats.Counts[i] += count
		}
		for _, token := range document.Tokens {
			key := search.Key{Field: token.Field, Text: token.Text}
			postings[key] = append(postings[key], search.Posting{Doc: search.Doc(doc), Payload: token.Payload})
		}
	}
	for key, list := range postings {
		index.fields[key.Field] = append(index.fields[key.Field], search.Term{Text: key.Text, Postings: list})
	}
	for _, terms := range index.fields {
		slices.SortFunc(terms, func(a, b search.Term) int { return strings.Compare(a.Text, b.Text) })
	}
	return index
}

// Index indexes the records.
func Index(settings search.Settings, records ...*search.Record) search.Index {
	indexer := search.NewIndexer(settings)
	docs := make([]*search.Document, len(records))
	for i, record := range records {
		docs[i] = indexer.Document(record)
	}
	return NewMemoryIndex(docs, settings)
}

func (m *memoryIndex) Stats() *search.Stats { return &m.stats }

func (m *memoryIndex) Lookup(keys []search.Key) ([][]search.Term, error) {
	found := make([][]search.Term, len(keys))
	for i, key := range keys {
		terms := m.fields[key.Field]
		start, exact := slices.BinarySearchFunc(terms, key.Text, func(t search.Term, text string) int { return strings.Compare(t.Text, text) })
		end := start
		if key.Limit == 0 && exact {
			end++
		}
		for end < len(terms) && end-start < key.Limit && strings.HasPrefix(terms[end].Text, key.Text) {
			end++
		}
		found[i] = terms[start:end:end]
	}
	return found, nil
}

func (m *memoryIndex) Records(docs []search.Doc) ([]*search.Record, error) {
	records := make([]*search.Record, len(docs))
	for i, doc := range docs {
		records[i] = m.records[doc]
	}
	return records, nil
}
