package render

import "github.com/bugbook/bugbook/internal/search"

// A Result is everything drawn from one entry. It depends on that entry and the configuration alone.
type Result struct {
	Body        Body
	Viewers     []Viewer // one for each text attachment
	Refs        []Ref    // every distinct reference in Body and Viewers
	Failures    []search.Failure
	Passages    []search.Passage
	Lead        string   // the start of the prose, as plain text
	Workaround  string   // plain text, cut short
	Anchors     []string // the IDs of Body's headings and comments; Analyze adds those of log lines
	ThreadLines []int    // from Analyze: the lines of the file on which Review or Discussion starts and ends, in turn
}

// A Body is an entry's Markdown as HTML.
type Body struct {
	Main         Fragment // the write-up
	Talk         Fragment // the rest, from the first Review or Discussion section on
	Workaround   Fragment // the start of the Workaround section, without IDs, for the top of the page
	Headings     []Heading
	MainHeadings int // how many of them are in Main
}

// A Viewer is a text attachment as HTML.
type Viewer struct {
	Name string // as in entry.File.Attachments
	Log  Fragment
}

// A Heading is a row of the table of contents.
type Heading struct {
	Level    int
	ID, Text string
}

// A Fragment is HTML with slots for the links that depend on the rest of the site.
type Fragment struct {
	HTML  []byte
	Slots []Slot // in order, not nested
}

// A Slot is a range of HTML that becomes a link if its reference leads somewhere.
type Slot struct {
	Start, End int
	Ref        int // in Result.Refs
}

// A Ref is something in an entry that may lead to another page.
type Ref struct {
	Kind         RefKind
	Target       string
	Line, Column int // of its first use in the entry's file
}

// RefKind says how to read a Ref's Target.
type RefKind uint8

// The kinds of reference.
const (
	Mention  RefKind = iota // a bare word that holds a letter and a digit
	WikiLink                // [[ID]] or [[ID#anchor]]
	FileLink                // a Markdown file, by its path from the site's folder, with any #anchor
	URLLink                 // an http or https address, which may be an entry's source
	FrameKey                // a frame's key
	Number                  // a bare #88, which only a tracker can claim
)

// A Link is where a Ref leads. Without an Href the slot stays as it is.
type Link struct {
	Href   string
	Title  string
	Class  string
	Shared string // for a frame that other entries hold: how many, in coarse steps, such as "10+"
}
