package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/site"
)

// quiet is how long the files must rest before a change counts: an editor saves in several steps.
const quiet = 25 * time.Millisecond

var watched = []string{entry.ContentDir, site.TemplatesDir, config.FileName}

// A watcher watches folders and not files, since a file's watch ends when an editor renames another over it.
type watcher struct {
	*fsnotify.Watcher
	dir string
}

func newWatcher(dir string) (*watcher, error) {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{notifier, dir}
	if err := errors.Join(w.Add(dir), w.addAll()); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

func (w *watcher) addAll() error {
	return errors.Join(w.addTree(entry.ContentDir), w.addTree(site.TemplatesDir))
}

func (w *watcher) addTree(name string) error {
	return filepath.WalkDir(filepath.Join(w.dir, name), func(at string, file fs.DirEntry, err error) error {
		switch {
		case err != nil || !file.IsDir():
			return nil //nolint:nilerr // it is gone again, or the build reports it
		case entry.Ignored(file.Name()):
			return fs.SkipDir
		}
		if err := w.Add(at); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("watching %s: %w; raise the system's limit on watched or open files", at, err)
		}
		return nil
	})
}

// run calls changed with the paths, from the site's folder, of each burst of changes.
func (w *watcher) run(ctx context.Context, changed func(paths []string)) error {
	var paths []string
	var rested <-chan time.Time
	for {
		var err error
		select {
		case <-ctx.Done():
			return nil
		case <-rested:
			slices.Sort(paths)
			changed(slices.Compact(paths))
			paths = nil
		case <-w.Errors: // events were lost
			rested, err = time.After(quiet), w.addAll()
		case event := <-w.Events:
			name, _ := filepath.Rel(w.dir, event.Name)
			name = filepath.ToSlash(name)
			if top, _, _ := strings.Cut(name, "/"); !slices.Contains(watched, top) || entry.Ignored(filepath.Base(name)) {
				continue
			}
			if paths, rested = append(paths, name), time.After(quiet); event.Has(fsnotify.Create) {
				err = w.addTree(name)
			}
		}
		if err != nil {
			return err
		}
	}
}
