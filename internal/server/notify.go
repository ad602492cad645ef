package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/site"
)

// quiet is how long the files must rest before a change counts: an editor saves in several steps.
const quiet = 25 * time.Millisecond

// A notifier watches folders and not files, since a file's watch ends when an editor renames another over it.
type notifier struct {
	*fsnotify.Watcher
	dir string
}

func newNotifier(dir string) (*notifier, error) {
	watches, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	n := &notifier{watches, dir}
	if err := errors.Join(n.Add(dir), n.addAll()); err != nil {
		return nil, errors.Join(err, n.Close())
	}
	return n, nil
}

func (n *notifier) addAll() error {
	return errors.Join(n.addTree(entry.ContentDir), n.addTree(site.TemplatesDir))
}

func (n *notifier) addTree(name string) error {
	return walk(n.dir, name, func(at string, file fs.DirEntry) error {
		if !file.IsDir() {
			return nil
		}
		if err := n.Add(at); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("watching %s: %w; raise the system's limit on watched files, or start again", at, err)
		}
		return nil
	})
}

func (n *notifier) run(ctx context.Context, changed func(paths []string)) error {
	defer n.Close()
	var paths []string
	var rested <-chan time.Time
	for {
		var err error
		select {
		case <-ctx.Done():
			return nil
		case <-rested:
			changed(distinct(paths))
			paths = nil
		case <-n.Errors: // events were lost
			rested, err = time.After(quiet), n.addAll()
		case event := <-n.Events:
			name := fromSite(n.dir, event.Name)
			if top, _, _ := strings.Cut(name, "/"); !slices.Contains(watched, top) || entry.Ignored(path.Base(name)) {
				continue
			}
			if paths, rested = append(paths, name), time.After(quiet); event.Has(fsnotify.Create) {
				err = n.addTree(name)
			}
		}
		if err != nil {
			return err
		}
	}
}
