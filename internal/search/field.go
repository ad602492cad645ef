package search

// The fields. Those from Status on are filters: their terms are in lower case, but for Signature,
// Unless and Affects, and their payload is the entry's date, so that a filter alone lists the newest first.
const (
	Title     Field = iota // the title's words, stop words too
	Text                   // every word and flag; the payload is a wordStats
	Frame                  // frame keys; each hit is a frameHit
	FrameName              // "evict KEY" and "pool.evict KEY"; the payload is a depth
	Source                 // "pool.java:88" and numbered names; the payload is a depth
	Gist                   // the start of each failure's message, without what varies
	Trace                  // a hash of each of the entry's own traces
	Facet                  // status, components, tags and platforms, as one term
	Status
	Name      // an entry's ID and other names
	Signature // each of an entry's signatures, its parts joined by newlines
	Unless    // each of an entry's unless texts
	Affects   // versions seen failing, as written
	Fixed     // versions with a fix
	Component // each component and those above it
	Tag
	Platform
	Test
	Author
	Exception // each kind of failure, with and without its package
)

// FieldInfo tells an index how to keep a field.
type FieldInfo struct {
	Name    string // in Bleve
	Prose   bool   // its terms are stemmed English words
	HasHits bool
	// FileKB is a good mean size for a file of its terms, or zero for a large one. It is
	// small where most queries read a few terms, and huge where they read all.
	FileKB int
}

// Fields describes each Field.
var Fields = [...]FieldInfo{
	Title:     {Name: "title", Prose: true},
	Text:      {Name: "text", Prose: true, FileKB: 6},
	Frame:     {Name: "frame", HasHits: true, FileKB: 4},
	FrameName: {Name: "frame_name", FileKB: 8},
	Source:    {Name: "source"},
	Gist:      {Name: "gist", FileKB: 2},
	Trace:     {Name: "trace", FileKB: 24},
	Facet:     {Name: "facet", FileKB: 1024},
	Status:    {Name: "status"},
	Name:      {Name: "name"},
	Signature: {Name: "signature"},
	Unless:    {Name: "unless"},
	Fixed:     {Name: "fixed"},
	Affects:   {Name: "affects"},
	Component: {Name: "component"},
	Tag:       {Name: "tag"},
	Platform:  {Name: "platform"},
	Test:      {Name: "test", FileKB: 3},
	Author:    {Name: "author"},
	Exception: {Name: "exception", FileKB: 2},
}

// NameKey asks for the entries that have an ID or another name.
func NameKey(name string) Key { return Key{Field: Name, Text: fold(name)} }
