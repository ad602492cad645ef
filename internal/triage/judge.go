package triage

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/trace"
)

const (
	candidates   = search.DefaultLimit // ranked entries that are compared with a failure
	maxSigners   = 20                  // entries read for one signature that many share
	maxKnown     = 5                   // matches listed
	maxSimilar   = 3
	judgedAtOnce = 64 // failures that share round trips; more would hold more postings in memory
)

// Judge gives the verdicts on all that was read. A build's version, if given, overrides those in the log.
func (l *Log) Judge(index search.Index, build string) (*Report, error) {
	return l.judge(index, build, func(index search.Index, g *group) ([]search.Hit, error) {
		results, err := search.Run(index, g.query(), search.Options{Limit: candidates})
		if err != nil {
			return nil, err
		}
		return results.Hits, nil
	})
}

// A proposer ranks the entries that may be a failure's.
type proposer func(search.Index, *group) ([]search.Hit, error)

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
	for some := range slices.Chunk(tasks, judgedAtOnce) {
		if err := together(index, some...); err != nil {
			return nil, err
		}
	}
	return report, nil
}

func (g *group) query() *search.Query {
	if g.line != "" {
		return search.ForFailure(trace.Failure{Message: g.line})
	}
	return search.ForFailure(g.Failure)
}

func (l *Log) judgeGroup(index search.Index, g *group, build string, propose proposer) (Finding, error) {
	t := newTrial(g, l.patterns, index.Stats().Settings)
	var hits []search.Hit
	var signers []*search.Record
	err := together(index,
		func(index search.Index) (err error) { hits, err = propose(index, g); return err },
		func(index search.Index) (err error) { signers, err = index.Records(t.signers); return err })
	if err != nil {
		return Finding{}, err
	}
	var matches []Match
	for _, hit := range hits {
		matches = append(matches, t.try(hit.Doc, hit.Record))
	}
	for i, doc := range t.signers {
		if !slices.ContainsFunc(hits, func(hit search.Hit) bool { return hit.Doc == doc }) {
			matches = append(matches, t.try(doc, signers[i]))
		}
	}
	matches = best(matches)

	entries := make([]*Entry, len(matches))
	for i := range matches {
		entries[i] = &matches[i].Entry
	}
	if err := resolve(index, entries, build); err != nil {
		return Finding{}, err
	}
	finding := Finding{
		Verdict: New, Headline: g.headline(), File: g.file, Line: g.Line, EndLine: g.endLine, Count: g.count,
		Tests: g.tests, Version: build, Matches: withOriginals(matches),
	}
	if len(matches) > 0 {
		finding.Verdict = matches[0].Verdict
	}
	finding.NeedsPerson = !slices.ContainsFunc(matches, func(m Match) bool { return m.Verdict == Known && m.explainsFailure() })
	return finding, nil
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

// A trial compares one failure with entries.
type trial struct {
	*group
	profiler
	stacks     []profile
	words      []string
	signers    []search.Doc
	signatures map[search.Doc][]string
	vetoes     map[search.Doc]string
}

func newTrial(g *group, patterns []pattern, settings search.Settings) *trial {
	t := &trial{group: g, profiler: newProfiler(settings), signatures: map[search.Doc][]string{}, vetoes: map[search.Doc]string{}}
	t.stacks, t.words = t.profiles(&g.Failure), messageWords(g.Message)
	for _, number := range g.patterns {
		p := patterns[number]
		for i, doc := range p.docs {
			if p.role == vetoes {
				t.vetoes[doc] = strings.Join(p.parts, " ")
			} else if t.signatures[doc] == nil && i < maxSigners {
				t.signers, t.signatures[doc] = append(t.signers, doc), p.parts
			}
		}
	}
	return t
}

func (t *trial) try(doc search.Doc, r *search.Record) Match {
	closest, exact := t.closest(r)
	m := Match{Entry: Entry{Record: briefOf(r), Doc: doc}, Verdict: Similar}
	m.Signature, m.Test, m.But = t.signatures[doc], t.sharedTest(r), closest.differs
	m.Message = closest.differs != "" && t.holdsMessage(r)
	if closest.differs == "" || closest.share >= similarShare {
		m.Frames = closest.frames
	}
	m.closeness = math.Round(closest.share*1000) + exact
	if m.Signature != nil {
		m.But = ""
		m.closeness += 10_000 + float64(len(strings.Join(m.Signature, ""))) // the longer is the more particular
	} else if m.But == "" && r.SignatureOnly {
		m.But = "this entry is known only by a signature"
	}
	if veto, vetoed := t.vetoes[doc]; vetoed {
		m.But = "the entry rules out a failure with " + strconv.Quote(veto)
	}
	switch {
	case m.But == "":
		m.Verdict = Known
	case m.Signature == nil && m.Frames == nil && m.Test == "" && !m.Message && closest.share < 1:
		m.Verdict = New
	default:
		m.closeness = 0 // the ranking, which weighs frames by their rarity, orders near misses better
	}
	return m
}

// closest compares the failure with each of the entry's. Its second result, below 1, tells equal stacks apart by their messages.
func (t *trial) closest(r *search.Record) (closest likeness, exact float64) {
	closest.differs = noStack
	dump := len(t.Stacks) > 0 && !slices.ContainsFunc(t.Stacks, func(s trace.Stack) bool { return s.Relation != trace.OtherThread })
	for i := range r.Failures {
		f := &r.Failures[i]
		l := compareFailures(t.stacks, t.profiles(&f.Failure), dump)
		if l.differs == "" && !f.Own {
			l.differs = "the entry only mentions this trace"
		}
		if l.beats(closest) {
			closest, exact = l, wordShare(t.words, messageWords(f.Message))/4
			if f.Message == t.Message {
				exact = 0.5
			}
		}
	}
	return closest, exact
}

// sharedTest gives the failed test that the entry lists, if any.
func (t *trial) sharedTest(r *search.Record) string {
	dotted := func(name string) string {
		return "." + strings.Join(strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("./#:()[] ", r) }), ".") + "."
	}
	for _, test := range t.tests {
		if slices.ContainsFunc(r.Tests, func(listed string) bool { return strings.Contains(dotted(test), dotted(listed)) }) {
			return test
		}
	}
	return ""
}

// holdsMessage reports whether the entry has the failure's message, where that is long enough to mean something.
func (t *trial) holdsMessage(r *search.Record) bool {
	const tellingWords, tellingWordsBesideStack = 3, 6
	if len(t.words) < tellingWords || len(t.Stacks) > 0 && len(t.words) < tellingWordsBesideStack || !slices.ContainsFunc(t.words, isParticular) {
		return false
	}
	if slices.ContainsFunc(r.Failures, func(f search.Failure) bool { return wordShare(t.words, messageWords(f.Message)) >= compatibleWords }) {
		return true
	}
	if len(t.Stacks) > 0 {
		return false
	}
	message := headline("", t.Message)
	return strings.Contains(r.Title, message) || strings.Contains(r.Summary, message) ||
		slices.ContainsFunc(r.Passages, func(p search.Passage) bool { return strings.Contains(p.Text, message) })
}

// briefOf leaves out the bulk of a record, as a report may name thousands.
func briefOf(r *search.Record) *search.Record {
	brief := *r
	brief.Failures, brief.Passages = nil, nil
	return &brief
}
