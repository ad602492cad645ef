package page_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/search"
)

// scan gives a page's addresses and IDs.
func scan(text string) (addresses []string, ids map[string]int) {
	ids = map[string]int{}
	for tokens := html.NewTokenizer(strings.NewReader(text)); tokens.Next() != html.ErrorToken; {
		for _, attribute := range tokens.Token().Attr {
			switch attribute.Key {
			case "href", "src", "action":
				addresses = append(addresses, attribute.Val)
			case "id":
				ids[attribute.Val]++
			}
		}
	}
	return addresses, ids
}

// crawl follows every link from the home page of a site served at base, and gives the files that it reached.
func crawl(t testing.TB, public map[string]string, base string) map[string]bool {
	t.Helper()
	root, _ := url.Parse(base)
	addresses, ids := map[string][]string{}, map[string]map[string]int{}
	for name, text := range public {
		if strings.HasSuffix(name, ".html") {
			addresses[name], ids[name] = scan(text)
		}
	}
	reached := map[string]bool{"index.html": true, "404.html": true}
	for queue := []string{"index.html", "404.html"}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for id, count := range ids[from] {
			if count > 1 {
				t.Errorf("%s has the ID %q twice", from, id)
			}
		}
		for _, address := range addresses[from] {
			to, err := root.ResolveReference(&url.URL{Path: from}).Parse(address)
			if err != nil || to.Host != root.Host {
				continue
			}
			name, inside := strings.CutPrefix(to.Path, root.Path)
			if _, exists := public[name]; !inside || !exists {
				t.Errorf("%s links to %s, which is no file", from, address)
			} else if to.Fragment != "" && name != "search.html" && ids[name][to.Fragment] == 0 {
				t.Errorf("%s links to %s, which is no anchor", from, address)
			} else if !reached[name] {
				reached[name], queue = true, append(queue, name)
			}
		}
	}
	return reached
}

func TestEveryLinkWorksUnderASubPath(t *testing.T) {
	cfg := fullConfig()
	public := newBook(t, cfg, nil).add(t, sample(t)).add(t, fillers(900)).public(t)
	reached := crawl(t, public, cfg.BaseURL)
	for name, text := range public {
		if strings.HasSuffix(name, ".html") && !reached[name] && !strings.Contains(text, `id="bb-forward"`) {
			t.Errorf("no link leads to %s", name)
		}
	}
	wantAll(t, public["browse/tag/index.html"], `href="../../browse/tag/all.html"`, `href="../../search.html#q=tag:tag99"`)
}

func TestLinksAreRelativeWithoutABaseURL(t *testing.T) {
	public := newBook(t, &config.Config{}, nil).add(t, sample(t)).public(t)
	wantAll(t, public["404.html"], `href="/static/site.css"`)
	public["404.html"] = ""
	crawl(t, public, "https://elsewhere.example/a/b/")
}

func TestEmptySite(t *testing.T) {
	cfg := fullConfig()
	public := newBook(t, cfg, nil).public(t)
	crawl(t, public, cfg.BaseURL)
	wantAll(t, public["index.html"], "no entries yet")
	if text := public["entries.json"]; !json.Valid([]byte(text)) {
		t.Errorf("the catalogue is %s", text)
	}
}

func TestPagesOfAListHoldEachEntryOnce(t *testing.T) {
	files := fillers(700)
	for i := range 500 {
		files[fmt.Sprintf("same-day-%d.md", i)] = "---\ntitle: T\ndate: 2020-05-05\n---\n"
		files[fmt.Sprintf("undated-%d.md", i)] = "# T\n"
	}
	public := newBook(t, fullConfig(), nil).add(t, files).public(t)
	row, older := regexp.MustCompile(`<span class="id">(.*?)</span><span class="date">(.*?)<`), regexp.MustCompile(`rel="next" href="../(.*?)"`)
	var names, dates []string
	for next := []string{"", "list/index.html"}; next != nil; next = older.FindStringSubmatch(public[next[1]]) {
		rows := row.FindAllStringSubmatch(public[next[1]], -1)
		if len(rows) < 50 || len(rows) > 200 {
			t.Errorf("%s has %d rows", next[1], len(rows))
		}
		for _, r := range rows {
			names, dates = append(names, r[1]+".md"), append(dates, r[2])
		}
	}
	slices.Sort(names)
	slices.Reverse(dates)
	if !slices.Equal(names, slices.Sorted(maps.Keys(files))) || !slices.IsSorted(dates) {
		t.Errorf("the pages list %d of %d entries; in order: %v", len(names), len(files), slices.IsSorted(dates))
	}
}

