package triage

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/trace"
	"github.com/bugbook/bugbook/internal/wire"
)

// The steps of a match's closeness, which orders known entries.
const (
	sameFrames  = 1000           // the share of frames, in thousandths
	verbatim    = sameFrames + 1 // their lines and the message are the same too
	bySignature = 10 * sameFrames
)

// A trial compares one failure with entries.
type trial struct {
	*group
	profiler
	query      Specimen
	words      []string
	signers    []search.Doc
	signatures map[search.Doc][]string
	vetoes     map[search.Doc]string
}

func newTrial(g *group, patterns []pattern, settings search.Settings) *trial {
	t := &trial{group: g, profiler: newProfiler(settings), signatures: map[search.Doc][]string{}, vetoes: map[search.Doc]string{}}
	t.query, t.words = t.specimen(&g.Failure), messageWords(g.Message)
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

func (t *trial) tryAll(hits []search.Hit) (matches []Match) {
	for _, hit := range hits {
		if !slices.ContainsFunc(matches, func(m Match) bool { return m.Doc == hit.Doc }) {
			matches = append(matches, t.try(hit.Doc, hit.Record))
		}
	}
	return matches
}

func (t *trial) try(doc search.Doc, r *search.Record) Match {
	closest, exact := t.closest(r)
	m := Match{Entry: Entry{Record: briefOf(r), Doc: doc}, Verdict: Similar}
	m.Signature, m.Test, m.But = t.signatures[doc], t.sharedTest(r), closest.differs
	m.Message = closest.differs != "" && t.holdsMessage(r, closest.frames != nil)
	if closest.differs == "" || closest.share >= similarShare {
		m.Frames = closest.frames
	}
	m.closeness = math.Round(closest.share*sameFrames) + exact
	if m.Signature != nil {
		m.But = ""
		m.closeness += bySignature + float64(len(strings.Join(m.Signature, ""))) // the longer is the more particular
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

// closest compares the failure with each of the entry's. Its second result, up to 1, tells equal stacks apart.
func (t *trial) closest(r *search.Record) (closest likeness, exact float64) {
	closest.differs = noStack
	for i := range r.Failures {
		f := &r.Failures[i]
		l := t.query.compare(t.specimen(&f.Failure))
		if l.differs == "" && !f.Own {
			l.differs = "the entry only mentions this trace"
		}
		if e := t.exactness(&f.Failure); l.beats(closest) || !closest.beats(l) && e > exact {
			closest, exact = l, e
		}
	}
	return closest, exact
}

// exactness is 1 for a failure with the same message and innermost lines, and otherwise below that by their words.
func (t *trial) exactness(f *trace.Failure) float64 {
	a, b := t.Root(), f.Root()
	if a != nil && b != nil && f.Message == t.Message {
		n := min(len(a.Frames), len(b.Frames))
		if slices.EqualFunc(a.Frames[:n], b.Frames[:n], func(x, y trace.Frame) bool { return x.Line == y.Line }) {
			return 1
		}
	}
	return wordShare(t.words, messageWords(f.Message)) / 2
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
// It takes a longer one to outweigh stacks with nothing in common.
func (t *trial) holdsMessage(r *search.Record, sharesFrames bool) bool {
	enough := tellingWords
	if len(t.Stacks) > 0 && !sharesFrames {
		enough *= 2
	}
	if len(t.words) < enough || !slices.ContainsFunc(t.words, isParticular) {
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
// It is coded and read again, since a record's strings share the memory of all of it.
func briefOf(r *search.Record) *search.Record {
	brief := *r
	brief.Failures, brief.Passages = nil, nil
	coded := wire.NewWriter(nil)
	search.CodeRecord(coded, &brief)
	var copied search.Record
	search.CodeRecord(wire.NewReader(string(coded.Bytes())), &copied)
	return &copied
}
