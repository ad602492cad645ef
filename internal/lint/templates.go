package lint

import (
	"errors"
	"io/fs"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/page"
	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/search"
)

// sampleSize is about how many entries the templates are tried on. All would cost as much as a build.
const sampleSize = 100

// templateFindings tries a site's own templates, since a misspelt field shows only when a page is drawn.
func (s *site) templateFindings() ([]Finding, error) {
	if _, err := s.root.Lstat(page.Dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	err := s.drawSample()
	if problem, ok := errors.AsType[entry.Problem](err); ok {
		return []Finding{{problem, ruleTemplates}}, nil
	}
	return nil, err
}

func (s *site) drawSample() error {
	theme, err := page.LoadTheme(s.files, s.config)
	if err != nil {
		return err
	}
	var nodes []*links.Node
	var results []*render.Result
	for i := 0; i < len(s.subjects); i += 1 + len(s.subjects)/sampleSize {
		if e, attachments := s.subjects[i].reread(); e != nil {
			if result, _ := s.renderer.Render(e, attachments); result != nil {
				nodes, results = append(nodes, links.NewNode(e, result, nil)), append(results, result)
			}
		}
	}
	graph := links.New(nodes, s.config, search.Settings{})
	err = draw(theme.SitePages(graph), nil)
	for i := 0; i < len(nodes) && err == nil; i++ {
		err = draw(theme.EntryPages(graph, nodes[i]), results[i])
	}
	return err
}

func draw(pages []page.Page, result *render.Result) error {
	for _, p := range pages {
		if _, err := p.Render(nil, result); err != nil {
			return err
		}
	}
	return nil
}
