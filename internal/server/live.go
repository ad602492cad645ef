package server

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/site"
)

// A Live is a site that follows its files. A saved entry is drawn at once and served from memory,
// until the build that follows has put it in public/. Drafts are only ever in memory.
type Live struct {
	dir   string
	build func() (*site.Report, error)
	watch watcher

	mu        sync.Mutex
	previewer *site.Previewer // nil until a build has succeeded
	previews  map[string]preview
	changes   int // counts the bursts of changes
	problem   string
	news      chan struct{} // closed, and replaced, when a page may have changed
}

type preview struct {
	data   []byte
	change int // the burst that it shows
}

// NewLive starts watching the site in dir, and builds it through build, which must ask for a Previewer.
// A build's error does not stop it: it is shown in the pages until it is mended.
func NewLive(dir string, build func() (*site.Report, error)) *Live {
	l := &Live{dir: dir, build: build, watch: newWatcher(dir), previews: map[string]preview{}, news: make(chan struct{})}
	l.rebuild()
	return l
}

// headStart lets the browser load a saved page before the build takes every core.
const headStart = 120 * time.Millisecond

// Follow keeps the site up to date until ctx ends.
func (l *Live) Follow(ctx context.Context) error {
	due := make(chan struct{}, 1)
	tasks, ctx := errgroup.WithContext(ctx)
	tasks.Go(func() error {
		defer close(due)
		return l.watch(ctx, func(paths []string) {
			l.showSaved(paths)
			select {
			case due <- struct{}{}:
			default: // a build is due already
			}
		})
	})
	tasks.Go(func() error {
		for range due {
			time.Sleep(headStart)
			l.rebuild()
		}
		return nil
	})
	return tasks.Wait()
}

// maxSaved tells a save from a checkout, whose entries are left to the build.
const maxSaved = 16

func (l *Live) showSaved(paths []string) {
	l.mu.Lock()
	l.changes++
	change, previewer := l.changes, l.previewer
	l.mu.Unlock()
	if previewer == nil || len(paths) > maxSaved {
		return
	}
	pages, err := l.draw(previewer, func(file entry.File) bool {
		saved := func(name string) bool { return slices.Contains(paths, file.AttachmentPath(name)) }
		return slices.Contains(paths, file.Path) || slices.ContainsFunc(file.Attachments, saved)
	})
	l.announce(func() {
		for name, data := range pages {
			l.previews[name] = preview{data, change}
		}
		if err != nil {
			l.problem = err.Error()
		}
	})
}

func (l *Live) rebuild() {
	l.mu.Lock()
	change := l.changes
	l.mu.Unlock()
	report, err := l.build()
	var drafts map[string][]byte
	if err == nil && report.Drafts > 0 {
		drafts, err = l.draw(report.Previewer, func(file entry.File) bool { return slices.Contains(report.Previewer.Drafts, file.ID) })
	}
	l.announce(func() {
		if err != nil {
			l.problem = err.Error()
			return
		}
		l.previewer, l.problem = report.Previewer, ""
		maps.DeleteFunc(l.previews, func(_ string, p preview) bool { return p.change <= change })
		for name, data := range drafts {
			if _, newer := l.previews[name]; !newer {
				l.previews[name] = preview{data, change}
			}
		}
	})
}

func (l *Live) draw(previewer *site.Previewer, wanted func(entry.File) bool) (map[string][]byte, error) {
	files, _, err := entry.Walk(l.dir)
	pages := map[string][]byte{}
	for _, file := range files {
		if err == nil && wanted(file) {
			var drawn map[string][]byte
			drawn, err = previewer.Draw(file)
			maps.Copy(pages, drawn)
		}
	}
	return pages, err
}

func (l *Live) announce(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
	close(l.news)
	l.news = make(chan struct{})
}

func (l *Live) read(name string) ([]byte, error) {
	l.mu.Lock()
	p, previewed := l.previews[name]
	l.mu.Unlock()
	if previewed {
		return p.data, nil
	}
	return readFile(filepath.Join(l.dir, site.PublicDir), name)
}
