package page

import (
	"bytes"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/zeebo/xxh3"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/spell"
	"github.com/bugbook/bugbook/internal/textio"
	"github.com/bugbook/bugbook/templates"
)

// The templates that draw a page inside layout.html.
var pageTemplates = []string{
	"404.html", "alias.html", "browse.html", "entry.html", "facet.html", "home.html", "list.html", "search.html", "viewer.html",
}

const layoutTemplate = "layout.html"

var sharedTemplates = []string{layoutTemplate, "parts.html"}

// A Theme is the default templates and static files, with a site's own in their place.
type Theme struct {
	cfg       *config.Config
	site      *Site
	templates map[string]*template.Template
	static    map[string][]byte
	sum       uint64
}

// Site is what every template knows of the site.
type Site struct {
	Title       string
	Description string
	BaseURL     string
	Repository  string
	CustomCSS   bool // there is a static/custom.css
}

// Common is the part of its data that every template gets.
type Common struct {
	Site        *Site
	Root        string // the way from this page to the site's root: "", "../", ...
	URL         string // the page's full address; empty without a base URL
	Title       string // empty on the home page
	Description string
}

// LoadTheme reads the default theme, and over it a site's templates folder, which may be nil.
func LoadTheme(overrides fs.FS, cfg *config.Config) (*Theme, error) {
	t := &Theme{cfg: cfg, templates: map[string]*template.Template{}, static: map[string][]byte{}}
	sources := map[string]string{}
	for _, folder := range []fs.FS{templates.FS, overrides} {
		if folder == nil {
			continue
		}
		if err := t.read(folder, sources); err != nil {
			return nil, err
		}
	}
	_, customCSS := t.static["static/custom.css"]
	t.site = &Site{cfg.Title, cfg.Description, cfg.BaseURL, cfg.Repository, customCSS}
	if t.site.Title == "" {
		t.site.Title = "bugbook"
	}
	for name, source := range sources {
		t.sum += xxh3.HashString(name + "\x00" + source)
	}
	for name, data := range t.static {
		t.sum += xxh3.HashSeed(data, xxh3.HashString(name))
	}
	return t, t.parse(sources)
}

// Sum changes whenever a template or a static file does.
func (t *Theme) Sum() uint64 { return t.sum }

// read takes a theme's *.html files into sources, and all under static/, but for dotfiles and editors' backups.
func (t *Theme) read(folder fs.FS, sources map[string]string) error {
	return fs.WalkDir(folder, ".", func(name string, file fs.DirEntry, err error) error {
		if name == "." && (err == nil || errors.Is(err, fs.ErrNotExist)) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("templates/%s: %w", name, err)
		}
		isStatic := strings.HasPrefix(name+"/", "static/")
		if entry.Ignored(file.Name()) || !isStatic && (file.IsDir() || path.Ext(name) != ".html") {
			if file.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if file.IsDir() {
			return nil
		}
		if !file.Type().IsRegular() {
			return fmt.Errorf("templates/%s: a link or special file is not read; put the file itself here", textio.Line(name))
		}
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			return fmt.Errorf("templates/%s: %w", name, err)
		}
		if isStatic {
			t.static[name] = data
		} else {
			sources[name] = strings.ReplaceAll(string(textio.Decode(data)), "\r\n", "\n")
		}
		return nil
	})
}

// parse gives each page a set of its own, in which a later file's blocks replace an earlier one's:
// the layout, the parts, the page's template, and last the files that only the site has.
func (t *Theme) parse(sources map[string]string) error {
	var own []string
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		if !slices.Contains(sharedTemplates, name) && !slices.Contains(pageTemplates, name) {
			own = append(own, name)
		}
	}
	newSet := func() *template.Template { return withFunctions(template.New("")) }
	add := func(set *template.Template, names ...string) error {
		for _, name := range names {
			if _, err := set.New(name).Parse(sources[name]); err != nil {
				return templateError(err)
			}
		}
		return nil
	}
	for _, name := range own {
		alone := newSet()
		if err := add(alone, name); err != nil {
			return err
		}
		if alone.Lookup("main") != nil { // it would replace every page, and is surely a misspelt name
			mend := "name it as one of " + strings.Join(pageTemplates, ", ")
			if meant := spell.Closest(name, pageTemplates); meant != "" {
				mend = fmt.Sprintf("did you mean %q?", meant)
			}
			return fmt.Errorf(`templates/%s: only a page's own template can define "main"; %s`, textio.Line(name), mend)
		}
	}
	shared := newSet()
	if err := add(shared, sharedTemplates...); err != nil {
		return err
	}
	for _, name := range pageTemplates {
		set := withFunctions(template.Must(shared.Clone())) // only a set that has run can't be cloned
		if err := add(set, append([]string{name}, own...)...); err != nil {
			return err
		}
		// A file that only defines blocks goes into the layout; one with text of its own is the whole page.
		t.templates[name] = set.Lookup(layoutTemplate)
		if whole := set.Lookup(name); whole.Tree != nil && !parse.IsEmptyTree(whole.Tree.Root) {
			t.templates[name] = whole
		}
	}
	return nil
}

// templateError gives "templates/entry.html:12: cause" for the library's "template: entry.html:12: cause".
func templateError(err error) error {
	message := err.Error()
	for _, prefix := range []string{"html/template:", "template:", " "} {
		message = strings.TrimPrefix(message, prefix)
	}
	return errors.New("templates/" + message)
}

func (t *Theme) execute(dst []byte, name string, data any) ([]byte, error) {
	out := bytes.NewBuffer(dst)
	if err := t.templates[name].Execute(out, data); err != nil {
		return dst, templateError(err)
	}
	return out.Bytes(), nil
}

// templatePage is a page that is all in its data.
func templatePage[T any](t *Theme, path, name string, data *T) Page {
	return newPage(path, data, func(dst []byte, data *T, _ *render.Result) ([]byte, error) {
		return t.execute(dst, name, data)
	})
}

// common describes the page at href, an address from the site's root.
func (t *Theme) common(href, title, description string) Common {
	c := Common{Site: t.site, Root: strings.Repeat("../", strings.Count(href, "/")), Title: title, Description: description}
	if t.site.BaseURL != "" {
		c.URL = t.site.BaseURL + href
	}
	return c
}
