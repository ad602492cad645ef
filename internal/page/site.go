package page

import (
	"cmp"
	"maps"
	"net/url"
	"slices"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/render"
)

// Home is the data of home.html.
type Home struct {
	Common
	Total    int
	Statuses []Value
	Chart    *Chart // nil if the entries don't span two months
	Recent   []Row
	Facets   []FacetSummary
}

// Alias is the data of alias.html, which forwards to an entry.
type Alias struct {
	Common
	Entry *links.Card
}

// Search is the data of search.html.
type Search struct {
	Common
	NewEntryURL string // the repository's editor for a new file in content/; empty without a repository
}

// Plain is the data of 404.html.
type Plain struct{ Common }

// SitePages gives every file that is not an entry's own or the search index's.
func (t *Theme) SitePages(g *links.Graph) []Page {
	all, allChart := t.listPages(listSource{title: "All bugs", path: allBugsPath, entries: g.Entries})
	browsing := append(all, t.browsePages(g)...)
	pages := append([]Page{t.homePage(g, allChart), t.searchPage(), t.notFoundPage(), t.feed(g), t.catalog(g)}, browsing...)
	pages = append(pages, t.sitemaps(g, browsing)...)
	for _, alias := range g.Aliases() {
		data := &Alias{t.common(alias.Entry.Href, alias.Entry.Title, ""), &alias.Entry.Card}
		pages = append(pages, templatePage(t, entryPath(alias.Name), "alias.html", data))
	}
	for _, name := range slices.Sorted(maps.Keys(t.static)) {
		pages = append(pages, filePage(name, t.static[name]))
	}
	return append(pages, filePage(".nojekyll", nil))
}

func filePage(path string, content []byte) Page {
	return newPage(path, &content, func(dst []byte, content *[]byte, _ *render.Result) ([]byte, error) {
		return append(dst, *content...), nil
	})
}

func (t *Theme) homePage(g *links.Graph, chart *Chart) Page {
	const recent, valuesShown = 20, 6
	description := cmp.Or(t.site.Description, "Paste a stack trace, a crash log or one frame to see which known bug it is.")
	home := &Home{
		Common:   t.common("index.html", "", description),
		Total:    len(g.Entries),
		Statuses: values(g.Facet(links.Statuses), valuesShown),
		Chart:    chart,
		Recent:   summaryRows(g.Entries[:min(len(g.Entries), recent)]),
		Facets:   summaries(g, valuesShown, links.Components, links.Exceptions, links.Frames),
	}
	return templatePage(t, "index.html", "home.html", home)
}

func (t *Theme) searchPage() Page {
	data := Search{t.common("search.html", "Search", "Search by stack trace, frame or words."), t.repositoryURL("new", entry.ContentDir)}
	return templatePage(t, "search.html", "search.html", &data)
}

// notFoundPage is served at any depth, so its links start from the base URL's path.
// They leave out its host, so that the page also works in a preview.
func (t *Theme) notFoundPage() Page {
	data := Plain{Common{Site: t.site, Root: "/", Title: "Page not found"}}
	if base, err := url.Parse(t.site.BaseURL); err == nil && base.Path != "" {
		data.Root = base.EscapedPath()
	}
	return templatePage(t, "404.html", "404.html", &data)
}
