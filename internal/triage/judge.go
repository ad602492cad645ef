package triage

import (
	"cmp"
	"slices"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/trace"
)

const (
	candidates = search.DefaultLimit // ranked entries that are compared with a failure
	maxSigners = 20                  // entries read for one signature that many share
	maxKnown   = 5                   // matches listed
	maxSimilar = 3
)

// Judge gives the verdicts on all that was read. A build's version, if given, overrides those in the log.
// It calls the index from several goroutines if there are many failures.
func (l *Log) Judge(index search.Index, build string) (*Report, error) {
	return l.judge(index, build, rankFor)
}

func rankFor(index search.Index, g *group) (*search.Results, error) {
	failure := g.Failure
	if g.line != "" {
		failure = trace.Failure{Message: g.line}
	}
	return search.Run(index, search.ForFailure(failure), search.Options{Bare: true, Limit: candidates})
}

// A proposer ranks the entries that may be a failure's.
type proposer func(search.Index, *group) (*search.Results, error)

func (l *Log) judge(index search.Index, build string, propose proposer) (*Report, error) {
	groups := slices.DeleteFunc(slices.Clone(l.groups), func(g *group) bool { return g.count == 0 })
	report := &Report{Findings: make([]Finding, len(groups)), Ignored: l.ignored, Unjudged: l.unjudged}
	tasks := make([]task, len(groups))
	for i, g := range groups {
		tasks[i] = func(index search.Index) (err error) {
			report.Findings[i], err = l.judgeGroup(index, g, cmp.Or(build, g.Runtime.Version), propose)
			return err
		}
	}
	if len(tasks) <= maxListed {
		return report, together(index, tasks...)
	}
	return report, inBatches(index, tasks)
}

func (l *Log) judgeGroup(index search.Index, g *group, build string, propose proposer) (Finding, error) {
	t := newTrial(g, l.patterns, index.Stats().Settings)
	var likely, signers []search.Hit
	err := together(index,
		func(index search.Index) (err error) {
			likely, err = findLikely(index, &g.Failure, t.query.Top())
			return err
		},
		func(index search.Index) (err error) { signers, err = fetch(index, t.signers); return err })
	if err != nil {
		return Finding{}, err
	}
	sure := slices.Concat(likely, signers)
	matches := best(t.tryAll(sure))
	if len(matches) == 0 || matches[0].Verdict != Known { // ranking costs far more than those two
		ranked, err := propose(index, g)
		if err != nil {
			return Finding{}, err
		}
		t.query.rare = rareFrames(ranked.Holders, index.Stats())
		matches = best(t.tryAll(slices.Concat(ranked.Hits[:min(len(ranked.Hits), candidates)], sure)))
	}

	entries := make([]*Entry, len(matches))
	for i := range matches {
		entries[i] = &matches[i].Entry
	}
	if err := resolve(index, entries, build); err != nil {
		return Finding{}, err
	}
	finding := Finding{
		Verdict: New, Headline: g.headline(t.query), File: g.file, Line: g.Line, EndLine: g.endLine, Count: g.count,
		Tests: g.tests, Version: build, Matches: withOriginals(matches),
	}
	if len(matches) > 0 {
		finding.Verdict = matches[0].Verdict
	}
	finding.NeedsPerson = !slices.ContainsFunc(matches, func(m Match) bool { return m.Verdict == Known && m.explainsFailure() })
	return finding, nil
}

// findLikely gives entries that have the very same trace as their own or, without any, all that hold its top frame if they are few.
func findLikely(index search.Index, f *trace.Failure, top string) ([]search.Hit, error) {
	if len(f.Stacks) == 0 {
		return nil, nil
	}
	keys := []search.Key{search.TraceKey(f)}
	if top != "" {
		keys = append(keys, search.Key{Field: search.Frame, Text: top})
	}
	found, err := index.Lookup(keys)
	switch {
	case err != nil:
		return nil, err
	case len(found[0]) > 0:
		docs := docsOf(found[0][0])
		return fetch(index, docs[:min(len(docs), maxKnown)])
	case top != "" && len(found[1]) > 0 && len(found[1][0].Postings) <= maxKnown:
		return fetch(index, docsOf(found[1][0]))
	}
	return nil, nil
}

func fetch(index search.Index, docs []search.Doc) ([]search.Hit, error) {
	records, err := index.Records(docs)
	hits := make([]search.Hit, len(records))
	for i, r := range records {
		hits[i] = search.Hit{Doc: docs[i], Record: r}
	}
	return hits, err
}

// best gives the known matches or, without any, the similar ones; the closest first, and equals in ranked order.
func best(matches []Match) []Match {
	verdict, limit := Similar, maxSimilar
	if slices.ContainsFunc(matches, func(m Match) bool { return m.Verdict == Known }) {
		verdict, limit = Known, maxKnown
	}
	matches = slices.DeleteFunc(matches, func(m Match) bool { return m.Verdict != verdict })
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.closeness, a.closeness) })
	return slices.Clone(matches[:min(len(matches), limit)])
}

// withOriginals puts each known duplicate's original after it.
func withOriginals(matches []Match) []Match {
	var all []Match
	for _, m := range matches {
		all = append(all, m)
		if m.Verdict != Known || m.Original == nil {
			continue
		}
		isOriginal := func(other Match) bool { return other.Doc == m.Original.Doc }
		if !slices.ContainsFunc(all, isOriginal) && !slices.ContainsFunc(matches, isOriginal) {
			all = append(all, Match{Entry: *m.Original, Verdict: Known, Evidence: Evidence{Duplicate: m.ID}})
		}
	}
	return all
}
