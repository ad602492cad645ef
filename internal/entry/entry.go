// Package entry finds and reads write-ups: front matter, then Markdown.
package entry

import "github.com/bugbook/bugbook/internal/version"

// A File is an entry on disk.
type File struct {
	ID          string
	Path        string   // from the site's folder, with slashes: content/gc/ZGC-1.md
	Attachments []string // from the entry's folder, with slashes, sorted
}

// An Entry is a write-up, read but not rendered.
type Entry struct {
	File
	Meta
	Body     []byte // UTF-8 Markdown with \n line ends
	BodyLine int    // the line of the file on which Body starts

	head head // kept for Locate
}

// Meta is the front matter, in one spelling.
type Meta struct {
	Title       string
	Summary     string
	Date        string // YYYY-MM-DD, or empty
	Status      string // one of Statuses
	Components  []string
	Tags        []string
	Platforms   []string
	IDs         []string
	Sources     []string
	Tests       []string
	Affects     []string
	LastGood    string
	Fixes       []Fix // fixed_in and fixes together
	RuledOut    []string
	Related     []string
	DuplicateOf string
	Signatures  [][]string
	Unless      []string
	Match       string // MatchAny or MatchSignatures
	NoMatch     []string
	Experiments []Experiment
	Sightings   []Sighting
	Draft       bool
}

// History gives the versions, for a site whose release lines have this many numbers.
func (m *Meta) History(releaseLine int) version.History {
	history := version.History{Affects: m.Affects, ReleaseLine: releaseLine}
	for _, fix := range m.Fixes {
		history.Fixes = append(history.Fixes, version.Fix(fix))
	}
	return history
}

// Statuses are the values of Meta.Status; the first is the default.
var Statuses = []string{"open", "diagnosed", "fixed", "wontfix", "duplicate", "closed"}

// The values of Meta.Match.
const (
	MatchAny        = "any"
	MatchSignatures = "signatures"
)

// A Fix is one change that mends the bug.
type Fix struct{ Version, URL, RevertedIn string }

// An Experiment is one change tried against the bug. Runs is 0 when it was not counted.
type Experiment struct {
	Change, Result, Note string
	Failed, Runs         int
	Counted              bool // Failed was given, even if as 0
}

// A Sighting is one time that the bug was seen.
type Sighting struct{ Date, Platform, Version, URL string }
