//go:build wasip1

package main

import (
	"errors"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/shard"
)

// A watchedIndex adds up the files that its calls lacked. A query makes several calls before it
// returns the first one's error, so that all their files can be fetched in one round trip.
type watchedIndex struct {
	search.Index
	missing []string // may repeat
}

func (x *watchedIndex) Lookup(keys []search.Key) ([][]search.Term, error) {
	terms, err := x.Index.Lookup(keys)
	return terms, x.note(err)
}

func (x *watchedIndex) Records(docs []search.Doc) ([]*search.Record, error) {
	records, err := x.Index.Records(docs)
	return records, x.note(err)
}

func (x *watchedIndex) note(err error) error {
	names, _ := errors.AsType[shard.Missing](err)
	x.missing = append(x.missing, names...)
	return err
}
