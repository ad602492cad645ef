package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/spell"
)

// smallSite is the number of entries up to which all words with one first letter are cheap to fetch.
const smallSite = 1000

// mayBeTypo reports whether a word that no entry holds is one to correct.
func (w *queryWord) mayBeTypo() bool {
	return len(w.found)+len(w.stems) == 0 && len(w.term) >= 4 && !w.required && !w.stop && isLetter(w.term[0]) && countDigits(w.term) == 0
}

// askNeighbours asks for the terms that w may be a misspelling of. Few typos are in the first letter.
func (w *queryWord) askNeighbours(b *batch, stats *Stats, into *[]Term) {
	if stats.Counts[CountEntries] <= smallSite {
		b.ask(Key{Text, w.term[:1], allTerms}, into)
		return
	}
	b.ask(Key{Title, w.term[:1], allTerms}, into)
	b.ask(Key{Text, w.term[:min(4, len(w.term)-1)], 10 * maxCompletions}, into)
}

// correct gives the term that w was meant to be, or "". A typo in an ending, as in "evictoin", leaves the stem whole.
func (w *queryWord) correct(neighbours []Term) string {
	slices.SortStableFunc(neighbours, func(a, b Term) int { return cmp.Compare(len(b.Postings), len(a.Postings)) })
	typed := fold(w.written)
	var terms []string
	start := "" // the longest stem that the typed word starts with
	for _, n := range neighbours {
		if len(w.term) > 5 || isNear(w.term, n.Text) {
			terms = append(terms, n.Text)
		}
		if strings.HasPrefix(typed, n.Text) && len(n.Text) > max(len(start), 3, len(typed)-5) {
			start = n.Text
		}
	}
	return cmp.Or(spell.Closest(w.term, terms), start)
}

// isNear reports whether two short words differ by one edit or by a swap.
func isNear(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) < 2 && len(b) < 2 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// spellingIn gives a term as the records first spell it.
func spellingIn(records []*Record, term string) string {
	wanted := newHighlighter([]string{term})
	for _, r := range records {
		for text := range r.texts {
			if found := wanted.find(text); len(found) > 0 {
				return strings.ToLower(text[found[0].Start:found[0].End])
			}
		}
	}
	return term
}
