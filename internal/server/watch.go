package server

import (
	"context"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/site"
)

var watched = []string{entry.ContentDir, site.TemplatesDir, config.FileName}

// A watcher calls changed with the paths, from the site's folder, of each burst of changes since it was made, until ctx ends.
type watcher func(ctx context.Context, changed func(paths []string)) error

// newWatcher polls where notifications cost too much. On macOS and the BSDs they hold every watched file open,
// which a large site has too many for, and on Windows a watched folder's parents can't be renamed.
func newWatcher(dir string) watcher {
	if runtime.GOOS == "linux" {
		if n, err := newNotifier(dir); err == nil { // else the system's watches are used up
			return n.run
		}
	}
	return newPoller(dir).run
}

// walk visits what is not ignored in a file or folder of the site. What can't be read is gone again, or the build reports it.
func walk(dir, name string, visit func(at string, file fs.DirEntry) error) error {
	return filepath.WalkDir(filepath.Join(dir, name), func(at string, file fs.DirEntry, err error) error {
		switch {
		case err == nil && !entry.Ignored(file.Name()):
			return visit(at, file)
		case err == nil && file.IsDir():
			return fs.SkipDir
		}
		return nil
	})
}

func fromSite(dir, at string) string {
	name, _ := filepath.Rel(dir, at) // it lies in dir
	return filepath.ToSlash(name)
}

func distinct(paths []string) []string {
	slices.Sort(paths)
	return slices.Compact(paths)
}
