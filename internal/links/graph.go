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

	given   []*Entry // in the order of New's nodes, as relatives number them
	entries map[*Node]*Entry
	frames  map[string]*frame
}

// An Entry is a node in its graph.
type Entry struct {
	Card
	Day     Day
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
	related := make(chan [][]search.Relative, 1)
	go func() {
		sketches := make([]search.Sketch, len(nodes))
		for i, n := range nodes {
			sketches[i] = n.Sketch
		}
		related <- search.Relate(sketches, settings)
	}()
	g := &Graph{
		Resolver: NewResolver(nodes, cfg),
		Entries:  make([]*Entry, len(nodes)),
		given:    make([]*Entry, len(nodes)),
		entries:  make(map[*Node]*Entry, len(nodes)),
		frames:   map[string]*frame{},
	}
	entries := make([]Entry, len(nodes)) // in the order in which every list reads them
	for i, given := range newestFirst(nodes) {
		entries[i] = newEntry(nodes[given])
		g.Entries[i], g.given[given], g.entries[nodes[given]] = &entries[i], &entries[i], &entries[i]
	}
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
	return Entry{Card: card, Day: dayOf(n.Date), Summary: n.Summary, Node: n, link: render.Link{Href: card.Href, Title: card.Title, Class: "xref is-" + n.Status}}
}

// newestFirst orders the places of nodes. Within a day a longer ID comes first, since trackers count up: A-10 is newer than A-9.
func newestFirst(nodes []*Node) []int {
	places, days := make([]int, len(nodes)), make([]Day, len(nodes))
	for i, n := range nodes {
		places[i], days[i] = i, dayOf(n.Date)
	}
	slices.SortFunc(places, func(i, j int) int {
		if days[i] != days[j] {
			return cmp.Compare(days[j], days[i])
		}
		a, b := nodes[i].ID, nodes[j].ID
		return cmp.Or(len(b)-len(a), strings.Compare(b, a))
	})
	return places
}

// join resolves an entry's references, and tells their targets. A duplicate is not also its original's backlink.
func (g *Graph) join(from *Entry, noise *trace.Noise) {
	n := from.Node
	var original *Entry
	if n.DuplicateOf != "" {
		if original = g.entries[g.ResolveName(n, n.DuplicateOf).Entry]; original != nil && original != from {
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
		add(g.ResolveName(n, name))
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
	link.Href += "#" + url.PathEscape(render.AnchorID(target.Anchor))
	return &link
}

// appendOnce serves lists that are filled entry by entry, where a repeat can only be the last.
func appendOnce(list []*Entry, e *Entry) []*Entry {
	if len(list) > 0 && list[len(list)-1] == e {
		return list
	}
	return append(list, e)
}
