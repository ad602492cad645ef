package links

import (
	"cmp"
	"slices"
	"strings"
)

// A Facet is a site's entries grouped in one way.
type Facet struct {
	*Kind
	Groups []*Group // largest first

	byIdentity map[string]*Group
}

// A Group is the entries that share one value.
type Group struct {
	Value   string   // as the oldest entry spells it
	Entries []*Entry // newest first
	Page    string   // the path of its first page; empty for a group that is left to search
}

// Facet gives the entries grouped by kind.
func (g *Graph) Facet(kind *Kind) *Facet { return g.Facets[slices.Index(Kinds, kind)] }

func (g *Graph) newFacet(kind *Kind) *Facet {
	f := &Facet{Kind: kind, byIdentity: map[string]*Group{}}
	var current *Entry
	add := func(value string) {
		if value == "" {
			return
		}
		identity := kind.identity(value)
		group := f.byIdentity[identity]
		if group == nil {
			group = &Group{}
			f.byIdentity[identity] = group
			f.Groups = append(f.Groups, group)
		}
		group.Value, group.Entries = value, appendOnce(group.Entries, current)
	}
	for _, current = range g.Entries {
		kind.values(g, current, add)
	}
	slices.SortFunc(f.Groups, func(a, b *Group) int {
		if len(a.Entries) != len(b.Entries) {
			return cmp.Compare(len(b.Entries), len(a.Entries))
		}
		return strings.Compare(a.Value, b.Value)
	})
	for _, group := range f.Groups[:min(len(f.Groups), kind.MaxGroups)] {
		group.Page = "browse/" + kind.Name + "/" + fileName(kind.identity(group.Value)) + ".html"
	}
	return f
}

// Href leads to the entries with this value: to their page if they have one, and otherwise to a search.
func (f *Facet) Href(value string) string {
	if group := f.byIdentity[f.identity(value)]; group != nil && group.Page != "" {
		return group.Page
	}
	return f.SearchHref(value)
}
