// Package site is the build: it brings index/ and public/ up to date with content/.
//
// The first pass (update.go) turns each changed entry into a cached record and indexes it. The second
// (publish.go) works out what depends on the whole site, and draws the pages whose inputs changed.
package site

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
)

// The folders of a site, beside entry.ContentDir.
const (
	IndexDir     = "index"
	PublicDir    = "public"
	TemplatesDir = "templates"
)

// Options are those of a build. The zero value suits.
type Options struct {
	Output  string // in place of the site's public/
	Preview bool   // the Report is to have a Previewer
	// Progress is told of each stage's steps, and gives the function to call as they are done, from any goroutine.
	Progress func(stage string, steps int) (step func(done int))
	// Waiting is called if another bugbook holds the site for more than a moment.
	Waiting func()
}

func (o Options) stage(name string, steps int) (step func(done int)) {
	if o.Progress == nil {
		return func(int) {}
	}
	return o.Progress(name, steps)
}

// A Report says what a build did.
type Report struct {
	Output                  string
	Entries, Drafts         int
	Read                    int            // entries that were new or changed
	Warnings                entry.Problems // in those
	Files, Written, Removed int
	Previewer               *Previewer
}

// A site is a site's folder, locked.
type site struct {
	root    *os.Root
	cache   cache
	lock    *flock.Flock
	options Options
	cfg     *config.Config
	recipe  uint64

	status  *status
	entries []*cachedEntry // by path; nil until they are needed
	report  Report
}

// lockPatience is far beyond any build, and ends the wait for a process that was suspended.
const lockPatience = 15 * time.Minute

// open locks a site: for one writer, or for any number of readers.
func open(dir string, options Options, write bool) (_ *site, err error) {
	if _, err := os.Lstat(filepath.Join(dir, entry.ContentDir)); err != nil {
		_, _, err = entry.Walk(dir) // says how to mend it
		return nil, err
	}
	s := &site{options: options, lock: flock.New(filepath.Join(dir, IndexDir, lockName), flock.SetPermissions(0o666))}
	defer func() {
		if err != nil {
			s.close()
		}
	}()
	if s.root, err = os.OpenRoot(dir); err != nil {
		return nil, err
	}
	if err := s.refuseLinks(IndexDir, IndexDir+"/"+lockName); err != nil {
		return nil, err
	}
	if err := s.root.MkdirAll(IndexDir, 0o777); err != nil {
		return nil, unwritable(dir, err)
	}
	if s.cache.Root, err = os.OpenRoot(filepath.Join(dir, IndexDir)); err != nil {
		return nil, err
	}
	if err := s.acquire(write); err != nil {
		return nil, err
	}
	if s.cfg, err = config.Load(dir); err != nil {
		return nil, err
	}
	s.recipe, err = recipe(s.cfg)
	return s, err
}

func unwritable(dir string, err error) error {
	return fmt.Errorf("bugbook keeps its index in %s, and can't write there: %w", filepath.Join(dir, IndexDir), err)
}

func (s *site) refuseLinks(names ...string) error {
	for _, name := range names {
		if info, err := s.root.Lstat(name); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return fmt.Errorf("%s: symbolic links are not followed, since one could lead anywhere; remove it", name)
		}
	}
	return nil
}

func (s *site) acquire(write bool) error {
	if s.options.Waiting != nil {
		defer time.AfterFunc(time.Second, s.options.Waiting).Stop()
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	try := s.lock.TryRLockContext
	if write {
		try = s.lock.TryLockContext
	}
	_, err := try(ctx, 10*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("another bugbook has held %s for %v; end it and try again", s.lock.Path(), lockPatience)
	}
	return err
}

func (s *site) close() {
	_ = s.lock.Close() // the system frees it at exit in any case
	for _, root := range []*os.Root{s.cache.Root, s.root} {
		if root != nil {
			_ = root.Close()
		}
	}
}

// Build builds the site in dir. If any entry has an error, the error is an entry.Problems
// with all of them, and the previous site is left as it was.
func Build(dir string, options Options) (*Report, error) {
	s, err := open(dir, options, true)
	if err != nil {
		return nil, err
	}
	defer s.close()
	p, err := newPublisher(s)
	if err != nil {
		return nil, err
	}
	if err := s.updateIndex(); err != nil {
		return nil, err
	}
	s.report.Entries, s.report.Drafts = s.status.Entries, s.status.Drafts
	if err := p.publish(); err != nil {
		return nil, err
	}
	return &s.report, nil
}
