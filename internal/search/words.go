package search

import (
	"math"
	"slices"
	"strings"
)

// The weights of words; docs/ranking.md has their reasons.
const (
	bodySaturation = 1.2  // BM25's k1
	bodyPivot      = 0.75 // BM25's b
	heldWeight     = 1.0  // for having the word at all, so that partial matches with more words come first
	titleWeight    = 8.0  // against at most 1 for the body
	summaryWeight  = 3.0
	titleLength    = 7.0  // words in a usual title
	titlePivot     = 0.15 // as bodyPivot
	otherForm      = 0.6  // the title has "failed" for "fails", or the word only inside a name
	looseWeight    = 0.5  // a word completed from its start, or a name found by its parts
	fewResults     = 10   // with fewer, looser matches follow
	maxPartial     = 30
	maxCompletions = 100 // terms that a last word may stand for
)

// A queryWord is a word to look for, with the index's answers.
type queryWord struct {
	word
	written  string
	at       int  // in the query's line
	open     bool // it may be the start of a longer word
	required bool // by a phrase
	parts    []*queryWord
	found    []Term // the word's own term first, if it has one
	stems    []Term // that it is typed past the end of, as "evicti" is past "evict"
}

// readWords gives the words of a text. The parts of a name or of a flag are kept within it.
func readWords(text string, at int) (words []*queryWord) {
	var last token
	for t := range tokens(text) {
		w := &queryWord{word: newWord(text[t.start:t.end]), written: text[t.start:t.end], at: at + t.start}
		switch {
		case t.kind == ideographPair && last.kind == ideograph:
			words[len(words)-1], last = w, t
		case t.end > last.end || t.kind == ideographPair:
			words, last = append(words, w), t
		case t.kind != ideograph && !w.stop && (t.kind == wordPart) == (last.kind == compoundWord):
			words[len(words)-1].parts = append(words[len(words)-1].parts, w)
		}
	}
	return words
}

func (w *queryWord) ask(b *batch) {
	if w.stop {
		b.ask(Key{Field: Title, Text: w.term}, &w.found)
		return
	}
	b.ask(Key{Field: Text, Text: w.term}, &w.found)
	if w.open {
		typed := fold(w.written)
		b.ask(Key{Text, typed, maxCompletions}, &w.found)
		for end := len(typed) - 1; end > max(3, len(typed)-7); end-- {
			if isStartOfEnding(typed[end:]) {
				b.ask(Key{Field: Text, Text: typed[:end]}, &w.stems)
			}
		}
	}
}

// isStartOfEnding reports whether an ending that stemming removes starts with these letters.
func isStartOfEnding(letters string) bool {
	return strings.Contains(" ations izations ings ions ements ments ences ances ables ibility ability ities ness ively ally ously ers ors ication ", " "+letters)
}

// others gives the terms that the word may be the start of.
func (w *queryWord) others() []Term {
	if w.exact() == nil {
		return slices.Concat(w.found, w.stems)
	}
	return slices.DeleteFunc(slices.Clone(w.found), func(t Term) bool { return t.Text == w.term })
}

// exact gives the postings of the word's own term.
func (w *queryWord) exact() []Posting {
	if len(w.found) > 0 && w.found[0].Text == w.term {
		return w.found[0].Postings
	}
	return nil
}

// entries scores the entries that hold the word, its completions or all of its parts.
func (w *queryWord) entries(stats *Stats) list {
	usual := max(1, float64(stats.Counts[CountWords])/float64(max(1, stats.Counts[CountEntries])))
	score := func(p *Payload) float64 { return unpackWordStats(p.Weight).score(w.form, usual) }
	exact := listOf(w.exact(), score)
	loose := anyOf(w.others(), score)
	if len(w.parts) > 0 && w.parts[0].found != nil {
		byParts := listOf(w.parts[0].exact(), score)
		for _, part := range w.parts[1:] {
			byParts = byParts.within(listOf(part.exact(), score), sum)
		}
		loose = union(better, loose, byParts.scale(1/float64(len(w.parts))))
	}
	all := union(better, exact, loose.scale(looseWeight))
	for i := range all {
		all[i].words = 1
	}
	return all.scale(rarity(len(all), stats.Counts[CountEntries]))
}

// rarity is BM25's inverse document frequency.
func rarity(holders int, entries uint64) float64 {
	return math.Log(1 + (max(float64(entries)-float64(holders), 0)+0.5)/(float64(holders)+0.5))
}

func (s wordStats) score(form uint8, usualLength float64) float64 {
	count := float64(s.count)
	score := heldWeight + count/(count+bodySaturation*(1-bodyPivot+bodyPivot*float64(s.length)/usualLength))
	if s.inSummary {
		score += summaryWeight
	}
	if s.titleLength > 0 {
		title := titleWeight / (1 - titlePivot + titlePivot*float64(s.titleLength)/titleLength)
		if s.titleForm != form || s.titlePart {
			title *= otherForm
		}
		score += title
	}
	return score
}

// scoreWords gives the entries that hold any of the words and all the required ones.
// Those that lack a word are partial, and lose by how many they lack.
func scoreWords(words []*queryWord, stats *Stats) list {
	lists := make([]list, len(words))
	for i, w := range words {
		lists[i] = w.entries(stats)
	}
	all := slices.Clone(union(sum, lists...))
	for i, w := range words {
		if w.required {
			all = all.within(lists[i], first)
		}
	}
	for i := range all {
		all[i].partial = int(all[i].words) < len(words)
		share := float64(all[i].words) / float64(len(words))
		all[i].score *= share * share
	}
	return all
}

// distinctWords drops repeats and the words past the limit, and stop words unless there are no others.
func distinctWords(words []*queryWord) (kept []*queryWord) {
	telling := slices.ContainsFunc(words, func(w *queryWord) bool { return !w.stop })
	for _, w := range words {
		if at := slices.IndexFunc(kept, func(k *queryWord) bool { return k.term == w.term }); at >= 0 {
			kept[at].required = kept[at].required || w.required
		} else if w.term != "" && (!w.stop || !telling) && len(kept) < maxWords {
			kept = append(kept, w)
		}
	}
	return kept
}

// isFlag reports whether a word with a hyphen before it can only be a flag, as --verbose and -XX:+UseZGC can.
func isFlag(word string) bool { return word[0] == '-' || strings.ContainsAny(word, ":=") }
