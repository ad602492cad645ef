package site

import (
	"os"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/page"
)

// A Previewer draws single entries against the site as last built, and writes nothing.
// That shows drafts, and a saved entry long before the next build ends. It is safe for concurrent use.
type Previewer struct {
	dir       string
	converter converter
	theme     *page.Theme
	graph     *links.Graph
	Drafts    map[string]bool // by ID
}

func newPreviewer(p *publisher) *Previewer {
	v := &Previewer{p.root.Name(), newConverter(p.cfg), p.theme, p.graph, map[string]bool{}}
	for _, e := range p.entries {
		if e.Draft {
			v.Drafts[e.ID] = true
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
	done, problems := v.converter.convert(source)
	if done == nil {
		return nil, problems.Errors()
	}
	drawn := map[string][]byte{}
	for _, f := range entryFiles(v.theme, v.graph, done.node, func() (*rendered, error) { return done.rendered, nil }) {
		if drawn[f.Path], err = f.Render(nil, &done.rendered.Result); err != nil {
			return nil, err
		}
	}
	return drawn, nil
}
