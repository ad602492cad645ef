package page_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/bugbook/bugbook/internal/entry"
)

// markup would leave a mark on any page that took it for more than text.
const markup = `"'></title></textarea></svg>]]><script>window.ran=1</script><img src=x onerror=window.ran=1>{{.Root}}` + "\x1b[31m"

// markedUp has entries with markup in every field, and script addresses wherever one is a link.
func markedUp() map[string]string {
	const script = "javascript:window.ran=1"
	list := []string{markup, script, "../../up", "INDEX", "con"}
	files := map[string]string{}
	for i := range 6 {
		meta := entry.Meta{
			Title: markup, Summary: markup, Date: fmt.Sprintf("2024-0%d-01", i+1), Status: "duplicate", DuplicateOf: script,
			Components: list, Tags: list, Platforms: list, IDs: list, Tests: list, Affects: list, RuledOut: list, Related: list,
			Sources: append(list, "data:text/html,"+markup, "https://x.example/"+markup[:20]), LastGood: markup,
			Fixes:       []entry.Fix{{Version: markup, URL: script, RevertedIn: markup}, {URL: script}, {Version: script}},
			Experiments: []entry.Experiment{{Change: markup, Result: "fails", Note: markup}},
			Sightings:   []entry.Sighting{{Platform: markup, Version: markup, URL: script}},
		}
		id := fmt.Sprintf("it's {{%d}} & more;", i)
		files[id+"/index.md"] = string(entry.FormatMeta(meta)) + "## " + markup + "\n\n[[it's {{0}} & more;]]\n\n```\n" +
			"java.io.IOException: " + markup + "\n\tat a.B.<init>(B.java:1)\n\tat a.C.<script>(C&amp;.java:2)\n```\n"
		files[id+"/a&b='c' #1%.html"] = markup
	}
	return files
}

func TestTextStaysText(t *testing.T) {
	cfg := fullConfig()
	cfg.Title, cfg.Description = markup, markup
	public := newBook(t, cfg, nil).add(t, markedUp()).public(t)
	crawl(t, public, cfg.BaseURL)
	for name, text := range public {
		switch path.Ext(name) {
		case ".html":
			checkInert(t, name, text)
		case ".xml":
			checkXML(t, name, text)
		case ".json":
			if !json.Valid([]byte(text)) || strings.ContainsAny(text, "<\x1b") {
				t.Errorf("%s is %s", name, text)
			}
		}
	}
	wantAll(t, public["index.html"], "&lt;script&gt;window.ran=1&lt;/script&gt;", "{{.Root}}")
}

func checkInert(t *testing.T, name, text string) {
	policy := false
	for tokens := html.NewTokenizer(strings.NewReader(text)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Type == html.StartTagToken && (token.Data == "img" || token.Data == "style" || token.Data == "script" && len(token.Attr) == 0) {
			t.Errorf("%s has %s", name, token)
		}
		for _, a := range token.Attr {
			isScript := strings.HasPrefix(a.Val, "javascript:") || strings.HasPrefix(a.Val, "data:")
			if strings.HasPrefix(a.Key, "on") || a.Key == "style" || a.Key == "href" && isScript {
				t.Errorf("%s has %s", name, token)
			}
			policy = policy || strings.HasPrefix(a.Val, "default-src 'self'") && !strings.Contains(a.Val, "'unsafe-")
		}
	}
	if !policy {
		t.Errorf("%s has no policy against inline script", name)
	}
}

func checkXML(t *testing.T, name, text string) {
	for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		if start, ok := token.(xml.StartElement); err != nil || ok && start.Name.Local == "script" {
			t.Fatalf("%s has %v, %v", name, token, err)
		}
	}
}
