// Package thread is the model that every import source fills.
package thread

import (
	"net/url"
	"time"

	"github.com/bugbook/bugbook/internal/entry"
)

// A Thread is what one source knows about one conversation. Its text is a stranger's, and is not yet masked.
type Thread struct {
	// Keys identify the thread across runs, formats and sites: threads that share one are the same entry.
	// They are stored only as hashes.
	Keys []string
	// FormerKeys find the entry that a poorer source made of the same thread. They are not stored.
	FormerKeys []string
	// Names are the IDs that the entry would like, best first. Without any, it is named after its title.
	Names []string
	// TitleIsCommon adds a hash to a name made from the title, so that imports on two branches can't collide.
	TitleIsCommon bool
	// SharesMessages is true of mail: a message never changes, and may already be in an entry whose thread
	// has turned out to be part of this one.
	SharesMessages bool

	entry.Meta // Title, Status, Components, Tags, IDs, Sources, Affects and Fixes
	Related    []Ref
	Original   *Ref // of a duplicate

	Scope    Scope
	IsChange bool      // a pull request, patch or review, and not a report
	Created  time.Time // zero when unknown, as are the next two
	Updated  time.Time
	Synced   time.Time // a server has given every comment up to this time
	Messages []Message // oldest first
}

// Scope says how much a source knows about a thread's fields.
type Scope uint8

// The scopes.
const (
	Fragment   Scope = iota // later messages only: its fields are guesses, which only fill gaps
	SomeFields              // an empty field is unknown
	AllFields               // an empty field is empty
)

// A Ref names another thread by its key, and by the ID to use if that has not been imported.
type Ref struct{ Key, ID string }

// A Message is a report, a reply or a review comment.
type Message struct {
	Key    string // unique within the thread, and the same in every run
	Role   Role
	Author string
	Time   time.Time // in the author's zone; zero when unknown
	Body   string
	Syntax Syntax
	Files  []File
	// Tree, if not nil, gives the Markdown of a body that is not text. It masks text before it escapes it.
	Tree func(mask func(string) string) string
	// Absolute says where a relative link in Markdown leads. It is nil if the source doesn't say.
	Absolute func(relative *url.URL) string

	Path string // of a review comment
	Line int
	Hunk string
}

// Role says where a message goes in its entry.
type Role uint8

// The roles.
const (
	Reply   Role = iota
	Opening      // starts the thread
	StandIn      // the earliest that is known, which opens the entry until the Opening turns up
)

// Syntax is the markup of a message's body.
type Syntax uint8

// The syntaxes.
const (
	Plain Syntax = iota
	Markdown
	Wiki // JIRA's
)

// A File is an attachment. Text is empty if it is binary.
type File struct {
	Name, Text string
	Size       int
}

// Day writes a time as an entry's date, or as "" if it is unknown.
func Day(t time.Time) string {
	if t.Year() < 1900 || t.Year() > 9999 {
		return ""
	}
	return t.Format(time.DateOnly)
}

// LastActive is the latest time that the thread mentions.
func (t *Thread) LastActive() time.Time {
	last := t.Created
	if t.Updated.After(last) {
		last = t.Updated
	}
	for _, m := range t.Messages {
		if m.Time.After(last) {
			last = m.Time
		}
	}
	return last
}
