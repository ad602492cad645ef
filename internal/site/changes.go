package site

import (
	"maps"
	"slices"
	"sync"

	"github.com/bugbook/bugbook/internal/bleveindex"
	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/shard/export"
)

// Past either of these nearly every shard has changed, so that exporting them all is as quick.
const (
	maxChangedTerms   = 20_000
	maxChangedEntries = 1000
)

// A changeLog gathers what the next export must write again. Only put is safe for concurrent use.
type changeLog struct {
	export.Changes
	before *bleveindex.Reader // the index as it was; nil if all is to be exported

	mu     sync.Mutex
	tokens map[string][]search.Token // of the entries that were read, by ID
}

// open must come before the index is changed.
func (l *changeLog) open(dir string) (err error) {
	if l.Previous != nil {
		l.tokens = map[string][]search.Token{}
		l.before, err = bleveindex.Open(dir)
	}
	return err
}

func (l *changeLog) close() {
	if l.before != nil {
		_ = l.before.Close() // it was only read
		l.before = nil
	}
}

// put notes an entry's new terms.
func (l *changeLog) put(id string, tokens []search.Token) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.before != nil && len(l.tokens) <= maxChangedEntries {
		l.tokens[id] = tokens
	}
}

// finish works out the docs and terms that differ, given every entry's number before and after.
func (l *changeLog) finish(before, after map[string]search.Doc) error {
	defer l.close()
	var stale []search.Doc
	for id, was := range before {
		_, read := l.tokens[id]
		if now, stays := after[id]; read || !stays || now != was {
			stale = append(stale, was)
		}
	}
	if l.before == nil || max(len(stale), len(l.tokens)) > maxChangedEntries {
		l.Changes = export.Changes{}
		return nil
	}
	indexed, err := l.before.Tokens(stale)
	if err != nil {
		return err
	}
	fresh := map[search.Doc][]search.Token{}
	for id, now := range after {
		if tokens, read := l.tokens[id]; read {
			fresh[now] = tokens
		} else if was := before[id]; was != now {
			fresh[now] = indexed[was]
		}
	}
	docs := slices.AppendSeq(stale, maps.Keys(fresh))
	slices.Sort(docs)
	for _, doc := range slices.Compact(docs) {
		l.Docs, l.Terms = append(l.Docs, doc), slices.AppendSeq(l.Terms, maps.Keys(differing(indexed[doc], fresh[doc])))
	}
	if len(l.Terms) > maxChangedTerms {
		l.Changes = export.Changes{}
	}
	return nil
}

// differing gives the terms that only one of two lists has, or that they have with different payloads.
func differing(a, b []search.Token) map[search.Key]search.Payload {
	terms := make(map[search.Key]search.Payload, len(a))
	for _, token := range slices.Concat(a, b) {
		key := search.Key{Field: token.Field, Text: token.Text}
		if was, both := terms[key]; both && was.Weight == token.Weight && slices.Equal(was.Hits, token.Hits) {
			delete(terms, key)
		} else {
			terms[key] = token.Payload
		}
	}
	return terms
}
