package triage

import (
	"math"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/search"
)

// A pattern is text that a site looks for in every log.
type pattern struct {
	role  role
	parts []string
	docs  []search.Doc // the entries that list it
}

type role uint8

const (
	signs   role = iota // one of an entry's signatures
	vetoes              // one of an entry's unless texts
	halts               // one of the haltLines
	ignores             // one of the site's ignore signatures
)

// loadPatterns gives all of a site's patterns in the order of their roles, and the faults of those that it skips.
func loadPatterns(index search.Index) (patterns []pattern, skipped []error, err error) {
	stats := index.Stats()
	if stats.Counts[search.CountPatterns] > 0 {
		found, err := index.Lookup([]search.Key{
			signs:  {Field: search.Signature, Limit: math.MaxInt32},
			vetoes: {Field: search.Unless, Limit: math.MaxInt32},
		})
		if err != nil {
			return nil, nil, err
		}
		for r, terms := range found {
			for _, term := range terms {
				patterns = append(patterns, pattern{role(r), strings.Split(strings.TrimSuffix(term.Text, "\n"), "\n"), docsOf(term)})
			}
		}
	}
	for _, line := range haltLines {
		patterns = append(patterns, pattern{role: halts, parts: []string{line}})
	}
	for _, parts := range stats.Settings.Ignore {
		patterns = append(patterns, pattern{role: ignores, parts: parts})
	}
	return slices.DeleteFunc(patterns, func(p pattern) bool {
		fault := CheckSignature(p.parts)
		if p.role == vetoes || p.role == halts || fault == nil { // a veto that matches too much hides nothing
			return false
		}
		skipped = append(skipped, fault)
		return true
	}), skipped, nil
}

func docsOf(term search.Term) []search.Doc {
	docs := make([]search.Doc, len(term.Postings))
	for i, posting := range term.Postings {
		docs[i] = posting.Doc
	}
	return docs
}

func samePattern(a, b pattern) bool { return a.role == b.role && slices.Equal(a.parts, b.parts) }
