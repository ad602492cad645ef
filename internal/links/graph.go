package links

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/trace"
)

// A Graph is a whole site's entries and what joins them. It is safe for concurrent use.
type Graph struct {
	*Resolver
	Entries []*Entry // newest first, and the undated last
	Facets  []*Facet // one for each of Kinds

	given   []Entry // in the order of New's nodes, as relatives number them
	entries map[*Node]*Entry
	frames  map[string]*frame
}

// An Entry is a node in its graph.
type Entry struct {
	Card
	Summary string
	Node    *Node

	link       render.Link    // to this entry from another's text
	links      []*render.Link // one for each of the node's Refs
	frames     []*frame
	backlinks  []*Entry
	duplicates []*Entry
	relatives  []search.Relative
}

// New joins nodes, which are sorted by path. It takes time in proportion to their size.
func New(nodes []*Node, cfg *config.Config, settings search.Settings) *Graph {
	g := &Graph{
		Resolver: NewResolver(nodes, cfg),
		Entries:  make([]*Entry, len(nodes)),
		frames:   map[string]*frame{},
		given:    make([]Entry, len(nodes)),
		entries:  make(map[*Node]*Entry, len(nodes)),
	}
	sketches := make([]search.Sketch, len(nodes))
	for i, n := range nodes {
		g.given[i], sketches[i] = newEntry(n), n.Sketch
		g.Entries[i], g.entries[n] = &g.given[i], &g.given[i]
	}
	related := make(chan [][]search.Relative, 1)
	go func() { related <- search.Relate(sketches, settings) }()
	slices.SortFunc(g.Entries, newestFirst)
	noise := trace.NewNoise(settings.Noise, settings.NotNoise)
	for _, e := range g.Entries {
		g.join(e, noise)
	}
	for _, kind := range Kinds {
		g.Facets = append(g.Facets, g.newFacet(kind))
	}
	for key, f := range g.frames {
		f.link = g.frameLink(key, f.holders-1)
	}
	for i, relatives := range <-related {
		g.given[i].relatives = relatives
	}
	return g
}

func newEntry(n *Node) Entry {
	card := newCard(n)
	return Entry{Card: card, Summary: n.Summary, Node: n, link: render.Link{Href: card.Href, Title: card.Title, Class: "xref is-" + n.Status}}
}

// newestFirst puts a longer ID first within a day, since trackers count up: A-10 is newer than A-9.
func newestFirst(a, b *Entry) int {
	if order := strings.Compare(b.Date, a.Date); order != 0 {
		return order
	}
	return cmp.Or(len(b.ID)-len(a.ID), strings.Compare(b.ID, a.ID))
}

// join resolves an entry's references, and tells their targets. A duplicate is not also its original's backlink.
func (g *Graph) join(from *Entry, noise *trace.Noise) {
	n := from.Node
	var original *Entry
	if n.DuplicateOf != "" {
		if original = g.entries[g.wikiLink(n, n.DuplicateOf).Entry]; original != nil && original != from {
			original.duplicates = append(original.duplicates, from)
		}
	}
	add := func(target Target) {
		if to := g.entries[target.Entry]; to != nil && to != from && to != original {
			to.backlinks = appendOnce(to.backlinks, from)
		}
	}
	from.links = make([]*render.Link, len(n.Refs))
	for i, ref := range n.Refs {
		if ref.Kind == render.FrameKey {
			f := g.countFrame(ref.Target, noise)
			from.links[i], from.frames = &f.link, append(from.frames, f)
		} else if target := g.Resolve(n, ref); target.Found() {
			from.links[i] = g.link(target)
			add(target)
		}
	}
	for _, name := range n.Related {
		add(g.wikiLink(n, name))
	}
}

// link gives nil for a target that was not found.
func (g *Graph) link(target Target) *render.Link {
	switch {
	case target.URL != "":
		return &render.Link{Href: target.URL, Class: "tracker"}
	case target.Entry == nil:
		return nil
	case target.Anchor == "":
		return &g.entry(target.Entry).link
	}
	link := g.entry(target.Entry).link
	link.Href += "#" + url.PathEscape(target.Anchor)
	return &link
}

// appendOnce serves lists that are filled entry by entry, where a repeat can only be the last.
func appendOnce(list []*Entry, e *Entry) []*Entry {
	if len(list) > 0 && list[len(list)-1] == e {
		return list
	}
	return append(list, e)
}
