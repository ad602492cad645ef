package links

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/search"
)

func node(id string, meta entry.Meta, refs ...render.Ref) *Node {
	meta.Title = "Title of " + id
	return &Node{File: entry.File{ID: id, Path: "content/" + id + ".md"}, Meta: meta, Refs: refs}
}

func ref(kind render.RefKind, target string) render.Ref {
	return render.Ref{Kind: kind, Target: target}
}

func graph(nodes ...*Node) *Graph {
	cfg := &config.Config{Trackers: []config.Tracker{{Prefix: "JDK-", URL: "https://tracker.example/{id}?n={number}"}}}
	return New(nodes, cfg, search.Settings{Noise: []string{"pool.Worker.*"}})
}

func ids(cards []*Card) string {
	var all []string
	for _, card := range cards {
		all = append(all, card.ID)
	}
	return strings.Join(all, " ")
}

func TestWhereReferencesLead(t *testing.T) {
	from := node("A-1", entry.Meta{IDs: []string{"JDK-1", "B-2"}, Sources: []string{"https://t.example/1", "https://t.example/thread"}})
	g := graph(from,
		node("B-2", entry.Meta{IDs: []string{"JDK-2", "core#88"}, Sources: []string{"https://t.example/2", "https://t.example/thread"}}),
		node("Fuite mémoire", entry.Meta{}))
	for _, c := range []struct {
		kind         render.RefKind
		target, want string
	}{
		{render.Mention, "B-2", "bugs/B-2.html"}, // though A-1 claims it as another name
		{render.Mention, "b-2", "bugs/B-2.html"},
		{render.Mention, "JDK-2", "bugs/B-2.html"},
		{render.Mention, "JDK-3", "https://tracker.example/JDK-3?n=3"},
		{render.Mention, "JDK-3a", ""},
		{render.Mention, "JDK-1", ""},
		{render.Mention, "A-1", ""},
		{render.WikiLink, "B-2#fix", "bugs/B-2.html#fix"},
		{render.WikiLink, "B-2#Fix", "bugs/B-2.html#fix"},
		{render.WikiLink, "B-2#L1-7", "bugs/B-2.html#L1-7"},
		{render.WikiLink, "core#88", "bugs/B-2.html"},
		{render.WikiLink, "core#88#fix", "bugs/B-2.html#fix"},
		{render.WikiLink, "FUITE MÉMOIRE", "bugs/Fuite%20m%C3%A9moire.html"},
		{render.WikiLink, "#fix", "bugs/A-1.html#fix"},
		{render.WikiLink, "C-3", ""},
		{render.FileLink, "content/B-2.md#fix", "bugs/B-2.html#fix"},
		{render.FileLink, "content/Fuite me\u0301moire.md", "bugs/Fuite%20m%C3%A9moire.html"},
		{render.FileLink, "content/other/B-2.md", ""},
		{render.URLLink, "http://www.T.example/2/", "bugs/B-2.html"},
		{render.URLLink, "https://t.example/2#comment-4", "bugs/B-2.html"},
		{render.URLLink, "https://t.example/22", ""},
		{render.URLLink, "https://t.example/1", ""},
		{render.URLLink, "https://t.example/thread", ""},
	} {
		edited := node(from.ID, from.Meta, ref(c.kind, c.target))
		if got := g.Around(edited).Links()[0].Href; got != c.want {
			t.Errorf("%q of kind %d leads to %q, want %q", c.target, c.kind, got, c.want)
		}
	}
}

func TestBacklinksAndDuplicates(t *testing.T) {
	original := node("A-1", entry.Meta{IDs: []string{"JDK-1"}}, ref(render.WikiLink, "A-1"))
	second := node("E-5", entry.Meta{DuplicateOf: "D-4"})
	g := graph(original,
		node("B-2", entry.Meta{Date: "2024-01-01"}, ref(render.Mention, "A-1"), ref(render.Mention, "JDK-1")),
		node("C-3", entry.Meta{Date: "2025-01-01", Related: []string{"jdk-1"}}),
		node("D-4", entry.Meta{DuplicateOf: "JDK-1"}, ref(render.Mention, "A-1")),
		second)
	around := g.Around(original)
	if got := ids(around.Backlinks.Cards); got != "C-3 B-2" {
		t.Errorf("backlinks are %q", got)
	}
	if got := ids(around.Duplicates.Cards); got != "D-4" {
		t.Errorf("duplicates are %q", got)
	}
	if got := g.Around(second).Original.Entry.ID; got != "A-1" {
		t.Errorf("a duplicate's duplicate leads to %s", got)
	}
	edited := *original
	if got := ids(g.Around(&edited).Backlinks.Cards); got != "C-3 B-2" {
		t.Errorf("a version that is not in the graph has backlinks %q", got)
	}
}

