package site

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/output"
	"github.com/bugbook/bugbook/internal/page"
	"github.com/bugbook/bugbook/internal/parallel"
	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/stamp"
)

// A publisher is the second pass: it brings the output folder up to date with index/.
type publisher struct {
	*site
	theme  *page.Theme
	looks  uint64 // sums the recipe, the whole configuration and the site's templates
	folder *output.Folder
}

// published is what index/ remembers of the output folder. Any earlier one is still true of the files that match it.
type published struct {
	Inputs uint64
	Files  map[string]output.File
}

// newPublisher finds what is wrong with the templates or the output folder before any work is done.
func newPublisher(s *site) (*publisher, error) {
	if err := s.chooseOutput(); err != nil {
		return nil, err
	}
	theme, err := page.LoadTheme(s.root.FS(), s.cfg)
	if err != nil {
		return nil, err
	}
	return &publisher{site: s, theme: theme, looks: stamp.Sum(s.recipe, xxh3.Hash(encode(nil, s.cfg)), theme.Sum())}, nil
}

func (s *site) chooseOutput() error {
	if s.report.Output = s.options.Output; s.report.Output == "" {
		s.report.Output = filepath.Join(s.root.Name(), PublicDir)
		return s.refuseLinks(PublicDir)
	}
	out := realPath(s.report.Output)
	for _, name := range []string{entry.ContentDir, TemplatesDir, IndexDir} {
		if own := realPath(filepath.Join(s.root.Name(), name)); within(own, out) || within(out, own) {
			return fmt.Errorf("the output folder %s holds the site's %s/ or lies in it; choose another", s.report.Output, name)
		}
	}
	return nil
}

// realPath resolves the links in as much of a path as exists.
func realPath(name string) string {
	name, _ = filepath.Abs(name)
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	if parent := filepath.Dir(name); parent != name {
		return filepath.Join(realPath(parent), filepath.Base(name))
	}
	return name
}

// within ignores case, as the file system may.
func within(name, folder string) bool {
	relative, err := filepath.Rel(strings.ToLower(folder), strings.ToLower(name))
	return err == nil && filepath.IsLocal(relative)
}

func (p *publisher) publish() (err error) {
	var previous published
	if !p.cache.load(publishedName, &previous) {
		previous = published{}
	}
	if p.folder, err = output.Open(p.report.Output, previous.Files); err != nil {
		return err
	}
	defer p.folder.Close()
	inputs := stamp.Sum(p.looks, p.status.Contents)
	if p.options.Preview || previous.Inputs != inputs || !p.keepAll(previous.Files) {
		var halves errgroup.Group
		halves.Go(p.writePages)
		halves.Go(p.writeSearch)
		if err := halves.Wait(); err != nil {
			return err
		}
		if err := p.cache.save(statusName, p.status); err != nil {
			return err
		}
	}
	result, err := p.folder.Finish()
	p.report.Files, p.report.Written, p.report.Removed = len(result.Files), result.Written, result.Removed
	if err != nil || previous.Inputs == inputs && maps.Equal(previous.Files, result.Files) {
		return err
	}
	return p.cache.save(publishedName, published{inputs, result.Files})
}

// keepAll is the whole of a build in which nothing has changed.
func (p *publisher) keepAll(files map[string]output.File) bool {
	names := slices.Collect(maps.Keys(files))
	return parallel.For(len(names), func(i int) error {
		if !p.folder.Keep(names[i], files[names[i]].Inputs) {
			return fs.ErrNotExist
		}
		return nil
	}) == nil
}

func (p *publisher) writePages() error {
	if p.entries == nil && !p.cache.load(entriesName, &p.entries) {
		return errNotOurs
	}
	entries := slices.DeleteFunc(slices.Clone(p.entries), func(e *cachedEntry) bool { return e.Draft })
	nodes := make([]*links.Node, len(entries))
	err := parallel.For(len(nodes), func(i int) error {
		defer func() { entries[i].Node = nil }() // it has been saved, and would be a sixth of a large build's memory
		return decode(entries[i].Node, &nodes[i])
	})
	if err != nil {
		return err
	}
	graph := links.New(nodes, p.cfg, Settings(p.cfg))
	if p.options.Preview {
		p.report.Previewer = newPreviewer(p, graph)
	}
	pack, err := p.cache.openPack(packName, os.O_RDONLY)
	if err != nil {
		return err
	}
	defer pack.close()

	step := p.options.stage("Writing pages", len(nodes))
	var kinds errgroup.Group
	kinds.Go(func() error {
		pages := p.theme.SitePages(graph)
		return parallel.For(len(pages), func(i int) error {
			return p.writePage(pages[i], 0, func() (*rendered, error) { return &rendered{}, nil })
		})
	})
	kinds.Go(func() error {
		return parallel.For(len(nodes), func(i int) error {
			defer step(1)
			load := sync.OnceValues(func() (*rendered, error) { return pack.read(entries[i].Rendered) })
			var err error
			for _, file := range entryFiles(p.theme, graph, nodes[i], load) {
				err = errors.Join(err, p.writePage(file, entries[i].Hash, load))
			}
			return err
		})
	})
	return kinds.Wait()
}

// entryFiles gives an entry's pages, and its attachments as pages too.
func entryFiles(theme *page.Theme, graph *links.Graph, node *links.Node, load func() (*rendered, error)) []page.Page {
	files := theme.EntryPages(graph, node)
	for i, name := range node.Attachments {
		files = append(files, page.Page{Path: render.AttachmentPath(node.ID, name), Render: func(dst []byte, _ *render.Result) ([]byte, error) {
			r, err := load()
			if err != nil {
				return nil, err
			}
			return append(dst, r.Attachments[i]...), nil
		}})
	}
	return files
}

func (p *publisher) writePage(file page.Page, entryHash uint64, load func() (*rendered, error)) error {
	inputs := stamp.Sum(p.looks, entryHash, file.Sum)
	if p.folder.Keep(file.Path, inputs) {
		return nil
	}
	r, err := load()
	if err != nil {
		return err
	}
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	if *buffer, err = file.Render((*buffer)[:0], &r.Result); err != nil {
		return err
	}
	return p.folder.Write(file.Path, inputs, *buffer)
}
