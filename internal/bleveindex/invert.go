package bleveindex

import (
	"sync"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/bugbook/bugbook/internal/parallel"
	"github.com/bugbook/bugbook/internal/search"
)

// Tokens gives the terms of some entries, in no order. It reads through the segments that hold
// them, which takes milliseconds; storing each entry's terms would cost every build a twentieth.
func (r *Reader) Tokens(docs []search.Doc) (map[search.Doc][]search.Token, error) {
	var only Reader // in which every other entry is deleted
	views := map[*segment]*segment{}
	for _, doc := range docs {
		at := r.places[doc]
		if views[at.segment] == nil {
			view := *at.segment
			view.deleted = roaring.New()
			for n := range view.docs { // a range would be unpacked for every term
				view.deleted.AddInt(n)
			}
			views[at.segment], only.segments = &view, append(only.segments, &view)
		}
		views[at.segment].deleted.Remove(uint32(at.number))
	}
	var mu sync.Mutex
	tokens := map[search.Doc][]search.Token{}
	return tokens, parallel.For(len(search.Fields), func(f int) error {
		return only.Scan(search.Field(f), "", "", func(term search.Term) bool {
			mu.Lock()
			defer mu.Unlock()
			for _, p := range term.Postings {
				tokens[p.Doc] = append(tokens[p.Doc], search.Token{Field: search.Field(f), Text: term.Text, Payload: p.Payload})
			}
			return true
		})
	})
}
