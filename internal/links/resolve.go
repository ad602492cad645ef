package links

import (
	"net/url"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/render"
)

// A Target is where a reference leads: to an entry, out to a tracker, or nowhere.
type Target struct {
	Entry  *Node
	Anchor string // on the entry's page, without the #
	URL    string // a tracker's page
}

// Found reports whether the reference leads somewhere.
func (t Target) Found() bool { return t.Entry != nil || t.URL != "" }

// A Resolver finds entries by name, file and source. It is safe for concurrent use.
type Resolver struct {
	byName   map[string]*Node // IDs and other names, in lower case
	byPath   map[string]*Node // with accents composed, since macOS may store them apart
	bySource map[string]*Node // nil for a source that several entries share
	trackers []config.Tracker
}

// NewResolver indexes nodes. An ID wins over another entry's other name; otherwise the first node wins.
func NewResolver(nodes []*Node, cfg *config.Config) *Resolver {
	r := &Resolver{
		byName:   make(map[string]*Node, len(nodes)),
		byPath:   make(map[string]*Node, len(nodes)),
		bySource: make(map[string]*Node, len(nodes)),
		trackers: cfg.Trackers,
	}
	for _, n := range nodes {
		r.addName(n.ID, n)
		r.byPath[norm.NFC.String(n.Path)] = n
	}
	for _, n := range nodes {
		for _, name := range n.IDs {
			r.addName(name, n)
		}
		for _, source := range n.Sources {
			key := sourceKey(source)
			if other, taken := r.bySource[key]; taken && other != n {
				r.bySource[key] = nil
			} else {
				r.bySource[key] = n
			}
		}
	}
	return r
}

func (r *Resolver) addName(name string, n *Node) {
	if key := strings.ToLower(name); r.byName[key] == nil {
		r.byName[key] = n
	}
}

// Named gives the entry with this ID or other name, in any letter case, or nil.
func (r *Resolver) Named(name string) *Node { return r.byName[strings.ToLower(name)] }

// Resolve says where a reference in an entry leads. An entry's bare mention of its own name
// or source leads nowhere, and neither does a frame, which belongs to no one entry.
func (r *Resolver) Resolve(from *Node, ref render.Ref) Target {
	var target Target
	switch ref.Kind {
	case render.Mention:
		target = r.name(ref.Target)
	case render.Number:
		target.URL = r.trackerURL(ref.Target)
	case render.URLLink:
		target.Entry = r.source(ref.Target)
	case render.WikiLink:
		return r.ResolveName(from, ref.Target)
	case render.FileLink:
		n, anchor := withAnchor(ref.Target, func(path string) *Node { return r.byPath[norm.NFC.String(path)] })
		return Target{Entry: n, Anchor: anchor}
	}
	if target.Entry != nil && target.Entry.ID == from.ID {
		return Target{}
	}
	return target
}

func (r *Resolver) name(name string) Target {
	if n := r.Named(name); n != nil {
		return Target{Entry: n}
	}
	return Target{URL: r.trackerURL(name)}
}

// ResolveName says where a name leads that is written in [[brackets]], or under related or duplicate_of.
func (r *Resolver) ResolveName(from *Node, text string) Target {
	n, anchor := withAnchor(text, r.Named)
	if n == nil {
		n = r.source(text)
	}
	if n != nil {
		return Target{Entry: n, Anchor: anchor}
	}
	if address := r.trackerURL(text); address != "" {
		return Target{URL: address}
	}
	if anchor, ok := strings.CutPrefix(text, "#"); ok && strings.Trim(anchor, digits) != "" {
		return Target{Entry: from, Anchor: anchor}
	}
	return Target{}
}

// withAnchor finds text as a whole first, since a name such as core#88 may hold a #.
func withAnchor(text string, find func(string) *Node) (*Node, string) {
	if n := find(text); n != nil {
		return n, ""
	}
	if i := strings.LastIndexByte(text, '#'); i > 0 {
		if n := find(text[:i]); n != nil {
			return n, text[i+1:]
		}
	}
	return nil, ""
}

func (r *Resolver) source(address string) *Node {
	key := sourceKey(address)
	if n, known := r.bySource[key]; known {
		return n
	}
	page, _, _ := strings.Cut(key, "#")
	return r.bySource[strings.TrimSuffix(page, "/")]
}

// sourceKey drops what people vary when they write the same address.
func sourceKey(address string) string {
	key := strings.ToLower(address)
	for _, prefix := range []string{"https://", "http://", "www."} {
		key = strings.TrimPrefix(key, prefix)
	}
	return strings.TrimSuffix(key, "/")
}

const digits = "0123456789"

func (r *Resolver) trackerURL(id string) string {
	for _, tracker := range r.trackers {
		size := len(tracker.Prefix)
		if len(id) > size && strings.EqualFold(id[:size], tracker.Prefix) && strings.Trim(id[size:], digits) == "" {
			number := id[size:]
			address := strings.ReplaceAll(tracker.URL, "{number}", number)
			return strings.ReplaceAll(address, "{id}", url.PathEscape(tracker.Prefix+number))
		}
	}
	return ""
}
