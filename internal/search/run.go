package search

import (
	"cmp"
	"errors"
	"slices"
)

// A ranking is all the entries that answer a query, best first, and what is needed to show them.
type ranking struct {
	found     list
	phrases   []phrase        // still to be checked
	terms     []string        // to highlight
	patterns  []*framePattern // frames to show
	probe     *probe          // stacks to align
	holders   map[string]int
	corrected []*queryWord
}

// Run answers a query. It passes the index's errors on at once, so that an index may
// answer "not fetched yet" and have it called again. A Query is not safe for concurrent use.
func Run(index Index, q *Query, options Options) (*Results, error) {
	if q.tooLarge {
		return nil, ErrQueryTooLarge
	}
	rank := q.rankTyped
	if len(q.Failures) > 0 {
		rank = q.rankFailures
	}
	r, err := rank(index, options)
	if err != nil {
		return nil, err
	}
	start := min(max(options.Offset, 0), len(r.found))
	end := start + min(cmp.Or(max(options.Limit, 0), DefaultLimit), len(r.found)-start)
	unread := 0
	if len(r.phrases) > 0 {
		if r.found, unread, err = checkPhrases(index, r.found, r.phrases, end); err != nil {
			return nil, err
		}
	}
	results := &Results{Total: len(r.found), Approximate: unread > 0, Holders: r.holders}
	if len(r.found) >= end { // any of the unread may hold the phrase too
		results.Total += unread
	}
	page := r.found[min(start, len(r.found)):min(end, len(r.found))]

	// Both are asked for before either error is returned, so that a browser fetches them together.
	records, err := index.Records(page.docs())
	var facetErr error
	switch cheap := index.Stats().Counts[CountEntries] <= maxFacetEntries; {
	case q.line == "": // a pasted query takes no filters
	case len(page) < len(r.found) && (options.AllFacets || options.Facets && cheap):
		results.Facets, facetErr = countFacets(index, r.found)
	case options.AllFacets || options.Facets:
		results.Facets = facetsOfRecords(records)
	}
	if err = errors.Join(err, facetErr); err != nil {
		return nil, err
	}
	results.Hits = hitsOf(page, records)
	if !options.Bare {
		r.explain(results.Hits, index.Stats().Settings)
	}
	results.Correction = r.correction(q.line, records)
	return results, nil
}

func hitsOf(page list, records []*Record) []Hit {
	hits := make([]Hit, len(page))
	for i, c := range page {
		hits[i] = Hit{Doc: c.doc, Record: records[i], Score: c.score, Partial: c.partial}
	}
	return hits
}

// explain gives each hit its excerpt and its match.
func (r *ranking) explain(hits []Hit, settings Settings) {
	highlighter, noise := newHighlighter(r.terms), settings.noise()
	for i := range hits {
		hit := &hits[i]
		hit.Excerpt = highlighter.excerpt(hit.Record)
		switch {
		case r.probe != nil:
			hit.Match = r.probe.match(hit.Record)
		case len(r.patterns) > 0:
			hit.Match = matchPatterns(r.patterns, hit.Record, noise)
		}
	}
}

// correction gives the query's line with its typos mended, or "" if it has none.
func (r *ranking) correction(line string, records []*Record) string {
	if len(r.corrected) == 0 || len(records) == 0 {
		return ""
	}
	for _, w := range slices.Backward(r.corrected) {
		if end := w.at + len(w.written); end <= len(line) && line[w.at:end] == w.written {
			line = line[:w.at] + spellingIn(records, w.term) + line[end:]
		}
	}
	return line
}