func TestCycleOfDuplicatesStopsAtTheFirstStep(t *testing.T) {
	a, b := node("A-1", entry.Meta{DuplicateOf: "B-2"}), node("B-2", entry.Meta{DuplicateOf: "A-1"})
	if got := graph(a, b).Around(a).Original.Entry.ID; got != "B-2" {
		t.Errorf("the original is %s", got)
	}
}

func TestBacklinksAreBounded(t *testing.T) {
	nodes := []*Node{node("A-1", entry.Meta{})}
	for i := range 500 {
		nodes = append(nodes, node(fmt.Sprint("B-", i), entry.Meta{}, ref(render.Mention, "A-1")))
	}
	got := graph(nodes...).Around(nodes[0]).Backlinks
	if len(got.Cards) != maxListed || got.More != 500-maxListed || got.Cards[0].ID != "B-499" || got.Search != "search.html#q=A-1" {
		t.Errorf("got %s and %d more at %q", ids(got.Cards), got.More, got.Search)
	}
}

func TestFramesLeadToTheirPageOrToSearch(t *testing.T) {
	own, shared, noise := ref(render.FrameKey, "Pool.operator new"), ref(render.FrameKey, "Pool.evict"), ref(render.FrameKey, "pool.Worker.run")
	a := node("A-1", entry.Meta{}, own, shared, noise)
	g := graph(a, node("B-2", entry.Meta{}, shared, noise), node("C-3", entry.Meta{}, noise))
	want := []render.Link{
		{Href: "search.html#q=frame:%22Pool.operator%20new%22"},
		{Href: "browse/frame/" + fileName("Pool.evict") + ".html", Shared: "1", Title: "In 1 other bug"},
		{Href: "search.html#q=frame:pool.Worker.run", Shared: "2+", Title: "In 2+ other bugs"},
	}
	if got := g.Around(a).Links(); !slices.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
	if got := g.Around(node("draft-1", entry.Meta{}, shared)).Links()[0].Shared; got != "2+" {
		t.Errorf("a draft shares its frame with %q entries", got)
	}
}

func TestGroupsIgnoreCaseAndHoldTheirSubcomponents(t *testing.T) {
	g := graph(
		node("A-1", entry.Meta{Date: "2020-01-01", Components: []string{"GC/g1", "gc/z"}}),
		node("B-2", entry.Meta{Date: "2021-01-01", Components: []string{"gc/G1"}}))
	var got []string
	for _, group := range g.Facet(Components).Groups {
		got = append(got, fmt.Sprint(group.Value, "=", len(group.Entries)))
	}
	if want := []string{"GC/g1=2", "gc=2", "gc/z=1"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAliasesNeverDisplaceAnEntry(t *testing.T) {
	g := graph(
		node("A-1", entry.Meta{IDs: []string{"old-name", "a-1", "b-2", "cafe\u0301", "../../x y", "NUL", "notes"}}),
		node("B-2", entry.Meta{IDs: []string{"OLD-NAME", "core#88"}}),
		node("café", entry.Meta{}),
		node("notes.html", entry.Meta{}))
	got := map[string]string{}
	for _, alias := range g.Aliases() {
		got[alias.Name] = alias.Entry.ID
	}
	want := map[string]string{"old-name": "A-1", entry.Slug("../../x y"): "A-1", entry.Slug("NUL"): "A-1", entry.Slug("core#88"): "B-2"}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFileNamesAreSafeAndDistinct(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "A", "-", ".", "_", "/", " ", "é", "con", "COM1", "index", "x", "\x00", "%", strings.Repeat("b", 70)})
	value := rapid.Map(rapid.SliceOfN(pieces, 1, 4), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) {
		taken := map[string]bool{"index": true}
		for _, v := range rapid.SliceOfNDistinct(value, 50, 100, rapid.ID).Draw(t, "values") {
			name := fileName(v)
			if taken[name] || !isFileName(name) || len(name) > 80 || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789._-") != "" {
				t.Fatalf("%q is named %q", v, name)
			}
			taken[name] = true
		}
	})
}

func TestLongTitleIsCutOnOtherPages(t *testing.T) {
	n := node("A-1", entry.Meta{})
	n.Title = strings.Repeat("word ", 50_000)
	if e := graph(n).Entries[0]; len(e.link.Title) > 2*maxCardTitle || !strings.HasSuffix(e.Title, "word…") {
		t.Errorf("a card's title has %d bytes, and a link's %d", len(e.Title), len(e.link.Title))
	}
}

func TestRelatedNamesAnEntryOnce(t *testing.T) {
	n := node("A-1", entry.Meta{Related: []string{"B-2", "JDK-2", "A-1", "JDK-3", "JDK-4"}})
	var got []string
	for _, named := range graph(n, node("B-2", entry.Meta{IDs: []string{"JDK-2"}})).Around(n).SeeAlso {
		got = append(got, named.Name)
	}
	if !slices.Equal(got, []string{"B-2", "JDK-3", "JDK-4"}) {
		t.Errorf("got %q", got)
	}
}
