package links

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/bugbook/bugbook/internal/render"
)

// Bounds on the lists of an entry's page.
const (
	maxListed = 20 // backlinks, and duplicates
	maxLabels = 30 // values of one kind
)

// Surroundings are all that an entry's page shows of the rest of the site.
type Surroundings struct {
	links      []*render.Link // nil for a reference that leads nowhere
	Original   *Reference     // what the entry duplicates
	SeeAlso    []Reference    // its related list
	Duplicates Listing
	Backlinks  Listing
	Similar    []Similar
	Labels     []Labels
}

// Links gives one link for each of the node's Refs.
func (s *Surroundings) Links() []render.Link {
	links := make([]render.Link, len(s.links))
	for i, link := range s.links {
		if link != nil {
			links[i] = *link
		}
	}
	return links
}

// A Reference is a name from the front matter, with its entry or its tracker's page if it has one.
type Reference struct {
	Name    string
	Entry   *Card
	FixedIn []string // the entry's
	URL     string
}

// A Listing is the newest of some entries.
type Listing struct {
	Cards  []*Card
	More   int    // how many were left out
	Search string // the address of a search that finds them
}

// Similar is an entry that search ranks close to another.
type Similar struct {
	*Card
	Reason string // such as "shares 4 frames, from"
	Code   string // the name that ends the reason, if one does
}

// Labels are an entry's values of one kind.
type Labels struct {
	Name   string // the kind's, singular or plural
	Values []Label
}

// A Label is a value, with the way to the other entries that have it.
type Label struct {
	Text string
	Href template.URL // typed, or a template would take "search.html#q=tag:" for a scheme
}

// Around gives the surroundings of n, which need not be in the graph: a draft has none but
// its own links, and a newer version of an entry has those of the version that is there.
func (g *Graph) Around(n *Node) *Surroundings {
	s := &Surroundings{Labels: g.labels(n)}
	self := g.entries[n]
	if self != nil {
		s.links = self.links
	} else {
		if twin := g.Named(n.ID); twin != nil && twin.ID == n.ID {
			self = g.entries[twin]
		}
		s.links = g.strangersLinks(n, self)
	}
	if n.DuplicateOf != "" {
		original := g.original(n)
		s.Original = &original
	}
	listed := map[*Card]bool{} // an entry has several names
	for _, name := range n.Related {
		named := g.reference(n, name)
		if named.Entry == nil || named.Entry.ID != n.ID && !listed[named.Entry] {
			s.SeeAlso, listed[named.Entry] = append(s.SeeAlso, named), true
		}
	}
	if self != nil {
		s.Duplicates, s.Backlinks = newListing(self.duplicates, n), newListing(self.backlinks, n)
		s.Similar = g.similar(self, s)
	}
	return s
}

// strangersLinks resolves the references of a node that is not in the graph. It may have a twin that is.
func (g *Graph) strangersLinks(n *Node, twin *Entry) []*render.Link {
	links := make([]*render.Link, len(n.Refs))
	twins := map[*frame]bool{}
	if twin != nil {
		for _, f := range twin.frames {
			twins[f] = true
		}
	}
	for i, ref := range n.Refs {
		switch f := g.frames[ref.Target]; {
		case ref.Kind != render.FrameKey:
			links[i] = g.link(g.Resolve(n, ref))
		case twins[f]:
			links[i] = &f.link
		case f != nil:
			links[i] = new(g.frameLink(ref.Target, f.holders))
		default:
			links[i] = new(g.frameLink(ref.Target, 0))
		}
	}
	return links
}

// entry also serves a node that is not in the graph, and refers to itself.
func (g *Graph) entry(n *Node) *Entry {
	if e := g.entries[n]; e != nil {
		return e
	}
	e := newEntry(n)
	return &e
}

func (g *Graph) reference(from *Node, name string) Reference {
	target := g.ResolveName(from, name)
	if target.Entry != nil {
		return Reference{Name: name, Entry: &g.entry(target.Entry).Card, FixedIn: target.Entry.FixedIn()}
	}
	if strings.HasPrefix(name, "https://") || strings.HasPrefix(name, "http://") {
		target.URL = name
	}
	return Reference{Name: name, URL: target.URL}
}

// original follows a chain of duplicates to its last entry. In a cycle it stops at the first step.
func (g *Graph) original(n *Node) Reference {
	const maxSteps = 16
	last := n
	for range maxSteps {
		next := g.ResolveName(last, last.DuplicateOf).Entry
		if next == nil && last != n {
			return g.reference(n, last.ID)
		}
		if next == nil {
			break
		}
		last = next
	}
	return g.reference(n, n.DuplicateOf)
}

// similar leaves out the entries that the page already names as its original, its duplicates or related.
func (g *Graph) similar(e *Entry, s *Surroundings) []Similar {
	var all []Similar
	for _, relative := range e.relatives {
		card := &g.given[relative.Entry].Card
		named := func(r Reference) bool { return r.Entry == card }
		if s.Original != nil && named(*s.Original) || slices.ContainsFunc(s.SeeAlso, named) || slices.Contains(s.Duplicates.Cards, card) {
			continue
		}
		similar := Similar{Card: card, Code: relative.From}
		switch relative.Frames {
		case 0:
			similar.Reason = "shares the words " + strings.Join(relative.Words, ", ")
		case 1:
			similar.Reason = "shares the frame"
		default:
			similar.Reason = "shares " + strconv.Itoa(relative.Frames) + " frames, from"
		}
		all = append(all, similar)
	}
	return all
}

func newListing(entries []*Entry, of *Node) Listing {
	shown := entries[:min(len(entries), maxListed)]
	listing := Listing{Cards: make([]*Card, len(shown)), More: len(entries) - len(shown)}
	for i, e := range shown {
		listing.Cards[i] = &e.Card
	}
	if listing.More > 0 {
		listing.Search = SearchHref(of.ID)
	}
	return listing
}

func (g *Graph) labels(n *Node) []Labels {
	const maxExceptions = 5 // a long thread quotes many that are not the bug's
	var all []Labels
	add := func(kind *Kind, values []string, limit int) {
		if len(values) == 0 {
			return
		}
		facet := g.Facet(kind)
		labels := Labels{Name: kind.Label, Values: make([]Label, min(len(values), limit))}
		if len(values) > 1 {
			labels.Name = kind.Plural
		}
		for i := range labels.Values {
			labels.Values[i] = Label{values[i], template.URL(facet.Href(values[i]))}
			if kind == Exceptions {
				_, labels.Values[i].Text = kind.Split(values[i])
			}
		}
		all = append(all, labels)
	}
	add(Components, n.Components, maxLabels)
	add(Tags, n.Tags, maxLabels)
	add(Platforms, n.Platforms, maxLabels)
	add(Tests, n.Tests, maxLabels)
	add(Exceptions, n.Exceptions, maxExceptions)
	return all
}
