package page

import (
	"bytes"
	"html/template"
	"strings"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/render"
)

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

// Sum changes whenever a template or a static file does.
func (t *Theme) Sum() uint64 { return t.sum }

func (t *Theme) execute(dst []byte, name string, data any) ([]byte, error) {
	out := bytes.NewBuffer(dst)
	if err := t.templates[name].Execute(out, data); err != nil {
		return dst, templateProblem(err)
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
