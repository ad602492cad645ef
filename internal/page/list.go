package page

import (
	"fmt"
	"html/template"
	"math/bits"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/bugbook/bugbook/internal/links"
)

const allBugsPath = "list/index.html"

// The sizes of a list's pages, where it has more than one.
const minRows, maxRows = 50, 200

// minChartedRows is the shortest list that a reader can't take in without a chart.
const minChartedRows = 20

// List is the data of list.html: one page of all the entries, or of a group's.
type List struct {
	Common
	Heading string
	Code    bool  // the heading is a name from a program
	Kind    *Link // the index of the group's kind
	Period  string
	Rows    []Row
	Newest  string // these three are addresses from the root, or empty
	Newer   string
	Older   string
	Search  template.URL // the search for the whole group
	Cut     bool         // this is the last page, and search has older entries
	// Only the first page has these, so that one more entry leaves the other pages alone.
	Total    int
	Chart    *Chart
	Children []Value // the components under this one
}

// A listSource is a list before it is cut into pages.
type listSource struct {
	title    string
	path     string // of the first page
	entries  []*links.Entry
	kind     *links.Kind // nil for all the entries
	children []Value
}

// listPages also gives the chart of the list's first page.
func (t *Theme) listPages(l listSource) ([]Page, *Chart) {
	parts := cut(nil, l.entries)
	base := List{Heading: l.title}
	title := l.title
	shown := len(parts)
	if l.kind != nil {
		title = l.kind.Label + ": " + l.title
		base.Code, base.Kind = l.kind.Code, &Link{l.kind.Plural, l.kind.IndexHref()}
		base.Search = template.URL(l.kind.SearchHref(l.title))
		if l.kind.MaxPages > 0 {
			shown = min(shown, l.kind.MaxPages)
		}
	}
	paths := partPaths(l.path, parts[:shown])
	chart := newChart(parts, paths)
	pages := make([]Page, shown)
	for i, path := range paths {
		list := base
		list.Common, list.Rows = t.common(path, title, ""), summaryRows(parts[i])
		if len(parts) > 1 {
			list.Period = period(parts[i])
		}
		if i == 0 {
			list.Total, list.Children = len(l.entries), l.children
			if list.Total >= minChartedRows {
				list.Chart = chart
			}
		} else {
			list.Title += ", " + list.Period
			list.Newest, list.Newer = paths[0], paths[i-1]
		}
		if i+1 < shown {
			list.Older = paths[i+1]
		} else {
			list.Cut = shown < len(parts)
		}
		pages[i] = templatePage(t, path, "list.html", &list)
	}
	return pages, chart
}

// cut appends the pages of entries to parts. It halves a run that is too long at its most notable
// boundary: a new year before a new month before a new day, and then by a hash of the ID. Boundaries
// thus belong to the entries and not to their places, and one more entry moves only those near it.
func cut(parts [][]*links.Entry, entries []*links.Entry) [][]*links.Entry {
	if len(entries) <= maxRows {
		return append(parts, entries)
	}
	best, bestRank := minRows, uint64(0)
	for i := minRows; i <= len(entries)-minRows; i++ {
		rank := uint64(bits.Len32(uint32(entries[i].Day^entries[i-1].Day))) << 32
		if rank>>32 < bestRank>>32 {
			continue
		}
		if rank |= xxh3.HashString(entries[i].ID) >> 32; rank > bestRank {
			best, bestRank = i, rank
		}
	}
	return cut(cut(parts, entries[:best]), entries[best:])
}

// partPaths names each page but the first for the date that it starts with, and for its first entry if it starts within a day.
func partPaths(first string, parts [][]*links.Entry) []string {
	stem := strings.TrimSuffix(first, ".html") + "--"
	if first == allBugsPath {
		stem = "list/"
	}
	paths := []string{first}
	for i, part := range parts[1:] {
		newest, before := part[0], parts[i][len(parts[i])-1]
		name := newest.Date
		if name == "" {
			name = "undated"
		}
		if before.Date == newest.Date {
			name += fmt.Sprintf("-%012x", xxh3.HashString(newest.ID)>>16)
		}
		paths = append(paths, stem+name+".html")
	}
	return paths
}

// period says which dates a page covers.
func period(entries []*links.Entry) string {
	newest, oldest := entries[0].Date, entries[len(entries)-1].Date
	switch {
	case newest == "":
		return "undated"
	case oldest == "":
		return newest + " and before"
	case oldest == newest:
		return newest
	}
	return oldest + " to " + newest
}
