package page

import (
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
	"github.com/bugbook/bugbook/internal/spell"
	"github.com/bugbook/bugbook/internal/textio"
	"github.com/bugbook/bugbook/templates"
)

// Dir is the folder of a site whose files replace the default theme's.
const Dir = "templates"

// The templates that draw a page inside layout.html.
var pageTemplates = []string{
	"404.html", "alias.html", "browse.html", "entry.html", "facet.html", "home.html", "list.html", "search.html", "viewer.html",
}

const layoutTemplate = "layout.html"

var sharedTemplates = []string{layoutTemplate, "parts.html"}

// LoadTheme reads the default theme, and over it the Dir of a site. An error, here or from drawing
// a template, is an entry.Problem.
func LoadTheme(site fs.FS, cfg *config.Config) (*Theme, error) {
	t := &Theme{cfg: cfg, templates: map[string]*template.Template{}, static: map[string][]byte{}}
	sources := map[string]string{}
	if info, err := fs.Lstat(site, Dir); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return nil, fileProblem(".", notFollowed)
	}
	overrides, _ := fs.Sub(site, Dir) // fails only for a bad name
	for _, folder := range []fs.FS{templates.FS, overrides} {
		if err := t.read(folder, sources); err != nil {
			return nil, err
		}
	}
	_, customCSS := t.static["static/custom.css"]
	t.site = &Site{cfg.Title, cfg.Description, cfg.BaseURL, cfg.Repository, customCSS}
	for name, source := range sources {
		t.sum += xxh3.HashString(name + "\x00" + source)
	}
	for name, data := range t.static {
		t.sum += xxh3.HashSeed(data, xxh3.HashString(name))
	}
	return t, t.parse(sources)
}

// read takes a theme's *.html files into sources, and all under static/, but for dotfiles and editors' backups.
func (t *Theme) read(folder fs.FS, sources map[string]string) error {
	return fs.WalkDir(folder, ".", func(name string, file fs.DirEntry, err error) error {
		if name == "." && (err == nil || errors.Is(err, fs.ErrNotExist)) {
			return nil
		}
		if err != nil {
			return fileProblem(name, err.Error())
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
			return fileProblem(name, notFollowed)
		}
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			return fileProblem(name, err.Error())
		}
		if isStatic {
			t.static[name] = data
		} else {
			sources[name] = string(textio.DecodeLines(data))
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
				return templateProblem(err)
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
			return fileProblem(name, `only a page's own template can define "main"; `+mend)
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
