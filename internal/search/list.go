package search

import (
	"cmp"
	"math"
	"slices"
)

// A candidate is an entry with its score so far.
type candidate struct {
	doc     Doc
	words   uint16 // how many of the query's words it holds
	partial bool
	score   float64
}

// A list holds candidates in the order of their docs, until it is ranked.
type list []candidate

// listOf scores a term's postings, leaving out those that score zero.
func listOf(postings []Posting, score func(*Payload) float64) list {
	l := make(list, 0, len(postings))
	for i := range postings {
		if s := score(&postings[i].Payload); s > 0 {
			l = append(l, candidate{doc: postings[i].Doc, score: s})
		}
	}
	return l
}

// anyOf gives each entry that holds one of the terms its best score.
func anyOf(terms []Term, score func(*Payload) float64) list {
	lists := make([]list, len(terms))
	for i := range terms {
		lists[i] = listOf(terms[i].Postings, score)
	}
	return union(better, lists...)
}

func better(a, b candidate) candidate {
	if b.score > a.score {
		return b
	}
	return a
}

func sum(a, b candidate) candidate {
	return candidate{doc: a.doc, words: a.words + b.words, partial: a.partial && b.partial, score: a.score + b.score}
}

func first(a, _ candidate) candidate { return a }

// union merges lists, joining the candidates that several hold.
func union(join func(a, b candidate) candidate, lists ...list) list {
	switch len(lists) {
	case 0:
		return nil
	case 1:
		return lists[0]
	}
	a, b := union(join, lists[:len(lists)/2]...), union(join, lists[len(lists)/2:]...)
	merged := make(list, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].doc < b[0].doc:
			merged, a = append(merged, a[0]), a[1:]
		case a[0].doc > b[0].doc:
			merged, b = append(merged, b[0]), b[1:]
		default:
			merged, a, b = append(merged, join(a[0], b[0])), a[1:], b[1:]
		}
	}
	return append(append(merged, a...), b...)
}

// within keeps the candidates that other holds too. It reuses l's memory.
func (l list) within(other list, join func(a, b candidate) candidate) list {
	kept := l[:0]
	for _, c := range l {
		if other = other.from(c.doc); len(other) > 0 && other[0].doc == c.doc {
			kept = append(kept, join(c, other[0]))
		}
	}
	return kept
}

// without drops the candidates that other holds. It reuses l's memory.
func (l list) without(other list) list {
	kept := l[:0]
	for _, c := range l {
		if other = other.from(c.doc); len(other) == 0 || other[0].doc != c.doc {
			kept = append(kept, c)
		}
	}
	return kept
}

func (l list) from(doc Doc) list {
	for len(l) > 0 && l[0].doc < doc {
		l = l[1:]
	}
	return l
}

func (l list) scale(factor float64) list {
	for i := range l {
		l[i].score *= factor
	}
	return l
}

func (l list) best() (score float64) {
	for _, c := range l {
		score = max(score, c.score)
	}
	return score
}

func (l list) docs() []Doc {
	docs := make([]Doc, len(l))
	for i, c := range l {
		docs[i] = c.doc
	}
	return docs
}

// rank puts the best first, and partial matches after all others with lower scores.
func (l list) rank() {
	leastWhole, bestPartial := math.Inf(1), 0.0
	for _, c := range l {
		if c.partial {
			bestPartial = max(bestPartial, c.score)
		} else {
			leastWhole = min(leastWhole, c.score)
		}
	}
	for i := range l {
		if l[i].partial && bestPartial >= leastWhole {
			l[i].score *= 0.9 * leastWhole / bestPartial
		}
		l[i].score = round(l[i].score)
	}
	slices.SortFunc(l, func(a, b candidate) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return cmp.Compare(a.doc, b.doc)
	})
}

// round drops the last digits of a score, in which processors differ.
func round(score float64) float64 { return math.Round(score*1e6) / 1e6 }

// A batch gathers keys, so that they cost one round trip.
type batch struct {
	keys []Key
	into []*[]Term
}

// allTerms is the Limit of a Key that wants every term with its prefix.
const allTerms = 1 << 20

// ask has send add the key's terms to those in into.
func (b *batch) ask(key Key, into *[]Term) {
	b.keys, b.into = append(b.keys, key), append(b.into, into)
}

func (b *batch) send(index Index) error {
	if len(b.keys) == 0 {
		return nil
	}
	found, err := index.Lookup(b.keys)
	if err != nil {
		return err
	}
	for i, terms := range found {
		*b.into[i] = append(*b.into[i], terms...)
	}
	*b = batch{}
	return nil
}
