package site

import (
	"slices"
	"sync"

	"github.com/bugbook/bugbook/internal/bleveindex"
	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/shard/export"
)

// maxChangedTerms is where nearly every shard has changed, so that exporting them all is as quick.
const maxChangedTerms = 20_000

// A changeLog gathers what the next export must write again. It is safe for concurrent use.
type changeLog struct {
	mu sync.Mutex
	export.Changes
}

func (l *changeLog) tracking() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.Previous != nil
}

// replace notes the terms whose postings differ between the indexed entry and tokens.
func (l *changeLog) replace(index *bleveindex.Writer, id string, tokens []search.Token) error {
	if !l.tracking() {
		return nil
	}
	indexed, err := index.Tokens(id)
	differing := make(map[search.Key]search.Payload, len(indexed))
	for _, token := range indexed {
		differing[search.Key{Field: token.Field, Text: token.Text}] = token.Payload
	}
	for _, token := range tokens {
		key := search.Key{Field: token.Field, Text: token.Text}
		if was := differing[key]; was.Weight == token.Weight && slices.Equal(was.Hits, token.Hits) {
			delete(differing, key)
		} else {
			differing[key] = token.Payload
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for key := range differing {
		l.Terms = append(l.Terms, key)
	}
	if len(l.Terms) > maxChangedTerms {
		l.Changes = export.Changes{}
	}
	return err
}

func (l *changeLog) addDocs(docs ...search.Doc) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.Previous != nil {
		l.Docs = append(l.Docs, docs...)
	}
}
