package search

import "github.com/bugbook/bugbook/internal/trace"

// Options say which results to give.
type Options struct {
	Limit     int // DefaultLimit if zero
	Offset    int
	Facets    bool // count all results where that is cheap, and otherwise the page
	AllFacets bool // count all results on a site of any size
	Bare      bool // leave out the hits' excerpts and matches, which are most of a run's work
	// Affects reports whether a version that an entry lists is the one that affects: asks for.
	// Without it they must be spelled alike.
	Affects func(written, asked string) bool
}

// DefaultLimit is the size of a page of results.
const DefaultLimit = 10

// Results are one page of the answer to a query.
type Results struct {
	Total       int
	Approximate bool // Total is not exact, as not every candidate was read for a phrase
	Hits        []Hit
	Facets      Facets
	Correction  string         // the query that was answered instead, if a word was misspelled
	Holders     map[string]int // for a failure: how many entries hold each of the frames that were looked up
}

// A Hit is an entry that answers a query.
type Hit struct {
	Doc     Doc
	Record  *Record
	Score   float64 // never rises down the list; between 0 and 1 for a failure
	Partial bool    // it lacks some of the query's words
	Excerpt Excerpt
	Match   *Match // for a query with a stack or a frame that the entry shares; otherwise nil
}

// An Excerpt is the piece of an entry that best shows why it was found.
type Excerpt struct {
	Text       string  // one line
	Highlights []Range // in order, apart
	Section    string  // Summary, one of a Passage's sections, or empty
	Author     string  // of a comment
	Anchor     string
	Code       bool
}

// A Range is a run of bytes.
type Range struct{ Start, End int }

// A Match sets the query's stack beside the entry's stack that is most like it.
type Match struct {
	Query, Entry *trace.Stack // Query is nil when the query is one frame
	Failure      *Failure     // the one that holds Entry
	Rows         []Row        // innermost first
	Shared       int          // rows with both sides, noise left out
	From         string       // the symbol of the innermost of those
}

// A Row is a frame of either stack or, when they share it, of both.
type Row struct {
	Query, Entry *trace.Frame // nil on the side that lacks it
	Noise        bool
}

// Facets count the results by what they can be filtered on. A pasted query has none.
type Facets struct {
	Counted int // how many of the best results were counted
	Groups  []FacetGroup
}

// A FacetGroup holds the commonest values for one operator: status, component, tag or platform.
type FacetGroup struct {
	Operator string
	Values   []FacetValue
}

// A FacetValue is a value with the number of results that have it.
type FacetValue struct {
	Value string
	Count int
}

// A Completion is a frame that the user may be typing.
type Completion struct {
	Key     string
	Entries int
}
