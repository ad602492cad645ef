package search

// An Index holds the Documents of one site. Every implementation gives the same answers,
// in the same order. Over a network each call is a round trip, so callers ask in batches.
type Index interface {
	// Stats costs no round trip.
	Stats() *Stats
	// Lookup gives, for each key, its terms in byte order.
	Lookup(keys []Key) ([][]Term, error)
	// Records gives the record of each doc. Callers must not change them.
	Records(docs []Doc) ([]*Record, error)
}

// A Doc is an entry's number. Numbers are sparse, below Stats.Docs, and say nothing about the entry.
type Doc uint32

// A Field is a namespace of terms.
type Field uint8

// A Key asks for the term Text or, with a Limit above zero, for the first Limit terms that start with it.
type Key struct {
	Field Field
	Text  string
	Limit int
}

// A Term is an indexed string with the entries that hold it, in the order of their numbers.
type Term struct {
	Text     string
	Postings []Posting
}

// A Posting is what one entry knows about one term.
type Posting struct {
	Doc Doc
	Payload
}

// A Payload is the part of a posting that ranking defines and an index only keeps. In a field
// with hits it has at least one, and Weight is their number. Elsewhere Weight is at least 1.
type Payload struct {
	Weight uint32
	Hits   []uint32
}

// A Document is an entry as an index takes it. It depends on that entry and the Settings alone.
type Document struct {
	Record *Record
	Tokens []Token // at most one for each field and text
	Counts Counts
}

// A Token is a term of one Document.
type Token struct {
	Field Field
	Text  string
	Payload
}

// Counts are a Document's shares of the site-wide totals.
type Counts [numCounts]uint64

// The places in Counts.
const (
	CountEntries  = iota
	CountTraced   // entries with a stack
	CountWords    // words of text
	CountPatterns // signatures and unless texts
	numCounts
)

// Stats are the site-wide figures and settings.
type Stats struct {
	Docs     int // one more than the highest possible Doc
	Counts   Counts
	Settings Settings
}

// Settings are the parts of bugbook.yaml that change an answer.
type Settings struct {
	Noise       []string   // frames added to the noise list
	NotNoise    []string   // frames taken from it
	Ignore      [][]string // signatures of failures that triage sets aside
	ReleaseLine int        // how many leading numbers of a version name its line; 0 for the default
}
