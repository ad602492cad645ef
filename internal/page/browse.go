package page

import (
	"html/template"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/textio"
	"github.com/bugbook/bugbook/internal/version"
)

// maxValues bounds the index of one kind. Those past the kind's own cap link to search.
const maxValues = 500

// Browse is the data of browse.html.
type Browse struct {
	Common
	Facets []FacetSummary
}

// A FacetSummary is the largest groups of one kind.
type FacetSummary struct {
	Name   string // the kind's folder: status, component, ...
	Title  string
	Href   string // its index
	Total  int    // how many values it has
	Values []Value
}

// Facet is the data of facet.html: the index of one kind.
type Facet struct {
	Common
	Name     string
	Operator string
	Total    int
	Shown    int
	Values   []Value
}

// A Value is a group, drawn as a bar.
type Value struct {
	Prefix   string // a qualified name's package, which is dimmed
	Text     string
	Code     bool
	Href     template.URL
	Count    int
	Width    string  // of the bar
	Children []Value // in the tree of components
}

func (t *Theme) browsePages(g *links.Graph) []Page {
	const path, valuesShown = "browse/index.html", 8
	overview := &Browse{t.common(path, "Browse", ""), summaries(g, valuesShown, links.Kinds...)}
	pages := []Page{templatePage(t, path, "browse.html", overview)}
	for _, facet := range g.Facets {
		pages = append(pages, t.facetPage(facet))
		for _, group := range facet.Groups[:min(len(facet.Groups), facet.MaxGroups)] {
			l := listSource{title: group.Value, path: group.Page, entries: group.Entries, kind: facet.Kind}
			if facet.Kind == links.Components {
				l.children = tree(facet, group.Value)
			}
			groupPages, _ := t.listPages(l)
			pages = append(pages, groupPages...)
		}
	}
	return pages
}

func (t *Theme) facetPage(facet *links.Facet) Page {
	data := &Facet{
		Common: t.common(facet.IndexHref(), facet.Plural, ""),
		Name:   facet.Name, Operator: facet.Operator,
		Total: len(facet.Groups), Shown: min(len(facet.Groups), maxValues),
	}
	switch facet.Kind {
	case links.Components:
		data.Values = tree(facet, "")
	case links.Versions:
		data.Values = values(facet, maxValues)
		slices.SortStableFunc(data.Values, func(a, b Value) int { return version.CompareText(b.Text, a.Text) })
	default:
		data.Values = values(facet, maxValues)
	}
	return templatePage(t, facet.IndexHref(), "facet.html", data)
}

// summaries leaves out the kinds that no entry uses.
func summaries(g *links.Graph, limit int, kinds ...*links.Kind) []FacetSummary {
	var all []FacetSummary
	for _, kind := range kinds {
		if facet := g.Facet(kind); len(facet.Groups) > 0 {
			all = append(all, FacetSummary{kind.Name, kind.Plural, kind.IndexHref(), len(facet.Groups), values(facet, limit)})
		}
	}
	return all
}

func values(facet *links.Facet, limit int) []Value {
	all := make([]Value, min(len(facet.Groups), limit))
	for i := range all {
		all[i] = newValue(facet, facet.Groups[i])
	}
	return all
}

func newValue(facet *links.Facet, group *links.Group) Value {
	count, most := len(group.Entries), len(facet.Groups[0].Entries)
	value := Value{
		Text: textio.Shorten(group.Value, 300), Code: facet.Code, Href: template.URL(facet.Href(group.Value)),
		Count: count, Width: percent(max(2, 100*float64(count)/float64(most))),
	}
	value.Prefix, value.Text = facet.Split(value.Text)
	return value
}

// tree gives the components under top, or all for "". Each hangs under
// its nearest ancestor among the largest groups.
func tree(facet *links.Facet, top string) []Value {
	below := map[string][]*links.Group{}
	known := map[string]bool{}
	groups := facet.Groups[:min(len(facet.Groups), maxValues)]
	for _, group := range groups {
		known[strings.ToLower(group.Value)] = true
	}
	for _, group := range groups {
		parent := strings.ToLower(group.Value)
		for {
			parent = parent[:max(0, strings.LastIndexByte(parent, '/'))]
			if parent == "" || known[parent] {
				break
			}
		}
		below[parent] = append(below[parent], group)
	}
	var grow func(parent string) []Value
	grow = func(parent string) []Value {
		var branch []Value
		for _, group := range below[strings.ToLower(parent)] {
			value := newValue(facet, group)
			// By parts, since a child may spell its parent in another letter case.
			depth := strings.Count(parent, "/") + 1
			if parts := strings.SplitN(value.Text, "/", depth+1); parent != "" && len(parts) > depth && parts[depth] != "" {
				value.Text = parts[depth]
			}
			value.Children = grow(group.Value)
			branch = append(branch, value)
		}
		return branch
	}
	return grow(top)
}
