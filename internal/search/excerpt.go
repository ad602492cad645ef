package search

import (
	"strings"
	"unicode/utf8"
)

const (
	excerptSize = 240 // bytes
	excerptLead = 60  // bytes before the first highlight
)

// A highlighter finds a query's terms in text.
type highlighter struct {
	terms  map[string]bool
	starts [32]uint32        // for each first letter of a term, a bit for each second one
	known  map[string]string // spellings, with their term if it is one of terms
}

func newHighlighter(terms []string) *highlighter {
	h := &highlighter{terms: map[string]bool{}, known: map[string]string{}}
	for _, term := range terms {
		if term == "" {
			continue
		}
		if h.terms[term] = true; len(term) > 2 {
			h.starts[term[0]%32] |= 1 << (term[1] % 32)
		} else {
			h.starts[term[0]%32] = ^uint32(0) // stemming may have changed its second letter
		}
	}
	return h
}

// mayBeTerm rules out most words by their first two letters, in either case, before they are stemmed.
func (h *highlighter) mayBeTerm(written string) bool {
	if len(written) < 2 || written[0]|written[1] >= utf8.RuneSelf {
		return true
	}
	return h.starts[written[0]%32]&(1<<(written[1]%32)) != 0
}

// A sighting is one place of a term.
type sighting struct {
	Range
	term string
}

// find gives the places of the terms in text, in order. Only those of ideographs overlap.
func (h *highlighter) find(text string) (found []sighting) {
	if len(h.terms) == 0 {
		return nil
	}
	for t := range tokens(text) {
		written := text[t.start:t.end]
		if !h.mayBeTerm(written) || len(found) > 0 && t.end <= found[len(found)-1].End {
			continue
		}
		term, ok := h.known[written]
		if !ok {
			if term = stem(fold(written)); !h.terms[term] {
				term = ""
			}
			h.known[written] = term
		}
		if term != "" {
			found = append(found, sighting{Range{t.start, t.end}, term})
		}
	}
	return found
}

// densest gives where to start a piece of text that shows the most different terms, and their number.
func densest(found []sighting) (start, terms int) {
	counts := map[string]int{}
	from := 0
	for _, s := range found {
		counts[s.term]++
		for ; s.End-found[from].Start > excerptSize-excerptLead; from++ {
			if counts[found[from].term]--; counts[found[from].term] == 0 {
				delete(counts, found[from].term)
			}
		}
		if len(counts) > terms {
			start, terms = found[from].Start, len(counts)
		}
	}
	return start, terms
}

// excerpt picks the passage with the most of the terms, and prefers one that explains the bug.
func (h *highlighter) excerpt(r *Record) Excerpt {
	var best Passage
	bestStart, bestWorth := 0, 0.0
	for _, p := range append([]Passage{{Section: "Summary", Text: r.Summary}}, r.Passages...) {
		if p.worth(len(h.terms)) <= bestWorth || strings.TrimSpace(p.Text) == "" {
			continue
		}
		start, terms := densest(h.find(p.Text))
		if worth := p.worth(terms); worth > bestWorth {
			best, bestStart, bestWorth = p, start, worth
		}
	}
	e := Excerpt{Text: cutAround(best.Text, bestStart), Section: best.Section, Author: best.Author, Anchor: best.Anchor, Code: best.Code}
	for _, s := range h.find(e.Text) {
		if last := len(e.Highlights) - 1; last >= 0 && s.Start <= e.Highlights[last].End {
			e.Highlights[last].End = s.End
		} else {
			e.Highlights = append(e.Highlights, s.Range)
		}
	}
	return e
}

// worth says how good an excerpt a passage makes if it shows so many terms.
func (p Passage) worth(terms int) float64 {
	weight := 1.0
	switch {
	case p.Code:
		weight = 0.4
	case p.Section == "Diagnosis":
		weight = 2.2 // before the summary, which a result shows anyway
	case p.Section == "Summary":
		weight = 2.1
	case p.Author != "":
		weight = 0.6
	}
	if len(p.Text) < excerptLead/2 && p.Section != "Summary" { // a heading, or "See the log:"
		weight *= 0.8
	}
	return weight * (float64(terms) + 0.1)
}

// cutAround gives one line of text that shows what is at the offset, from the start of its sentence if that is near.
func cutAround(text string, at int) string {
	start := max(0, min(at-excerptLead, len(text)-excerptSize))
	before, after := "", ""
	if start > 0 {
		lead := text[start:at]
		if i := strings.LastIndex(lead, ". "); i >= 0 {
			start += i + 2
		} else {
			start += strings.IndexAny(lead, " \n") + 1
			before = "…"
		}
		for !utf8.RuneStart(text[start]) && start < at {
			start++
		}
	}
	piece := cutAt(text[start:], excerptSize)
	if start+len(piece) < len(text) {
		if i := strings.LastIndexAny(piece, " \n"); i > excerptSize-excerptLead/2 {
			piece = piece[:i]
		}
		after = "…"
	}
	return before + strings.Join(strings.Fields(piece), " ") + after
}
