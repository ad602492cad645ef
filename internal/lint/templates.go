package lint

import (
	"errors"
	"io/fs"
	"strconv"
	"strings"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/page"
	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/search"
)

const (
	templatesDir = "templates"
	// sampleSize is about how many entries the templates are tried on. All would cost as much as a build.
	sampleSize = 100
)

// templateFindings tries a site's own templates, since a misspelt field shows only when a page is drawn.
func (s *site) templateFindings() []Finding {
	info, err := s.root.Lstat(templatesDir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err == nil && info.Mode()&fs.ModeSymlink != 0:
		err = errors.New(templatesDir + ": symbolic links are not followed, since one could lead anywhere; remove it")
	default:
		err = s.drawSample()
	}
	if err == nil {
		return nil
	}
	return []Finding{{placed(err.Error()), ruleTemplates}}
}

func (s *site) drawSample() error {
	overrides, _ := fs.Sub(s.files, templatesDir) // fails only for a bad name
	theme, err := page.LoadTheme(overrides, s.config)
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

// placed takes apart a theme's message: "templates/entry.html[:LINE[:COLUMN]]: cause".
func placed(message string) entry.Problem {
	place, cause, found := strings.Cut(message, ": ")
	if !found || !strings.HasPrefix(place, templatesDir) {
		return entry.Problem{Path: templatesDir, Message: message}
	}
	path, numbers, _ := strings.Cut(place, ":")
	line, column, _ := strings.Cut(numbers, ":")
	problem := entry.Problem{Path: path, Message: cause}
	problem.Line, _ = strconv.Atoi(line)
	problem.Column, _ = strconv.Atoi(column)
	return problem
}
