package triage

import (
	"cmp"
	"slices"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/version"
)

// maxListed is how many distinct failures of a query are judged: as many as anyone would read on a page.
const maxListed = 64

// A Question is the text of a query with the work that has been done on it, so that asking it again is cheap.
// It is not safe for concurrent use.
type Question struct {
	text  string
	query *search.Query
	log   *Log
}

// NewQuestion reads a query.
func NewQuestion(text string) *Question { return &Question{text: text, query: search.Parse(text)} }

// An Answer is all that a page of results shows.
type Answer struct {
	Total       int
	Approximate bool
	Correction  string
	Facets      search.Facets
	Results     []Result
	Verdict     Verdict // the least sure of the findings'; empty without any
	Report
}

// A Result is an entry that answers a query.
type Result struct {
	Entry
	Score   float64
	Partial bool
	Excerpt search.Excerpt
	Stacks  *search.Match
	Match   *Match // if it is, or is like, one of the query's failures
}

// Ask answers a query: the ranked entries, with those that are surely its failures first, and a verdict on each failure.
// Like search.Run, it passes the index's errors on, and may then be called again.
func Ask(index search.Index, q *Question, options search.Options) (*Answer, error) {
	limit, offset := cmp.Or(max(options.Limit, 0), search.DefaultLimit), max(options.Offset, 0)
	// Every page is cut from one list, since known entries may come from anywhere in the ranking, or from outside it.
	options.Offset, options.Limit, options.Affects = 0, max(offset+limit, limit), version.Within
	if len(q.query.Failures) > 0 {
		options.Limit = max(options.Limit, candidates)
	}
	var ranked *search.Results
	var report *Report
	rank := func(index search.Index) (err error) { ranked, err = search.Run(index, q.query, options); return err }
	read := func(index search.Index) (err error) {
		if err = q.read(index); err == nil && len(q.log.groups) > 1 {
			report, err = q.log.Judge(index, "")
		}
		return err
	}
	prefetch := func(index search.Index) (err error) { // what judging will ask for, without a round trip of its own
		if len(q.query.Failures) > 0 {
			f := &q.query.Failures[0]
			_, err = findLikely(index, f, newProfiler(index.Stats().Settings).specimen(f).Top())
		}
		return err
	}
	err := together(index, rank, read, prefetch)
	if err == nil && report == nil { // one failure at most, for which the query's own ranking serves
		report, err = q.log.judge(index, "", func(search.Index, *group) (*search.Results, error) { return ranked, nil })
	}
	if err != nil {
		return nil, err
	}

	a := &Answer{Total: ranked.Total, Approximate: ranked.Approximate, Correction: ranked.Correction, Facets: ranked.Facets, Report: *report}
	a.Verdict = leastSure(report)
	results := a.merge(ranked.Hits)
	a.Total = max(a.Total, len(results))
	start := min(offset, len(results))
	a.Results = results[start : start+min(limit, len(results)-start)]
	return a, a.resolveResults(index)
}

// read finds the site's patterns in the text, unless it has done so for the same ones before.
func (q *Question) read(index search.Index) (err error) {
	var patterns []pattern
	if !q.query.Filtered() && len(q.text) <= search.MaxQuery {
		if patterns, _, err = loadPatterns(index); err != nil {
			return err
		}
	}
	if q.log == nil || !slices.EqualFunc(q.log.patterns, patterns, samePattern) {
		q.log = newLog(patterns, maxListed)
		q.log.addText(q.text, q.query.Failures)
	}
	q.log.patterns = patterns // a redeployed site may have renumbered its entries
	return nil
}

// leastSure gives the verdict on a whole report.
func leastSure(r *Report) Verdict {
	for _, verdict := range []Verdict{New, Similar, Known} {
		if r.Unjudged > 0 || slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Verdict == verdict }) {
			return verdict
		}
	}
	return ""
}

// merge gives the hits with their matches. Signatures' entries lead, and those that hold the query's only trace
// verbatim, unless one such is first already. Otherwise the ranking knows better.
func (a *Answer) merge(hits []search.Hit) []Result {
	results := make([]Result, len(hits))
	for i, hit := range hits {
		results[i] = Result{Entry{Record: hit.Record, Doc: hit.Doc}, hit.Score, hit.Partial, hit.Excerpt, hit.Match, nil}
	}
	leaders := 0
	for _, f := range a.Findings {
		settled := len(hits) > 0 && slices.ContainsFunc(f.Matches, func(m Match) bool {
			return m.Doc == hits[0].Doc && m.closeness >= verbatim && m.Original == nil
		})
		leads := false
		for i := range f.Matches {
			m := &f.Matches[i]
			if m.Duplicate == "" { // an original goes where its duplicate went
				leads = m.Verdict == Known && (m.Signature != nil || m.closeness >= verbatim && len(a.Findings) == 1 && !settled)
			}
			at := slices.IndexFunc(results, func(r Result) bool { return r.Doc == m.Doc })
			if at < 0 && leads {
				at, results = len(results), append(results, Result{})
			}
			if at < leaders || results[at].Match != nil && m.Verdict != Known {
				continue
			}
			results[at].Entry, results[at].Match = m.Entry, m
			if r := results[at]; leads {
				r.Partial = false
				results = slices.Insert(slices.Delete(results, at, at+1), leaders, r)
				leaders++
			}
		}
	}
	for i := min(leaders, len(results)-1) - 1; i >= 0; i-- { // scores never rise down the list
		results[i].Score = max(results[i].Score, results[i+1].Score)
	}
	return results
}

// resolveResults does for the page's other results what judging did for the matches.
func (a *Answer) resolveResults(index search.Index) error {
	var entries []*Entry
	for i := range a.Results {
		if a.Results[i].Match == nil {
			entries = append(entries, &a.Results[i].Entry)
		}
	}
	err := resolve(index, entries, "")
	for _, e := range entries {
		e.Advice = version.Advice{} // it is not the query's bug
	}
	return err
}
