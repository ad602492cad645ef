package page_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/page"
)

func overrides(files map[string]string) fstest.MapFS {
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[path.Join(page.Dir, name)] = &fstest.MapFile{Data: []byte(text)}
	}
	return folder
}

func TestOverrides(t *testing.T) {
	public := newBook(t, fullConfig(), overrides(map[string]string{
		"entry.html":             "\ufeff{{define \"main\"}}\r\n<h1>Ours: {{.Meta.Title}}</h1>{{end}}\r\n",
		"404.html":               "All of the page, for {{.Site.Title}}",
		"mine.html":              `{{define "footer"}}<footer>Ask the cache team</footer>{{end}}{{define "details"}}unused{{end}}`,
		"static/custom.css":      ":root { --accent: teal }",
		"static/img/logo.txt":    "logo",
		"static/.secret":         "x",
		"static/.git/config":     "x",
		"static/custom.css~":     "x",
		"notes.txt":              "x",
		"drafts/unfinished.html": "{{",
	})).add(t, sample(t)).public(t)
	wantAll(t, public["bugs/CACHE-412.html"], "\n<h1>Ours: Cache eviction", "Ask the cache team", `href="../static/custom.css"`, `class="site-header"`)
	wantAll(t, public["index.html"], "Ask the cache team")
	if got := public["404.html"]; got != "All of the page, for Cache bugs" {
		t.Errorf("a template with text of its own gave %q", got)
	}
	if public["static/img/logo.txt"] != "logo" {
		t.Error("a static file is missing")
	}
	for name, text := range public {
		if text == "x" {
			t.Errorf("%s is published", name)
		}
	}
}

func TestOneBlockOfAPageCanBeReplaced(t *testing.T) {
	folder := overrides(map[string]string{"mine.html": `{{define "details"}}<p>Owned by {{index .Meta.Components 0}}</p>{{end}}`})
	files := map[string]string{"A-1.md": "---\ntitle: T\ncomponents: gc\n---\n"}
	wantAll(t, newBook(t, fullConfig(), folder).add(t, files).public(t)["bugs/A-1.html"], "Owned by gc", "<h1>T</h1>")
}

func TestTemplateErrorsNameFileAndLine(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"entry.html", "\n{{if}}", "templates/entry.html:2: missing value for if"},
		{"mine.html", "\n\n{{shout .}}", `templates/mine.html:3: function "shout" not defined`},
		{"entry.html", "{{define \"main\"}}\n{{.Titel}}{{end}}", "templates/entry.html:2:2: "},
		{"entry.html", "{{define \"main\"}}\n{{template \"nothing\"}}{{end}}", "templates/entry.html:2:"},
		{"entry.html", "\n<a href=\"{{.Root}}", "templates/entry.html"},
		{"mine.html", "{{define \"footer\"}}\n{{template \"footer\" .}}{{end}}", "templates/mine.html:2:"},
		{"entyr.html", "\n{{define \"main\"}}x{{end}}", `templates/entyr.html: only a page's own template can define "main"; did you mean "entry.html"?`},
	} {
		theme, err := page.LoadTheme(overrides(map[string]string{c.name: c.text}), fullConfig())
		if err == nil {
			b := newBook(t, fullConfig(), nil).add(t, map[string]string{"A-1.md": "# T\n"})
			b.theme = theme
			d := b.byPath()["bugs/A-1.html"]
			_, err = d.Render(nil, d.result)
		}
		if problem, ok := errors.AsType[entry.Problem](err); !ok || !strings.HasPrefix(problem.Error(), c.want) {
			t.Errorf("%q gave %v, want %s", c.text, err, c.want)
		}
	}
}

func TestLinkInTheThemeIsRefused(t *testing.T) {
	for _, link := range []string{"templates", "templates/static/key"} {
		site := fstest.MapFS{link: {Data: []byte("elsewhere"), Mode: fs.ModeSymlink}}
		_, err := page.LoadTheme(site, fullConfig())
		if problem, _ := errors.AsType[entry.Problem](err); problem.Path != link {
			t.Errorf("%s gave %v", link, err)
		}
	}
}

func TestEntryStylesAndScriptsAreSmall(t *testing.T) {
	public := newBook(t, fullConfig(), nil).add(t, sample(t)).public(t)
	addresses, _ := scan(public["bugs/CACHE-412.html"])
	var packed bytes.Buffer
	for _, address := range addresses {
		if ext := path.Ext(address); ext == ".css" || ext == ".js" {
			w := gzip.NewWriter(&packed)
			_, _ = w.Write([]byte(public[path.Join("bugs", address)]))
			w.Close()
		}
	}
	if size := packed.Len(); size < 1000 || size > 30_000 {
		t.Errorf("they come to %d bytes gzipped", size)
	}
}

func TestManualListsEveryField(t *testing.T) {
	manual, err := os.ReadFile("../../docs/theme.md")
	if err != nil {
		t.Fatal(err)
	}
	seen := map[reflect.Type]bool{}
	var check func(reflect.Type)
	check = func(data reflect.Type) {
		for data.Kind() == reflect.Pointer || data.Kind() == reflect.Slice {
			data = data.Elem()
		}
		if data.Kind() != reflect.Struct || seen[data] {
			return
		}
		seen[data] = true
		for field := range data.Fields() {
			if !field.Anonymous && !bytes.Contains(manual, []byte("`."+field.Name+"`")) {
				t.Errorf("the manual lacks %s.%s", data, field.Name)
			}
			check(field.Type)
		}
	}
	for _, data := range []any{page.Home{}, page.Entry{}, page.Viewer{}, page.List{}, page.Browse{}, page.Facet{}, page.Alias{}, page.Within{}} {
		check(reflect.TypeOf(data))
	}
}

func TestManualsExamplesWork(t *testing.T) {
	manual, err := os.ReadFile("../../docs/theme.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```html\n(.*?)```").FindAllStringSubmatch(string(manual), -1)
	folder := overrides(map[string]string{"ours.html": examples[0][1], "404.html": examples[1][1]})
	wantAll(t, newBook(t, fullConfig(), folder).public(t)["404.html"], "Cache bugs is kept by", `<a href="/kb/list/index.html">the list`)
}

func TestOwnHeadAddsToEachPages(t *testing.T) {
	const tag = `<meta name="ours">`
	theme := overrides(map[string]string{"ours.html": `{{define "head"}}` + tag + `{{end}}`})
	public := newBook(t, fullConfig(), theme).add(t, sample(t)).public(t)
	for name, needed := range map[string]string{"search.html": "search.js", "bugs/CACHE-412.html": "body.css", "bugs/pinned-page.html": "refresh"} {
		wantAll(t, public[name], tag, needed)
	}
}
