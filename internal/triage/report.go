// Package triage says which of a log's failures are known bugs, and what to do about them.
//
//	text -> failures + signatures' marks -> groups of repeats -> ranked entries -> verdicts
//
// A failure is known by an entry's signature (matcher.go, source.go), or by having the same kind,
// a compatible message and the same telling frames as one of the entry's own (compare.go). The search
// ranking only proposes the entries to compare; no verdict rests on a score.
package triage

import (
	"strconv"
	"strings"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/version"
)

// A Verdict says how sure it is that a failure is an entry's bug.
type Verdict string

// The verdicts.
const (
	Known   Verdict = "known"
	Similar Verdict = "similar"
	New     Verdict = "new"
)

// A Report is the judgement of a log.
type Report struct {
	Findings []Finding // in the order in which they first occur
	Ignored  int       // failures that the site's ignore signatures set aside
	Unjudged int       // failures past the limit on distinct ones
	Silent   []string  // logs that should have held a failure, and did not; the caller's to fill
}

// NeedsPerson reports whether anything in the report does.
func (r *Report) NeedsPerson() bool {
	needed := r.Unjudged > 0 || len(r.Silent) > 0
	for i := range r.Findings {
		needed = needed || r.Findings[i].NeedsPerson
	}
	return needed
}

// A Finding is a failure, with its repeats and the entries that are most like it.
type Finding struct {
	Verdict     Verdict
	NeedsPerson bool
	Headline    string
	File        string
	Line        int
	EndLine     int // known only for a query, whose text is at hand
	Count       int
	Tests       []string
	Version     string // of the build that failed, if known
	Matches     []Match
}

// An Entry is a write-up as it bears on one build.
type Entry struct {
	*search.Record
	Doc      search.Doc
	Original *Entry         // where a duplicate leads, if it leads anywhere
	Advice   version.Advice // for an entry that has been fixed or closed
}

// Resolved gives the entry whose status and fixes hold for this one.
func (e *Entry) Resolved() *Entry {
	if e.Original != nil {
		return e.Original
	}
	return e
}

// FixedIn lists the versions with a fix that was not reverted.
func (e *Entry) FixedIn() []string {
	var versions []string
	for _, fix := range e.Fixes {
		if fix.Version != "" && fix.RevertedIn == "" {
			versions = append(versions, fix.Version)
		}
	}
	return versions
}

// A Match is an entry that is, or is like, a failure.
type Match struct {
	Entry
	Verdict Verdict
	Evidence
	closeness float64
}

// Evidence is why an entry matches.
type Evidence struct {
	Signature []string
	Frames    []string // the symbols that both stacks have, innermost first, without noise
	Test      string
	Message   bool   // the entry holds the failure's message
	Duplicate string // the ID of the duplicate that matched in the entry's stead
	But       string // why the match is only similar
}

// Reason gives the evidence as one line.
func (e Evidence) Reason() string {
	var reasons []string
	if e.Signature != nil {
		reasons = append(reasons, `signature "`+strings.Join(e.Signature, `", then "`)+`"`)
	}
	switch n := len(e.Frames); {
	case n == 1:
		reasons = append(reasons, "shares the frame "+e.Frames[0])
	case n > 1:
		reasons = append(reasons, "shares "+strconv.Itoa(n)+" frames, from "+e.Frames[0])
	}
	if e.Message {
		reasons = append(reasons, "has a like message")
	}
	if e.Test != "" {
		reasons = append(reasons, "lists the test "+e.Test)
	}
	if e.Duplicate != "" {
		reasons = append(reasons, "is the original of "+e.Duplicate)
	}
	if reasons == nil {
		reasons = append(reasons, "has the same trace")
	}
	if e.But != "" {
		return strings.Join(reasons, "; ") + ", but " + e.But
	}
	return strings.Join(reasons, "; ")
}
