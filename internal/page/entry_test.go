package page_test

import (
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/config"
)

func TestEntryOpensWithTheAnswer(t *testing.T) {
	rest := newBook(t, fullConfig(), nil).add(t, sample(t)).public(t)["bugs/CACHE-412.html"]
	for _, part := range []string{
		`<meta property="og:url" content="https://bugs.example/kb/bugs/CACHE-412.html">`,
		`is-fixed">fixed<`, "<h1>Cache eviction frees", "Eviction reads the pin count",
		`<th scope="row">3.0</th>`, "3.0.1", "3.0.2",
		`<th scope="row">2.2</th>`, "no fix recorded",
		`<th scope="row">2.1</th>`, "reverted in 2.1.5", `href="https://git.example/cache/pull/88"`,
		"2.0.9", `href="https://git.example/cache/commit/0123`, "Workaround", "--single-thread", "A miscompiled loop",
		`href="../browse/tag/race.html"`, `href="https://tracker.example/CACHE-412"`,
		`href="https://git.example/kb/edit/trunk/content/CACHE-412/index.md"`,
		`href="#symptom"`, `href="#bb-experiments"`, `href="#discussion"`,
		`id="symptom"`, "7 of 50", "0 of 50", "not counted", "2026-03-09", "2026-03-02",
		`href="../bugs/CACHE-412/run%207.log.html"`,
		`id="bb-related"`, "Resizing the pool", `href="https://tracker.example/JDK-8000001"`,
		`id="bb-duplicates"`, "CACHE-430", `id="bb-backlinks"`, "CACHE-377", `id="discussion"`,
	} {
		_, after, found := strings.Cut(rest, part)
		if !found {
			t.Fatalf("%s is missing or out of order; the page goes on:\n%s", part, rest)
		}
		rest = after
	}
}

func TestDuplicateAndAliasLeadToTheOriginal(t *testing.T) {
	public := newBook(t, fullConfig(), nil).add(t, sample(t)).public(t)
	wantAll(t, public["bugs/CACHE-430.html"], `Duplicate of</dt><dd><a href="../bugs/CACHE-412.html">`, `good">3.0.2<`)
	wantAll(t, public["bugs/pinned-page.html"], `content="0; url=../bugs/CACHE-412.html"`, `rel="canonical" href="https://bugs.example/kb/bugs/CACHE-412.html"`)
}

func TestBareEntryHasNoEmptyParts(t *testing.T) {
	text := newBook(t, &config.Config{}, nil).add(t, map[string]string{"bare.md": "# Bare\n"}).public(t)["bugs/bare.html"]
	for _, part := range []string{"<dl", "<section", "On this page", "Edit this page", "og:url", "og:description"} {
		if strings.Contains(text, part) {
			t.Errorf("the page has %s", part)
		}
	}
}

func TestOlderSightingsFold(t *testing.T) {
	text := "---\ntitle: T\nsightings:\n" + strings.Repeat("  - {date: 2024-01-01}\n", 39) + "  - {date: 2025-01-01}\n---\n"
	page := newBook(t, fullConfig(), nil).add(t, map[string]string{"A-1.md": text}).public(t)["bugs/A-1.html"]
	shown, folded, _ := strings.Cut(page, "30 older sightings")
	if !strings.Contains(shown, "2025-01-01") || strings.Count(shown, "2024-01-01") != 9 || strings.Count(folded, "2024-01-01") != 30 {
		t.Errorf("the page is:\n%s", page)
	}
}

func TestRelatedEntryGivesItsReason(t *testing.T) {
	files := sample(t)
	files["CACHE-500.md"] = strings.Replace(files["CACHE-377.md"], "Admin.resize", "Reaper.reap", 1)
	text := newBook(t, fullConfig(), nil).add(t, files).public(t)["bugs/CACHE-500.html"]
	wantAll(t, text, "a scan runs</a><p>shares ", "<code>Pool.evict</code>")
}

func TestEntryShows(t *testing.T) {
	cfg := fullConfig()
	cfg.Trackers = append(cfg.Trackers, config.Tracker{Prefix: "#", URL: "https://git.example/issues/{number}"})
	for _, c := range []struct{ name, front, body, want, unwanted string }{
		{"code in a summary", "summary: '`a<b>` is <i>'", "", "<code>a&lt;b&gt;</code> is &lt;i&gt;", "<i>"},
		{"failures that were not counted", "experiments: [{change: c, result: fails, runs: 10}]", "", "an unknown number of</span> 10", "0 of 10"},
		{"runs without a count of failures", "experiments: [{change: c, result: different, runs: 10}]", "", "an unknown number of</span> 10", "0 of 10"},
		{"a count of none", "experiments: [{change: c, result: different, failed: 0, runs: 10}]", "", "0 of 10", "unknown"},
		{"an experiment without a result", "experiments: [{change: c}]", "", "not recorded", `result-"`},
		{"an empty fix", "fixes: [{}]", "", "<h1>", "<dl"},
		{"a whole workaround", "", "## Workaround\n\nOne.\n\nTwo.\n", "Two.</p>\n</div></dd>", "whole workaround"},
		{"a workaround that is cut", "", "## Workarounds\n\n1\n\n2\n\n3\n\n4\n", `<a href="#workarounds">Read the whole`, "4</p>\n</div></dd>"},
		{"a tracker's number", "", "See #12, not `#13`.", `See <a href="https://git.example/issues/12" class="tracker">#12</a>, not`, "issues/13"},
	} {
		files := map[string]string{"A-1.md": "---\ntitle: T\n" + c.front + "\n---\n" + c.body}
		page := newBook(t, cfg, nil).add(t, files).public(t)["bugs/A-1.html"]
		if !strings.Contains(page, c.want) || strings.Contains(page, c.unwanted) {
			t.Errorf("%s: want %q and no %q in:\n%s", c.name, c.want, c.unwanted, page)
		}
	}
}

func TestCodeInATitleIsDrawnAsCode(t *testing.T) {
	files := map[string]string{"A-1/index.md": "---\ntitle: '`Vec<T>` leaks'\nids: [old]\n---\n", "A-1/a.log": "a\n"}
	public := newBook(t, fullConfig(), nil).add(t, files).public(t)
	for _, name := range []string{"bugs/A-1.html", "list/index.html", "bugs/old.html", "bugs/A-1/a.log.html"} {
		wantAll(t, public[name], "<code>Vec&lt;T&gt;</code> leaks")
	}
}
