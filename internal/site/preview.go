package site

import (
	"net/url"
	"os"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/page"
)

// A Previewer draws single entries against the site as last built, and writes nothing.
// That shows drafts, and a saved entry long before the next build ends. It is safe for concurrent use.
type Previewer struct {
	Drafts   []string // their IDs
	Looks    uint64   // changes with the templates, static files and configuration
	BasePath string   // of the base URL; it ends in a slash

	dir       string
	converter converter
	theme     *page.Theme
	graph     *links.Graph
}

func newPreviewer(p *publisher, graph *links.Graph) *Previewer {
	v := &Previewer{Looks: p.looks, BasePath: "/", dir: p.root.Name(), converter: newConverter(p.cfg), theme: p.theme, graph: graph}
	if base, err := url.Parse(p.cfg.BaseURL); err == nil && base.Path != "" {
		v.BasePath = base.Path
	}
	for _, e := range p.entries {
		if e.Draft {
			v.Drafts = append(v.Drafts, e.ID)
		}
	}
	return v
}

// Draw gives an entry's pages and attachments, by their paths in the site.
func (v *Previewer) Draw(file entry.File) (map[string][]byte, error) {
	root, err := os.OpenRoot(v.dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	source, problems := readSource(root.FS(), file)
	if source == nil {
		return nil, problems
	}
	done := &conversion{source: source}
	if v.converter.convert(done); done.node == nil {
		return nil, done.problems.Errors()
	}
	drawn := map[string][]byte{}
	for _, f := range entryFiles(v.theme, v.graph, done.node, func() (*rendered, error) { return &done.rendered, nil }) {
		if drawn[f.Path], err = f.Render(nil, &done.rendered.Result); err != nil {
			return nil, err
		}
	}
	return drawn, nil
}
