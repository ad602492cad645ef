package page

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"net/url"
	"slices"

	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/render"
)

const (
	feedEntries = 50
	sitemapURLs = 50000 // the protocol's limit for one file
)

type atomFeed struct {
	XMLName  xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID       string      `xml:"id"`
	Title    string      `xml:"title"`
	Subtitle string      `xml:"subtitle,omitempty"`
	Updated  string      `xml:"updated"`
	Author   string      `xml:"author>name"`
	Links    []atomLink  `xml:"link"`
	Entries  []atomEntry `xml:"entry"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

type atomEntry struct {
	ID       string   `xml:"id"`
	Title    string   `xml:"title"`
	Updated  string   `xml:"updated"`
	Link     atomLink `xml:"link"`
	Summary  string   `xml:"summary,omitempty"`
	Category struct {
		Term string `xml:"term,attr"`
	} `xml:"category"`
}

// feed has the newest entries. Atom wants a time for each, so an undated one is from 1970.
func (t *Theme) feed(g *links.Graph) Page {
	base := t.site.BaseURL
	ids := cmp.Or(base, "urn:bugbook:"+url.QueryEscape(t.site.Title)+":")
	timestamp := func(date string) string { return cmp.Or(date, "1970-01-01") + "T00:00:00Z" }
	feed := &atomFeed{
		ID: ids + "feed.xml", Title: t.site.Title, Subtitle: t.site.Description, Author: t.site.Title, Updated: timestamp(""),
		Links: []atomLink{{"self", base + "feed.xml"}, {"alternate", base + "index.html"}},
	}
	for _, e := range g.Entries[:min(len(g.Entries), feedEntries)] {
		item := atomEntry{ID: ids + e.Href, Title: e.Title, Updated: timestamp(e.Date), Link: atomLink{"alternate", base + e.Href}, Summary: e.Node.Summary}
		item.Category.Term = e.Status
		feed.Entries, feed.Updated = append(feed.Entries, item), max(feed.Updated, item.Updated)
	}
	return xmlPage("feed.xml", feed)
}

type sitemap struct {
	XMLName xml.Name
	URLs    []location `xml:"url"`
	Parts   []location `xml:"sitemap"`
}

type location struct {
	URL string `xml:"loc"`
}

// sitemaps gives none without a base URL, as the protocol allows only full addresses.
func (t *Theme) sitemaps(g *links.Graph, browsing []Page) []Page {
	const space = "http://www.sitemaps.org/schemas/sitemap/0.9"
	base := t.site.BaseURL
	if base == "" {
		return nil
	}
	urls := []location{{base + "index.html"}}
	for _, e := range slices.Backward(g.Entries) {
		urls = append(urls, location{base + e.Href})
	}
	for _, p := range browsing {
		urls = append(urls, location{base + p.Path})
	}
	urlSet := xml.Name{Space: space, Local: "urlset"}
	if len(urls) <= sitemapURLs {
		return []Page{xmlPage("sitemap.xml", &sitemap{XMLName: urlSet, URLs: urls})}
	}
	var pages []Page
	index := &sitemap{XMLName: xml.Name{Space: space, Local: "sitemapindex"}}
	for part := range slices.Chunk(urls, sitemapURLs) {
		path := fmt.Sprintf("sitemap-%d.xml", len(pages)+1)
		pages = append(pages, xmlPage(path, &sitemap{XMLName: urlSet, URLs: part}))
		index.Parts = append(index.Parts, location{base + path})
	}
	return append(pages, xmlPage("sitemap.xml", index))
}

func xmlPage[T any](path string, data *T) Page {
	return newPage(path, data, func(dst []byte, data *T, _ *render.Result) ([]byte, error) {
		text, err := xml.Marshal(data)
		return append(append(append(dst, xml.Header...), text...), '\n'), err
	})
}

type catalogEntry struct {
	ID          string   `json:"id"`
	URL         string   `json:"url"`
	Title       string   `json:"title"`
	Status      string   `json:"status"`
	Date        string   `json:"date,omitempty"`
	Summary     string   `json:"summary,omitempty"`
	IDs         []string `json:"ids,omitempty"`
	Components  []string `json:"components,omitempty"`
	Tags        []string `json:"tags,omitempty"`
	Platforms   []string `json:"platforms,omitempty"`
	Tests       []string `json:"tests,omitempty"`
	Affects     []string `json:"affects,omitempty"`
	FixedIn     []string `json:"fixed_in,omitempty"`
	DuplicateOf string   `json:"duplicate_of,omitempty"`
	Sources     []string `json:"sources,omitempty"`
}

// catalog lists every entry, one to a line.
func (t *Theme) catalog(g *links.Graph) Page {
	entries := make([]catalogEntry, len(g.Entries))
	for i, e := range g.Entries {
		n := e.Node
		entries[i] = catalogEntry{
			ID: n.ID, URL: e.Href, Title: n.Title, Status: n.Status, Date: n.Date, Summary: n.Summary, IDs: n.IDs,
			Components: n.Components, Tags: n.Tags, Platforms: n.Platforms, Tests: n.Tests, Affects: n.Affects,
			FixedIn: n.FixedIn(), DuplicateOf: n.DuplicateOf, Sources: n.Sources,
		}
	}
	return newPage("entries.json", &entries, func(dst []byte, entries *[]catalogEntry, _ *render.Result) ([]byte, error) {
		const usualLine = 320 // growing by steps would leave several copies of a site's largest file
		dst = append(slices.Grow(dst, usualLine*len(*entries)), `{"entries": [`...)
		for i := range *entries {
			line, err := json.Marshal(&(*entries)[i])
			if err != nil {
				return dst, err
			}
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = append(append(dst, '\n'), line...)
		}
		return append(dst, "\n]}\n"...), nil
	})
}
