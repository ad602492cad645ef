package bleveindex

import (
	"container/heap"
	"slices"

	segmentapi "github.com/blevesearch/scorch_segment_api/v2"

	"github.com/bugbook/bugbook/internal/search"
)

// Scan visits in order the terms of a field from one text up to another, or to its end if that is
// empty, until visit returns false. A term's postings are valid only during its visit.
func (r *Reader) Scan(field search.Field, from, to string, visit func(search.Term) bool) error {
	info := search.Fields[field]
	var queue cursors
	for _, s := range r.segments {
		dictionary, err := s.Dictionary(info.Name)
		if err != nil {
			return err
		}
		c := &cursor{segment: s, dictionary: dictionary, terms: termsOf(dictionary, from, to)}
		if more, err := c.advance(); err != nil {
			return err
		} else if more {
			queue = append(queue, c)
		}
	}
	heap.Init(&queue)
	var postings []search.Posting
	var order sorter
	for len(queue) > 0 {
		text := queue[0].term
		for postings = postings[:0]; len(queue) > 0 && queue[0].term == text; {
			var err error
			if postings, err = queue[0].appendPostings(postings, info.HasHits); err != nil {
				return err
			}
			if more, err := queue[0].advance(); err != nil {
				return err
			} else if more {
				heap.Fix(&queue, 0)
			} else {
				heap.Pop(&queue)
			}
		}
		// A dictionary still lists the terms of deleted entries.
		if len(postings) > 0 && !visit(search.Term{Text: text, Postings: order.byDoc(postings)}) {
			break
		}
	}
	return nil
}

// A sorter sorts numbers and not whole postings, which takes a third of the time. It reuses its memory.
type sorter struct {
	keys   []uint64
	sorted []search.Posting
}

func (s *sorter) byDoc(postings []search.Posting) []search.Posting {
	s.keys, s.sorted = s.keys[:0], s.sorted[:0]
	for i, posting := range postings {
		s.keys = append(s.keys, uint64(posting.Doc)<<32|uint64(i))
	}
	slices.Sort(s.keys)
	for _, key := range s.keys {
		s.sorted = append(s.sorted, postings[uint32(key)])
	}
	return s.sorted
}

// countlessDictionary can list terms without reading each one's postings to count them.
type countlessDictionary interface {
	AutomatonIteratorOmitCount(a segmentapi.Automaton, from, to []byte) segmentapi.DictionaryIterator
}

func termsOf(dictionary segmentapi.TermDictionary, from, to string) segmentapi.DictionaryIterator {
	var end []byte
	if to != "" {
		end = []byte(to)
	}
	return dictionary.(countlessDictionary).AutomatonIteratorOmitCount(nil, []byte(from), end)
}

// A cursor walks the terms of one segment.
type cursor struct {
	segment    *segment
	dictionary segmentapi.TermDictionary
	terms      segmentapi.DictionaryIterator
	term       string
	list       segmentapi.PostingsList // this and iterator are kept for reuse
	iterator   segmentapi.PostingsIterator
}

func (c *cursor) advance() (more bool, err error) {
	next, err := c.terms.Next()
	if next != nil {
		c.term = next.Term
	}
	return next != nil, err
}

func (c *cursor) appendPostings(postings []search.Posting, hasHits bool) (_ []search.Posting, err error) {
	if c.list, err = c.dictionary.PostingsList([]byte(c.term), c.segment.deleted, c.list); err != nil {
		return nil, err
	}
	c.iterator = c.list.Iterator(true, false, hasHits, c.iterator)
	for {
		next, err := c.iterator.Next()
		if next == nil || err != nil {
			return postings, err
		}
		posting := search.Posting{Doc: c.segment.docs[next.Number()]}
		posting.Weight = uint32(next.Frequency())
		if hasHits {
			posting.Hits = make([]uint32, 0, posting.Weight)
			for _, location := range next.Locations() {
				posting.Hits = append(posting.Hits, uint32(location.Pos()))
			}
		}
		postings = append(postings, posting)
	}
}

// cursors is a heap, with the lowest term first.
type cursors []*cursor

func (q cursors) Len() int           { return len(q) }
func (q cursors) Less(i, j int) bool { return q[i].term < q[j].term }
func (q cursors) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *cursors) Push(c any)        { *q = append(*q, c.(*cursor)) }
func (q *cursors) Pop() any          { *q = (*q)[:len(*q)-1]; return nil }