func TestLongGroupEndsInASearch(t *testing.T) {
	var pages, ends int
	for name, text := range newBook(t, fullConfig(), nil).add(t, fillers(900)).public(t) {
		if strings.HasPrefix(name, "browse/tag/all") {
			pages++
			ends += strings.Count(text, `search.html#q=tag:all">Search for older ones`)
		}
	}
	if pages != links.Tags.MaxPages || ends != 1 {
		t.Errorf("the tag has %d pages, of which %d lead on to a search", pages, ends)
	}
}

func TestComponentsAreATree(t *testing.T) {
	public := newBook(t, fullConfig(), nil).add(t, sample(t)).public(t)
	tree := regexp.MustCompile(`(?s)>cache</span>.*?>2</span></a><ul class="bars">.*?>eviction</span>.*?>1</span>`)
	if text := public["browse/component/index.html"]; !tree.MatchString(text) {
		t.Errorf("no tree in %s", text)
	}
	wantAll(t, public["browse/component/cache.html"], "CACHE-377", "CACHE-412", ">eviction<")
}

func TestSubcomponentDropsItsParentInAnyLetterCase(t *testing.T) {
	files := map[string]string{"A-1.md": "---\ntitle: T\ncomponents: [cache/eviction, Cache/IO]\n---\n"}
	wantAll(t, newBook(t, fullConfig(), nil).add(t, files).public(t)["browse/component/index.html"], ">eviction<", ">IO<")
}

func TestChartCountsByPeriod(t *testing.T) {
	for _, c := range []struct{ dates, want string }{
		{"2024-01-05 2024-01-31 2024-03-01 2024-03-02 2024-03-03", "<title>Mar 2024: 3 bugs, 3 unresolved</title>"},
		{"2015-01-05 2024-01-31 2024-03-01 2024-04-02 2024-04-03", "<title>Q1 2024: 2 bugs, 2 unresolved</title>"},
		{"1900-01-01 1900-01-02 1900-01-03 1900-01-04 1900-02-01", "<title>Feb 1900: 1 bug, 1 unresolved</title>"},
		{"1971-01-05 1999-01-31 2024-03-01 2024-04-02 2024-04-03", "<title>1999: 1 bug, 1 unresolved</title>"},
	} {
		files := map[string]string{"undated.md": "# T\n"}
		for date := range strings.FieldsSeq(c.dates) {
			files["b"+date+".md"] = "---\ntitle: T\ndate: " + date + "\n---\n"
		}
		wantAll(t, newBook(t, fullConfig(), nil).add(t, files).public(t)["index.html"], c.want)
	}
}

func TestFeedAndCatalogue(t *testing.T) {
	public := newBook(t, fullConfig(), nil).add(t, sample(t)).public(t)
	var feed struct {
		Updated string   `xml:"updated"`
		IDs     []string `xml:"entry>id"`
	}
	if err := xml.Unmarshal([]byte(public["feed.xml"]), &feed); err != nil {
		t.Fatal(err)
	}
	if feed.Updated != "2026-03-20T00:00:00Z" || len(feed.IDs) != 4 || feed.IDs[0] != "https://bugs.example/kb/bugs/CACHE-430.html" {
		t.Errorf("the feed is %+v", feed)
	}
	wantAll(t, public["sitemap.xml"], "<loc>https://bugs.example/kb/bugs/Fuite%20m%C3%A9moire.html</loc>")
	wantAll(t, public["entries.json"], `{"id":"CACHE-412","url":"bugs/CACHE-412.html"`, `"fixed_in":["3.0.2"]`)
}

func TestSitemapSplitsAtItsLimit(t *testing.T) {
	b := newBook(t, fullConfig(), nil)
	for i := range 50_001 {
		b.nodes = append(b.nodes, &links.Node{File: entry.File{ID: fmt.Sprint("B-", i)}})
	}
	sitemaps := map[string]string{}
	for _, p := range b.theme.SitePages(links.New(b.nodes, b.cfg, search.Settings{})) {
		if strings.HasPrefix(p.Path, "sitemap") {
			text, _ := p.Render(nil, nil)
			sitemaps[p.Path] = string(text)
		}
	}
	wantAll(t, sitemaps["sitemap.xml"], "<sitemapindex", "/kb/sitemap-1.xml</loc>", "/kb/sitemap-2.xml</loc>")
	wantAll(t, sitemaps["sitemap-2.xml"], "/kb/bugs/B-50000.html</loc>")
	if got := strings.Count(sitemaps["sitemap-1.xml"], "<url>"); got != 50_000 {
		t.Errorf("the first sitemap has %d addresses", got)
	}
}
