package search

import (
	"strings"

	"github.com/bugbook/bugbook/internal/trace"
)

// A Record is all that search and triage know of an entry.
type Record struct {
	ID            string
	Title         string
	Summary       string
	Date          string // YYYY-MM-DD, or empty
	Status        string
	DuplicateOf   string // as written: an ID or another name
	Workaround    string // plain text, cut short
	Names         []string
	Components    []string
	Tags          []string
	Platforms     []string
	Tests         []string
	Affects       []string
	LastGood      string
	Fixes         []Fix
	Signatures    [][]string
	Unless        []string
	SignatureOnly bool // match: signatures
	Failures      []Failure
	Passages      []Passage
	Abridged      bool // Passages lack some of the text that was indexed
}

// A Fix is one change that mends the bug.
type Fix struct{ Version, URL, RevertedIn string }

// A Failure is one found in an entry or its attachments. A stored one has lost its spans.
type Failure struct {
	trace.Failure
	Own bool // it is the bug's own, so that it can make another failure known
}

// A Passage is a run of an entry's text without its markup, and without the lines that were read as frames.
type Passage struct {
	Section string // Symptom, Diagnosis, Workaround, Fix, Review, Discussion, or empty
	Author  string // of a comment
	Anchor  string // the nearest heading or comment on the entry's page
	Code    bool   // code or a log, not prose
	Text    string
}

// URL gives the address of an entry's page, from the site's root.
func URL(id string) string {
	const hex = "0123456789ABCDEF" // net/url would add to the browser's engine
	url := []byte("bugs/")
	for _, b := range []byte(id) {
		if isLetter(b) || isDigit(b) || strings.IndexByte("-._~", b) >= 0 {
			url = append(url, b)
		} else {
			url = append(url, '%', hex[b>>4], hex[b&15])
		}
	}
	return string(url) + ".html"
}
